"""What each hex and hexside is, as far as the player has said."""

import re
from collections.abc import Sequence
from functools import cache

from vassal_umpire.api import Case, Place, Row, Table
from vassal_umpire.core.errors import suggestion
from vassal_umpire.core.words import fold, listing
from vassal_umpire.plugins.europa.field.chart import Chart, feature_named

Features = frozenset[str]
NOTHING: Features = frozenset()
HEXSIDES = {"river", "major river", "causeway", "road", "rail"}
_TAG = re.compile(r"arctic|port|airfield|(?:weather )?zone [a-z]|(?:supply|owner) .+")
_ARCTIC_ZONE = re.compile(r"\barctic\b")
_WEATHER_ZONE = re.compile(r"\b(?:weather zone|weather|zone) ([a-h])\b")


class Layer:
    """One source of terrain."""

    def __init__(self) -> None:
        self.hexes: dict[Place, Features] = {}
        self.sides: dict[Place, dict[Place, Features]] = {}

    def add(self, place: Place, feature: str) -> None:
        self.hexes[place] = _joined(self.hexes.get(place, NOTHING), feature)

    def add_side(self, one: Place, other: Place, feature: str) -> None:
        features = _joined(self.side(one, other), feature)
        self.sides.setdefault(one, {})[other] = self.sides.setdefault(other, {})[one] = features

    def side(self, one: Place, other: Place) -> Features:
        sides = self.sides.get(one)
        return sides.get(other, NOTHING) if sides else NOTHING


@cache
def _joined(features: Features, feature: str) -> Features:
    return (features | {feature}) - {"clear"} or frozenset({"clear"})


