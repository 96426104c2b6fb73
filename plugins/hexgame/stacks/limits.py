"""The stacking limits that a hex may have, and the plainest kind of limit."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from vassal_umpire.api import Fact
from vassal_umpire.core.verdict import distinct
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.hexgame.units import Unit

_LARGEST_STACK_TRIMMED_WELL = 30


class Limit(Protocol):
    name: str

    def fits(self, units: Sequence[Unit]) -> bool: ...

    def working(self, units: Sequence[Unit]) -> list[str]: ...


class Possible(NamedTuple):
    """A limit that may be the one in force, and the fact that would tell."""

    limit: Limit
    fact: Fact | None = None


class Limits(NamedTuple):
    possible: tuple[Possible, ...]  # the loosest first; none if there is no limit

    def may_fit(self, units: Sequence[Unit]) -> bool:
        return not self.possible or any(each.limit.fits(units) for each in self.possible)

    def surely_fit(self, units: Sequence[Unit]) -> bool:
        return not self.broken(units)

    def broken(self, units: Sequence[Unit]) -> list[Possible]:
        return [each for each in self.possible if not each.limit.fits(units)]

    def doubts(self, units: Sequence[Unit]) -> tuple[Fact, ...]:
        """What it would take to know whether a stack that breaks some of the limits is legal."""
        broken = self.broken(units)
        if not broken:
            return ()
        own = [each.fact for each in broken if each.fact]
        return distinct(own[:1] or [each.fact for each in self.possible if each.fact])


NO_LIMIT = Limits(())


class PointLimit:
    """So many stacking points to a hex."""

    measure = "stacking points"

    def __init__(self, name: str, room: float, tolerated: float = 0) -> None:
        """`tolerated` is a higher total that passes, where the rule is not known for certain."""
        self.name = name
        self.room = room
        self._most = max(room, tolerated)

    def points(self, unit: Unit) -> float:
        return unit.profile.res

    def total(self, units: Sequence[Unit]) -> float:
        return sum(map(self.points, units))

    def fits(self, units: Sequence[Unit]) -> bool:
        return self.total(units) <= self._most

    def working(self, units: Sequence[Unit]) -> list[str]:
        parts = " + ".join(f"{figure(self.points(unit))} ({unit})" for unit in units)
        total = f"{figure(self.total(units))} {self.measure}, and the hex holds {figure(self.room)}"
        rounded = "" if self.total(units) == sum(map(self.points, units)) else ", rounded down,"
        return [f"{parts}{rounded} = {total}", f"Left over: {listing(self._left_over(units))}"]

    def _left_over(self, units: Sequence[Unit]) -> list[Unit]:
        """The smallest unit whose going is enough, or else the largest, until the rest fit."""
        staying, over = sorted(units, key=self.points), []
        while not self.fits(staying):
            enough = (unit for unit in staying if self.fits([each for each in staying if each is not unit]))
            over.append(next(enough, staying[-1]) if len(staying) < _LARGEST_STACK_TRIMMED_WELL else staying[-1])
            staying.remove(over[-1])
        return over


class UnitLimit(PointLimit):
    """So many units to a hex, not counting those that take no room."""

    measure = "units"

    def points(self, unit: Unit) -> float:
        return 1 if unit.profile.res else 0
