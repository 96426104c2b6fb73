"""Neutral and inclined nations: who may enter them, attack from them, and move their blocks."""

from collections.abc import Iterator

from vassal_umpire.api import Case, Fact, Finding, Place
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.history import History, Move, Scene, finding, hidden_in
from vassal_umpire.plugins.sturm.journeys import Journey, journeys


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(History).board
    violated: set[str] = set()
    for scene, travelled in case.shared(journeys).items():
        if scene.phase.turn.kind == "setup":
            continue
        for (nation, deed), moves in _violations(board, scene, travelled).items():
            if nation not in violated:
                violated.add(nation)
                yield _violation(scene, nation, deed, moves)
        for nation, status in scene.status.items():
            stirred = [j.move for j in travelled if j.block.nation == nation]
            if status.passive and stirred and nation not in violated:
                yield from _stirred(board, scene, nation, stirred)
        for move in scene.moves:
            host = scene.status.get(entered := board.nation(move.unit.place) or "")
            if move.unit.block is None and host and host.closed_to(move.unit.side):
                gap = f"What entered {entered}, which was {host}: it is hidden or not recognised."
                case.coverage.could_not_check(f"{gap} From then on {entered} counts as attacked.")
        for nation in sorted({board.nation(j.goal) or "" for j in travelled} - {"", *scene.status}):
            case.coverage.could_not_check(f"The neutrality of {nation}: give its status in the sturm.nations table.")


def _violations(board: Board, scene: Scene, travelled: list[Journey]) -> dict[tuple[str, str], list[Move]]:
    found: dict[tuple[str, str], list[Move]] = {}
    overland = {journey.move.unit.id: journey.routes for journey in travelled if not journey.assault}
    for move in scene.moves:
        unit = move.unit
        if unit.block is None or not unit.fights:
            continue
        own = scene.status.get(unit.block.nation or "")
        if own and own.passive:
            continue
        routes = overland.get(unit.id)
        passed = routes[0].path[1:-1] if routes else ()
        for nation in dict.fromkeys(filter(None, map(board.nation, (*passed, unit.place)))):
            if nation in scene.status and scene.status[nation].closed_to(unit.side):
                found.setdefault((nation, "entered"), []).append(move)
        attacks = any(other.opposes(unit) for other in scene.before.get(unit.place, ()))
        bases = [board.nation(route.path[-2]) or "" for route in routes or ()]
        statuses = [scene.status.get(nation) for nation in bases]
        if attacks and bases and all(s and s.state == "inclined" and s.side == unit.side for s in statuses):
            found.setdefault((bases[0], "attacked from"), []).append(move)
    return found


def _violation(scene: Scene, nation: str, deed: str, moves: list[Move]) -> Finding:
    """The rules allow it at a price, and no file shows whether the price was paid."""
    names = listing((move.unit.block.name for move in moves if move.unit.block), 3)
    war = f", and {nation} goes to war against it" if deed == "entered" else ""
    message = (
        f"{names} {deed} {nation}, which is {scene.status[nation]}. "
        f"That violates its neutrality: the side loses all its influence there{war}."
    )
    meant = Fact(
        "players",
        f"whether violating the neutrality of {nation} was meant",
        "say so in the chat, or give its new status in the sturm.nations table",
    )
    sections = cite("2.14" if deed == "entered" else "2.13", "2.4")
    return finding("neutrality-violation", message, [move.unit for move in moves], moves[0].step, sections, [meant])


def _stirred(board: Board, scene: Scene, nation: str, moves: list[Move]) -> Iterator[Finding]:
    status, own = scene.status[nation], moves[0].unit
    places: list[Place] = [place for place in board.places if board.nation(place) == nation]
    places += [move.origin for move in moves if move.origin]
    strangers = [unit for place in places for unit in scene.present(place) if unit.opposes(own) is not False]
    if any(unit.fights and unit.opposes(own) for unit in strangers):
        return
    missing = [hidden_in(unit.place) for unit in strangers if not unit.block or unit.fights][:1]
    message = f"{nation} is {status} and has not been attacked, so its blocks may not move."
    working = [f"if its status has changed, say so in the chat ('{nation} joins the Axis') or in sturm.nations"]
    section = cite("2.13" if status.state == "inclined" else "2.14")
    yield finding("neutral-move", message, [move.unit for move in moves], moves[0].step, section, missing, working)
