import pytest

from tests.europa.field import RIFLES, begin, doubtful, end, field, illegal, verdicts
from vassal_umpire.api import UmpireError


def rolled(rule, unit, roll, start="1010", extra=()):
    game = field(enable=[rule])
    force = [game.put(start, name) for name in (unit, *extra)]
    victim = game.put("1011", "Su 3-6* Inf X")
    begin(game, "Movement")
    game.move(force, "1010")
    game.say("Overrun 1011")
    game.roll(roll)
    return game, *force, victim


@pytest.mark.parametrize(("odds", "german", "other"), [(9, 3, 4), (8, 4, 5), (7, 5, 7), (6, 7, 9), (5, 9, 99)])
def test_astells_cost_table(odds, german, other):
    for nation, cost in (("Ge", german), ("It", other)):
        for allowance, expected in ((cost + 1, []), (cost, illegal("overrun-cost", "1011"))):
            game, _, victim = rolled("astell-overrun", f"{nation} {3 * odds}-{min(allowance, 20)} Pz XX", 6)
            game.eliminate(victim)
            assert verdicts(game) == (expected if cost < 99 else illegal("overrun-cost", "1011"))


def stalled():
    game, unit, victim = rolled("astell-overrun", "Ge 21-10 mot Inf XX", 1)
    game.move(victim, "1012")
    return game, unit


def test_astells_roll_is_carried_out():
    assert verdicts(stalled()[0]) == []
    game, _, victim = rolled("astell-overrun", "Ge 21-10 mot Inf XX", 1)
    game.eliminate(victim)
    assert verdicts(game) == illegal("combat-result", "1011")


def test_after_astells_dr_the_unit_may_advance_but_not_move_on_or_attack():
    game, unit = stalled()
    game.move(unit, "1011")
    assert verdicts(game) == []
    begin(game, "Combat")
    game.say("Attack 1012 at 7:1")
    game.roll(1)
    assert verdicts(game) == illegal("combat-odds", "1012")
    game, unit = stalled()
    game.move(unit, "0914")
    assert verdicts(game) == illegal("overrun-cost", "1011")


def test_moorhead_shifts_after_the_cap():
    game, _, victim = rolled("moorhead-overrun", "Ge 39-10 mot Inf XX", 2)
    game.eliminate(victim)
    (finding,) = game.findings("note")
    assert "At 7:1, with a roll of 2, the result is DH" in finding.message


@pytest.mark.parametrize(("unit", "start"), [("Ge 12-10 Pz XX", 2), ("It 12-10 Pz XX", 3)])
def test_moorheads_cost(unit, start):
    for column, expected in ((start, []), (start - 1, illegal("overrun-cost", "1011"))):
        game, _, victim = rolled("moorhead-overrun", unit, 6, f"10{column:02}")
        game.eliminate(victim)
        assert verdicts(game) == expected


def test_a_failed_moorhead_overrun_costs_an_hx_and_the_unit_may_still_attack():
    game, _, regiment, _ = rolled("moorhead-overrun", "Ge 10-10 Inf XX", 2, extra=["Ge 2-10 Inf III"])
    begin(game, "Combat")
    assert verdicts(game) == doubtful("combat-result", "1011")
    game, _, regiment, _ = rolled("moorhead-overrun", "Ge 10-10 Inf XX", 2, extra=["Ge 2-10 Inf III"])
    game.eliminate(regiment)
    begin(game, "Combat")
    game.say("Attack 1011 at 3:1")
    game.roll(1)
    assert verdicts(end(game)) == []


def test_the_two_variants_are_refused_together_by_name():
    game = field(enable=["moorhead-overrun", "astell-overrun"])
    game.put("1010", RIFLES)
    with pytest.raises(UmpireError, match="astell-overrun and moorhead-overrun exclude each other"):
        game.result()


def beside_two_victims(*force):
    game = field(enable=["astell-overrun"])
    for name in force:
        game.put("1010", name)
    first, second = game.put("1011", "Su 3-6* Inf X"), game.put("1009", "Su 2-6 Inf X")
    begin(game, "Movement")
    game.say("Overrun 1011 at 7:1")
    game.roll(1)
    game.move(first, "1012")
    game.eliminate(second)
    return game


def test_a_stopped_unit_makes_no_other_overrun():
    (finding,) = beside_two_victims("Ge 21-20 mot Inf XX").findings("illegal")
    assert (finding.rule, finding.location) == ("overrun-cost", "1009")
    assert "was stopped by the result of an earlier overrun" in finding.working[0]


def test_a_unit_that_stayed_out_of_the_failed_overrun_may_make_another():
    assert verdicts(beside_two_victims("Ge 21-20 mot Inf XX", "Ge 10-10 mot Inf XX")) == []


@pytest.mark.parametrize(("fresh", "expected"), [([], illegal("overrun-cost", "1011")), (["Ge 27-20 mot Inf XX"], [])])
def test_a_second_try_at_the_same_hex_needs_fresh_units(fresh, expected):
    game = field("1011,rough,", enable=["astell-overrun"])
    for name in ("Ge 15-20 mot Inf XX", *fresh):
        game.put("1010", name)
    victim = game.put("1011", "Su 3-6* Inf X")
    game.put("1011", "Fort")
    begin(game, "Movement")
    game.say("Overrun 1011")
    game.roll(1)
    game.say("Overrun 1011")
    game.roll(6)
    game.eliminate(victim)
    begin(game, "Combat")
    assert verdicts(game) == expected
    assert all("was stopped" in finding.working[0] for finding in game.findings("illegal"))


def test_a_unit_that_retreated_may_be_overrun_again_by_others():
    game = field(enable=["astell-overrun"])
    game.put("1010", "Ge 21-10 mot Inf XX"), game.put("1015", "Ge 30-10 mot Inf XX")
    victim = game.put("1011", "Su 3-6* Inf X")
    begin(game, "Movement")
    game.say("Overrun 1011 at 7:1")
    game.roll(1)
    game.move(victim, "1012")
    game.say("Overrun 1012")
    game.eliminate(victim)
    assert verdicts(game) == []
