import json

import pytest

from tests.europa.field import INFANTRY, PANZER, RIFLES, attack, begin, end, field, illegal, verdicts
from tests.paths import PRACTICE, SAMPLES
from vassal_umpire.testing import Scenario


@pytest.fixture
def check(umpire, tmp_path):
    """Checks a practice file under the settings given."""

    def run(name, settings, *options):
        path = tmp_path / "umpire.toml"
        text = f"module = {json.dumps(str(SAMPLES / 'Practice.vmod'))}\n{settings}\n"
        path.write_text(text, "utf-8")
        done = umpire("check", PRACTICE / name, "--config", path, "--format", "json", *options)
        assert path.read_text("utf-8") == text
        return done

    return run


def accused(run):
    return [(f["rule"], f["location"]) for f in run.json["findings"] if f["severity"] == "illegal"]


@pytest.mark.parametrize(
    "settings",
    [
        'stacking.regular = 4\nenable = ["movement"]',
        'stacking.regular = 4\nenable = ["overstack"]',
        "stacking.regular = 4\nstacking.mountain = 2",
        "stacking.regular = 4\nres.brigade = 2",
    ],
)
def test_custom_with_europas_keys_opens_as_custom_europa(check, settings):
    data = check("stacking-full.vsav", f'game = "custom"\n{settings}').json
    assert data["game"] == "custom-europa"
    assert sum('"custom-europa"' in note for note in data["coverage"]["notes"]) == 1


def test_the_europa_rules_that_custom_enabled_still_run(check):
    terrain = json.dumps(str(SAMPLES / "terrain.csv"))
    settings = f'game = "custom"\nstacking.regular = 4\nenable = ["movement"]\nterrain = {terrain}\nweather = "clear"'
    assert accused(check("move-at-limit.vlog", settings)) == [("movement-allowance", "1412")]


@pytest.mark.parametrize("more", ["", 'enable = ["stacking", "pbem"]'])
def test_plain_custom_has_no_europa_rule(check, more):
    run = check("move-at-limit.vlog", f'game = "custom"\nstacking.regular = 4\n{more}')
    assert (run.code, run.json["game"], run.json["findings"]) == (0, "custom", [])
    assert set(run.json["plugins"]) == {"games", "stacking", "pbem"}
    assert "europa" not in json.dumps(run.json["coverage"]).lower()


@pytest.mark.parametrize(("units", "expected"), [(4, []), (5, [("stacking-limit", "1005")])])
def test_plain_custom_counts_units_whatever_their_size(units, expected):
    for name in (INFANTRY, "Ge 1-6 Inf II"):
        game = Scenario("custom", stacking={"regular": 4})
        for _ in range(units):
            game.put("1005", name)
        assert game.illegal() == expected


def test_a_bad_combat_table_stops_the_check_only_while_it_is_in_use(check, tmp_path):
    (tmp_path / "crt.csv").write_text("die,1:1,2:1\n1,AR,banana\n")
    terrain = json.dumps(str(SAMPLES / "terrain.csv"))
    settings = f'game = "second-front"\nweather = "clear"\ndisable = ["admin-movement"]\nterrain = {terrain}'
    stopped = check("combat-retreat.vlog", settings)
    assert stopped.code == 2
    assert "crt.csv" in stopped.out + stopped.err
    assert check("combat-retreat.vlog", settings, "--disable", "crt").code == 0
    run = check("move-at-limit.vlog", settings, "--disable", "crt")
    assert (run.code, accused(run)) == (1, [("movement-allowance", "1412")])


def practice_json(umpire, name):
    return umpire("check", PRACTICE / name, "--config", SAMPLES / "umpire.toml", "--format", "json").json


def test_the_json_lists_an_attack_at_the_step_of_its_roll(umpire):
    (fought,) = practice_json(umpire, "combat-exchange.vlog")["attacks"]
    assert fought["file"].endswith("combat-exchange.vlog")
    assert [fought[key] for key in ("step", "location", "odds", "roll", "result")] == [4, "1512", "2:1", 4, "EX"]
    assert not fought["modifier"]
    assert fought["losses"] == {"attacker": ["Ge 7-6 Inf XX 1 reduced"], "defender": ["Su 3-6 Inf XX 1 eliminated"]}


def test_the_json_counts_moves_by_verdict(umpire):
    data = practice_json(umpire, "move-at-limit.vlog")
    assert (data["coverage"]["moves"], data["attacks"]) == (
        {"legal": 1, "doubtful": 0, "illegal": 1, "unchecked": 0},
        [],
    )


def test_an_attack_is_listed_with_its_odds_as_a_column_and_its_bare_die():
    game = field("1512,woods,")
    game.put("1511", "Ge 16-6 Inf XX")
    defender = game.put("1512", "Su 2-6 Inf XX")
    attack(game, "1511 vs 1512 is 16-2 -1", 3)
    game.eliminate(defender)
    assert verdicts(end(game)) == []
    (fought,) = game.result().coverage.attacks
    assert (fought.odds, fought.modifier, fought.roll, fought.result) == ("8:1", -1, 3, "DE")


def test_a_unit_counts_once_for_each_phase_in_which_it_moved():
    game = field()
    tanks, infantry = game.put("1005", PANZER), game.put("2005", INFANTRY)
    game.put("2530", RIFLES)
    begin(game, "Movement")
    game.move(tanks, "1006", "1007", "1008")
    game.move(infantry, "2012")
    begin(game, "Combat")
    begin(game, "Exploitation")
    game.move(tanks, "1010")
    assert verdicts(game) == illegal("movement-allowance", "2012")
    assert game.result().coverage.moves == {"legal": 2, "doubtful": 0, "illegal": 1, "unchecked": 0}
