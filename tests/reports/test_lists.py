"""Folded lists, and the digest's housekeeping."""

from hypothesis import given
from hypothesis import strategies as st

from tests.paths import CORPUS, needs_shared
from vassal_umpire.adapters.reports import as_html, as_text
from vassal_umpire.adapters.reports.lists import folded
from vassal_umpire.core.places import Place
from vassal_umpire.testing import Scenario

AIRCRAFT = [f"{number} Sqn (RAF, day) moved within the box" for number in range(50)]


def flat(text):
    return " ".join(text.split())


def test_fifty_like_lines_are_one_where_the_first_stood():
    lines = ["A moved from 0101 to 0102", *AIRCRAFT[:20], "B appeared in 0303", *AIRCRAFT[20:]]
    assert folded(lines) == [
        "A moved from 0101 to 0102",
        "0 Sqn (RAF, day), 1 Sqn (RAF, day), 2 Sqn (RAF, day), 46 others and 49 Sqn (RAF, day) moved within the box",
        "B appeared in 0303",
    ]
    assert folded(lines, full=True) == lines


def test_what_differs_in_substance_stays_apart_and_a_path_stays_whole():
    lines = [
        *(f"Unit {number} moved from 010{number} to 0202" for number in range(9)),
        *(f"Player {number}: 1 throw. Too few to test for fairness." for number in range(9)),
        f"Cheapest path: {', '.join(['0101 clear 1'] * 20)} and 0102 woods 2",
        *AIRCRAFT[:4],
    ]
    assert folded(lines) == lines


@given(st.lists(st.sampled_from(AIRCRAFT) | st.text("ab ,():", max_size=30)))
def test_folding_lengthens_no_list_and_empties_none(lines):
    assert bool(lines) <= len(folded(lines)) <= len(lines)


def housekeeping():
    game = Scenario("second-front")
    game.tracker("Aug I 41", "Axis", "Initial")
    unit, marker = game.put("0101", "Ge 7-6 Inf XX 1", back="Ge 3-6 Inf Cadre 1"), game.put("0505", "Control marker")
    division = game.put("0303", "Ge 7-6 Inf XX 2")
    aircraft = [game.put("Holding box", f"Squadron {number}") for number in range(50)]
    game.move(marker, "0506")
    game.put("0202", "Ge 7-6 Inf XX 3")
    for place in ("0707", "0708"):
        game.put(place, "Fort")
    game.flip(unit)
    game.remove(division)
    game.move(aircraft, "Eliminated")
    return game.result()


def test_the_digest_names_housekeeping_with_its_hex():
    result = housekeeping()
    for report in (flat(as_text.render(result)), as_html.render(result)):
        assert "Entered: Ge 7-6 Inf XX 3 at 0202; Fort at 0707 and 0708." in report
        assert "Flipped: Ge 7-6 Inf XX 1 to Ge 3-6 Inf Cadre 1 at 0101." in report
        assert "Left play: Ge 7-6 Inf XX 2 from 0303." in report
        assert "Markers moved: Control marker from 0505 to 0506." in report
        assert "50 pieces (Squadron 0, Squadron 1, Squadron 2 and 47 more) moved from Holding box to Elim" in report
    assert "Squadron 49" in flat(as_text.render(result, full=True))


@needs_shared
def test_the_digest_calls_a_counter_what_the_findings_do(umpire):
    text = flat(umpire("check", CORPUS / "longest-day/logs/0607-1.log").out)
    assert "Allied supply at " in text
    assert "2029.svg" not in text


def test_a_place_is_written_as_it_writes_itself(monkeypatch):
    monkeypatch.setattr(Place, "__str__", lambda place: f"1A:{place.name}")
    assert "Left play: Ge 7-6 Inf XX 2 from 1A:0303." in as_text.render(housekeeping())
