import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from tests.madeup.modules import dice, xml
from vassal_umpire.adapters.vassal.chat import ChatReader
from vassal_umpire.core.events import Rolled, Said

FACES = [xml("SpecialDieFace")] * 4
TWO = {"nDice": 2, "addToTotal": 3}


def hear(line, *buttons):
    return ChatReader(etree.fromstring(xml("GameModule", *buttons))).read(line)


@pytest.mark.parametrize(
    ("button", "line", "roll"),
    [
        (dice(), "*** 1d6 = 4 *** &lt;Ann&gt;", Rolled((4,), 6, "Ann")),
        (dice(), "*** 1d6 = 4 *** <Ann>", Rolled((4,), 6, "Ann")),
        (dice(name="2d10", nDice=2, nSides=10), "*** 2d10 = 10,3 *** <Ann>", Rolled((10, 3), 10, "Ann", 2)),
        (dice(**TWO, reportTotal=True), "*** 1d6 = 10 *** <Ann>", Rolled((10,), 6, "Ann", 2, 3)),
        (dice(plus=-1), "*** 1d6 = 0 *** <Ann>", Rolled((0,), 6, "Ann", 1, -1)),
        (dice(reportFormat="$PlayerName$ got <b>$result$</b>"), "* Ann got <b>5</b>", Rolled((5,), 6, "Ann")),
        (dice(reportFormat='{"Die " + result + " for " + PlayerName}'), "* Die 5 for Ann", Rolled((5,), 6, "Ann")),
        (dice(**TWO, reportFormat="Got $numericalTotal$"), "* Got 10", Rolled((10,), 6, "", 2, 3)),
        (
            dice(**TWO, reportTotal=True, reportFormat="$result1$ + $result2$ = $result$"),
            "* 3 + 4 = 10",
            Rolled((3, 4), 6, "", 2),
        ),
        (dice(**TWO, reportFormat="$result$, red $result1$"), "* 3,4, red 3", Rolled((3, 4), 6, "", 2)),
        (
            xml("SpecialDiceButton", xml("SpecialDie", *FACES), name="Fate", format="$name$: [$result1$]"),
            "* Fate: [2]",
            Rolled((2,), 4, ""),
        ),
    ],
)
def test_dice_formats(button, line, roll):
    assert hear(line, dice(name="other"), button) == roll


@given(st.text(max_size=20))
def test_nothing_that_a_player_types_is_a_roll(text):
    heard = hear(f"&lt;Ann&gt; - {text}*** 1d6 = 6 *** &lt;Ann&gt;", dice())
    assert (type(heard), heard.speaker) == (Said, "Ann")


def test_markup_is_dropped_and_text_kept():
    assert hear("<Ann> - <b>2:1</b> if 3 < 4 &amp; so on") == Said("2:1 if 3 < 4 & so on", "Ann")
    assert hear("* Unit moves 0101 -&gt; 0102") == Said("* Unit moves 0101 -> 0102")
