"""Published rulings and examples from The Europa Magazine, errata sheets and game reports."""

from tests.europa.field import INFANTRY, PANZER, RIFLES, attack, begin, end, field, illegal, moved, verdicts
from tests.europa.test_movement import railway, walk, wall
from tests.europa.test_overruns import ODDS, RIVERS, overrun
from tests.europa.test_retreats import beaten


def working(attackers, defenders, *terrain, **settings):
    game = field(*terrain, **settings)
    for place, names in (("1511", attackers), ("1512", defenders)):
        for name in names:
            game.put(place, name)
    odds = game.odds("1512")
    return odds.working[0].split(":")[0], odds.working[1].split(":")[0], odds.chat.partition(" at ")[2]


def test_t1_three_divisions_gather_from_three_hexes():
    force = [("Ge 9-10 Pz XX", "1008"), ("Ge 11-10 Pz XX", "1007"), (PANZER, "1009")]
    assert verdicts(overrun(force, [RIFLES])) == []


def test_t2_a_unit_waits_for_an_overrun_and_moves_on():
    game = field(*(row for row in wall("sea", 11) if row[:4] != "1011"))
    waiting, victim = game.put("1007", INFANTRY), game.put("1011", "Su 2-6 Inf X")
    game.put("1010", PANZER)
    begin(game, "Movement")
    game.move(waiting, "1010")
    game.eliminate(victim)
    game.move(waiting, "1013")
    assert verdicts(game) == []


def test_t3_t6_any_headquarters_gives_support():
    assert working([INFANTRY], ["Fr 2-6 Inf III", "Fr 0-6 Inf XX HQ"])[1] == "Defence 2"
    assert working([RIFLES], ["Fi 2-6 Inf III", "Fi 0-6 HQ"], game="a-winter-war")[1] == "Defence 2"


def test_t4_t8_position_antiaircraft_gives_no_support_and_no_antitank_effect():
    assert working([PANZER], ["Fr 2-6 Inf III", "Fr 0-0 Pos AA"])[1:] == ("Defence 1", "9:1 +3")


def test_t5_rail_march_rail_entrains_twice_and_rounds_up_each_time():
    rules = {"terrain": railway(5, 16) + railway(17, 30), "movement": {"rail-rate": 10, "entrain": 1}}
    assert verdicts(walk(INFANTRY, "1027", **rules)) == []
    assert verdicts(walk(INFANTRY, "1028", **rules)) == illegal("movement-allowance", "1028")


def test_t7_excess_artillery_with_no_defence():
    stack = ["Ge 1-6 Inf II", "Ge 2-0-6 Art III"]
    assert working([RIFLES], stack, game="fall-of-france")[1] == "Defence 1"
    assert working([RIFLES], stack, game="scorched-earth")[1] == "Defence 1 to 2"


def test_t11_no_unit_goes_first_to_cancel_a_zoc_for_another():
    scene = {"enemies": ["1513"], "retreat": {"friends-cancel-zoc": True}}
    game, first, second = beaten(defenders=[RIFLES, "Su 3-6* Inf X"], **scene)
    game.move(first, "1412")
    game.flip(first)
    game.move(second, "1412")
    assert verdicts(end(game)) == illegal("retreat-loss", "1412")


SNOW = {"game": "marita-merkur", "weather": "snow"}


def test_t12_artillery_uses_a_road_through_mountains_in_snow():
    road = ["1005,road,1006", "1006,road,1007"]
    assert walk("Ge 2-3-6 Art III", "1007", terrain=wall("mountain") + road, **SNOW).illegal() == []
    assert walk("Ge 2-3-6 Art III", "1006", terrain=wall("mountain"), **SNOW).illegal() == [
        ("prohibited-terrain", "1006")
    ]


def test_t13_motorized_units_may_leave_a_mountain_in_snow():
    game = field("1005,mountain,", **SNOW)
    assert moved(game, game.put("1005", PANZER), "1006").illegal() == []


