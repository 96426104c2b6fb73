"""A process that dies in mid-write loses nothing."""

import ast
import shutil
import subprocess
import sys

import pytest

from tests.paths import ROOT, SAMPLES

# The process ends as under a kill, with no clean-up, once half of its first file is on the disk.
DYING = """
import os, sys
from vassal_umpire.cli.main import main
def die(descriptor):
    os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
    os._exit(137)
os.fsync = die
main(sys.argv[1:])
"""


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file() and path.suffix != ".tmp"}


@pytest.mark.parametrize(
    "line",
    [
        "check showcase.vlog --output report.html",
        "check showcase.vlog --annotate copy.vlog",
        "accept ID showcase.vlog --reason agreed",
        "init --stacking 4",
    ],
)
def test_a_kill_in_mid_write(tmp_path, monkeypatch, umpire, line):
    monkeypatch.chdir(folder := shutil.copytree(SAMPLES, tmp_path / "game"))
    first, second, *_ = (
        finding["id"] for finding in umpire("check", "showcase.vlog", "--format", "json").json["findings"]
    )
    assert umpire(*line.replace("ID", first).replace("4", "3").split()).code < 2
    before, arguments = contents(folder), line.replace("ID", second).split()
    assert subprocess.run([sys.executable, "-c", DYING, *arguments], capture_output=True).returncode == 137
    assert contents(folder) == before
    assert umpire(*arguments).code < 2


def test_only_one_module_writes_a_players_files():
    writers = {
        path.relative_to(ROOT).as_posix()
        for folder in ("adapters", "cli", "core", "plugins", "public", "tui")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and is_write(node)
    }
    assert writers - {"tui/answers.py"} == {"adapters/files.py"}  # the screen tries an answer on a scratch copy


def is_write(call):
    name = getattr(call.func, "attr", getattr(call.func, "id", ""))
    modes = {argument.value for argument in call.args if isinstance(argument, ast.Constant)}
    is_member = ast.unparse(call.func).startswith("archive.")  # of a zip in memory
    opens = name == "open" and modes & {"w", "wb", "a", "ab", "x", "xb"} and not is_member
    return opens or name in ("write_text", "write_bytes", "copyfile", "copy2")
