"""The cheapest way from one hex to another. Every rule that needs a path cost asks here."""

from collections.abc import Mapping
from heapq import heappop, heappush
from itertools import pairwise
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.europa.counters.units import Profile
from vassal_umpire.plugins.europa.movement.costs import Tariff
from vassal_umpire.plugins.europa.movement.zones_of_control import Front

SLACK = 1e-6  # thirds of an MP do not add up exactly


class Route(NamedTuple):
    cost: float
    places: tuple[Place, ...]


def cheapest(
    origins: Mapping[Place, float], goal: Place, unit: Profile, tariff: Tariff, front: Front, most: float
) -> Route | None:
    """A* from any of the origins, each with the MPs already spent. None if the goal costs more than `most`."""
    most += SLACK
    closed, zoc, tolls, special = front.closed, front.zoc, front.tolls(unit), tariff.special
    goal_u, goal_v, rate = goal.u, goal.v, tariff.cheapest
    best = {place: spent for place, spent in origins.items() if place.map == goal.map and spent <= most}
    came_from: dict[Place, Place] = {}
    # Among equals the one furthest along goes first, which heads straight for the goal over open ground.
    queue = sorted(
        (spent + rate * place.distance(goal), -spent, n, place) for n, (place, spent) in enumerate(best.items())
    )
    pushed = len(queue)
    while queue:
        _, spent, _, place = heappop(queue)
        spent = -spent
        if place is goal:
            return Route(spent, _trace(goal, came_from))
        if spent > best[place]:
            continue
        costs = tariff.crossings(place) if place in special else tariff
        toll = tolls[zoc[place]] if place in zoc else None
        for other in place.neighbours:
            total = spent + costs[other]
            if toll:
                total += toll[zoc.get(other, 0)]
            if total <= most and total < best.get(other, inf) and (other not in closed or other is goal):
                across = abs(other.u - goal_u)  # Place.distance, inlined: this loop is most of a check's time
                along = across / 2 + abs(other.v - goal_v)
                estimate = total + rate * int((across if across > along else along) + 0.3)
                if estimate <= most:
                    best[other] = total
                    came_from[other] = place
                    pushed += 1
                    heappush(queue, (estimate, -total, pushed, other))
    return None


def _trace(goal: Place, came_from: Mapping[Place, Place]) -> tuple[Place, ...]:
    places = [goal]
    while places[-1] in came_from:
        places.append(came_from[places[-1]])
    return tuple(reversed(places))


def itemise(route: Route, unit: Profile, tariff: Tariff, front: Front) -> str:
    """'1226 woods 2 + ZOC 2, 1227 wooded rough 3'"""
    parts = []
    for origin, destination in pairwise(route.places):
        toll = front.toll(unit, origin, destination)
        parts.append(
            f"{destination} {tariff.describe(origin, destination)}" + (f" + ZOC {figure(toll)}" if toll else "")
        )
    return ", ".join(parts)