class Terrain:
    def __init__(self, case: Case, chart: Chart) -> None:
        self._case = case
        self._chart = chart
        self.stated = Layer()
        self.learned = Layer()  # from the picture, and not confirmed
        self._tags = Layer()  # what stands beside the terrain: Arctic, ports, supply sources
        self._default: Features | None = None
        self._spelled: dict[str, str] = {}
        if table := case.table("terrain", "terrain.csv"):
            self._read(table, self.stated)
        self.complete = self._default is not None  # roads, rails and ports included
        if not self.complete and (table := case.table("learned", "terrain-learned.csv")):
            self._read(table, self.learned)
        self._read_module()
        self.has_railways = any("rail" in side for sides in self.stated.sides.values() for side in sides.values())

    def of(self, place: Place) -> Features | None:
        """None if unknown."""
        return self.stated.hexes.get(place, self._default)

    def likely(self, place: Place) -> Features | None:
        return self.of(place) or self.learned.hexes.get(place)

    def tags(self, place: Place) -> Features:
        return self._tags.hexes.get(place, NOTHING)

    def tagged(self, tag: str) -> list[Place]:
        return [place for place, tags in self._tags.hexes.items() if any(each.startswith(tag) for each in tags)]

    def tag_value(self, place: Place, prefix: str) -> str | None:
        return next((tag.removeprefix(prefix) for tag in sorted(self.tags(place)) if tag.startswith(prefix)), None)

    def is_arctic(self, place: Place) -> bool | None:
        if zone := self.weather_zone(place):
            return zone == "A"
        return None if self.of(place) is None and self._case.settings["arctic"] is not False else False

    def weather_zone(self, place: Place) -> str | None:
        if "arctic" in self.tags(place):
            return "A"
        zone = self.tag_value(place, "zone ") or _weather_zone_named(place.zone)
        return zone.upper() if zone else None

    def is_coastal(self, place: Place) -> bool:
        sides = self.stated.sides.get(place, {}).values()
        return any("sea" in features for features in (*sides, *(self.of(each) or () for each in place.neighbours)))

    def _read(self, table: Table, layer: Layer) -> None:
        strays = []
        find = self._case.gazetteer.find
        rows = table.rows("hex", "feature")
        for row in rows:
            name, towards, written = row.get("hex"), row.get("towards"), row.get("feature")
            if not written or (towards and fold(written).startswith("no ")):  # 'no river' only teaches `umpire terrain`
                continue
            feature = self._spelled.get(written) or self._spell(written, row)
            if name == "*":
                self._default = _joined(NOTHING, feature) if layer is self.stated else None
            elif not (places := find(name)):
                strays.append(row)
            elif towards:
                for other in re.split(r"[\s,;]+", towards) if not find(towards) else [towards]:
                    layer.add_side(*self._hexside(places, find(other), row), feature)
            elif len(places) > 1:
                sheets = " or ".join(self._case.gazetteer.unique_name(place) for place in places[:3])
                raise row.error(f"{name} is on more than one map sheet; write {sheets}")
            elif feature in HEXSIDES:
                raise row.error(f"a {feature} needs the next hex in the column 'towards'")
            else:
                (self._tags if feature not in self._chart.features and _TAG.fullmatch(feature) else layer).add(
                    places[0], feature
                )
        if layer is self.learned:
            return  # it may have been learned on other boards than this game's
        # A table may cover sheets that this scenario leaves out; a stray row on the only sheet is a slip.
        if slips := [row for row in strays if ":" not in row.get("hex")]:
            raise slips[0].error(f"the map has no hex '{slips[0].get('hex')}'")
        if strays:
            hexes = listing((row.get("hex") for row in strays), 3)
            self._case.coverage.notes.append(f"{table.path.name} names hexes that are not on the map: {hexes}.")

    def _spell(self, written: str, row: Row) -> str:
        feature = feature_named(written).removeprefix("weather ")
        known = {*self._chart.features, *HEXSIDES, "arctic", "port", "airfield"}
        if feature not in known and not _TAG.fullmatch(feature):
            if hint := suggestion(feature, known, likeness=0.8, list_all=False):
                raise row.error(f"unknown terrain '{written}'. {hint} If not, give it a row in the terrain chart")
            self._case.coverage.could_not_check(f"The terrain chart has no row for {feature}.")
        self._spelled[written] = feature
        return feature

    def _hexside(self, ones: Sequence[Place], others: Sequence[Place], row: Row) -> tuple[Place, Place]:
        pairs = [(one, other) for one in ones for other in others if other in one.neighbours]
        if len(pairs) != 1:
            cause = "are on more than one map sheet; write SHEET:HEX" if pairs else "are not neighbours on the map"
            raise row.error(f"{row.get('hex')} and {row.get('towards')} {cause}")
        return pairs[0]

    def _read_module(self) -> None:
        """Zones and pieces that are named after a terrain give it to the hexes that the table leaves out."""
        kinds = self._chart.features - HEXSIDES
        found = Layer()
        zones = {
            zone: feature
            for zone in {p.zone for p in self._case.gazetteer.places}
            if (feature := terrain_named(zone, kinds))
        }
        for place in self._case.gazetteer.places if zones else ():
            if place.zone in zones:
                found.add(place, zones[place.zone])
        for piece in self._case.play.start.pieces.values():
            if piece.face and piece.place and (feature := terrain_named(piece.face.title, kinds - {"fortress"})):
                found.add(piece.place, feature)
        self.stated.hexes = found.hexes | self.stated.hexes


def stands_beside(feature: str) -> bool:
    """Whether it is a fact about a hex, such as its owner, and not its terrain. `umpire terrain` learns no such."""
    return bool(_TAG.fullmatch(feature))


def terrain_named(name: str | None, kinds: set[str]) -> str | None:
    """The terrain of a zone or piece called 'Woods' or 'Mountains 3'."""
    if not name or len(name) > 30 or not name[0].isalpha() or "-" in name:
        return None
    feature = feature_named(name.rstrip("0123456789 ").removesuffix(" hexes").removesuffix(" hex"))
    return feature if feature in kinds else None


@cache
def _weather_zone_named(zone: str | None) -> str | None:
    name = fold(zone or "")
    return "a" if _ARCTIC_ZONE.search(name) else match[1] if (match := _WEATHER_ZONE.search(name)) else None
