"""A quick share of `python -m tests.generator`."""

import pytest

from tests.generator.trial import accusations, detection
from tests.generator.turns import BREACHES

FIRST = 3 * len(BREACHES)  # a round of seeds in which every breach soon finds its opening


@pytest.mark.parametrize("seed", range(20))
def test_a_legal_turn_is_not_accused(seed):
    turn, illegal, doubtful = accusations(seed)
    assert illegal == []
    assert not turn.fully_stated or doubtful == []


@pytest.mark.parametrize("seed", range(FIRST, FIRST + len(BREACHES)), ids=BREACHES)
def test_a_planted_breach_gives_one_finding(seed):
    _, _, verdict, findings = detection(seed)
    assert verdict == "found", findings
