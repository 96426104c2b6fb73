import pytest

from tests.europa.field import INFANTRY, PANZER, RIFLES, attack, begin, doubtful, end, field, illegal, owed, verdicts
from tests.europa.test_combat import ODDS, RESULT, front
from tests.europa.test_retreats import beaten

SS = "SS 7-6 Inf XX"


@pytest.mark.parametrize(
    ("sea", "goal", "expected"),
    [([], "1513", []), ([], "1412", illegal("retreat-priority", "1412")), (["1513,sea,", "1612,sea,"], "1412", [])],
)
def test_moorhead_retreats_go_towards_supply(sea, goal, expected):
    game, unit = beaten("2030,supply Soviet,", *sea, enable=["moorhead-retreat"])
    game.move(unit, goal)
    assert verdicts(end(game)) == expected


def test_german_motorized_units_may_retreat_forwards():
    game, (unit,), _ = front(["Ge 7-10 mot Inf XX"], terrain=["0111,supply Axis,"], enable=["moorhead-retreat"])
    attack(game, "Attack 1512 at 2:1", 1)
    game.move(unit, "1610")
    assert verdicts(end(game)) == []


@pytest.mark.parametrize(("marker", "expected"), [("Fort", []), ("Rail cut", RESULT)])
def test_attackers_in_a_fort_may_ignore_a_retreat(marker, expected):
    game, _, _ = front(enable=["moorhead-retreat"])
    game.put("1511", marker)
    attack(game, "Attack 1512 at 2:1", 1)
    assert verdicts(end(game)) == expected


@pytest.mark.parametrize(("percentile", "odds", "expected"), [(26, "4:1", []), (47, "4:1", []), (71, "4:1", ODDS)])
def test_t25_incremental_odds(percentile, odds, expected):
    game, _, _ = front(["Ge 26-6 Inf XX"] * 2, ["Su 15-6 Inf XX"], enable=["incremental-odds"])
    attack(game, f"Attack 1512 at {odds}")
    game.roll(percentile, sides=100)
    game.roll(1)
    assert verdicts(game) == expected


@pytest.mark.parametrize(("tens", "result"), [(2, "DR"), (7, "HX")])
def test_declared_decimals_are_rounded_by_two_d10(tens, result):
    game, _, _ = front(["Ge 26-6 Inf XX"] * 2, ["Su 15-6 Inf XX"], enable=["incremental-odds"])
    attack(game, "Attack 1512 at 3.47:1")
    game.roll(tens, 1, sides=10)
    game.roll(3)
    assert f"the result is {result}" in game.findings("note")[0].message


@pytest.mark.parametrize(
    ("terrain", "flips", "expected"), [([], True, []), ([], False, RESULT), (["1512,zone G,"], False, [])]
)
def test_skeens_attrition(terrain, flips, expected):
    game, (unit, _), (defender,) = front([INFANTRY, "Ge 28-6 Inf XX"], ["Su 7-6 Inf XX"], terrain, enable=["skeen-crt"])
    attack(game, "Attack 1512 at 5:1", 5)
    game.eliminate(defender)
    if flips:
        game.flip(unit)
    assert verdicts(end(game)) == expected


def test_skeens_attrition_never_exceeds_the_defender():
    game, _, (defender,) = front(["Ge 15-6 Inf XX"], enable=["skeen-crt"])
    attack(game, "Attack 1512 at 5:1", 5)
    game.eliminate(defender)
    assert verdicts(end(game)) == []


@pytest.mark.parametrize(("attacker", "owes"), [("Ge 3-6 Inf XX", ["1512"]), ("Ge 6-6 Inf III", [])])
def test_skeens_defender_attrition_needs_a_supported_attacker(attacker, owes):
    game, _, _ = front([attacker], enable=["skeen-crt"])
    attack(game, "Attack 1512 at 1:1", 6)
    assert owed(game) == owes


def test_skeens_ah_survivors_need_not_retreat_and_da_leaves_no_cadre():
    game, (unit,), _ = front(enable=["skeen-crt"], defenders=["Su 7-6 Inf XX"])
    attack(game, "Attack 1512 at 1:1", 1)
    game.flip(unit)
    assert verdicts(end(game)) == []
    game = field(enable=["skeen-crt"])
    game.put("1511", "Ge 30-10 Pz XX")
    defender = game.put("1512", RIFLES, back="Su 1-6 Inf Cadre")
    attack(game, "Attack 1512 at 9:1", 6)
    game.flip(defender)
    game.move(defender, "1513")
    assert verdicts(end(game)) == RESULT


