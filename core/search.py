"""The one search for a way across the map: for moves, transport, retreats and advances, on hexes and areas alike."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from heapq import heapify, heappop, heappush
from math import inf
from sys import float_info
from typing import Generic, NamedTuple, TypeVar

SLACK = 1e-6  # thirds of a movement point do not add up exactly

State = TypeVar("State", bound=Hashable)  # a place, or a place with how the unit came to be there


class Route(NamedTuple, Generic[State]):
    cost: float
    path: tuple[State, ...]


class Search(Generic[State]):
    """Yields each state that can be reached for at most `most`, cheapest first (A*).

    `origins` gives what has been spent at each start, and `steps` what it costs to go on from a state. `least_left`
    never overestimates the cost from a state to the goal, and is infinite for one that may not be entered. With a
    `haste` above 1 the search heads for the goal sooner: it still finds a route if there is one, but not always the
    cheapest.
    """

    def __init__(
        self,
        origins: Mapping[State, float],
        steps: Callable[[State], Iterable[tuple[State, float]]],
        most: float = inf,
        least_left: Callable[[State], float] = lambda state: 0,
        haste: float = 1,
    ) -> None:
        self._steps = steps
        self._most = min(most + SLACK, float_info.max)
        self._least_left = least_left
        self._haste = haste
        self._spent = {state: spent for state, spent in origins.items() if spent <= self._most}
        self._came_from: dict[State, State] = {}

    def __iter__(self) -> Iterator[State]:
        # This loop is most of a check's time, so it works on local names.
        best, steps, most, least_left, haste = self._spent, self._steps, self._most, self._least_left, self._haste
        # Among equals the one furthest along goes first, which heads straight for the goal over open ground.
        queue = [(spent + least_left(state), -spent, order, state) for order, (state, spent) in enumerate(best.items())]
        heapify(queue)
        came_from = self._came_from
        pushed = len(queue)
        while queue:
            _, negated, _, state = heappop(queue)
            spent = -negated
            if spent > best[state]:
                continue
            yield state
            for following, cost in steps(state):
                total = spent + cost
                if total <= most and (following not in best or total < best[following]):
                    left = least_left(following)
                    if total + left <= most:
                        best[following] = total
                        came_from[following] = state
                        pushed += 1
                        heappush(queue, (total + haste * left, -total, pushed, following))

    def route_to(self, goal: State) -> Route[State] | None:
        """Search until the goal is reached. None if it cannot be."""
        for state in self:
            if state == goal:
                return self.route(goal)
        return None

    def cost(self, reached: State) -> float:
        return self._spent[reached]

    def route(self, reached: State) -> Route[State]:
        """To a state that the search has yielded."""
        path, state = [reached], reached
        while state in self._came_from:
            state = self._came_from[state]
            path.append(state)
        return Route(self._spent[reached], tuple(reversed(path)))


def spread(
    origins: Iterable[State], neighbours: Callable[[State], Iterable[State]], furthest: float = inf
) -> dict[State, int]:
    """Each state within so many steps of an origin, nearest first, with the number of steps to it."""
    search = Search(dict.fromkeys(origins, 0), lambda state: ((other, 1) for other in neighbours(state)), furthest)
    return {state: int(search.cost(state)) for state in search}
