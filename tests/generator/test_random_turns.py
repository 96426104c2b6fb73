"""A quick share of `python -m tests.generator`."""

import pytest

from tests.generator.reckoning import is_still_legal
from tests.generator.tampering import Change, position
from tests.generator.trial import accusations, detection, tampering
from tests.generator.turns import BREACHES, legal_turn

FIRST = 3 * len(BREACHES)  # a round of seeds in which every breach soon finds its opening


# Those after the first twenty each hold a kind of table talk or untidy play that is easily taken for a breach.
@pytest.mark.parametrize(
    "seed", [*range(20), 9023, 9091, 9233, 9253, 9261, 20095, 20152, 20257, 21375, 30279, 30591, 30952]
)
def test_a_legal_turn_is_not_accused(seed):
    turn, illegal, doubtful = accusations(seed)
    assert illegal == []
    assert not turn.fully_stated or doubtful == []


@pytest.mark.parametrize("seed", range(FIRST, FIRST + len(BREACHES)), ids=BREACHES)
def test_a_planted_breach_gives_one_finding(seed):
    _, _, verdict, findings = detection(seed)
    assert verdict == "found", findings


@pytest.mark.parametrize("seed", range(70))
def test_a_random_change_to_a_unit_is_found_or_is_legal(seed):
    _, change, verdict = tampering(seed)
    assert verdict != "missed", (change.step, change.made)


@pytest.mark.parametrize(
    ("phase", "whose", "is_legal"),
    [("Initial", "own", True), ("Initial", "enemy", False), ("Movement", "own", False), ("Combat", "own", False)],
)
def test_the_reckoning_allows_disbanding_only_to_the_owner_in_his_initial_phase(phase, whose, is_legal):
    turns = (legal_turn(seed, keep_moves=True) for seed in range(20))
    turn = next(turn for turn in turns if turn.board.habits.phases == "tracker")
    log = turn.board.log
    step = next(each.first for each in log.phases() if each.name == phase)
    name = next(
        name
        for name, counter in position(log.calls[:step]).items()
        if (counter.side == turn.board.side) == (whose == "own") and repr(name) not in repr(log.calls[step:])
    )
    assert is_still_legal(turn, Change("delete", step, name, [("remove", name)], log.calls[step:])) == is_legal
