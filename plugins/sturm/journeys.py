"""How each block that moved could have got there. The rules on movement, battles and neutrals all ask here."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, partial
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Place
from vassal_umpire.core.search import spread
from vassal_umpire.core.verdict import distinct
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.phases import Move, Phase
from vassal_umpire.plugins.sturm.routes import Allowance, Way, routes
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit


class Journey(NamedTuple):
    move: Move
    block: Block
    origin: Place  # the territories, since a fortress costs nothing to enter or leave
    goal: Place
    kind: PhaseKind | None  # movement, exploitation or redeployment; None if the phase does not say
    allowance: Allowance
    ways: Sequence[Way]  # over land, best first
    assault: bool  # it could be an airborne or amphibious assault

    @property
    def doubts(self) -> tuple[Fact, ...]:
        """What the best way over land has to assume."""
        if not self.ways:
            return ()
        best = self.ways[0]
        if best.actions and self.block.quality is None:
            return distinct((*best.doubts, self.block.unknown("combat value")))
        return distinct(best.doubts)


def journeys(case: Case) -> dict[Phase, list[Journey]]:
    campaign = case.shared(Campaign)
    found = {}
    actions_spent: Counter[str] = Counter()  # by block; a tracker may spread them over several phases
    previous = None
    for phase in campaign.phases:
        if not (phase.shares_player_turn(previous) and phase.kind in (PhaseKind.EXPLOITATION, PhaseKind.COMBAT)):
            actions_spent.clear()
        found[phase] = _Tracer(campaign.board, phase, case.settings["sturm.action"], actions_spent).journeys()
        for journey in found[phase]:
            if journey.ways and journey.kind is PhaseKind.EXPLOITATION:
                actions_spent[journey.move.unit.id] += min(way.actions for way in journey.ways)
        previous = phase
    return found


def closed_to(board: Board, phase: Phase, side: str | None, nation: str | None) -> frozenset[Place]:
    """The territories that a block of some side and nation cannot enter without violating neutrality."""
    shut = {name for name, status in phase.status.items() if status.closed_to(side) and name != nation}
    return frozenset(place for place in board.territories if board.nation(place) in shut)


def all_actions(block: Block) -> int:
    """Its exploitation actions in a turn. A block of unknown quality may be of the best."""
    return charts.ACTIONS[block.quality] if block.quality else max(charts.ACTIONS.values())


class _Tracer:
    """Finds the journeys of one phase."""

    def __init__(self, board: Board, phase: Phase, action: str | None, actions_spent: Counter[str]) -> None:
        self._board = board
        self._phase = phase
        self._action = action
        self._actions_spent = actions_spent
        # Blocks travel in stacks, so most questions come more than once.
        self._closed_to = cache(partial(closed_to, board, phase))
        self._routes = cache(partial(routes, board))

    def journeys(self) -> list[Journey]:
        if self._phase.kind is PhaseKind.SETUP:
            return []
        return [journey for move in self._phase.moves if (journey := self._journey(move))]

    def _journey(self, move: Move) -> Journey | None:
        board, unit, block = self._board, move.unit, move.unit.block
        if block is None or block.is_decoy or move.origin is None:
            return None
        origin, goal = board.around(move.origin), board.around(unit.place)
        if origin is goal:
            return None
        kind = self._kind_of_move(unit)
        allowance = self._allowance(move, block, kind)
        ways = []
        if kind is not PhaseKind.REDEPLOYMENT:
            ways = self._routes(origin, goal, allowance, self._closed_to(unit.side, block.nation))
        cannot_leave = not allowance.operational and (allowance.actions <= 0 or board[origin].terrain == "marsh")
        assault = not cannot_leave and _could_assault(board, block, origin, goal)
        return Journey(move, block, origin, goal, kind, allowance, ways, assault)

    def _kind_of_move(self, unit: Unit) -> PhaseKind | None:
        phase = self._phase
        in_its_turn = phase.side is None or unit.side in (None, phase.side)
        if in_its_turn and phase.kind in (PhaseKind.MOVEMENT, PhaseKind.EXPLOITATION, PhaseKind.REDEPLOYMENT):
            return phase.kind
        return None

    def _allowance(self, move: Move, block: Block, kind: PhaseKind | None) -> Allowance:
        actions, action = all_actions(block), self._action
        if kind is None:  # the most that a whole turn could allow
            action = action or "full rate"
        elif kind is PhaseKind.MOVEMENT:
            actions = 0
        else:
            actions -= self._actions_spent[move.unit.id]
        return Allowance(
            rate=charts.RATES[block.type],
            operational=kind is not PhaseKind.EXPLOITATION or move.move_unspent,
            actions=actions,
            cavalry=block.type == "cavalry",
            action=action,
        )


def _could_assault(board: Board, block: Block, origin: Place, goal: Place) -> bool:
    if block.type == "amphibious":
        return board.may_be_coastal(origin) and board.may_be_coastal(goal) and not board.is_sea(goal)
    if block.type == "airborne":
        return goal in spread([origin], board.overland, charts.AIRBORNE_RANGE)
    return False
