"""The best way that a block could have gone from one territory to another."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cache
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Fact, Place
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import BORDERS_UNCONFIRMED, Board, unknown

_ACTION = Fact("setting", "sturm.action", "say how far one exploitation action goes: one territory, or full rate")
_PAST_MOUNTAINS = Fact(
    "players", "whether a new exploitation action may leave mountains just entered", "accept the finding if so"
)
_CAVALRY_IN_MARSH = Fact("players", "whether cavalry may exploit through a marsh", "accept the finding if so")


class Allowance(NamedTuple):
    rate: int
    operational: bool  # it has an ordinary move
    actions: int  # of exploitation, after that
    cavalry: bool = False
    action: str | None = None  # the setting sturm.action

    @property
    def furthest(self) -> int:
        return self.rate * self.operational + self.actions * (1 if self.action == "one territory" else self.rate)


class Route(NamedTuple):
    path: tuple[Place, ...]
    actions: int = 0  # of exploitation begun
    taken: int = 0  # territories entered in this move or action
    doubts: tuple[Fact, ...] = ()
    trespasses: int = 0  # closed territories passed through

    @property
    def cost(self) -> tuple[int, int, int]:
        return self.trespasses, len(self.doubts), self.actions


def routes(
    board: Board, origin: Place, goal: Place, allowance: Allowance, closed: Collection[Place] = (), guess: bool = False
) -> list[Route]:
    """The best route through each border of the goal, best first. `guess` adds borders that the map may have."""
    best: dict[tuple[Place, int, int], tuple[int, int, int]] = {}
    arrivals: dict[Place, Route] = {}
    queue = deque([Route((origin,))])
    links = cache(lambda place: _links(board, place, guess))
    # Without this, a short move would be tried in every direction for as far as the block could go.
    to_goal = spread(goal, links, allowance.furthest)
    while queue:
        route = queue.popleft()
        here = route.path[-1]
        for leaving in _ways_out(board, route, allowance):
            trespasses = route.trespasses + (here in closed and here is not origin)
            for there, doubts in links(here).items():
                if there not in to_goal or len(route.path) + len(to_goal[there]) - 1 > allowance.furthest:
                    continue
                onward = leaving._replace(
                    path=(*route.path, there), doubts=leaving.doubts + doubts, trespasses=trespasses
                )
                state = (there, onward.actions, onward.taken)
                if there is goal:
                    if here not in arrivals or onward.cost < arrivals[here].cost:
                        arrivals[here] = onward
                elif state not in best or onward.cost < best[state]:
                    best[state] = onward.cost
                    queue.append(onward)
    return sorted(arrivals.values(), key=lambda route: route.cost)


def _links(board: Board, place: Place, guess: bool) -> dict[Place, tuple[Fact, ...]]:
    doubted: dict[Place, tuple[Fact, ...]] = dict.fromkeys(
        board.perhaps_joined(place) if guess else (), (BORDERS_UNCONFIRMED,)
    )
    return doubted | dict.fromkeys(board.overland(place), ())


def _ways_out(board: Board, route: Route, allowance: Allowance) -> Iterator[Route]:
    """The route as it leaves its last territory: in the same move or action, or in a new action."""
    here = route.path[-1]
    terrain = board[here].terrain
    halts = not allowance.cavalry and terrain in charts.TERRAIN and charts.TERRAIN[terrain].halts
    unsure = (unknown("terrain", here),) if terrain is None and board.described else ()
    exploiting = route.actions > 0
    if exploiting and terrain == "marsh":
        unsure = (_CAVALRY_IN_MARSH,)
    if allowance.operational and len(route.path) == 1:
        yield route._replace(taken=1)
    elif 0 < route.taken < allowance.rate and not halts:
        doubts = unsure if exploiting or not allowance.cavalry else ()
        if not exploiting or allowance.action == "full rate":
            yield route._replace(taken=route.taken + 1, doubts=route.doubts + doubts)
        elif allowance.action is None:
            yield route._replace(taken=route.taken + 1, doubts=(*route.doubts, *doubts, _ACTION))
    if route.actions < allowance.actions and (terrain != "marsh" or (exploiting and allowance.cavalry)):
        doubts = (_PAST_MOUNTAINS,) if exploiting and halts else unsure
        yield route._replace(actions=route.actions + 1, taken=1, doubts=route.doubts + doubts)


def spread(
    origin: Place, neighbours: Callable[[Place], Iterable[Place]], furthest: float = inf
) -> dict[Place, tuple[Place, ...]]:
    """Every place that can be reached, each with a shortest path."""
    paths: dict[Place, tuple[Place, ...]] = {origin: (origin,)}
    queue = deque([origin])
    while queue:
        here = queue.popleft()
        for there in neighbours(here) if len(paths[here]) <= furthest else ():
            if there not in paths:
                paths[there] = (*paths[here], there)
                queue.append(there)
    return paths
