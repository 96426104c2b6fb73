"""Movement rates, stops in marsh and mountains, exploitation and coasts."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Place
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import BORDERS_UNCONFIRMED, Board
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.history import History, finding
from vassal_umpire.plugins.sturm.journeys import Journey, journeys
from vassal_umpire.plugins.sturm.routes import routes, shortest_by_land
from vassal_umpire.plugins.sturm.timeline import WHICH_PHASE

_FLIGHT = Fact("players", "whether an airborne assault may cross this water", "accept the finding if so")
_EMBARKED = Fact("players", "whether it is on its way across", "land it before the phase ends")


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(History).board
    for travelled in case.shared(journeys).values():
        case.coverage.checked["move"] += len(travelled)
        unexplained = []
        for journey in travelled:
            if board.is_sea(journey.goal):
                yield _at_sea(journey)
            elif journey.kind == "redeployment" or journey.assault or board.is_sea(journey.origin):
                continue
            elif journey.kind is None:
                unexplained += [] if journey.routes else [journey]
            elif not journey.routes:
                yield _breach(board, journey)
            else:
                yield from _doubts(journey)
        if unexplained:
            yield _needs_redeployment(unexplained)


def _went(journey: Journey) -> str:
    return f"{journey.block.name} {'exploited' if journey.kind == 'exploitation' else 'moved'} {_leg(journey)}"


def _leg(journey: Journey) -> str:
    return f"from {journey.origin} to {journey.goal}"


def _trail(path: Sequence[Place]) -> str:
    return " > ".join(map(str, path))


def _at_sea(journey: Journey) -> Finding:
    may_sail = journey.kind in (None, "redeployment") or journey.block.type == "amphibious"
    message = f"{journey.block.name} ended its move at sea, in {journey.goal}."
    move = journey.move
    return finding("prohibited-terrain", message, [move.unit], move.step, cite("1.21"), [_EMBARKED] * may_sail)


def _doubts(journey: Journey) -> Iterator[Finding]:
    route, move = journey.routes[0], journey.move
    doubts = route.doubts
    if journey.kind == "exploitation" and journey.block.quality is None:
        doubts += (journey.block.unknown("combat value"),)
    if doubts:
        message = f"{_went(journey)}, which the files do not show to be within its allowance."
        working = [f"best route: {_trail(route.path)}"]
        found = finding("movement-allowance", message, [move.unit], move.step, cite("3.1", "3.5"), doubts, working)
        yield found._replace(path=route.path)


def _breach(board: Board, journey: Journey) -> Finding:
    move, block, allowance = journey.move, journey.block, journey.allowance
    path = shortest_by_land(board, journey.origin, journey.goal)
    exploiting = journey.kind == "exploitation"
    working = [f"shortest way by land: {_trail(path)}"] if path else []
    missing: list[Fact] = []
    if exploiting and block.quality == "D":
        rule, why, section = "exploitation-unit", "a block of quality D has no exploitation action", "3.5"
    elif exploiting and board[journey.origin].terrain == "marsh":
        rule, why, section = "marsh-exploitation", "no block may leave a marsh by exploitation", "1.13"
    else:
        rule, why, section = _obstacle(board, journey, path)
        islanded = not path and not board.confirmed and allowance.furthest
        if islanded or routes(board, journey.origin, journey.goal, allowance, guess=True):
            missing.append(BORDERS_UNCONFIRMED)
        if block.type == "airborne" and (not path or (board.shores(journey.origin) and board.shores(journey.goal))):
            missing.append(_FLIGHT)
    if move.after_dice:
        working.append("it moved after dice were rolled, so a later phase may have begun")
        missing.append(WHICH_PHASE)
    message = f"{_went(journey)}, but {why}."
    return finding(rule, message, [move.unit], move.step, cite(section), missing, working)._replace(path=path)


def _obstacle(board: Board, journey: Journey, path: Sequence[Place]) -> tuple[str, str, str]:
    """The rule, the reason and the section that stop a block short."""
    block, allowance = journey.block, journey.allowance
    if not path or board.border(journey.origin, journey.goal) == "coast":
        return "prohibited-terrain", "only strategic redeployment or an amphibious assault crosses water", "1.21"
    distance = count(len(path) - 1, "territory", "territories")
    for place in path[1:-1] if len(path) - 1 <= allowance.furthest else ():
        terrain = charts.TERRAIN.get(board[place].terrain or "")
        if terrain and terrain.halts:
            return "terrain-stop", f"it had to stop in the {board[place].terrain} of {place}", terrain.section
    if journey.kind == "exploitation":
        actions = count(allowance.actions, "action")
        left = "" if allowance.actions == charts.ACTIONS[block.quality or "A"] else " left"
        quality = f"quality {block.quality}" if block.quality else "the best quality"
        why = f"that is {distance}, and {quality} has {actions}{left}, good for {allowance.furthest} at most"
        return "movement-allowance", why, "3.5"
    assault = f", or {charts.AIRBORNE_RANGE} in an assault" if block.type == "airborne" else ""
    return "movement-allowance", f"that is {distance}, and {block.type} moves {allowance.rate}{assault}", "3.1"


def _needs_redeployment(unexplained: Sequence[Journey]) -> Finding:
    """With no phase to go by, one doubt covers every move that a whole turn's allowance cannot explain."""
    names = listing((journey.block.name for journey in unexplained), 3)
    message = f"{names} went further than a move and all exploitation allow, unless by strategic redeployment."
    units, step = [journey.move.unit for journey in unexplained], unexplained[0].move.step
    working = [f"{journey.block.name} {_leg(journey)}" for journey in unexplained]
    return finding("movement-allowance", message, units, step, cite("3.1", "3.5"), [WHICH_PHASE], working)
