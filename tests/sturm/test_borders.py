from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from tests.sturm.table import STURM, verdicts
from vassal_umpire.adapters.vassal.borders import borders
from vassal_umpire.adapters.vassal.module import Module
from vassal_umpire.api import Place
from vassal_umpire.testing import Scenario


def area(name, outline=(), x=0, y=0):
    place = Place("Map", name, "area", x, y, "Board", name, lambda _: ())
    place.outline = outline
    return place


def box(name, left, top, right, bottom):
    return area(name, [(left, top), (right, top), (right, bottom), (left, bottom)])


def pairs(*areas):
    found = borders(areas)
    assert all(one in found[other] for one in found for other in found[one])
    return {"".join(sorted((one.name, other.name))) for one in found for other in found[one]}


@given(st.lists(st.integers(-2, 2), min_size=16, max_size=16))
def test_traced_squares_touch_along_sides_and_not_at_corners(slips):
    corners = {"a": (0, 0), "b": (100, 0), "c": (0, 100), "d": (100, 100)}
    slip = iter(slips)
    squares = [box(n, *(edge + next(slip) for edge in (x, y, x + 100, y + 100))) for n, (x, y) in corners.items()]
    assert pairs(*squares) == {"ab", "ac", "bd", "cd"}


def test_a_wide_gap_is_no_border():
    assert pairs(box("a", 0, 0, 100, 100), box("b", 120, 0, 220, 100)) == set()


def test_the_first_zone_holds_the_ground_that_two_share():
    fort, land, beyond = box("f", 40, 40, 60, 60), box("l", 0, 0, 100, 100), box("m", 100, 0, 200, 100)
    sea = box("s", -50, -50, 250, 150)
    assert pairs(fort, land, beyond, sea) == {"fl", "lm", "ls", "ms"}


def test_degenerate_zones_do_no_harm():
    bow_tie = area("b", [(100, 0), (200, 100), (200, 0), (100, 100)])
    line, covered = area("l", [(0, 0), (5, 5), (9, 9)]), box("c", 10, 10, 50, 50)
    assert pairs(box("a", 0, 0, 100, 100), bow_tie, line, covered, area("p", [(3, 3)])) == {"ab"}


def test_regions_touch_their_nearest():
    assert pairs(area("a")) == set()
    assert pairs(*(area(name, x=100 * n) for n, name in enumerate("abc"))) == {"ab", "bc"}
    square = [area(name, x=100 * (n % 2), y=100 * (n // 2)) for n, name in enumerate("abcd")]
    assert pairs(*square) == {"ab", "ac", "bd", "cd"}


def test_borders_between_regions_are_guesses_until_confirmed():
    regions = "".join(
        f'<VASSAL.Region name="{name}" originx="{50 + 100 * n}" originy="50"/>' for n, name in enumerate("ABC")
    )
    xml = f"""<GameModule name="Points"><Map mapName="Map"><BoardPicker><Board name="B" width="400" height="100">
    <VASSAL.RegionGrid>{regions}</VASSAL.RegionGrid></Board></BoardPicker></Map></GameModule>"""
    scenario = Scenario("sturm-europa", module=Module(STURM, etree.fromstring(xml)), phase="movement")
    infantry = scenario.put("A", "German Infantry C2")
    scenario.move(infantry, "B")
    assert verdicts(scenario) == []
    scenario.move(infantry, "C")
    assert verdicts(scenario) == ["doubtful movement-allowance"]
    scenario.table("sturm.borders", "territory,neighbour,border", "*")
    assert verdicts(scenario) == ["illegal movement-allowance"]
