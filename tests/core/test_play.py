from vassal_umpire.api import Face, Piece, Spot
from vassal_umpire.core.play import comparable


def test_on_a_display_with_no_grid_the_pixel_is_the_place():
    here, there = (Piece("1", Face("Rail capacity"), Spot("Tracks", x, 10)) for x in (10, 90))
    assert comparable(here) != comparable(there)
    assert comparable(here) == comparable(here._replace(under="2"))
