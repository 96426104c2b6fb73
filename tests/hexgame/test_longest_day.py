from pathlib import Path

import pytest

from tests.europa.field import doubtful, illegal, verdicts
from tests.hexgame.normandy import Normandy
from tests.paths import CORPUS, needs_shared

LOGS = CORPUS / "longest-day/logs"


def marched(game, name, hexes):
    """An Allied movement phase in which a unit with 4 MP goes straight down a column."""
    unit = game.unit("0321", name)
    game.say("Allied movement")
    game.move(unit, f"03{21 + hexes}")
    game.say("Allied combat")
    return game


def assert_reach(name, hexes, *rows, terrain="clear"):
    """One hex more might be strategic movement, which doubles the allowance and whose conditions are not known."""
    assert verdicts(marched(Normandy(*rows, terrain=terrain), name, hexes)) == []
    further = marched(Normandy(*rows, terrain=terrain), name, hexes + 1)
    assert verdicts(further) == doubtful("movement-allowance", f"03{22 + hexes}")


@pytest.mark.parametrize(
    ("terrain", "name", "hexes"),
    [
        ("clear", "rifles", 4),
        ("clear", "lorries", 2),
        ("clear", "tanks", 4),
        ("bocage", "rifles", 4),
        ("bocage", "tanks", 2),
        ("swamp", "rifles", 2),
        ("swamp", "lorries", 1),
    ],
)
def test_each_class_of_movement_has_its_own_costs(terrain, name, hexes):
    assert_reach(name, hexes, terrain=terrain)


@pytest.mark.parametrize(
    ("road", "name", "hexes"),
    [("primary", "rifles", 8), ("primary", "lorries", 16), ("primary", "tanks", 16), ("secondary", "tanks", 8)],
)
def test_a_road_costs_a_fraction_of_a_point(road, name, hexes):
    assert_reach(name, hexes, *(f"03{row},{road} road,03{row + 1}" for row in range(21, 40)), terrain="swamp")


def test_a_move_beyond_twice_the_allowance_is_illegal():
    assert verdicts(marched(Normandy(), "rifles", 9)) == illegal("movement-allowance", "0330")


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["rifles", "rifles"], []),
        (["company"] * 6, []),
        (["rifles", "tanks", "company"], []),
        (["rifles", "rifles", "company"], doubtful("stacking-limit", "0325")),
        (["rifles", "rifles", "tanks"], illegal("stacking-limit", "0325")),
    ],
)
def test_a_hex_holds_six_stacking_points_and_perhaps_seven(names, expected):
    game = Normandy()
    units = [game.unit(f"032{3 + n % 2}", name) for n, name in enumerate(names)]
    game.say("Allied movement")
    game.move(units, "0325")
    game.say("Allied combat")
    assert verdicts(game) == expected


def mechanized_move(name, start):
    game = Normandy()
    mover, opponent = game.unit("0322", "grenadiers"), game.unit(start, name)
    game.say("German movement")
    game.move(mover, "0325")
    game.say("Allied mechanized movement")
    game.move(opponent, "0329")
    game.say("German combat")
    return game


def test_the_opponent_may_make_a_mechanized_move():
    assert verdicts(mechanized_move("rifles", "0327")) == []


@pytest.mark.parametrize(("name", "start"), [("rifles", "0326"), ("supply", "0327")])
def test_no_mechanized_move_from_next_to_the_enemy_or_by_supply(name, start):
    assert verdicts(mechanized_move(name, start)) == illegal("restricted-movement", "0329")


def fought(odds, roll, reduced=False):
    """Two battalions, 12 points, attack one of 3 points, or of 2 if it is reduced."""
    game = Normandy()
    attackers = [game.unit("0325", "rifles", designation=name) for name in ("1/16", "2/16")]
    defender = game.unit("0326", "grenadiers", reduced)
    game.say("Allied combat")
    game.say(f"1/16, 2/16 attack 0326 at {odds}")
    game.roll(roll)
    return game, attackers, defender


