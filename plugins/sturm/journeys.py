"""How each block that moved could have got there. The rules on movement, battles and neutrals all ask here."""

from collections.abc import Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Place
from vassal_umpire.core.search import spread
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.history import History, Move, Scene
from vassal_umpire.plugins.sturm.routes import Allowance, Way, routes


class Journey(NamedTuple):
    move: Move
    block: Block
    origin: Place  # the territories, since a fortress costs nothing to enter or leave
    goal: Place
    kind: str | None  # movement, exploitation or redeployment; None if the phase does not say
    allowance: Allowance
    routes: Sequence[Way]  # over land, best first
    assault: bool  # it could be an airborne or amphibious assault


def closed_to(board: Board, scene: Scene, side: str | None, nation: str | None = None) -> set[Place]:
    """The territories that a side cannot enter without violating neutrality."""
    shut = {name for name, status in scene.status.items() if status.closed_to(side) and name != nation}
    return {place for place in board.territories if board.nation(place) in shut} if shut else set()


def journeys(case: Case) -> dict[Scene, list[Journey]]:
    history = case.shared(History)
    board = history.board
    found: dict[Scene, list[Journey]] = {}
    spent: dict[str, int] = {}  # exploitation actions, which a tracker may spread over several phases
    previous = None
    for scene in history.scenes:
        turn = scene.phase.turn
        if turn[:3] != previous or turn.kind not in ("exploitation", "combat"):
            spent.clear()
        previous = turn[:3]
        found[scene] = []
        for move in scene.moves if turn.kind != "setup" else ():
            unit, block = move.unit, move.unit.block
            if block is None or block.type == "decoy" or move.origin is None:
                continue
            origin, goal = board.around(move.origin), board.around(unit.place)
            if origin is goal:
                continue
            in_turn = turn.side is None or unit.side in (None, turn.side)
            kind = turn.kind if in_turn and turn.kind in ("movement", "exploitation", "redeployment") else None
            actions = charts.ACTIONS[block.quality or "A"] - (spent.get(unit.id, 0) if kind else 0)
            allowance = Allowance(
                charts.RATES[block.type],
                kind != "exploitation",
                0 if kind == "movement" else actions,
                block.type == "cavalry",
                case.settings["sturm.action"] if kind else case.settings["sturm.action"] or "full rate",
            )
            closed = closed_to(board, scene, unit.side, block.nation)
            ways = [] if kind == "redeployment" else routes(board, origin, goal, allowance, closed)
            if ways and kind == "exploitation":
                spent[unit.id] = spent.get(unit.id, 0) + min(way.actions for way in ways)
            mired = kind == "exploitation" and (actions <= 0 or board[origin].terrain == "marsh")
            assault = not mired and _could_assault(board, block, origin, goal)
            found[scene].append(Journey(move, block, origin, goal, kind, allowance, ways, assault))
    return found


def _could_assault(board: Board, block: Block, origin: Place, goal: Place) -> bool:
    if block.type == "amphibious":
        return board.may_be_coastal(origin) and board.may_be_coastal(goal) and not board.is_sea(goal)
    if block.type == "airborne":
        return goal in spread([origin], board.overland, charts.AIRBORNE_RANGE)
    return False
