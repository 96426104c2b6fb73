"""What the umpire makes of a generated turn."""

from tests.generator.turns import legal_turn, turn_with_breach


def accusations(seed):
    """A legal turn, with its illegal and its doubtful findings."""
    turn = legal_turn(seed)
    return turn, *_findings(turn)


def detection(seed):
    """The kind of a planted breach, the turn, the verdict on the umpire, and its findings."""
    kind, turn = turn_with_breach(seed)
    illegal, doubtful = _findings(turn)
    if not any(finding.location in turn.at_fault for finding in illegal):
        verdict = "doubted" if any(finding.location in turn.at_fault for finding in doubtful) else "missed"
    else:
        verdict = "found" if len(illegal) == 1 else "several"
    return kind, turn, verdict, illegal + doubtful


def _findings(turn):
    result = turn.scenario().result()
    assert not result.coverage.failures, result.coverage.failures
    assert not result.coverage.unrecognised, result.coverage.unrecognised
    return [[each for each in result.findings if each.severity == severity] for severity in ("illegal", "doubtful")]
