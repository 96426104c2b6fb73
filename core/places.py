"""Places and their adjacency: hexes, squares and areas."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from math import floor
from typing import Literal, NamedTuple, Protocol

Kind = Literal["hex", "square", "area"]
Point = tuple[float, float]


class Place:
    """One hex, square or area. There is one object for each, so places compare by identity."""

    __slots__ = (
        *("_neighbours", "_survey", "board", "gazetteer", "kind", "map", "name", "outline"),
        *("u", "v", "x", "y", "zone"),
    )

    def __init__(
        self,
        map: str,
        name: str,
        kind: Kind,
        x: float,
        y: float,
        board: str,
        zone: str | None,
        survey: Callable[["Place"], tuple["Place", ...]],
        u: float = 0.0,
        v: float = 0.0,
    ) -> None:
        self.map = map
        self.name = name
        self.kind = kind
        self.x = x  # the centre, in pixels of the map
        self.y = y
        self.board = board
        self.zone = zone
        self.u = u  # the centre in hexes: across the straight lines of hexes, and along them
        self.v = v
        self.outline: Sequence[Point] = ()  # of an area that was drawn as a shape
        self.gazetteer: Gazetteer | None = None  # the latest to list it, which knows the sheets in play
        self._survey = survey
        self._neighbours: tuple[Place, ...] | None = None

    @property
    def neighbours(self) -> tuple["Place", ...]:
        if self._neighbours is None:
            self._neighbours = self._survey(self)
        return self._neighbours

    @property
    def numbered(self) -> bool:
        """Whether the module names it. One that it does not is called by its pixel, in brackets."""
        return not self.name.startswith("(")

    def forget_neighbours(self) -> None:
        self._neighbours = None

    def within(self, steps: int) -> list["Place"]:
        """This place and those up to so many steps from it, nearest first."""
        found = edge = {self: None}
        for _ in range(steps):
            edge = {other: None for place in edge for other in place.neighbours if other not in found}
            found |= edge
        return list(found)

    def distance(self, other: "Place") -> int:
        """Hexes as the crow flies, on one map."""
        across = abs(self.u - other.u)
        along = across / 2 + abs(self.v - other.v)
        return floor((across if across > along else along) + 0.5)

    def __str__(self) -> str:
        """As messages write it: with its sheet, where its number is on another too."""
        has_a_number = self.kind != "area" and self.name != self.zone
        return self.gazetteer.unique_name(self) if self.gazetteer and has_a_number else self.name

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name} on {self.map}>"


class Spot(NamedTuple):
    """A pixel of a map, what the module calls it, and the place that holds it."""

    map: str | None = None
    x: int | None = None
    y: int | None = None
    board: str | None = None
    zone: str | None = None
    location: str | None = None
    place: Place | None = None

    @property
    def label(self) -> str:
        return str(self.place) if self.place else self.map or "off the table"


NOWHERE = Spot()


class Geography(Protocol):
    """The maps of one game."""

    @property
    def maps(self) -> Sequence[str]: ...

    @property
    def private_maps(self) -> Sequence[str]:
        """Hands and other windows that only their owner sees."""

    @property
    def problems(self) -> Sequence[str]:
        """Grids and boards met so far that could not be placed."""

    def places(self, map_name: str) -> Sequence[Place]: ...

    def spot(self, map_name: str, x: int, y: int) -> Spot: ...


class Gazetteer:
    """Finds places by name as people type them, and as spreadsheets leave them."""

    _SHEET = re.compile(r"(.+?)\s*[:/]\s*(\S+)")

    def __init__(self, places: Iterable[Place]) -> None:
        self.places = list(places)
        self._exact: dict[str, list[Place]] = {}
        for place in self.places:
            place.gazetteer = self
            self._exact.setdefault(place.name, []).append(place)
        self._loose: Mapping[str, list[Place]] | None = None

    def find(self, name: str) -> Sequence[Place]:
        """Every place that the name may mean. `14A:0220` picks a sheet; `220` finds `0220`."""
        if found := self._exact.get(name):
            return found
        if self._loose is None:
            self._loose = self._index(lambda place: _loosen(place.name), lambda place: _loosen(self._bare(place.name)))
        if found := self._loose.get(_loosen(name)):
            return found
        if sheet := self._SHEET.fullmatch(name.strip()):
            wanted = sheet[1].casefold()
            on_any_sheet = self._loose.get(_loosen(sheet[2]), [])
            return [
                p for p in on_any_sheet if wanted in (p.board.casefold(), (p.zone or "").casefold(), p.map.casefold())
            ]
        return ()

    def unique_name(self, place: Place) -> str:
        """The name to write: with its sheet, where the number alone repeats."""
        if len(self.find(place.name)) == 1:
            return place.name
        spellings = (f"{sheet}:{place.name}" for sheet in (place.zone, place.board, place.map) if sheet)
        return next((name for name in spellings if len(self.find(name)) == 1), place.name)

    def _bare(self, name: str) -> str:
        return sheet[2] if (sheet := self._SHEET.fullmatch(name)) else name

    def _index(self, *keys: Callable[[Place], str]) -> dict[str, list[Place]]:
        index: dict[str, dict[Place, None]] = {}  # a zone may give one name to thousands of hexes
        for key in keys:
            for place in self.places:
                index.setdefault(key(place), {})[place] = None
        return {name: list(alike) for name, alike in index.items()}


def _loosen(name: str) -> str:
    return " ".join(name.casefold().split()).lstrip("'").removesuffix(".0").lstrip("0")
