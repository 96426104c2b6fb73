import pytest

from vassal_umpire.api import Face, Layer, UmpireError
from vassal_umpire.plugins.counters.roster_warnings import roster_warnings
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.testing import Scenario

PIECE = Face(
    "21",
    "0141.svg",
    (Layer("Step", -1, ("2100.svg",), ("",)),),
    values=(("Force", "Red"),),
    prototypes=("Heavy unit",),
    tabs=("Pieces", "West", "Tanks"),
)
TURNED = PIECE._replace(layers=(PIECE.layers[0]._replace(level=1),))


def read(face, *rows, sheet=(), **settings):
    game = Scenario("second-front", **settings)
    for setting, lines in (("roster", rows), ("counter-sheet", sheet)):
        if lines:
            game.table(setting, *lines)
    return setup(game.case()).counters.of_face(face)


@pytest.mark.parametrize(
    ("column", "matches", "differs"),
    [
        ("name", "21", "2"),
        ("image", "0141.SVG", "1410.svg"),
        ("image", "141", "2100"),
        ("image", "01*", "02*"),
        ("prototype", "heavy UNIT", "Heavy"),
        ("tab", "West", "East"),
        ("tab", "West / Tanks", "Pieces/Tanks"),
        ("layer", "Step", "Step=1"),
        ("property", "force = red", "Force=Blue"),
    ],
)
def test_a_row_picks_out_pieces(column, matches, differs):
    assert read(PIECE, f"{column},kind", f"{matches},unit").kind == "ground"
    assert read(PIECE, f"{column},kind", f"{differs},unit").kind == "unrecognised"


def test_a_piece_must_fit_every_cell_of_a_row():
    assert read(PIECE, "name,tab,kind", "21,East,air").kind == "unrecognised"


def test_each_fact_comes_from_the_most_particular_row():
    rows = ["21,,,XX,,10-10", ",Tanks,,III,Pz,", ",West,germans,II,Inf,1-6", ",West/Tanks,,,armour,"]
    for order in (rows, rows[::-1]):
        unit = read(PIECE, "name,tab,side,size,type,ratings", *order)
        assert (unit.side, unit.size, unit.types, unit.ratings, unit.res) == (
            "Axis",
            "division",
            {"armour"},
            "10-10",
            3,
        )


def test_a_row_overrides_only_what_it_states():
    unit = read(Face("Ge 2-6 Inf III 5"), "name,attack,type", "Ge 2-6 Inf III 5,3*,amphibious")
    assert (unit.side, unit.ratings, unit.types) == ("Axis", "3-6*", {"infantry", "amphibious"})
    assert read(Face("Ge 2-6 Inf III 5"), "name,kind", "Ge *,ignore").kind == "marker"
    assert read(Face("Ge 2-6 Inf III 5"), "name,kind,note", "Ge *,,blank").ratings == "2-6"


def test_a_star_for_support_is_no_wildcard():
    rows = ("name,side", "Br 2-8* Inf X,Axis")
    assert read(Face("Br 2-8* Inf X"), *rows).side == "Axis"
    assert read(Face("Br 2-8 mot Inf X"), *rows).side == "Allied"


def test_a_row_covers_both_faces():
    rows = ("image,size,attack,movement,back attack,back movement", "0141.svg,division,10,10,4,8")
    assert (read(PIECE, *rows).size, read(PIECE, *rows).ratings) == ("division", "10-10")
    assert (read(TURNED, *rows).size, read(TURNED, *rows).ratings, read(TURNED, *rows).res) == ("cadre", "4-8", 1)


def test_the_front_s_ratings_are_not_given_to_the_back():
    cadre = Face("Ge 7-6 Inf XX", layers=(Layer("Flip", 1, ("a.png",), ("Ge 3-6 Inf Cadre",)),))
    assert read(cadre, "name,ratings", "Ge 7-6 Inf XX,8-6").ratings == "3-6"
    blank_back = cadre._replace(name="5", layers=(Layer("Flip", 1, ("a.png",), ("",)),))
    unit = read(blank_back, "name,size,ratings", "5,XX,8-6")
    assert (unit.kind, unit.size, unit.ratings) == ("ground", "cadre", "?-?")


def test_markers_keep_their_meaning():
    assert read(PIECE, "name,kind", "21,overstack").marker == "overstack"
    assert read(PIECE, "name,kind", "21,U-2").supply == 2


SHEET = ("Counter manifest", "who,o,m,o,m,cls,sz,fid,bid", "GE,5,8,2,6,pz,bn,141,2100", "W,x2,-1,,,diag,,7,")
COLUMNS = {"image": "FID", "back-image": "bid", "nation": "who", "attack": "o", "movement": "m", "type": "cls"}


def test_an_author_s_sheet_is_read_by_its_headings():
    front, back = (read(face, sheet=SHEET, columns=COLUMNS) for face in (PIECE, TURNED))
    assert (front.side, front.types, front.ratings, back.ratings) == ("Axis", {"armour"}, "5-8", "2-6")
    in_one_layer = Face("21", layers=(Layer("", 2, ("0141.svg", "2100.svg"), ("", "")),))
    assert read(in_one_layer, sheet=SHEET, columns=COLUMNS).ratings == "2-6"
    assert read(Face("?", "0007.svg"), sheet=SHEET, columns=COLUMNS).kind == "unrecognised"


def test_the_roster_overrides_the_sheet():
    assert read(PIECE, "tab,movement", "West,4", sheet=SHEET, columns=COLUMNS).ratings == "5-4"


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (("name,ratings", "21,6-Jul"), "row 2: '6-Jul' is not ratings .* made it a date"),
        (("name,ratings", "21,7/6/2025"), "made it a date"),
        (("name,size", "21,divison"), "row 2: unknown size 'divison'. Did you mean 'division'"),
        (("name,kind", "21,unti"), "unknown kind"),
        (("name,type", "21,wizard"), "unknown type"),
        (("name,attack", "21,-3"), "row 2: '-3' under attack"),
        (("name,side,movment", "21,Axis,3"), "row 1: unknown column 'movment'. Did you mean 'movement'"),
        (("name,side", ",Axis"), "row 2: the row does not say which pieces"),
        (("fid,o,m", "1,2,3"), "no row names the columns"),
    ],
)
def test_a_bad_roster_names_the_row_and_cause(rows, cause):
    with pytest.raises(UmpireError, match=f"roster.csv.*{cause}"):
        read(PIECE, *rows)


def test_rows_about_no_piece_are_pointed_out():
    game = Scenario("second-front", columns={"name": "unit", "attack": "af"})
    game.put("1005", "Ge 7-6 Inf XX 1")
    game.table("roster", "name,attack", "Ge 7-6 Inf XX 1,8", "Ge 7-6 Inf XX 100,8")
    game.table("counter-sheet", "unit,af", "Other,3")
    assert roster_warnings(game.result().case) == [
        "Possible slip in roster.csv: row 3 is about no piece, since none has the name 'Ge 7-6 Inf XX 100'.",
        "Possible slip in counter-sheet.csv: no row of it is about a piece of this game; "
        "check the headings under [columns].",
    ]


def test_a_roster_turns_unknown_counters_into_a_verdict():
    game = Scenario("second-front")
    for number in range(4):
        game.put("1005", Face(f"Unit {number}", tabs=("Big",)))
    assert game.result().exit_code == 2
    game.table("roster", "tab,kind,side,size", "Big,unit,Axis,division")
    assert game.illegal() == [("stacking-limit", "1005")]
