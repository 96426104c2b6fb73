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
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.field import ownership
from vassal_umpire.plugins.europa.movement import paths
from vassal_umpire.plugins.europa.movement.costs import Tariff
from vassal_umpire.plugins.europa.movement.journeys import Journey, March
from vassal_umpire.plugins.europa.movement.moves import LEGAL, Verdict

PLUGIN = Plugin(
    "admin-movement",
    family="europa",
    default=True,
    settings=(Setting("admin-movement.strict", bool, "Whether it must keep to friendly hexes away from the enemy."),),
)


class _Administrative(Tariff):
    speed = 2

    def __missing__(self, place: Place) -> float:
        cost = super().__missing__(place)
        features = self._terrain.of(place) if self._lenient else self._terrain.likely(place)
        is_open = features == frozenset({"clear"}) or (self._lenient and not self._terrain.complete)
        self[place] = cost / 2 if is_open and self._is_fair(place) else cost
        return self[place]

    def _cross(self, origin: Place, destination: Place) -> float:
        cost = super()._cross(origin, destination)
        if self.by_road(origin, destination) and self._is_fair(destination):
            return min(cost, self._cost("road", "clear", hexside=False) / 2)
        return cost

    def _is_fair(self, place: Place) -> bool:
        return self._weather(place) in (None, "clear", "frost")


class _Hostile:
    """The hexes next to the enemy, or known to be his."""

    def __init__(self, march: March, side: str | None) -> None:
        self._phase, self._enemy, self._side = march.phase, march.front(True).occupied, side

    def __contains__(self, place: object) -> bool:
        assert isinstance(place, Place)
        if place in self._enemy or any(other in self._enemy for other in place.neighbours):
            return True
        return ownership.owner(self._phase, place, self._phase.start) not in (None, self._side)


@hookimpl
def europa_move(value: Verdict, journey: Journey, march: March) -> Verdict | None:
    phase, unit = march.phase, journey.unit
    if not march.moving_phases(unit):
        return None
    front = march.front(True)

    def route(lenient: bool, barred: Container[Place] = ()) -> paths.Route | None:
        tariff = phase.game.costs.tariff(unit.profile, phase.date, lenient, _Administrative)
        most = march.allowance(unit, lenient) * march.moving_phases(unit)
        return paths.cheapest(
            journey.origins, journey.destination, unit.profile, tariff, front.barring(barred) if barred else front, most
        )

    found = route(lenient=True)
    if found is None:
        return None
    barred = _Hostile(march, unit.side)
    keeps_away = "movement" in phase.parts and journey.origin not in barred and journey.destination not in barred
    if keeps_away and route(False, barred):
        return LEGAL
    strict = phase.case.settings["admin-movement.strict"]
    if strict is False or (keeps_away and route(True, barred)):
        if route(False):
            return LEGAL
        tariff = march.tariff(unit, True)
        unknown = (
            fact for step in pairwise(found.places) if tariff.step(*step) < inf for fact in tariff.unknowns(*step)
        )
        return value.doubted(
            *march.allowance_doubts(unit), *unknown, group=value.group or "could be administrative, if the costs allow"
        )
    if strict or value.severity != "illegal":
        return None
    because = f"By administrative movement it needs {figure(found.cost)} MP, if that may be used here."
    return value.doubted(facts.setting("admin-movement.strict", "true"), because=because)
