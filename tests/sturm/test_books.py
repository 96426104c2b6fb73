"""Every change to a block is explained, or is a finding."""

import pytest

from tests.sturm.table import block, game, verdicts

FOOT, POOL = "German Infantry C2", "Force Pool"


def to(scenario, phase, side="Axis", season="Summer 1941"):
    scenario.phase(season, side, phase)
    return scenario


@pytest.mark.parametrize(("goal", "expected"), [("Berlin", []), ("Tula", ["illegal movement-allowance"])])
def test_a_trip_through_the_pool_is_a_move(goal, expected):
    scenario = game("movement")
    piece = scenario.put("Paris", FOOT)
    scenario.move(piece, POOL)
    to(to(scenario, "Combat"), "Exploitation").move(piece, goal)
    assert verdicts(scenario) == expected


@pytest.mark.parametrize(("name", "severity"), [(FOOT, "doubtful"), ("German 6th Infantry C2", "illegal")])
def test_deleting_a_block_and_drawing_it_again_is_a_move(name, severity):
    for goal, expected in (("Ruhr", []), ("Tula", [f"{severity} movement-allowance"])):
        scenario = game("movement")
        scenario.remove(scenario.put("Paris", name))
        scenario.put(goal, name)
        assert verdicts(scenario) == expected


@pytest.mark.parametrize("phase", ["", "production", "movement", "combat", "redeployment"])
@pytest.mark.parametrize("hidden", [None, "Soviets"])
def test_an_enemy_far_from_any_battle_stays(phase, hidden):
    scenario = game(phase)
    scenario.put("Berlin", FOOT)
    scenario.remove(scenario.put("Tula", "Russian Infantry C2", masked_by=hidden))
    assert verdicts(scenario) == ["doubtful unexplained-loss"] * bool(phase or not hidden)
    assert all(bool(finding.units) != bool(hidden) for finding in scenario.result().findings)


@pytest.mark.parametrize(
    ("attacked", "goal", "legal"), [(True, "Tula", True), (True, "Kharkov", False), (False, "Tula", False)]
)
def test_the_other_sides_block_only_retreats(attacked, goal, legal):
    scenario = game("combat")
    scenario.put("Smolensk" if attacked else "Berlin", FOOT)
    scenario.move(scenario.put("Smolensk", "Russian Infantry C2"), goal)
    assert verdicts(scenario) == ([] if legal else ["doubtful wrong-side"])


@pytest.mark.parametrize("phase", ["production", "combat"])
def test_no_marching_out_of_phase(phase):
    scenario = game(phase)
    scenario.move(scenario.put("Paris", FOOT), "Ruhr")
    assert verdicts(scenario) == ["doubtful wrong-phase"]


@pytest.mark.parametrize(("chat", "expected"), [("hm", ["doubtful phase-repeated"]), ("my second Op", [])])
@pytest.mark.parametrize("away", [("Combat", "Axis"), ("Movement", "Soviets")])
def test_winding_the_tracker_on_and_back(away, chat, expected):
    scenario = game()
    piece = scenario.put("Paris", FOOT)
    to(scenario, "Movement").move(piece, "Ruhr")
    to(to(scenario, *away), "Movement").say(chat)
    scenario.move(piece, "Berlin")
    assert verdicts(scenario) == expected


@pytest.mark.parametrize(
    ("phase", "name", "where", "rule"),
    [
        ("production", FOOT, "Berlin", ""),
        ("production", "Italian Infantry D1", "Rome", ""),
        ("production", "French Infantry C2", "Paris", "no-production"),
        ("production", "Hungarian Infantry D1", "Budapest", "no-production"),
        ("production", "Swedish Infantry C2", "Stockholm", "no-production"),
        ("production", "Russian Infantry C2", "Moscow", "wrong-side"),
        ("production", FOOT, "Moscow", "unexplained-arrival"),
        ("production", FOOT, "North Sea", "unexplained-arrival"),
        ("movement", FOOT, "Berlin", "unexplained-arrival"),
        ("setup", "Swedish Infantry C2", "Stockholm", ""),
    ],
)
def test_who_may_produce(phase, name, where, rule):
    scenario = game(phase)
    scenario.move(scenario.put(POOL, name), where)
    assert verdicts(scenario) == [f"doubtful {rule}"] * bool(rule)


def test_a_conquered_nation_gains_no_steps():
    scenario = game("production")
    scenario.alter(scenario.put("Paris", block("French Infantry C2", Steps=1)), block("French Infantry C2", Steps=2))
    assert verdicts(scenario) == ["doubtful no-production"]


