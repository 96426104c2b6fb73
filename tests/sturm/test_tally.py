import pytest

from tests.sturm.table import block, game, several


def counted(scenario):
    return {verdict: number for verdict, number in scenario.result().coverage.moves.items() if number}


@pytest.mark.parametrize(
    ("phase", "name", "route", "expected"),
    [
        ("movement", "Armor A3", "Berlin Warsaw Minsk", {"legal": 1}),
        ("movement", "Infantry C2", "Berlin Minsk", {"illegal": 1}),
        ("movement", "Infantry C2", "Ruhr Bern", {"doubtful": 1}),
        ("movement", "Infantry C2", "Paris Bern", {"illegal": 1}),
        ("movement", "Infantry C2", "Crimea Sevastopol", {"legal": 1}),
        ("movement", "Amphibious B2", "Paris London", {"legal": 1}),
        ("movement", "Decoy", "Paris Moscow", {"legal": 1}),
        ("movement", "thing", "Paris Ruhr", {"unchecked": 1}),
        ("movement", "Infantry C2", "Berlin Warsaw Berlin", {}),
        ("movement", "Infantry C2", "Berlin Eliminated", {}),
        ("production", "Infantry C2", "Eliminated Berlin", {}),
        ("setup", "Infantry C2", "Berlin Minsk", {}),
        ("redeployment", "Infantry C2", "Paris Moscow", {"unchecked": 1}),
        ("", "Infantry C2", "Berlin Minsk", {"legal": 1}),
        ("", "Infantry", "Berlin Minsk", {"unchecked": 1}),
        ("", "Infantry C2", "Paris Tula", {"doubtful": 1}),
    ],
)
def test_the_verdict_on_a_move(phase, name, route, expected):
    scenario = game(phase)
    origin, *stops = route.split()
    scenario.move(scenario.put(origin, f"German {name}"), *stops)
    assert counted(scenario) == expected


def test_a_block_counts_once_in_each_phase():
    scenario = game("movement")
    infantry = scenario.put("Paris", "German Infantry C2")
    scenario.move(infantry, "Ruhr", "Berlin")
    scenario.say("Axis exploitation")
    scenario.move(infantry, "Warsaw")
    assert counted(scenario) == {"illegal": 1, "legal": 1}


def test_a_hidden_block_counts_only_once_it_is_revealed():
    scenario = game("movement")
    hidden = scenario.put("Berlin", "", masked_by="Axis")
    scenario.move(hidden, "Warsaw")
    assert counted(scenario) == {}
    scenario.alter(hidden, block("German Infantry C2"))
    assert counted(scenario) == {"legal": 1}


def test_too_many_in_a_battle_is_no_fault_of_their_moves():
    scenario = game("movement", engaged="present")
    scenario.put("Smolensk", "Russian Infantry C2")
    scenario.move(several(scenario, "Minsk", "German Infantry C2", 4), "Smolensk")
    assert (len(scenario.illegal()), counted(scenario)) == (1, {"legal": 4})
