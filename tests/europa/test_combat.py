import pytest

from tests.europa.field import (
    CADRE,
    INFANTRY,
    PANZER,
    RIFLES,
    attack,
    begin,
    doubtful,
    end,
    field,
    illegal,
    owed,
    verdicts,
)

ODDS, RESULT = illegal("combat-odds", "1512"), illegal("combat-result", "1512")


def front(attackers=(INFANTRY,), defenders=(RIFLES,), terrain=(), **settings):
    game = field(*terrain, **settings)
    ours = [game.put("1511", f"{name} {n}", back=CADRE * (name == INFANTRY)) for n, name in enumerate(attackers, 1)]
    theirs = [game.put("1512", f"{name} {n}") for n, name in enumerate(defenders, 41)]
    return game, ours, theirs


@pytest.mark.parametrize(
    "line",
    [
        *("Attack 1512 from 1511 at 3:1", "1511 vs 1512 is 3-1", "1511 -> 1512 3:1", "1512 attacked from 1511, 3 to 1"),
        *("1st Inf attacks 41 Inf XX at 3:1", "ATTACK 1A:1512 (3:1)", "1512: 3:1", "1512 vs 1511 3:1"),
    ],
)
def test_odds_that_are_too_high_are_found_in_any_spelling(line):
    game, _, _ = front()
    attack(game, line, 1)
    assert verdicts(end(game)) == ODDS


@pytest.mark.parametrize("line", ["Should I attack 1512 at 9:1?", "I won't attack 1512 at 9:1", "see you at 10:30"])
def test_talk_is_not_an_attack(line):
    game, _, _ = front()
    attack(game, line)
    game.say("weather next")
    game.roll(1)
    assert verdicts(end(game)) == []
    assert game.result().coverage.sections["Rolls not tied to an attack"] == ["file-1: 1 (step 4)"]


def test_a_declaration_may_be_corrected_before_the_roll():
    game, _, _ = front()
    attack(game, "Attack 1512 at 3:1")
    game.say("sorry, 2:1")
    game.roll(2)
    assert verdicts(end(game)) == []


def test_the_roll_may_come_first():
    game, _, _ = front()
    begin(game, "Combat")
    game.roll(2)
    game.say("1512 (2:1 = DR)")
    assert verdicts(end(game)) == RESULT


def test_of_two_rolls_the_second_is_a_doubt():
    game, _, (defender,) = front()
    attack(game, "Attack 1512 at 2:1", 2, 6)
    assert verdicts(game) == []
    game.move(defender, "1513")
    assert verdicts(end(game)) == doubtful("combat-result", "1512")


def test_with_no_roll_the_announced_result_is_held_to():
    game, _, _ = front()
    attack(game, "Attack 1512 (2:1 = AR)")
    assert verdicts(end(game)) == RESULT


def test_with_no_cell_the_odds_and_the_announced_result_are_still_checked():
    def game(line):
        scenario, _, _ = front([INFANTRY] * 2)
        del scenario.settings["crt"]
        begin(scenario, "Combat")
        scenario.roll(3)
        scenario.say(line)
        return end(scenario)

    assert verdicts(game("Attack 1512 at 4:1")) == doubtful("combat-result", "1512")
    assert verdicts(game("Attack 1512 at 4:1 = AS")) == []
    assert verdicts(game("Attack 1512 at 4:1 = AR")) == RESULT
    assert verdicts(game("Attack 1512 at 5:1 = AS")) == ODDS


def test_support_is_added_if_declared_and_a_doubt_if_it_may_exist():
    def game(line, aircraft):
        scenario, _, _ = front()
        if aircraft:
            scenario.put("Holding box", "Ge Ju87B 2D4 4-2/9")
        attack(scenario, line, 1)
        return end(scenario)

    assert verdicts(game("Attack 1512 at 3:1 with 2 air", aircraft=False)) == []
    assert verdicts(game("Attack 1512 at 3:1 with 1 air", aircraft=True)) == ODDS
    assert verdicts(game("Attack 1512 at 3:1", aircraft=True)) == doubtful("combat-odds", "1512")


def test_a_modifier_that_is_too_good_is_found():
    game, _, _ = front(terrain=["1512,woods,"])
    attack(game, "Attack 1512 at 2:1 +0", 3)
    assert verdicts(end(game)) == ODDS


@pytest.mark.parametrize(
    ("attackers", "defenders", "extra", "line"),
    [
        ([PANZER, INFANTRY], [RIFLES], [], "5:1 +2"),
        (["Ge 2-10 Pz III", INFANTRY], [RIFLES], [], "3:1 +1"),
        ([INFANTRY], ["Su 7-8 Tank XX"], [], "1:1 -2"),
        ([PANZER], ["Su 5-8 Tank XX"], [], "2:1 -1"),
        ([PANZER], [RIFLES], ["Fort"], "3:1 -1"),
        ([INFANTRY, *["Ge 3-6 Art III"] * 5], [RIFLES], [], "5:1"),
        (["Ge 6-6 Inf III"], [RIFLES], [], "1:1"),
        (["Ge 6-6 Inf III", "Ge 3-6 Art III"], [RIFLES], [], "3:1"),
        ([INFANTRY], ["Su 4-6 Art X"] * 2, [], "7:1"),
    ],
)
def test_strength_and_armour_effects(attackers, defenders, extra, line):
    game, _, _ = front(attackers, defenders)
    for marker in extra:
        game.put("1512", marker)
    assert game.odds("1512").chat == f"Attack 1512 from 1511 at {line}"


