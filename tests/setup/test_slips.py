import pytest

from tests.paths import SAMPLES
from vassal_umpire.testing import Scenario

CRT = (SAMPLES / "crt.csv").read_text().splitlines()


def slips(setting, rows, game="second-front"):
    scenario = Scenario(game)
    scenario.put("1005", "Ge 7-6 Inf XX 1")
    scenario.table(setting, *rows)
    start = f"Possible slip in {setting}.csv: "
    return [note.removeprefix(start) for note in scenario.result().coverage.notes if note.startswith(start)]


def altered(odds, roll, code):
    rows = [row.split(",") for row in CRT]
    next(row for row in rows if row[0] == str(roll))[rows[0].index(odds)] = code
    return [",".join(row) for row in rows]


def test_sound_tables_have_no_slips():
    assert slips("crt", CRT) == []
    assert slips("chart", (SAMPLES / "chart.csv").read_text().splitlines()) == []


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (("7:1", 4, "AE"), "7:1 roll 4 is AE, which is out of order with DE at 7:1 roll 3 and DE at 6:1 roll 4."),
        (("1:2", 1, "DH"), "1:2 roll 1 is DH, which is out of order with AH at 1:2 roll 2 and AH at 1:1 roll 1."),
        (("2:1", 5, "DR"), "2:1 roll 5 is DR, but the published column has HX."),
        (("4:1", 1, "AS"), "4:1 roll 1 is AS, but an unmodified 4:1 attack always destroys a surrounded defender."),
        (("3:1", 3, ""), "nothing is written at 3:1 roll 3."),
    ],
)
def test_one_wrong_cell_gives_one_line(cell, text):
    assert slips("crt", altered(*cell)) == [text]


def test_what_is_known_of_one_edition_is_not_held_against_another():
    assert slips("crt", altered("2:1", 5, "DR"), "case-white") == []
    assert slips("crt", altered("2:1", 8, "DH"), "scorched-earth")[0].startswith("2:1 roll 8 is DH, but")
    assert "no roll at 6:1 -2 gives AS, which a game report shows." in slips("crt", CRT, "balkan-front")


def test_a_row_left_out():
    assert slips("crt", CRT[:1] + CRT[1:2] + CRT[3:]) == ["there is no row between -1 and 1."]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("swamp,4,3,3,1,", "is a minus sign missing?"),
        ("swamp,2,3,3,-1,", "the columns may be swapped"),
        ("mountain,6,4,3,-2,", "dearer for mountain units"),
        ("forest,44,2,2,-1,", "write x if"),
        ("forest,2,0,2,-1,", "less than clear terrain"),
        ("woods,3,2,2,-1,", "where other Europa games have 2"),
        ("woods,1,,,,mud", "but 2 in clear weather"),
        ("woded rough,3,2,3,-2,", "Did you mean 'wooded rough'?"),
    ],
)
def test_slips_in_the_terrain_chart(row, cause):
    (found,) = slips("chart", ["feature,motorized,mountain,other,die,weather", row])
    assert cause in found
