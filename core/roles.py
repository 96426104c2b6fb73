"""Which maps and zones are the field of play, and which are holding boxes or dead piles."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal

from vassal_umpire.core.places import Geography, Place, Spot
from vassal_umpire.core.words import fold

Role = Literal["play", "box", "dead"]

_DEAD = re.compile(r"\belim(?:\b|inat|s\b)|\bdead ?(?:pile|box|pool|units?|$)|graveyard|casualt|destroyed|\blosses")
_BOX = re.compile(r"\b(?:box(?:es)?|holding|pools?|tracks?|charts?|displays?|off ?(?:map|board)|tray)\b")
# These also name parts of a real map, such as a set-up area, so they count only where the hexes lose their numbers.
_PERHAPS_BOX = re.compile(
    r"\b(?:reinforce|replacement|reserve|schedule|garrison|set ?up|deploy|break ?down|remnant|order of battle|ob\b)"
)

# No box is drawn with this many numbered hexes, so such a part of the main map is in play whatever it is called.
_HEXES_IN_A_FIELD = 100
_SHARE_OF_A_FIELD = 0.25


class Roles:
    def __init__(self, geography: Geography, stated: Mapping[str, Role]) -> None:
        self._geography = geography
        self._stated = {fold(name): role for name, role in stated.items()}
        self._known: dict[tuple[str | None, str | None, bool], Role] = {}

    def of(self, where: Spot | Place) -> Role:
        place = where if isinstance(where, Place) else where.place
        numbered = place is not None and place.name != place.zone
        key = (where.map, place.zone if place else None, numbered)
        if key not in self._known:
            self._known[key] = self._decide(*key)
        return self._known[key]

    def is_off_by_its_name(self, place: Place) -> bool:
        """Whether it is a numbered hex of a map in play, and only its zone's name keeps it out."""
        is_numbered = place.kind == "hex" and place.numbered and place.name != place.zone
        if not (is_numbered and place.zone and self.of(place) != "play" and self.of_map(place.map) == "play"):
            return False
        return self._stated_for(place.map, place.zone) is None

    def of_map(self, name: str) -> Role:
        if stated := self._stated.get(fold(name)):
            return stated
        if name == self._geography.maps[0]:
            guessed = _guess(name, _BOX)
            return guessed if guessed and self._hexes(name).total() < _HEXES_IN_A_FIELD else "play"
        if guessed := _guess(name, _PERHAPS_BOX):
            return guessed
        has_names = name not in self._geography.private_maps and any(p.numbered for p in self._geography.places(name))
        return "play" if has_names else "box"

    def _decide(self, map_name: str | None, zone: str | None, numbered: bool) -> Role:
        if map_name is None:
            return "box"
        if zone is None:
            return self.of_map(map_name)
        guessed = _guess(zone, _BOX if numbered else _PERHAPS_BOX)
        if guessed and numbered and self._is_a_field(map_name, zone):
            guessed = None
        return self._stated_for(map_name, zone) or guessed or self.of_map(map_name)

    def _stated_for(self, map_name: str, zone: str) -> Role | None:
        return self._stated.get(fold(f"{map_name}/{zone}")) or self._stated.get(fold(zone))

    def _is_a_field(self, map_name: str, zone: str) -> bool:
        hexes = self._hexes(map_name)
        return hexes[zone] >= _HEXES_IN_A_FIELD or hexes[zone] > _SHARE_OF_A_FIELD * hexes.total()

    def _hexes(self, map_name: str) -> Counter[str | None]:
        """How many numbered ones each zone has."""
        places = self._geography.places(map_name)
        return Counter(
            place.zone for place in places if place.kind == "hex" and place.numbered and place.name != place.zone
        )


def _guess(name: str, box_words: re.Pattern[str]) -> Role | None:
    name = fold(name)
    if _DEAD.search(name):
        return "dead"
    return "box" if _BOX.search(name) or box_words.search(name) else None
