"""Neutral and inclined nations: who may enter them, attack from them, and move their blocks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.journeys import Journey, journeys
from vassal_umpire.plugins.sturm.phases import Move, Phase
from vassal_umpire.plugins.sturm.politics import Stance
from vassal_umpire.plugins.sturm.routes import Way
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit, finding_on, hidden_in

_NAMES_IN_A_MESSAGE = 3


class _Violation(NamedTuple):
    nation: str
    by_entering: bool  # or else by attacking from it


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(Campaign).board
    violated: set[str] = set()
    for phase, travelled in case.shared(journeys).items():
        if phase.kind is PhaseKind.SETUP:
            continue
        for violation, moves in _violations(board, phase, travelled).items():
            if violation.nation not in violated:
                violated.add(violation.nation)
                yield _violated(phase, violation, moves)
        for nation, status in phase.status.items():
            if status.passive and nation not in violated:
                yield from _moved_while_passive(board, phase, nation, travelled)
        for gap in _gaps(board, phase, travelled):
            case.coverage.could_not_check(gap)


def _gaps(board: Board, phase: Phase, travelled: Sequence[Journey]) -> Iterator[str]:
    for move in phase.moves:
        nation = board.nation(move.unit.place)
        status = phase.status_of(nation)
        if move.unit.block is None and status and status.closed_to(move.unit.side):
            yield (
                f"What entered {nation}, which was {status}: it is hidden or not recognised. "
                f"From then on {nation} counts as attacked."
            )
    entered = {nation for journey in travelled if (nation := board.nation(journey.goal))}
    for nation in sorted(entered - phase.status.keys()):
        yield f"The neutrality of {nation}: give its status in the sturm.nations table."


def _violations(board: Board, phase: Phase, travelled: Sequence[Journey]) -> dict[_Violation, list[Move]]:
    found: dict[_Violation, list[Move]] = {}
    overland = {journey.move.unit.id: journey.ways for journey in travelled if not journey.assault}
    for move in phase.moves:
        unit = move.unit
        if not unit.fights or phase.is_passive(unit):
            continue
        ways = overland.get(unit.id, ())
        for nation in _closed_nations_entered(board, phase, unit, ways):
            found.setdefault(_Violation(nation, by_entering=True), []).append(move)
        if base := _inclined_base(board, phase, unit, ways):
            found.setdefault(_Violation(base, by_entering=False), []).append(move)
    return found


def _closed_nations_entered(board: Board, phase: Phase, unit: Unit, ways: Sequence[Way]) -> Iterator[str]:
    passed = ways[0].path[1:-1] if ways else ()
    for nation in dict.fromkeys(map(board.nation, (*passed, unit.place))):
        if nation and nation in phase.status and phase.status[nation].closed_to(unit.side):
            yield nation


def _inclined_base(board: Board, phase: Phase, unit: Unit, ways: Sequence[Way]) -> str | None:
    """The nation that a block attacked from, if by every way it was one that is only inclined to its side."""
    bases = [board.nation(way.came_from) for way in ways]
    for status in map(phase.status_of, bases):
        if status is None or status.stance is not Stance.INCLINED or status.side != unit.side:
            return None
    if bases and any(other.opposes(unit) for other in phase.before.get(unit.place, ())):
        return bases[0]
    return None


def _violated(phase: Phase, violation: _Violation, moves: Sequence[Move]) -> Finding:
    """The rules allow it at a price, and no file shows whether the price was paid."""
    nation, units = violation.nation, [move.unit for move in moves]
    if violation.by_entering:
        deed, war, section = "entered", f", and {nation} goes to war against it", "2.14"
    else:
        deed, war, section = "attacked from", "", "2.13"
    names = listing((unit.name for unit in units), _NAMES_IN_A_MESSAGE)
    message = (
        f"{names} {deed} {nation}, which is {phase.status[nation]}. "
        f"That violates its neutrality: the side loses all its influence there{war}."
    )
    meant = Fact(
        "players",
        f"whether violating the neutrality of {nation} was meant",
        "say so in the chat, or give its new status in the sturm.nations table",
    )
    verdict = Verdict("neutrality-violation", message, missing=(meant,))
    return finding_on(units, verdict, moves[0].step, cite(section, "2.4"))


def _moved_while_passive(board: Board, phase: Phase, nation: str, travelled: Sequence[Journey]) -> Iterator[Finding]:
    moves = [journey.move for journey in travelled if journey.block.nation == nation]
    if not moves:
        return
    invaders = _possible_invaders(board, phase, nation, moves)
    if any(unit.fights and unit.opposes(moves[0].unit) for unit in invaders):
        return
    status = phase.status[nation]
    message = f"{nation} is {status} and has not been attacked, so its blocks may not move."
    working = f"if its status has changed, say so in the chat ('{nation} joins the Axis') or in sturm.nations"
    verdict = Verdict("neutral-move", message, (working,))
    if invaders:
        verdict = verdict.doubted(hidden_in(invaders[0].place))
    section = "2.13" if status.stance is Stance.INCLINED else "2.14"
    yield finding_on((move.unit for move in moves), verdict, moves[0].step, cite(section))


def _possible_invaders(board: Board, phase: Phase, nation: str, moves: Sequence[Move]) -> list[Unit]:
    """In the nation's territories, and wherever its blocks set out from."""
    places = [place for place in board.places if board.nation(place) == nation]
    places += [move.origin for move in moves if move.origin]
    present = (unit for place in dict.fromkeys(places) for unit in phase.present(place))
    return [unit for unit in present if unit.may_fight and unit.may_oppose(moves[0].unit)]
