"""Counters as module authors describe them. Each case is a way in which one might."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vassal_umpire.api import Face, Layer
from vassal_umpire.plugins.counters import notation
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.testing import Scenario


def recogniser(game="second-front", **settings):
    return setup(Scenario(game, **settings).case()).counters


def brief(face, **settings):
    unit = recogniser(**settings).of_face(face)
    facts = (unit.side, unit.nation, unit.ratings, *sorted(unit.types), unit.size)
    return " ".join(map(str, facts)) if unit.kind == "ground" else f"{unit.kind} {unit.marker}".strip()


def showing(name, *images, level=1, titles=None):
    return Layer(name, level, images, titles or ("",) * len(images))


def values(**properties):
    return tuple(properties.items())


@pytest.mark.parametrize(
    "face",
    [
        Face("Ge 7-6 Inf XX 12"),
        Face("GE 7-6 INF XX 12"),
        Face("german 12th infantry division (7-6)"),
        Face("12 Inf XX 7 - 6", tabs=("Axis", "Germany")),
        Face("12", "ge_7-6_inf_xx.png"),
        Face("12", "images/ge_inf_xx_7_6.PNG"),
        Face("", "ger-inf-xx-7-6-112.gif"),
        Face("12", "GerInfDiv7-6.png"),
        Face("12", "GE7-6InfXX.png"),
        Face("12", "0141.png", tabs=("Pieces", "German", "Infantry", "Divisions", "7-6")),
        Face("12", prototypes=("7-6 Inf XX", "German unit", "Has cadre", "Air transportable", "Place marker")),
        Face("12 Inf XX", labels=("<html><b>7-6</b></html>",), prototypes=("Wehrmacht",)),
        Face("12", labels=("$v$", "$e$"), values=values(v="7-6", e="XX", Nationality="Ger", Unit_Type="Inf")),
        Face("12", values=values(AttackStrength="7", movement_allowance="6", Size="Division", Type="inf", Nat="GE")),
        Face("German", layers=(showing("Attack", "a6.png", "a7.png", level=2), showing("Move", "m6.png"),
                               showing("Size", "iii.png", "x.png", "xx.png", level=3), showing("Type", "inf.png"))),
        Face("12", layers=(showing("Flip", "ge_7-6_inf_xx.png", "ge_3-6_inf_cadre.png"),)),
        Face("Ge 7-6 Inf XX", layers=(showing("Background", "grey.png"),)),
        Face("12 Inf XX 7-6", tabs=("German", "Italy", "At-Start")),
        Face("7-6 Inf XX 12", tabs=("German", "Ind Inf")),
    ],
)  # fmt: skip
def test_one_division_in_many_notations(face):
    assert brief(face) == "Axis German 7-6 infantry division"


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        (Face("Su 12-9-8 Mech XXX 4"), "Allied Soviet 12-9-8 mechanized corps"),
        (Face("II Tank Corps 9-7-8", tabs=("Red Army",)), "Allied Soviet 9-7-8 armour corps"),
        (Face("Ge 2-3-6 Art III X"), "Axis German 2-3-6 artillery regiment"),
        (Face("III/736 1-6 Inf II", tabs=("German",)), "Axis German 1-6 infantry battalion"),
        (Face("1-6 Pol III", tabs=("Germany",)), "Axis German 1-6 regiment"),
        (Face("Pol 3-6 Inf XX"), "Allied Polish 3-6 infantry division"),
        (Face("2-1-10 StuG II 191 (Ge)"), "Axis German 2-1-10 assault-gun battalion"),
        (Face("8-8 inf xx us"), "Allied American 8-8 infantry division"),
        (Face("It 4-6 Inf XX", tabs=("Allied", "Italian")), "Allied Italian 4-6 infantry division"),
        (Face("Russian 1-6 Inf II", tabs=("German", "Eastern troops")), "Axis Soviet 1-6 infantry battalion"),
        (Face("Ru 4-6 Inf XX", tabs=("Minor Allies",)), "Axis Romanian 4-6 infantry division"),
        (Face("Br 2-8* Inf X"), "Allied British 2-8* infantry brigade"),
        (Face("2-6 Naval Inf X", tabs=("Soviet", "Navy")), "Allied Soviet 2-6 infantry brigade"),
        (Face("2-6 Inf", tabs=("Soviet", "Non-Div")), "Allied Soviet 2-6 infantry None"),
        (Face("2-6 Inf", tabs=("Soviet", "Divisions & Brigades")), "Allied Soviet 2-6 infantry None"),
        (Face("Ge Construction III"), "Axis German ?-? construction regiment"),
        (Face("12 Inf XX", "ge_12_7_6_inf.png"), "Axis German ?-? infantry division"),
        (Face("22", tabs=("German", "21 Pz Div")), "unrecognised"),
        (Face("Hoth", tabs=("German", "41-42")), "unrecognised"),
    ],
)
def test_words_that_could_mislead(face, expected):
    assert brief(face) == expected


@pytest.mark.parametrize(
    ("layer", "expected"),
    [
        (showing("", "ge_4-8_pz_cadre.png"), "4-8 armour cadre"),
        (showing("Flip", "x1.png", titles=("4-8 Pz Cadre",)), "4-8 armour cadre"),
        (showing("Reduced", "ge_4-8.png"), "4-8 armour cadre"),
        (showing("Cadre", "0141.png", "0142.png", level=2), "?-? armour cadre"),
        (showing("", "pz7.png", "pz7_b.png", level=2), "?-? armour cadre"),
        (showing("", "x1.png", titles=("+ (cadre)",)), "?-? armour cadre"),
        (showing("Flip", "back.png"), "?-? armour cadre"),
        (showing("Cadre", "0141.png", "0142.png"), "10-10 armour division"),
        (showing("Cadre", "0142.png", level=-1), "10-10 armour division"),
        (showing("Supply", "u1.png", "u2.png", level=2), "10-10 armour division"),
    ],
)
def test_a_division_and_its_cadre(layer, expected):
    assert brief(Face("Ge 10-10 Pz XX 7", layers=(layer,))) == f"Axis German {expected}"


@pytest.mark.parametrize(
    ("face", "expected"),
    [
        (Face("Ge Me109F 7F5 1/7"), "air"),
        (Face("", "su_i-16_3f3_1-7.png"), "air"),
        (Face("Ju87B 4-8"), "air"),
        (Face("P-47D", tabs=("American", "Air Units")), "air"),
        (Face("SB-2 2-3", prototypes=("Aircraft",)), "air"),
        (Face("Br TF 1"), "naval"),
        (Face("Marat", tabs=("Soviet", "Naval")), "naval"),
        (Face("U-2"), "marker supply"),
        (Face("", "mkr_OutOfSupply.png"), "marker supply"),
        (Face("Status", layers=(showing("", "isolated.png", "overstack.png", level=2),)), "marker overstack"),
        (Face("Overstack", tabs=("Ge 7-6 Inf XX 5",)), "marker overstack"),
        (Face("Soviet Airbase"), "marker airfield"),
        (Face("Odds 3-1"), "marker other"),
        (Face("Su 7th Army"), "marker army"),
        (Face("Ge XXX Corps"), "marker corps"),
        (Face("Arrow", tabs=("Markers",)), "marker other"),
        (Face("0141", prototypes=("Place marker",)), "unrecognised"),
    ],
)
def test_what_is_no_ground_unit(face, expected):
    assert brief(face) == expected


def test_the_settings_give_a_side_to_any_word():
    face = Face("2-6 Inf III", tabs=("Spaniards",))
    assert brief(face, sides={"spaniard": "germans"}) == "Axis spaniard 2-6 infantry regiment"
    assert brief(Face("It 4-6 Inf XX"), sides={"Italian": "Allied"}).startswith("Allied Italian")


def test_the_game_has_the_last_word_on_a_tab():
    assert brief(Face("Su 3-6 Inf XX", tabs=("Allied",)), game="case-white").startswith("Axis")


NATIONS = {"Ge": "German", "Soviet": "Soviet", "Brit": "British", "Hun": "Hungarian", "US": "American"}
TYPES = {"Inf": "infantry", "Pz": "armour", "Art": "artillery", "Cavalry": "cavalry", "Mtn": "mountain"}
SIZES = {"XX": "division", "Div": "division", "X": "brigade", "III": "regiment", "Bn": "battalion"}


@given(
    st.tuples(*(st.sampled_from(list(each)) for each in (NATIONS, TYPES, SIZES))),
    st.tuples(st.integers(0, 25), st.integers(0, 25), st.integers(0, 12)),
    st.permutations(range(4)),
    st.sampled_from([" ", "_", ", "]),
    st.sampled_from([str, str.lower, str.upper]),
)
def test_the_parts_of_a_name_may_come_in_any_order_and_case(names, ratings, order, separator, case):
    parts = [*names, "-".join(map(str, ratings))]
    clue = notation.read(case(separator.join(parts[index] for index in order)))
    assert (clue.nation, clue.types, clue.size) == (NATIONS[names[0]], {TYPES[names[1]]}, SIZES[names[2]])
    assert clue.ratings == ratings


TEXTS = st.text("0123456789-_*/.$<>xXiIU ²٣é", max_size=14) | st.text(max_size=10)


@given(TEXTS, TEXTS, TEXTS, TEXTS)
def test_any_text_is_read_as_something(name, image, label, value):
    face = Face(name, image, (showing(value, label),), (label,), values(Attack=value, Move=label), (value,), (name,))
    assert recogniser().of_face(face).kind in ("ground", "air", "naval", "marker", "unrecognised")
