"""The weather, by turn and zone."""

from vassal_umpire.api import Case, Place
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.europa.field.chart import WEATHERS
from vassal_umpire.plugins.europa.field.terrain import Terrain
from vassal_umpire.plugins.europa.turns.dates import Date, read_date

COLD = ("winter", "snow")


class Weather:
    """`weather = "clear"`, or a section of turns, each a weather or a weather for each zone."""

    def __init__(self, case: Case, terrain: Terrain) -> None:
        self._terrain = terrain
        self._stated: dict[tuple[Date | None, str | None], str] = {}
        setting = case.settings["weather"]
        for key, value in (setting if isinstance(setting, dict) else {"default": setting} if setting else {}).items():
            turn = read_date(key)
            if turn is None and fold(key) != "default":
                raise case.settings.error(f"weather.{key}", 'must be "default" or a turn, such as "Oct I 41"')
            for zone, weather in (value if isinstance(value, dict) else {"default": value}).items():
                letter = None if fold(zone) == "default" else zone.upper()
                self._stated[turn, letter] = case.settings.choose(f"weather.{key}", weather, WEATHERS)
        self._by_zone = any(zone for _, zone in self._stated)
        self._by_turn = {turn for turn, _ in self._stated if turn}

    def at(self, place: Place, turn: Date | None) -> str | None:
        """None if the settings do not say."""
        if not (self._by_turn or self._by_zone):
            return self._stated.get((None, None))
        if turn is None and self._by_turn:
            return None
        zone = self._terrain.weather_zone(place)
        keys = ((turn, zone), (turn, None), (None, zone), (None, None))
        return next((self._stated[key] for key in keys if key in self._stated), None)

    def season(self, turn: Date | None) -> object:
        """Equal for turns that have the same weather everywhere."""
        return turn if turn in self._by_turn else turn is None
