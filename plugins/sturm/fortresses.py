"""How many blocks a fortress holds, and when it may be entered."""

from collections.abc import Collection, Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Place
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count
from vassal_umpire.plugins.sturm.board import Board, unknown
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.journeys import journeys
from vassal_umpire.plugins.sturm.phases import Move, Phase
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit, finding_on, hidden_in

_RELIEF = Fact("players", "whether a side may reinforce its own fortress past the enemy", "accept the finding if so")
_STORMED = Fact("players", "whether these blocks are attacking it or have just taken it", "check the log of the attack")


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(Campaign).board
    for phase, travelled in case.shared(journeys).items():
        assaults = {journey.move.unit.id for journey in travelled if journey.assault}
        for fortress in (place for place in phase.seen if board[place].terrain == "fortress"):
            entered = [move for move in phase.moves if move.unit.place is fortress and move.unit.fights]
            if entered or not case.play.steps:
                case.coverage.checked["fortress"] += 1
                yield from _capacity(board, phase, fortress, entered)
            if phase.kind is not PhaseKind.SETUP:
                for moves in _marches_by_side(entered, assaults):
                    yield from _entry(board, phase, fortress, moves)


def _marches_by_side(entered: Sequence[Move], assaults: Collection[str]) -> list[list[Move]]:
    marches: dict[str | None, list[Move]] = {}
    for move in entered:
        if move.origin and move.unit.id not in assaults:
            marches.setdefault(move.unit.side, []).append(move)
    return list(marches.values())


def _is_home(board: Board, phase: Phase, unit: Unit) -> bool:
    nation = board.nation(unit.place)
    status = phase.status_of(nation)
    return status is not None and unit.side in (status.side, nation)


def _is_attacking(board: Board, phase: Phase, unit: Unit) -> bool:
    """Whether the enemy is in a fortress, and the unit's side is not defending one of its own."""
    held = any(other.side == unit.side for other in phase.before.get(unit.place, ()))
    if held and _is_home(board, phase, unit):
        return False
    return any(other.opposes(unit) for other in phase.present(unit.place))


def _capacity(board: Board, phase: Phase, fortress: Place, entered: Sequence[Move]) -> Iterator[Finding]:
    inside = [unit for unit in phase.after.get(fortress, ()) if unit.fights]
    judged = [move.unit for move in entered] or inside
    for side in dict.fromkeys(unit.side for unit in judged):
        garrison = [unit for unit in inside if unit.side == side]
        # Attackers are under the engagement limit instead.
        if garrison and not _is_attacking(board, phase, garrison[0]):
            yield from _overfull(board, phase, garrison, entered)


def _overfull(board: Board, phase: Phase, garrison: Sequence[Unit], entered: Sequence[Move]) -> Iterator[Finding]:
    first = garrison[0]
    fortress, territory = first.place, board.around(first.place)
    production = board[territory].production
    if production is None:
        production = board[fortress].production
    if len(garrison) <= (production or 0):
        return
    limit = "no production value is given" if production is None else f"it holds {production}"
    message = f"{fortress} is defended by {count(len(garrison), 'block')}, but {limit}."
    verdict = Verdict("stacking-limit", message, (f"one block for each production point of {territory}",))
    if production is None:
        verdict = verdict.doubted(unknown("production", territory))
    may_be_contested = any(unit.may_oppose(first) for unit in phase.present(fortress))
    if may_be_contested or not (entered or _is_home(board, phase, first)):
        verdict = verdict.doubted(_STORMED)
    yield finding_on(garrison, verdict, entered[-1].step if entered else None, cite("1.31"))


def _entry(board: Board, phase: Phase, fortress: Place, moves: Sequence[Move]) -> Iterator[Finding]:
    territory, first = board.around(fortress), moves[0].unit
    outside = _enemies_throughout(phase, territory, first)
    if not outside:
        return
    verdict = Verdict("fortress-entry", f"{fortress} was entered before {territory} was cleared of the enemy.")
    if not any(unit.fights and unit.opposes(first) for unit in outside):
        verdict = verdict.doubted(hidden_in(territory))
    if _may_be_their_own(board, phase, fortress, moves):
        # Falling back into one's own fortress is what it is for, and its port stays open.
        if phase.kind is PhaseKind.REDEPLOYMENT:
            return
        moves = [move for move in moves if move.origin is not territory]
        verdict = verdict.doubted(_RELIEF)
    if moves:
        yield finding_on((move.unit for move in moves), verdict, moves[0].step, cite("1.31"))


def _enemies_throughout(phase: Phase, territory: Place, own: Unit) -> list[Unit]:
    """Only those there at both ends of the phase, since losses may be taken off before or after the victors move."""
    at_first = {unit.id for unit in phase.before.get(territory, ())}
    stayed = [unit for unit in phase.after.get(territory, ()) if unit.id in at_first]
    return [unit for unit in stayed if unit.may_fight and unit.may_oppose(own)]


def _may_be_their_own(board: Board, phase: Phase, fortress: Place, moves: Sequence[Move]) -> bool:
    first = moves[0].unit
    if inside := phase.before.get(fortress):
        return not all(unit.opposes(first) for unit in inside)
    return _is_home(board, phase, first) or all(move.origin is board.around(fortress) for move in moves)
