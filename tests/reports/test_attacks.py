"""The list of attacks and the count of moves, in every report."""

from types import SimpleNamespace

import pytest
from lxml import html

from tests.paths import SAMPLES
from vassal_umpire.adapters.reports import as_html, as_text
from vassal_umpire.api import Plugin, hookimpl
from vassal_umpire.core.findings import FoughtAttack
from vassal_umpire.testing import Scenario
from vassal_umpire.tui.widgets.pages import coverage_sections

MOVES = "Of 1,212 moves: 1,200 legal, 2 illegal and 10 unchecked."
MARKUP = "<script>\x1b[31m\n[b]"

PLUGIN_FILE = """
from vassal_umpire.api import Plugin, hookimpl
from vassal_umpire.core.findings import FoughtAttack

PLUGIN = Plugin("fills", default=True)

@hookimpl
def umpire_check(case):
    case.coverage.moves.update(legal=1200, illegal=2, unchecked=10)
    roll = case.records[0].steps[17]
    case.coverage.attacks.append(FoughtAttack(roll, case.place("1512"), "Axis", "2:1", 1, 6, "DR", (), ("<b> lost",)))
"""


def judged(attacks_of, files=1):
    """A game of two moves to a file, in which `attacks_of(case, steps)` are the attacks."""

    def check(case):
        case.coverage.checked["move"] = 7
        case.coverage.moves.update(legal=1200, illegal=2, unchecked=10)
        case.coverage.attacks += attacks_of(case, [step for step in case.play.steps if step.number])

    plugin = SimpleNamespace(__name__="fills", PLUGIN=Plugin("fills"), umpire_check=hookimpl(check))
    game = Scenario("none", [plugin])
    unit = game.put("0101", "A")
    for number in range(files):
        if number:
            game.next_file()
        game.move(unit, f"{number + 2:02}02", f"{number + 2:02}03")
    return game.result()


@pytest.fixture
def three_attacks():
    def out_of_order(case, steps):
        place = case.place("0202")
        return [
            FoughtAttack(steps[2], None, None, None, None, None, None),
            FoughtAttack(steps[1], place, "Axis", "1:2", 0, 1, "EX", ("3/8/4 eliminated",), ("II/916 reduced",)),
            FoughtAttack(steps[0], place, "Allied", "3:1", -2, 4, "L1R2/A1", (), ("II/916 reduced",)),
        ]

    return judged(out_of_order, files=2)


def test_the_text_has_a_row_for_each_attack_by_file(three_attacks):
    table = as_text.render(three_attacks).partition("ATTACKS (3)")[2].partition("\n\n")[0]
    assert table.splitlines()[-7:] == [
        "Step Hex  Side   Odds   Die Result  Losses (A attacker, D defender)",
        "== file-1 ==",
        "1    0202 Allied 3:1 -2 4   L1R2/A1 D: II/916 reduced",
        "2    0202 Axis   1:2    1   EX      A: 3/8/4 eliminated",
        "                                    D: II/916 reduced",
        "== file-2 ==",
        "1    ?    ?      ?      -   ?",
    ]


def test_an_attack_on_an_unknown_hex_is_said_to_be_unchecked(three_attacks):
    text = " ".join(as_text.render(three_attacks).split())
    assert "Not checked: 1 attack on an unknown hex" in text
    assert "Listed but not checked: 1 attack with a ? under Hex." in text


def test_the_moves_are_counted_once_near_the_top(three_attacks):
    text = as_text.render(three_attacks)
    assert MOVES in " ".join(text.splitlines()[:6])
    assert "7 moves" not in text


def test_a_hundred_attacks_take_a_line_each():
    def many(case, steps):
        return [FoughtAttack(step, None, "Axis", "2:1", 1, 6, "DR", (), ("B reduced",)) for step in steps] * 4

    table = as_text.render(judged(many, files=14)).partition("ATTACKS (112)")[2].partition("\n\n")[0]
    assert len(table.splitlines()) <= 112 + 14 + 5


def test_the_html_has_the_same_rows(three_attacks):
    page = html.fromstring(as_html.render(three_attacks))
    rows = [[cell.text_content() for cell in row] for row in page.xpath("//section[@class='attacks']//tr")]
    assert rows[1:] == [
        ["file-1"],
        ["1", "0202", "Allied", "3:1 -2", "4", "L1R2/A1", "", "II/916 reduced"],
        ["2", "0202", "Axis", "1:2", "1", "EX", "3/8/4 eliminated", "II/916 reduced"],
        ["file-2"],
        ["1", "?", "?", "?", "-", "?", "", ""],
    ]
    assert MOVES in page.text_content()


def test_the_coverage_page_has_both(three_attacks):
    sections = {heading: [text for _, text in lines] for heading, lines in coverage_sections(three_attacks).items()}
    assert MOVES in sections["Checked"]
    assert sections["Attacks in file-1"][0] == (
        "Step 1: Allied attack on 0202 at 3:1 -2, rolled 4: L1R2/A1. Defender: II/916 reduced."
    )
    assert sections["Attacks in file-2"] == ["Step 1: Attack on an unknown hex, with no die."]


def test_text_from_a_file_stays_text_and_within_the_width():
    long = f"{MARKUP} of the line " * 9
    result = judged(lambda case, steps: [FoughtAttack(steps[0], None, long, MARKUP, 1, 2, MARKUP, (long,), (long,))])
    text = as_text.render(result)
    assert "\x1b" not in text
    assert max(map(len, text.splitlines())) <= as_text.WIDTH
    page = html.fromstring(as_html.render(result))
    assert not page.xpath("//script")
    assert "<script>" in page.text_content()


def test_without_attacks_or_moves_nothing_is_said_of_them():
    result = Scenario("none").result()
    for report in (as_text.render(result), html.fromstring(as_html.render(result)).body.text_content()):
        assert "attacks" not in report.lower()
        assert "moves:" not in report


def test_the_annotated_log_and_the_json_have_both(umpire, tmp_path, decoded):
    plugin, copy = tmp_path / "fills.py", tmp_path / "copy.vlog"
    plugin.write_text(PLUGIN_FILE)
    options = ("--game", "none", "--plugin", plugin, "--annotate", copy, "--format", "json")
    data = umpire("check", SAMPLES / "showcase.vlog", *options).json
    assert data["coverage"]["moves"] == {"legal": 1200, "doubtful": 0, "illegal": 2, "unchecked": 10}
    assert [(attack["step"], attack["location"], attack["roll"]) for attack in data["attacks"]] == [(18, "1512", 6)]
    chat = decoded(copy)
    assert f"[Umpire] {MOVES}" in chat
    assert "This log has 1 attack" in chat
    assert "LOG\tCHAT[Umpire] Axis attack on 1512 at 2:1 +1, rolled 6: DR. Defender: &lt;b&gt; lost." in chat
