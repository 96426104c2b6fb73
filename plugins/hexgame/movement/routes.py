"""The way from one hex to another on foot. Every rule that needs a path's cost asks here."""

from collections.abc import Iterable, Mapping
from itertools import pairwise
from math import floor, inf

from vassal_umpire.api import Place
from vassal_umpire.core.search import Route, Search
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.hexgame.map.costs import MoveCosts
from vassal_umpire.plugins.hexgame.movement.zones_of_control import EnemyZones
from vassal_umpire.plugins.hexgame.units import Profile

_ROUNDING = 0.3  # grids that were laid by hand are a little out, and the estimate must never be too high


def cheapest(
    origins: Mapping[Place, float],
    goal: Place,
    unit: Profile,
    costs: MoveCosts,
    zones: EnemyZones,
    most: float,
    haste: float = 1,
) -> Route[Place] | None:
    """From any of the origins, each with the MPs already spent. None if the goal costs more than `most`."""
    closed, zoc, tolls, steps_from = zones.closed, zones.zoc, zones.tolls(unit), costs.steps
    goal_u, goal_v, rate = goal.u, goal.v, costs.cheapest

    def steps(place: Place) -> Iterable[tuple[Place, float]]:
        if not (leaving := zoc(place)):
            return steps_from(place)
        if zones.stop_movement and place not in origins:
            return ()
        toll = tolls[leaving]
        return [(other, cost + toll[zoc(other)]) for other, cost in steps_from(place)]

    def least_left(place: Place) -> float:
        if place in closed and place is not goal:
            return inf
        across = abs(place.u - goal_u)  # Place.distance, written out: this is called for every hex of every search
        along = across / 2 + abs(place.v - goal_v)
        return rate * floor((across if across > along else along) + _ROUNDING)

    starts = {place: spent for place, spent in origins.items() if place.map == goal.map}
    return Search(starts, steps, most, least_left, haste).route_to(goal)


def itemise(path: Iterable[Place], unit: Profile, costs: MoveCosts, zones: EnemyZones) -> str:
    """'1226 woods 2 + ZOC 2, 1227 wooded rough 3'"""
    parts = []
    for origin, destination in pairwise(path):
        toll = zones.toll(unit, origin, destination)
        step = f"{destination} {costs.describe(origin, destination)}"
        parts.append(f"{step} + ZOC {figure(toll)}" if toll else step)
    return ", ".join(parts)
