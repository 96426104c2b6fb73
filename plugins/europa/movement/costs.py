"""What it costs to enter a hex and to cross a hexside. An unknown cost is read both as cheap and as dear."""

from math import inf

from vassal_umpire.api import Case, Fact, Place
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.counters.units import Profile
from vassal_umpire.plugins.europa.field.chart import Chart
from vassal_umpire.plugins.europa.field.terrain import NOTHING, Features, Terrain
from vassal_umpire.plugins.europa.field.weather import COLD, Weather
from vassal_umpire.plugins.europa.turns.dates import Date

_FREEZING = {"swamp", "river", "major river", "lake"}
_NO_OBSTACLE = {"road", "rail"}


class Costs:
    def __init__(self, case: Case, chart: Chart, terrain: Terrain, weather: Weather) -> None:
        self.case = case
        self.chart = chart
        self.terrain = terrain
        self.weather = weather
        self._tariffs: dict[object, Tariff] = {}

    def tariff(self, unit: Profile, turn: Date | None, lenient: bool, mode: "type[Tariff] | None" = None) -> "Tariff":
        key = (unit.column, "amphibious" in unit.types, self.weather.season(turn), lenient, mode)
        if key not in self._tariffs:
            self._tariffs[key] = (mode or Tariff)(self, unit.column, key[1], turn, lenient)
        return self._tariffs[key]


class Tariff(dict[Place, float]):
    """The cost of each hex for one class of unit, filled in as a search asks."""

    speed = 1  # how many times further than on foot a mode of movement can go

    def __init__(self, costs: Costs, column: str, swims: bool, turn: Date | None, lenient: bool) -> None:
        self._costs = costs
        self._chart, self._terrain = costs.chart, costs.terrain
        self._column, self._swims, self._turn, self._lenient = column, swims, turn, lenient
        self._by_kind: dict[object, float] = {}
        self._crossings: dict[Place, dict[Place, float]] = {}
        self._unlisted_roads = lenient and not self._terrain.complete
        known = (
            self._chart.cost(feature, column)
            for feature in self._chart.features - {"river", "major river", "causeway", "lake", "rail"}
        )
        self.cheapest = min([1.0, *(cost for cost in known if cost is not None)]) / self.speed
        learned = {} if lenient else self._terrain.learned.sides
        self.special = self._terrain.stated.sides.keys() | learned.keys()  # hexes with a river, road or the like

    def __missing__(self, place: Place) -> float:
        features = self._terrain.of(place) if self._lenient else self._terrain.likely(place)
        kind = (features, self._weather(place), place.zone, place.map)
        cost = self._by_kind.get(kind)
        if cost is None:
            cost = self._by_kind[kind] = (
                self._hex(place, features) if self._costs.case.roles.of(place) == "play" else inf
            )
        self[place] = cost
        return cost

    def crossings(self, place: Place) -> dict[Place, float]:
        """For a special hex, the whole cost of going to each neighbour."""
        if place not in self._crossings:
            self._crossings[place] = {other: self._cross(place, other) for other in place.neighbours}
        return self._crossings[place]

    def step(self, origin: Place, destination: Place) -> float:
        return self.crossings(origin).get(destination, inf) if origin in self.special else self[destination]

    def off_road(self, origin: Place, destination: Place) -> float:
        weather = self._weather(destination)
        obstacles = self._side(origin, destination) - _NO_OBSTACLE
        if "causeway" in obstacles:
            obstacles = frozenset({"causeway"})
        return self[destination] + sum(self._cost(feature, weather, hexside=True) for feature in obstacles)

    def by_road(self, origin: Place, destination: Place) -> bool:
        return "road" in self._side(origin, destination)

    def describe(self, origin: Place, destination: Place) -> str:
        cost = self.step(origin, destination)
        if self.by_road(origin, destination) and cost <= self.off_road(origin, destination):
            return f"road {figure(cost)}"
        known = self._terrain.of(destination) if self._lenient else self._terrain.likely(destination)
        extra = "/".join(sorted(self._side(origin, destination) - _NO_OBSTACLE))
        own = min(cost, self[destination])
        return f"{'/'.join(sorted(known or ['unknown']))} {figure(own)}" + (
            f" + {extra} {figure(cost - own)}" if cost > own else ""
        )

    def unknowns(self, origin: Place, destination: Place) -> list[Fact]:
        """Why the cheap and dear readings of one step may differ."""
        features, weather = self._terrain.of(destination), self._weather(destination)
        if features is None:
            return [facts.terrain(destination)]
        rows = sorted(features | self._side(origin, destination) - {"rail"})
        blank = [row for row in rows if self._chart.cost(row, self._column, weather or "clear") is None]
        found = [facts.chart(row + ("" if weather in (None, "clear") else f" in {weather}")) for row in blank]
        found += [facts.terrain(destination)] if len(features) > 1 else []
        if weather is None and _FREEZING.intersection(rows):
            found.append(facts.WEATHER)
        return found or ([] if self._terrain.complete else [facts.COMPLETE_MAP])

    def _weather(self, place: Place) -> str | None:
        return self._costs.weather.at(place, self._turn)

    def _side(self, origin: Place, destination: Place) -> Features:
        learned = NOTHING if self._lenient else self._terrain.learned.side(origin, destination)
        return self._terrain.stated.side(origin, destination) | learned

    def _hex(self, place: Place, features: Features | None) -> float:
        if features is None:
            return self.cheapest * self.speed if self._lenient else self._chart.dearest
        weather = self._weather(place)
        cost = (min if self._lenient else max)(self._cost(feature, weather, hexside=False) for feature in features)
        return (
            min(cost, self._cost("road", weather, hexside=False))
            if self._unlisted_roads and "sea" not in features
            else cost
        )

    def _cross(self, origin: Place, destination: Place) -> float:
        cost = self.off_road(origin, destination)
        side = self._side(origin, destination)
        if "road" in side or (self._unlisted_roads and "sea" not in side and self[destination] < inf):
            return min(cost, self._cost("road", self._weather(destination), hexside=False))
        return cost

    def _cost(self, feature: str, weather: str | None, hexside: bool) -> float:
        if hexside and self._swims and feature in ("lake", "major river"):
            feature = "river"
        feature = (
            "major river" if feature == "causeway" and self._chart.cost(feature, self._column) is None else feature
        )
        row = (
            f"{feature} hexside"
            if hexside and feature not in ("river", "major river", "causeway", "sea", "lake")
            else feature
        )
        stated = self._chart.cost(row, self._column, weather or "clear")
        least = 0.0 if hexside else self.cheapest * self.speed
        if stated is not None and not (self._lenient and weather is None and feature in _FREEZING):
            return stated
        if feature == "mountain" and weather in COLD and self._column == "motorized":
            return inf
        in_clear = self._chart.cost(row, self._column)
        if feature == "sea":
            return inf
        if not self._lenient:
            return self._cost("clear", weather, False) if feature == "road" else max(in_clear or 0, self._chart.dearest)
        may_be_frozen = feature in _FREEZING and weather not in ("clear", "mud")
        return least if in_clear is None or may_be_frozen else in_clear
