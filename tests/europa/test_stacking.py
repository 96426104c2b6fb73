from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.europa.field import INFANTRY, RIFLES, begin, doubtful, field, illegal, verdicts
from vassal_umpire.api import UmpireError

REGIMENT, BATTALION, GUNS = "Ge 2-6 Inf III", "Ge 1-8 Eng II", "Ge 2-3-6 Art III"
GUN_BATTALION, GUN_DIVISION = "Ge 1-2-6 Art II", "Ge 8-4-6 Art XX"
OVER, MAYBE = illegal("stacking-limit", "1010"), doubtful("stacking-limit", "1010")


def stack(game, *names):
    for name in names:
        game.put("1010", name)
    return game


@pytest.mark.parametrize(
    ("edition", "terrain", "units", "expected"),
    [
        ("case-white", "mountain", [REGIMENT] * 6 + [GUNS] * 2, []),
        ("case-white", "clear", [BATTALION] * 7, OVER),
        ("marita-merkur", "clear", [REGIMENT] * 3 + ["Ge 3-6 Inf Cadre"] * 3, []),
        ("marita-merkur", "clear", [REGIMENT] * 4, OVER),
        ("fall-of-france", "mountain", [INFANTRY] * 2 + [REGIMENT] * 2 + [GUNS], []),
        ("fall-of-france", "mountain", [INFANTRY] * 3, OVER),
        ("fall-of-france", "clear", [INFANTRY] * 3 + [GUN_DIVISION], MAYBE),
        ("scorched-earth", "clear", [INFANTRY] * 3 + [REGIMENT] * 3 + [GUN_DIVISION], []),
        ("scorched-earth", "clear", [INFANTRY] * 3 + [REGIMENT] * 3 + [GUN_DIVISION, GUNS], OVER),
        ("scorched-earth", "mountain", [INFANTRY] * 2 + [REGIMENT] * 2 + [GUNS] * 2, MAYBE),
        ("scorched-earth", "arctic", [INFANTRY] * 2, OVER),
        ("balkan-front", "clear", [REGIMENT] * 6 + [GUNS] * 2, []),
        ("a-winter-war", "clear", [RIFLES] * 3, OVER),
        ("a-winter-war", "clear", [RIFLES] * 3 + ["Su 7 Army"], []),
        ("a-winter-war", "arctic", [RIFLES] * 2 + ["Su 7 Army"], OVER),
        ("second-front", "clear", [BATTALION] * 9 + [GUN_BATTALION] * 4, []),
        ("second-front", "clear", [BATTALION] * 10, OVER),
        ("second-front", "arctic", [INFANTRY] * 2, MAYBE),
        ("second-front", "clear", [INFANTRY] * 3 + ["Ge Me109F 7F5 1/7", "Ge 0-1-0 Pos AA", "Fort"], []),
        ("barbarossa-unleashed", "clear", [INFANTRY] * 4 + [GUN_DIVISION], []),
        ("barbarossa-unleashed", "clear", [INFANTRY] * 4 + [BATTALION], OVER),
        ("drang-nach-osten", "clear", [INFANTRY] * 3 + [BATTALION] * 3 + ["Ge 1-R RR Art III"], []),
        ("drang-nach-osten", "clear", [INFANTRY] * 3 + [BATTALION] * 4, OVER),
        ("drang-nach-osten", "clear", ["Ge 6-8 Mtn XX"] * 3 + ["Ge 8-10 mot Inf XX"] * 2, []),
        ("drang-nach-osten", "clear", ["Ge 9-10 Pz XX"] * 4, MAYBE),
        ("drang-nach-osten", "clear", ["Ru 4-6 Inf XX"] * 4, OVER),
        ("drang-nach-osten", "clear", ["Fi 4-6 Inf XX"] * 5, []),
        ("drang-nach-osten", "clear", [RIFLES] * 4, OVER),
        ("drang-nach-osten", "partial city", [RIFLES] * 4, []),
        ("drang-nach-osten", "partial city", [RIFLES] * 5, OVER),
        ("drang-nach-osten", "full city", [RIFLES] * 5, []),
        ("drang-nach-osten", "city", [RIFLES] * 5, MAYBE),
        ("drang-nach-osten", "clear", ["Su 12-9-8 Mech XXX"] + ["Su 9-7-8 Tank XXX"] * 2, []),
        ("drang-nach-osten", "clear", ["Su 12-9-8 Mech XXX"] * 2, OVER),
        ("drang-nach-osten", "arctic", [INFANTRY], []),
        ("drang-nach-osten", "arctic", [REGIMENT] * 2, OVER),
    ],
)
def test_each_edition(edition, terrain, units, expected):
    assert verdicts(stack(field(f"1010,{terrain},", game=edition), *units)) == expected


@pytest.mark.parametrize(("turn", "expected"), [("Sep II 42", OVER), ("Oct I 42", [])])
def test_stacking_points_rise_with_the_date(turn, expected):
    assert verdicts(stack(field(game="drang-nach-osten", turn=turn), *[RIFLES] * 4)) == expected


def test_stacking_points_with_no_date_are_doubtful():
    game = stack(field(game="drang-nach-osten"), *[RIFLES] * 4)
    game.tracker()
    assert [fact.subject for fact in game.findings("doubtful")[0].missing] == ["turn"]


