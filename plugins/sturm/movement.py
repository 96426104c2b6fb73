"""Movement rates, stops in marsh and mountains, exploitation and coasts."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Place
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import BORDERS_UNCONFIRMED, Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.journeys import Journey, all_actions, journeys
from vassal_umpire.plugins.sturm.routes import routes, shortest_by_land
from vassal_umpire.plugins.sturm.timeline import WHICH_PHASE, PhaseKind
from vassal_umpire.plugins.sturm.units import finding_on

_FLIGHT = Fact("players", "whether an airborne assault may cross this water", "accept the finding if so")
_EMBARKED = Fact("players", "whether it is on its way across", "land it before the phase ends")
_SAME_BLOCK = Fact("players", "whether the two pieces are one block", "accept the finding if not")
_NAMES_IN_A_MESSAGE = 3


class _Obstacle(NamedTuple):
    """What stops a block short."""

    rule: str
    reason: str
    section: str


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(Campaign).board
    for travelled in case.shared(journeys).values():
        case.coverage.checked["move"] += len(travelled)
        unexplained = []
        for journey in travelled:
            if board.is_sea(journey.goal):
                yield _at_sea(journey)
            elif journey.kind is PhaseKind.REDEPLOYMENT or journey.assault or board.is_sea(journey.origin):
                continue
            elif journey.kind is None:
                if not journey.ways:
                    unexplained.append(journey)
            elif not journey.ways:
                yield _breach(board, journey)
            elif journey.doubts:
                yield _unproved(journey)
        if unexplained:
            yield _needs_redeployment(unexplained)


def _went(journey: Journey) -> str:
    return f"{journey.block.name} {'exploited' if journey.kind is PhaseKind.EXPLOITATION else 'moved'} {_leg(journey)}"


def _leg(journey: Journey) -> str:
    return f"from {journey.origin} to {journey.goal}"


def _trail(path: Sequence[Place]) -> str:
    return " > ".join(map(str, path))


def _finding(journey: Journey, verdict: Verdict, *sections: str) -> Finding:
    return finding_on([journey.move.unit], verdict, journey.move.step, cite(*sections))


def _at_sea(journey: Journey) -> Finding:
    verdict = Verdict("prohibited-terrain", f"{journey.block.name} ended its move at sea, in {journey.goal}.")
    if journey.kind in (None, PhaseKind.REDEPLOYMENT) or journey.block.type == "amphibious":
        verdict = verdict.doubted(_EMBARKED)
    return _finding(journey, verdict, "1.21")


def _unproved(journey: Journey) -> Finding:
    path = journey.ways[0].path
    message = f"{_went(journey)}, which the files do not show to be within its allowance."
    verdict = Verdict("movement-allowance", message, (f"best route: {_trail(path)}",), journey.doubts, path)
    return _finding(journey, verdict, "3.1", "3.5")


def _breach(board: Board, journey: Journey) -> Finding:
    path = shortest_by_land(board, journey.origin, journey.goal)
    ban = _ban_on_exploiting(board, journey)
    obstacle = ban or _obstacle(board, journey, path)
    verdict = Verdict(
        obstacle.rule,
        f"{_went(journey)}, but {obstacle.reason}.",
        working=(f"shortest way by land: {_trail(path)}",) if path else (),
        missing=() if ban else tuple(_excuses(board, journey, path)),
        path=path,
    )
    if journey.move.after_dice:
        verdict = verdict.doubted(
            WHICH_PHASE, because="it moved after dice were rolled, so a later phase may have begun"
        )
    if journey.move.may_be_another:
        verdict = verdict.doubted(_SAME_BLOCK, because="one piece left the map, and another of its name came on")
    return _finding(journey, verdict, obstacle.section)


def _ban_on_exploiting(board: Board, journey: Journey) -> _Obstacle | None:
    if journey.allowance.operational:
        return None
    if journey.block.quality == "D":
        return _Obstacle("exploitation-unit", "a block of quality D has no exploitation action", "3.5")
    if board[journey.origin].terrain == "marsh":
        return _Obstacle("marsh-exploitation", "no block may leave a marsh by exploitation", "1.13")
    return None


def _obstacle(board: Board, journey: Journey, path: Sequence[Place]) -> _Obstacle:
    if not path or board.border(journey.origin, journey.goal) == "coast":
        reason = "only strategic redeployment or an amphibious assault crosses water"
        return _Obstacle("prohibited-terrain", reason, "1.21")
    distance = len(path) - 1
    if distance <= journey.allowance.furthest:
        for place in path[1:-1]:
            terrain = charts.TERRAIN.get(board[place].terrain or "")
            if terrain and terrain.halts:
                reason = f"it had to stop in the {board[place].terrain} of {place}"
                return _Obstacle("terrain-stop", reason, terrain.section)
    return _too_far(journey, distance)


def _too_far(journey: Journey, distance: int) -> _Obstacle:
    block, allowance = journey.block, journey.allowance
    went = f"that is {count(distance, 'territory', 'territories')}"
    if journey.kind is PhaseKind.EXPLOITATION:
        actions = count(allowance.actions, "action")
        left = "" if allowance.actions == all_actions(block) else " left"
        quality = f"quality {block.quality}" if block.quality else "the best quality"
        reason = f"{went}, and {quality} has {actions}{left}, good for {allowance.furthest} at most"
        return _Obstacle("movement-allowance", reason, "3.5")
    assault = f", or {charts.AIRBORNE_RANGE} in an assault" if block.type == "airborne" else ""
    return _Obstacle("movement-allowance", f"{went}, and {block.type} moves {allowance.rate}{assault}", "3.1")


def _excuses(board: Board, journey: Journey, path: Sequence[Place]) -> Iterator[Fact]:
    """What might yet get a block past an obstacle."""
    origin, goal, allowance = journey.origin, journey.goal, journey.allowance
    may_have_a_strait = not path and not board.confirmed and allowance.furthest != 0
    if may_have_a_strait or routes(board, origin, goal, allowance, guess=True):
        yield BORDERS_UNCONFIRMED
    if journey.block.type == "airborne" and (not path or (board.shores(origin) and board.shores(goal))):
        yield _FLIGHT


def _needs_redeployment(unexplained: Sequence[Journey]) -> Finding:
    """With no phase to go by, one doubt covers every move that a whole turn's allowance cannot explain."""
    names = listing((journey.block.name for journey in unexplained), _NAMES_IN_A_MESSAGE)
    message = f"{names} went further than a move and all exploitation allow, unless by strategic redeployment."
    working = tuple(f"{journey.block.name} {_leg(journey)}" for journey in unexplained)
    verdict = Verdict("movement-allowance", message, working, (WHICH_PHASE,))
    units = [journey.move.unit for journey in unexplained]
    return finding_on(units, verdict, unexplained[0].move.step, cite("3.1", "3.5"))
