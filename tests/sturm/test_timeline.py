"""The order of the phases is not known, so only what the players signal begins one."""

import pytest

from tests.sturm.table import game, several, verdicts
from vassal_umpire.api import UmpireError

TOO_FAR = ["illegal movement-allowance"]


def twice(begin, between):
    """Infantry goes one territory, and then another."""
    scenario = game()
    infantry = scenario.put("Berlin", "German Infantry C2")
    begin(scenario)
    scenario.move(infantry, "Warsaw")
    between(scenario)
    scenario.move(infantry, "Minsk")
    return verdicts(scenario)


def tracker(*levels):
    return lambda scenario: scenario.phase(*levels)


def chat(line):
    return lambda scenario: scenario.say(line)


def timeline(scenario):
    return [(period.label, period.source) for period in scenario.result().coverage.timeline]


def test_the_chat_is_heard_beside_a_tracker():
    assert twice(tracker("Summer 1941", "Axis", "Movement"), chat("Axis exploitation")) == []


def test_a_phase_may_be_played_again():
    assert twice(chat("Axis movement"), chat("Axis movement")) == ["doubtful phase-repeated"]
    assert twice(tracker("Summer 1941", "Axis", "Movement"), chat("Axis movement")) == ["doubtful phase-repeated"]
    assert twice(chat("Axis movement"), lambda scenario: (scenario.say("next Op"), scenario.say("Axis movement"))) == []
    assert twice(tracker("Summer 1941", "Axis", "Movement 1"), tracker("Summer 1941", "Axis", "Movement 2")) == []


def test_punctuation_does_not_hide_a_phase():
    assert twice(tracker("Summer_1941", "Axis_Movement"), chat("hello")) == TOO_FAR


def test_an_unknown_phase_ends_the_one_before():
    assert twice(tracker("Summer 1941", "Axis", "Movement"), tracker("Summer 1941", "Axis", "Blitz")) == []


@pytest.mark.parametrize("remark", ["my move", "movement done", "winter sucks", "exploitation?", "now", "3"])
def test_a_remark_begins_no_phase(remark):
    assert twice(tracker("Summer 1941", "Axis", "Movement"), chat(remark)) == TOO_FAR
    assert twice(chat("Axis movement"), chat(remark)) == TOO_FAR


def test_only_a_tracker_carries_a_phase_into_the_next_log():
    assert twice(tracker("Summer 1941", "Axis", "Movement"), lambda scenario: scenario.next_file()) == TOO_FAR
    scenario = game("movement")
    infantry = scenario.put("Berlin", "German Infantry C2")
    scenario.move(infantry, "Warsaw")
    scenario.next_file()
    scenario.move(infantry, "Minsk")
    assert verdicts(scenario) == []


def test_a_tracker_that_nobody_steps_gives_no_date():
    scenario = game()
    scenario.tracker("Autumn 1939", "Axis", "Movement")
    scenario.move(scenario.put("Rome", "Italian Infantry D1"), "Sicily")
    assert verdicts(scenario) == []


def test_the_other_sides_moves_do_not_end_a_phase():
    scenario = game()
    scenario.put("Smolensk", "Russian Infantry C2")
    guard, escort = scenario.put("Minsk", "German Security D1"), scenario.put("Warsaw", "German Armor A3")
    others = several(scenario, "Tula", "Russian Armor A3", 2)
    scenario.move(others, "Kiev")
    scenario.move(guard, "Smolensk")
    scenario.move(escort, "Smolensk")
    assert verdicts(scenario) == []


def test_the_year_stands_until_spring():
    scenario = game("movement", season="Autumn 1941")
    scenario.put("Berlin", "German Infantry C2")
    for line in ("hello", "Winter Soviets", "combat", "Spring", "Axis", "1943 movement"):
        scenario.say(line)
    assert timeline(scenario) == [
        ("Autumn 1941, Axis, movement", "the options"),
        ("Winter 1941, Soviets, phase unknown", "the chat"),
        ("Winter 1941, Soviets, combat", "the chat"),
        ("Spring 1942, phase unknown", "the chat"),
        ("Spring 1942, Axis, phase unknown", "the chat"),
        ("Spring 1943, Axis, movement", "the chat"),
    ]


def test_play_between_two_files_is_a_phase_of_its_own():
    scenario = game("movement")
    infantry = scenario.put("Berlin", "German Infantry C2")
    scenario.move(infantry, "Warsaw")
    scenario.next_file()
    scenario.unlogged(infantry, "Minsk")
    scenario.say("hello")
    assert [source for _, source in timeline(scenario)] == [
        "the options",
        "play between the files",
        "the start of a file",
    ]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"phase": "movment"}, "Did you mean 'movement'"),
        ({"phase": "movement", "side": "Axes"}, "Did you mean 'Axis'"),
        ({"phase": "movement", "season": "soon"}, "such as Summer 1941"),
    ],
)
def test_misspelt_options(options, message):
    with pytest.raises(UmpireError, match=message):
        game(**options).result()
