import shutil

import pytest

from tests.paths import SAMPLES
from vassal_umpire.cli import terrain


def test_with_no_examples_it_draws_the_map_and_says_what_to_do(umpire, toy):
    run = umpire("terrain")
    assert run.code == 0 and "--is woods" in run.out and "Drawing" in run.err
    assert {path.name for path in toy.folder.glob("terrain*")} == {"terrain-map.png"}


def test_a_save_and_a_complete_table(umpire, tmp_path):
    for name in ("Practice.vmod", "showcase-before.vsav", "terrain.csv"):
        shutil.copy(SAMPLES / name, tmp_path)
    assert "nothing is left to learn" in umpire("terrain", tmp_path / "showcase-before.vsav").out
    assert (tmp_path / "terrain.csv").read_bytes() == (SAMPLES / "terrain.csv").read_bytes()


def test_names_are_added_in_the_tables_own_form(umpire, toy):
    before = "My map;;\r\nFeature;Hex;Towards\r\nMountains;101;\r\nowner Axis;102;\r\n"
    (toy.folder / "terrain.csv").write_bytes(before.encode())
    umpire("terrain", "--is", "Wooded", "Rough", "102,103", "--is", "mountain", "0101", "--is", "road", "303-304-305")
    added = "wooded rough;0102;\r\nwooded rough;0103;\r\nroad;0303;0304\r\nroad;0304;0305\r\n"
    assert (toy.folder / "terrain.csv").read_bytes().decode("utf-8-sig") == before + added


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("woods", "give a kind and then hexes"),
        ("woods 0102 9999", "no hex '9999'"),
        ("wods 0102", "Did you mean 'woods'"),
        ("woods 0101", "terrain.csv, row 2: it already says 'clear'"),
        ("woods 0102 --is sea 0102", "named twice"),
        ("river 0102 0103", "hyphen"),
        ("river 0102-0505", "not neighbours"),
        ("river 0102-9999", "no hex '9999'"),
        ("river 0102-0103", "towards"),
        ("no woods 0102", "what 0102 is"),
    ],
)
def test_a_slip_changes_nothing(umpire, toy, words, cause):
    (toy.folder / "terrain.csv").write_text("hex,feature\n0101,clear\n")
    run = umpire("terrain", "--is", *words.split())
    assert run.code == 2 and cause in run.err
    assert (toy.folder / "terrain.csv").read_text() == "hex,feature\n0101,clear\n"


def test_a_number_on_two_sheets_needs_its_sheet(umpire, make_toy):
    make_toy(boards=("A", "B"))
    assert "A:0303 or B:0303" in umpire("terrain", "--is", "woods", "0303").err


def test_confirming_takes_the_sure_rows_and_completing_takes_all(umpire, toy):
    assert "nothing has been learned" in umpire("terrain", "--confirm").err
    umpire("terrain", "--is", "clear", *toy.of("clear")[:3], "--is", "woods", *toy.of("woods")[:3])
    named = toy.rows("terrain.csv")
    assert "unsure" in umpire("terrain", "--complete").err
    assert toy.rows("terrain.csv") == named

    assert f"Left out {len(toy.of('sea'))} unsure rows" in umpire("terrain", "--confirm").out
    rows = toy.rows("terrain.csv")
    assert rows[:6] == named
    assert sorted(row["hex"] for row in rows) == sorted(toy.of("clear") + toy.of("woods"))

    umpire("terrain", "--is", "sea", *toy.of("sea")[:3])
    assert umpire("terrain", "--complete", "--unsure-too").code == 0
    assert {row["hex"]: row["feature"] for row in toy.rows("terrain.csv")} == toy.kinds | {"*": "clear"}
    assert toy.rows("terrain-learned.csv") == []


def test_a_table_with_unknown_hexes_cannot_be_completed(umpire, toy):
    assert "cannot be complete" in umpire("terrain", "--is", "woods", "0101", "--complete").err


@pytest.mark.parametrize("name", ["terrain.csv", "chart.csv", "toy.vmod"])
def test_the_settings_cannot_aim_the_learned_table_at_another_file(umpire, toy, name):
    (toy.folder / "chart.csv").write_text("feature,motorized,other\n")
    (toy.folder / "umpire.toml").write_text(f'module = "toy.vmod"\nlearned = "{name}"\n')
    before = {path: path.read_bytes() for path in toy.folder.iterdir()}
    assert umpire("terrain", *toy.namings()).code == 2
    assert {path: path.read_bytes() for path in toy.folder.iterdir()} == before


@pytest.mark.parametrize(
    ("images", "cause"), [({}, "A.svg"), ({"A.svg": '<svg width="440" height="512"/>'}, "is an SVG drawing")]
)
def test_a_board_without_a_bitmap(umpire, make_toy, images, cause):
    toy = make_toy()
    toy.xml = toy.xml.replace("A.png", "A.svg")
    toy.pack(images)
    run = umpire("terrain")
    assert run.code == 2 and cause in run.err


def test_with_nothing_to_go_on(umpire, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "Give a module or a save" in umpire("terrain").err


def test_without_the_extra(umpire, monkeypatch):
    monkeypatch.setattr(terrain, "find_spec", lambda name: None)
    run = umpire("terrain")
    assert run.code == 2 and "vassal-umpire[terrain]" in run.err and run.err.count("\n") == 1
