"""One source's account of the map."""

import re
from functools import cache

from vassal_umpire.api import Place
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules

Features = frozenset[str]
NOTHING: Features = frozenset()
CLEAR, SEA, RAIL = "clear", "sea", "rail"
_TAG_WITH_A_VALUE = re.compile(r"(?:weather )?zone [a-z]|(?:supply|owner) .+")


def hexside_features(rules: GameRules) -> set[str]:
    """Those that only a hexside can have."""
    return {*rules.terrain.hexsides, *rules.terrain.roads, RAIL}


def is_tag(rules: GameRules, feature: str) -> bool:
    """Whether it is a fact about a hex, such as its owner, and not its terrain."""
    return feature in rules.terrain.tags or bool(_TAG_WITH_A_VALUE.fullmatch(feature))


class Survey:
    def __init__(self) -> None:
        self.default: Features | None = None  # of the hexes that are not listed
        self.hexes: dict[Place, Features] = {}
        self.tags: dict[Place, Features] = {}
        self.sides: dict[Place, dict[Place, Features]] = {}
        self.denied: list[tuple[Place, Place, str]] = []  # what a hexside does not have
        self.names: dict[str, list[Place]] = {}  # of towns and the like, folded

    def add(self, place: Place, feature: str) -> None:
        self.hexes[place] = _joined(self.hexes.get(place, NOTHING), feature)

    def add_tag(self, place: Place, tag: str) -> None:
        self.tags[place] = _joined(self.tags.get(place, NOTHING), tag)

    def add_side(self, one: Place, other: Place, feature: str) -> None:
        self._set_side(one, other, _joined(self.side(one, other), feature))

    def side(self, one: Place, other: Place) -> Features:
        sides = self.sides.get(one)
        return sides.get(other, NOTHING) if sides else NOTHING

    def correct(self, later: "Survey") -> None:
        """A later source replaces the terrain of the hexes that it lists, and adds to the rest."""
        self.default = later.default or self.default
        self.hexes |= later.hexes
        self.names |= later.names
        for place, tags in later.tags.items():
            self.tags[place] = self.tags.get(place, NOTHING) | tags
        for one, other, feature in later.denied:
            if feature in self.side(one, other):
                self._set_side(one, other, self.side(one, other) - {feature})
        self.add_sides_of(later)

    def add_sides_of(self, source: "Survey") -> None:
        for one, sides in source.sides.items():
            own = self.sides.setdefault(one, {})
            for other, features in sides.items():
                own[other] = own[other] | features if other in own else features

    def _set_side(self, one: Place, other: Place, features: Features) -> None:
        self.sides.setdefault(one, {})[other] = self.sides.setdefault(other, {})[one] = features


@cache
def _joined(features: Features, feature: str) -> Features:
    return (features | {feature}) - {CLEAR} or frozenset({CLEAR})
