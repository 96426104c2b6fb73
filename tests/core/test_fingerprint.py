import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.paths import SAMPLES
from vassal_umpire.core.table_content import content
from vassal_umpire.core.tables import Table
from vassal_umpire.plugins.europa import plugin as europa

RULE = "from vassal_umpire.api import hookimpl\n\n@hookimpl\ndef umpire_check(case):\n    return []\n"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(SAMPLES, tmp_path / "game")


@pytest.fixture
def fingerprint(umpire, folder):
    return lambda *options: umpire("check", folder / "showcase.vlog", *options, "--format", "json").json["fingerprint"]


def says(*rows):
    return content(Table(Path(), [(number, row.split(",")) for number, row in enumerate(rows)]))


def test_each_option_that_changes_verdicts_changes_it(fingerprint):
    options = [(), ("--turn", "Jun II 41"), ("--side", "Axis"), ("--phase", "combat"), ("--as", "Axis")]
    assert len({fingerprint(*each) for each in options}) == len(options)
    assert fingerprint("--side", "AXIS") == fingerprint("--side", "Axis")


def test_a_default_or_a_comment_does_not(fingerprint, folder):
    before = fingerprint()
    settings = folder / "umpire.toml"
    defaults = 'movement.entrain = 0.0\nmovement.modes = ["sea", "Air", "rail"]\nsides = {}\nenable = ["zoc"]\n'
    settings.write_text(f"# ours\n{defaults}{settings.read_text().replace('clear', 'Clear')}")
    (folder / "roster.csv").write_text("name,kind,side\n")
    (folder / "rulings.csv").write_text("id,reason\n")
    assert fingerprint() == before


def test_a_ruling_and_its_lack_of_a_reason_change_it_but_not_the_wording(fingerprint, folder):
    prints = [fingerprint()]
    for reason in ("", "agreed", "by phone"):
        (folder / "rulings.csv").write_text(f"id,reason\nu9a38cc5,{reason}\n")
        prints.append(fingerprint())
    assert len(set(prints)) == 3 and prints[2] == prints[3]


def test_a_plugins_code_changes_it_but_not_its_comments(fingerprint, folder):
    prints = []
    for code in (RULE, f"# ours\n{RULE}".replace("[]", "[]  # nothing"), RULE.replace("[]", "None")):
        (folder / "ours.py").write_text(code)
        prints.append(fingerprint("--plugin", folder / "ours.py"))
    assert prints[0] == prints[1] != prints[2]


@pytest.mark.parametrize(("name", "line"), [("game.toml", "more = 1"), ("chart.csv", "bog,3,3,3")])
def test_a_game_file_or_shipped_table_changes_it(fingerprint, monkeypatch, tmp_path, name, line):
    before, file = fingerprint(), europa.game_file("second-front")
    copy = shutil.copytree(file.folders[0], tmp_path / "data")
    monkeypatch.setattr(europa, "game_file", lambda _game: file._replace(folders=(copy,)))
    assert fingerprint() == before
    (copy / name).write_text(f"{(copy / name).read_text('utf-8')}\n{line}\n", "utf-8")
    assert fingerprint() != before


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (["feature,die", "woods,-1"], ["feature,die", "woods,1"]),
        (["feature,a,b", "woods,2,"], ["feature,a,b", "woods,,2"]),
        (["feature,a,b", "woods,2,3"], ["feature,b,a", "woods,2,3"]),
        (["name,attack", "A,1", "A,2"], ["name,attack", "A,2", "A,1"]),
        (["name,attack", "A*,1", "*B,2"], ["name,attack", "*B,2", "A*,1"]),
        (["hex,feature", "*,clear", "*,sea"], ["hex,feature", "*,sea", "*,clear"]),
        (["territory,neighbour,border", "*"], ["territory,neighbour,border"]),
    ],
)
def test_tables_that_say_different_things(one, other):
    assert says(*one) != says(*other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (["hex,feature,towards", "0220,wooded rough,"], ["Map,by Ann", "Feature,HEX,towards", "Wooded-Rough,220.0,"]),
        (["feature,attack", "river,0.50"], ["feature,attack,note", "river,1/2,see rule 9", "From the printed chart"]),
        (["die,1:1,2:1", "1,AE,DR", "2,EX,DE"], ["die,02:01:00,0.042361111", "+2,de,ex", "1,dr,ae"]),
        (["name,attack", "A,1", "B,2"], ["name,attack", "B,2", "name,attack", "A,1"]),
    ],
)
def test_tables_that_say_the_same(one, other):
    assert says(*one) == says(*other)


@given(st.sampled_from(["terrain", "chart", "crt"]), st.randoms(use_true_random=False))
def test_rows_and_columns_may_be_in_any_order_but_every_cell_counts(name, random):
    header, *rows = [line.split(",") for line in (SAMPLES / f"{name}.csv").read_text().splitlines()[:20]]
    before = says(*map(",".join, (header, *rows)))
    order = random.sample(range(len(header)), len(header))
    mixed = [[cells[index] for index in order] for cells in (header, *random.sample(rows, len(rows)))]
    assert says("Our table", *map(",".join, mixed)) == before
    random.choice(mixed[1:])[random.choice(order)] = "77"
    assert says(*map(",".join, mixed)) != before
