from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.europa.field import INFANTRY, PANZER, RIFLES, begin, doubtful, field, illegal, moved, verdicts

TOO_FAR = "movement-allowance"


def walk(unit, *route, start="1005", terrain=(), markers=(), **settings):
    game = field(*terrain, **settings)
    piece = game.put(start, unit)
    for marker in markers:
        game.put(start, marker)
    return moved(game, piece, *route)


def wall(feature, column=6):
    return [f"{row:02}{column:02},{feature}," for row in range(1, 30)]


@pytest.mark.parametrize(
    ("unit", "furthest"),
    [(INFANTRY, "1008"), ("Ge 6-8 Mtn XX", "1011"), (PANZER, "1010"), ("Ge 2-3-6 Art III", "1006")],
)
def test_each_class_pays_its_own_column(unit, furthest):
    assert verdicts(walk(unit, furthest, terrain=wall("mountain"))) == []
    beyond = f"{int(furthest) + 1:04}"
    assert verdicts(walk(unit, beyond, terrain=wall("mountain"))) == illegal(TOO_FAR, beyond)


COSTS = {"clear": 1, "woods": 2, "mountain": 4, "sea": inf}
PATCH = [f"{row:02}{column:02}" for row in range(1, 7) for column in range(1, 8)]


@given(st.lists(st.sampled_from(list(COSTS)), min_size=len(PATCH), max_size=len(PATCH)), st.sampled_from(PATCH[1:]))
def test_the_search_agrees_with_relaxing_every_hex(kinds, goal):
    ground = dict(zip(PATCH, kinds, strict=True)) | {"0101": "clear"}

    def touching(name):
        row, column = int(name[:2]), int(name[2:])
        slant = (column, column + 1) if row % 2 == 0 else (column - 1, column)
        cells = [(row, column - 1), (row, column + 1), *((row + up, at) for up in (-1, 1) for at in slant)]
        return [f"{r:02}{c:02}" for r, c in cells if f"{r:02}{c:02}" in ground]

    spent = dict.fromkeys(PATCH, inf) | {"0101": 0}
    for _ in PATCH:
        for name in PATCH:
            spent[name] = min(spent[name], *(spent[other] + COSTS[ground[name]] for other in touching(name)))
    game = field(*(f"{name},{kind}," for name, kind in ground.items()), "*,sea,", complete=False)
    moved(game, game.put("0101", INFANTRY), goal)
    assert (game.illegal() == []) == (spent[goal] <= 6)


def test_one_hex_is_always_allowed():
    assert verdicts(walk("Ge 1-2 Inf III", "1006", terrain=["1006,mountain,"])) == []
    assert verdicts(walk("Ge 0-2-0* Port Fort", "1006")) == illegal(TOO_FAR, "1006")


def test_an_all_sea_hexside_cannot_be_crossed():
    shore = [f"1005,sea,{other}" for other in ("1004", "1006", "0905", "0906", "1105", "1106")]
    assert verdicts(walk(INFANTRY, "1006", terrain=shore)) == illegal("prohibited-terrain", "1006")


def test_supply_halves_the_allowance_though_the_marker_is_lifted_first():
    game = field()
    unit, marker = game.put("1005", INFANTRY), game.put("1005", "U-2")
    begin(game, "Movement")
    game.remove(marker)
    game.move(unit, "1009")
    assert verdicts(game) == illegal(TOO_FAR, "1009")


def test_a_marker_applies_only_to_the_units_beneath_it():
    game = field()
    game.put("1005", INFANTRY), game.put("1005", "U-2")
    assert verdicts(moved(game, game.put("1005", INFANTRY), "1011")) == []


@pytest.mark.parametrize(("stated", "expected"), [(None, doubtful), (True, illegal), (False, lambda *_: [])])
def test_halving_at_u1_is_a_doubt_until_stated(stated, expected):
    settings = {} if stated is None else {"movement": {"halved-at-u1": stated}}
    assert verdicts(walk(PANZER, "1012", markers=["U-1"], **settings)) == expected(TOO_FAR, "1012")


def test_leaving_an_overstack_costs_two():
    assert verdicts(walk(INFANTRY, "1009", markers=["Overstack"], enable=["overstack"])) == []
    assert verdicts(walk(INFANTRY, "1010", markers=["Overstack"], enable=["overstack"])) == illegal(TOO_FAR, "1010")


def test_weather_is_by_turn_and_zone():
    def game(zone):
        scenario = field(
            *(row for column in range(5, 12) for row in wall(zone, column)),
            tables={"chart": ["feature,motorized,other,weather", "clear,2,2,mud"]},
            weather={"default": "clear", "Aug I 41": {"B": "mud"}},
        )
        return moved(scenario, scenario.put("1005", INFANTRY), "1010")

    assert verdicts(game("zone C")) == []
    assert verdicts(game("zone B")) == illegal(TOO_FAR, "1010")


