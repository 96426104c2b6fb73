"""The weather, by turn and zone."""

from collections.abc import Callable

from vassal_umpire.api import Case, Place
from vassal_umpire.core.timeline.calendar import EXAMPLE, Date, read_date
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules
from vassal_umpire.plugins.hexgame.map.terrain import Terrain


class Weather:
    """`weather = "clear"`, or a section of turns, each a weather or a weather for each zone."""

    def __init__(self, case: Case, rules: GameRules, terrain: Terrain) -> None:
        self._terrain = terrain
        self._stated: dict[tuple[Date | None, str | None], str] = {}
        if not rules.weather.kinds:
            self._stated[None, None] = "clear"
        elif setting := case.settings["weather"]:
            self._read(case, setting, ("clear", *rules.weather.kinds))
        self._by_zone = any(zone for _, zone in self._stated)
        self._by_turn = {turn for turn, _ in self._stated if turn}
        self.is_stated = bool(self._stated)

    def at(self, place: Place, turn: Date | None) -> str | None:
        """None if the settings do not say."""
        return self._in_zone(self._terrain.weather_zone(place) if self._by_zone else None, turn)

    def in_turn(self, turn: Date | None) -> Callable[[Place], str | None]:
        """`at` for one turn, for a search that asks about thousands of hexes."""
        if self._by_zone:
            return lambda place: self.at(place, turn)
        everywhere = self._in_zone(None, turn)
        return lambda place: everywhere

    def _in_zone(self, zone: str | None, turn: Date | None) -> str | None:
        if turn is None and self._by_turn:
            return None
        for key in ((turn, zone), (turn, None), (None, zone), (None, None)):
            if key in self._stated:
                return self._stated[key]
        return None

    def season(self, turn: Date | None) -> object:
        """Equal for turns that have the same weather everywhere."""
        return turn if turn in self._by_turn else turn is None

    def _read(self, case: Case, setting: object, kinds: tuple[str, ...]) -> None:
        for key, value in _by_key(setting).items():
            turn = read_date(key)
            if turn is None and fold(key) != "default":
                raise case.settings.error(f"weather.{key}", f'must be "default" or a turn, such as "{EXAMPLE}"')
            for zone, weather in _by_key(value).items():
                letter = None if fold(zone) == "default" else zone.upper()
                self._stated[turn, letter] = case.settings.choose(f"weather.{key}", weather, kinds)


def _by_key(setting: object) -> dict[str, object]:
    return setting if isinstance(setting, dict) else {"default": setting}
