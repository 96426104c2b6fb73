"""The smallest case of each fault that tests/generator brought to light."""

from tests.europa.field import CADRE, INFANTRY, PANZER, RIFLES, attack, begin, end, field, illegal, verdicts
from tests.europa.test_retreats import beaten

REGIMENT = "Ge 2-6* Inf III"


def test_the_unit_that_advanced_is_taken_to_have_attacked():
    game = field()
    *_, last = (game.put("1511", INFANTRY) for _ in range(3))
    game.put("1511", "Ge 2-3-6 Art III")
    victim = game.put("1512", "Su 7-6 Inf XX")
    attack(game, "Attack 1512 from 1511 at 2:1", 6)
    game.move(victim, "1513")
    game.move(last, "1512")
    assert verdicts(end(game)) == []


def test_a_doubt_is_not_cleared_by_leaving_out_a_unit_that_retreated():
    game = field()
    del game.settings["crt"]  # so that the typed result is all there is to go by
    attackers = [game.put("1511", "Ge 3-6* Inf III"), game.put("1511", "Ge 3-2-10* Pz III")]
    attackers += [game.put("1511", "Ge 1-10* mot Inf II") for _ in range(5)]
    game.put("1512", "Su 5-6 Inf XX")
    attack(game, "Attack 1512 from 1511 at 2:1 +2 = AR")
    game.move(attackers, "1510")
    assert end(game).illegal() == []


def test_an_advance_is_not_judged_as_the_retreat_from_an_earlier_attack():
    game = field()
    first, second = game.put("1511", INFANTRY), game.put("1511", INFANTRY)
    game.put("1512", RIFLES)
    victim = game.put("1611", RIFLES)
    game.say("Axis combat phase")
    game.say("Attack 1512 from 1511 at 2:1; Attack 1611 from 1511 at 2:1")
    game.roll(1)
    game.roll(6)
    game.move(first, "1410")
    game.move(victim, "1711")
    game.move(second, "1611")
    game.say("Axis exploitation phase")
    assert verdicts(game) == []


def test_understated_odds_do_not_hide_an_overstated_modifier():
    game = field()
    game.put("1511", INFANTRY)
    game.put("1512", RIFLES)
    attack(game, "Attack 1512 from 1511 at 1:1 +2", 1)
    assert verdicts(end(game)) == illegal("combat-odds", "1512")


def test_a_stack_that_retreats_to_the_wrong_hex_is_one_mistake():
    game, *units = beaten(defenders=[RIFLES] * 2)
    game.move(units, "1514")
    assert verdicts(end(game)) == illegal("retreat-priority", "1514")


def test_a_positive_modifier_does_not_hide_the_attacking_hexes():
    game = field()
    game.put("1511", PANZER)
    game.put("1513", PANZER)
    game.put("1512", "Su 10-6 Inf XX")
    attack(game, "Attack 1512 from 1511 at 2:1 +3")
    game.say("AS")
    assert verdicts(end(game)) == illegal("combat-odds", "1512")


def test_a_roll_between_two_attacks_is_the_second_ones_when_players_roll_first():
    game = field()
    for row in ("15", "20"):
        game.put(f"{row}11", INFANTRY)
        game.put(f"{row}12", RIFLES)
    begin(game, "Combat")
    for row, die in (("15", 1), ("20", 3)):
        game.roll(die)
        game.say(f"Attack {row}12 from {row}11 at 2:1")
    assert verdicts(end(game)) == illegal("combat-result", "1512")


def test_a_retreat_into_an_emptied_hex_is_no_advance():
    game = field()
    game.put("1511", INFANTRY)
    beaten_back = game.put("1412", REGIMENT)
    victim = game.put("1512", RIFLES)
    game.put("1312", "Su 1-6* Inf X")
    attack(game, "Attack 1512 at 2:1", 6)
    game.move(victim, "1513")
    game.say("Attack 1312 at 2:1")
    game.roll(1)
    game.move(beaten_back, "1512")
    assert "combat-result" not in [rule for _, rule, _ in verdicts(end(game))]


def test_a_loss_on_retreating_into_a_hex_is_not_the_result_of_the_attack_on_it():
    game, unit = beaten(friends=["1412"], enemies=["1513"])
    game.move(unit, "1412")
    game.flip(unit)
    game.say("Attack 1412 from 1513 at 2:1")
    game.roll(3)
    assert verdicts(end(game)) == []


def test_a_needless_retreat_into_a_zoc_is_one_mistake_though_it_is_paid_for():
    game, unit = beaten()
    game.move(unit, "1411")
    game.flip(unit)
    assert verdicts(end(game)) == illegal("retreat-priority", "1411")


def test_a_retreat_by_the_recalled_rule_raises_no_doubt_about_friends():
    game, unit = beaten(friends=["1412"], enemies=["1513"])
    game.move(unit, "1612")
    game.flip(unit)
    assert verdicts(end(game)) == []


def test_a_division_finds_a_hex_full_that_would_hold_its_cadre():
    game, unit = beaten("1412,sea,", "1612,sea,", "1413,sea,", "1613,sea,", friends=["1513"] * 3, enemies=["1515"])
    game.move(unit, "1513", "1514")
    game.flip(unit)
    assert verdicts(end(game)) == []


def test_an_undeclared_retreat_is_judged_by_the_zocs_of_its_moment():
    game = field()
    game.put("1511", INFANTRY)
    victim, blocker = game.put("1512", RIFLES), game.put("1514", INFANTRY, back=CADRE)
    game.put("1515", RIFLES)
    begin(game, "Combat")
    game.move(blocker, "1313")
    game.roll(6)
    game.move(victim, "1513")
    assert [rule for _, rule, _ in verdicts(end(game))] == ["attack-undeclared"]


def test_second_thoughts_about_a_retreat_do_not_begin_the_other_sides_turn():
    game = field()
    attacker, victim = game.put("1508", INFANTRY), game.put("1512", RIFLES)
    game.move(attacker, "1511")
    game.say("Attack 1512 from 1511 at 2:1")
    game.roll(6)
    game.move(victim, "1516", "1513")
    assert verdicts(game) == []
    assert not any("Allied" in period.label for period in game.result().coverage.timeline)


def test_motorized_infantry_at_u2_may_still_be_neutral():
    game = field()
    game.put("1511", "Ge 6-10 mot Inf XX")
    game.put("1511", "U-2")
    game.put("1511", PANZER)
    game.put("1512", "Su 12-6 Inf XX")
    attack(game, "Attack 1512 from 1511 at 1:1 +3", 1)
    assert end(game).illegal() == []


def test_many_overruns_are_shared_out_without_a_doubt():
    game = field()
    starts, victims = ("1410", "1510", "1610"), ("1312", "1412", "1512", "1612", "1712", "1812")
    tanks = [game.put(starts[number % 3], f"{PANZER} {number}") for number in range(6)]
    pickets = [game.put(place, "Su 1-6* Inf X") for place in victims]
    begin(game, "Movement")
    for tank, picket, place in zip(tanks, pickets, victims, strict=True):
        game.eliminate(picket)
        game.move(tank, "1511", place)
    begin(game, "Combat")
    assert verdicts(game) == []


def test_an_enemy_move_that_opens_a_log_is_out_of_turn_if_the_turn_goes_on():
    game = field()
    own, enemy = game.put("1005", INFANTRY), game.put("2020", RIFLES)
    begin(game, "Movement")
    game.move(own, "1006")
    game.next_file()
    game.move(enemy, "2023")
    begin(game, "Combat")
    assert verdicts(game) == illegal("movement-allowance", "2023")
