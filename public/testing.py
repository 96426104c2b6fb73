"""Set up a position or a turn in a few lines, and have it judged.

game = Scenario("second-front")
tanks = game.put("1005", "Ge 10-10 Pz XX 7")
game.phase("Aug I 41", "Axis", "Movement")
game.move(tanks, "1016")
assert game.illegal() == [("movement-allowance", "1016")]
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from lxml import etree

from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.adapters.vassal.module import Module
from vassal_umpire.core.case import Case, Evidence
from vassal_umpire.core.events import Event, PhaseChanged, Record, Rolled, Said, Step, Undone, difference
from vassal_umpire.core.findings import Finding, Odds
from vassal_umpire.core.pieces import Face, Layer, Piece, Position
from vassal_umpire.core.places import Gazetteer, Spot
from vassal_umpire.core.plugins import Registry
from vassal_umpire.core.runner import Result, judge, open_case
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.tables import Table

_HEX_MAP = """<GameModule name="Test field" version="1">
<Map mapName="Map"><BoardPicker><Board name="1A" width="2600" height="1700">
<VASSAL.HexGrid sideways="true" dx="56" dy="64" x0="40" y0="40">
<VASSAL.HexGridNumbering stagger="false"/></VASSAL.HexGrid>
</Board></BoardPicker></Map><Map mapName="Eliminated"/><Map mapName="Holding box"/></GameModule>"""
_NO_TABLES = Path(__file__).parent  # so that a table in the current folder is not found by its name
_DEAD_PILE = Spot("Eliminated", 0, 0)


@cache
def _hex_map() -> Module:
    return Module(Path("test.vmod"), etree.fromstring(_HEX_MAP))


@cache
def _installed() -> Registry:
    return Registry.discover()


class Scenario:
    """A game on an empty map of hexes 0101 to 3040, in Europa's numbering, or on a module's own map.

    Pieces put down before anything else happens are the opening position. Keyword arguments are settings.
    """

    def __init__(
        self, game: str, plugins: Iterable[object] = (), module: Module | None = None, **settings: Any
    ) -> None:
        self.settings = {"game": game, **settings}
        self._plugins = list(plugins)
        self._module = module or _hex_map()
        self._maps = Maps(self._module.atlas, {})
        self._gazetteer = Gazetteer(place for name in self._maps.maps for place in self._maps.places(name))
        self._tables: dict[str, list[list[str]]] = {}
        self._pieces: dict[str, Piece] = {}
        self._turn: tuple[str, ...] = ()
        self._records: list[Record] = []
        self._start: Position | None = None
        self._steps: list[Step] = []
        self._made = 0
        self._before_change = self._position()

    def table(self, setting: str, *rows: str) -> None:
        """Add rows of CSV to the table that a setting names. The first of all is the header."""
        self.settings[setting] = f"{setting}.csv"
        self._tables.setdefault(f"{setting}.csv", []).extend([c.strip() for c in row.split(",")] for row in rows)

    def put(self, where: str, name: str | Face, back: str = "", masked_by: str | None = None) -> str:
        """Put a piece on top of whatever is in a hex or on a map, and return its id. `back` is its other face."""
        self._made += 1
        face = name if isinstance(name, Face) else Face(name, layers=(Layer("", -1, ("",), (back,)),) if back else ())
        piece = Piece(str(self._made), face, _DEAD_PILE)
        if masked_by:
            piece = piece._replace(face=None, concealed="masked", owner=masked_by)
        self._change({piece.id: piece}, where, is_play=self._start is not None)
        return piece.id

    def move(self, pieces: str | Sequence[str], *route: str) -> None:
        """Drag one piece or several to each place in turn."""
        for where in route:
            self._change({id: self._pieces[id] for id in ([pieces] if isinstance(pieces, str) else pieces)}, where)

    def eliminate(self, *pieces: str) -> None:
        for id in pieces:
            self.move(id, "Eliminated")

    def remove(self, piece: str) -> None:
        self._change({piece: None})

    def flip(self, piece: str) -> None:
        face = self._pieces[piece].face
        assert face is not None
        self.alter(piece, face._replace(layers=tuple(layer._replace(level=-layer.level) for layer in face.layers)))

    def alter(self, piece: str, face: Face) -> None:
        self._change({piece: self._pieces[piece]._replace(face=face, concealed=None, owner=None)})

    def mask(self, piece: str, by: str) -> Face:
        """Conceal a piece for a side, and return the face with which `alter` will show it again."""
        face = self._pieces[piece].face
        assert face is not None
        self._change({piece: self._pieces[piece]._replace(face=None, concealed="masked", owner=by)})
        return face

    def undo(self) -> None:
        """Take back the change to the pieces that was just made, as VASSAL does: by logging its inverse."""
        before, self._pieces = self._position(), dict(self._before_change.pieces)
        self._step(Undone(len(self._steps)), *difference(before, self._position()))

    def phase(self, *turn: str) -> None:
        """Move the turn tracker."""
        self._step(PhaseChanged(turn))
        self._turn = turn

    def tracker(self, *turn: str) -> None:
        """Say what the tracker shows at the start, without moving it."""
        self._turn = turn

    def say(self, text: str, player: str = "Player") -> None:
        self._step(Said(text, player))

    def roll(self, *dice: int, sides: int = 6, player: str = "Player") -> None:
        self._step(Rolled(dice, sides, player, len(dice)))

    def next_file(self) -> None:
        """End this log, or this save if nothing has happened, and begin another."""
        self._records.append(self._record())
        self._start, self._steps = None, []

    def unlogged(self, piece: str, where: str) -> None:
        """Move a piece between two files."""
        self._change({piece: self._pieces[piece]}, where, is_play=False)

    def case(self) -> Case:
        return open_case(*self._inputs())

    def result(self) -> Result:
        return judge(*self._inputs())

    def findings(self, severity: str) -> list[Finding]:
        result = self.result()
        if result.coverage.failures:
            raise AssertionError(result.coverage.failures[0])
        return [finding for finding in result.findings if finding.severity == severity]

    def illegal(self) -> list[tuple[str, str | None]]:
        """The rule and place of each illegal finding."""
        return [(finding.rule, finding.location) for finding in self.findings("illegal")]

    def doubtful(self) -> list[tuple[str, str | None]]:
        return [(finding.rule, finding.location) for finding in self.findings("doubtful")]

    def odds(self, where: str, *origins: str, overrun: bool = False) -> Odds:
        case = self.case()
        odds: Odds = case.ask(
            "umpire_odds", place=case.place(where), origins=[*map(case.place, origins)], overrun=overrun
        )
        return odds

    def _inputs(self) -> tuple[Evidence, Settings, Registry]:
        registry = Registry()
        registry.plugins, registry.broken = dict(_installed().plugins), dict(_installed().broken)
        for plugin in self._plugins:
            registry.load(getattr(plugin, "__name__", "plugin"), lambda code=plugin: code, switched_on=True)  # type: ignore[misc]
        evidence = Evidence(self._module.catalogue, [*self._records, self._record()], self._read_table)
        return evidence, Settings(self.settings, folder=_NO_TABLES).overridden(), registry

    def _read_table(self, path: Path) -> Table:
        return Table(path, list(enumerate(self._tables[path.name], 1)))

    def _position(self) -> Position:
        return Position(dict(self._pieces), self._turn)

    def _path(self) -> Path:
        return Path(f"file-{len(self._records) + 1}")

    def _record(self) -> Record:
        return Record(self._path(), self._start or self._position(), list(self._steps), self._position(), self._maps)

    def _step(self, *events: Event) -> None:
        self._start = self._start or self._position()
        self._steps.append(Step(str(self._path()), len(self._steps) + 1, events))

    def _change(self, changed: Mapping[str, Piece | None], where: str = "", is_play: bool = True) -> None:
        before = self._before_change = self._position()
        if is_play:
            self._start = self._start or before
        for id, piece in changed.items():
            if where or piece is None:
                self._pieces.pop(id, None)  # so that it goes back on top
            if piece is not None:
                self._pieces[id] = piece._replace(spot=self._spot(where)) if where else piece
        tops: dict[Spot, str] = {}
        for id, piece in self._pieces.items():
            if piece.under != tops.get(piece.spot):
                self._pieces[id] = piece._replace(under=tops.get(piece.spot))
            tops[piece.spot] = id
        if is_play:
            self._step(*difference(before, self._position()))

    def _spot(self, where: str) -> Spot:
        if where in self._maps.maps or where == "Eliminated":
            return Spot(where, 0, 0)
        (place,) = self._gazetteer.find(where)
        return Spot(place.map, round(place.x), round(place.y), place.board, place.zone, place.name, place)
