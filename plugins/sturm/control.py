"""Who moves whose blocks, and in which phase."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from vassal_umpire.api import Case, Fact, Finding, PhaseChanged, Step
from vassal_umpire.core.talk import typed
from vassal_umpire.core.timeline.spans import Source
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.journeys import Journey, journeys
from vassal_umpire.plugins.sturm.phases import Move, Phase
from vassal_umpire.plugins.sturm.production import is_mobilising
from vassal_umpire.plugins.sturm.routes import routes, shortest_by_land
from vassal_umpire.plugins.sturm.timeline import WHICH_PHASE, PhaseKind
from vassal_umpire.plugins.sturm.units import Unit, finding_on, names_of
from vassal_umpire.plugins.sturm.vocabulary import words

_OWNER = Fact("players", "whether its owner moved it, as a rule allows", "accept the finding if so")
_NEW_PHASE = Fact("players", "whether a new phase began, or the same one went on", "say in the chat what Op it is")
_SET_UP = Fact("players", "whether the scenario or a card sets these blocks up now", "accept the finding if so")
_INTO_BATTLE = Fact("players", "whether a rule or a card lets it redeploy into battle", "accept the finding if so")


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(Campaign).board
    travelled = case.shared(journeys)
    phases = list(travelled)
    for index, phase in enumerate(phases):
        if phase.kind is PhaseKind.SETUP:
            if _has_begun(phases[:index]):
                yield from _late_setup(case, phase)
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
        own = [move for move in moves if move.unit.side == phase.side]
        if own and (host := _interrupted_side(phases, index)):
            message = (
                f"{names_of(move.unit for move in own)} moved while the turn passed from the {host} to the "
                f"{phase.side} and back, all in one log."
            )
            yield _finding(Verdict("wrong-side", message, missing=(_OWNER,)), own, "2.11", "2.2")
        invading = [move for move in moves if _is_enemy_held(phase, move.unit)]
        if invading and phase.kind is PhaseKind.REDEPLOYMENT:
            message = f"{names_of(move.unit for move in invading)} redeployed into a territory held by the enemy."
            yield _finding(Verdict("wrong-phase", message, missing=(_INTO_BATTLE,)), invading, "1.21", "3.1")
    yield from _wound_back(board, travelled)


def _has_begun(earlier: Sequence[Phase]) -> bool:
    """Winding the tracker on to a scenario's first season is no play, but a file may open in mid-game."""
    marked = [phase for phase in earlier if phase.kind not in (None, PhaseKind.SETUP)]
    fought = any(phase.kind is None and phase.has_dice and phase.has_losses for phase in earlier)
    return fought or any(phase is earlier[0] or phase.moves or phase.has_dice for phase in marked)


def _late_setup(case: Case, phase: Phase) -> Iterator[Finding]:
    """No other rule looks at a set-up, so in mid-game all that it changes is in doubt."""
    changes = [(move.unit, move.step) for move in phase.moves if not is_mobilising(case, move.unit, phase)]
    changes += [(departure.unit, departure.step) for departure in phase.departures]
    changes += [(revision.unit, revision.step) for revision in phase.revisions]
    if units := list({unit.id: unit for unit, _ in changes}.values()):
        message = f"{names_of(units)} changed place or strength in a set-up phase, but play had already begun."
        working = tuple(dict.fromkeys(f"{unit.name} in {unit.place}" for unit in units))
        yield finding_on(units, Verdict("wrong-phase", message, working, (_SET_UP,)), changes[0][1], charts.cite("3.1"))


def _interrupted_side(phases: Sequence[Phase], index: int) -> str | None:
    """A side that plays in this log, and whose turn it is both before a phase and after it, in one season."""
    phase = phases[index]

    def others(part: Sequence[Phase]) -> list[Phase]:
        in_season = (each for each in part if each.turn == phase.turn and each.side not in (None, phase.side))
        return [each for each in in_season if _share_a_log(each, phase)]

    before, after = others(phases[:index]), others(phases[index + 1 :])
    around = {each.side for each in before} & {each.side for each in after}
    logs = {move.step.file for move in phase.moves}
    played = (each for each in (*before, *after) if any(move.step.file in logs for move in each.moves))
    return next((each.side for each in played if each.side in around), None)


def _share_a_log(one: Phase, other: Phase) -> bool:
    return not {step.file for step in one.steps}.isdisjoint(step.file for step in other.steps)


def _is_enemy_held(phase: Phase, unit: Unit) -> bool:
    """Only blocks show it, since an empty territory may have been taken in an earlier file."""
    there = phase.before.get(unit.place, ())
    return bool(there) and not unit.is_decoy and all(other.opposes(unit) for other in there)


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
    """Coming back to the same phase, by the tracker or in the chat, gives no block a second move without an Op."""
    last_played: Phase | None = None
    spoke_of_ops = False
    for phase in travelled:
        spoke_of_ops = spoke_of_ops or any(map(_speaks_of_ops, phase.steps))
        if not (phase.moves or phase.has_dice or phase.has_losses):
            continue
        if last_played and _repeats(phase, last_played) and not spoke_of_ops:
            first = {journey.move.unit.id: journey for journey in travelled[last_played]}
            pairs = ((first[id], again) for again in travelled[phase] if (id := again.move.unit.id) in first)
            if twice := [again.move for once, again in pairs if _needs_both(board, once, again)]:
                message = (
                    f"{names_of(move.unit for move in twice)} moved a second time, after this phase was begun again "
                    "with nothing played in between."
                )
                yield _finding(Verdict("phase-repeated", message, missing=(_NEW_PHASE,)), twice, "3.1")
        afterwards = takewhile(lambda step: not step.changes, reversed(phase.steps))
        last_played, spoke_of_ops = phase, any(map(_speaks_of_ops, afterwards))


def _speaks_of_ops(step: Step) -> bool:
    return any(word in ("op", "ops") for text in typed(step) for word in words(text).split())


def _repeats(phase: Phase, earlier: Phase) -> bool:
    if _reading(phase) and _reading(earlier):  # a tracker may number its phases
        return _reading(phase) == _reading(earlier)
    is_signalled = phase.span.source is Source.CHAT or _reading(phase) is not None
    in_one_season = phase.turn.season is not None or _share_a_log(phase, earlier)
    return is_signalled and in_one_season and phase.kind is earlier.kind and phase.shares_player_turn(earlier)


def _reading(phase: Phase) -> tuple[str, ...] | None:
    """Of the tracker, if that began the phase."""
    events = phase.steps[0].events if phase.steps else ()
    return next((event.turn for event in events if isinstance(event, PhaseChanged)), None)


def _needs_both(board: Board, once: Journey, again: Journey) -> bool:
    if not (once.kind and again.ways) or once.origin is again.goal:
        return False
    return not routes(board, once.origin, again.goal, once.allowance)
