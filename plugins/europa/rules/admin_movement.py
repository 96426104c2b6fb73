"""Administrative movement: twice the distance through clear terrain and along roads, in good weather.

Checked: a move that is too long on foot is tried again at half cost in clear hexes and on roads. That it must keep to
friendly hexes away from the enemy, in the movement phase, is only recalled, so breaking that is a doubt unless
`admin-movement.strict` is set.

Source: Rule 6 (Movement), as described in The Europa Magazine 58.

Legal: a 7-6 division moves eleven clear hexes, far from the enemy.

Illegal: it moves thirteen.

Not checked: ownership of hexes that neither `terrain.csv` nor a unit's stop shows.
"""

from collections.abc import Container
from itertools import pairwise
from math import inf

from vassal_umpire.api import Place, Plugin, Setting, hookimpl
from vassal_umpire.core.search import Route
from vassal_umpire.core.verdict import LEGAL, Assume, Verdict, facts_of
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.map.costs import MoveCosts
from vassal_umpire.plugins.hexgame.map.survey import CLEAR, Features
from vassal_umpire.plugins.hexgame.movement import routes
from vassal_umpire.plugins.hexgame.movement.journeys import Journey, MovementPhase
from vassal_umpire.plugins.hexgame.turns import ownership

PLUGIN = Plugin(
    "admin-movement",
    family="europa",
    default=True,
    settings=(Setting("admin-movement.strict", bool, "Whether it must keep to friendly hexes away from the enemy."),),
)


class _Administrative(MoveCosts):
    speed = 2

    def _entry(self, place: Place) -> float:
        cost = super()._entry(place)
        is_open = self.features(place) == frozenset({CLEAR}) or (self.at_best and not self.terrain.complete)
        return cost / 2 if is_open and self._is_fair(place) else cost

    def _cross(self, side: Features, destination: Place) -> float:
        cost = super()._cross(side, destination)
        return min(cost, self.road_cost(side, CLEAR) / 2) if self._is_fair(destination) else cost

    def _is_fair(self, place: Place) -> bool:
        return self.weather(place) in (None, CLEAR, "frost")


class _Hostile:
    """The hexes next to the enemy, or known to be his."""

    def __init__(self, movement: MovementPhase, side: str | None) -> None:
        self._phase, self._enemy, self._side = movement.phase, movement.zones().occupied, side

    def __contains__(self, place: object) -> bool:
        assert isinstance(place, Place)
        if place in self._enemy or any(other in self._enemy for other in place.neighbours):
            return True
        return ownership.owner(self._phase, place, self._phase.start) not in (None, self._side)


@hookimpl
def europa_move(value: Verdict, journey: Journey, march: MovementPhase) -> Verdict | None:
    found = _route(journey, march, Assume.BEST) if march.moving_phases(journey.unit) else None
    if found is None:
        return None
    hostile = _Hostile(march, journey.unit.side)
    may_keep_away = (
        march.phase.allows_all_moves and journey.origin not in hostile and journey.destination not in hostile
    )
    if may_keep_away and _route(journey, march, Assume.WORST, hostile):
        return LEGAL
    strict = march.phase.case.settings["admin-movement.strict"]
    if strict is False or (may_keep_away and _route(journey, march, Assume.BEST, hostile)):
        return LEGAL if _route(journey, march, Assume.WORST) else _if_the_costs_allow(value, journey, march, found)
    if strict or not value.is_illegal:
        return None
    because = f"By administrative movement it needs {figure(found.cost)} MP, if that may be used here."
    return value.doubted(facts.setting("admin-movement.strict", "true"), because=because)


def _route(
    journey: Journey, movement: MovementPhase, assume: Assume, barred: Container[Place] | None = None
) -> Route[Place] | None:
    phase, unit, zones = movement.phase, journey.unit, movement.zones()
    costs = phase.game.costs(unit.profile, phase.date, assume, _Administrative)
    zones = zones if barred is None else zones.barring(barred)
    return routes.cheapest(
        journey.origins, journey.destination, unit.profile, costs, zones, movement.reach(unit, assume)
    )


def _if_the_costs_allow(verdict: Verdict, journey: Journey, movement: MovementPhase, route: Route[Place]) -> Verdict:
    costs = movement.costs(journey.unit)
    unknown = (fact for step in pairwise(route.path) if costs.step(*step) < inf for fact in costs.unknowns(*step))
    missing = (*facts_of([movement.allowance(journey.unit)]), *unknown) or (facts.COSTS,)
    return verdict.doubted(*missing, group=verdict.group or "could be administrative, if the costs allow")
