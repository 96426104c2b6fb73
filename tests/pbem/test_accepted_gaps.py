from pathlib import Path

from vassal_umpire.core.rulings import Ruling, Rulings, ids


def gaps(post, *logs, rulings=None):
    post.logs = list(logs)
    return [each for each in post.result(Rulings(rulings or {})).findings if each.rule == "log-gap"]


def two_gaps_of_one_unit(post):
    return (
        post.log("B 0202"),
        post.log("B 0203", start=post.after("A 0105", "B 0202")),
        post.log("B 0204", start=post.after("A 0109", "B 0203")),
    )


def test_accepting_a_gap_does_not_accept_a_later_one_of_the_same_unit(post):
    one, two, three = two_gaps_of_one_unit(post)
    rulings = {gaps(post, one, two)[0].id: Ruling("agreed")}
    assert [each.severity for each in gaps(post, two, three, rulings=rulings)] == ["doubtful"]
    assert [each.severity for each in gaps(post, one, two, three, rulings=rulings)] == ["note", "doubtful"]


def test_a_gap_keeps_its_id_among_more_logs_and_under_another_name(post):
    one, two, three = two_gaps_of_one_unit(post)
    assert gaps(post, one, two, three)[1].id == gaps(post, two._replace(path=Path("his")), three)[0].id


def test_a_ruling_of_the_first_release_holds_for_its_own_gap_only(post):
    one, two, three = two_gaps_of_one_unit(post)
    (gap,) = gaps(post, one, two)
    rulings = {ids([gap._replace(key="")])[0]: Ruling("agreed", gap.message)}
    assert [each.accepted for each in gaps(post, one, two, rulings=rulings)] == ["agreed"]
    assert [each.accepted for each in gaps(post, two, three, rulings=rulings)] == [None]


def test_a_lone_log_says_that_its_opening_was_compared_with_nothing(post):
    post.log("A 0102")
    assert any("log-1, which was compared with nothing" in line for line in post.result().coverage.not_checked)
    post.log("A 0103")
    assert not any("compared with nothing" in line for line in post.result().coverage.not_checked)
