"""Answers to doubts, and switched rules, as they are kept in the player's files."""

from types import SimpleNamespace

import pytest

from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.plugins import Plugin
from vassal_umpire.tui.answers import answer
from vassal_umpire.tui.choices import Choices


@pytest.fixture
def session(table):
    (table.folder / "terrain.csv").write_text("hex;feature;towards\n")
    (table.folder / "umpire.toml").write_text("# Ours\n" + table.text("umpire.toml") + "\n[stacking] # too\n")
    session = table.session(table.save("showcase.vlog"))
    session.refresh()
    return session


@pytest.mark.parametrize(
    ("text", "file", "kept"),
    [
        ("1227 is mountain", "terrain.csv", "1227;mountain;"),
        ("hex 607 is  Woods and city.", "terrain.csv", "0607;woods;\n0607;city;"),
        ("1227 = wooded rough", "terrain.csv", "1227;wooded rough;"),
        ("a river between 1226 and 1227", "terrain.csv", "1226;river;1227"),
        ("the weather is mud", "umpire.toml", 'weather = "mud"'),
        ("arctic = no", "umpire.toml", "arctic = false"),
        ("turn = Jun II 41", "umpire.toml", 'turn = "Jun II 41"'),
        ('movement.modes = ["rail"]', "umpire.toml", 'modes = ["rail"]'),
        ("stacking.edition = case-white", "umpire.toml", '[stacking] # too\nedition = "case-white"'),
    ],
)
def test_an_answer_is_kept(table, session, text, file, kept):
    assert file in answer(session, text)
    assert kept in table.text(file)
    assert not session.refresh().trouble


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1227 is mountian", "Did you mean 'mountain'"),
        ("1227 is banana", "no row for banana"),
        ("9999 is clear", "no place called '9999'"),
        ("river from 1226 to 1809", "not neighbours"),
        ("wether = mud", "Did you mean 'weather'"),
        ("arctic = perhaps", "true or false"),
        ("1227", "Write it like"),
    ],
)
def test_a_slip_is_refused_and_changes_no_file(table, session, text, cause):
    files = {path: path.read_bytes() for path in table.folder.iterdir()}
    with pytest.raises(UmpireError, match=cause):
        answer(session, text)
    assert {path: path.read_bytes() for path in table.folder.iterdir()} == files


def choices(session):
    return Choices(session.request, session.registry, session.registry.game("second-front"))


def test_a_switch_minds_needs_and_conflicts(session):
    for about in (Plugin("one", conflicts=("two",)), Plugin("two", needs=("overstack",))):
        session.registry.load(about.name, lambda about=about: SimpleNamespace(PLUGIN=about))
    for name, expected in (("one", {"one"}), ("two", {"two", "overstack"}), ("overstack", set())):
        session.request = choices(session).toggled(name)
        assert choices(session).in_play & {"one", "two", "overstack"} == expected
    assert not choices(session).unwritten


def test_the_choice_is_written_with_the_comments_kept(table, session):
    for name in ("overstack", "admin-movement", "crt"):
        session.request = choices(session).toggled(name)
    session.request = choices(session).with_edition(session.registry.game("scorched-earth"))
    switched = session.refresh().result
    choices(session).write()
    assert table.text("umpire.toml").startswith("# Ours\n")
    assert "[stacking] # too" in table.text("umpire.toml")
    assert table.session().refresh().result.fingerprint == switched.fingerprint
