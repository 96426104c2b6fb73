"""What a counter is, and a counter in play."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Protocol

from vassal_umpire.api import Face, Piece, Place
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.hexgame.gamefile.loading import selectors
from vassal_umpire.plugins.hexgame.gamefile.schema import ALL, GameRules, Selector

Kind = Literal["ground", "air", "naval", "marker", "unrecognised", "concealed"]


@dataclass(frozen=True, eq=False)
class Profile:
    """What is printed on a counter. Counters that are alike share one.

    Each class of the game file is an attribute too: `profile.artillery` is whether it is in the class "artillery".
    """

    kind: Kind
    nation: str | None = None
    side: str | None = None
    size: str | None = None
    types: frozenset[str] = frozenset()
    attack: float | None = None
    defence: float | None = None
    movement: float | None = None
    self_supported: bool = False
    res: float = 0.0  # what it counts for in a stack: regimental equivalents, or stacking points
    range: int = 0
    steps: int = 1  # the fewest losses that eliminate it
    marker: str = ""  # what kind of marker it is
    supply: int = 0  # turns out of supply, that a marker or the counter itself shows
    isolated: bool | None = None
    classes: frozenset[str] = frozenset()
    is_remnant: bool = False
    column: str = ""  # of the terrain chart

    def __getattr__(self, name: str) -> bool:
        raise AttributeError(f"the game has no class of units called {name}")

    @property
    def is_unknown(self) -> bool:
        return self.kind in ("concealed", "unrecognised")

    @property
    def ratings(self) -> str:
        numbers = [self.attack, self.defence, self.movement]
        shown = numbers[1:] if self.attack == self.defence else numbers
        star = "*" if self.self_supported else ""
        return "-".join("?" if each is None else figure(each) for each in shown) + star


class Profiles:
    """Gives each profile its classes and its column. The rules keep their work by profile, so alike ones are shared."""

    def __init__(self, rules: GameRules) -> None:
        self._rules = rules
        self._shared: dict[tuple[object, ...], Profile] = {}

    def completed(self, printed: Profile) -> Profile:
        key = tuple(vars(printed).values())
        if key not in self._shared:
            classes = {ALL}
            for name in self._rules.classes:
                if any(_selects(selector, printed, classes) for selector in selectors(self._rules, name)):
                    classes.add(name)
            columns = self._rules.movement.columns
            column = next((each for each in columns if each.units in classes), columns[-1])
            is_remnant = self._rules.steps.remnant in classes
            profile = replace(printed, classes=frozenset(classes), is_remnant=is_remnant, column=column.name)
            self._shared[key] = profile
            for name in self._rules.classes:
                if not hasattr(printed, attribute := re.sub(r"\W", "_", name)):
                    object.__setattr__(profile, attribute, name in classes)
        return self._shared[key]


def _selects(selector: Selector, profile: Profile, classes: set[str]) -> bool:
    return (
        (not selector.nations or profile.nation in selector.nations)
        and (not selector.sides or profile.side in selector.sides)
        and (not selector.sizes or profile.size in selector.sizes)
        and (not selector.types or not profile.types.isdisjoint(selector.types))
        and profile.types.isdisjoint(selector.unless_types)
        and classes.issuperset(selector.classes)
        and classes.isdisjoint(selector.unless)
    )


class Status(NamedTuple):
    """What the markers on a unit say of it."""

    supply: int = 0
    isolated: bool | None = None
    overstacked: bool = False
    disrupted: bool = False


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
    is_dead: bool = False  # in a dead pile, and not only in a box

    @property
    def side(self) -> str | None:
        return self.profile.side

    @property
    def hex(self) -> Place:
        """The place of a unit that is known to be on the map."""
        assert self.place is not None
        return self.place

    @property
    def status(self) -> Status:
        return Status(self.supply, self.isolated, self.overstacked, self.disrupted)

    def with_status(self, status: Status) -> "Unit":
        return Unit(self.id, self.name, self.profile, self.place, self.face, self.under, **status._asdict())

    def is_in(self, unit_class: str) -> bool:
        return unit_class in self.profile.classes

    def __str__(self) -> str:
        return self.name


class CounterReader(Protocol):
    """How a game's counters are read."""

    @property
    def advice(self) -> str:
        """What to do if no unit is recognised."""

    def profile(self, piece: Piece) -> Profile: ...

    def of_face(self, face: Face) -> Profile: ...

    def name(self, face: Face, profile: Profile) -> str: ...

    def can_be_reduced(self, unit: Unit) -> bool:
        """Whether a loss would leave something of it."""

    def side_named(self, text: str) -> str | None:
        """The side that a name such as 'Red player' stands for."""

    def designation(self, unit: Unit) -> str:
        """What tells a unit from others of its sort: its own number or name, and then its formation's."""

    def designation_in(self, phrase: str) -> str:
        """A phrase from the chat, without any ratings."""

    def describes(self, phrase: str, profile: Profile) -> bool | None:
        """Whether a phrase's words for type, size and nation fit a unit. None if it has no such words."""

    def is_unit_word(self, word: str) -> bool:
        """Whether a word is a type or a size, so that the numbers before it are ratings."""


def is_reduced(before: Unit, after: Unit) -> bool:
    """Whether a unit has lost a step, or only its remnant is left."""
    old, new = before.profile, after.profile
    return new.steps < old.steps or (new.is_remnant and not old.is_remnant)


def res(units: Iterable[Unit]) -> float:
    return sum(unit.profile.res for unit in units)


def names(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.name for unit in units)


def ids(units: Iterable[Unit]) -> tuple[str, ...]:
    return tuple(unit.id for unit in units)
