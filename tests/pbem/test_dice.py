from collections import Counter

import pytest

from tests.paths import PRACTICE, SAMPLES
from vassal_umpire.plugins.pbem.fairness import _chi_squared_tail, chance_of_fair_dice
from vassal_umpire.testing import Scenario


@pytest.mark.parametrize(
    ("script", "severities"),
    [
        ([1, "undo", 6], ["doubtful"]),
        ([1, "undo", 2, "undo", 6], ["doubtful"]),
        ([1, "undo", "A 0102", 6], ["doubtful"]),
        ([1, "undo", -3, 6], ["doubtful"]),
        ([3, 1, "undo", 6], ["doubtful"]),
        ([4, "undo", "a remark", 4], []),
        ([4, -2, "undo", "undo", 4, -2], []),
        ([4, 2, "undo", "undo", 4], ["note"]),
        ([4, "undo"], ["note"]),
        ([4, 2, "undo", "A 0102", 5], ["note"]),
        (["A 0102", "undo", 4], []),
    ],
)
def test_undone_rolls(post, script, severities):
    post.log(*script)
    assert post.verdicts() == [("reroll", severity, "log-1") for severity in severities]


def test_a_real_reroll_names_both_results(umpire):
    log = PRACTICE / "combat-reroll.vlog"
    run = umpire("check", log, "--module", SAMPLES / "Practice.vmod", "--game", "none", "--format", "json")
    (finding,) = run.json["findings"]
    assert "roll of 1 was undone, and followed by the roll of 6" in finding["message"]


def test_a_reroll_that_the_next_log_steps_through_is_reported_once(post):
    post.log("A 0102", 1, "undo", 6, "A 0103")
    post.log("let me see", "A 0102", 1, "undo", 6, "A 0103", "B 0202", start=post.opening)
    assert post.verdicts() == [("reroll", "doubtful", "log-1"), ("log-overlap", "note", "log-2")]


def test_the_same_reroll_in_two_turns_is_reported_twice(post):
    post.log("A 0102", 1, "undo", 6, "A 0103")
    post.log("A 0104", 1, "undo", 6, "A 0105")
    assert post.verdicts() == [("reroll", "doubtful", "log-1"), ("reroll", "doubtful", "log-2")]


@pytest.mark.parametrize(
    ("later", "suspect"),
    [
        ([6], True),
        ([6, "B 0202", 1], True),
        ([-6], True),
        (["B 0202", 1], False),
        ([-3, 1], False),
        (["B 0202"], False),
    ],
)
def test_a_log_that_goes_back_to_before_a_roll(post, later, suspect):
    first = post.log("A 0102", "A 0103", 1, "A 0104")
    post.log("A 0202", *later, start=first.position(1))
    assert (("reroll", "doubtful", "log-2") in post.verdicts()) == suspect


# Critical values as printed in tables of the chi-squared distribution.
@pytest.mark.parametrize(
    ("statistic", "freedom", "chance"),
    [(3.841, 1, 0.05), (5.991, 2, 0.05), (11.070, 5, 0.05), (20.515, 5, 0.001), (23.209, 10, 0.01), (0, 5, 1)],
)
def test_the_tail_matches_the_tables(statistic, freedom, chance):
    assert _chi_squared_tail(statistic, freedom) == pytest.approx(chance, rel=1e-3)


def test_known_tallies():
    assert chance_of_fair_dice(Counter(dict(enumerate([5, 8, 9, 8, 10, 20], 1))), 1, 6) == pytest.approx(
        0.0199, abs=1e-4
    )
    assert chance_of_fair_dice(Counter({total: 5 * (6 - abs(total - 7)) for total in range(2, 13)}), 2, 6) == 1
    assert chance_of_fair_dice(Counter({6: 29}), 1, 6) is None
    assert chance_of_fair_dice(Counter({0: 100}), 1, 6) is None


def test_only_the_loaded_dice_get_a_note():
    game = Scenario("none")
    for throw in range(60):
        game.roll(throw % 6 + 1, player="Ann")
        game.roll(6 if throw % 2 else throw // 2 % 6 + 1, player="Bob")
    result = game.result()
    assert [(f.rule, f.severity, f.message[:3]) for f in result.findings] == [("dice-fairness", "note", "Bob")]
    assert result.coverage.sections["Dice"][0] == (
        "Ann, 1d6: 60 throws, averaging 3.5. Counts of 1 to 6: 10, 10, 10, 10, 10, 10. "
        "Fair dice are at least this uneven in 100% of games."
    )
