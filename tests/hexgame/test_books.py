"""Every change to a piece in play is explained by the rules, or is a finding."""

import pytest

from tests.europa.field import CADRE, INFANTRY, PANZER, RIFLES, attack, begin, doubtful, field, illegal, verdicts

BOX, DEAD, FAR = "Holding box", "Eliminated", "2535"
DIVISION = f"{INFANTRY} 45"
TOO_FAR = "movement-allowance"


def on_foot():
    """With a division in 1005, and an enemy far from it."""
    game = field(movement={"modes": []})
    return game, game.put("1005", DIVISION, CADRE), game.put("2020", f"{RIFLES} 3", "Su 1-6 Inf Cadre")


def phases(game, *names, side="Axis", turn="Aug I 41"):
    for name in names:
        begin(game, name, side, turn)


def over(game):
    begin(game, "Initial", "Allied")
    return verdicts(game)


def by_a_box(game, unit, where):
    game.move(unit, BOX, where)


def by_the_dead_pile(game, unit, where):
    game.move(unit, DEAD, where)


def under_a_mask(game, unit, where):
    face = game.mask(unit, "Axis")
    game.move(unit, where)
    game.alter(unit, face)


def redrawn(game, unit, where):
    game.remove(unit)
    game.put(where, DIVISION, CADRE)


def drawn_and_then_deleted(game, unit, where):
    game.put(where, DIVISION, CADRE)
    game.remove(unit)


WAYS = [by_a_box, by_the_dead_pile, under_a_mask, redrawn, drawn_and_then_deleted]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("where", "expected"), [("1011", []), ("1012", illegal(TOO_FAR, "1012")), (FAR, illegal(TOO_FAR, FAR))]
)
def test_a_move_out_of_sight_is_judged_by_its_ends(way, where, expected):
    game, unit, _ = on_foot()
    phases(game, "Movement")
    way(game, unit, where)
    assert over(game) == expected


def test_short_hops_under_a_mask_add_up():
    game, unit, _ = on_foot()
    phases(game, "Movement")
    under_a_mask(game, unit, "1009")
    under_a_mask(game, unit, "1013")
    assert over(game) == illegal(TOO_FAR, "1013")


@pytest.mark.parametrize(("where", "expected"), [("1011", []), (FAR, illegal(TOO_FAR, FAR))])
def test_a_unit_may_stay_masked_until_the_combat_phase(where, expected):
    game, unit, _ = on_foot()
    phases(game, "Movement")
    face = game.mask(unit, "Axis")
    game.move(unit, where)
    phases(game, "Combat")
    game.alter(unit, face)
    assert over(game) == expected


def test_a_unit_that_is_boxed_in_one_phase_is_followed_into_the_next():
    game, unit, _ = on_foot()
    phases(game, "Initial")
    game.move(unit, BOX)
    phases(game, "Movement")
    game.move(unit, FAR)
    assert over(game) == illegal(TOO_FAR, FAR)


def test_half_an_overstack_under_a_mask_is_a_doubt_that_names_nobody():
    game = field()
    units = [game.put(where, f"{INFANTRY} {n}") for n, where in enumerate(["1010", "1010", "1009", "1009"], 1)]
    phases(game, "Movement")
    game.move(units[2:], "1010")
    game.mask(units[2], "Axis"), game.mask(units[3], "Axis")
    assert over(game) == doubtful("stacking-limit", "1010")
    assert set(game.findings("doubtful")[0].units) == {f"{INFANTRY} 1", f"{INFANTRY} 2"}


@pytest.mark.parametrize("phase", ["Initial", "Movement", "Combat", "Exploitation"])
@pytest.mark.parametrize("harm", ["eliminate", "remove", "flip", "box", "swap"])
def test_a_distant_enemy_is_not_harmed_unnoticed(phase, harm):
    game, _, enemy = on_foot()
    phases(game, phase)
    if harm == "box":
        game.move(enemy, BOX)
    elif harm == "swap":
        game.remove(enemy), game.put("2020", "Su 2-6 Inf XX 3")
    else:
        getattr(game, harm)(enemy)
    assert [place for _, _, place in over(game)] == ["2020"]


@pytest.mark.parametrize(("phase", "expected"), [("Initial", []), ("Movement", doubtful("unit-restored", "1005"))])
def test_a_cadre_is_rebuilt_in_the_initial_phase(phase, expected):
    game = field()
    unit = game.put("1005", f"{CADRE} 45", DIVISION)
    phases(game, phase)
    game.flip(unit)
    assert over(game) == expected


@pytest.mark.parametrize(
    ("phase", "source", "is_quiet"),
    [
        ("Initial", BOX, True),
        ("Initial", DEAD, True),
        ("Movement", BOX, True),
        ("Movement", DEAD, False),
        ("Combat", BOX, False),
    ],
)
def test_arrivals_have_their_phases(phase, source, is_quiet):
    game, _, _ = on_foot()
    unit = game.put(source, f"{PANZER} 7")
    phases(game, phase)
    game.move(unit, "0505")
    assert over(game) == ([] if is_quiet else doubtful("unit-arrived", "0505"))


def test_a_breakdown_and_an_assembly_are_quiet_and_a_swap_for_more_is_not():
    game, unit, _ = on_foot()
    phases(game, "Movement")
    game.move(unit, BOX)
    parts = [game.put("1005", f"Ge 2-6* Inf III {n}") for n in (130, 133, 135)]
    phases(game, "Combat", "Exploitation")
    phases(game, "Initial", "Movement", side="Allied")
    phases(game, "Initial", "Movement", turn="Aug II 41")
    game.move(parts, "1009", BOX)
    game.move(unit, "1009")
    assert verdicts(game) == []
    phases(game, "Combat", "Exploitation", turn="Aug II 41")
    game.remove(unit), game.put("1009", f"{PANZER} 7")
    assert verdicts(game) == doubtful("unit-restored", "1009")


