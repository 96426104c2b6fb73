"""A hex is written with its sheet wherever its number repeats."""

import pytest

from tests.madeup.modules import board, game_map, hex_grid, write_module, xml, zone
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.core.places import Gazetteer
from vassal_umpire.testing import Scenario

SIDE_BY_SIDE = [("14A", 0, 0), ("15A", 1, 0)]
SHEETS = board(hex_grid(), "14A"), board(hex_grid(vOff=6), "15A")  # rows 06 to 10 are on both


def overstack(tmp_path, where, *maps, **settings):
    module = open_module(write_module(tmp_path / "sheets.vmod", *maps))
    game = Scenario("second-front", module=module, **settings)
    for number in range(5):
        game.put(where, f"Ge 7-6 Inf XX {number}")
    return game.result()


def test_only_a_number_that_repeats_is_written_with_its_sheet(lay_out):
    layout = lay_out(*SHEETS, setup=SIDE_BY_SIDE)
    gazetteer = Gazetteer(layout.places)
    (once,), twice = gazetteer.find("0202"), gazetteer.find("0207")
    assert str(once) == "0202"
    assert [f"{place}" for place in twice] == ["14A:0207", "15A:0207"]
    assert [place.name for place in twice] == ["0207", "0207"]
    assert all(list(gazetteer.find(str(place))) == [place] for place in layout.places)
    spot = layout.spot(round(twice[1].x), round(twice[1].y))
    assert (spot.label, spot.location) == ("15A:0207", "0207")


def test_a_zone_that_gives_its_name_to_every_hex_keeps_it(lay_out):
    sheet = xml("ZonedGrid", hex_grid(), zone("Sea", (0, 0, 60, 60), useParentGrid=True))
    layout = lay_out(board(sheet, "14A"), board(sheet, "15A"), setup=SIDE_BY_SIDE)
    assert [str(place) for place in Gazetteer(layout.places).find("Sea")] == ["Sea", "Sea"]


@pytest.mark.parametrize(("roles", "written"), [({}, "14A:0207"), ({"North": "box"}, "0207")])
def test_only_the_sheets_in_play_count(tmp_path, roles, written):
    maps = game_map(SHEETS[0]), game_map(SHEETS[1], name="North")
    (finding,) = overstack(tmp_path, "14A:0207", *maps, roles=roles).findings
    assert (str(finding.place), finding.location) == (written, "0207")
