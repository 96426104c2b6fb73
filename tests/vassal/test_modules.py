"""Extensions, finding the module, and files that are not what they should be."""

import os
import sys

import pytest

from tests.madeup import games as g
from tests.madeup.games import MAP, Counter
from tests.madeup.modules import (
    board,
    game_map,
    hex_grid,
    palette,
    picture,
    write_extension,
    write_module,
    write_zip,
    xml,
)
from vassal_umpire.adapters.vassal.finder import find_module, saves_in
from vassal_umpire.adapters.vassal.module import open_module

POSITION = [Counter(1, "Unit").add((MAP, 40, 40))]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE", "APPDATA"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    return tmp_path / "home"


def test_extensions_add_boards_maps_and_counters(tmp_path, module, umpire):
    picker = ("Map", MAP), ("BoardPicker", "")
    write_extension(module, "east.vmdx", (*picker, board(hex_grid(hOff=50), "East")), (game_map(name="Arctic"),))
    write_extension(module, "no suffix", (palette(Finnish=[Counter(0, "Unit", gpid="east:1")]),))
    write_zip(tmp_path / "made-up_ext/._east.vmdx", {"buildFile.xml": "what macOS leaves on a memory stick"})
    (tmp_path / "made-up_ext/notes.txt").write_text("not an extension")
    position = [g.choose_boards(("East", 0, 0)), *POSITION, Counter(2, "Ski").add(("Arctic", 1, 1))]
    answer = umpire("pieces", g.write_game(tmp_path / "a.vsav", position), "--format", "json").json
    unit, ski = answer["pieces"]
    assert (unit["location"], unit["tabs"], ski["map"]) == ("5001", ["Counters", "Finnish"], "Arctic")
    assert answer["notes"] == []


def test_an_extension_brings_its_own_images(module):
    build = xml("ModuleExtension")
    write_zip(write_extension(module, "a.vmdx"), {"buildFile.xml": build, "images/a.png": picture((30, 20))})
    assert open_module(module).images.size("a.png") == (30, 20)


def test_an_extension_that_does_not_fit_is_reported(module):
    before = open_module(module).catalogue.checksum
    write_extension(module, "other.vmdx", (("TurnTracker", "Turn"), xml("ListTurnLevel")))
    assert "other.vmdx has no place" in open_module(module).problems[0]
    assert open_module(module).catalogue.checksum != before