@pytest.mark.parametrize("comes_back", ["attacker", "defender"])
def test_a_loss_may_not_be_undone_in_the_same_player_turn(comes_back):
    game = field()
    attacker, defender = game.put("1511", DIVISION, CADRE), game.put("1512", f"{RIFLES} 3")
    attack(game, "Attack 1512 at 2:1", 4)
    game.eliminate(defender), game.flip(attacker)
    phases(game, "Exploitation")
    if comes_back == "attacker":
        game.flip(attacker)
    else:
        game.move(defender, "1514")
    assert over(game) == illegal("unit-restored", "1511" if comes_back == "attacker" else "1514")


@pytest.mark.parametrize(("where", "expected"), [("2020", doubtful("fort-removed", "2020")), ("1008", [])])
def test_a_fort_goes_only_when_its_hex_is_reached(where, expected):
    game, unit, _ = on_foot()
    fort = game.put(where, "Fort")
    phases(game, "Movement")
    game.move(unit, "1011")
    game.remove(fort)
    assert over(game) == expected


def test_the_tracker_wound_on_and_back_gives_no_second_move():
    game, unit, _ = on_foot()
    for turn, where in (("Aug I 41", "1011"), ("Aug II 41", "1017")):
        phases(game, "Movement", turn=turn)
        game.move(unit, where)
    phases(game, "Movement", "Combat")
    assert over(game) == illegal(TOO_FAR, "1017")


def test_the_tracker_wound_to_the_other_side_and_back_gives_no_second_move():
    game, unit, _ = on_foot()
    tanks = game.put("0505", f"{PANZER} 7")
    phases(game, "Movement")
    game.move(unit, "1011")
    phases(game, "Combat", "Exploitation")
    game.move(tanks, "0507")
    phases(game, "Initial", "Movement", side="Allied")
    phases(game, "Movement")
    game.move(unit, "1017")
    assert over(game) == illegal(TOO_FAR, "1017")


def test_two_turns_with_the_other_sides_between_are_two_turns():
    game, unit, enemy = on_foot()
    phases(game, "Movement")
    game.move(unit, "1011")
    phases(game, "Movement", side="Allied")
    game.move(enemy, "2022")
    phases(game, "Movement", turn="Aug II 41")
    game.move(unit, "1017")
    assert verdicts(game) == []


@pytest.mark.parametrize(("result", "severity"), [("DR", "doubtful"), ("DE", "illegal")])
def test_a_typed_result_needs_a_roll(result, severity):
    game = field()
    game.put("1511", DIVISION)
    defender = game.put("1512", f"{RIFLES} 3")
    attack(game, f"1512 (2:1 = {result})")
    game.move(defender, "1513" if result == "DR" else DEAD)
    assert over(game) == [(severity, "combat-result", "1512")]


@pytest.mark.parametrize(("spare", "expected"), [([1], []), ([1, 2, 1], doubtful("stray-rolls", "1512"))])
def test_rolls_for_nothing_before_an_attack(spare, expected):
    game = field()
    game.put("1511", DIVISION), game.put("1512", f"{RIFLES} 3")
    phases(game, "Combat")
    for die in spare:
        game.roll(die)
    game.say("Attack 1512 at 2:1")
    game.roll(2)
    assert over(game) == expected


def test_infantry_may_not_exploit_by_rail():
    game = field(*(f"10{row:02},rail,10{row + 1:02}" for row in range(5, 20)), movement={"rail-rate": 6})
    unit = game.put("1005", DIVISION)
    phases(game, "Movement", "Combat", "Exploitation")
    game.move(unit, "1020")
    assert over(game) == illegal("exploitation-unit", "1020")


@pytest.mark.parametrize(("is_surrounded", "expected"), [(False, []), (True, illegal("combat-result", "1512"))])
def test_a_retreat_that_is_hidden_in_a_move_still_needs_a_free_hex(is_surrounded, expected):
    game = field(movement={"modes": []})
    game.put("1511", DIVISION), game.put("1513" if is_surrounded else "0505", f"{INFANTRY} 46")
    defender = game.put("1512", f"{RIFLES} 3")
    attack(game, "Attack 1512 from 1511 at 2:1", 6)
    phases(game, "Exploitation")
    game.next_file()
    phases(game, "Initial", "Movement", side="Allied")
    game.move(defender, "1212")
    phases(game, "Combat", side="Allied")
    assert verdicts(game) == expected


def test_a_unit_that_advanced_does_not_attack_again():
    game = field()
    attacker, defender = game.put("1511", DIVISION), game.put("1512", f"{RIFLES} 3")
    game.put("1612", f"{RIFLES} 4")
    attack(game, "Attack 1512 at 2:1", 6)
    game.move(defender, "1513"), game.move(attacker, "1512")
    game.say("Attack 1612 from 1512 at 2:1")
    game.roll(2)
    assert over(game) == illegal("combat-odds", "1612")


def test_support_from_aircraft_that_are_all_dead_is_a_doubt():
    game = field()
    game.put("1511", DIVISION), game.put(DEAD, "Ge 2B3 Ju87B")
    defender = game.put("1512", f"{RIFLES} 3")
    attack(game, "Attack 1512 at 9:1 with 20 air", 6)
    game.eliminate(defender)
    assert over(game) == doubtful("combat-result", "1512")
