"""Combat with masked units, results left to the other player, and units dragged before their time."""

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
from vassal_umpire.core.pieces import Face

AT_2_TO_1 = "Attack 1512 from 1511 at 2:1"
AR, AS, DR = 1, 2, 6


def duel(masked_by=None, **settings):
    game = field(**settings)
    return game, game.put("1511", INFANTRY, back=CADRE), game.put("1512", RIFLES, masked_by=masked_by)


def test_an_advance_into_a_masked_defenders_hex_is_no_move():
    game, ours, theirs = duel(masked_by="Allied")
    attack(game, AT_2_TO_1, DR)
    game.move(theirs, "1513")
    game.move(ours, "1512")
    assert verdicts(end(game)) == doubtful("attack-undeclared", "1512")


def test_a_retreat_from_a_masked_defender_is_no_move():
    game, ours, _ = duel(masked_by="Allied")
    attack(game, AT_2_TO_1, AR)
    game.move(ours, "1510")
    assert verdicts(end(game)) == doubtful("attack-undeclared", "1512")


def test_a_retreat_from_a_masked_attacker_is_no_move():
    game = field()
    game.put("1511", INFANTRY, masked_by="Axis")
    theirs = game.put("1512", RIFLES)
    begin(game, "Combat")
    game.move(theirs, "1513")
    assert verdicts(end(game)) == doubtful("attack-undeclared", "1512")


@pytest.mark.parametrize(("roll", "expected"), [(DR, []), (AS, illegal("combat-result", "1512"))])
def test_a_defender_unmasked_after_the_declaration_is_judged(roll, expected):
    game, ours, theirs = duel(masked_by="Allied")
    attack(game, AT_2_TO_1)
    game.alter(theirs, Face(RIFLES))
    game.roll(roll)
    game.move(theirs, "1513")
    game.move(ours, "1512")
    assert verdicts(end(game)) == expected


def test_with_no_tracker_the_advance_on_a_masked_defender_is_free():
    game = field()
    ours, theirs = game.put("1505", INFANTRY), game.put("1512", RIFLES, masked_by="Allied")
    game.move(ours, "1511")
    game.move(theirs, "1513")
    game.move(ours, "1512")
    assert game.illegal() == []


def test_the_attacker_may_play_on_past_a_defender_who_has_yet_to_retreat():
    game, ours, _ = duel()
    tanks = game.put("1508", PANZER)
    attack(game, AT_2_TO_1, DR)
    game.move(ours, "1512")
    end(game).move(tanks, "1518")
    begin(game, "Initial", "Allied")
    assert (verdicts(game), owed(game)) == ([], ["1512"])


def test_a_defender_who_never_leaves_is_one_breach():
    game, ours, _ = duel()
    attack(game, AT_2_TO_1, DR)
    game.move(ours, "1512")
    end(game).next_file()
    for phase in ("Initial", "Movement", "Combat"):
        begin(game, phase, "Allied")
    assert verdicts(game) == illegal("combat-result", "1512")


def test_the_advance_may_wait_for_the_retreat():
    game, ours, theirs = duel()
    attack(game, AT_2_TO_1, DR)
    end(game).next_file()
    game.move(theirs, "1513")
    game.move(ours, "1512")
    assert verdicts(game) == []


def test_a_doomed_defender_has_no_zoc_against_a_later_retreat():
    game, _, _ = duel()
    game.put("1511", f"{INFANTRY} 2")
    repulsed = game.put("1413", f"{INFANTRY} 3")
    game.put("1414", f"{RIFLES} 2")
    attack(game, "Attack 1512 from 1511 at 4:1", 6)
    game.say("Attack 1414 from 1413 at 2:1")
    game.roll(AR)
    game.move(repulsed, "1412")
    assert verdicts(end(game)) == []


