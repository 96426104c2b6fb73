"""Past each stated limit, a file is refused in one line. benchmarks/limits.py times the same at full size."""

import pytest

from benchmarks.limits import EXCESSES, MEMORY_CAP
from tests.madeup.modules import board, game_map, hex_grid, picture, write_module, xml, zone
from vassal_umpire.adapters.vassal import elements, engine_state, images, limits, module, replay, stream
from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.core.errors import UmpireError

SCALE = 50


@pytest.mark.parametrize("name", EXCESSES)
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, umpire, name):
    for holder, limit in (
        (stream, "MAX_DECODED_BYTES"),
        (stream, "MAX_COMMAND_CHARACTERS"),
        (replay, "MAX_COMMANDS"),
        (engine_state, "MAX_PIECES"),
        (limits, "MAX_WORK"),
        (module, "MAX_XML_BYTES"),
        (elements, "MAX_XML_ELEMENTS"),
    ):
        monkeypatch.setattr(holder, limit, getattr(holder, limit) // SCALE)
    run = umpire("pieces", EXCESSES[name](tmp_path, SCALE))
    (line,) = run.err.splitlines()
    assert run.code == 2
    assert str(tmp_path) in line
    assert "limit" in line or "too deeply" in line


def test_running_out_of_memory_is_one_line(tmp_path, monkeypatch, umpire):
    def fail(*_):
        raise MemoryError(MEMORY_CAP)

    monkeypatch.setattr(engine_state.EngineState, "add", fail)
    assert "not enough memory" in umpire("pieces", EXCESSES["pieces"](tmp_path, 1000)).err


@pytest.mark.parametrize(
    "oversized",
    [
        game_map(board(hex_grid(dx=1, dy=1), width=10**6, height=10**6)),
        game_map(board(), setup=[("A", n, 0) for n in range(limits.MAX_BOARDS + 1)]),
        game_map(board(xml("ZonedGrid", zone("Z", (0, 0, 9, 9)) * 101)), setup=[("A", n, 0) for n in range(100)]),
        game_map(board(hex_grid(dx=1, dy=1), width=300, height=300), setup=[("A", n, 0) for n in range(100)]),
    ],
    ids=["cells", "boards", "zones", "cells over all boards"],
)
def test_a_map_past_a_limit_has_no_places(tmp_path, oversized):
    maps = Maps(module.open_module(write_module(tmp_path / "a.vmod", oversized)).atlas, {})
    assert maps.places("Main Map") == []
    assert "limit" in maps.problems[0]


def test_a_picture_past_the_limit_is_measured_but_not_decoded(tmp_path, monkeypatch):
    monkeypatch.setattr(images, "MAX_IMAGE_PIXELS", 99)
    pictures = module.open_module(write_module(tmp_path / "a.vmod", images={"map.png": picture((10, 10))})).images
    assert pictures.size("map.png") == (10, 10)
    with pytest.raises(UmpireError, match="limit"):
        pictures.open("map.png")
