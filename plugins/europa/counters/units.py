"""What a counter is, and a counter in play."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from vassal_umpire.api import Face, Place
from vassal_umpire.core.words import figure

Kind = Literal["ground", "air", "naval", "marker", "unrecognised", "concealed"]

_MOTORIZED = {"armour", "mechanized", "motorized", "assault-gun"}


@dataclass(slots=True, eq=False)
class Profile:
    """What is printed on a counter. Counters that are alike share one."""

    kind: Kind
    nation: str | None = None
    side: str | None = None
    size: str | None = None  # a key of [sizes] in notation.toml; 'none' for a thing that has no size
    types: frozenset[str] = frozenset()
    attack: float | None = None
    defence: float | None = None
    movement: float | None = None
    self_supported: bool = False
    res: float = 0.0  # regimental equivalents
    marker: str = ""  # a key of [markers] in notation.toml, or 'army', 'corps' or 'terrain'
    supply: int = 0  # turns out of supply, that a marker or the counter itself shows
    isolated: bool | None = None
    divisional: bool = field(init=False)
    artillery: bool = field(init=False)
    combat_motorized: bool = field(init=False)
    german_motorized: bool = field(init=False)
    column: str = field(init=False)  # of the terrain chart

    def __post_init__(self) -> None:
        self.divisional = self.size in ("corps", "division", "grouping")
        self.artillery = "artillery" in self.types
        self.combat_motorized = not self.types.isdisjoint(_MOTORIZED)
        self.german_motorized = self.combat_motorized and self.nation == "German"
        self.column = "motorized" if self.combat_motorized or self.artillery else "other"
        if self.column == "other":
            self.column = next((name for name in ("mountain", "cavalry") if name in self.types), "other")

    @property
    def gives_support(self) -> bool:
        return self.artillery or self.size == "headquarters" or (self.divisional and "unsupported" not in self.types)

    @property
    def is_unknown(self) -> bool:
        return self.kind in ("concealed", "unrecognised")

    @property
    def ratings(self) -> str:
        numbers = [self.attack, self.defence, self.movement]
        shown = numbers[1:] if self.attack == self.defence else numbers
        return "-".join("?" if each is None else figure(each) for each in shown) + "*" * self.self_supported


class Unit(NamedTuple):
    """Any piece at one moment, with the status that its markers gave it when the phase began."""

    id: str
    name: str
    profile: Profile
    place: Place | None  # None unless it is in a hex in play
    face: Face | None = None
    under: str | None = None
    supply: int = 0
    isolated: bool | None = None  # None if nothing says
    overstacked: bool = False
    disrupted: bool = False

    @property
    def side(self) -> str | None:
        return self.profile.side

    @property
    def hex(self) -> Place:
        """The place of a unit that is known to be on the map."""
        assert self.place is not None
        return self.place

    def __str__(self) -> str:
        return self.name


def res(units: Iterable[Unit]) -> float:
    return sum(unit.profile.res for unit in units)


def names(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.name for unit in units)


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)
