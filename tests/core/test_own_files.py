"""The opponent does not set the rules."""

import shutil
import zipfile

import pytest

from tests.paths import SAMPLES
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.cli.picker import implied_command
from vassal_umpire.tui.session import Session

LOG, MODULE = "showcase.vlog", "Practice.vmod"


def game_folder(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for path in (*SAMPLES.glob("*.csv"), SAMPLES / "umpire.toml", SAMPLES / MODULE, SAMPLES / LOG):
        shutil.copy(path, folder)
    return folder


def add(path, text):
    with path.open("a") as file:
        file.write(text)


def other_rules(folder):
    settings = folder / "umpire.toml"
    settings.write_text(settings.read_text().replace("disable = [", 'disable = ["stacking", '))


def other_module(folder):
    with zipfile.ZipFile(SAMPLES / MODULE) as old, zipfile.ZipFile(folder / MODULE, "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name) + (b"\n" if name.startswith("buildFile") else b""))


CHANGES = {
    "the rules in play": other_rules,
    "the module": other_module,
    "the rulings": lambda folder: add(folder / "rulings.csv", "id,reason\nu9a38cc5,\n"),
    "the terrain table": lambda folder: add(folder / "terrain.csv", "0505,woods,\n"),
    "the roster table": lambda folder: add(folder / "roster.csv", "name,movement\nGe 7-6 Inf XX 6,9\n"),
}


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(game_folder(tmp_path / "game"))
    return tmp_path / "game"


@pytest.fixture(params=["game/inbox", "Downloads/turn 3"])
def his(request, mine, tmp_path):
    return game_folder(tmp_path / request.param)


def report(umpire, *arguments):
    return umpire("check", *arguments, "--format", "json").json


def outcome(data):
    return data["fingerprint"], [(each["id"], each["severity"]) for each in data["findings"]]


@pytest.mark.parametrize("what", CHANGES)
def test_a_difference_stops_the_check(umpire, mine, his, what):
    CHANGES[what](his)
    run = umpire("check", his / LOG)
    assert (run.code, run.out) == (2, "")
    assert f"differ in {what}." in run.err
    assert str(mine / "umpire.toml") in run.err and str(his / "umpire.toml") in run.err


@pytest.mark.parametrize("has_settings", [True, False])
def test_the_players_own_files_win(umpire, mine, his, has_settings):
    for change in CHANGES.values():
        change(his)
    if not has_settings:
        (his / "umpire.toml").unlink()
    data = report(umpire, his / LOG, *(["--config", mine / "umpire.toml"] if has_settings else []))
    assert outcome(data) == outcome(report(umpire, LOG))
    assert any(note.startswith("Not used") and "rulings.csv" in note for note in data["coverage"]["notes"])


def test_where_both_agree_a_ruling_goes_into_the_players_own_folder(umpire, mine, his):
    first = report(umpire, his / LOG)["findings"][0]
    assert umpire("accept", first["id"], his / LOG, "--reason", "agreed").code == 0
    assert (mine / "rulings.csv").exists() and not (his / "rulings.csv").exists()


def test_settings_above_count_from_any_current_folder(umpire, mine, monkeypatch, tmp_path):
    other_rules(game_folder(mine / "inbox"))
    for folder in (tmp_path, mine / "inbox"):
        monkeypatch.chdir(folder)
        assert umpire("check", mine / "inbox" / LOG).code == 2
        assert umpire("odds", "1512", mine / "inbox" / LOG).code == 2


def test_the_settings_of_a_later_file_count(umpire, mine, his, monkeypatch, tmp_path):
    other_rules(his)
    monkeypatch.chdir(tmp_path)
    assert "differ in the rules in play" in umpire("check", his / LOG, mine / LOG).err


def test_his_settings_do_not_hide_those_that_notepad_saved(umpire, mine):
    shutil.copy(mine / "umpire.toml", mine / "umpire.toml.txt")
    other_rules(mine)
    assert "differ in the rules in play" in umpire("check", LOG).err


def test_the_settings_of_another_module_are_no_rival(umpire, mine):
    save = min(shutil.copytree(SAMPLES / "sturm", mine / "sturm").glob("*.vlog"))
    data = report(umpire, save)
    assert data["settings"] == str(mine / "sturm/umpire.toml")
    assert any("another module" in note for note in data["coverage"]["notes"])


def test_a_module_beside_the_settings_comes_before_his(umpire, mine, his):
    (his / "umpire.toml").unlink()
    other_module(his)
    (mine / "umpire.toml").write_text((mine / "umpire.toml").read_text().replace("module =", "# module ="))
    assert outcome(report(umpire, his / LOG)) == outcome(report(umpire, LOG))
    (mine / MODULE).unlink()
    assert any("module that you agreed on" in line for line in report(umpire, his / LOG)["coverage"]["not_checked"])


def test_a_module_dropped_with_a_log_does_not_replace_the_games(mine, his):
    config = ["--config", str(mine / "umpire.toml")]
    dropped = [str(his / name) for name in (MODULE, "umpire.toml", LOG)]
    assert implied_command([*config, *dropped]) == ["check", str(his / LOG), *config]


def test_watching_stops_at_a_difference(mine, his):
    other_rules(his)
    verdict = Session(Request((his,))).refresh()
    assert verdict.result is None and "differ in the rules in play" in verdict.trouble


def test_watching_keeps_its_settings_when_his_arrive(mine):
    (mine / "inbox").mkdir()
    shutil.copy(mine / LOG, mine / "inbox")
    session = Session(Request((mine / "inbox",)))
    before = session.refresh().result
    other_rules(game_folder(mine / "inbox"))
    after = session.refresh().result
    assert after.fingerprint == before.fingerprint
    assert any(note.startswith("Not used") for note in after.coverage.notes)


def test_a_pass_that_rests_on_rulings_says_so(umpire, mine):
    before = report(umpire, LOG)
    add(mine / "rulings.csv", "id,reason\n" + "".join(f"{each['id']},\n" for each in before["findings"]))
    after = report(umpire, LOG)
    caveat = after["coverage"]["not_checked"][0]
    assert after["fingerprint"] != before["fingerprint"]
    assert "4 rulings" in caveat and "4 more illegal" in caveat and "No reason is given" in caveat


def test_a_new_ruling_needs_a_reason(umpire, mine):
    assert umpire("accept", report(umpire, LOG)["findings"][0]["id"], LOG, "--reason", " ").code == 2
    assert not (mine / "rulings.csv").exists()