def test_armour_effects_can_be_stated_in_the_settings():
    game, _, _ = front(["Ge 9-10 Mech XX"], armour={"attack": [1, 5, 6], "types": {"mechanized": "half"}})
    assert game.odds("1512").chat.endswith("3:1 +5")


def test_a_hex_is_attacked_once():
    game, _, _ = front()
    attack(game, "Attack 1512 at 2:1", 2)
    game.say("Attack 1512 at 2:1")
    game.roll(3)
    assert verdicts(end(game)) == ODDS


@pytest.mark.parametrize(("attackers", "expected"), [(1, illegal("combat-odds", "1411")), (2, [])])
def test_a_unit_attacks_once(attackers, expected):
    game, _, _ = front([INFANTRY] * attackers)
    game.put("1411", RIFLES)
    attack(game, "Attack 1512 at 2:1", 2)
    game.say("Attack 1411 at 2:1")
    game.roll(3)
    assert verdicts(end(game)) == expected


def test_attacks_declared_together_take_their_rolls_in_order():
    game, _, (defender,) = front()
    game.put("2011", INFANTRY), game.put("2012", RIFLES)
    attack(game, "Attack 2012 at 2:1; attack 1512 at 2:1", 2, 6)
    game.move(defender, "1513")
    assert verdicts(end(game)) == []


@pytest.mark.parametrize(("pays", "expected"), [(True, []), (False, RESULT)])
def test_an_exchange_is_paid(pays, expected):
    game, (attacker,), (defender,) = front()
    attack(game, "Attack 1512 at 2:1", 4)
    game.eliminate(defender)
    if pays:
        game.flip(attacker)
        game.move(attacker, "1512")
    assert verdicts(end(game)) == expected


@pytest.mark.parametrize(("roll", "expected"), [(4, RESULT), (5, [])])
def test_a_half_exchange_costs_half(roll, expected):
    game, (_, regiment), (defender,) = front(["Ge 5-6 Inf XX", "Ge 2-6 Inf III"])
    attack(game, "Attack 1512 at 2:1", roll)
    game.eliminate(defender, regiment)
    assert verdicts(end(game)) == expected


def test_an_eliminated_division_leaves_its_cadre_and_the_cadre_retreats():
    def game(carry_out):
        scenario = field()
        scenario.put("1511", "Ge 32-6 Inf XX"), scenario.put("1511", "Ge 32-6 Inf XX")
        defender = scenario.put("1512", "Su 7-6 Inf XX", back="Su 3-6 Inf Cadre")
        attack(scenario, "Attack 1512 at 9:1", 6)
        carry_out(scenario, defender)
        return verdicts(end(scenario))

    assert game(lambda g, unit: (g.flip(unit), g.move(unit, "1513"))) == []
    assert game(lambda g, unit: (g.eliminate(unit), g.put("1513", "Su 3-6 Inf Cadre"))) == []
    assert game(lambda g, unit: g.eliminate(unit)) == RESULT
    assert game(lambda g, unit: g.move(unit, "1513")) == RESULT


def test_no_advance_without_an_empty_hex():
    game, (attacker,), _ = front()
    attack(game, "Attack 1512 at 2:1", 2)
    game.move(attacker, "1512")
    assert verdicts(end(game)) == RESULT


def test_the_advance_is_one_hex():
    game, (attacker,), (defender,) = front()
    attack(game, "Attack 1512 at 2:1", 6)
    game.move(defender, "1412")
    game.move(attacker, "1512", "1513")
    assert verdicts(end(game)) == illegal("movement-allowance", "1513")


def test_a_two_dice_table():
    table = ["2d6,1:1,2:1", *(f"{roll},AS,{'DR' if roll == 9 else 'AS'}" for roll in range(2, 13))]
    game, _, (defender,) = front(tables={"crt": table})
    attack(game, "Attack 1512 at 2:1")
    game.roll(4, 5)
    assert owed(game) == ["1512"]
    game.move(defender, "1513")
    assert verdicts(end(game)) == owed(game) == []


def test_a_file_that_stops_before_the_result_is_carried_out_owes_it():
    game, _, _ = front()
    attack(game, "Attack 1512 at 2:1", 1)
    assert (verdicts(game), owed(game)) == ([], ["1512"])


def test_combat_with_no_declaration_is_one_doubt():
    game, (attacker,), (defender,) = front()
    begin(game, "Combat")
    game.roll(6)
    game.move(defender, "1513")
    game.move(attacker, "1512")
    assert verdicts(end(game)) == doubtful("attack-undeclared", "1512")


def test_a_concealed_unit_may_have_paid_the_exchange():
    game, _, (defender,) = front()
    hidden = game.put("1511", INFANTRY, masked_by="Axis")
    attack(game, "Attack 1512 at 2:1", 4)
    game.eliminate(defender, hidden)
    assert verdicts(end(game)) == doubtful("combat-result", "1512")


def test_attacks_on_unknown_terrain_are_one_doubt():
    game = field(complete=False, arctic=False)
    rows = (5, 10, 15, 20, 25)
    for row in rows:
        game.put(f"{row:02}11", INFANTRY), game.put(f"{row:02}12", RIFLES)
    for row in rows:
        attack(game, f"Attack {row:02}12 at 2:1 +0", 2)
    (finding,) = game.findings("doubtful")
    assert finding.message.startswith("5 attacks could not be verified")


def test_a_defender_that_was_restacked_still_defends():
    game, _, (bottom, _) = front([INFANTRY] * 2, [RIFLES, "Su 4-6 Inf XX"])
    spare = game.put("1512", "Su 0-6 Cons III")
    begin(game, "Combat")
    game.move([bottom, spare], "1512")
    game.say("Attack 1512 at 4:1")
    game.roll(1)
    assert verdicts(game) == ODDS
