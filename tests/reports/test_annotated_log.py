import re
import shutil
import zipfile

import pytest

from tests.paths import CORPUS, PRACTICE, SAMPLES, needs_shared

CONFIG = ("--config", SAMPLES / "umpire.toml")
ADDED = re.compile(r"\\\x1bLOG\tCHAT\[Umpire\] [^\x1b\\]*|\x1bCHAT\[Umpire\] [^\x1b]*")


def findings(umpire, *arguments):
    found = umpire("check", *arguments, "--format", "json").json["findings"]
    return [(f["id"], f["rule"], f["severity"], f["step"], f["working"]) for f in found]


@pytest.mark.parametrize(
    "name", ["format-xz", "format-xz-flat", "format-vobs", "format-plain", "combat-reroll", "move-undone"]
)
def test_the_copy_is_the_original_plus_chat_and_checks_the_same(umpire, tmp_path, decoded, name):
    log, copy = PRACTICE / f"{name}.vlog", tmp_path / "copy.vlog"
    before = log.read_bytes()
    umpire("check", log, *CONFIG, "--annotate", copy)
    assert log.read_bytes() == before
    assert "[Umpire] " in decoded(copy)
    assert ADDED.sub("", decoded(copy)) == decoded(log)
    assert "pw-secret" not in "".join(ADDED.findall(decoded(copy)))
    assert findings(umpire, copy, *CONFIG) == findings(umpire, log, *CONFIG)
    with zipfile.ZipFile(copy) as new, zipfile.ZipFile(log) as old:
        assert new.read("savedGame").startswith(b"!VCSK")
        assert new.read("moduledata") == old.read("moduledata")


def test_each_finding_is_in_its_own_step(umpire, game, decoded):
    umpire("check", game / "showcase.vlog", "--annotate", game / "copy.vlog")
    opening, *steps = re.split(r"(?<!\\)\x1b(?=LOG\t)", decoded(game / "copy.vlog"))
    assert "Rules were broken: 4 illegal." in opening
    assert "steps 8, 10, 14 and 19" in opening
    assert len(steps) == 21
    for id, _, _, step, _ in findings(umpire, game / "showcase.vlog"):
        assert id in steps[step - 1]


def test_annotating_a_copy_replaces_its_lines(umpire, game, decoded):
    umpire("check", game / "showcase.vlog", "--annotate", game / "one.vlog")
    umpire("check", game / "one.vlog", "--disable", "stacking", "--annotate", game / "two.vlog")
    assert decoded(game / "two.vlog").count("ILLEGAL:") == 3
    assert ADDED.sub("", decoded(game / "two.vlog")) == decoded(game / "showcase.vlog")


def test_markup_stays_text_in_vassals_chat(umpire, game, marked_up, decoded):
    umpire("check", marked_up, "--annotate", game / "copy.vlog")
    added = "".join(ADDED.findall(decoded(game / "copy.vlog")))
    assert "&lt;img src=x onerror=alert(1)&gt;" in added
    assert "<" not in added


def test_a_folder_gets_every_log_and_a_gap_shows_on_opening(umpire, tmp_path, decoded):
    logs = [PRACTICE / f"chain-{n}.vlog" for n in (1, 2, 3)]
    umpire("check", *logs, *CONFIG, "--annotate", tmp_path)
    copies = sorted(tmp_path.iterdir())
    assert [copy.name for copy in copies] == [f"chain-{n}-umpire.vlog" for n in (1, 2, 3)]
    assert "\x1bCHAT[Umpire] DOUBTFUL: chain-3.vlog does not start" in decoded(copies[2])
    assert "in other files" in decoded(copies[0])
    assert findings(umpire, *copies, *CONFIG) == findings(umpire, *logs, *CONFIG)


def test_a_copy_is_made_again_but_no_other_log_is_overwritten(umpire, game):
    log, copy, other = game / "showcase.vlog", game / "copy.vlog", game / "other.vlog"
    shutil.copy(PRACTICE / "chain-1.vlog", other)
    assert [umpire("check", log, "--annotate", copy).code for _ in range(2)] == [1, 1]
    for source, target in ((log, other), (other, copy), (log, log)):
        before = target.read_bytes()
        assert umpire("check", "--annotate", target, source).code == 2
        assert target.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"), [(["showcase.vlog", "--as", "Axis"], "Leave --as out"), (["showcase-after.vsav"], "a save")]
)
def test_refusals(umpire, game, arguments, cause):
    run = umpire("check", game / arguments[0], *arguments[1:], "--annotate", game / "copy.vlog")
    assert (run.code, run.out) == (2, "")
    assert cause in run.err
    assert not (game / "copy.vlog").exists()


@needs_shared
def test_an_old_log_with_unmarked_undos(umpire, tmp_path, decoded):
    log, copy = CORPUS / "longest-day/logs/0607-5.log", tmp_path / "copy.vlog"
    options = ("--game", "none", "--module", CORPUS / "longest-day/module.vmod")
    umpire("check", log, *options, "--annotate", copy)
    assert ADDED.sub("", decoded(copy)) == decoded(log)
    assert findings(umpire, copy, *options) == findings(umpire, log, *options) != []


def test_undoing_an_annotated_step_is_still_an_undo(umpire, tmp_path, decoded):
    """As when the opponent steps through the copy while he logs: VASSAL takes back the umpire's lines too."""
    log, reply = PRACTICE / "combat-reroll.vlog", tmp_path / "reply.vlog"
    umpire("check", log, *CONFIG, "--annotate", reply)
    undo = "LOG\tUNDO\ttrue\\\x1b"
    assert undo in decoded(reply)
    reply.write_text(decoded(reply).replace(undo, undo + "LOG\tCHAT* UNDO: [Umpire] DOUBTFUL: x\\\x1b"), "utf-8")
    assert findings(umpire, reply, *CONFIG) == findings(umpire, log, *CONFIG)
