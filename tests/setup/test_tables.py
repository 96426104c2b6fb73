"""Tables and settings, as spreadsheets and Notepad save them."""

import csv
import io
import shutil
from math import inf
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.paths import SAMPLES
from vassal_umpire.adapters.settings_file import find_settings, read_settings, update_settings
from vassal_umpire.adapters.tables import append_rows, read_table, write_table
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.roles import Roles
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.tables import Table, read_number
from vassal_umpire.plugins.europa.api import europa
from vassal_umpire.plugins.europa.rulebook import game_file, read_combat_table
from vassal_umpire.plugins.hexgame.combat.combat_table import read_ratio
from vassal_umpire.plugins.hexgame.map.chart import Effects, read_chart
from vassal_umpire.testing import Scenario


def table(*rows):
    return Table(Path("t.csv"), [(number, row.split(",")) for number, row in enumerate(rows, 1)])


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("tables") / "t.csv"


CELLS = st.text('abZ019 ,;"-+./é\u2212', max_size=8).map(str.strip)


@given(
    st.lists(st.tuples(CELLS, CELLS).filter(any), min_size=1, max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([[], [["My game, 1941"], []]]),
)
def test_a_table_is_the_same_however_it_is_saved(scratch, rows, separator, encoding, newline, titles):
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator, lineterminator=newline).writerows([*titles, ["HEX", " Feature"], *rows])
    scratch.write_bytes(text.getvalue().encode(encoding))
    assert [(row.get("hex"), row.get("feature")) for row in read_table(scratch).rows("hex", "feature")] == rows


@given(st.lists(st.text("a1 ,;'\"=+-@#/é", min_size=1, max_size=8).map(str.strip).filter(bool), min_size=2, max_size=2))
def test_what_is_written_comes_back_and_is_no_formula(scratch, cells):
    write_table(scratch, [("id", "reason"), cells])
    assert read_table(scratch).lines[1][1] == cells
    _, written = csv.reader(scratch.read_text("utf-8-sig").splitlines())
    assert all(cell[0] not in "=+-@" or read_number(cell) is not None for cell in written)


def test_windows_1252(scratch):
    scratch.write_bytes("name;side\r\nJäger;Axis\r\n".encode("cp1252"))
    assert read_table(scratch).rows("name")[0].get("name") == "Jäger"


def test_a_cell_that_went_wrong_is_no_comment(scratch):
    scratch.write_text("# a note\nname,side\n#REF!,Axis\n")
    assert [row.get("name") for row in read_table(scratch).rows("name")] == ["#REF!"]


def test_rows_are_added_in_the_table_s_own_form(scratch):
    scratch.write_text("Reason;ID\nfine;u1")
    append_rows(scratch, ("id", "reason"), [{"id": "u2", "reason": "also"}])
    assert scratch.read_text("utf-8-sig").splitlines() == ["Reason;ID", "fine;u1", "also;u2"]


def test_a_workbook_is_refused_with_the_cure(scratch):
    scratch.write_bytes(b"PK\x03\x04\x00\x00\x08\x00")
    with pytest.raises(UmpireError, match="Save a spreadsheet as CSV"):
        read_table(scratch)


@given(st.integers(-9999, 9999), st.sampled_from(".,"), st.sampled_from("-\u2212"))
def test_numbers_in_any_locale(tenths, point, minus):
    assert read_number(str(tenths / 10).replace(".", point).replace("-", minus)) == tenths / 10


@given(st.text(max_size=12) | st.text("0123456789.,/ -eE+:", max_size=12))
def test_no_text_is_an_endless_number(text):
    assert all(value is None or abs(value) < inf for value in (read_number(text), read_ratio(text)))


@given(st.integers(1, 11), st.integers(1, 6))
def test_odds_that_became_a_time(left, right):
    spellings = [f"{left}:{right}", f"{left}-{right}", f"{left}:{right:02}", f"{left:02}:{right:02}:00"]
    spellings += [f"{left}:{right:02}:00 AM", f"{(left * 60 + right) / 1440:.9f}"]
    assert {read_ratio(each) for each in spellings} == {left / right}


def test_a_combat_table_with_its_columns_in_any_order():
    read = read_combat_table(table("My table", "2:01,1:01,Die,Remarks", "dr,NE,1,low", "DE,ex,2,"))
    assert read.cells == {(2, 1): "DR", (1, 1): "AS", (2, 2): "DE", (1, 2): "EX"}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (("die,2-Jan,1:1,2:1", "1,AE,AE,AE"), "row 1: the column '2-Jan' .* made it a date"),
        (("die,1:1,2:1,2:01", "1,AE,AE,AE"), "row 1: the column '2:1' is there twice"),
        (("die,1:1,2:1", "1,AE,DX"), "row 2: 'DX' under 2:1"),
        (("die,1:1,2:1", "1,AE,DE", "1,AE,DE"), "row 3: '1' is there twice"),
    ],
)
def test_a_bad_combat_table(rows, cause):
    with pytest.raises(UmpireError, match=cause):
        read_combat_table(table(*rows))