def conquering(attackers, roll, order_first=True):
    game, ours, (defender,) = front(attackers, enable=["fanatical-ss"])
    attack(game, "Attack 1512 at 2:1" + ", conquer or die!" * order_first, roll)
    if not order_first:
        game.say("Conquer or die")
    return game, ours, defender


@pytest.mark.parametrize(("loser", "expected"), [(0, []), (1, RESULT)])
def test_conquer_or_die_turns_as_into_hx_paid_by_the_ss(loser, expected):
    game, ours, defender = conquering(["SS 4-6 Inf XX", "Ge 3-6 Inf XX"], 2)
    game.eliminate(defender, ours[loser])
    assert verdicts(end(game)) == expected


@pytest.mark.parametrize(("loses", "expected"), [(True, []), (False, RESULT)])
def test_conquer_or_die_makes_an_ar_cost_the_ss(loses, expected):
    game, (fanatics, others), _ = conquering(["SS 4-6 Inf XX", "Ge 3-6 Inf XX"], 1)
    game.eliminate(fanatics) if loses else game.move(fanatics, "1510")
    game.move(others, "1510")
    assert verdicts(end(game)) == expected


@pytest.mark.parametrize("unit", [INFANTRY, "SS Polizei 7-6 Inf XX"])
def test_conquer_or_die_needs_half_ss(unit):
    assert verdicts(end(conquering([unit], 2)[0])) == illegal("fanatical-order", "1512")


def test_an_order_after_the_roll_is_one_finding():
    game, (unit,), defender = conquering([SS], 2, order_first=False)
    game.eliminate(defender, unit)
    assert verdicts(end(game)) == illegal("fanatical-order", "1512")


@pytest.mark.parametrize(("others", "owes"), [([], []), (["Ge 0-6 Inf III"], ["1512"])])
def test_hold_at_all_costs_is_for_the_ss_alone(others, owes):
    game, _, _ = front(["Su 14-6 Inf XX"], [SS, *others], enable=["fanatical-ss"])
    attack(game, "Attack 1512 at 2:1", side="Allied")
    game.say("Hold at all costs")
    game.roll(6)
    assert (verdicts(game), owed(game)) == ([], owes)
    assert any("held 1512 at all costs" in line for line in game.result().coverage.not_checked)


@pytest.mark.parametrize(
    ("jumpers", "start", "marching", "modifier", "expected"),
    [
        (["Ge 3-5* Para III"], "Holding box", [INFANTRY], "3:1 +1", []),
        (["Ge 3-5* Para III"], "1510", [INFANTRY], "3:1 +1", ODDS),
        (["Ge 3-5* Para III", "Disrupted"], "Holding box", [INFANTRY], "3:1 +1", ODDS),
        (["Ge 3-5* Para III"], "Holding box", [INFANTRY], "3:1 +2", ODDS),
        (["Ge 2-5* Para II"], "Holding box", [INFANTRY], "3:1 +1", doubtful("combat-result", "1512")),
        (["Ge 3-5* Para III"], "Holding box", [], "1:1 +2", []),
        (["Ge 3-5* Para III"], "Holding box", [], "1:1 +3", doubtful("combat-result", "1512")),
    ],
)
def test_airborne_surprise(jumpers, start, marching, modifier, expected):
    game, _, _ = front(marching, enable=["airborne-surprise"])
    pieces = [game.put(start, name) for name in jumpers]
    begin(game, "Movement")
    game.move(pieces, "1511")
    attack(game, f"Attack 1512 at {modifier}", 2)
    assert verdicts(game) == expected


def test_a_minor_fort_leaves_armour_effects_alone():
    game, _, _ = front([PANZER], [RIFLES], enable=["minor-forts"])
    game.put("1512", "Fort")
    assert game.odds("1512").chat.endswith("3:1 -1")
    game.put("1512", "Hit")
    assert game.odds("1512").chat.endswith("3:1 +2")
