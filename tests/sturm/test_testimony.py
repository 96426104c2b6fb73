"""Talk and the tracker convict only where they have one reading, and never acquit against the pieces and dice."""

import pytest

from tests.sturm.table import block, game, verdicts
from tests.sturm.test_books import FOOT, to
from tests.sturm.test_dice import HITS, duel
from tests.sturm.test_nations import said

RED = "Russian Infantry C2"


@pytest.mark.parametrize("begin", [lambda s: s.say("Axis setup"), lambda s: to(s, "Setup")])
@pytest.mark.parametrize(
    "change", [lambda s, id: s.move(id, "Rostov"), lambda s, id: s.remove(id), lambda s, id: s.put("Ruhr", FOOT)]
)
@pytest.mark.parametrize(("first", "expected"), [("Movement", ["doubtful wrong-phase"]), ("Setup", [])])
def test_no_set_up_in_mid_game(begin, change, first, expected):
    scenario = game()
    piece = scenario.put("Berlin", FOOT)
    to(scenario, first).move(piece, "Warsaw")
    begin(scenario)
    change(scenario, piece)
    assert verdicts(scenario) == expected


def test_a_nation_that_enters_the_war_may_have_a_set_up():
    scenario = said("Hungary joins the Axis")
    scenario.say("Axis setup")
    scenario.put("Budapest", "Hungarian Infantry C2")
    assert verdicts(scenario) == []


@pytest.mark.parametrize(("enemy", "expected"), [("Berlin", ["doubtful political-status"]), ("London", [])])
def test_a_conquest_needs_an_invader(enemy, expected):
    scenario = game("movement")
    scenario.put(enemy, FOOT)
    army = scenario.put("London", "British Infantry C2")
    scenario.say("UK is conquered by the Axis")
    scenario.eliminate(army)
    assert verdicts(scenario) == expected


@pytest.mark.parametrize("line", ["with air support", "no air support here"])
def test_talk_of_aircraft_excuses_no_hit(line):
    for left, expected in ((2, HITS), (1, [])):
        fight = duel()
        fight.game.say(line)
        assert fight.roll("25", "16").leave(1, 2).leave(0, left).end() == expected


@pytest.mark.parametrize("throws", [("66", "11", "6"), ("6", "6", "1", "1", "6")])
def test_a_volley_is_not_discarded_by_calling_it_something_else(throws):
    fight = duel()
    fight.game.say("supply")
    assert fight.roll(*throws).leave(1, 1).end() != []


@pytest.mark.parametrize(("throw", "steps", "rule"), [((1, 6), 3, "combat-hits"), ((6, 6), 4, "step-gain")])
def test_no_healing_in_battle_where_no_phase_is_shown(throw, steps, rule):
    scenario = game(engaged="revealed")
    scenario.put("Smolensk", block("German Armor A3", Steps=2))
    defender = scenario.put("Smolensk", block(RED, Steps=3))
    scenario.roll(*throw)
    scenario.alter(defender, block(RED, Steps=steps - 1))
    scenario.roll(*[6] * (steps - 1))
    scenario.alter(defender, block(RED, Steps=steps))
    assert verdicts(scenario) == [f"doubtful {rule}"]


def test_the_working_tells_of_a_regained_step():
    fight = duel().roll("25", "66").leave(1, 2).leave(1, 3)
    assert fight.end() == HITS
    assert any(line.endswith("it lost 1 step and regained 1") for line in fight.game.result().findings[0].working)


@pytest.mark.parametrize(("one_log", "expected"), [(True, ["doubtful wrong-side"]), (False, [])])
def test_borrowing_the_enemys_turn(one_log, expected):
    scenario = game()
    own, theirs = scenario.put("Paris", FOOT), scenario.put("Smolensk", RED)
    to(scenario, "Movement").move(own, "Ruhr")
    if not one_log:
        scenario.next_file()
    to(scenario, "Movement", "Soviets").move(theirs, "Tula")
    to(scenario, "Movement")
    assert verdicts(scenario) == expected


@pytest.mark.parametrize(
    ("others", "legal"),
    [([("Tula", RED)], False), ([], True), ([("Tula", FOOT)], True), ([("Smolensk", FOOT)], True)],
)
def test_no_redeploying_onto_the_enemys_ground(others, legal):
    scenario = game("redeployment")
    for where, name in others:
        scenario.put(where, name)
    scenario.move(scenario.put("Paris", FOOT), "Tula")
    assert verdicts(scenario) == ([] if legal else ["doubtful wrong-phase"])


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Axis spends 20 Ops", "no wait", "Axis spends 4 Ops"], []),
        (["Axis spends 2 Ops", "Axis spends 2 Ops", "so Axis spent 4 Ops in total"], []),
        (["Axis spends 4 Ops", "no wait", "Axis spends 20 Ops"], ["illegal ops-limit"]),
        (["I wish the Axis spent 20 Ops"], ["doubtful ops-limit"]),
    ],
)
def test_ops_corrected_or_summed_up(lines, expected):
    assert verdicts(said(*lines)) == expected


def test_ops_that_were_used_are_not_corrected_away():
    scenario = said("Axis spends 5 Ops")
    scenario.say("no wait")
    scenario.say("Axis spends 4 Ops")
    assert verdicts(scenario) == ["doubtful ops-limit"]
