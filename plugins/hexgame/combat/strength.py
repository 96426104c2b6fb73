"""Attack and defence strength with its working. What is not known widens the bounds."""

from collections.abc import Iterable, Sequence
from math import inf, prod
from typing import NamedTuple

from vassal_umpire.api import Fact
from vassal_umpire.core.verdict import Bounds, distinct, facts_of
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.units import Unit

_VERBS = {0.25: "quartered", 0.5: "halved", 2: "doubled"}


class Factor(Bounds):
    """What a unit's strength is multiplied by."""

    __slots__ = ()

    def __str__(self) -> str:
        change = self.low if self.low != 1 else self.high
        words = f"{_VERBS.get(change, f'times {figure(change)}')} for {self.name}"
        return words if self.low == self.high else f"perhaps {words}"


class Modifier(Bounds):
    """What is added to the die."""

    __slots__ = ()

    def __str__(self) -> str:
        words = f"{self.name} {self.low:+g}"
        return words if self.low == self.high else f"{words} to {self.high:+g}"


def net(modifiers: Sequence[Modifier]) -> range:
    """Every value that their sum may have."""
    return range(int(sum(each.low for each in modifiers)), int(sum(each.high for each in modifiers)) + 1)


class Share(NamedTuple):
    """One unit's part of a strength."""

    unit: Unit
    printed: float | None
    factors: tuple[Factor, ...]
    low: float
    high: float

    @classmethod
    def of(cls, unit: Unit, printed: float | None, factors: Iterable[Factor]) -> "Share":
        factors = tuple(factors)
        low, high = (0, inf) if printed is None else (printed, printed)
        return cls(unit, printed, factors, low * prod(f.low for f in factors), high * prod(f.high for f in factors))

    def __str__(self) -> str:
        printed = "?" if self.printed is None else figure(self.printed)
        changes = f": {printed}, {', '.join(map(str, self.factors))}" if self.factors else ""
        return f"{_between(self.low, self.high)} ({self.unit}{changes})"


class Strength(NamedTuple):
    low: float
    high: float
    shares: tuple[Share, ...] = ()
    notes: tuple[str, ...] = ()
    unknown: tuple[Fact, ...] = ()

    @property
    def missing(self) -> tuple[Fact, ...]:
        own = facts_of(factor for share in self.shares for factor in share.factors)
        unrated = (facts.counter(share.unit) for share in self.shares if share.printed is None)
        return distinct((*own, *unrated, *self.unknown))

    def __str__(self) -> str:
        parts = filter(None, (" + ".join(map(str, self.shares)), *self.notes))
        return f"{_between(self.low, self.high)}: {'; '.join(parts) or 'no unit'}"


def ratio(attack: float, defence: float) -> float:
    if not attack:
        return 0
    return inf if not defence or attack == inf else attack / defence


def _between(low: float, high: float) -> str:
    if low == high:
        return figure(low)
    return f"{figure(low)} or more" if high == inf else f"{figure(low)} to {figure(high)}"
