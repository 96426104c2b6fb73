"""Clauses of the Moorhead rules that can be read too narrowly."""

from itertools import pairwise

import pytest

from tests.europa.field import INFANTRY, RIFLES, attack, begin, doubtful, end, field, illegal, verdicts

PARATROOPS = "Ge 3-5* Para III"


@pytest.mark.parametrize(
    ("origin", "line", "expected"),
    [
        ("airfield", "", doubtful("combat-result", "1512")),
        ("city", "", doubtful("combat-result", "1512")),
        ("clear", "paradrop on 1511", doubtful("combat-result", "1512")),
        ("clear", "", illegal("combat-odds", "1512")),
    ],
)
def test_a_drop_may_be_no_longer_than_a_march(origin, line, expected):
    game = field(f"1507,{origin},", enable=["airborne-surprise"])
    game.put("1511", INFANTRY), game.put("1512", RIFLES)
    unit = game.put("1507", PARATROOPS)
    begin(game, "Movement")
    game.say(line)
    game.move(unit, "1511")
    attack(game, "Attack 1512 at 3:1 +1", 1)
    assert verdicts(game) == expected


@pytest.mark.parametrize(("origin", "expected"), [("airfield", []), ("clear", [("overrun-cost", "1011")])])
def test_paratroops_that_marched_pay_for_an_overrun(origin, expected):
    game = field(f"1007,{origin},", movement={"modes": []})
    unit, victim = game.put("1007", "Ge 10-5 Para XX"), game.put("1011", "Su 2-6 Inf X")
    begin(game, "Movement")
    game.eliminate(victim)
    game.move(unit, "1011")
    assert game.illegal() == expected


@pytest.mark.parametrize(
    ("stop", "cut", "expected"),
    [
        ("1412", False, []),
        ("1612", False, []),
        ("1412", True, illegal("retreat-priority", "1412")),
    ],
)
def test_a_retreat_may_go_towards_the_supply_line_or_its_source(stop, cut, expected):
    line = ["1412", "1413", "1414", "1415", "1515", "1615", "1715", "1815", "1915", "2015"]
    rails = [f"{one},rail,{other}" for one, other in pairwise(line)]
    game = field(*rails, "2015,supply Allied,", enable=["moorhead-retreat"])
    game.put("1511", INFANTRY), game.put("1915" if cut else "0101", INFANTRY)
    unit = game.put("1512", RIFLES)
    attack(game, "Attack 1512 at 2:1", 6)
    game.move(unit, stop)
    assert verdicts(end(game)) == expected


@pytest.mark.parametrize("attacker", [INFANTRY, "SS 7-6 Inf XX"])
@pytest.mark.parametrize("remark", ["no conquer or die this time", "conquer or die?", "you must hold at all costs"])
def test_talk_of_an_order_is_no_order(attacker, remark):
    game = field(enable=["fanatical-ss"])
    game.put("1511", attacker), game.put("1512", RIFLES)
    attack(game, f"Attack 1512 at 2:1, {remark}", 2)
    assert verdicts(end(game)) == []


def test_an_unfit_order_is_quoted_and_counted():
    game = field(enable=["fanatical-ss"])
    game.put("1511", "SS 3-6 Inf III"), game.put("1511", "Ge 4-6 Inf XX"), game.put("1512", RIFLES)
    attack(game, "Attack 1512 at 2:1")
    game.say("Conquer or die!")
    game.roll(2)
    (finding,) = game.findings("illegal")
    assert finding.working[0].startswith("1 of 4 REs are SS")
    assert [event.text for step in finding.testimony for event in step.events] == ["Conquer or die!"]
