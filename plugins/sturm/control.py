"""Who moves whose blocks, and in which phase."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, PhaseChanged
from vassal_umpire.core.talk import typed
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.journeys import Journey, journeys
from vassal_umpire.plugins.sturm.phases import Move, Phase
from vassal_umpire.plugins.sturm.routes import routes, shortest_by_land
from vassal_umpire.plugins.sturm.timeline import WHICH_PHASE, PhaseKind
from vassal_umpire.plugins.sturm.units import finding_on, names_of
from vassal_umpire.plugins.sturm.vocabulary import words

_OWNER = Fact("players", "whether its owner moved it, as a rule allows", "accept the finding if so")
_NEW_PHASE = Fact("players", "whether a new phase began, or the tracker only slipped", "say in the chat what Op it is")


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(Campaign).board
    travelled = case.shared(journeys)
    for phase in travelled:
        if phase.kind is PhaseKind.SETUP:
            continue
        # A move that no turn could hold is the movement rule's.
        too_far = {each.move.unit.id for each in travelled[phase] if not (each.kind or each.ways or each.assault)}
        if "sturm-movement" not in case.plugins:
            too_far.clear()
        moves = [move for move in phase.moves if move.origin and move.step.number and move.unit.id not in too_far]
        moves = [move for move in moves if not _may_be_a_retreat(board, phase, move)]
        if foreign := [move for move in moves if phase.is_foreign(move.unit)]:
            message = (
                f"{names_of(move.unit for move in foreign)} moved in the {phase.side} turn, and not from a battle."
            )
            yield _finding(Verdict("wrong-side", message, missing=(_OWNER,)), foreign, "2.11", "2.2")
        if untimely := [move for move in moves if _is_untimely(board, phase, move)]:
            message = f"{names_of(move.unit for move in untimely)} moved during {phase.kind}, and not from a battle."
            yield _finding(Verdict("wrong-phase", message, missing=(WHICH_PHASE,)), untimely, "3.1")
    yield from _wound_back(board, travelled)


def _finding(verdict: Verdict, moves: Sequence[Move], *sections: str) -> Finding:
    legs = dict.fromkeys(f"{move.unit.name} from {move.origin} to {move.unit.place}" for move in moves)
    units = [move.unit for move in moves]
    return finding_on(units, verdict._replace(working=tuple(legs)), moves[0].step, charts.cite(*sections))


def _may_be_a_retreat(board: Board, phase: Phase, move: Move) -> bool:
    """Or a repulse or a blitz. The text defines none of them, so any move out of a battle at the block's rate is."""
    unit = move.unit
    if move.origin is None or phase.kind is PhaseKind.PRODUCTION:
        return False
    origin = board.around(move.origin)
    if not any(phase.is_contested(place, unit) for place in phase.seen if board.around(place) is origin):
        return False
    if unit.block is None or unit.is_decoy or unit.block.type in ("airborne", "amphibious"):
        return True
    return 0 <= len(shortest_by_land(board, origin, board.around(unit.place))) - 1 <= charts.RATES[unit.block.type]


def _is_untimely(board: Board, phase: Phase, move: Move) -> bool:
    unit = move.unit
    if phase.kind not in (PhaseKind.COMBAT, PhaseKind.PRODUCTION) or move.origin is None or move.move_unspent:
        return False
    is_free = board.around(move.origin) is board.around(unit.place)  # into or out of a fortress
    return unit.fights and not (is_free or phase.is_foreign(unit) or phase.is_passive(unit))


def _wound_back(board: Board, travelled: dict[Phase, list[Journey]]) -> Iterator[Finding]:
    """A tracker that comes back to the same phase with nothing played in between gives no block a second move."""
    last_played: Phase | None = None
    spoke_of_ops = False
    for phase in travelled:
        said = {word for step in phase.steps for text in typed(step) for word in words(text).split()}
        spoke_of_ops = spoke_of_ops or not said.isdisjoint(("op", "ops"))
        if not (phase.moves or phase.has_dice or phase.has_losses):
            continue
        if last_played and _reading(phase) and _reading(phase) == _reading(last_played) and not spoke_of_ops:
            first = {journey.move.unit.id: journey for journey in travelled[last_played]}
            pairs = ((first[id], again) for again in travelled[phase] if (id := again.move.unit.id) in first)
            if twice := [again.move for once, again in pairs if _needs_both(board, once, again)]:
                message = (
                    f"{names_of(move.unit for move in twice)} moved a second time, after the turn tracker left this "
                    "phase and came back to it with nothing played in between."
                )
                yield _finding(Verdict("phase-repeated", message, missing=(_NEW_PHASE,)), twice, "3.1")
        last_played, spoke_of_ops = phase, False


def _reading(phase: Phase) -> tuple[str, ...] | None:
    """Of the tracker, if that began the phase."""
    events = phase.steps[0].events if phase.steps else ()
    return next((event.turn for event in events if isinstance(event, PhaseChanged)), None)


def _needs_both(board: Board, once: Journey, again: Journey) -> bool:
    if not (once.kind and again.ways) or once.origin is again.goal:
        return False
    return not routes(board, once.origin, again.goal, once.allowance)
