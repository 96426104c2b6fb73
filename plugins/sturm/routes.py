"""The best ways that a block could have gone over land from one territory to another."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.search import Search, spread
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import BORDERS_UNCONFIRMED, Board, unknown

_ACTION = Fact("setting", "sturm.action", "say how far one exploitation action goes: one territory, or full rate")
_PAST_MOUNTAINS = Fact(
    "players", "whether a new exploitation action may leave mountains just entered", "accept the finding if so"
)
_CAVALRY_IN_MARSH = Fact("players", "whether cavalry may exploit through a marsh", "accept the finding if so")

# What makes one way worse than another. Each outweighs any number of those below it that a move can hold.
_TRESPASS_COST = 1_000_000
_DOUBT_COST = 10_000
_ACTION_COST = 100
_TERRITORY_COST = 1


class Allowance(NamedTuple):
    rate: int
    operational: bool  # it has an ordinary move
    actions: int  # of exploitation, after that
    cavalry: bool = False
    action: str | None = None  # the setting sturm.action

    @property
    def action_length(self) -> int:
        return 1 if self.action == "one territory" else self.rate

    @property
    def furthest(self) -> int:
        return (self.rate if self.operational else 0) + self.actions * self.action_length


class Way(NamedTuple):
    path: tuple[Place, ...]
    actions: int  # of exploitation that it takes
    doubts: tuple[Fact, ...]
    trespasses: int  # closed territories passed through

    @property
    def came_from(self) -> Place:
        return self.path[-2]


def routes(
    board: Board, origin: Place, goal: Place, allowance: Allowance, closed: Collection[Place] = (), guess: bool = False
) -> list[Way]:
    """The best way through each border of the goal, best first. `guess` adds borders that the map may have."""
    return _WayFinder(board, origin, goal, allowance, closed, guess).best_ways()


def shortest_by_land(board: Board, origin: Place, goal: Place) -> tuple[Place, ...]:
    """Whatever the terrain. Empty if water lies between."""
    route = Search({origin: 0}, lambda place: ((other, 1) for other in board.overland(place))).route_to(goal)
    return route.path if route else ()


class _Progress(NamedTuple):
    """Where a block has got to, and how much of its allowance that took."""

    place: Place
    actions: int = 0  # of exploitation begun
    entered: int = 0  # territories, in this move or action
    doubts: tuple[Fact, ...] = ()  # on the last step alone
    arrived_from: Place | None = None  # only at the goal, where each border has its own best way


class _WayFinder:
    def __init__(
        self, board: Board, origin: Place, goal: Place, allowance: Allowance, closed: Collection[Place], guess: bool
    ) -> None:
        self._board = board
        self._origin = origin
        self._goal = goal
        self._allowance = allowance
        self._closed = closed
        self._guess = guess
        # Without this, a short move would be tried in every direction for as far as the block could go.
        self._to_goal = spread([goal], self._borders, allowance.furthest)

    def best_ways(self) -> list[Way]:
        search = Search({_Progress(self._origin): 0}, self._steps)
        ways: dict[Place, Way] = {}
        for progress in search:
            if progress.arrived_from and progress.arrived_from not in ways:
                steps = search.route(progress).path
                path = tuple(step.place for step in steps)
                doubts = tuple(doubt for step in steps for doubt in step.doubts)
                trespasses = sum(map(self._is_trespass, path[:-1]))
                ways[progress.arrived_from] = Way(path, progress.actions, doubts, trespasses)
        return list(ways.values())

    def _steps(self, progress: _Progress) -> Iterator[tuple[_Progress, int]]:
        if progress.arrived_from:
            return
        here = progress.place
        toll = _TERRITORY_COST + (_TRESPASS_COST if self._is_trespass(here) else 0)
        borders = self._borders(here)
        for leaving in self._ways_out(progress):
            reach = self._reach(leaving)
            actions_cost = (leaving.actions - progress.actions) * _ACTION_COST
            for there, border_doubts in borders.items():
                if there in self._to_goal and self._to_goal[there] <= reach:
                    doubts = leaving.doubts + border_doubts
                    arrived_from = here if there is self._goal else None
                    onward = _Progress(there, leaving.actions, leaving.entered, doubts, arrived_from)
                    yield onward, toll + actions_cost + len(doubts) * _DOUBT_COST

    def _is_trespass(self, place: Place) -> bool:
        return place in self._closed and place is not self._origin

    def _reach(self, progress: _Progress) -> int:
        """The most territories that the block could still enter."""
        allowance = self._allowance
        length = allowance.action_length if progress.actions else allowance.rate
        return length - progress.entered + (allowance.actions - progress.actions) * allowance.action_length

    def _borders(self, place: Place) -> dict[Place, tuple[Fact, ...]]:
        """Each neighbour, with the doubt about that border."""
        borders: dict[Place, tuple[Fact, ...]] = {}
        if self._guess:
            borders = dict.fromkeys(self._board.perhaps_joined(place), (BORDERS_UNCONFIRMED,))
        return borders | dict.fromkeys(self._board.overland(place), ())

    def _ways_out(self, progress: _Progress) -> Iterator[_Progress]:
        """The block as it leaves a territory: in the same move or action, or in a new action."""
        here, actions = progress.place, progress.actions
        if self._allowance.operational and not progress.entered:
            yield _Progress(here, entered=1)
        elif (doubts := self._going_on(progress)) is not None:
            yield _Progress(here, actions, progress.entered + 1, doubts)
        if (doubts := self._new_action(progress)) is not None:
            yield _Progress(here, actions + 1, 1, doubts)

    def _going_on(self, progress: _Progress) -> tuple[Fact, ...] | None:
        """The doubts on going on in the same move or action, or None if the block cannot."""
        allowance = self._allowance
        length = allowance.action_length if progress.actions else allowance.rate
        if not 0 < progress.entered < length or self._halts(progress.place):
            return None
        if not progress.actions:
            return () if allowance.cavalry else self._terrain_doubts(progress)
        doubts = self._terrain_doubts(progress)
        return doubts if allowance.action else (*doubts, _ACTION)

    def _new_action(self, progress: _Progress) -> tuple[Fact, ...] | None:
        """The doubts on beginning an exploitation action, or None if the block cannot."""
        exploiting = progress.actions > 0
        if progress.actions >= self._allowance.actions:
            return None
        if self._board[progress.place].terrain == "marsh" and not (exploiting and self._allowance.cavalry):
            return None
        if exploiting and self._halts(progress.place):
            return (_PAST_MOUNTAINS,)
        return self._terrain_doubts(progress)

    def _halts(self, place: Place) -> bool:
        terrain = charts.TERRAIN.get(self._board[place].terrain or "")
        return terrain is not None and terrain.halts and not self._allowance.cavalry

    def _terrain_doubts(self, progress: _Progress) -> tuple[Fact, ...]:
        terrain = self._board[progress.place].terrain
        if progress.actions and terrain == "marsh":
            return (_CAVALRY_IN_MARSH,)
        if terrain is None and self._board.described:
            return (unknown("terrain", progress.place),)
        return ()
