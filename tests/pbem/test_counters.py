import zipfile

import pytest

from tests.paths import SAMPLES
from vassal_umpire.adapters.vassal import stream
from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.api import Face
from vassal_umpire.testing import Scenario

DIVISION = "Ge 7-6 Inf XX 1"


@pytest.fixture
def game():
    return Scenario("none")


def test_a_renamed_unit_is_doubted(game):
    game.alter(game.put("0101", DIVISION), Face("Ge 9-6 Inf XX 1"))
    assert [f.message for f in game.findings("doubtful")] == ["Ge 7-6 Inf XX 1 is now Ge 9-6 Inf XX 1."]


def test_flipping_and_unmasking_alter_nothing(game):
    unit, masked = game.put("0101", DIVISION, back="Ge 3-6 Inf Cadre 1"), game.put("0102", "?", masked_by="Axis")
    game.flip(unit)
    game.alter(masked, Face("Su 3-6 Inf XX 2"))
    assert game.doubtful() == []


def test_ratings_may_be_typed_on_a_new_blank_but_not_changed_on_an_old_one(game):
    old = game.put("0101", Face("Blank", labels=("7-6",)))
    game.alter(old, Face("Blank", labels=("8-6",)))
    new = game.put("0202", Face("Blank", labels=("1-1",)))
    game.alter(new, Face("Blank", labels=("5-8",)))
    assert game.doubtful() == [("unit-altered", "0101")]


def test_a_private_hand_is_not_reported_on(game, monkeypatch):
    monkeypatch.setattr(Maps, "private_maps", ["Holding box"])
    game.alter(game.put("Holding box", "Ambush"), Face("Counterattack"))
    assert game.doubtful() == []


def test_a_unit_unlike_the_modules_is_doubted(umpire, tmp_path):
    original, edited = SAMPLES / "showcase.vlog", tmp_path / "edited.vlog"
    with zipfile.ZipFile(original) as old, zipfile.ZipFile(edited, "w") as new:
        new.writestr("moduledata", old.read("moduledata"))
        new.writestr("savedGame", b"".join(stream.decoded(original)).replace(b"7-6 Inf XX 6", b"9-6 Inf XX 6"))
    run = umpire("check", edited, "--module", SAMPLES / "Practice.vmod", "--game", "none", "--format", "json")
    assert [f["message"] for f in run.json["findings"]] == ["Ge 9-6 Inf XX 6 is Ge 7-6 Inf XX 6 in the module."]


@pytest.mark.parametrize(
    ("name", "doubted"),
    [(DIVISION, True), ("II/125/21", True), ("U-1", False), ("1/2", False), ("Ge Me109F 7F5 1/7", False)],
)
def test_only_a_unit_of_one_kind_is_doubted_when_copied(game, name, doubted):
    game.put("0101", name)
    game.say("my turn")
    game.put("0202", name)
    assert game.doubtful() == [("unit-duplicated", "0202")] * doubted


def test_a_unit_rebuilt_while_its_counter_lies_dead_is_no_copy(game):
    game.eliminate(game.put("0101", DIVISION))
    game.put("0202", DIVISION)
    assert game.doubtful() == []