@pytest.mark.parametrize(
    ("line", "name", "home"),
    [("Hungary joins the Axis", "Hungarian", "Budapest"), ("I declare war on Sweden", "Swedish", "Stockholm")],
)
def test_a_nation_that_enters_the_war_is_set_up(line, name, home):
    scenario = game("movement")
    scenario.say(line)
    scenario.put(home, f"{name} Infantry C2")
    assert verdicts(scenario) == []


@pytest.mark.parametrize(("phase", "expected"), [("production", []), ("movement", ["doubtful unexplained-upgrade"])])
def test_an_upgrade_is_production(phase, expected):
    scenario = game(phase)
    scenario.remove(scenario.put("Berlin", "German 6th Infantry C2"))
    scenario.put("Berlin", "German 6th Infantry B3")
    assert verdicts(scenario) == expected


def test_a_black_block_that_fell_in_battle_is_not_rebuilt_from_the_pool():
    scenario = game("combat")
    scenario.put("Minsk", "Russian Infantry C2")
    piece = scenario.put("Minsk", block("German Airborne A2", CostColor="black"))
    scenario.roll(1)
    scenario.move(piece, POOL)
    to(scenario, "Production", season="Autumn 1941").move(piece, "Berlin")
    assert verdicts(scenario) == ["doubtful rebuilt-unit", "illegal rebuilt-unit"]


@pytest.mark.parametrize(
    ("blocks", "line", "expected"),
    [
        (1, "Germany spends 8 MPP", []),
        (1, "one panzer for 6 MPP", ["doubtful production-cost"]),
        (1, "I could spend 2 MPP less", []),
        (5, "building", ["doubtful production-cost"]),
        (1, "I collect 12 MPP", []),
        (1, "Axis income: 60 MPP", ["doubtful income-limit"]),
        (5, "Axis income: 60 MPP", ["illegal income-limit"]),
        (1, "Right, Germany collects 60 MPP", ["doubtful income-limit"]),
        (1, "I wish Germany collected 60 MPP", []),
        (5, "I wish Germany collected 60 MPP", ["doubtful production-cost"]),
    ],
)
def test_cost_and_income(blocks, line, expected):
    scenario = game("production")
    scenario.say(line)
    for _ in range(blocks):
        scenario.put("Berlin", block("German Armor A3", Steps=4, Cost=2))
    assert verdicts(scenario) == expected


@pytest.mark.parametrize(
    ("lines", "rule"),
    [
        (["Germany declares war on Italy"], "war-declaration"),
        (["Right. I declare war on Sweden and Poland!"], "war-declaration"),
        (["The Soviets declare war on Sweden"], "war-declaration"),
        (["Axis declares war on the Soviets", "surprise attack on Russia"], "war-declaration"),
        (["Germany declares war on Sweden", "Sweden joins the Axis"], "political-status"),
        (["Russia joins the Axis"], "political-status"),
        (["Germany declares war on Hungary"], ""),
        (["Germany declares war on Sweden, Italy follows suit", "Sweden joins the Allies"], ""),
        (["Germany declares war on Russia", "Russia declares war on Germany"], ""),
        (["Germany declares war on Sweden", "Sweden is conquered by the Axis"], ""),
        (["surprise attack on Russia"], ""),
        (["I should declare war on Italy, the way they fight"], ""),
    ],
)
def test_whom_war_is_declared_on(lines, rule):
    scenario = game("movement")
    scenario.put("Berlin", FOOT)
    for line in lines:
        scenario.say(line)
    assert verdicts(scenario) == [f"doubtful {rule}"] * bool(rule)
    assert all(finding.testimony for finding in scenario.result().findings)


def test_musing_on_a_war_opens_no_border():
    scenario = game("movement")
    piece = scenario.put("Ruhr", FOOT)
    scenario.say("I won't invade Switzerland")
    scenario.move(piece, "Bern")
    assert verdicts(scenario) == ["doubtful neutrality-violation"]


@pytest.mark.parametrize(("moves_on", "expected"), [(False, []), (True, ["illegal decoy-revealed"])])
def test_a_revealed_decoy_may_be_taken_off_late_but_not_used(moves_on, expected):
    scenario = game("combat")
    scenario.put("Minsk", "Russian Infantry C2")
    decoy = scenario.put("Minsk", "", masked_by="Axis")
    scenario.alter(decoy, block("German Decoy"))
    to(scenario, "Exploitation").move(decoy, "Berlin" if moves_on else "Minsk")
    to(scenario, "Redeployment").move(decoy, POOL)
    assert verdicts(scenario) == expected
