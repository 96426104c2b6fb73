"""Counters that take each other's place in a hex: a breakdown, an assembly, an upgrade or a fresh copy."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit, is_reduced, res

_HEADQUARTERS = 1  # what a formation's parts may count for, over the formation itself


class Exchange(NamedTuple):
    gone: Sequence[Unit]
    come: Sequence[Unit]

    @property
    def is_like_for_like(self) -> bool:
        return sorted(unit.name for unit in self.gone) == sorted(unit.name for unit in self.come)

    @property
    def is_a_loss(self) -> bool:
        return len(self.gone) == len(self.come) == 1 and is_reduced(self.gone[0], self.come[0])

    @property
    def is_a_conversion(self) -> bool:
        """Into other units, or into more than a breakdown or an assembly can give."""
        if len(self.gone) == len(self.come):
            return not self.is_a_loss
        return res(self.come) > res(self.gone) + _HEADQUARTERS * min(len(self.gone), len(self.come))


def exchanges(phase: Phase, explained: Container[UnitChange]) -> list[Exchange]:
    """A unit that fell in combat is exchanged for nothing, and one that came and went again was a mistake."""
    come: dict[tuple[UnitChange, ...], list[Unit]] = {}
    for changes in phase.changes_by_unit.values():
        left = phase.replaced_by(changes)[1]
        gone = tuple(each for each in left if each not in explained and not _came_there(each, phase))
        if gone and changes[0].after and changes[0] not in explained and not _came_there(changes[-1], phase):
            come.setdefault(gone, []).append(changes[0].after)
    return [Exchange([each.unit for each in gone], units) for gone, units in come.items()]


def _came_there(departure: UnitChange, phase: Phase) -> bool:
    """Whether a unit left the map from the hex in which it had just entered it."""
    first = phase.changes_by_unit[departure.unit.id][0]
    return departure.destination is None and first.origin is None and first.destination is departure.origin


def is_stronger(these: Sequence[Unit], those: Sequence[Unit]) -> bool:
    """In steps, or in some rating and no weaker in another. A rating that could not be read proves nothing."""
    if len(these) == len(those) == 1 and is_reduced(these[0], those[0]):
        return True
    ours, theirs = _totals(these), _totals(those)
    if ours is None or theirs is None:
        return False
    return ours != theirs and all(one >= other for one, other in zip(ours, theirs, strict=True))


def _totals(units: Sequence[Unit]) -> tuple[float, float] | None:
    profiles = [unit.profile for unit in units]
    if any(each.attack is None or each.defence is None for each in profiles):
        return None
    return sum(each.attack or 0 for each in profiles), sum(each.defence or 0 for each in profiles)
