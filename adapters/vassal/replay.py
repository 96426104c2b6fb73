"""Run a file's commands, and record each step as neutral events."""

import re
from pathlib import Path

from vassal_umpire.adapters.vassal import stream, tracker, traits
from vassal_umpire.adapters.vassal.atlas import Choice, Maps
from vassal_umpire.adapters.vassal.chat import is_umpires
from vassal_umpire.adapters.vassal.engine_state import EngineState
from vassal_umpire.adapters.vassal.limits import MAX_COMMANDS, Budget
from vassal_umpire.adapters.vassal.module import Module
from vassal_umpire.adapters.vassal.piles import Item
from vassal_umpire.adapters.vassal.sequence import split
from vassal_umpire.adapters.vassal.undo import UndoMatcher
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Event, PhaseChanged, Record, Step, change
from vassal_umpire.core.pieces import Belongs, Concealment, Piece, Position
from vassal_umpire.core.places import NOWHERE

_EMPTY_STACK = re.compile(r"\x1b\+/(\d++)/stack/[^;\x1b]*+;[-\d]++;[-\d]++(?:;@@[-\d]++)?+\\*+(?![^\x1b])", re.ASCII)
_PIECE_COMMANDS = ("+/", "D/", "M/", "-/")
_ORIGIN_FIELDS = 4  # in a move, before the player: the map, x, y and piece beneath that it came from
# The engine's commands that change nothing an umpire looks at.
_PASSED_OVER = (
    *("null", "begin_save", "AUDIO\t", "CHECK\t", "CLOCK", "FLARE", "GlobalProperty\t", "GlobalTranslatable\t"),
    *("LOCKSPOTAB", "LOS\t", "MutableProperty\t", "NOTES\t", "PLUGIN\t", "PNOTE", "SETUP_STACK\t", "SGKC"),
    *("SHOW_RESULTS\t", "SNOTE", "SPP\t", "UNMASK\t", "PYREMOVE\t", "SEMAIL\t", "ALERT"),
)


def read_record(path: Path, module: Module, viewer: str | None = None, belongs: Belongs | None = None) -> Record:
    """Read a save or log. `viewer` is the side whose own concealed pieces are shown.

    Where the roster does not say whose side a player is on, `belongs` says whether a piece is the viewer's.
    """
    version = stream.saved_with(path).get("version", "")
    replay = _Replay(path, module, viewer, belongs)
    try:
        for batch in stream.batches(path):
            replay.run(batch)
        return replay.finish(version)._replace(viewer=viewer)
    except OverflowError as error:
        raise UmpireError(f"{path}: {error}") from None
    except MemoryError:
        del replay
        raise UmpireError(f"{path}: there is not enough memory to read it") from None


