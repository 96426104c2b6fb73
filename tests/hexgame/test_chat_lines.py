"""One line of chat, read with no pieces or dice to go by."""

from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vassal_umpire.plugins.hexgame.chat.claims import Plainness
from vassal_umpire.plugins.hexgame.chat.lines import LineReader
from vassal_umpire.plugins.hexgame.game import hexgame
from vassal_umpire.testing import Scenario

MENTION, CLAUSE, BARE = Plainness
WORDS = ["", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]


@cache
def reader(game):
    return LineReader(hexgame(Scenario(game).case()), lowest_odds=1 / 4)


def read(text, game="second-front"):
    return reader(game).read(text)


def readings(text):
    return [(terms.odds, terms.modifier) for terms in read(text).readings]


@pytest.mark.parametrize(
    ("text", "odds", "modifier"),
    [
        ("Attack 1512 from 1511 at 2:1", 2, None),
        ("8 Inf, 28 Inf vs 1520 is 4-1 +2", 4, 2),
        ("(3:1 -2 = AR)", 3, -2),
        ("1512 at 1:2", 1 / 2, None),
        ("1512 at 3:2", 1.5, None),
        ("1512 at 1.5:1", 1.5, None),
        ("1512 at 1,5:1", 1.5, None),
        ("1512 is 16-2", 8, None),
        ("Attack 1512 2/1", 2, None),
        ("atack 1512 2;1", 2, None),
        ("1520: four to one, minus one", 4, -1),
        ("1520 4:1-1", 4, -1),
        ("1520 4:1 \u22121", 4, -1),
        ("1520 4\u20131 +0", 4, 0),
        ("1520 4:1 drm 2", 4, 2),
        ("1520 14:3 = 4:1 -1", 4, -1),
        ("2:1, two points short of 3:1", 2, None),
        ("Wish it were 3:1 but 1512 is only 2:1", 2, None),
        ("3:1 +2 (AECA +3, woods -1)", 3, 2),
        ("3:1 +2: armour +3, woods -1", 3, 2),
        ("3:1, armour +3, woods -1", 3, 2),
        ("4:1, woods -1, mud -2, net -3", 4, -3),
        ("Bedtime at 10:30, so just 1512 at 2:1", 2, None),
        ("My 7-6 Inf hits your 3-6 Inf at 2-1", 2, None),
        ("1A:1512 from 1A:1511, 2:1", 2, None),
        ("forgot the woods, -1", None, -1),
    ],
)
def test_the_likeliest_odds_and_modifier(text, odds, modifier):
    assert readings(text)[0] == (odds, modifier)


@pytest.mark.parametrize(
    "text", ["", "good luck", "the 2-1-10 stays behind", "1-4 Inf II digs in", "III/916/352", "1511 to 1512", "0:0"]
)
def test_ratings_units_and_hexes_are_not_odds(text):
    assert readings(text) == [(None, None)]


def test_every_odds_in_a_line_is_a_reading():
    assert {odds for odds, _ in readings("Not 2:1 but 3:1")} == {2, 3}


def test_a_remark_in_brackets_need_not_be_the_modifier():
    assert (2, None) in readings("1512 2:1 (tanks would have given me +3 here)")


@pytest.mark.parametrize(
    ("text", "support", "defensive"),
    [
        ("1512 at 3:1", 0, 0),
        ("1512 at 3:1 +2 air", 2, 0),
        ("1512 at 3:1 with 2.5 GS", 2.5, 0),
        ("1512 at 3:1 with two points of ground support", 2, 0),
        ("1512 at 3:1, air: 4", 4, 0),
        ("1512 at 3:1, 2 air and 3 NGS", 5, 0),
        ("1512 at 3:1 with air", None, 0),
        ("1512 at 3:1, no air", 0, 0),
        ("1512 at 3:1, 4 air against 1 DAS", 4, 1),
    ],
)
def test_support_is_read_apart_from_the_modifier(text, support, defensive):
    terms = read(text).readings[0]
    assert (terms.odds, terms.modifier, terms.support, terms.defensive_support) == (3, None, support, defensive)


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("DR", [("DR", BARE)]),
        ("dr", [("DR", BARE)]),
        ("Result: HX", [("HX", BARE)]),
        ("(3:1 -2 = AR)", [("AR", BARE)]),
        ("1512 2:1 DE!", [("DE", BARE)]),
        ("DR, back you go", [("DR", CLAUSE)]),
        ("Phew, dodged the EX", [("EX", MENTION)]),
        ("If I get a DR you can retreat him", [("DR", MENTION)]),
        ("wanted a DE and not an AS", [("DE", MENTION), ("AS", MENTION)]),
        ("as soon as de Gaulle arrives", []),
        ("DRM and EXTRA are no results", []),
    ],
)
def test_the_results_that_a_line_names(text, claims):
    assert list(read(text).claims) == claims


