"""The wheel and the example plugin, installed outside the checkout."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.paths import ROOT

LEFT_OUT = shutil.ignore_patterns(".*", "tests", "build", "*.egg-info", "__pycache__")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    source = shutil.copytree(ROOT, folder / "source", ignore=LEFT_OUT)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", folder / "site", source, source / "examples/lone-guns"], check=True)
    return folder


def test_the_wheel_holds_every_file_under_one_name(installed):
    package = installed / "site/vassal_umpire"
    for folder in ("core", "adapters", "plugins", "tui", "cli", "sample_saves"):
        files = (path.relative_to(installed / "source") for path in (installed / "source" / folder).rglob("*"))
        assert [path for path in files if not (package / path).exists()] == []
        assert not (installed / "site" / folder).exists()


def test_the_example_plugin_is_found_through_its_entry_point(installed):
    log = installed / "site/vassal_umpire/sample_saves/showcase.vlog"
    command = [sys.executable, "-m", "vassal_umpire", "check", log, "--enable", "lone-guns", "--format", "json"]
    run = subprocess.run(
        command, cwd=installed, env={**os.environ, "PYTHONPATH": str(installed / "site")}, capture_output=True
    )
    assert run.returncode == 1, run.stderr
    assert "lone-guns" in json.loads(run.stdout)["plugins"]
