import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sturm.table import block, game, missing, several, verdicts
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.routes import Allowance, routes

TOO_FAR = ["illegal movement-allowance"]


def moved(phase, name, *route, **options):
    scenario = game(phase, **options)
    scenario.move(scenario.put(route[0], f"German {name}"), *route[1:])
    return scenario


@pytest.mark.parametrize(
    ("kind", "rate"),
    [(kind, 1) for kind in ("Infantry", "Mountain", "Security", "Shock", "Amphibious")]
    + [(kind, 2) for kind in ("Armor", "Cavalry", "Mechanized", "Airborne")],
)
def test_rates(kind, rate):
    road = ["Warsaw", "Minsk", "Smolensk", "Tula"]
    start = road[::-1] if kind == "Amphibious" else road  # inland, where it cannot embark
    assert verdicts(moved("movement", f"{kind} B2", start[0], start[rate])) == []
    assert verdicts(moved("movement", f"{kind} B2", start[0], start[rate + 1])) == TOO_FAR


def test_only_the_end_of_a_move_counts():
    assert verdicts(moved("movement", "Infantry C2", "Berlin", "Moscow", "North Sea", "Warsaw")) == []
    assert verdicts(moved("movement", "Infantry C2", "Berlin", "Warsaw", "Minsk")) == TOO_FAR


def test_a_move_is_carried_into_the_next_log():
    scenario = game()
    infantry = scenario.put("Berlin", "German Infantry C2")
    scenario.phase("Summer 1941", "Axis", "Movement")
    scenario.move(infantry, "Warsaw")
    scenario.next_file()
    scenario.move(infantry, "Minsk")
    assert verdicts(scenario) == TOO_FAR


@pytest.mark.parametrize("route", [("Budapest", "Kiev"), ("Berlin", "Rome")])
def test_stops(route):
    assert verdicts(moved("movement", "Armor A3", *route)) == ["illegal terrain-stop"]
    assert verdicts(moved("movement", "Cavalry C1", *route)) == []
    assert verdicts(moved("movement", "Airborne A2", *route)) == []


def test_a_way_round_is_enough():
    assert verdicts(moved("movement", "Armor A3", "Minsk", "Pripet", "Kiev")) == []


def test_unknown_terrain_on_the_way_is_a_doubt():
    scenario = moved("movement", "Armor A3", "Budapest", "Kiev", without=["Pripet"])
    assert (verdicts(scenario), missing(scenario)) == (["doubtful movement-allowance"], ["the terrain of Pripet"])


@pytest.mark.parametrize(("quality", "actions"), [("A", 3), ("B", 2), ("C", 1)])
def test_exploitation_by_quality(quality, actions):
    road = ["Paris", "Ruhr", "Berlin", "Warsaw", "Minsk"]
    assert verdicts(moved("exploitation", f"Infantry {quality}2", "Paris", road[actions])) == []
    assert verdicts(moved("exploitation", f"Infantry {quality}2", "Paris", road[actions + 1])) == TOO_FAR


def test_quality_d_does_not_exploit():
    assert verdicts(moved("exploitation", "Armor D1", "Paris", "Ruhr")) == ["illegal exploitation-unit"]


def test_the_length_of_an_action_is_a_setting():
    route = ("exploitation", "Armor C2", "Paris", "Berlin")
    assert missing(moved(*route)) == ["sturm.action"]
    assert verdicts(moved(*route, action="full rate")) == []
    assert verdicts(moved(*route, action="one territory")) == TOO_FAR


def test_actions_add_up_over_exploitation_phases():
    scenario = game()
    infantry = scenario.put("Paris", "German Infantry B2")
    for number, territory in enumerate(["Ruhr", "Berlin", "Warsaw"], 1):
        scenario.phase("Summer 1941", "Axis", f"Exploitation {number}")
        scenario.move(infantry, territory)
    assert scenario.illegal() == [("movement-allowance", "Warsaw")]


@pytest.mark.parametrize("name", ["Armor A3", "Cavalry B2", "Airborne A2"])
def test_exploitation_and_marsh(name):
    assert verdicts(moved("exploitation", name, "Kiev", "Pripet")) == []
    assert verdicts(moved("exploitation", name, "Pripet", "Kiev")) == ["illegal marsh-exploitation"]
    assert verdicts(moved("movement", name, "Pripet", "Kiev")) == []


def test_loose_ends_of_exploitation_are_doubts():
    doubt = ["doubtful movement-allowance"]
    assert verdicts(moved("exploitation", "Cavalry C1", "Budapest", "Kiev", action="full rate")) == doubt
    assert verdicts(moved("exploitation", "Armor B3", "Berlin", "Rome", action="full rate")) == doubt
    assert verdicts(moved("exploitation", "Armor", "Berlin", "Warsaw")) == doubt


def test_coasts():
    assert verdicts(moved("movement", "Armor A3", "Paris", "London")) == ["illegal prohibited-terrain"]
    assert verdicts(moved("movement", "Armor A3", "Paris", "North Sea")) == ["illegal prohibited-terrain"]
    assert verdicts(moved("movement", "Amphibious B2", "Paris", "London")) == []
    assert verdicts(moved("movement", "Amphibious B2", "Tula", "London")) == ["illegal prohibited-terrain"]
    assert verdicts(moved("movement", "Airborne A2", "Paris", "London")) == ["doubtful prohibited-terrain"]
    assert verdicts(moved("redeployment", "Armor A3", "Lyon", "Tripoli")) == []
    assert verdicts(moved("redeployment", "Infantry D1", "Paris", "Moscow")) == []


