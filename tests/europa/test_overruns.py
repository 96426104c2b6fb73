"""With the worked examples of the article on Rule 13. Its figures are not at hand, so the hexes are made up."""

import pytest

from tests.europa.field import INFANTRY, PANZER, RIFLES, begin, doubtful, field, illegal, verdicts

ODDS, COST = illegal("overrun-odds", "1011"), illegal("overrun-cost", "1011")


def overrun(attackers, victims, terrain=(), then=(), side="Axis", markers=(), **settings):
    """From 1010 into 1011. An attacker is a name, or a name and the hex that it starts from."""
    game = field(*terrain, **settings)
    force = [game.put(*(("1010", each) if isinstance(each, str) else each[::-1])) for each in attackers]
    lost = [game.put("1011", name) for name in victims]
    for place, name in markers:
        game.put(place, name)
    begin(game, "Movement", side)
    game.move(force, "1010")
    game.eliminate(*lost)
    game.move(force[0], *then)
    game.move(force[-1], "1011") if len(force) > 3 else None
    begin(game, "Combat", side)
    return game


def test_figure_d_support():
    assert verdicts(overrun([PANZER], ["Br 2-8 Inf X"])) == []
    assert verdicts(overrun([PANZER], ["Br 2-8* Inf X"])) == ODDS


def test_ships_and_aircraft_add_nothing():
    help_at_hand = [("1011", "Br 4 pt Task Force"), ("1010", "Ge Ju87B 2D4 4-2/9")]
    assert verdicts(overrun(["It 5-8 mot Inf XX"] * 2, ["NZ 2-8 Inf X"], markers=help_at_hand)) == []
    assert verdicts(overrun(["It 9-8 mot Inf XX"], ["NZ 2-8 Inf X"], markers=help_at_hand)) == ODDS


FIGURE_H = [(PANZER, "1007"), ("Ge 5-3-10 Pz III", "1008"), ("Ge 5-3-8 mot Art III", "1009")]


def test_figure_h_three_units_meet_in_the_common_hex():
    assert verdicts(overrun(FIGURE_H, ["SA 2-8* Inf X"], then=["1015"])) == []
    (finding,) = overrun(FIGURE_H, ["SA 2-8* Inf X"], then=["1016"]).findings("illegal")
    assert [line.split(":")[0].split(" needs ")[1] for line in finding.working[:3]] == [
        *("11 MP, has 10", "5 MP, has 10", "4 MP, has 8")
    ]


FIGURE_I = [(name, "1009") for name in ("Br 8-7-8 Art [XX]", "Br 5-3-6 Aslt Eng Tank X", *["Br 3-8 Inf X"] * 2)]


def test_figure_i_the_port_fortification():
    assert verdicts(overrun(FIGURE_I, ["Ge 0-2-0* Port Fort"], side="Allied")) == []
    (finding,) = overrun(FIGURE_I, ["Ge 0-3-0* Port Fort"], side="Allied").findings("illegal")
    assert "at 7:1" in finding.message
    assert finding.working[0].startswith("Attack 21:")


FIGURE_J = [(PANZER, "0910"), (PANZER, "1110"), (PANZER, "1009")]
WOODS = ["1010,woods,", "1011,wooded rough,", "1009,river,1010"]


def test_figure_j_the_victim_has_no_zoc():
    assert verdicts(overrun(FIGURE_J, [RIFLES], WOODS, then=["1014"])) == []
    assert verdicts(overrun(FIGURE_J, [RIFLES], WOODS, then=["1016"])) == COST


def test_figure_k_other_zocs_still_count():
    game = overrun(FIGURE_J, [RIFLES], WOODS, markers=[("0911", RIFLES), ("1111", RIFLES)])
    assert verdicts(game) == COST
    assert "the others alone have 3.33:1" in game.findings("illegal")[0].message


@pytest.mark.parametrize(
    ("unit", "victim", "start"),
    [
        (PANZER, "Su 2-6 Inf X", 3),
        ("Ge 12-10 Pz XX", "Su 2-6 Inf X", 2),
        ("Ge 10-6 Inf XX", "Su 2-6 Inf X", 8),
        ("Ge 12-6 Inf XX", "Su 2-6 Inf X", 7),
    ],
)
def test_the_cost_table(unit, victim, start):
    assert verdicts(overrun([(unit, f"10{start:02}")], [victim])) == []
    assert verdicts(overrun([(unit, f"10{start - 1:02}")], [victim])) == COST


def test_the_terms_can_be_stated_in_the_settings():
    assert verdicts(overrun([INFANTRY], ["Su 2-6 Inf X"], overrun={"costs": {"7:1": 1}})) == []


