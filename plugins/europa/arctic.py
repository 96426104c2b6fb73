"""Europa's weather zone A."""

from vassal_umpire.api import Fact, Place
from vassal_umpire.plugins.hexgame.game import HexGame

ARCTIC = Fact("setting", "arctic", "write arctic = false if the map has no Arctic hexes, or list them in terrain.csv")


def is_arctic(game: HexGame, place: Place) -> bool | None:
    """None if nothing says."""
    if zone := game.terrain.weather_zone(place):
        return zone == "A"
    return None if game.terrain.of(place) is None and game.case.settings["arctic"] is not False else False
