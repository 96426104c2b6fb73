import shutil

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tests.paths import CORPUS, SAMPLES, needs_shared
from vassal_umpire.adapters.terrain_learning.lines import REACH, measure
from vassal_umpire.adapters.terrain_learning.workspace import rows_of


@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"sideways": True, "edge": 75},
        {"boards": ("A", "B/rev"), "edge": 40},
        {"zoned": True, "pitch": 120},
        {"pitch": 36},
    ],
    ids=str,
)
def test_every_layout_is_learned(umpire, make_toy, layout):
    toy = make_toy(**layout)
    assert umpire("terrain", *toy.namings(), "--is", "river", *map("-".join, toy.rivers[:6])).code == 0
    rows = toy.rows("terrain.csv") + toy.rows("terrain-learned.csv")
    assert {row["hex"]: row["feature"] for row in rows if not row["towards"]} == toy.kinds
    assert {frozenset((row["hex"], row["towards"])) for row in rows if row["towards"]} == set(
        map(frozenset, toy.rivers)
    )
    assert all(0 <= float(row["confidence"]) <= 1 for row in toy.rows("terrain-learned.csv"))


def test_the_practice_map_from_ten_examples_of_each_kind(umpire, tmp_path):
    shutil.copy(SAMPLES / "Practice.vmod", tmp_path)
    pools = {"clear": [(f"{n:02}{n + 2:02}", "") for n in range(3, 13)]}
    for row in rows_of(SAMPLES / "terrain.csv", "hex")[1:]:
        pools.setdefault(row.get("feature"), []).append((row.get("hex"), row.get("towards")))
    shown = {kind: pool[:: len(pool) // 10 + 1] for kind, pool in pools.items()}
    lines = [f"{name},{kind},{towards}" for kind, pool in shown.items() for name, towards in pool]
    (tmp_path / "terrain.csv").write_text("\n".join(["hex,feature,towards", *lines]))
    assert umpire("terrain", tmp_path / "Practice.vmod").code == 0

    rows = rows_of(tmp_path / "terrain-learned.csv", "hex")
    beside = {"arctic", "supply Axis", "supply Allied"}
    truth = {name: kind for kind, pool in pools.items() for name, towards in pool if not towards and kind not in beside}
    right = [truth.get(row.get("hex"), "clear") == row.get("feature") for row in rows if not row.get("towards")]
    assert len(right) > 1000 and sum(right) / len(right) >= 0.98
    rivers = {frozenset((row.get("hex"), row.get("towards"))) for row in rows if row.get("feature") == "river"}
    assert rivers == set(map(frozenset, set(pools["river"]) - set(shown["river"])))
    assert not beside & {row.get("feature") for row in rows}


def test_a_kind_that_was_never_shown_is_unsure_until_named(umpire, toy):
    run = umpire("terrain", "--is", "clear", *toy.of("clear")[:3], "--is", "woods", *toy.of("woods")[:3])
    unsure = {row["hex"] for row in toy.rows("terrain-learned.csv") if float(row["confidence"]) < 0.75}
    assert unsure == set(toy.of("sea"))
    asked = run.out.split("name next:")[1].split()[0]
    assert asked in unsure
    umpire("terrain", "--is", "sea", asked)
    assert all(toy.kinds[row["hex"]] == row["feature"] for row in toy.rows("terrain-learned.csv"))


def test_one_kind_alone_labels_nothing(umpire, toy):
    assert "at least two kinds" in umpire("terrain", "--is", "woods", toy.of("woods")[0]).out
    assert toy.rows("terrain-learned.csv") == []


def test_a_denied_hexside_is_not_learned(umpire, toy):
    umpire("terrain", "--is", "river", *map("-".join, toy.rivers[:6]), "--is", "no", "river", "-".join(toy.rivers[-1]))
    learned = [{row["hex"], row["towards"]} for row in toy.rows("terrain-learned.csv")]
    assert set(toy.rivers[-1]) not in learned
    assert toy.rows("terrain.csv")[-1]["feature"] == "no river"


def test_unsure_hexes_are_ringed(umpire, toy):
    def ringed():
        with Image.open(toy.folder / "terrain-map.png") as picture:
            return (np.asarray(picture) == (0xE6, 0, 0x7E)).all(axis=2).any()

    umpire("terrain", "--is", "clear", *toy.of("clear")[:3], "--is", "woods", *toy.of("woods")[:3])
    assert ringed()
    umpire("terrain", "--is", "sea", *toy.of("sea"), "--unsure-too")
    assert not ringed()


@given(st.integers(0, 2**32 - 1))
def test_a_hexside_measures_the_same_from_either_hex(seed):
    patch = np.random.default_rng(seed).random((1, 2 * REACH[0] + 1, 2 * REACH[1] + 1), np.float32)
    assert measure(patch) == pytest.approx(measure(patch[:, ::-1]), abs=1e-5)


@needs_shared
def test_a_scanned_map_with_a_zoned_grid(umpire, tmp_path):
    (tmp_path / "umpire.toml").touch()
    run = umpire("terrain", CORPUS / "ragnarok/ragnarok-start.vsav", "--config", tmp_path / "umpire.toml")
    assert run.code == 0 and "467 hexes" in run.out