def test_the_advance_is_optional_but_paid_for():
    assert verdicts(overrun([PANZER], ["Su 2-6 Inf X"], then=["1003"])) == []
    assert verdicts(overrun([PANZER], ["Su 2-6 Inf X"], then=["1002"])) == COST


def test_the_target_sets_the_stacking_limit_not_the_common_hex():
    force = ["Ge 8-10 mot Inf XX"] * 3
    arriving = [(name, "1009") for name in force]
    from_mountains = overrun(arriving, ["Su 2-6* Inf X"], ["1010,mountain,"], then=["1011"])
    assert verdicts(from_mountains) == []
    into_mountains = overrun(force, ["Su 2-6 Inf X"], ["1011,mountain,"])
    assert verdicts(into_mountains) == illegal("overrun-stacking", "1011")


def test_a_winter_wars_soviets_overrun_with_reduced_stacking():
    force = [("Su 4-6 Inf XX", "1009")] * 2 + [("Su 4-6 Inf XX", "0910")]
    game = overrun(force, ["Fi 2-6 Inf III"], then=["1011"], side="Allied", game="a-winter-war")
    assert game.illegal()[-1] == ("overrun-stacking", "1011")


RIVERS = [f"1011,river,{other}" for other in ("1010", "1012", "0911", "0912", "1111", "1112")]


def test_rivers_halve_unless_frozen():
    assert verdicts(overrun([PANZER], ["Su 2-6 Inf X"], RIVERS)) == ODDS
    assert overrun([PANZER], ["Su 2-6 Inf X"], RIVERS, weather="snow", frozen=True).illegal() == []


def test_another_common_hex_makes_it_legal():
    assert verdicts(overrun([PANZER], ["Su 2-6 Inf X"], RIVERS[:1])) == []


def test_a_causeway_is_a_major_river_and_amphibious_tanks_take_one_as_a_river():
    causeways, major = ([row.replace("river", kind) for row in RIVERS] for kind in ("causeway", "major river"))
    assert verdicts(overrun([PANZER] * 3, ["Su 2-6 Inf X"], causeways)) == ODDS
    assert overrun(["Ge 10-10* amph Tank X"] * 2, ["Su 2-6 Inf X"], major).illegal() == []


def test_a_road_lowers_the_cost_but_not_the_halving():
    terrain = ["1011,mountain,", "1010,road,1011"]
    assert verdicts(overrun([(PANZER, "1005")] * 2, ["Su 2-6 Inf X"], terrain)) == []
    assert verdicts(overrun([PANZER], ["Su 2-6 Inf X"], terrain)) == ODDS
    assert verdicts(overrun([PANZER] * 2, ["Su 2-6 Inf X"], terrain, weather="winter")) == COST


@pytest.mark.parametrize(
    ("markers", "expected"),
    [
        ([("1010", "U-1 black")], []),
        ([("1010", "U-1")], doubtful("overrun-odds", "1011")),
        ([("1010", "U-1 isolated")], ODDS),
        ([("1010", "U-2")], ODDS),
        ([("1010", "U-2"), ("1011", "U-2")], []),
    ],
)
def test_supply(markers, expected):
    assert verdicts(overrun([PANZER], ["Su 2-6 Inf X"], markers=markers)) == expected


@pytest.mark.parametrize("unit", ["Ge 5-8* Aslt Eng III", "Ge 5-8* Siege Art III"])
def test_assault_engineers_and_siege_artillery_are_doubled_in_a_major_city_but_not_a_fort(unit):
    force = [unit, "Ge 0-8 Inf III"]
    assert overrun(force, ["Su 2-6 Inf X"], ["1011,major city,"]).illegal() == []
    assert verdicts(overrun(force, ["Su 2-6 Inf X"], markers=[("1011", "Fort")])) == ODDS


def test_no_defence_is_twelve_to_one_for_any_attack_strength():
    assert verdicts(overrun([("Ge 1-6 Inf II", "1007")], ["Su 0-6 Cons III"] * 2)) == []
    assert verdicts(overrun(["Ge 0-6 Cons III"], ["Su 0-6 Cons III"])) == ODDS


def test_an_overrun_leaves_no_cadre():
    game = field()
    game.put("1010", "Ge 30-10 Pz XX")
    victim = game.put("1011", RIFLES, back="Su 1-6 Inf Cadre")
    begin(game, "Movement")
    game.flip(victim)
    game.move(victim, "1012")
    assert verdicts(game) == illegal("combat-result", "1011")


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, doubtful("movement-allowance", "1012")),
        ({"retreat": {"before-overrun": ["cavalry"]}}, []),
        ({"retreat": {"before-overrun": []}}, illegal("movement-allowance", "1012")),
    ],
)
def test_retreat_before_overrun_leaves_the_rest_to_be_overrun(settings, expected):
    game = field(**settings)
    game.put("1010", PANZER)
    horsemen, rest = game.put("1011", "Su 2-8* Cav X"), game.put("1011", "Su 2-6 Inf X")
    begin(game, "Movement")
    game.move(horsemen, "1012")
    game.eliminate(rest)
    assert verdicts(game) == expected


