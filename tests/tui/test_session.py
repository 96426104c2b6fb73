import gc
import os
from pathlib import Path
from threading import Event

import pytest

from tests.paths import SAMPLES
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.core.case import Case
from vassal_umpire.tui import plain
from vassal_umpire.tui.saves import MOST_SAVES

BEFORE, AFTER = "showcase-before.vsav", "showcase-after.vsav"


def illegal(verdict):
    return {(e.finding.rule, e.finding.location, e.change) for e in verdict.entries if e.finding.severity == "illegal"}


@pytest.fixture
def save_at(table, monkeypatch):
    """Saves the position after some step of the sample log."""
    session = table.session(table.save("showcase.vlog"))
    log = session.refresh().result.case.records[0]

    def read(request, path, module):
        position = log.position(int(path.read_text()))
        return log._replace(path=path, start=position, end=position, steps=[])

    def save(step):
        (table.folder / "draft.tmp").write_text(str(step))
        (table.folder / "draft.tmp").replace(table.file)

    monkeypatch.setattr(Request, "read", read)
    return save


def test_a_save_written_over_is_checked_for_the_moves_since_the_last(table):
    table.save(BEFORE)
    session = table.session()
    assert not illegal(session.refresh())
    table.save(AFTER)
    assert illegal(session.refresh()) == {("stacking-limit", "0607", "new"), ("zoc-cost", "1809", "new")}


def test_saving_the_same_position_again_keeps_the_marks(table):
    table.save(BEFORE)
    session = table.session()
    session.refresh()
    table.save(AFTER)
    marked = illegal(session.refresh())
    table.save(AFTER)
    assert illegal(session.refresh()) == marked


def test_a_bad_move_stands_until_it_is_taken_back(table, save_at):
    save_at(9)
    session = table.session()
    session.refresh()
    for step, change in ((10, "new"), (11, ""), (9, "resolved")):
        save_at(step)
        assert illegal(session.refresh()) == {("zoc-cost", "1809", change)}


def test_an_overstack_in_the_first_save_is_resolved_by_the_next(table, save_at):
    save_at(8)
    session = table.session()
    session.refresh()
    save_at(7)
    assert [(e.finding.location, e.change) for e in session.refresh().entries] == [("0607", "resolved")]


def test_a_finding_that_leaves_with_its_save_is_not_called_resolved(table, save_at):
    save_at(9)
    session, verdicts = table.session(), []
    for step in (9, 10, *[11, 12] * MOST_SAVES):
        save_at(step)
        verdicts.append(session.refresh())
    assert not any(("zoc-cost", "1809", "resolved") in illegal(verdict) for verdict in verdicts)
    assert sum(verdict.expired for verdict in verdicts) == 1
    assert len(session.saves.records) == MOST_SAVES


def test_old_checks_are_let_go(table, save_at):
    def cases():
        gc.collect()
        return sum(type(each) is Case for each in gc.get_objects())

    session, others = table.session(), cases()
    for step in range(12):
        save_at(step)
        session.refresh()
    assert cases() <= others + 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), ((SAMPLES / AFTER).read_bytes()[:1500], "cut short"), (None, "no such file"), (b"hello", "not a")],
    ids=["empty", "half", "gone", "unrelated"],
)
def test_the_last_good_result_outlasts_a_bad_file(table, content, cause):
    table.save("stacking-four-divisions.vsav")
    session = table.session()
    good = session.refresh()
    table.file.unlink() if content is None else table.file.write_bytes(content)
    bad = session.refresh()
    assert cause in bad.trouble
    assert (bad.entries, bad.read_at) == (good.entries, good.read_at)
    table.save("stacking-full.vsav")
    assert not session.refresh().trouble


def test_a_folder_is_followed_from_its_newest_file(table):
    session = table.session(table.folder)
    assert "no save or log" in session.refresh().trouble
    os.utime(table.save("stacking-enemy.vsav", "other game.vsav"), (1, 1))
    table.save(BEFORE, "one.vsav")
    assert [record.path.name for record in session.refresh().result.case.records] == ["one.vsav"]
    os.utime(table.save(AFTER, "two.vsav"), (2, 2))  # an attachment keeps its old date
    verdict = session.refresh()
    assert ("zoc-cost", "1809", "new") in illegal(verdict)
    (table.folder / "one.vsav").rename(table.folder / "renamed.vsav")
    (table.folder / "two.vsav").unlink()
    assert session.refresh().entries == verdict.entries


def test_another_game_is_not_taken_for_the_next_save(table):
    table.save("stacking-four-divisions.vsav")
    session = table.session()
    session.refresh()
    table.save(BEFORE)
    assert len(session.refresh().result.case.records) == 1


def test_a_new_log_is_checked_against_the_one_before(table):
    table.save("chain-1.vlog", "1.vlog")
    session = table.session(table.folder)
    session.refresh()
    table.save("chain-2.vlog", "2.vlog")
    table.save("chain-3.vlog", "3.vlog")
    gaps = [Path(e.finding.file).name for e in session.refresh().entries if e.finding.rule == "log-gap"]
    assert gaps == ["3.vlog"]


def test_broken_settings_keep_the_result_and_the_save_that_came_meanwhile(table):
    table.save(BEFORE)
    session, settings = table.session(), table.text("umpire.toml")
    good = session.refresh()
    (table.folder / "umpire.toml").write_text("game = ")
    table.save(AFTER)
    broken = session.refresh()
    assert "not valid TOML" in broken.trouble
    assert broken.result is good.result
    (table.folder / "umpire.toml").write_text(settings)
    assert ("zoc-cost", "1809", "new") in illegal(session.refresh())


def test_an_abandoned_check_loses_no_save(table):
    table.save(BEFORE)
    session, checkpoints = table.session(), iter([None])
    session.refresh()
    table.save(AFTER)
    with pytest.raises(StopIteration):
        session.refresh(checkpoints.__next__)
    assert ("zoc-cost", "1809", "new") in illegal(session.refresh())


def test_a_missing_path_is_an_error(umpire, tmp_path):
    run = umpire("watch", tmp_path / "gaem.vsav")
    assert run.code == 2
    assert "gaem.vsav: no such file or folder" in run.err


def test_plain_output_is_a_report_for_each_save(table, monkeypatch):
    table.save(BEFORE)
    stop, reports = Event(), []

    def show(report, **_):
        reports.append(report)
        table.save(AFTER) if len(reports) == 1 else stop.set()

    monkeypatch.setattr(plain, "print", show, raising=False)
    plain.follow(table.session(), stop)
    assert "New: 0607 holds 4 units" in reports[1]
