import os
import re
import subprocess
import sys

import pytest

from tests.paths import ROOT, SAMPLES
from vassal_umpire.core.plugins import Registry
from vassal_umpire.plugins.europa import decisions

TUTORIAL = (ROOT / "docs/plugins.md").read_text("utf-8")
PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]


def test_the_tutorial_runs(tmp_path, umpire):
    files = dict(re.findall(r"Save this as `(\w+\.py)`.*?```python\n(.*?)```", TUTORIAL, re.DOTALL))
    for name, source in files.items():
        (tmp_path / name).write_text(source)
    assert files["lone_guns.py"] == (ROOT / "examples/lone-guns/lone_guns.py").read_text()
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST")}
    tested = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, env=environment, capture_output=True)
    assert b"1 passed" in tested.stdout
    plugins = ("--plugin", tmp_path / "heavy_zocs.py", "--plugin", tmp_path / "lone_guns.py")
    run = umpire("check", SAMPLES / "showcase.vlog", *plugins, "--format", "json")
    assert run.code == 1
    assert any("needs 13 MP" in line for finding in run.json["findings"] for line in finding["working"])


def test_the_tutorial_lists_every_decision():
    assert set(re.findall(r"\| `(europa_\w+)`", TUTORIAL)) == {name for name in vars(decisions) if "europa_" in name}


def test_the_rule_reference_is_what_the_command_prints(umpire):
    assert (ROOT / "docs/rules.md").read_text("utf-8") == umpire("rules", "--format", "markdown").out


@pytest.mark.parametrize("name", [name for name in Registry.discover().plugins if name not in ("europa", "games")])
def test_each_manual_page_is_whole(umpire, name):
    page = umpire("rules", name).out
    for heading in ("Checked", "Source", "Legal", "(Illegal|Doubtful)", "Not checked"):
        assert re.search(rf"^{heading}\b", page, re.MULTILINE), heading


def test_a_rule_name_leads_to_its_plugin(umpire):
    assert umpire("rules", "overrun-cost").out.startswith("## overrun\n")
    assert "Did you mean 'overrun-cost'?" in umpire("rules", "overrun-cots").err


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_tests_exist(page):
    text = page.read_text("utf-8")
    assert [link for link in re.findall(r"\]\((?!http|#)([^)#]+)", text) if not (page.parent / link).exists()] == []
    sources = TUTORIAL + "".join(path.stem + path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    assert [name for name in re.findall(r"`(test_\w+)", text) if name not in sources] == []
