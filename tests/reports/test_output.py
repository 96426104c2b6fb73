import json

import pytest


@pytest.mark.parametrize(("name", "start"), [("r.txt", "Umpire's"), ("r.HTML", "<!DOCTYPE"), ("r.json", "{")])
def test_the_name_chooses_the_format(umpire, game, name, start):
    (game / name).write_text("last week's report")
    run = umpire("check", game / "showcase.vlog", "--output", game / name)
    assert run.code == 1
    assert run.out.startswith("Rules were broken: 4 illegal. Of 10 moves: 8 legal and 2 illegal. Checked: 33 units, ")
    assert run.out.endswith("Not checked: admin-movement (switched off), and more that the report lists.\n")
    assert (game / name).read_text("utf-8").startswith(start)


def test_format_beats_the_name(umpire, game):
    umpire("check", game / "showcase.vlog", "--output", game / "r.txt", "--format", "json")
    assert json.loads((game / "r.txt").read_text())["schema"] == 1


@pytest.mark.parametrize(
    "name",
    ["showcase.vlog", "Practice.vmod", "umpire.toml", "terrain.csv", "rulings.csv", "old.log", "link.txt", ".", "no/r"],
)
def test_no_file_of_the_game_is_overwritten(umpire, game, name):
    (game / "old.log").write_bytes((game / "showcase.vlog").read_bytes())
    (game / "link.txt").hardlink_to(game / "terrain.csv")
    before = {path: path.read_bytes() for path in game.iterdir()}
    run = umpire("check", game / "showcase.vlog", "--output", game / name)
    assert run.code == 2
    assert run.err.startswith(f"umpire: {game / name}: ")
    assert {path: path.read_bytes() for path in game.iterdir()} == before


def test_the_report_and_the_copy_cannot_share_a_name(umpire, game):
    assert umpire("check", game / "showcase.vlog", "--output", game / "x", "--annotate", game / "x").code == 2
    assert not (game / "x").exists()
