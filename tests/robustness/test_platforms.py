"""Windows and macOS, as far as another system can stand in for them."""

import io
import os
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest

from tests.madeup import games as g
from tests.madeup.modules import board, game_map, write_module
from tests.paths import PRACTICE, SAMPLES
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.cli import main

FOLDER = "Zoë's Spiele (2) [alt] & Łódź"


@pytest.fixture
def game(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / FOLDER)


@pytest.fixture
def polish_save(tmp_path):
    write_module(tmp_path / "a.vmod", game_map(board()))
    return g.write_game(tmp_path / "a.vsav", [g.Counter(1, "Armia Łódź").add((g.MAP, 1, 1))])


@pytest.mark.parametrize("form", ["NFC", "NFD"])  # macOS has kept accents apart from their letters
def test_paths_with_spaces_and_accents(game, umpire, form):
    log = (game / "showcase.vlog").rename(game / unicodedata.normalize(form, "Août 41, déjà.VLOG"))
    run = umpire("check", log, "--output", game / "Résumé du tour.html")
    assert run.code == 1
    assert (game / "Résumé du tour.html").stat().st_size


def test_wildcards_that_the_shell_leaves(game, umpire):
    for number, name in ((1, "turn 2"), (2, "turn 9"), (3, "turn 10")):
        shutil.copyfile(PRACTICE / f"chain-{number}.vlog", game / f"{name}.vlog")
    named = umpire("check", *(game / f"turn {number}.vlog" for number in (2, 9, 10)))
    assert named.code < 2
    assert umpire("check", game / "turn *.vlog") == named
    assert "no file matches" in umpire("check", game / "none*.vlog").err


def test_settings_as_notepad_saves_them(game, umpire):
    plain = umpire("check", game / "showcase.vlog", "--format", "json").json["findings"]
    text = "# Août\r\n" + (game / "umpire.toml").read_text().replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        (game / "umpire.toml").write_bytes(text.encode(encoding))
        assert umpire("check", game / "showcase.vlog", "--format", "json").json["findings"] == plain


@pytest.mark.parametrize("encoding", ["cp437", "cp1252", "ascii"])
def test_an_old_console_shows_what_it_can(polish_save, monkeypatch, encoding):
    class Console(io.TextIOWrapper):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdout", console := Console(io.BytesIO(), encoding))
    monkeypatch.setattr(sys, "argv", ["umpire", "pieces", str(polish_save)])
    monkeypatch.setattr(main.gc, "set_threshold", lambda *_: None)
    monkeypatch.setattr(main.gc, "freeze", lambda: None)
    with pytest.raises(SystemExit, match="0"):
        main.run()
    assert "Armia Łódź".encode(encoding, "replace") in console.buffer.getvalue()


def test_redirected_output_is_utf8_whatever_the_code_page(polish_save):
    command = [sys.executable, "-m", "vassal_umpire", "pieces", polish_save]
    assert "Łódź".encode() in subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"})


def test_no_file_is_read_in_the_systems_code_page(game):
    strict = [sys.executable, "-X", "warn_default_encoding", "-W", "error::EncodingWarning", "-m", "vassal_umpire"]
    for arguments in (["check", "showcase.vlog", "--output", "a.html"], ["init"], ["rules"]):
        run = subprocess.run([*strict, *arguments], cwd=game, capture_output=True)
        assert run.returncode < 2
        assert b"EncodingWarning" not in run.stdout + run.stderr


@pytest.mark.parametrize("name", ["showcase.vlog", "Practice.vmod", "umpire.toml", "terrain.csv"])
def test_a_locked_file_is_named(game, umpire, monkeypatch, name):
    def open_unless_locked(path, *arguments, really=Path.open, **options):
        if path.name == name:
            raise PermissionError(13, "The process cannot access the file")
        return really(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_unless_locked)
    run = umpire("check", game / "showcase.vlog")
    assert run.code == 2
    assert f"{name}: it is locked" in run.out + run.err


def test_a_report_that_is_open_elsewhere_is_left_as_it_was(game, umpire, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Access is denied")

    arguments = ("check", game / "showcase.vlog", "--output", game / "report.html")
    umpire(*arguments)
    before = {path: path.read_bytes() for path in game.glob("*.*")}
    monkeypatch.setattr(Path, "replace", refuse)
    run = umpire(*arguments)
    assert (run.code, "locked" in run.err) == (2, True)
    assert {path: path.read_bytes() for path in game.glob("*.*")} == before


@pytest.mark.skipif(not Path("/proc/self/fd").is_dir(), reason="lists open files through /proc")
def test_a_module_is_not_held_open(game):
    """Windows would not let the player replace it."""
    module = open_module(game / "Practice.vmod")
    assert module.images.size("map.png")
    assert module.path not in {descriptor.resolve() for descriptor in Path("/proc/self/fd").iterdir()}