def landing(force, victim):
    game = field("1010,sea,")
    units, lost = [game.put("Holding box", name) for name in force], game.put("1011", victim)
    begin(game, "Movement", "Allied")
    game.move(units, "1011")
    game.eliminate(lost)
    begin(game, "Combat", "Allied")
    return game


def test_the_amphibious_examples():
    ordinary = ["Br 3-8 Inf X"] * 2 + ["Br 2-8 Inf X"] + ["Br 2-3-8 Eng X"] * 2 + ["Br 3-8 Mar Cdo X"]
    assert "at 6:1" in landing(ordinary, "Ge 1-6 Inf III").findings("illegal")[0].message
    strong = ["Br 6-4-10 amph Tank X"] * 2 + ["Br 3-8 Mar Cdo X"] * 4
    assert verdicts(landing(strong, "Ge 2-6 Inf III")) == []
    assert verdicts(landing(strong, "Ge 2-6* Inf III")) == ODDS


def test_an_airborne_overrun_is_made_within_the_hex():
    assert verdicts(landing(["Br 4-5 Para X"] * 3, "Ge 1-6 Inf III")) == []
    assert verdicts(landing(["Br 4-5 Para X"] * 2, "Ge 1-6 Inf III")) == ODDS


def test_a_unit_dragged_straight_past_may_have_made_the_overrun():
    game = field()
    tanks, victim = game.put("1007", PANZER), game.put("1011", "Su 2-6 Inf X")
    begin(game, "Movement")
    game.eliminate(victim)
    game.move(tanks, "1015")
    assert verdicts(game) == []


def run_through(targets, goal, spare=None):
    game = field()
    tanks, victims = game.put("1010", PANZER), [game.put(place, "Su 2-6 Inf X") for place in targets]
    if spare:
        game.put(spare, PANZER)
    begin(game, "Movement")
    for victim, place in zip(victims, targets, strict=True):
        game.eliminate(victim)
        game.move(tanks, place)
    game.move(tanks, goal)
    return game


def test_one_unit_pays_for_all_its_overruns():
    assert verdicts(run_through(["1011", "1012", "1013"], "1014")) == []
    assert verdicts(run_through(["1011", "1012", "1013"], "1015")) == illegal("overrun-cost", "1013")


def test_another_unit_may_have_made_one_of_them():
    assert verdicts(run_through(["1011", "1012", "1013"], "1015", spare="0908")) == []


def test_a_removal_far_from_any_enemy_is_no_overrun():
    game = field()
    game.put("1005", INFANTRY)
    withdrawn = game.put("2030", RIFLES)
    begin(game, "Movement")
    game.eliminate(withdrawn)
    assert verdicts(game) == doubtful("unit-removed", "2030")


def test_a_concealed_neighbour_may_have_helped():
    game = field()
    game.put("1010", PANZER), game.put("1010", PANZER, masked_by="Axis")
    victim = game.put("1011", "Su 2-6* Inf X")
    begin(game, "Movement")
    game.eliminate(victim)
    assert verdicts(game) == doubtful("overrun-odds", "1011")


def test_infantry_may_not_overrun_in_the_exploitation_phase():
    game = field()
    unit, victim = game.put("1010", "Ge 12-6 Inf XX"), game.put("1011", "Su 2-6 Inf X")
    begin(game, "Exploitation")
    game.eliminate(victim)
    assert verdicts(game) == illegal("exploitation-unit", "1011")
    game.move(unit, "1011")
    assert verdicts(game) == illegal("exploitation-unit", "1011")


def test_the_working_names_the_zoc_that_it_charges_for():
    game = field()
    game.put("1010", "Ge 10-4 Pz XX"), game.put("1111", "Su 3-6 Inf XX")
    victim = game.put("1011", "Su 2-6 Inf X")
    begin(game, "Movement")
    game.eliminate(victim)
    (finding,) = game.findings("illegal")
    assert finding.working[:3] == (
        "Ge 10-4 Pz XX needs 5 MP, has 4: 1011 clear 1 + ZOC 2 + overrun 2",
        "1010 is in the ZOC of Su 3-6 Inf XX in 1111",
        "1011 is in the ZOC of Su 3-6 Inf XX in 1111",
    )
