"""Counters that take each other's place in a hex: a breakdown, an assembly, an upgrade or a fresh copy."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Place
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
    def is_a_gain(self) -> bool:
        if len(self.gone) == len(self.come):
            return is_stronger(self.come, self.gone)
        return res(self.come) > res(self.gone) + _HEADQUARTERS * min(len(self.gone), len(self.come))


def exchanges(phase: Phase) -> Iterator[Exchange]:
    gone: dict[tuple[Place, str | None], list[Unit]] = {}
    come: dict[tuple[Place, str | None], list[Unit]] = {}
    for first, *later in phase.changes_by_unit.values():
        last = later[-1] if later else first
        if last.before and last.origin and not last.destination:
            gone.setdefault((last.origin, last.unit.side), []).append(last.before)
        if first.after and first.destination and not first.origin:
            come.setdefault((first.destination, first.unit.side), []).append(first.after)
    for where, units in gone.items():
        # One that came and went again was only put there by mistake.
        passing = {unit.id for unit in units} & {unit.id for unit in come.get(where, ())}
        exchange = Exchange(
            *([unit for unit in each if unit.id not in passing] for each in (units, come.get(where, ())))
        )
        if exchange.gone and exchange.come:
            yield exchange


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
