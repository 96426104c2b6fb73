"""A part of the field stays in play, whatever it is called."""

import pytest

from tests.madeup.modules import board, game_map, hex_grid, write_module, xml, zone
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.testing import Scenario

WHOLE_BOARD, CORNER = (0, 0, 560, 640), (0, 0, 200, 200)


def overstacked(tmp_path, name, bounds):
    grid = xml("ZonedGrid", hex_grid(), zone(name, bounds, location="$gridLocation$", useParentGrid=True))
    game = Scenario("second-front", module=open_module(write_module(tmp_path / "m.vmod", game_map(board(grid)))))
    game.put("0707", "Su 3-6 Inf XX 1")
    for number in range(5):
        game.put("0202", f"Ge 7-6 Inf XX {number}")
    return game


@pytest.mark.parametrize(
    ("name", "bounds"),
    [("Map and Tracks", WHOLE_BOARD), ("Gazala Box", WHOLE_BOARD), ("Selimiye", CORNER), ("Elimberrum", CORNER)],
)
def test_it_is_checked(tmp_path, name, bounds):
    assert overstacked(tmp_path, name, bounds).illegal() == [("stacking-limit", "0202")]


def test_a_small_zone_that_is_taken_for_a_box_is_named_as_not_checked(tmp_path):
    result = overstacked(tmp_path, "Box Hill", CORNER).result()
    assert result.findings == []
    assert any("5 units in the zone 'Box Hill'" in line for line in result.coverage.not_checked)
