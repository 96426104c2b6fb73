import pytest

from tests.sturm.table import block, game, missing, verdicts
from vassal_umpire.plugins.sturm.board import Board

VIOLATION = ["doubtful neutrality-violation"]


def moved(name, origin, goal, *chat, **options):
    scenario = game("movement", **options)
    piece = scenario.put(origin, name)
    for line in chat:
        scenario.say(line)
    scenario.move(piece, goal)
    return scenario


def test_entering_a_neutral():
    assert verdicts(moved("German Infantry C2", "Ruhr", "Bern")) == VIOLATION
    assert verdicts(moved("German Cavalry C2", "Lyon", "Tyrol")) == VIOLATION
    assert verdicts(moved("German Armor A3", "Lyon", "Ruhr")) == []
    assert verdicts(moved("German Infantry C2", "Ruhr", "Bern", "Germany declares war on Switzerland")) == []
    assert verdicts(moved("German Infantry C2", "Ruhr", "Bern", "Should I invade Switzerland?")) == VIOLATION


def test_a_hidden_block_in_a_neutral_is_listed_as_not_checked():
    scenario = game("movement")
    scenario.put("Berlin", "German Infantry C2")
    scenario.move(scenario.put("Ruhr", "", masked_by="Axis"), "Bern")
    assert verdicts(scenario) == []
    assert any("What entered Switzerland" in gap for gap in scenario.result().coverage.not_checked)


def test_an_inclined_nation_is_a_road_but_not_a_base():
    assert verdicts(moved("German Infantry C2", "Warsaw", "Budapest")) == []
    assert verdicts(moved("Russian Infantry C2", "Pripet", "Budapest", side="Soviets")) == VIOLATION
    for origin, expected in (("Budapest", VIOLATION), ("Warsaw", [])):
        scenario = game("movement")
        scenario.put("Pripet", "Russian Infantry C2")
        scenario.move(scenario.put(origin, "German Armor A3"), "Pripet")
        assert verdicts(scenario) == expected


def test_aligned_and_conquered_nations_are_open():
    assert verdicts(moved("Italian Infantry D1", "Rome", "Tyrol")) == []
    assert verdicts(moved("German Infantry C2", "Berlin", "Warsaw")) == []


def test_passive_blocks_stay_put_until_attacked():
    assert verdicts(moved("Swedish Infantry C2", "Stockholm", "Oslo")) == ["illegal neutral-move"]
    assert verdicts(moved("Hungarian Infantry D1", "Budapest", "Warsaw")) == ["illegal neutral-move"]
    assert verdicts(moved("Hungarian Infantry D1", "Budapest", "Warsaw", "Hungary joins the Axis")) == []
    scenario = game("movement")
    swedes = scenario.put("Stockholm", "Swedish Infantry C2")
    scenario.move(scenario.put("Oslo", "German Infantry C2"), "Stockholm")
    scenario.phase("Summer 1941", "Allies", "Movement")
    scenario.move(swedes, "Oslo")
    assert verdicts(scenario) == VIOLATION


def test_status_by_date():
    assert verdicts(moved("Italian Infantry D1", "Rome", "Sicily", season="Spring 1940")) == ["illegal neutral-move"]
    assert verdicts(moved("Italian Infantry D1", "Rome", "Sicily", season="Summer 1940")) == []
    assert verdicts(moved("Italian Infantry D1", "Rome", "Sicily", season="Summer")) == []
    assert verdicts(moved("American Infantry C2", "Paris", "Lyon", season="Fall 1939")) == ["illegal neutral-move"]
    assert verdicts(moved("American Infantry C2", "Paris", "Lyon", season="Fall 1944")) == []


def test_all_three_sides_oppose_each_other():
    scenario = game("movement", side="Allies")
    scenario.put("Smolensk", "Russian Infantry C2")
    scenario.move(scenario.put("Minsk", "British Security D1"), "Smolensk")
    assert verdicts(scenario) == ["illegal security-alone"]


def said(*lines, **options):
    scenario = game("movement", **options)
    piece = scenario.put("Berlin", "German Infantry C2")
    for line in lines:
        scenario.say(line)
    scenario.move(piece, "Warsaw")
    return scenario


def test_ops_limit():
    # Berlin 3, Rome 1, the Ruhr 1 and inclined Hungary 1. Paris's HQ is devastated, and Sweden is neutral.
    assert verdicts(said("I spend 6 Ops")) == []
    assert missing(said("I spend 7 Ops")) == ["the control of Kharkov", "the control of Rostov"]
    assert verdicts(said("I spend 20 Ops")) == ["illegal ops-limit"]
    assert verdicts(said("I spend 4 ops", "using 3 ops")) == ["doubtful ops-limit"]
    assert verdicts(said("If only I could spend 20 ops")) == []


def test_ops_marker_and_lost_resources():
    scenario = game("production")
    scenario.put("Force Pool", block("Soviet Ops", Ops=5))
    for territory in ("Kharkov", "Rostov", "Ruhr"):
        scenario.put(territory, "German Infantry C2")
    (found,) = scenario.findings("illegal")
    assert (found.rule, found.working[0][:12]) == ("ops-limit", "Moscow 2 = 2")


CLIMATE = {
    "Central Europe": "dry, dry, dry mud, snow",
    "Western Europe": "dry, dry, dry mud, snow",
    "Eastern Europe": "dry mud, dry, dry mud, snow",
    "Northern Europe": "dry mud, dry, dry mud, snow",
    "Southern Europe": "dry, dry, dry mud, mud snow",
    "North Africa": "dry, dry, dry, dry",
}


@pytest.mark.parametrize("theatre", CLIMATE)
def test_weather(theatre):
    for season, allowed in zip(("Spring", "Summer", "Autumn", "Winter"), CLIMATE[theatre].split(","), strict=True):
        for weather in ("dry", "mud", "snow"):
            scenario = said(f"Weather in {theatre}: {weather}", season=f"{season} 1941")
            assert verdicts(scenario) == ["illegal impossible-weather"] * (weather not in allowed)


def test_weather_talk_and_early_rolls_are_not_breaches():
    assert verdicts(said("I hope for snow in Eastern Europe")) == []
    scenario = said()
    scenario.say("Eastern Europe mud, Southern Europe dry")
    assert verdicts(scenario) == ["doubtful impossible-weather"]
    scenario.phase("Autumn 1941", "Axis", "Movement")
    assert verdicts(scenario) == []


def test_weather_marker():
    scenario = game("movement")
    marker = scenario.put("Baltic Sea", block("Central Europe weather", Weather="Mud"))
    infantry = scenario.put("Berlin", "German Infantry C2")
    scenario.move(infantry, "Warsaw")
    assert verdicts(scenario) == ["doubtful impossible-weather"]
    scenario.alter(marker, block("Central Europe weather", Weather="Snow"))
    assert verdicts(scenario) == ["illegal impossible-weather"]


def test_theatres():
    case = game().case()
    theatres = [Board(case).theatre(case.place(name)) for name in ("Ruhr", "Tripoli", "Sevastopol", "Oslo", "Sicily")]
    assert theatres == ["Central Europe", "North Africa", "Eastern Europe", "Northern Europe", "Southern Europe"]
