"""What it costs to enter a hex and to cross a hexside. An unknown cost is read both as cheap and as dear."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.timeline.calendar import Date
from vassal_umpire.core.verdict import Assume
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules
from vassal_umpire.plugins.hexgame.map.chart import Chart
from vassal_umpire.plugins.hexgame.map.survey import CLEAR, RAIL, SEA, Features
from vassal_umpire.plugins.hexgame.map.terrain import Terrain
from vassal_umpire.plugins.hexgame.map.weather import Weather


class Country(NamedTuple):
    """All that costs depend on, but for the unit and the turn."""

    rules: GameRules
    chart: Chart
    terrain: Terrain
    weather: Weather
    is_in_play: Callable[[Place], bool]


class MoveCosts:
    """For one column of the chart. Costs are worked out as a search asks for them."""

    speed = 1  # how many times further than on foot this way of moving can go

    def __init__(
        self, country: Country, column: str, crossed_as: Mapping[str, str], turn: Date | None, assume: Assume
    ) -> None:
        self._country = country
        self._rules, self._chart, self.terrain = country.rules, country.chart, country.terrain
        self._column, self._crossed_as = column, crossed_as
        self.at_best = assume is Assume.BEST
        # What was only learned from the picture never convicts, so it counts only at the worst.
        self.features = self.terrain.of if self.at_best or self.terrain.complete else self.terrain.likely
        self._roads = self._rules.terrain.roads
        self._ways = frozenset((*self._roads, RAIL))
        self._roads_may_be_unlisted = self.at_best and not self.terrain.complete
        self.enter = cache(self._entry)  # the hex's own cost, whatever the hexside
        self._by_kind: dict[object, float] = {}
        self.steps = cache(self._steps_from)  # each neighbour that can be entered, with the cost
        self._hexsides = self.terrain.stated if self.at_best else self.terrain.likely_hexsides
        self.weather = country.weather.in_turn(turn)
        never_a_hexes_cost = {*self._rules.terrain.hexsides, *self._rules.terrain.water, RAIL}
        known = (self._chart.cost(feature, column) for feature in self._chart.features - never_a_hexes_cost)
        self.cheapest = min([1.0, *(cost for cost in known if cost is not None)]) / self.speed

    def step(self, origin: Place, destination: Place) -> float:
        side = self._side(origin, destination)
        return self._cross(side, destination) if side else self.enter(destination)

    def _steps_from(self, place: Place) -> Sequence[tuple[Place, float]]:
        sides, enter = self._hexsides.sides.get(place, ()), self.enter
        steps = []
        for other in place.neighbours:
            cost = self.step(place, other) if other in sides else enter(other)
            if cost < inf:
                steps.append((other, cost))
        return steps

    def off_road(self, origin: Place, destination: Place) -> float:
        return self._off_road(self._side(origin, destination), destination)

    def describe(self, origin: Place, destination: Place) -> str:
        """'woods 2 + river 1'"""
        cost, side = self.step(origin, destination), self._side(origin, destination)
        road = next((road for road in self._roads if road in side), None)
        if road and cost <= self._off_road(side, destination):
            return f"{road} {figure(cost)}"
        own = min(cost, self.enter(destination))
        ground = f"{'/'.join(sorted(self.features(destination) or ['unknown']))} {figure(own)}"
        return f"{ground} + {'/'.join(sorted(side - self._ways))} {figure(cost - own)}" if cost > own else ground

    def unknowns(self, origin: Place, destination: Place) -> list[Fact]:
        """Why the cheap and dear readings of one step may differ."""
        features, weather = self.terrain.of(destination), self.weather(destination)
        if features is None:
            return [facts.terrain(destination)]
        rows = sorted(features | self._side(origin, destination) - {RAIL})
        blank = [row for row in rows if self._chart.cost(row, self._column, weather or CLEAR) is None]
        found = [facts.chart(row if weather in (None, CLEAR) else f"{row} in {weather}") for row in blank]
        if len(features) > 1:
            found.append(facts.terrain(destination))
        if weather is None and any(row in self._rules.weather.freezes for row in rows):
            found.append(facts.WEATHER)
        if not (found or self.terrain.complete):
            found.append(facts.COMPLETE_MAP)
        return found

    def road_cost(self, side: Features, weather: str | None) -> float:
        """Infinite if there is no road."""
        return min((self._cost(road, weather, hexside=False) for road in self._roads if road in side), default=inf)

    def _side(self, origin: Place, destination: Place) -> Features:
        return self._hexsides.side(origin, destination)

    def _entry(self, place: Place) -> float:
        features, weather = self.features(place), self.weather(place)
        kind = (features, weather, place.zone, place.map)
        cost = self._by_kind.get(kind)
        if cost is None:
            cost = self._by_kind[kind] = self._hex_cost(features, weather) if self._country.is_in_play(place) else inf
        return cost

    def _hex_cost(self, features: Features | None, weather: str | None) -> float:
        if features is None:
            return self.cheapest * self.speed if self.at_best else self._chart.dearest
        costs = [self._cost(feature, weather, hexside=False) for feature in features]
        if self._roads_may_be_unlisted and SEA not in features:
            costs.append(self.road_cost(self._ways, weather))
        return min(costs) if self.at_best else max(costs)

    def _cross(self, side: Features, destination: Place) -> float:
        entry, weather = self.enter(destination), self.weather(destination)
        kind = (side, entry, weather)
        if kind not in self._by_kind:
            may_have_a_road = self._roads_may_be_unlisted and SEA not in side and entry < inf
            by_road = self.road_cost(self._ways if may_have_a_road else side, weather)
            self._by_kind[kind] = min(self._off_road(side, destination), by_road)
        return self._by_kind[kind]

    def _off_road(self, side: Features, destination: Place) -> float:
        obstacles = side.intersection(self._rules.terrain.bridges) or side - self._ways
        weather = self.weather(destination)
        return self.enter(destination) + sum(self._cost(feature, weather, hexside=True) for feature in obstacles)

    def _cost(self, feature: str, weather: str | None, hexside: bool) -> float:
        """One cell of the chart."""
        feature, row = self._chart_row(feature, hexside)
        freezes = self.at_best and feature in self._rules.weather.freezes
        stated = self._chart.cost(row, self._column, weather or CLEAR)
        if stated is not None and not (freezes and weather is None):
            return stated
        if self._is_closed(feature, weather):
            return inf
        in_clear = self._chart.cost(row, self._column)
        if not self.at_best:
            if feature in self._roads:
                return self._cost(CLEAR, weather, hexside=False)
            return max(in_clear or 0, self._chart.dearest)
        if in_clear is None or (freezes and (weather is None or weather in self._rules.weather.freezing)):
            return 0.0 if hexside else self.cheapest * self.speed
        return in_clear

    def _chart_row(self, feature: str, hexside: bool) -> tuple[str, str]:
        """What a feature counts as for this unit, and its row of the chart."""
        if not hexside:
            return feature, feature
        terrain = self._rules.terrain
        feature = self._crossed_as.get(feature, feature)
        if feature in terrain.bridges and self._chart.cost(feature, self._column) is None:
            feature = terrain.bridges[feature]
        return feature, feature if feature in (*terrain.hexsides, *terrain.water) else f"{feature} hexside"

    def _is_closed(self, feature: str, weather: str | None) -> bool:
        closed = self._rules.movement.closed
        return any(
            (each.terrain, each.column) == (feature, self._column) and weather in each.weathers for each in closed
        )
