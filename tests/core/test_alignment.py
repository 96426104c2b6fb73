"""Phases fitted to untracked play, in a game where a side moves and fires in the other's turn."""

import pytest

from tests.europa.field import illegal, verdicts
from tests.hexgame.normandy import Normandy

PHASES = [
    "Allied movement",
    "German mechanized movement",
    "German defensive fire",
    "Allied combat",
    "German movement",
]


def turn(said=None):
    """The five phases, with one deed or two in each. `said` has a line of chat before some of them."""
    game, said = Normandy(), said or {}
    rifles, tanks = game.unit("0322", "rifles"), game.unit("0122", "tanks")
    defender, reserve = game.unit("0326", "grenadiers"), game.unit("0538", "grenadiers")
    game.unit("0328", "howitzers")

    def begin(phase):
        if phase in said:
            game.say(said[phase])

    begin("Allied movement")
    game.move(rifles, "0325"), game.move(tanks, "0126")
    begin("German mechanized movement")
    game.move(reserve, "0534")
    begin("German defensive fire")
    game.say("0328 fires at 0325, 1:1", player="Hans")
    game.roll(3, player="Hans")
    begin("Allied combat")
    game.say("0325 attacks 0326 at 2:1")
    game.roll(3)
    game.flip(rifles)
    begin("German movement")
    game.move(defender, "0330"), game.move(reserve, "0530")
    return game


def timeline(game):
    return [period for period in game.result().coverage.timeline if period.first]


def labels(game):
    return [period.label for period in timeline(game)]


def test_the_phases_follow_from_the_moves_and_attacks():
    game = turn()
    assert (labels(game), verdicts(game)) == (PHASES, [])
    assert {period.source for period in timeline(game)} == {"the moves"}


def test_each_step_is_in_one_phase():
    steps = [(period.first.number, period.last.number) for period in timeline(turn())]
    assert steps == [(1, 2), (3, 3), (4, 5), (6, 8), (9, 10)]


def test_a_unit_has_its_allowance_in_each_phase():
    assert turn().result().coverage.moves == {"legal": 5, "doubtful": 0, "illegal": 0, "unchecked": 0}


def test_phases_that_the_chat_announces_are_credited_to_it():
    game = turn({phase: phase for phase in PHASES})
    assert (labels(game), verdicts(game)) == (PHASES, [])
    assert {period.source for period in timeline(game)} == {"the chat"}


@pytest.mark.parametrize("before", PHASES)
@pytest.mark.parametrize(
    "remark",
    [
        "I am already dreading what your defensive fire will do to my lads",
        "there should have been far more bombardment on that hill yesterday",
        "remind me to bring those guns up in the next German movement phase",
    ],
)
def test_a_remark_about_another_phase_does_no_harm(remark, before):
    game = turn({before: remark})
    assert verdicts(game) == []
    assert [label for label in labels(game) if label in PHASES] == PHASES


def test_naming_a_phase_gives_no_second_allowance():
    game = Normandy()
    rifles = game.unit("0321", "rifles")
    game.say("Allied movement")
    game.move(rifles, "0325", "0329")
    game.say("I will save the rest for the mech phase")
    game.move(rifles, "0333")
    game.say("Allied combat")
    assert verdicts(game) == illegal("movement-allowance", "0333")


def test_the_options_give_the_opening_phase():
    def opening(**settings):
        game = Normandy()
        game.settings |= settings
        game.move(game.unit("0321", "grenadiers"), "0325")
        return labels(game)

    assert opening() == ["German movement"]
    assert opening(side="German", phase="mechanized movement") == ["German mechanized movement"]
