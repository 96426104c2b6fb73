import shutil

import pytest

from tests.paths import SAMPLES


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "game")


def report(umpire, *arguments):
    return umpire("check", *arguments, "--format", "json").json


def test_ids_and_fingerprint_are_the_same_for_both_players(umpire, folder):
    theirs = (folder / "showcase.vlog").rename(folder / "turn 3 (Axis).vlog")
    for table in folder.glob("*.csv"):
        table.write_text(table.read_text().replace(",", ";").upper(), newline="\r\n")
    one, other = report(umpire, SAMPLES / "showcase.vlog"), report(umpire, theirs)
    assert [f["id"] for f in one["findings"]] == [f["id"] for f in other["findings"]]
    assert one["fingerprint"] == other["fingerprint"]


def test_the_fingerprint_changes_with_a_rule_or_a_table(umpire, folder):
    log = folder / "showcase.vlog"
    prints = {report(umpire, log)["fingerprint"], report(umpire, log, "--enable", "overstack")["fingerprint"]}
    with (folder / "terrain.csv").open("a") as table:
        table.write("0505,woods,\n")
    assert len({*prints, report(umpire, log)["fingerprint"]}) == 3


def test_an_accepted_finding_stands_with_its_reason(umpire, folder):
    log = folder / "showcase.vlog"
    for finding in report(umpire, log)["findings"]:
        assert umpire("accept", finding["id"], log, "--reason", "=agreed, by phone").code == 0
    run = umpire("check", log, "--format", "json")
    assert run.code == 0
    assert [(f["severity"], f["accepted"]) for f in run.json["findings"]] == [("note", "=agreed, by phone")] * 4
    assert "'=agreed" in (folder / "rulings.csv").read_text("utf-8")


def test_a_stale_ruling_is_reported(umpire, folder):
    (folder / "rulings.csv").write_text("id,reason\nu0000000,long ago\n")
    assert any("u0000000" in note for note in report(umpire, folder / "showcase.vlog")["coverage"]["notes"])


def test_an_unknown_id_is_refused(umpire, folder):
    assert umpire("accept", "u0000000", folder / "showcase.vlog", "--reason", "why").code == 2
    assert not (folder / "rulings.csv").exists()
