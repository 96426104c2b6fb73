"""The ways of picking a force from the units at hand."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.units import Unit

Force = tuple[Unit, ...]
_MOST_UNITS = 200


def alike(unit: Unit) -> object:
    """Equal for units that count the same in any force."""
    return unit.profile, unit.supply, unit.isolated


def itself(unit: Unit) -> object:
    return unit.id


class Wanted(NamedTuple):
    fits: Callable[[Sequence[Unit]], bool]
    worth: Callable[[Unit], float]
    needed: float = 0  # that the units' worths must add up to
    kind: Callable[[Unit], object] = alike  # units of one kind are interchangeable
    enough: Callable[[Force], bool] = lambda force: False  # nothing is added to such a force


class ForceSearch:
    """Counts the forces tried. Once `capped`, finding none proves nothing."""

    def __init__(self, budget: int = 3000) -> None:
        self._budget = budget
        self.capped = False

    def forces(self, units: Sequence[Unit], wanted: Wanted, core: Force = ()) -> Iterator[Force]:
        """Each force that holds the `core` and is as wanted, the fullest first."""
        worths = {unit.id: wanted.worth(unit) for unit in (*units, *core)}
        ranked = sorted(units, key=lambda unit: -worths[unit.id])[:_MOST_UNITS]
        self.capped |= len(units) > len(ranked)
        others = [unit for unit in ranked if unit not in core and wanted.fits((*core, unit))]
        return self._grown(core, others, wanted, worths)

    def _grown(self, force: Force, rest: list[Unit], wanted: Wanted, worths: dict[str, float]) -> Iterator[Force]:
        self._budget -= 1
        self.capped |= self._budget < 0
        total = sum(worths[unit.id] for unit in force)
        is_strong_enough = bool(force) and total >= wanted.needed
        if is_strong_enough and wanted.enough(force):
            rest = []
        tried = set()
        for index, unit in enumerate(rest):
            if self.capped or total + sum(worths[each.id] for each in rest[index:]) < wanted.needed:
                break
            if wanted.kind(unit) not in tried:
                tried.add(wanted.kind(unit))
                grown = (*force, unit)
                still_fitting = [each for each in rest[index + 1 :] if wanted.fits((*grown, each))]
                yield from self._grown(grown, still_fitting, wanted, worths)
        if is_strong_enough:
            yield force
