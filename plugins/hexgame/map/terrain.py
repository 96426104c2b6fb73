"""What each hex and hexside is, as far as the game and the player have said."""

import re
from functools import cache, cached_property

from vassal_umpire.api import Case, Place
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.hexgame.gamefile.loading import GameFile
from vassal_umpire.plugins.hexgame.map.chart import Chart, feature_named
from vassal_umpire.plugins.hexgame.map.survey import NOTHING, RAIL, SEA, Features, Survey, hexside_features
from vassal_umpire.plugins.hexgame.map.terrain_table import TerrainTableReader

_WEATHER_ZONE = re.compile(r"\b(?:weather zone|weather|zone) ([a-h])\b")
_LONGEST_NAME = 30


class Terrain:
    def __init__(self, case: Case, game: GameFile, chart: Chart) -> None:
        self._rules = game.rules
        reader = TerrainTableReader(case, game.rules, chart)
        self.stated = Survey()
        if shipped := game.table(game.rules.terrain.table):
            self.stated = reader.read(shipped, other_boards=True)
        self.stated.correct(self._named_in_the_module(case, chart))
        if own := case.table("terrain", "terrain.csv"):
            self.stated.correct(reader.read(own))
        self.complete = self.stated.default is not None  # roads, rails and ports included
        self.learned = Survey()  # from the picture, and not confirmed
        if not self.complete and (learned := case.table("learned", "terrain-learned.csv")):
            self.learned = reader.read(learned, other_boards=True)
        self.has_railways = any(RAIL in side for sides in self.stated.sides.values() for side in sides.values())

    def of(self, place: Place) -> Features | None:
        """None if unknown."""
        return self.stated.hexes.get(place, self.stated.default)

    def likely(self, place: Place) -> Features | None:
        return self.of(place) or self.learned.hexes.get(place)

    @cached_property
    def likely_hexsides(self) -> Survey:
        """With what was stated and what was learned of each."""
        if not self.learned.sides:
            return self.stated
        both = Survey()
        both.add_sides_of(self.stated)
        both.add_sides_of(self.learned)
        return both

    def tags(self, place: Place) -> Features:
        return self.stated.tags.get(place, NOTHING)

    def tagged(self, tag: str) -> list[Place]:
        return [place for place, tags in self.stated.tags.items() if any(each.startswith(tag) for each in tags)]

    def tag_value(self, place: Place, prefix: str) -> str | None:
        return next((tag.removeprefix(prefix) for tag in sorted(self.tags(place)) if tag.startswith(prefix)), None)

    def weather_zone(self, place: Place) -> str | None:
        for tag, zone in self._rules.weather.zones.items():
            if tag in self.tags(place) or tag in _words(place.zone):
                return zone
        letter = self.tag_value(place, "zone ") or _weather_zone_named(place.zone)
        return letter.upper() if letter else None

    def is_coastal(self, place: Place) -> bool:
        sides = self.stated.sides.get(place, {}).values()
        return any(SEA in features for features in (*sides, *(self.of(each) or () for each in place.neighbours)))

    def is_unbridged(self, origin: Place, destination: Place) -> bool:
        """Whether the hexside is one that no retreat or advance may cross."""
        side, rules = self.stated.side(origin, destination), self._rules
        bridged = not side.isdisjoint((*rules.terrain.roads, *rules.terrain.bridges))
        return not (bridged or side.isdisjoint(rules.combat.unbridged))

    def _named_in_the_module(self, case: Case, chart: Chart) -> Survey:
        """Zones and pieces that are named after a terrain give it to their hexes."""
        kinds = chart.features - hexside_features(self._rules)
        found, places = Survey(), case.gazetteer.places
        named = cache(self._terrain_named)
        for place in places:
            if place.zone and (feature := named(place.zone)) in kinds:
                found.add(place, feature)
        kinds -= set(self._rules.terrain.markers)
        for piece in case.play.start.pieces.values():
            if piece.face and (feature := self._terrain_named(piece.face.title)) in kinds and piece.place:
                found.add(piece.place, feature)
        return found

    def _terrain_named(self, name: str | None) -> str:
        """The terrain that a zone or piece called 'Woods' or 'Mountains 3' would stand for."""
        if not name or len(name) > _LONGEST_NAME or not name[0].isalpha() or "-" in name:
            return ""
        return feature_named(self._rules, name.rstrip("0123456789 ").removesuffix(" hexes").removesuffix(" hex"))


@cache
def _words(zone: str | None) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", fold(zone or "")))


@cache
def _weather_zone_named(zone: str | None) -> str | None:
    match = _WEATHER_ZONE.search(fold(zone or ""))
    return match[1] if match else None
