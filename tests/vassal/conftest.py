import pytest

from tests.madeup.games import MAP, write_game
from tests.madeup.modules import board, dice, game_map, hex_grid, roster, write_module
from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.adapters.vassal.replay import read_record


@pytest.fixture
def module(tmp_path):
    """Two sides, a die, and one board whose hex 0101 is at (40, 40)."""
    maps = game_map(board(hex_grid())), game_map(board(), name="Box")
    return write_module(tmp_path / "made-up.vmod", roster("Axis", "Allied"), dice(), *maps)


@pytest.fixture
def read(tmp_path, module):
    def read(position=(), steps=(), components=(), viewer=None, **options):
        path = write_module(tmp_path / "own.vmod", *components) if components else module
        return read_record(write_game(tmp_path / "game.vlog", position, steps, **options), open_module(path), viewer)

    return read


@pytest.fixture
def lay_out(tmp_path):
    """The layout of a map of these boards. Each call writes a new module."""

    def lay_out(*boards, images=None, **options):
        path = tmp_path / f"{len(list(tmp_path.iterdir()))}.vmod"
        write_module(path, game_map(*boards, **options), images=images)
        return Maps(open_module(path).atlas, {}).layout(MAP)

    return lay_out
