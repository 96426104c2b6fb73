"""The ways of picking a force from the units at hand."""

from collections.abc import Callable, Iterator, Sequence

from vassal_umpire.plugins.europa.counters.units import Unit

Force = tuple[Unit, ...]


def alike(unit: Unit) -> object:
    """Equal for units that count the same in any force."""
    return unit.profile, unit.supply, unit.isolated


class Search:
    """Counts the forces tried. Once `capped`, finding none proves nothing."""

    def __init__(self, budget: int = 3000) -> None:
        self._budget = budget
        self.capped = False

    def forces(
        self,
        units: Sequence[Unit],
        fits: Callable[[Sequence[Unit]], bool],
        worth: Callable[[Unit], float],
        needed: float = 0,
        kind: Callable[[Unit], object] | None = None,
        core: Force = (),
        enough: Callable[[Force], bool] | None = None,
    ) -> Iterator[Force]:
        """Each force that holds the `core`, fits and may be worth what is needed, the fullest first.

        Units of one `kind` are interchangeable, and nothing is added to a force that is `enough`.
        """
        worths = {unit.id: worth(unit) for unit in units}

        def extend(force: Force, total: float, rest: list[Unit]) -> Iterator[Force]:
            self._budget -= 1
            self.capped |= self._budget < 0
            tried = set()
            for index, unit in enumerate(() if force and total >= needed and enough and enough(force) else rest):
                if self.capped or total + sum(worths[each.id] for each in rest[index:]) < needed:
                    break
                if kind is None or kind(unit) not in tried:
                    tried.add(kind and kind(unit))
                    grown = (*force, unit)
                    yield from extend(
                        grown, total + worths[unit.id], [each for each in rest[index + 1 :] if fits((*grown, each))]
                    )
            if force and total >= needed:
                yield force

        ranked = sorted(units, key=lambda unit: -worths[unit.id])[:200]
        self.capped |= len(units) > len(ranked)
        others = [unit for unit in ranked if unit not in core and fits((*core, unit))]
        return extend(core, sum(map(worth, core)), others)
