"""The phasing units, indexed so that those within reach of a hex are found without looking at them all."""

from collections.abc import Iterator
from functools import cached_property

from vassal_umpire.api import Place
from vassal_umpire.plugins.hexgame.movement.journeys import Journey, MovementPhase

_CHEAPEST_HEX = 0.1  # stands in for a cost of nothing


class Movers:
    def __init__(self, movement: MovementPhase) -> None:
        self.movement = movement

    def near(self, place: Place) -> Iterator[Journey]:
        """The journeys, moving or not, of those that began within any unit's reach of a hex."""
        sheet, across, along = self._square(place)
        for step_across in (-1, 0, 1):
            for step_along in (-1, 0, 1):
                yield from self._by_square.get((sheet, across + step_across, along + step_along), ())

    def _square(self, place: Place) -> tuple[str, int, int]:
        return place.map, int(place.u // self._longest_reach), int(place.v // self._longest_reach)

    @cached_property
    def _journeys(self) -> list[Journey]:
        movement, phase = self.movement, self.movement.phase
        standing = {unit.id: movement.of(unit) for stack in phase.stacks(phase.start).values() for unit in stack}
        return [each for each in (standing | movement.journeys).values() if each.unit.side in (phase.side, None)]

    @cached_property
    def _longest_reach(self) -> float:
        """In hexes."""
        movement, longest = self.movement, 0.0
        for unit in {journey.unit.profile: journey.unit for journey in self._journeys}.values():
            points = (unit.profile.movement or 0) * movement.moving_phases(unit)
            longest = max(longest, points / (movement.costs(unit).cheapest or _CHEAPEST_HEX))
        return longest + 2

    @cached_property
    def _by_square(self) -> dict[tuple[str, int, int], list[Journey]]:
        squares: dict[tuple[str, int, int], list[Journey]] = {}
        for journey in self._journeys:
            squares.setdefault(self._square(journey.origin), []).append(journey)
        return squares
