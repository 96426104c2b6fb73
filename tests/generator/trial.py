"""What the umpire makes of a generated turn."""

from tests.generator.reckoning import is_still_legal
from tests.generator.tampering import random_change
from tests.generator.turns import BREACHES, legal_turn, turn_with_breach


def accusations(seed):
    """A legal turn, with its illegal and its doubtful findings."""
    turn = legal_turn(seed)
    return turn, *_findings(turn)


def detection(seed):
    """The kind of a planted breach, the turn, the verdict on the umpire, and its findings."""
    kind, turn = turn_with_breach(seed)
    illegal, doubtful = _findings(turn)
    counted = illegal + doubtful if BREACHES[kind].expects == "doubtful" else illegal
    if not any(finding.location in turn.at_fault for finding in counted):
        verdict = "doubted" if any(finding.location in turn.at_fault for finding in doubtful) else "missed"
    else:
        verdict = "found" if len(counted) == 1 else "several"
    return kind, turn, verdict, illegal + doubtful


def tampering(seed):
    """A legal turn, a change to it, and the verdict: it drew a new finding, is still legal, or was missed."""
    turn = legal_turn(seed, keep_moves=True)
    change = random_change(turn, seed)
    tampered = _gist(turn, [*turn.board.log.calls[: change.step], *change.made, *change.later])
    if tampered and (tampered - _gist(turn) or _is_in_a_doubted_attack(turn, change, tampered)):
        return turn, change, "found"
    return turn, change, "legal" if is_still_legal(turn, change) else "missed"


def _is_in_a_doubted_attack(turn, change, findings):
    """Undeclared attacks draw one doubt for the phase, which reads the same whatever their losses."""
    combat = next(phase for phase in turn.board.log.phases() if phase.name == "Combat")
    fought = any(unit.name == change.name for each in turn.fighting.attacks for unit in each.attackers + each.defenders)
    doubted = any(rule == "attack-undeclared" for rule, *_ in findings)
    return combat.first <= change.step <= combat.last and fought and doubted


def _gist(turn, calls=None):
    """The breaches and doubts, without their step numbers, which a change shifts."""
    illegal, doubtful = _findings(turn, calls)
    return {(each.rule, each.severity, each.location, frozenset(each.units)) for each in illegal + doubtful}


def _findings(turn, calls=None):
    result = turn.scenario(calls).result()
    assert not result.coverage.failures, result.coverage.failures
    assert not result.coverage.unrecognised, result.coverage.unrecognised
    return [[each for each in result.findings if each.severity == severity] for severity in ("illegal", "doubtful")]
