from vassal_umpire.tui.maps.symbols import legend


def test_the_legend_names_the_terrain_that_a_sign_is_drawn_for():
    hexes = [("clear", "town"), ("clear",), ("clear", "city"), ("hill", "woods"), ("bocage",), ()]
    assert legend(hexes) == [("⌂", "city/town"), ("♣", "woods"), ("b", "bocage"), ("?", "unknown")]
