"""The territories and their borders: the module's shapes, and what the players' tables add."""

import re
from functools import cached_property
from math import sqrt
from typing import TYPE_CHECKING, NamedTuple

from vassal_umpire.api import Case, Fact, Place, Row
from vassal_umpire.core.errors import suggestion
from vassal_umpire.plugins.sturm import charts, vocabulary
from vassal_umpire.plugins.sturm.tables import rows_of, whole_number
from vassal_umpire.plugins.sturm.vocabulary import nation_named, words

if TYPE_CHECKING:
    from shapely import Polygon

_OPTIONAL_COLUMNS = ("nation", "theatre", "theater", "production", "port", "hq", "resources", "within", "control")
_SEA_NAME = re.compile(r".* (?:sea|ocean)|.*\bsea zone\b.*|sea of .*|(?:the )?(?:arc?tic|atlantic|mediterranean)")
# Two shapes that come within this share of the smaller one's width may be joined by an arrow on the printed map.
_NEARLY_TOUCHING = 0.25
_FEWEST_CORNERS = 3
BORDERS_UNCONFIRMED = Fact(
    "setting", "sturm.borders", "add any border or strait that the table lacks, then a * row to say that it is complete"
)


class Territory(NamedTuple):
    """None stands for what the table does not say."""

    terrain: str | None = None
    nation: str | None = None
    theatre: str | None = None
    production: int | None = None
    port: int | None = None  # blocks that it can ship
    hq: int | None = None
    resources: int | None = None
    control: str | None = None


def unknown(column: str, place: Place) -> Fact:
    how = f"fill in its {column} in the sturm.territories table"
    return Fact("players", f"the {column} of {place}", how)