def test_a_chart_in_the_printed_chart_s_words():
    chart = read_chart(
        table("Terrain,C/M,Mountain,Others,DRM,Attack", "Marsh,Prohibited,-,1 1/2,no effect,halved"), game_file().rules
    )
    assert chart == {("swamp", "clear"): Effects({"motorized": inf, "other": 1.5}, 0, 0.5)}


def test_terrain_whose_hexes_lost_their_zeros():
    game = Scenario("second-front")
    game.table("terrain", "Hex,Feature,Towards", "220,Mountains,", "220,river,221")
    case = game.case()
    terrain, one, other = europa(case).terrain, case.place("0220"), case.place("0221")
    assert (terrain.of(one), terrain.of(other), terrain.stated.side(other, one)) == ({"mountain"}, None, {"river"})


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("0220,montain,", "Did you mean 'mountain'"),
        ("0220,river,0225", "are not neighbours"),
        ("0220,river,", "needs the next hex"),
        ("9999,woods,", "the map has no hex '9999'"),
    ],
)
def test_bad_terrain(row, cause):
    game = Scenario("second-front")
    game.table("terrain", "hex,feature,towards", row)
    with pytest.raises(UmpireError, match=f"terrain.csv, row 2: .*{cause}"):
        game.result()


def test_a_folder_that_went_through_a_spreadsheet_and_notepad_gives_the_same_findings(umpire, tmp_path):
    for name in ("Practice.vmod", "showcase.vlog"):
        shutil.copy(SAMPLES / name, tmp_path)
    for name in ("terrain.csv", "chart.csv", "crt.csv"):
        rows = [line.upper().split(",") for line in (SAMPLES / name).read_text().splitlines()]
        lines = [";".join((cell.lstrip("0") or cell).replace(".", ",") for cell in row) for row in rows]
        (tmp_path / name).write_bytes("\r\n".join(["Our game;;", ";;", *lines]).encode("utf-8-sig"))
    settings = (SAMPLES / "umpire.toml").read_text().replace("game = ", "Game =\xa0").replace("second-f", "Second F")
    (tmp_path / "umpire.toml.txt").write_bytes(settings.replace("\n", "\r\n").encode("utf-16"))

    def findings(folder):
        found = umpire("check", folder / "showcase.vlog", "--format", "json").json["findings"]
        return [(each["id"], each["severity"], each["message"]) for each in found]

    assert findings(tmp_path) == findings(SAMPLES) != []


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ('module = "C:\\Games\\x.vmod"', "Write a Windows path"),
        ("game = \u201ccustom\u201d", "straight quotes"),
        ("game = custom", "Put text in quotes"),
        ("arctic = False", "small letters"),
        ('game = "a"\ngame = "b"', "there twice"),
    ],
)
def test_settings_that_are_not_toml_say_how_to_mend_them(tmp_path, line, hint):
    (tmp_path / "umpire.toml").write_text(f"# C:\\Games\n{line}\n", "utf-8")
    with pytest.raises(UmpireError, match=f"umpire.toml: .*line.*{hint}"):
        read_settings(find_settings(tmp_path))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"gam": "custom"}, "Did you mean 'game'"),
        ({"roles": {"Pool": "boxx"}}, "Did you mean 'box'"),
        ({"plugins": ["x.py"]}, "never loads code"),
        ({"module": "games\new.vmod"}, "read as a code"),
        ({"module": "\\\\server\\x.vmod"}, "network path"),
    ],
)
def test_bad_settings(values, cause):
    with pytest.raises(UmpireError, match=cause):
        Settings(values).validated(()).file("module")


def test_changing_a_setting_keeps_the_rest(tmp_path):
    path = tmp_path / "umpire.toml"
    path.write_text('# ours\nGame = "custom"  # agreed\n')
    update_settings(path, {"game": "none", "stacking.regular": 3})
    assert path.read_text().startswith('# ours\nGame = "none"  # agreed\n')
    assert read_settings(path).values["stacking"] == {"regular": 3}


def test_roles_are_guessed_unless_stated():
    geography = Scenario("none").case().geography
    assert [Roles(geography, {}).of_map(name) for name in geography.maps] == ["play", "dead", "box"]
    assert Roles(geography, {"ELIMINATED": "box"}).of_map("Eliminated") == "box"
