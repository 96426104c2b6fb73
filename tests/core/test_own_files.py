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

DETAILS = {
    "the rules in play": " (only the first has stacking)",
    "the rulings": " (only the second has u9a38cc5 with no reason)",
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
    assert f"differ in {what}{DETAILS.get(what, '')}." in run.err
    assert f'--config "{mine / "umpire.toml"}"' in run.err and "delete" not in run.err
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


def accept(umpire, log, *options, number=0):
    return umpire("accept", report(umpire, log, *options)["findings"][number]["id"], log, "--reason", "ok", *options)


def accepted(umpire, log):
    return [each["severity"] == "note" for each in report(umpire, log)["findings"]][:2]


def with_rulings(root):
    return [path.parent for path in root.rglob("rulings.csv")]


@pytest.mark.parametrize(("copy", "log"), [("..", LOG), ("inbox", f"inbox/{LOG}")])
def test_a_ruling_goes_into_the_current_folder_and_then_holds(umpire, mine, tmp_path, copy, log):
    game_folder(mine / copy)
    assert accept(umpire, log).code == 0
    assert with_rulings(tmp_path) == [mine]
    assert accepted(umpire, log) == [True, False]


def test_a_ruling_that_may_be_another_games_waits_for_a_choice(umpire, mine, tmp_path):
    second = game_folder(tmp_path / "second")
    run = accept(umpire, second / LOG)
    assert run.code == 2 and f'--config "{second / "umpire.toml"}"' in run.err
    assert with_rulings(tmp_path) == []
    assert accept(umpire, second / LOG, "--config", second / "umpire.toml").code == 0
    assert with_rulings(tmp_path) == [second]


def test_a_folder_that_only_lacks_the_players_rulings_gives_way(umpire, mine, his):
    CHANGES["the rulings"](mine)
    assert outcome(report(umpire, his / LOG)) == outcome(report(umpire, LOG))


def test_a_game_inside_another_keeps_its_own_rulings(umpire, mine, monkeypatch):
    accept(umpire, LOG)
    monkeypatch.chdir(game_folder(mine / "second"))
    assert accept(umpire, LOG, number=1).code == 2
    assert accept(umpire, LOG, "--config", "umpire.toml", number=1).code == 0
    assert accepted(umpire, LOG) == [False, True]


@pytest.mark.parametrize(("unpacked", "current"), [("inbox", "inbox"), ("inbox", "."), ("..", ".")])
def test_rulings_that_he_accepted_never_pass_for_the_players(umpire, mine, tmp_path, monkeypatch, unpacked, current):
    sent = game_folder(tmp_path / "his computer")
    assert accept(umpire, sent / LOG, "--config", sent / "umpire.toml").code == 0
    shutil.copytree(sent, mine / unpacked, dirs_exist_ok=True)
    monkeypatch.chdir(mine / current)
    run = umpire("check", LOG if unpacked == ".." else mine / unpacked / LOG)
    assert run.code == 2 and "differ in the rulings" in run.err and "If they are two games of yours, move" in run.err


def test_a_lone_copy_of_the_settings_gives_way(umpire, mine, his, monkeypatch):
    for path in (*his.glob("*.csv"), his / MODULE):
        path.unlink()
    expected = outcome(report(umpire, LOG))
    assert outcome(report(umpire, his / LOG)) == expected
    monkeypatch.chdir(his if his.is_relative_to(mine) else mine)
    assert outcome(report(umpire, his / LOG)) == expected


@pytest.mark.parametrize("options", [("--disable", "movement,stacking,retreat,overrun"), ("--game", "none")])
def test_moves_that_no_rule_judged_are_no_clean_bill(umpire, mine, options):
    run = umpire("check", LOG, *options)
    assert run.code == 0
    assert "LITTLE WAS CHECKED" in run.out and "No breach" not in run.out


def test_nor_are_they_in_sturm_europa(umpire):
    log = min((SAMPLES / "sturm").glob("*.vlog"))
    off = [name for name in report(umpire, log)["plugins"] if name.startswith("sturm-")]
    assert "LITTLE WAS CHECKED" in umpire("check", log, "--disable", ",".join(off)).out


def test_a_missing_folder_for_the_report_is_named(umpire, mine):
    run = umpire("check", LOG, "-o", "nowhere/report.txt")
    assert run.code == 2 and "there is no folder nowhere" in run.err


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
