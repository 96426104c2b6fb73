"""One phase as the rules see it: what it allows, and its units with the status that they began it with."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from vassal_umpire.api import Place, Rolled, Step
from vassal_umpire.core.timeline.calendar import Date
from vassal_umpire.core.timeline.spans import Source, Span
from vassal_umpire.plugins.hexgame.game import HexGame
from vassal_umpire.plugins.hexgame.gamefile.schema import ALL
from vassal_umpire.plugins.hexgame.turns.history import UnitChange, UnitHistory
from vassal_umpire.plugins.hexgame.turns.statuses import statuses
from vassal_umpire.plugins.hexgame.units import Status, Unit


class Phase:
    def __init__(self, game: HexGame, history: UnitHistory, span: Span, every: Sequence["Phase"] = ()) -> None:
        """`every` is the list of all the phases, to which this one is about to be added."""
        self.game, self.case, self.history, self.span = game, game.case, history, span
        self._every, self._index = every, len(every)
        self.start, self.end, self.side, self.parts = span.start, span.end, span.side, span.parts
        self.date = span.turn if isinstance(span.turn, Date) else None
        self.changes = history.unit_changes_between(span.start, span.end)
        self.rules = [rule for rule in game.rules.phases if rule.name in span.parts]
        self.is_marked = len(span.parts) == 1  # it is known to be just one phase
        self.allows_moves = any(rule.move for rule in self.rules)
        self.allows_all_moves = any(rule.move == ALL and rule.leave_contact for rule in self.rules)
        self.allows_attacks = any(rule.attack for rule in self.rules)
        self.is_combat = self.is_marked and self.allows_attacks and not self.allows_moves
        self.is_upkeep = not (self.allows_moves or self.allows_attacks)
        # Its bounds were fitted to the play, so what happens near them may belong to the phase before or after.
        self.is_fitted = span.sequence.alternates and span.source in (Source.CHAT, Source.MOVES)
        self.is_certain = not (span.assumed or self.is_fitted)  # the players showed whose it was, and when

    @property
    def previous(self) -> "Phase | None":
        return self._every[self._index - 1] if self._index else None

    @property
    def following(self) -> "Phase | None":
        return self._every[self._index + 1] if self._index + 1 < len(self._every) else None

    @property
    def later(self) -> Sequence["Phase"]:
        return self._every[self._index + 1 :]

    @property
    def key(self) -> str:
        """Tells a finding from its like in another turn, and does not depend on which files are checked."""
        return self.span.label if self.is_certain else ""

    def is_own(self, unit: Unit) -> bool:
        """Whether it may be a unit of the side whose phase this is."""
        return self.side in (None, unit.side) or unit.side is None

    def leaves_unchecked(self, what: str) -> bool:
        return any(what in rule.unchecked for rule in self.rules)

    @property
    def may_open_with_upkeep(self) -> bool:
        """Whether the phases that open a player turn may be hidden in this one, since nobody marked them."""
        whole_turn = self.span.sequence.whole_turn
        return self.parts[:1] == whole_turn[:1] and (len(self.parts) == len(whole_turn) > 1 or not self.span.kept_up)

    def step(self, time: int) -> Step:
        """The step that led to a moment; for time 0, the opening position."""
        return self.history.steps[time - 1] if time else Step(self.case.records[0].file, 0, ())

    def unit(self, id: str, time: int) -> Unit | None:
        unit = self.history.piece(id, time)
        return unit and self.with_status(unit)

    def pieces(self, place: Place, time: int) -> list[Unit]:
        """All that is in a hex. A concealed piece that is turned up there later in the phase is known."""
        return [
            self._turned_up(piece, time) if piece.profile.kind == "concealed" else piece
            for piece in self.history.at(place, time)
        ]

    def units(self, place: Place, time: int) -> list[Unit]:
        """The ground units in a hex."""
        return [self.with_status(unit) for unit in self.pieces(place, time) if unit.profile.kind == "ground"]

    def enemies(self, place: Place, time: int) -> list[Unit]:
        """The ground units in a hex that are not of the side whose phase it is."""
        return [unit for unit in self.units(place, time) if unit.side != self.side]

    def others(self, place: Place, time: int) -> list[Unit]:
        """The markers, air and naval units, and unknown pieces in a hex."""
        return [unit for unit in self.pieces(place, time) if unit.profile.kind != "ground"]

    def unknowns(self, places: Iterable[Place], time: int) -> list[Unit]:
        pieces = (piece for place in places for piece in self.pieces(place, time))
        return [piece for piece in pieces if piece.profile.is_unknown]

    def may_hide(self, side: str | None, places: Iterable[Place]) -> list[Unit]:
        """The unknown pieces in these hexes, as the phase began, that may be enemies of a side."""
        return [piece for piece in self.unknowns(places, self.start) if not side or piece.side != side]

    def stacks(self, time: int) -> dict[Place, list[Unit]]:
        """The ground units in each hex."""
        stacks: dict[Place, list[Unit]] = {}
        for unit in self.history.everything(time).values():
            if unit.place and unit.profile.kind == "ground":
                stacks.setdefault(unit.place, []).append(self.with_status(unit))
        return stacks

    def with_status(self, unit: Unit) -> Unit:
        status = self._statuses.get(unit.id)
        return unit.with_status(status) if status else unit

    @cached_property
    def changes_by_unit(self) -> dict[str, list[UnitChange]]:
        changes: dict[str, list[UnitChange]] = {}
        for change in self.changes:
            changes.setdefault(change.unit.id, []).append(change)
        return changes

    @cached_property
    def logged_changes(self) -> list[UnitChange]:
        """Without those that were made between two logs."""
        return [change for change in self.changes if change.time not in self.history.unlogged]

    def since_the_last_gap(self, changes: Sequence[UnitChange]) -> Sequence[UnitChange]:
        unlogged = [index for index, change in enumerate(changes) if change.time in self.history.unlogged]
        return changes[unlogged[-1] + 1 :] if unlogged else changes

    def replaced_by(self, changes: Sequence[UnitChange]) -> tuple[int, list[UnitChange]]:
        """For a unit that came onto the map: those of its side that left it from the hex where it was put down.

        It may be dropped beside that hex first, so the index of the change that put it there is given too.
        """
        for index, change in enumerate(changes[:2] if changes and changes[0].origin is None else ()):
            left = self._departures.get((change.destination, change.unit.side), ())
            if others := [each for each in left if each.unit.id != change.unit.id]:
                return index, others
        return 0, []

    def leaving(self, place: Place) -> list[UnitChange]:
        """The changes that began in a hex."""
        return self._changes_by_origin.get(place, [])

    def has_rolls(self, start: int, end: int) -> bool:
        return any(isinstance(event, Rolled) for step in self.history.steps[start:end] for event in step.events)

    def player_turn(self) -> list["Phase"]:
        """This phase and those before it in the same player turn, latest first."""
        phases = [self]
        while (earlier := phases[-1].previous) and (earlier.span.turn, earlier.side) == (self.span.turn, self.side):
            phases.append(earlier)
        return phases

    def dropped(self, unit: Unit) -> bool:
        """Whether an airborne unit came from off the map, or from beyond marching distance, in this player turn."""
        if not unit.is_in(self.game.rules.movement.by_parachute) or unit.side != self.side or unit.place is None:
            return False
        began = self.history.piece(unit.id, self.player_turn()[-1].start)
        origin = began.place if began else None
        return origin is None or origin.distance(unit.place) > (unit.profile.movement or 0)

    def statuses(self, time: int) -> dict[str, Status]:
        return statuses(self.game, self.history.everything(time))

    def _turned_up(self, piece: Unit, time: int) -> Unit:
        for change in self.history.changes_to(piece.id, time, self.end):
            if change.after is None or change.after.place is not piece.place:
                break
            if change.after.profile.kind != "concealed":
                return change.after
        return piece

    @cached_property
    def _departures(self) -> dict[tuple[Place | None, str | None], list[UnitChange]]:
        departures: dict[tuple[Place | None, str | None], list[UnitChange]] = {}
        for *_, last in self.changes_by_unit.values():
            if last.destination is None:
                departures.setdefault((last.origin, last.unit.side), []).append(last)
        return departures

    @cached_property
    def _changes_by_origin(self) -> dict[Place | None, list[UnitChange]]:
        changes: dict[Place | None, list[UnitChange]] = {}
        for change in self.changes:
            changes.setdefault(change.origin, []).append(change)
        return changes

    @cached_property
    def _statuses(self) -> dict[str, Status]:
        at_start = self.statuses(self.start)
        if self.is_marked or not self.changes:
            return at_start
        # The markers may have been put right in a first phase that nobody signalled. The mover has the benefit.
        first = self.changes[0].time
        before_any_move = self.statuses(first - 1 if self.step(first).number else first)
        chosen = {}
        for id in at_start.keys() | before_any_move.keys():
            unit = self.history.piece(id, self.start)
            choose = min if unit and self.side in (None, unit.side) else max
            both = (at_start.get(id, Status()), before_any_move.get(id, Status()))
            chosen[id] = choose(both, key=lambda status: (status.supply, status.overstacked))
        return chosen
