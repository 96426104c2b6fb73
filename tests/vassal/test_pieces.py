import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.madeup import games as g
from tests.madeup.games import MAP, Counter
from tests.madeup.modules import board, game_map, palette, prototypes
from tests.paths import PRACTICE, SAMPLES
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.adapters.vassal.replay import read_record
from vassal_umpire.core.pieces import Layer

HERE = (MAP, 40, 40)
TRAITS = (
    g.marker(Nation="Ge", Size="XX"),
    g.DELETE,
    g.dynamic("Steps", "2"),
    g.label(" 7/Pz "),
    g.layer("Cadre", ["cadre.png"], ["+ cadre"], level=1),
)


def face_of(read, *traits, **options):
    return read([Counter(1, "Unit", traits).add(HERE)], **options).end.pieces["1"].face


@pytest.mark.parametrize("framing", g.FRAMINGS)
@pytest.mark.parametrize("encoding", g.ENCODINGS)
def test_every_encoding_and_framing(read, encoding, framing):
    unit = Counter(1, "Légion Wallonie", TRAITS, "unit.png", framing=framing)
    (piece,) = read([unit.add(HERE)], encoding=encoding).end.pieces.values()
    assert (piece.name, piece.face.image, piece.spot.location) == ("Légion Wallonie cadre", "unit.png", "0101")
    assert piece.face.labels == ("7/Pz",)
    assert piece.face.layers == (Layer("Cadre", 1, ("cadre.png",), ("+ cadre",)),)
    marks = {"Nation": "Ge", "Size": "XX", "Steps": "2"}
    assert piece.face.properties == {**marks, "Cadre_Active": "true", "Cadre_Level": "1"}


def test_the_practice_formats_read_alike():
    module = open_module(SAMPLES / "Practice.vmod")
    first, *others = (read_record(path, module) for path in sorted(PRACTICE.glob("format-*.vlog")))
    assert len(others) == 3
    assert first.steps
    for other in others:
        assert (other.end, [step.events for step in other.steps]) == (first.end, [step.events for step in first.steps])


@pytest.mark.parametrize("name", ["game.sav", "game.log", "game", "GAME.VSAV.zip"])
def test_a_bare_stream_with_any_suffix(tmp_path, module, umpire, name):
    with zipfile.ZipFile(g.write_game(tmp_path / "zipped", [Counter(1, "Unit").add(HERE)])) as archive:
        (tmp_path / name).write_bytes(archive.read("savedGame"))
    assert "0101  Unit" in umpire("pieces", tmp_path / name).out


@pytest.mark.parametrize("encoding", g.ENCODINGS)
def test_characters_and_commands_that_straddle_chunks(read, encoding):
    names = [f"{n}{'é€' * 700}" for n in range(200)]
    record = read([Counter(n, name).add(HERE) for n, name in enumerate(names)], encoding=encoding)
    assert [piece.name for piece in record.end.pieces.values()] == names


awkward = st.text("a'\\;,/\té", max_size=6).filter(lambda text: "\\\t" not in text and not text.endswith("\\"))


@given(awkward, awkward, awkward, st.sampled_from(g.FRAMINGS))
def test_any_text_survives_as_a_value(read, first, second, value, framing):
    traits = (g.marker(A=first, B=second), g.DELETE, g.dynamic("P", value))
    (piece,) = read([Counter(1, "a/b;c", traits, framing=framing).add(HERE)]).end.pieces.values()
    assert (piece.name, piece.face.properties) == ("a/b;c", {"A": first, "B": second, "P": value})


@pytest.mark.parametrize("inner", g.FRAMINGS)
@pytest.mark.parametrize("outer", g.FRAMINGS)
def test_an_embedded_piece_lends_no_traits(read, outer, inner):
    spare = Counter(0, "Spare", (g.marker(Nation="Su", Spare="yes"), g.label("spare")), framing=inner)
    unit = Counter(1, "Unit", (spare.embedded(), g.marker(Nation="Ge"), spare.embedded()), framing=outer)
    record = read([unit.add(HERE)])
    face = record.end.pieces["1"].face
    assert (face.name, face.properties, face.labels, record.skipped) == ("Unit", {"Nation": "Ge"}, (), {})


def test_the_outermost_trait_wins(read):
    assert face_of(read, g.dynamic("A", "outer"), g.marker(A="inner")).properties == {"A": "outer"}
    assert face_of(read, g.Trait("basicName;Outer"), g.Trait("basicName;Inner")).name == "Outer"


def test_layers_off_old_and_out_of_range(read):
    assert face_of(read, g.layer("L", "ab", level=-2)).properties == {"L_Active": "false", "L_Level": "-2"}
    assert face_of(read, g.layer("L", "ab", level=9)).layers[0].image == "b"
    old = g.Trait("emb;A;;;;;;0;0;one.gif,First;two.gif,Second", "2;A")
    assert face_of(read, old).title == "Second"


@pytest.mark.parametrize(("value", "image"), [("2", "b"), ("99", "c"), ("0", "a"), ("", "a"), ("many", "c")])
def test_a_layer_follows_its_property(read, value, image):
    face = face_of(read, g.layer("L", "abc", level=3, follows="Steps"), g.dynamic("Steps", value))
    assert face.layers[0].image == image


def test_what_is_not_understood_is_counted(read):
    position = [
        Counter(1, "Unit", (g.Trait("wif;1;2", "x"),)).add(HERE),
        Counter(2, "Lost").add(("Atlantis", 1, 1)),
        "+/3/custom;piece/state",
        "WIF\tsomething",
        "M/1",
        "D/1/a\tb\tc",
    ]
    record = read(position)
    assert list(record.end.pieces) == ["1"]
    assert record.skipped == {
        "custom traits": 1,
        "pieces on a map that the module lacks": 1,
        "pieces of an unknown make": 1,
        "unknown commands": 1,
        "damaged commands": 1,
        "changes that do not fit their piece": 1,
    }


@pytest.mark.parametrize("gpid", [7, "", 8])
def test_prototypes_and_tabs_with_a_right_missing_or_reused_slot(read, gpid):
    tank = Counter(1, "Tank", (g.prototype("Armour"),), "tank.png", 7)
    shared = Counter(0, "Armour", (g.prototype("Unit"), g.marker(Kind="Pz"))), Counter(0, "Unit", tank.traits)
    parts = game_map(board()), prototypes(*shared), palette(German=[tank], Other=[Counter(0, "Fort", (), "f.png", 8)])
    (piece,) = read([tank._replace(traits=(), gpid=gpid).add(HERE)], components=parts).end.pieces.values()
    assert (piece.face.prototypes, piece.face.tabs, piece.face.slot) == (
        ("Armour", "Unit"),
        ("Counters", "German"),
        "7",
    )


def test_a_slot_is_printed_with_its_prototypes_even_if_they_loop(tmp_path, read):
    tank = Counter(1, "Tank", (g.prototype("Armour"),), gpid=7)
    read(components=(prototypes(Counter(0, "Armour", (*tank.traits, g.marker(Kind="Pz")))), palette(German=[tank])))
    assert open_module(tmp_path / "own.vmod").palette["7"].properties == {"Kind": "Pz"}


def test_a_turned_piece_gives_its_degrees_clockwise(read):
    turned = g.Trait("rotate;4;93,130;91,130;Right;Left;;;Block", "3")
    assert face_of(read, turned).properties == {"Block_Degrees": "270"}
    assert face_of(read, g.Trait("rotate;1;82,130;Rotate;;;Block", "-45.0")).properties == {}
