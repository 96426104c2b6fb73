from collections import deque
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.madeup.modules import board, hex_grid, picture, region_grid, square_grid, xml, zone

SIDE_BY_SIDE = [("A", 0, 0), ("B", 1, 0)]


def around(layout, x, y):
    return {(place.zone or place.board, place.name) for place in layout.spot(x, y).place.neighbours}


@pytest.mark.parametrize(
    ("grid", "point", "name"),
    [
        (hex_grid(), (96, 136), "0202"),
        (hex_grid(stagger=True), (96, 136), "0203"),
        (hex_grid(sideways=True), (200, 96), "0203"),
        (hex_grid(hType="A", hOff=0, vLeading=0, sep="-", first="V"), (96, 136), "2-B"),
        (hex_grid(hType="A", hOff=26, vOff=-3), (96, 136), "BB-02"),
        (hex_grid(hDescend=True, vDescend=True), (40, 40), "1012"),
        (hex_grid(locationFormat="$row$/$column$"), (152, 40), "01/03"),
        (hex_grid("ObliqueHexGridNumbering", stagger=True), (264, 40), "0503"),
        (hex_grid("ObliqueHexGridNumbering"), (264, 296), "0504"),
        (hex_grid(None), (40, 40), None),
        (square_grid(), (70, 120), "0203"),
        (square_grid(hDescend=True), (25, 25), "1201"),
        (region_grid(Paris=(10, 10), Metz=(300, 10)), (200, 600), "Metz"),
        (xml("ZonedGrid", hex_grid(), zone("Box", (0, 0, 50, 50))), (40, 40), "Box"),
        (xml("ZonedGrid", hex_grid(), zone("Box", (0, 0, 40, 40))), (40, 40), "0101"),
        (xml("ZonedGrid", zone("First", (0, 0, 50, 50)), zone("Second", (0, 0, 99, 99))), (40, 40), "First"),
        (
            xml("ZonedGrid", hex_grid(), zone("14A", (0, 0, 99, 99), "", "$name$:$gridLocation$", useParentGrid=True)),
            (40, 40),
            "14A:0101",
        ),
        ("", (40, 40), None),
    ],
)
def test_what_a_point_is_called(lay_out, grid, point, name):
    assert lay_out(board(grid)).spot(*point).location == name


def test_edges_and_reversed_boards(lay_out):
    layout = lay_out(board(hex_grid()), setup=[("A", 0, 0), ("A/rev", 1, 0)], edge=30)
    assert layout.spot(70, 70).location == "0101"
    assert layout.spot(30 + 2 * 560 - 40, 30 + 640 - 40).location == "0101"
    assert layout.spot(10, 10).place is None


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("map.png", picture((300, 200))),
        ("map.jpg", picture((300, 200), "JPEG")),
        ("map.jpg", picture((300, 200), "JPEG", progressive=True, icc_profile=b"x" * 200_000)),
        ("map.jpg", picture((300, 200))),
        ("map.gif", picture((300, 200), "GIF")),
        ("map.png", picture((300, 200))[:40]),
        ("map.svg", b'<svg width="225pt" height="100%" viewBox="0 0 10 200"/>'),
    ],
    ids=["png", "jpeg", "jpeg with a long header", "misnamed", "gif", "header alone", "svg"],
)
def test_a_board_takes_the_size_of_its_image(lay_out, name, image):
    (sheet,) = lay_out(board(image=name), images={name: image}).boards
    assert (sheet.width, sheet.height) == (300, 200)


def test_hexes_touch_across_a_seam_between_boards(lay_out):
    layout = lay_out(board(hex_grid()), board(hex_grid(), "B"), setup=SIDE_BY_SIDE)
    assert {name for sheet, name in around(layout, 544, 136) if sheet == "B"} == {"0102", "0103"}
    assert {name for sheet, name in around(layout, 600, 168) if sheet == "A"} == {"1002", "1003"}


def test_hexes_touch_across_a_seam_with_a_reversed_board(lay_out):
    layout = lay_out(board(hex_grid(x0=28, y0=32), width=504), setup=[("A", 0, 0), ("A/rev", 0, 1)])
    listed = list(layout.places)
    upper, lower, on_the_seam = (layout.spot(*point).place for point in ((140, 608), (140, 672), (84, 640)))
    assert (upper.name, lower.name) == ("0310", "0710")
    assert {lower, on_the_seam} < set(upper.neighbours) < set(listed)