def ended(game):
    game.say("Allied reset")
    game.say("German movement")
    game.move(game.unit("0635", "grenadiers"), "0637")
    return verdicts(game)


def results(game):
    return [attack.result for attack in game.result().coverage.attacks]


RESULT = illegal("combat-result", "0326")


@pytest.mark.parametrize(
    ("attacker_pays", "defender_pays", "expected"), [(True, True, []), (True, False, RESULT), (False, True, RESULT)]
)
def test_both_parts_of_a_result_are_carried_out(attacker_pays, defender_pays, expected):
    game, attackers, defender = fought("4:1", 2)
    if attacker_pays:
        game.flip(attackers[0])
    if defender_pays:
        game.flip(defender)
    assert (ended(game), results(game)) == (expected, ["LS/LS"])


@pytest.mark.parametrize(("pays", "expected"), [(True, []), (False, RESULT)])
def test_a_reduced_battalion_that_loses_a_step_leaves_a_remnant(pays, expected):
    game, attackers, defender = fought("6:1", 1, reduced=True)
    game.flip(attackers[0])
    if pays:
        game.eliminate(defender)
        game.unit("0326", "remnant")
    assert (ended(game), results(game)) == (expected, ["LS/L1"])


@pytest.mark.parametrize(
    ("goal", "expected"), [("0328", []), ("0327", doubtful("retreat-priority", "0327")), (None, RESULT)]
)
def test_a_retreat_of_two_hexes_goes_the_whole_way(goal, expected):
    """The rule for retreats is only partly known, so a wrong one is a doubt."""
    game, attackers, defender = fought("4:1", 3)
    game.flip(attackers[0])
    if goal:
        game.move(defender, goal)
    assert (ended(game), results(game)) == (expected, ["LSA2/R2"])


@pytest.mark.parametrize(("goal", "expected"), [("0326", []), ("0327", []), ("0328", RESULT)])
def test_an_advance_is_of_up_to_as_many_hexes_as_the_result_says(goal, expected):
    game, attackers, defender = fought("6:1", 5, reduced=True)
    game.eliminate(defender)
    game.move(attackers, goal)
    assert (ended(game), results(game)) == (expected, ["A2/L2R3"])


@pytest.mark.parametrize(("odds", "roll", "expected"), [("4:1", 2, []), ("7:1", 1, illegal("combat-odds", "0326"))])
def test_the_defender_may_be_halved_for_want_of_supply_and_no_more(odds, roll, expected):
    """6 against half of 3 is 4:1, or 6:1 if the half is rounded down. Each roll costs both sides a step."""
    game = Normandy()
    attacker, defender = game.unit("0325", "rifles"), game.unit("0326", "grenadiers")
    game.say("Allied combat")
    game.say(f"Attack 0326 at {odds}")
    game.roll(roll)
    game.flip(attacker), game.flip(defender)
    assert ended(game) == expected


def illegal_steps(run):
    return [(Path(f["file"]).stem, f["step"]) for f in run.json["findings"] if f["severity"] == "illegal"]


@needs_shared
def test_the_real_game(umpire):
    logs = sorted(LOGS.iterdir())
    run = umpire("check", *logs, "--format", "json")
    assert (len(logs), run.code, run.json["coverage"]["failures"]) == (14, 1, [])
    assert sorted(illegal_steps(run)) == [
        ("0606-2", 99),
        ("0606-2", 152),
        ("0608-3", 1051),
        ("0608-3", 1080),
        ("0609-1", 647),
    ]
    moves = run.json["coverage"]["moves"]
    assert moves["legal"] >= 0.85 * sum(moves.values()) > 0


@needs_shared
def test_two_logs_from_the_middle_of_the_real_game(umpire):
    run = umpire("check", LOGS / "0606-3.log", LOGS / "0606-4.log", "--format", "json")
    assert (run.code, illegal_steps(run)) == (0, [])
