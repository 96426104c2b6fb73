import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.sturm.table import STURM, block, game

LOG = STURM / "summer-1941.vlog"
PUBLIC = [("rebuilt-unit", "illegal", "Ruhr"), ("engagement-limit", "illegal", "Minsk")]


def found(run):
    return [(each["rule"], each["severity"], each["location"]) for each in run.json["findings"]]


@pytest.mark.parametrize(
    ("file", "dump"),
    [("before.vsav", "before"), ("battle.vsav", "battle"), ("after.vsav", "after"), (LOG.name, "after")],
)
def test_vassal_agrees_on_every_piece(umpire, file, dump):
    """engine/ holds what VASSAL 3.7.26 reports after loading each file."""
    views = [umpire("pieces", STURM / file, "--format", "json", "--as", side).json for side in ("Axis", "Soviets")]
    ours = {piece["id"]: piece for view in views for piece in view["pieces"] if piece["name"]}
    theirs = [json.loads(line) for line in (Path(__file__).parent / f"engine/{dump}.jsonl").read_text().splitlines()]
    fields = ("name", "map", "x", "y", "board", "zone", "location", "properties")
    assert {id: [p[f] for f in fields] for id, p in ours.items()} == {p["id"]: [p[f] for f in fields] for p in theirs}


def test_the_log(umpire):
    run = umpire("check", LOG, "--format", "json")
    assert (run.code, found(run)) == (1, PUBLIC)
    assert found(umpire("check", LOG, "--format", "json", "--as", "Soviets")) == PUBLIC
    own = found(umpire("check", LOG, "--format", "json", "--as", "Axis"))
    assert own == [PUBLIC[0], ("movement-allowance", "illegal", "Warsaw"), PUBLIC[1]]
    assert umpire("check", STURM / "before.vsav", "--as", "Axis").code == 0


def test_hidden_blocks_stay_hidden(umpire):
    runs = [umpire("check", LOG, "--format", form) for form in ("text", "json")]
    runs += [umpire("odds", territory, LOG) for territory in ("Kiev", "Minsk", "Warsaw")]
    assert not re.search("Mechanized|Decoy|Cavalry|Infantry 9|pw-secret", "".join(run.out + run.err for run in runs))
    assert "Infantry" not in runs[3].out + runs[3].err  # revealed in Minsk, and hidden again


def test_own_hidden_blocks_are_not_offered_for_the_chat(umpire):
    odds = umpire("odds", "Minsk", STURM / "before.vsav", "--as", "Axis", "--format", "json").json
    assert (odds["chat"], "  4.67 hits expected if all fire at this strength" in odds["working"]) == ("", True)


def test_tables_from_a_spreadsheet(umpire, tmp_path):
    shutil.copytree(STURM, tmp_path, dirs_exist_ok=True)
    for table in tmp_path.glob("*.csv"):
        text = re.sub(r",(\d),", r",\1.0,", table.read_text()).upper().replace(",", ";")
        table.write_text(f"Our game;;\n;;\n{text}", encoding="utf-8-sig", newline="\r\n")
    assert found(umpire("check", tmp_path / LOG.name, "--format", "json")) == PUBLIC


def test_describe():
    scenario = game()
    scenario.put("Oslo", block("German Mountain B2", Steps=2))
    scenario.put("Oslo", "", masked_by="Allies")
    case = scenario.case()
    (oslo,) = case.ask("umpire_describe", position=case.play.end, places=[case.place("Oslo")]).values()
    assert (oslo.terrain, oslo.units) == (("mountain", "port"), (("German Mountain B2", "2B2", "Axis"),))


def test_importing_the_plugin_loads_no_rule():
    code = "import sys, vassal_umpire.core.plugins as p; p.Registry.discover(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert set(re.findall(r"plugins\.sturm\.(\w+)", loaded)) == {"plugin", "switches"}


@pytest.mark.parametrize(
    ("switch", "left"), [("sturm-forces", "engagement-limit"), ("sturm-engagement", "rebuilt-unit")]
)
def test_a_rule_can_be_switched_off(umpire, switch, left):
    run = umpire("check", LOG, "--format", "json", "--disable", switch)
    assert [rule for rule, _, _ in found(run)] == [left]
    assert f"Rules that are switched off: {switch}." in run.json["coverage"]["not_checked"]


def test_moves_are_unchecked_without_the_movement_rule(umpire):
    moves = umpire("check", LOG, "--format", "json", "--disable", "sturm-movement").json["coverage"]["moves"]
    assert moves == {"legal": 0, "doubtful": 0, "illegal": 0, "unchecked": 4}


@pytest.mark.parametrize("key", ["enable", "disable"])
def test_settings_that_name_the_game_plugin_keep_their_findings_and_ids(umpire, tmp_path, key):
    shutil.copytree(STURM, tmp_path, dirs_exist_ok=True)
    settings = tmp_path / "umpire.toml"
    settings.write_text(f'{key} = ["sturm-europa"]\n{settings.read_text()}')
    run = umpire("check", tmp_path / LOG.name, "--format", "json")
    assert [finding["id"] for finding in run.json["findings"]] == ["ub2a3c04", "ua486794"]
    assert "switched off" not in run.out