@given(st.lists(st.sampled_from([INFANTRY, REGIMENT, BATTALION, GUNS, GUN_BATTALION, GUN_DIVISION]), max_size=8))
def test_second_front_agrees_with_trying_every_way_to_fill_the_slots(units):
    def res(name):
        return {"XX": 3, "III": 1, "II": 0.5}[name.split()[-1]]

    def fits(homes):
        first, small, guns = ([u for u, home in zip(units, homes, strict=True) if home == slot] for slot in range(3))
        guns_fit = guns == [GUN_DIVISION] or (all("Art" in u for u in guns) and sum(map(res, guns)) <= 2)
        return len(first) <= 3 and all(res(u) < 3 for u in small) and sum(map(res, small)) <= 3 and guns_fit

    game = stack(field(), *units)
    game.put("2020", INFANTRY)
    assert verdicts(game) == ([] if any(map(fits, product(range(3), repeat=len(units)))) else OVER)


def test_the_finding_names_the_slots_and_what_is_left_over():
    (finding,) = stack(field(), *(f"{INFANTRY} {n}" for n in range(1, 5)), GUNS).findings("illegal")
    assert finding.working[0] == f"3 units of any kind: {INFANTRY} 1, {INFANTRY} 2 and {INFANTRY} 3"
    assert finding.working[-1] == f"Left over: {INFANTRY} 4"


@pytest.mark.parametrize(("divisions", "expected"), [(2, []), (3, MAYBE), (4, OVER)])
def test_unknown_terrain_convicts_only_what_no_terrain_allows(divisions, expected):
    assert verdicts(stack(field(complete=False, arctic=False), *[INFANTRY] * divisions)) == expected


def test_stacks_that_only_the_arctic_would_forbid_are_one_doubt():
    game = field(complete=False, game="scorched-earth")
    for place in ("1010", "1010", "1212", "1212"):
        game.put(place, INFANTRY)
    assert verdicts(game) == doubtful("stacking-limit", None)


def test_learned_terrain_is_doubtful_at_most():
    game = stack(field(complete=False, arctic=False), *[INFANTRY] * 3)
    game.table("learned", "hex,feature,towards,confidence", "1010,mountain,,0.99")
    assert verdicts(game) == MAYBE


def test_another_editions_stacking_can_be_used():
    assert verdicts(stack(field(stacking={"edition": "Barbarossa Unleashed"}), *[INFANTRY] * 4)) == []


def test_slots_can_be_stated_in_the_settings():
    own = {"regular": [{"takes": "any", "units": 1}, {"takes": "artillery", "res": 1}]}
    assert verdicts(stack(field(stacking=own), INFANTRY, GUNS)) == []
    assert verdicts(stack(field(stacking=own), INFANTRY, REGIMENT)) == OVER


def test_a_misspelt_slot_is_an_error():
    with pytest.raises(UmpireError, match="Did you mean 'artillery'"):
        stack(field(stacking={"regular": [{"takes": "artilery", "units": 1}]}), INFANTRY).result()


def test_holding_boxes_and_the_dead_pile_are_not_hexes():
    game = stack(field(), INFANTRY)
    for place in ("Eliminated", "Holding box") * 5:
        game.put(place, INFANTRY)
    assert verdicts(game) == []


def test_a_linked_box_stands_in_its_markers_hex():
    game = stack(field(links={"Holding box": "Ge 4 Corps"}), INFANTRY, INFANTRY)
    marker = game.put("1009", "Ge 4 Corps")
    game.put("Holding box", INFANTRY), game.put("Holding box", INFANTRY)
    begin(game, "Movement")
    game.move(marker, "1010")
    begin(game, "Combat")
    assert verdicts(game) == OVER


def test_a_file_that_stops_in_mid_phase_is_doubtful_until_the_phase_ends():
    game = stack(field(), *[INFANTRY] * 3)
    fourth = game.put("1009", INFANTRY)
    begin(game, "Movement")
    game.move(fourth, "1010")
    assert "fix before the phase ends" in game.findings("doubtful")[0].message
    begin(game, "Combat")
    begin(game, "Exploitation")
    begin(game, "Initial", "Allied")
    assert verdicts(game) == OVER


def test_a_slip_of_the_tracker_does_not_end_the_phase():
    game = stack(field(), *[INFANTRY] * 3)
    fourth = game.put("1009", INFANTRY)
    begin(game, "Movement")
    game.move(fourth, "1010")
    begin(game, "Combat")
    begin(game, "Movement")
    game.move(fourth, "1011")
    begin(game, "Combat")
    assert verdicts(game) == []


def test_a_nation_that_may_have_changed_sides_is_a_doubt():
    units = ("It 4-6 Inf XX", "Br 3-8 Inf X")
    assert verdicts(stack(field(), *units)) == illegal("enemy-hex", "1010")
    assert verdicts(stack(field(turn="Jun I 44"), *units)) == doubtful("enemy-hex", "1010")
    assert verdicts(stack(field(turn="Jun I 44", sides={"Italian": "Allied"}), *units)) == []


def test_with_no_unit_recognised_nothing_is_called_clean():
    result = stack(field(), "Dragon").result()
    assert result.exit_code == 2
    assert result.coverage.unrecognised == {"Dragon": 1}
