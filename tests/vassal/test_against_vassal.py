"""What VASSAL 3.7.26 itself says of each piece, and of random points.

engine/ holds a made-up module of random grids, zones and reversed boards, and a log of random moves on it.
"""

import gzip
import json
from pathlib import Path

import pytest

from tests.paths import CORPUS
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.adapters.vassal.replay import read_record

DUMPS = [*Path(__file__).with_name("engine").glob("*.jsonl.gz"), *sorted(CORPUS.glob("*/engine/*.jsonl.gz"))]
WHERE = ("map", "x", "y", "board", "zone", "location")


def where(fields):
    return [fields[key] or None for key in WHERE]


@pytest.mark.parametrize("dump", DUMPS, ids=lambda path: path.name)
def test_the_engine_agrees(dump):
    name, moment, *_ = dump.name.rsplit(".", 3)
    game = dump.parent.parent
    record = read_record(next(game.rglob(name)), open_module(next(game.rglob("*.vmod"))))
    rows = [json.loads(line) for line in gzip.decompress(dump.read_bytes()).splitlines()]
    assert rows or moment == "start"
    if moment == "probe":
        for row in rows:
            assert where(record.geography.spot(row["map"], row["x"], row["y"])._asdict()) == where(row)
        return
    pieces = getattr(record, moment).pieces
    rows = [row for row in rows if row["map"]]
    assert set(pieces) <= {row["id"] for row in rows}
    for row in rows:
        if row["masked"] or row["invisible"]:
            assert row["id"] not in pieces or pieces[row["id"]].face is None
        elif not row["in_deck"]:
            piece = pieces[row["id"]]
            assert (piece.face.name, where(piece.spot._asdict())) == (row["name"], where(row))
            assert {
                key: value or "" for key, value in row["properties"].items()
            }.items() <= piece.face.properties.items()