@pytest.mark.parametrize(
    ("roll", "attacker", "defender", "expected"),
    [(DR, (), ["1513"], []), (AR, ["1510"], (), []), (AS, ["1511"], (), []), (AS, (), (), ["combat-result"])],
)
def test_attackers_may_be_dropped_on_the_defender_first(roll, attacker, defender, expected):
    game, ours, theirs = duel()
    begin(game, "Combat")
    game.move(ours, "1512")
    game.say(AT_2_TO_1)
    game.roll(roll)
    game.move(theirs, *defender)
    game.move(ours, *attacker)
    assert [rule for _, rule, _ in verdicts(end(game))] == expected


def test_a_zoc_costs_a_division_only_its_full_side():
    game = field()
    for place in ("1511", "1513"):
        game.put(place, f"Su 7-6 Inf XX {place}")
    theirs = game.put("1512", INFANTRY, back=CADRE)
    attack(game, "Attack 1512 from 1511 and 1513 at 2:1", DR, side="Allied")
    game.eliminate(theirs)
    assert verdicts(game) == illegal("combat-result", "1512")


def test_artillery_two_hexes_away_is_a_doubt():
    game, _, theirs = duel()
    game.put("1510", "Ge 5-6 Art X")
    game.put("1510", "Ge 2-6 Inf III")
    attack(game, "Attack 1512 from 1511 and 1510 at 4:1", 3)
    game.move(theirs, "1513")
    assert verdicts(end(game)) == doubtful("combat-result", "1512")


def test_a_second_round_of_attacks_in_exploitation_is_a_doubt():
    game, _, _ = duel()
    tanks, victim = game.put("1005", PANZER), game.put("1012", f"{RIFLES} 2")
    attack(game, AT_2_TO_1, AS)
    end(game).move(tanks, "1011")
    game.say("Attack 1012 from 1011 at 3:1")
    game.roll(6)
    game.eliminate(victim)
    assert verdicts(game) == doubtful("attack-out-of-phase", "1012")


@pytest.mark.parametrize(
    ("enable", "start", "retreat", "expected"),
    [
        (["astell-overrun"], "1510", "1513", []),
        (["astell-overrun"], "1410", "1412", []),
        (["astell-overrun"], "1410", "1611", []),
        ([], "1510", "1513", illegal("overrun-odds", "1512")),
    ],
)
def test_a_rolled_overrun_by_units_dropped_on_the_victim(enable, start, retreat, expected):
    game = field(enable=enable)
    ours = [game.put(start, f"Ge 6-10 mot Inf XX {n}") for n in range(3)]
    theirs = game.put("1512", RIFLES)
    begin(game, "Movement")
    game.move(ours, "1512")
    game.say("Overrun 1512 at 6:1")
    game.roll(1)
    game.move(theirs, retreat)
    begin(game, "Combat")
    assert verdicts(game) == expected


@pytest.mark.parametrize(
    ("enemy", "goal", "expected"),
    [
        ("2530", "1011", []),
        ("2530", "1012", illegal("movement-allowance", "1012")),
        ("1205", "1012", doubtful("movement-allowance", "1012")),
    ],
)
def test_saves_a_game_turn_apart_allow_each_side_one_turn(enemy, goal, expected):
    game = field()
    ours = game.put("1005", INFANTRY)
    game.put(enemy, RIFLES)
    game.next_file()
    game.unlogged(ours, goal)
    game.tracker("Aug II 41", "Axis", "Initial")
    assert verdicts(game) == expected


def test_the_soviets_reduced_limit_is_not_called_a_mountains():
    game = field(game="a-winter-war")
    for n in range(3):
        game.put("1010", f"{RIFLES} {n}")
    assert "reduced stacking limit" in game.findings("illegal")[0].message


def test_a_new_logs_attack_may_roll_what_the_last_log_ended_on():
    game, _, _ = duel()
    game.put("1011", f"{INFANTRY} 2")
    victim = game.put("1012", f"{RIFLES} 2")
    attack(game, AT_2_TO_1, AS)
    game.next_file()
    game.say("Attack 1012 from 1011 at 2:1")
    game.roll(AS)
    game.eliminate(victim)
    assert verdicts(end(game)) == illegal("combat-result", "1012")
