import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.europa.field import INFANTRY, PANZER, RIFLES, begin, doubtful, field, illegal, verdicts
from vassal_umpire.api import Face
from vassal_umpire.core.timeline.calendar import Date, read_date

TOO_FAR = "movement-allowance"


def labels(game):
    return [period.label for period in game.result().coverage.timeline if period.first]


@given(st.builds(Date, st.integers(36, 45), st.integers(1, 12), st.integers(1, 2)))
def test_a_date_reads_back(date):
    assert read_date(f"Turn {date}, Axis") == date


@pytest.mark.parametrize("text", ["June II 1941", "1941 jun 2", "JUN-II-41"])
def test_other_spellings_of_a_date(text):
    assert read_date(text) == Date(41, 6, 2)


def test_an_untouched_tracker_allows_a_whole_turn():
    game = field()
    game.move(game.put("1005", PANZER), "1025")
    assert (verdicts(game), labels(game)) == ([], ["Aug I 41 Axis whole turn"])


def test_chat_phrases_mark_the_phases():
    game = field()
    tanks = game.put("1005", PANZER)
    game.say("Axis movement phase")
    game.move(tanks, "1016")
    game.say("end of movement")
    game.say("I dread the next combat")
    assert (verdicts(game), labels(game)) == (
        illegal(TOO_FAR, "1016"),
        ["Aug I 41 Axis movement", "Aug I 41 Axis combat"],
    )


def test_a_turn_marker_marks_the_phases():
    game = field()
    marker, unit = game.put("Holding box", Face("Phase marker", labels=("Axis movement",))), game.put("1005", INFANTRY)
    game.move(unit, "1008")
    game.alter(marker, Face("Phase marker", labels=("Axis exploitation",)))
    game.move(unit, "1009")
    assert verdicts(game) == illegal("exploitation-unit", "1009")


def test_options_name_the_phase():
    game = field(side="Axis", phase="movement")
    game.move(game.put("1005", PANZER), "1016")
    assert verdicts(game) == illegal(TOO_FAR, "1016")


def test_the_moves_show_whose_turn_it_is():
    game = field()
    ours, theirs = game.put("1005", INFANTRY), game.put("2030", RIFLES)
    for unit, goal in ((ours, "1011"), (theirs, "2024"), (ours, "1017")):
        game.move(unit, goal)
    assert verdicts(game) == []
    assert [label.split()[3] for label in labels(game)] == ["Axis", "Allied", "Axis"]


def test_with_no_signal_a_second_log_may_be_a_second_turn():
    game = field()
    unit = game.put("1005", INFANTRY)
    game.move(unit, "1011")
    game.next_file()
    game.move(unit, "1017")
    assert verdicts(game) == doubtful(TOO_FAR, "1017")


def test_a_tracker_clicked_through_at_the_end_allows_a_whole_turn():
    game = field()
    game.move(game.put("1005", PANZER), "1025")
    for phase in ("Movement", "Combat", "Exploitation"):
        begin(game, phase)
    assert verdicts(game) == []


def test_a_player_who_forgets_to_take_over_the_tracker_is_not_accused():
    game = field()
    game.put("1005", INFANTRY)
    theirs = game.put("2030", RIFLES)
    begin(game, "Exploitation")
    game.next_file()
    game.move(theirs, "2024")
    assert verdicts(game) == []


def test_an_unmarked_turn_has_its_attack_and_free_advance():
    game = field()
    ours, theirs = game.put("1505", INFANTRY), game.put("1512", RIFLES)
    game.move(ours, "1511")
    game.say("Attack 1512 at 2:1")
    game.roll(6)
    game.move(theirs, "1513")
    game.move(ours, "1512")
    assert verdicts(game) == []


def test_two_saves_either_side_of_a_movement_phase():
    game = field()
    tanks = game.put("1005", PANZER)
    game.next_file()
    game.tracker("Aug I 41", "Axis", "Combat")
    game.unlogged(tanks, "1016")
    assert verdicts(game) == illegal(TOO_FAR, "1016")


def test_two_saves_turns_apart_allow_each_turns_movement():
    def game(goal):
        scenario = field()
        unit = scenario.put("1005", INFANTRY)
        scenario.next_file()
        scenario.tracker("Aug II 41", "Allied", "Initial")
        scenario.unlogged(unit, goal)
        return scenario

    assert verdicts(game("1017")) == []
    assert verdicts(game("1020")) == illegal(TOO_FAR, "1020")


def test_a_movement_phase_announced_in_chat_and_never_ended_is_a_whole_turn():
    game = field()
    tanks = game.put("1005", PANZER)
    game.say("Axis movement")
    game.move(tanks, "1025")
    assert verdicts(game) == []


def test_an_attack_declared_during_exploitation_is_still_checked():
    game = field()
    game.put("1511", INFANTRY), game.put("1512", RIFLES)
    begin(game, "Exploitation")
    game.say("Attack 1512 at 5:1")
    game.roll(1)
    assert verdicts(game) == illegal("combat-odds", "1512")


def test_a_gap_in_which_both_sides_moved_does_not_blur_the_turns():
    game = field()
    ours, theirs = game.put("1005", INFANTRY), game.put("2030", RIFLES)
    game.move(ours, "1008")
    game.next_file()
    game.unlogged(ours, "1012"), game.unlogged(theirs, "2026")
    game.move(theirs, "2016")
    assert verdicts(game) == doubtful("log-gap", None) + illegal(TOO_FAR, "2016")


@pytest.mark.parametrize(("victim", "expected"), [("Su 2-6 Inf X", []), (RIFLES, doubtful("overrun-odds", "1011"))])
def test_with_no_phases_and_no_dice_a_removal_is_tried_as_an_overrun(victim, expected):
    game = field()
    tanks, lost = game.put("1007", PANZER), game.put("1011", victim)
    game.move(tanks, "1010")
    game.eliminate(lost)
    assert verdicts(game) == expected


def test_a_roll_before_a_removal_may_mean_that_the_tracker_lags():
    game = field()
    game.put("1010", PANZER)
    lost = game.put("1011", RIFLES)
    begin(game, "Movement")
    game.roll(6)
    game.eliminate(lost)
    assert verdicts(game) == doubtful("overrun-odds", "1011")