def test_hexes_touch_across_a_seam_between_zones(lay_out):
    zones = (
        zone("West", (0, 0, 236, 640), hex_grid(), "$gridLocation$"),
        zone("East", (236, 0, 560, 640), hex_grid(x0=264), "$gridLocation$"),
    )
    layout = lay_out(board(xml("ZonedGrid", *zones)))
    assert {name for sheet, name in around(layout, 208, 136) if sheet == "East"} == {"0102", "0103"}


def test_a_hex_cut_by_a_seam_is_one_place(lay_out):
    layout = lay_out(board(hex_grid(x0=0)), board(hex_grid(x0=0), "B"), setup=SIDE_BY_SIDE)
    assert layout.spot(555, 104).place is layout.spot(565, 104).place


def test_an_inset_of_another_scale_is_no_neighbour(lay_out):
    layout = lay_out(board(hex_grid()), board(hex_grid(dx=28, dy=32), "B"), setup=SIDE_BY_SIDE)
    assert {sheet for sheet, _ in around(layout, 544, 136)} == {"A"}


def test_squares_have_eight_neighbours(lay_out):
    layout = lay_out(board(square_grid()))
    assert (len(around(layout, 125, 125)), len(around(layout, 25, 25))) == (8, 3)


@pytest.mark.parametrize(
    ("sheet", "setup", "cause"),
    [
        (board(xml("wif.TriangleGrid")), (), "the module's own code (TriangleGrid)"),
        (board(hex_grid("wif.OwnNumbering")), (), "numbered by the module's own code"),
        (board(hex_grid(dx=0)), (), "cells of no size"),
        (board(hex_grid(dx="wide")), (), "its grid is damaged"),
        (board(hex_grid(), image="lost.png"), (), "lost.png cannot be read"),
        (board(hex_grid()), [("Z", 0, 0)], "no board 'Z'"),
    ],
)
def test_a_grid_that_cannot_be_placed_is_reported(lay_out, sheet, setup, cause):
    layout = lay_out(sheet, setup=setup)
    assert (layout.spot(40, 40).place, layout.places) == (None, [])
    assert cause in layout.problems[0]


@given(st.floats(45, 90), st.integers(-60, 60), st.integers(-60, 60), st.booleans(), st.booleans())
def test_hexes_against_brute_force(lay_out, size, x0, y0, sideways, reverse):
    grid = hex_grid(dx=size * 0.87, dy=size, x0=x0, y0=y0, sideways=sideways)
    layout = lay_out(board(grid, width=400, height=400), setup=[("A/rev" if reverse else "A", 0, 0)])
    inner = [place for place in layout.places if 1 < place.x < 399 and 1 < place.y < 399]
    assert len({place.name for place in layout.places}) == len(layout.places)
    for place in inner:
        assert layout.spot(round(place.x), round(place.y)).place is place
        near = {other for other in inner if 0 < dist((place.x, place.y), (other.x, other.y)) < 1.2 * size}
        assert near == set(place.neighbours) & set(inner)
    steps, queue = {inner[0]: 0}, deque(inner[:1])
    while queue:
        place = queue.popleft()
        assert inner[0].distance(place) == steps[place]
        queue += (fresh := [other for other in place.neighbours if other not in steps])
        steps.update(dict.fromkeys(fresh, steps[place] + 1))


points = st.tuples(st.integers(0, 559), st.integers(0, 639))


@given(st.lists(points, min_size=1, max_size=20, unique=True), points)
def test_the_nearest_region_holds_a_point(lay_out, centres, point):
    place = lay_out(board(region_grid(**{f"R{n}": centre for n, centre in enumerate(centres)}))).spot(*point).place
    assert dist((place.x, place.y), point) == min(dist(centre, point) for centre in centres)


@given(st.lists(st.tuples(points, points), max_size=6), points)
def test_the_first_zone_holds_a_point(lay_out, corners, point):
    boxes = [(*map(min, a, b), *map(max, a, b)) for a, b in corners]
    layout = lay_out(board(xml("ZonedGrid", *(zone(n, box) for n, box in enumerate(boxes)))))
    holders = (str(n) for n, box in enumerate(boxes) if box[0] <= point[0] < box[2] and box[1] <= point[1] < box[3])
    assert layout.spot(*point).zone == next(holders, None)