def test_the_table_corrects_the_shapes():
    assert verdicts(moved("movement", "Infantry C2", "Rome", "Sicily")) == []
    assert verdicts(moved("movement", "Infantry C2", "Riga", "Moscow")) == TOO_FAR


def test_unconfirmed_borders_accuse_only_where_no_strait_could_help():
    assert missing(moved("movement", "Infantry C2", "Rome", "Sicily", without=["borders"])) == ["sturm.borders"]
    assert missing(moved("movement", "Infantry C2", "Minsk", "Kiev", without=["borders"])) == ["sturm.borders"]
    assert verdicts(moved("movement", "Infantry C2", "Minsk", "Tula", without=["borders"])) == TOO_FAR


def test_with_no_phase_a_whole_turn_is_allowed_and_the_rest_is_one_doubt():
    assert verdicts(moved("", "Armor B3", "Paris", "Tula")) == []
    scenario = game()
    scenario.tracker("Summer 1941", "Axis", "Movement")
    scenario.move(several(scenario, "Paris", "German Infantry C2", 3), "Tula")
    assert (verdicts(scenario), missing(scenario)) == (["doubtful movement-allowance"], ["phase"])


def test_the_chat_gives_the_phase():
    scenario = game()
    infantry = scenario.put("Berlin", "German Infantry C2")
    scenario.say("Axis movement phase")
    scenario.move(infantry, "Warsaw")
    scenario.say("no exploitation for me")
    scenario.move(infantry, "Minsk")
    assert verdicts(scenario) == TOO_FAR


def test_dice_between_two_moves_may_mean_a_new_phase():
    scenario = game("movement")
    infantry = scenario.put("Berlin", "German Infantry C2")
    scenario.move(infantry, "Warsaw")
    scenario.roll(3)
    scenario.move(infantry, "Minsk")
    assert verdicts(scenario) == ["doubtful movement-allowance"]


def test_a_hidden_block_is_judged_only_once_it_is_revealed():
    scenario = game("movement")
    scenario.put("Ruhr", "German Infantry C2")
    hidden = scenario.put("Paris", "", masked_by="Axis")
    scenario.move(hidden, "Tula")
    assert verdicts(scenario) == []
    scenario.phase("Summer 1941", "Axis", "Combat")
    scenario.alter(hidden, block("German Armor A3"))
    assert verdicts(scenario) == TOO_FAR


@pytest.mark.parametrize(("port", "capacity"), [("minor", 1), ("major", 2), ("", 0)])
def test_port_capacity(port, capacity):
    for number in range(max(capacity, 1), capacity + 2):
        scenario = game("redeployment", edit=("Libya,0,minor", f"Libya,0,{port}"))
        scenario.move(several(scenario, "Rome", "German Infantry C2", number), "Tripoli")
        assert verdicts(scenario) == ["illegal port-capacity"] * (number > capacity)


def test_a_neutral_is_no_land_bridge_and_an_enemy_port_is_shut():
    scenario = game("redeployment")
    scenario.move(several(scenario, "Berlin", "German Infantry C2", 2), "Oslo")
    assert scenario.illegal() == [("port-capacity", "Oslo")]
    scenario = game("redeployment")
    scenario.put("Tripoli", "British Infantry C2")
    scenario.move(scenario.put("Rome", "German Infantry C2"), "Tripoli")
    assert verdicts(scenario) == ["illegal port-capacity", "doubtful wrong-phase"]


def test_a_contested_fortress_is_no_port():
    for besieged in (False, True):
        scenario = game("redeployment", side="Soviets", edit=("Kiev,Kharkov,river", "Kiev,Crimea,none"))
        scenario.table("sturm.borders", "Rostov,Crimea,none")
        scenario.put("Crimea", "German Infantry C2")
        scenario.put("Sevastopol", "Russian Infantry C2")
        several(scenario, "Sevastopol", "German Infantry C2", besieged)
        scenario.move(scenario.put("Leningrad", "Russian Infantry C2"), "Sevastopol")
        assert ("illegal port-capacity" in verdicts(scenario)) == besieged


BOARD = Board(game().case())
LAND = st.sampled_from(BOARD.territories)


@given(LAND, st.integers(1, 2), st.booleans())
def test_routes_agree_with_trying_every_walk(origin, rate, cavalry):
    first = set(BOARD.overland(origin))
    passable = [place for place in first if cavalry or BOARD[place].terrain not in ("marsh", "mountain")]
    expected = first | {far for place in passable for far in BOARD.overland(place) if rate == 2}
    allowance = Allowance(rate, True, 0, cavalry)
    reached = {goal for goal in BOARD.territories if routes(BOARD, origin, goal, allowance)}
    assert reached - {origin} == expected - {origin}


@given(LAND, LAND, st.sampled_from(["movement", "exploitation"]), st.sampled_from(["territories", "borders"]))
def test_a_missing_table_never_makes_a_legal_move_illegal(origin, goal, phase, table):
    route = (phase, "Armor B3", origin.name, goal.name)
    assert moved(*route).illegal() or not moved(*route, without=[table]).illegal()
