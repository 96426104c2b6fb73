"""The count of moves by verdict: each block once for each phase in which it moved on the map."""

from collections.abc import Callable, Iterable, Sequence

from vassal_umpire.api import Case, Finding
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.journeys import Journey, journeys
from vassal_umpire.plugins.sturm.phases import Move, Phase
from vassal_umpire.plugins.sturm.timeline import PhaseKind

# The rules that a move can break. The rest concern a battle, a garrison or the block itself.
_RULES_OF_MOVEMENT = frozenset(
    (
        *("movement-allowance", "terrain-stop", "prohibited-terrain", "exploitation-unit", "marsh-exploitation"),
        *("port-capacity", "fortress-entry", "neutrality-violation", "neutral-move", "security-alone"),
        *("wrong-side", "wrong-phase", "phase-repeated"),
    )
)


class Tally:
    """Each rule that judges moves adds its findings, and the count is made again."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._findings: list[Finding] = []

    def add(self, findings: Sequence[Finding]) -> None:
        case = self._case
        board = case.shared(Campaign).board
        self._findings += [finding for finding in findings if finding.rule in _RULES_OF_MOVEMENT]
        moves = dict.fromkeys(case.coverage.moves, 0)
        for phase, travelled in case.shared(journeys).items():
            severities = _severities(phase, self._findings)
            journey_of = {journey.move.unit.id: journey for journey in travelled}
            for move in _counted(phase):
                verdict = "unchecked"
                if "sturm-movement" in case.plugins:
                    verdict = _without_finding(board, move, journey_of.get(move.unit.id))
                moves[severities.get(move.unit.id) or verdict] += 1
        case.coverage.moves.update(moves)


def judge(case: Case, *rules: Callable[[Case], Iterable[Finding]]) -> list[Finding]:
    """The findings of some rules, with the count of moves kept up to date."""
    findings = [finding for rule in rules for finding in rule(case)]
    if any(finding.rule in _RULES_OF_MOVEMENT for finding in findings):
        case.shared(Tally).add(findings)
    return findings


def _counted(phase: Phase) -> list[Move]:
    """Setting up or placing a block is no move, and a block that stays hidden is not counted."""
    if phase.kind is PhaseKind.SETUP:
        return []
    return [move for move in phase.moves if move.origin and (move.unit.block or move.unit.face_up)]


def _severities(phase: Phase, findings: Iterable[Finding]) -> dict[str, str]:
    """The worst that was found against each block in a phase."""
    steps = {(step.file, step.number) for step in phase.steps}
    worst: dict[str, str] = {}
    for finding in findings:
        if finding.at and (finding.at.file, finding.at.number) in steps:
            for id in finding.pieces:
                if worst.get(id) != "illegal":
                    worst[id] = finding.severity
    return worst


def _without_finding(board: Board, move: Move, journey: Journey | None) -> str:
    if move.unit.block is None:
        return "unchecked"
    if journey is None:  # a decoy, or a step into or out of a fortress: both are free
        return "legal"
    # The rules at hand limit a redeployment only by its ports, and say nothing of a block that starts at sea.
    if journey.kind is PhaseKind.REDEPLOYMENT or board.is_sea(journey.origin):
        return "unchecked"
    # With no phase to go by, a way that has doubts draws no finding, but proves nothing.
    return "legal" if journey.assault or not journey.doubts else "unchecked"