def test_entities_are_not_expanded(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    entity = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    build = entity + xml("GameModule", xml("PlayerRoster", xml("entry", "&e;")))
    assert open_module(write_zip(tmp_path / "a.vmod", {"buildFile": build})).catalogue.sides == ("",)


def test_the_module_of_the_same_name_and_version_is_found(tmp_path):
    (tmp_path / "logs").mkdir()
    write_module(tmp_path / "logs/a.vmod", name="Chess")
    (tmp_path / "logs/broken.vmod").write_bytes(b"PK")
    older, newer = (write_module(tmp_path / f"{version}.vmod", version=version) for version in "12")
    assert find_module(g.write_game(tmp_path / "logs/a.vlog", version="2")) == newer
    assert find_module(g.write_game(tmp_path / "logs/b.vlog", version="3")) == older


@pytest.mark.parametrize(
    ("platform", "folder"),
    [("linux", ".VASSAL"), ("win32", "VASSAL"), ("darwin", "Library/Application Support/VASSAL")],
)
def test_a_recent_module_is_found(tmp_path, home, monkeypatch, platform, folder):
    (home / folder / "prefs").mkdir(parents=True)
    module = write_module(home / "Größe, 2.vmod")
    entry = g.sequence(",", "gone.vmod;;", f"{module};;").replace("\\", "\\\\").replace(":", "\\:")
    escaped = "".join(c if c.isascii() else f"\\u{ord(c):04X}" for c in entry)
    (home / folder / "prefs/V_Global").write_text(f"Other=1\r\nModules={escaped}\r\n")
    save = g.write_game(tmp_path / "a.vsav")
    monkeypatch.setattr(sys, "platform", platform)
    assert find_module(save) == module


def test_saves_are_listed_oldest_first(tmp_path):
    for age, name in enumerate(["b.VLOG", "a.vsav", ".a.vsav", "a.txt"]):
        os.utime(g.write_game(tmp_path / name), (age, age))
    assert [path.name for path in saves_in(tmp_path)] == ["b.VLOG", "a.vsav"]


@pytest.mark.parametrize("name", ["Made-up", "Made-Up v2.1"])
def test_another_version_is_a_note(tmp_path, module, umpire, name):
    run = umpire("pieces", g.write_game(tmp_path / "a.vsav", POSITION, name=name, version="2.1"))
    assert run.code == 0
    assert "a.vsav was made with version 2.1" in run.out


def cut(path, share):
    data = path.read_bytes()
    path.write_bytes(data[: int(len(data) * share)])


BAD_SAVES = {
    "no such file": lambda path: None,
    "is empty": lambda path: path.touch(),
    "not a VASSAL save": lambda path: path.write_text("Dear Ann, pw-secret-1 is my password"),
    "not a VASSAL save or": lambda path: write_zip(path, {"word/document.xml": "<a/>"}),
    "a module, not a save": write_module,
    "damaged or cut short": lambda path: cut(g.write_game(path, POSITION), 0.5),
    "is cut short": lambda path: path.write_text(f"begin_save\x1b{POSITION[0]}"),
    "is damaged": lambda path: write_zip(path, {"savedGame": "!VCSKa7zz"}),
    "file is damaged": lambda path: write_zip(path, {"savedGame": b"\xfd7zXZ\0"}),
    "XML is damaged": lambda path: write_zip(path, {"savedGame": "begin_save", "moduledata": "<data"}),
    "a game of 'Chess'": lambda path: g.write_game(path, name="Chess"),
    "another module": lambda path: g.write_game(path, [Counter(1, "Rook").add(("Board", 1, 1))], name=None),
}
BAD_MODULES = {
    "no such file": lambda path: None,
    "is empty": lambda path: path.touch(),
    "not a VASSAL module": g.write_game,
    "a VASSAL module": lambda path: write_zip(path, {"buildFile.xml": xml("ModuleExtension")}),
    "damaged or cut short": lambda path: cut(write_module(path), 0.9),
    "XML is damaged": lambda path: write_zip(path, {"buildFile.xml": "<a><b></a>"}),
}


def assert_refused(run, path, cause):
    (line,) = run.err.splitlines()
    assert (run.code, run.out) == (2, "")
    assert line.startswith(f"umpire: {path}: ")
    assert cause in line
    assert "pw-secret" not in line


@pytest.mark.parametrize("command", ["pieces", "check"])
@pytest.mark.parametrize("cause", BAD_SAVES)
def test_a_bad_save_gets_one_line(tmp_path, module, umpire, command, cause):
    BAD_SAVES[cause](path := tmp_path / "bad.vsav")
    assert_refused(umpire(command, path, "--module", module, "--game", "none"), path, cause)


@pytest.mark.parametrize("cause", BAD_MODULES)
def test_a_bad_module_gets_one_line(tmp_path, umpire, cause):
    BAD_MODULES[cause](path := tmp_path / "bad.vmod")
    assert_refused(umpire("pieces", g.write_game(tmp_path / "a.vsav"), "--module", path), path, cause)


@pytest.mark.parametrize(("name", "cause"), [("Chess", "'Chess', is neither beside it"), (None, "does not say")])
def test_a_module_that_cannot_be_found(tmp_path, umpire, name, cause):
    (tmp_path / "game").mkdir()
    save = g.write_game(tmp_path / "game/a.vsav", name=name)
    assert_refused(umpire("pieces", save), save, cause)


@pytest.mark.parametrize("encoding", g.ENCODINGS)
def test_a_save_cut_anywhere_is_refused(tmp_path, module, umpire, encoding):
    for tenths in range(1, 10):
        cut(path := g.write_game(tmp_path / "a.vsav", POSITION, encoding=encoding), tenths / 10)
        assert_refused(umpire("pieces", path, "--module", module), path, "cut short")