class _Replay:
    def __init__(self, path: Path, module: Module, viewer: str | None, belongs: Belongs | None) -> None:
        self._belongs = belongs
        self._path = path
        self._file = str(path)
        self._module = module
        self._viewer = viewer.casefold() if viewer else None
        self._engine = EngineState(module)
        self._choices: dict[str, Choice] = {}
        self._maps = Maps(module.atlas, self._choices)
        self._side_of: dict[str, str] = {side: side for side in module.catalogue.sides}  # also by player id
        self._taken: dict[str, None] = {}
        self._turns: dict[int, tuple[str, ...]] = {}
        self._extensions: list[str] = []
        self._pieces: dict[str, Piece] = {}
        self._start: Position | None = None
        self._steps: list[Step] = []
        self._events: list[Event] = []
        self._undo = UndoMatcher()
        self._complete = self._in_step = False
        self._commands = 0

    def run(self, batch: str) -> None:
        parts = _EMPTY_STACK.split(batch)  # a save may hold 200 of them for each piece
        self._engine.empty_stacks.update(parts[1::2])
        commands = "".join(parts[::2]).split(stream.ESCAPE)[1:]
        self._commands += len(parts) // 2 + len(commands)
        if self._commands > MAX_COMMANDS:
            raise OverflowError(f"it holds more than the limit of {MAX_COMMANDS:,} commands")
        self._engine.budget.spend(Budget.COMMAND * len(commands))
        # A backslash at the end of a command means that the next one belongs to the same step.
        for command in commands:
            if command == "LOG\tnull\\" and self._in_step:  # does nothing, and is most of a log
                continue
            if command.startswith("LOG\t"):
                if self._start is None:
                    self._start = self._position()
                self._in_step = True
            self._execute(command.removeprefix("LOG\t").rstrip("\\"))
            if self._in_step and command[-1:] != "\\":
                self._end_step()

    def finish(self, module_version: str) -> Record:
        if not self._complete:
            raise UmpireError(f"{self._path}: the file is cut short; it may still be being written")
        if self._in_step:
            self._end_step()
        end = self._position()
        return Record(
            self._path,
            self._start or end,
            self._steps,
            end,
            self._maps,
            module_version=module_version,
            extensions=tuple(self._extensions),
            sides=tuple(self._taken),
            skipped=dict(self._engine.skipped),
            on_missing_maps=self._engine.on_missing_maps,
        )

    def _execute(self, command: str) -> None:
        engine = self._engine
        if command.startswith(_PIECE_COMMANDS):
            match split(command, "/"):
                case ["+", id, type_text, state, *_]:
                    engine.add(id, type_text, state)
                case ["D", id, new, *old]:
                    engine.change(id, new, old[0] if old else None)
                case ["M", id, map_id, x, y, under, *rest]:
                    player = rest[_ORIGIN_FIELDS] if len(rest) > _ORIGIN_FIELDS else ""
                    engine.move(id, map_id, traits.integer(x, 0), traits.integer(y, 0), under, player)
                case ["-", id]:
                    engine.remove(id)
                case _:
                    engine.skipped["damaged commands"] += 1
        elif command.startswith("CHAT"):
            if self._in_step and not is_umpires(command):
                engine.budget.spend(self._module.chat.buttons + len(command) // Budget.CHAT_CHARACTERS)
                line = command.removeprefix("CHAT")
                self._undo.hear(line)
                self._events.append(self._module.chat.read(line))
        elif command and not command.startswith(_PASSED_OVER):
            engine.budget.spend(len(command) // Budget.COMMAND_CHARACTERS)
            self._execute_other(split(command, "\t"))

    def _execute_other(self, fields: list[str]) -> None:
        match fields:
            case ["end_save"]:
                self._complete = True
            case ["UNDO", *_]:
                self._undo.announce()
            case ["PLAYER", player, _, side, *_]:
                self._side_of[player] = side
                self._taken[side] = None
            case ["EXT", name, *version]:
                self._extensions.append(" ".join([name, *version]))
            case [picker, *choice] if picker.endswith("BoardPicker"):
                if window := self._module.atlas.windows.get(picker.removesuffix("BoardPicker")):
                    self._choose_boards(window.name, tuple(choice))
            case [name, state] if name.startswith("TURN"):
                self._set_turn(traits.integer(name.removeprefix("TURNTurnTracker"), 0), state)
            case _:
                self._engine.skipped["unknown commands"] += 1

    def _choose_boards(self, map_name: str, choice: Choice) -> None:
        if choice != self._choices.get(map_name):
            self._engine.budget.spend(Budget.NEW_BOARDS)
            self._choices = {**self._choices, map_name: choice}
            self._maps = Maps(self._module.atlas, self._choices)
            self._engine.touched.update(dict.fromkeys(self._pieces))

    def _set_turn(self, index: int, state: str) -> None:
        if 0 <= index < len(self._module.trackers):
            shown = tracker.shown(self._module.trackers[index], state)
            if shown != self._turns.get(index):
                self._turns[index] = shown
                if self._in_step:
                    self._events.append(PhaseChanged(self._turn()))

    def _turn(self) -> tuple[str, ...]:
        return tuple(level for _, shown in sorted(self._turns.items()) for level in shown)

    def _position(self) -> Position:
        self._refresh()
        return Position(dict(self._pieces), self._turn())

    def _end_step(self) -> None:
        self._engine.budget.spend(Budget.STEP)
        step = Step(self._file, len(self._steps) + 1, (*self._refresh(), *self._events))
        self._steps.append(self._undo.mark(step))
        self._events.clear()
        self._in_step = False

    def _refresh(self) -> list[Event]:
        """Bring the neutral pieces up to date with the engine, and say what changed."""
        events: list[Event] = []
        pieces, items = self._pieces, self._engine.items
        self._engine.budget.spend(Budget.CHANGE * len(self._engine.touched))
        for id in self._engine.touched:
            after = self._neutral(items[id]) if id in items else None
            if event := change(pieces.get(id), after):
                events.append(event)
                if after is None:
                    del pieces[id]
                else:
                    pieces[id] = after
        self._engine.touched.clear()
        return events

    def _neutral(self, item: Item) -> Piece | None:
        pile = item.pile
        window, x, y = pile.pixel if pile else item.pixel
        if window is None:
            return None
        concealed: Concealment | None = "face down" if pile and pile.face_down else None
        owner = None
        for how, player in traits.concealment(item.type.chain, item.states):
            owner = self._side_of.get(player)
            if not self._is_viewers(item, player):
                concealed = how if how == "invisible" else concealed or how
                break
        if concealed == "invisible":
            return Piece(item.id, None, NOWHERE, concealed=concealed, owner=owner)
        face = None if concealed else self._engine.face(item)
        in_deck = pile is not None and pile.is_deck
        under = None if in_deck else self._visible_under(item)
        return Piece(item.id, face, self._maps.spot(window.name, x, y), under, in_deck, concealed, owner)

    def _is_viewers(self, item: Item, player: str) -> bool:
        if player in self._side_of:
            return self._side_of[player].casefold() == self._viewer
        return self._belongs is not None and self._belongs(self._engine.face(item))

    def _visible_under(self, item: Item) -> str | None:
        """Naming an invisible piece as the one beneath would give away where it is."""
        under = item.under
        while under is not None and (below := self._engine.items[under]).type.chain.can_hide:
            player = below.hidden_by()
            if player is None or self._is_viewers(below, player):
                break
            self._engine.budget.spend(Budget.INVISIBLE_PASSED)
            under = below.under
        return under
