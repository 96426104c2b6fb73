import pytest

from tests.sturm.table import block, game, verdicts
from vassal_umpire.api import Face, Layer, UmpireError
from vassal_umpire.plugins.sturm.blocks import BlockReader


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        (Face("German 6th Infantry B2"), ("infantry", "Germany", "B", 2, None, "6")),
        (Face("", "soviet_tank-b3.png"), ("armor", "Russia", "B", 3, None, None)),
        (Face("Mountain Infantry 4", tabs=("Blocks", "Italian")), ("mountain", "Italy", None, None, None, None)),
        (block("x", Type="Cav", Quality="c", Firepower=1, Strength=2), ("cavalry", None, "C", 1, 2, None)),
        (Face("Armour", layers=(Layer("Steps", 1, ("step3.png",), ("",)),)), ("armor", None, None, None, 3, None)),
        (Face("Armour", layers=(Layer("Steps", 1, ("a.png",), ("",)),)), ("armor", None, None, None, None, None)),
        (block("x", Type="Cav", MaxSteps=3, _Degrees=270), ("cavalry", None, None, None, 2, None)),
        (block("x", Type="Cav", _Degrees=270), ("cavalry", None, None, None, None, None)),
    ],
)
def test_reading(face, expected):
    read = BlockReader(game().case())(face)
    assert (read.type, read.nation, read.quality, read.firepower, read.steps, read.designation) == expected


def test_the_table_names_what_the_module_does_not():
    scenario = game("exploitation")
    scenario.move(scenario.put("Berlin", "block 017"), "Warsaw")
    result = scenario.result()
    assert (result.exit_code, result.coverage.unrecognised) == (2, {"block 017": 1})
    scenario.table("sturm.blocks", "Block,Nation,Type,Combat", "Block 017,German,Panzer,d1")
    assert verdicts(scenario) == ["illegal exploitation-unit"]


def test_only_hidden_blocks_is_a_failure_to_check():
    scenario = game()
    scenario.put("Berlin", "", masked_by="Axis")
    assert "--as SIDE" in scenario.result().coverage.failures[0]


@pytest.mark.parametrize(("steps", "most", "legal"), [(3, 3, True), (4, 3, False), (5, "", False), (0, 4, False)])
def test_steps(steps, most, legal):
    scenario = game()
    scenario.put("Berlin", block("German Infantry C2", Steps=steps, MaxSteps=most))
    assert verdicts(scenario) == ([] if legal else ["illegal step-limit"])


@pytest.mark.parametrize(("phase", "expected"), [("production", []), ("combat", ["doubtful step-gain"])])
def test_gaining_steps(phase, expected):
    scenario = game(phase)
    piece = scenario.put("Berlin", block("German Infantry C2", Steps=2))
    scenario.alter(piece, block("German Infantry C2", Steps=3))
    assert verdicts(scenario) == expected


@pytest.mark.parametrize(
    ("where", "other", "verdict"),
    [
        ("Ruhr", "German 6th Infantry B3", "illegal"),
        ("Force Pool", "German 6th Infantry B3", "illegal"),
        ("Eliminated", "German 6th Infantry B3", ""),
        ("Ruhr", "Italian 6th Infantry D1", ""),
        ("Ruhr", "German 6th Armor A3", "doubtful"),
        ("Ruhr", "German 6th SS Infantry B3", ""),
        ("Ruhr", "German 6th Volks Infantry D1", "doubtful"),
    ],
)
def test_designations(where, other, verdict):
    scenario = game("production")
    old = scenario.put("Berlin", "German 6th Infantry C2")
    scenario.put("Warsaw", "German 9th Infantry C2")
    scenario.say("upgrading")
    scenario.put(where, other)
    assert verdicts(scenario) == [f"{verdict} two-versions"] * bool(verdict)
    scenario.remove(old)
    assert verdicts(scenario) == ([] if verdict else ["doubtful unexplained-loss"])


@pytest.mark.parametrize(("cost", "expected"), [("white", []), ("black", ["illegal rebuilt-unit"])])
@pytest.mark.parametrize("back", ["Ruhr", "Force Pool"])
def test_rebuilding(cost, expected, back):
    scenario = game("combat")
    piece = scenario.put("Berlin", block("German Airborne A2", CostColor=cost))
    scenario.put("Berlin", "Russian Infantry C2")
    scenario.roll(1)
    scenario.move(piece, "Eliminated", "Berlin", "Eliminated")
    assert verdicts(scenario) == []
    scenario.phase("Autumn 1941", "Axis", "Production")
    scenario.move(piece, back)
    assert verdicts(scenario) == expected


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("Pripet,marsh", "Pripet,mrash"), r"territories.csv, row 19: unknown terrain 'mrash'. Did you mean 'marsh'"),
        (("Pripet,marsh", "Pripyat,marsh"), "no territory 'Pripyat'. Did you mean 'Pripet'"),
        (("minor,,,Crimea", "minor,,,"), "name the territory around it"),
        (("hq,resources", "hq,resource"), "Did you mean 'resources'"),
        (("Kiev,clear,Russia,2", "Kiev,clear,Russia,-2"), "whole number"),
        (("Kiev,Kharkov,river", "Minsk,Warsaw,strait"), "already listed as river"),
        (("Hungary,inclined,Axis", "Hungary,inclined,"), "needs a side"),
        (("Spring 1940", "1940"), "a season and a year"),
    ],
)
def test_bad_tables_are_refused_by_row(edit, message):
    with pytest.raises(UmpireError, match=message):
        game(edit=edit).result()


@pytest.mark.parametrize(
    ("name", "own"), [("German Infantry B2", True), ("Soviet Infantry C2", False), ("Card", False)]
)
def test_with_no_roster_a_side_knows_its_blocks_by_their_nation(name, own):
    assert game().case().ask("umpire_belongs", face=Face(name), side="axis") is own
