"""Which blocks came to a battle across a river or a strait."""

from vassal_umpire.api import Case
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.journeys import Journey, journeys
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.timeline import PhaseKind


def crossings(case: Case) -> dict[Phase, dict[str, str]]:
    """For each phase, the blocks that came to where they stand this turn across a river or a strait on every route."""
    board = case.shared(Campaign).board
    found: dict[Phase, dict[str, str]] = {}
    previous = None
    for phase, travelled in case.shared(journeys).items():
        crossed = {}
        if previous and phase.kind is PhaseKind.COMBAT and phase.shares_player_turn(previous):
            moved = {move.unit.id for move in phase.moves}
            crossed = {id: border for id, border in found[previous].items() if id not in moved}
        for journey in travelled:
            if border := _crossing(board, journey):
                crossed[journey.move.unit.id] = border
        found[phase] = crossed
        previous = phase
    return found


def _crossing(board: Board, journey: Journey) -> str | None:
    """The kindest border that the block can have come over, unless that is open land."""
    entered_a_fortress = journey.move.unit.place is not journey.goal
    if journey.assault or entered_a_fortress or not journey.ways:
        return None
    # A way that violates more neutrals than it need is no excuse.
    fewest = journey.ways[0].trespasses
    borders = {board.border(way.came_from, journey.goal) for way in journey.ways if way.trespasses == fewest}
    if "land" in borders:
        return None
    return "river" if "river" in borders else "strait"
