"""How many blocks a fortress holds, and when it may be entered."""

from collections.abc import Iterator

from vassal_umpire.api import Case, Fact, Finding, Place
from vassal_umpire.core.words import count
from vassal_umpire.plugins.sturm.board import Board, unknown
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.history import History, Move, Scene, Unit, finding, hidden_in
from vassal_umpire.plugins.sturm.journeys import journeys

_RELIEF = Fact("players", "whether a side may reinforce its own fortress past the enemy", "accept the finding if so")
_STORMED = Fact("players", "whether these blocks are attacking it or have just taken it", "check the log of the attack")


def check(case: Case) -> Iterator[Finding]:
    history = case.shared(History)
    board = history.board
    for scene in history.scenes:
        assaults = {journey.move.unit.id for journey in case.shared(journeys)[scene] if journey.assault}
        for fortress in (place for place in scene.seen if board[place].terrain == "fortress"):
            entered = [move for move in scene.moves if move.unit.place is fortress and move.unit.fights]
            if entered or not case.play.steps:
                case.coverage.checked["fortress"] += 1
                yield from _capacity(board, scene, fortress, entered)
            marched = [move for move in entered if move.origin and move.unit.id not in assaults]
            for side in dict.fromkeys(move.unit.side for move in marched if scene.phase.turn.kind != "setup"):
                yield from _entry(board, scene, fortress, [move for move in marched if move.unit.side == side])


def _is_home(board: Board, scene: Scene, unit: Unit) -> bool:
    status = scene.status.get(board.nation(unit.place) or "")
    return status is not None and unit.side in (status.side, board.nation(unit.place))


def _capacity(board: Board, scene: Scene, fortress: Place, entered: list[Move]) -> Iterator[Finding]:
    territory = board.around(fortress)
    production = board[territory].production
    production = board[fortress].production if production is None else production
    inside = [unit for unit in scene.after.get(fortress, ()) if unit.fights]
    for side in dict.fromkeys(unit.side for unit in ([move.unit for move in entered] or inside)):
        garrison = [unit for unit in inside if unit.side == side]
        if len(garrison) <= (production or 0):
            continue
        others = [unit for unit in scene.present(fortress) if unit.opposes(garrison[0]) is not False]
        held = any(unit.side == side for unit in scene.before.get(fortress, ()))
        home = _is_home(board, scene, garrison[0])
        if any(unit.opposes(garrison[0]) for unit in others) and not (held and home):
            continue  # attackers are under the engagement limit instead
        missing = [unknown("production", territory)] if production is None else []
        missing += [_STORMED] if others or not (entered or home) else []
        limit = "no production value is given" if production is None else f"it holds {production}"
        message = f"{fortress} is defended by {count(len(garrison), 'block')}, but {limit}."
        working = [f"one block for each production point of {territory}"]
        step = entered[-1].step if entered else None
        yield finding("stacking-limit", message, garrison, step, cite("1.31"), missing, working)


def _entry(board: Board, scene: Scene, fortress: Place, moves: list[Move]) -> Iterator[Finding]:
    territory, first = board.around(fortress), moves[0].unit
    # The blocks outside may be taken off before or after the others are dragged in.
    stayed = {unit.id for unit in scene.before.get(territory, ())}
    outside = [u for u in scene.after.get(territory, ()) if u.id in stayed and u.opposes(first) is not False]
    outside = [unit for unit in outside if unit.fights or unit.block is None]
    if not outside:
        return
    missing = [] if any(unit.fights and unit.opposes(first) for unit in outside) else [hidden_in(territory)]
    inside = scene.before.get(fortress, [])
    friendly = any(unit.opposes(first) is not True for unit in inside)
    if friendly or (not inside and (_is_home(board, scene, first) or all(m.origin is territory for m in moves))):
        # Falling back into one's own fortress is what it is for, and its port stays open.
        moves = [move for move in moves if move.origin is not territory and scene.phase.turn.kind != "redeployment"]
        missing.append(_RELIEF)
    if moves:
        message = f"{fortress} was entered before {territory} was cleared of the enemy."
        yield finding("fortress-entry", message, [move.unit for move in moves], moves[0].step, cite("1.31"), missing)
