import math
from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from vassal_umpire.core.places import Place
from vassal_umpire.tui.maps.layout import lay_out


def hex_field(across, stretch):
    places = {}
    for u in range(-9, 10):
        for column in range(-9, 10):
            v = column + u % 2 / 2
            x, y = v * 60, u * 52 * stretch

            def survey(place):
                return tuple(other for other in places.values() if place.distance(other) == 1)

            point = (x, y) if across else (y, x)
            places[u, column] = Place("Map", f"{u},{column}", "hex", *point, "", None, survey, u, v)
    return places


@given(st.booleans(), st.floats(0.8, 1.2), st.booleans(), st.integers(12, 60), st.integers(5, 20))
def test_hexes_never_overlap_and_neighbours_differ_in_shade(across, stretch, large, width, height):
    centre = hex_field(across, stretch)[0, 0]
    layout = lay_out(centre, (), width, height, large)
    assert layout.shows_all([centre], width, height)
    for (one, (x1, y1)), (other, (x2, y2)) in combinations(layout.corners.items(), 2):
        assert abs(x1 - x2) >= layout.tile.width or abs(y1 - y2) >= layout.tile.height
        assert (x1 - x2) * (one.x - other.x) >= 0
        assert (y1 - y2) * (one.y - other.y) >= 0
        assert one.distance(other) > 1 or layout.shades[one] != layout.shades[other]


@given(st.lists(st.floats(0, math.tau), max_size=14))
def test_every_neighbour_of_a_territory_has_a_card_of_its_own(bearings):
    around = tuple(Place("Map", "", "area", math.cos(b), math.sin(b), "", None, lambda _: ()) for b in bearings)
    centre = Place("Map", "", "area", 0, 0, "", None, lambda _: around)
    layout = lay_out(centre, (), 38, 12, large=False)
    assert layout.shows_all([centre, *around], 38, 12)
    assert len(set(layout.corners.values())) == len(around) + 1