def test_a_question_does_not_announce_a_result():
    assert read("DR?").plainness < BARE


@pytest.mark.parametrize(
    ("text", "result"),
    [("LS/-", "LS/-"), ("a2 / l1r2", "A2/L1R2"), ("4-1 +2 = LSA1/R2", "LSA1/R2"), ("L1R2", "L1R2"), ("no effect", "-")],
)
def test_two_part_results_in_their_one_spelling(text, result):
    assert list(read(text, "longest-day").claims) == [(result, BARE)]


def test_a_game_knows_only_its_own_results():
    assert read("DR", "longest-day").claims == read("L1R2").claims == ()


@pytest.mark.parametrize(
    "text",
    ["Attack 1512 from 1511 at 2:1", "1511 vs 1512 is 2-1", "1511->1512 2:1", "1512 attacked from 1511, 2 to 1"],
)
def test_the_target_is_told_from_the_origin(text):
    line = read(text)
    targets, origins = " ".join(line.targets), " ".join(line.origins)
    assert ("1512" in targets, "1511" in targets) == (True, False)
    assert ("1511" in origins, "1512" in origins) == (True, False)


def test_an_overrun_is_told_from_an_attack():
    assert read("Overrunning 1512 at 10:1").is_about_an_overrun
    assert not read("Attacking 1512 at 10:1").is_about_an_overrun


SCRAPS = [*"0123456789:;-+/.,()=?@ ", "\u2212", "\u00b2", "\u0663", "\u0130", "\u017f", "1512", "3:1", " to ", " vs "]
SCRAPS += ["one", "six", "minus ", "net", "drm ", " air", "no ", "DAS", "DR", "as", "LS", "R2", "attack ", " from "]


@given(st.text() | st.lists(st.sampled_from(SCRAPS), max_size=40).map("".join))
def test_any_text_has_a_reading(text):
    for game in ("second-front", "longest-day", "custom"):
        line = read(text, game)
        assert line.readings
        assert all(terms.odds is None or terms.odds > 0 for terms in line.readings)


@st.composite
def declarations(draw, separators=(":", "-", " : ", " to ", "-to-")):
    """A line, with the odds and the modifier that it states."""
    left, right = draw(st.sampled_from([(1, 3), (1, 2), (3, 2), *((n, 1) for n in range(1, 10))]))
    modifier = draw(st.integers(-4, 4).filter(bool))
    odds = [f"{left}{between}{right}" for between in separators]
    odds.append(f"{WORDS[left]} to {WORDS[right]}")
    in_words = f", {'plus' if modifier > 0 else 'minus'} {WORDS[abs(modifier)]}"
    modifiers = [
        form.format(modifier) for form in (" {:+}", ", {:+}", " ({:+})", " {:+} drm", ", DRM {:+}", " net {:+}")
    ]
    opening = draw(st.sampled_from(["", "Attack 1512 at ", "5 Inf vs Minsk is ", "1511 -> 1512 @ ", "1A:1512, "]))
    ending = draw(st.sampled_from(["", ".", " = DR", ", wish me luck"]))
    text = opening + draw(st.sampled_from(odds)) + draw(st.sampled_from([*modifiers, in_words])) + ending
    return text, left / right, modifier


@given(declarations())
def test_odds_and_a_modifier_in_any_usual_spelling_are_among_the_readings(declaration):
    text, odds, modifier = declaration
    assert (odds, modifier) in readings(text)


@given(
    declarations(separators=(":", "-", " : ", " to ")), st.sampled_from([str.upper, str.lower, str.title, str.swapcase])
)
def test_letter_case_does_not_matter(declaration, recase):
    text, _, _ = declaration
    line, recased = read(text), read(recase(text))
    assert (recased.readings, recased.claims) == (line.readings, line.claims)
