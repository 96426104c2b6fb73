"""Rail, sea and air: the ways that a unit may have gone too far to march."""

from heapq import heappop, heappush
from itertools import count
from math import ceil, inf

from vassal_umpire.api import Case, Fact, Place
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.game import europa
from vassal_umpire.plugins.europa.movement.journeys import Journey, March
from vassal_umpire.plugins.europa.movement.paths import SLACK

MODES = ("rail", "sea", "air")
_FURTHEST_FROM_A_BEACH = 20
RAIL_RATE = facts.setting("movement.rail-rate", "10")
UNRULED = Fact("setting", "movement.modes", 'if nobody moved that way, leave it out of modes = ["rail", "sea", "air"]')


def possible_modes(journey: Journey, march: March) -> list[str]:
    """The modes that could have made a move. Capacities and ranges are not known, so none is proved legal."""
    phase = march.phase
    terrain, modes = phase.game.terrain, phase.case.settings["movement.modes"]
    if not terrain.complete:
        return list(modes)
    if march.tariff(journey.unit, True)[journey.destination] == inf:
        return []
    found = [mode for mode in modes if _reaches(journey, march, {mode})]
    return found or (list(modes) if len(modes) > 1 and _reaches(journey, march, set(modes)) else [])


def goes_by_rail(journey: Journey, march: March) -> bool:
    """Whether the rate that the settings state is enough."""
    settings = march.phase.case.settings
    return (
        bool(settings["movement.rail-rate"])
        and "rail" in settings["movement.modes"]
        and _reaches(journey, march, {"rail"})
    )


def _reaches(journey: Journey, march: March, modes: set[str]) -> bool:
    """Dijkstra over hexes on foot and aboard a train, with a jump for each voyage or flight."""
    unit, phase = journey.unit, march.phase
    terrain, settings = phase.game.terrain, phase.case.settings
    goal, most = journey.destination, march.allowance(unit) * max(1, march.moving_phases(unit)) + SLACK
    rate, entraining = settings["movement.rail-rate"] or inf, settings["movement.entrain"]
    if "air" in modes and "parachute" in unit.profile.types:
        return True
    jumps = _jumps(journey, march, modes)
    if not jumps and ("rail" not in modes or not terrain.has_railways):
        return False
    tariff, front = march.tariff(unit, True), march.front(True)
    order = count()
    queue = sorted((spent, next(order), place, False) for place, spent in journey.origins.items())
    done = set()
    while queue:
        spent, _, place, aboard = heappop(queue)
        if (place, aboard) in done or spent > most or (place in front.occupied and place is not goal):
            continue
        if place is goal and not aboard:
            return True
        done.add((place, aboard))
        rails = [to for to, side in terrain.stated.sides.get(place, {}).items() if "rail" in side and "rail" in modes]
        if aboard:
            onward = [(spent + 1 / rate, to, True) for to in rails] + [(ceil(spent - SLACK), place, False)]
        else:
            steps = ((tariff.step(place, to) + front.toll(unit.profile, place, to), to) for to in place.neighbours)
            onward = [(spent + cost, to, False) for cost, to in steps] + [(spent + entraining, place, True)] * bool(
                rails
            )
            for starts, ends in [jump for jump in jumps if place in jump[0]]:
                jumps.remove((starts, ends))
                onward += [(spent, end, False) for end in ends]
        for total, to, on_train in onward:
            heappush(queue, (total, next(order), to, on_train))
    return False


class _Terminals:
    def __init__(self, case: Case) -> None:
        game = europa(case)
        self.ports = set(game.terrain.tagged("port"))
        self.airfields = {*game.terrain.tagged("airfield"), *game.history.places_with(("airfield",))}


def _jumps(journey: Journey, march: March, modes: set[str]) -> list[tuple[set[Place], set[Place]]]:
    """The hexes that a voyage or flight may start from, and those that it may end in."""
    terrain, terminals = march.phase.game.terrain, march.phase.case.shared(_Terminals)
    jumps = []
    afloat = {journey.origin} if "sea" in (terrain.of(journey.origin) or ()) else set()
    if "sea" in modes and (harbours := terminals.ports | afloat):
        inland = journey.destination.within(int(min(march.allowance(journey.unit), _FURTHEST_FROM_A_BEACH)))
        jumps.append((harbours, harbours | set(filter(terrain.is_coastal, inland))))
    if "air" in modes and journey.unit.profile.column != "motorized" and terminals.airfields:
        jumps.append((terminals.airfields, terminals.airfields))
    return jumps