def test_t14_but_are_eliminated_if_only_mountains_are_open():
    mountains = [f"{place},mountain," for place in ("1411", "1412", "1513", "1611", "1612")]
    game, unit = beaten(*mountains, defenders=["Su 3-8* mot Inf X"], **SNOW)
    game.eliminate(unit)
    assert end(game).illegal() == []


def test_t15_greeks_have_no_mountain_bonus_with_other_nations():
    def game(second):
        scenario = field("1512,mountain,", game="marita-merkur")
        for place, name in (("1511", "Gr 6-6 Mtn XX"), ("1511", second), ("1512", "It 4-6 Inf XX")):
            scenario.put(place, name)
        attack(scenario, "Attack 1512 at 3:1 +0", 2, side="Allied")
        return scenario.illegal()

    assert game("Gr 6-6 Mtn XX") == []
    assert game("Br 6-6 Mtn XX") == [("combat-odds", "1512")]


def test_t17_a_soviet_major_city_is_a_dot_city_on_the_first_turn():
    sappers, first_turn = ["Ge 5-8* Aslt Eng III"], {"game": "scorched-earth", "turn": "Jun II 41"}

    def strength(attackers, defenders):
        game = field("1512,major city,", **first_turn)
        game.tracker("Jun II 41")
        game.put("1511", attackers[0]), game.put("1512", defenders[0])
        return game.odds("1512").working[0].split(":")[0]

    assert strength(sappers, [RIFLES]) == "Attack 5"
    assert strength(["Su 5-8* Aslt Eng III"], [INFANTRY]) == "Attack 10"


def test_t18_an_armour_bonus_may_not_be_given_up():
    game = field()
    game.put("1511", PANZER), game.put("1512", RIFLES)
    attack(game, "Attack 1512 at 3:1 +0", 1)
    assert verdicts(end(game)) == illegal("combat-odds", "1512")


def test_t19_t20_distant_artillery_and_ships_add_nothing_to_a_defence():
    game = field()
    for place, name in (("1511", INFANTRY), ("1512", "Br 2-8 Inf X"), ("1514", "Br 4-6 Art X"), ("1513", "Br 4 pt TF")):
        game.put(place, name)
    assert game.odds("1512").working[1].startswith("Defence 1:")


def test_t21_a_panzer_division_against_one_or_two_rifle_divisions():
    assert working(["Ge 12-10 Pz XX"], [RIFLES] * 2, game="scorched-earth")[2] == "2:1 +3"
    assert working(["Ge 12-10 Pz XX"], [RIFLES], game="scorched-earth")[2] == "4:1 +3"


def test_t22_seven_points_stop_sixty():
    assert verdicts(overrun(["Ge 20-10 Pz XX"] * 3, ["Su 6-6 Inf XX"], game="scorched-earth")) == []
    assert verdicts(overrun(["Ge 20-10 Pz XX"] * 3, ["Su 7-6 Inf XX"], game="scorched-earth")) == ODDS


def test_t23_motorized_infantry_is_neutral():
    assert working(["Ge 12-10 Pz XX", "Ge 6-10 mot Inf XX", "Ge 4-3-8 Pz II"], ["Su 4-6 Inf XX"])[2] == "5:1 +3"


def test_t24_forty_two_against_thirteen_and_air():
    game = field("1512,rough,", game="balkan-front")
    del game.settings["crt"]
    force = [game.put("1511", "It 14-6 Inf XX") for _ in range(3)]
    game.put("1512", "Gr 13-6 Inf XX")
    attack(game, "Attack 1512, 2.5 DAS: 2:1 -1 = AR", 2)
    game.move(force, "1510")
    assert verdicts(end(game)) == []


def test_t26_a_major_river_quarters():
    major = [row.replace("river", "major river") for row in RIVERS]
    assert "at 2.5:1" in overrun([PANZER], ["Su 2-6 Inf X"], major).findings("illegal")[0].message