class Board:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._shapes = [place for place in case.gazetteer.places if case.roles.of(place) == "play"]
        # A territory with an island is drawn as two zones of one name.
        first: dict[tuple[str, str], Place] = {}
        self._whole = {place: first.setdefault((place.map, place.name), place) for place in self._shapes}
        self.places = list(first.values())
        self._listed: dict[Place, Territory] = {}
        self._unlisted = Territory()
        self._within: dict[Place, Place] = {}
        self._stated: dict[frozenset[Place], str] = {}
        self._guesses: dict[Place, list[Place]] = {}
        self.confirmed = False  # that the players have been through the borders
        territories, borders = case.table("sturm.territories"), case.table("sturm.borders")
        self.described = territories is not None
        for row in rows_of(territories, ("territory", "terrain"), _OPTIONAL_COLUMNS):
            self._read_territory(row)
        if borders:
            for row in borders.rows("territory", "neighbour", "border"):
                self._read_border(row)
        seas = {place: Territory("sea") for place in self.places if _SEA_NAME.fullmatch(words(place.name))}
        self._listed = seas | self._listed

    def __getitem__(self, place: Place) -> Territory:
        return self._listed.get(place, self._unlisted)

    def whole(self, place: Place) -> Place:
        """The one place that stands for all the zones of a territory."""
        return self._whole.get(place, place)

    def around(self, place: Place) -> Place:
        """The territory that a fortress stands in; any other place is its own."""
        return self._within.get(place, place)

    def nation(self, place: Place) -> str | None:
        return self[place].nation or self[self.around(place)].nation

    def theatre(self, place: Place) -> str | None:
        territory = self.around(place)
        return self[territory].theatre or charts.theatre_of(territory.name, self.nation(place))

    def is_sea(self, place: Place) -> bool:
        return self[place].terrain == "sea"

    def border(self, one: Place, other: Place) -> str | None:
        return self._borders.get(self.around(one), {}).get(self.around(other))

    def overland(self, place: Place) -> list[Place]:
        return [other for other, kind in self._borders.get(place, {}).items() if kind != "coast"]

    def shores(self, place: Place) -> set[Place]:
        """The seas beside a territory, and the territories across water from it."""
        return {other for other, kind in self._borders.get(self.around(place), {}).items() if kind == "coast"}

    def may_be_coastal(self, place: Place) -> bool:
        if self.shores(place) or self[place].port or self.is_sea(place):
            return True
        coasts_are_known = self.confirmed and any(map(self.is_sea, self.places))
        return not coasts_are_known

    def perhaps_joined(self, place: Place) -> list[Place]:
        """The territories that the printed map could join to this one, though their shapes do not touch."""
        if self.confirmed:
            return []
        if place not in self._guesses:
            unstated = (other for other in self.territories if frozenset((place, other)) not in self._stated)
            self._guesses[place] = [other for other in unstated if other is not place and self._is_near(place, other)]
        return self._guesses[place]

    def _is_near(self, one: Place, other: Place) -> bool:
        shape, other_shape = self._outlines.get(one), self._outlines.get(other)
        if shape is None or other_shape is None or self.shores(one) & self.shores(other):
            return True
        width = sqrt(min(shape.area, other_shape.area))
        return bool(shape.distance(other_shape) <= _NEARLY_TOUCHING * width)

    @cached_property
    def _outlines(self) -> dict[Place, "Polygon"]:
        from shapely import Polygon

        return {place: Polygon(place.outline) for place in self.territories if len(place.outline) >= _FEWEST_CORNERS}

    @cached_property
    def territories(self) -> list[Place]:
        return [place for place in self.places if place not in self._within and not self.is_sea(place)]

    @cached_property
    def _borders(self) -> dict[Place, dict[Place, str]]:
        touching = [(shape, other) for shape in self._shapes for other in shape.neighbours if other in self._whole]
        drawn = {frozenset(self.around(self.whole(end)) for end in pair): "land" for pair in touching}
        found: dict[Place, dict[Place, str]] = {}
        for pair, kind in (drawn | self._stated).items():
            if len(pair) == 1 or kind == "none":  # a fortress and its territory, say, are one place here
                continue
            one, other = sorted(pair, key=lambda place: place.name)
            border = "coast" if self.is_sea(one) or self.is_sea(other) else kind
            found.setdefault(one, {})[other] = border
            found.setdefault(other, {})[one] = border
        return found

    def _place(self, row: Row, column: str) -> Place:
        name = row.get(column)
        found = {self.whole(place) for place in self._case.gazetteer.find(name)}
        if not name:
            raise row.error(f"the cell under {column} is empty")
        if len(found) > 1:
            raise row.error(f"'{name}' is on more than one map; write MAP:{name}")
        if not found:
            raise row.error(f"the map has no territory '{name}'. {suggestion(name, map(str, self.places))}".strip())
        return found.pop()

    def _read_territory(self, row: Row) -> None:
        territory = _territory(row)
        if row.get("territory") == "*":
            self._unlisted = territory._replace(terrain=territory.terrain or "clear")
            return
        place = self._place(row, "territory")
        if self._listed.setdefault(place, territory) != territory:
            raise row.error(f"{place} is listed twice, and the rows differ")
        if territory.terrain == "fortress":
            if not row.get("within") or self._place(row, "within") is place:
                raise row.error(f"{place} is a fortress, so name the territory around it under within")
            self._within[place] = self._place(row, "within")

    def _read_border(self, row: Row) -> None:
        if row.get("territory") == "*":
            self.confirmed = True
            return
        pair = frozenset(self.around(self._place(row, column)) for column in ("territory", "neighbour"))
        kind = vocabulary.BORDERS.cell(row, "border") or "land"
        if self._stated.setdefault(pair, kind) != kind:
            raise row.error(f"this border is already listed as {self._stated[pair]}")


def _territory(row: Row) -> Territory:
    def amount(column: str) -> int | None:
        """A blank cell means none, but a missing column says nothing."""
        return (whole_number(row, column) or 0) if column in row.cells else None

    port = vocabulary.PORTS.cell(row, "port") or "none"
    return Territory(
        terrain=vocabulary.TERRAINS.cell(row, "terrain"),
        nation=nation_named(row.get("nation")),
        theatre=vocabulary.THEATRES.cell(row, "theatre") or vocabulary.THEATRES.cell(row, "theater"),
        production=whole_number(row, "production"),
        port=charts.PORTS[port] if "port" in row.cells else None,
        hq=amount("hq"),
        resources=amount("resources"),
        control=vocabulary.SIDES.cell(row, "control"),
    )