def test_an_unknown_cost_counts_as_the_cheapest():
    (finding,) = walk(INFANTRY, "1011", terrain=wall("forest")).findings("doubtful")
    assert [fact.subject for fact in finding.missing] == ["forest"]
    assert verdicts(walk(INFANTRY, "1012", terrain=wall("forest"))) == illegal(TOO_FAR, "1012")


def test_learned_terrain_makes_a_move_doubtful_at_most():
    game = walk(INFANTRY, "1011", complete=False)
    game.table("learned", "hex,feature,towards", *(row for n in range(5, 12) for row in wall("woods", n)))
    assert verdicts(game) == doubtful(TOO_FAR, "1011")


def test_moves_that_need_rail_or_sea_are_one_doubt():
    game = field(complete=False, arctic=False)
    units = {game.put(f"{row:02}02", INFANTRY): f"{row:02}30" for row in range(1, 21)}
    begin(game, "Movement")
    for unit, goal in units.items():
        game.move(unit, goal)
    (finding,) = game.findings("doubtful")
    assert finding.message == "20 moves need rail or sea or air movement."
    assert game.illegal() == []


def railway(first, last):
    return [f"10{column:02},rail,10{column + 1:02}" for column in range(first, last)]


def test_a_railway_makes_a_long_move_a_doubt_and_a_stated_rate_settles_it():
    assert verdicts(walk(INFANTRY, "1030", terrain=railway(5, 30))) == doubtful(TOO_FAR, "1030")
    assert verdicts(walk(INFANTRY, "2030", terrain=railway(5, 30))) == illegal(TOO_FAR, "2030")
    assert verdicts(walk(INFANTRY, "1030", terrain=railway(5, 30), movement={"rail-rate": 5})) == []
    assert verdicts(walk(INFANTRY, "1030", terrain=railway(5, 30), movement={"rail-rate": 4})) == illegal(
        TOO_FAR, "1030"
    )


def test_ports_and_parachutes_make_a_long_move_a_doubt():
    assert verdicts(walk(INFANTRY, "2530", terrain=["1006,port,", "2530,port,"])) == doubtful(TOO_FAR, "2530")
    assert verdicts(walk("Ge 3-5* Para III", "2530")) == doubtful(TOO_FAR, "2530")
    assert verdicts(walk("Ge 3-5* Para III", "2530", movement={"modes": []})) == illegal(TOO_FAR, "2530")


def test_a_breakdown_inherits_the_mps_spent():
    def breakdown(goal):
        game = field()
        division = game.put("1005", INFANTRY)
        begin(game, "Movement")
        game.move(division, "1009", "Holding box")
        regiments = [game.put("1009", "Ge 2-6 Inf III") for _ in range(3)]
        game.move(regiments[0], goal)
        return game

    assert verdicts(breakdown("1011")) == []
    assert verdicts(breakdown("1012")) == illegal(TOO_FAR, "1012")


def test_mps_carry_over_a_handover_in_mid_phase():
    game = field()
    unit = game.put("1005", INFANTRY)
    begin(game, "Movement")
    game.move(unit, "1009")
    game.next_file()
    game.move(unit, "1012")
    assert verdicts(game) == illegal(TOO_FAR, "1012")


def test_a_gap_between_logs_is_not_also_a_move():
    game = field()
    unit = game.put("1005", INFANTRY)
    begin(game, "Movement")
    game.next_file()
    game.unlogged(unit, "1020")
    game.move(unit, "1024")
    assert verdicts(game) == doubtful("log-gap", None)


def test_the_other_side_may_not_move():
    game = field()
    game.put("1005", INFANTRY)
    assert verdicts(moved(game, game.put("2020", RIFLES), "2022")) == illegal(TOO_FAR, "2022")


def test_nobody_marches_in_the_combat_phase():
    game = field()
    unit = game.put("1005", INFANTRY)
    begin(game, "Movement"), begin(game, "Combat")
    game.move(unit, "1007")
    assert verdicts(game) == illegal(TOO_FAR, "1007")


def test_enemy_units_block_the_way_and_concealed_ones_make_a_doubt():
    def game(**how):
        scenario = field(*(row for row in wall("sea") if row[:4] != "1006"), disable=["zoc", "admin-movement"])
        scenario.put("1006", RIFLES, **how)
        return moved(scenario, scenario.put("1005", INFANTRY), "1007")

    assert verdicts(game()) == illegal(TOO_FAR, "1007")
    assert verdicts(game(masked_by="Allied")) == doubtful(TOO_FAR, "1007")


def test_administrative_movement_doubles_clear_terrain():
    assert verdicts(walk(INFANTRY, "1017", disable=[])) == []
    assert verdicts(walk(INFANTRY, "1018", disable=[])) == illegal(TOO_FAR, "1018")


@pytest.mark.parametrize(("settings", "expected"), [({}, doubtful), ({"admin-movement": {"strict": True}}, illegal)])
def test_administrative_movement_next_to_the_enemy(settings, expected):
    game = field(disable=[], **settings)
    game.put("1016", RIFLES)
    assert verdicts(moved(game, game.put("1005", INFANTRY), "1015")) == expected(TOO_FAR, "1015")
