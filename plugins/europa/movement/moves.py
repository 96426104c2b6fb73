"""The verdict on one unit's move."""

from bisect import bisect
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Fact, Place, Severity
from vassal_umpire.core.words import count, figure
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.movement import paths, transport
from vassal_umpire.plugins.europa.movement.journeys import Journey, March
from vassal_umpire.plugins.europa.movement.paths import Route

_DETOUR_SHOWN = 25  # MPs past the allowance up to which the working gives the cheapest path


class Verdict(NamedTuple):
    severity: Severity | None  # None if the move is legal
    rule: str = "movement-allowance"
    reason: str = ""  # follows 'X moved from A to B'
    working: tuple[str, ...] = ()
    missing: tuple[Fact, ...] = ()
    path: tuple[Place, ...] = ()
    group: str = ""  # doubts with the same group are reported as one

    def doubted(self, *missing: Fact, because: str = "", group: str = "") -> "Verdict":
        working = (*self.working, because) if because else self.working
        return self._replace(severity="doubtful", missing=(*self.missing, *missing), working=working, group=group)


LEGAL = Verdict(None)


def judge(journey: Journey, march: March) -> Verdict:
    verdict = _on_foot(journey, march)
    if verdict.severity:
        verdict = march.phase.case.decide("europa_move", verdict, journey=journey, march=march)
    if verdict.severity and transport.goes_by_rail(journey, march):
        return LEGAL
    return _excused(verdict, journey, march) if verdict.severity == "illegal" else verdict


def _on_foot(journey: Journey, march: March) -> Verdict:
    unit, phases = journey.unit, march.moving_phases(journey.unit)
    if not phases:
        return Verdict("illegal", "exploitation-unit", "in the exploitation phase, but is not combat/motorized")
    if _within(journey, march, lenient=False):
        return LEGAL
    if route := _within(journey, march, lenient=True):
        return _doubt(journey, route, march)
    if "combat" in march.phase.parts and (verdict := _with_combat(journey, march)):
        return verdict
    return _breach(journey, march, march.allowance(unit) * phases)


def _within(journey: Journey, march: March, lenient: bool) -> Route | None:
    unit, phases = journey.unit, march.moving_phases(journey.unit)
    allowance = march.allowance(unit, lenient)
    if route := march.route(journey, allowance * phases, lenient):
        return route
    # A unit may always move one hex in a phase, unless the terrain is barred to it.
    tariff, occupied = march.tariff(unit, lenient), march.front(lenient).occupied
    goal = journey.destination
    if not allowance or (journey.spent and not unit.overstacked):
        return None
    for origin in journey.origins:
        if goal in origin.neighbours and tariff.step(origin, goal) < inf:
            return Route(allowance, (origin, goal))
        for middle in origin.neighbours if phases > 1 else ():
            if middle not in occupied and tariff.step(origin, middle) < inf:
                if rest := march.route(journey._replace(origin=middle, spent=0), allowance * (phases - 1), lenient):
                    return Route(allowance * phases, (origin, *rest.places))
                if goal in middle.neighbours and tariff.step(middle, goal) < inf:
                    return Route(allowance * phases, (origin, middle, goal))
    for middle in goal.neighbours if phases > 1 else ():
        leg = journey._replace(destination=middle)
        if (
            middle not in occupied
            and tariff.step(middle, goal) < inf
            and (first := march.route(leg, allowance * (phases - 1), lenient))
        ):
            return Route(allowance * phases, (*first.places, goal))
    return None


def _doubt(journey: Journey, route: Route, march: March) -> Verdict:
    """The move is legal if the unknowns fall kindly."""
    unit, phase = journey.unit, march.phase
    tariff, kind, harsh = march.tariff(unit, True), march.front(True), march.front(False)
    missing = march.allowance_doubts(unit)
    for origin, destination in pairwise(route.places):
        if tariff.step(origin, destination) < march.tariff(unit, False).step(origin, destination):
            missing += tariff.unknowns(origin, destination)
        if (destination in harsh.occupied) != (destination in kind.occupied) or harsh.zoc.get(origin) != kind.zoc.get(
            origin
        ):
            hidden = phase.unknowns((origin, *origin.neighbours), phase.end)
            missing += map(facts.counter, hidden) if hidden else [facts.TURN if not phase.date else facts.ENEMY_ZOCS]
    unmapped = any(phase.game.terrain.likely(place) is None for place in route.places[1:])
    blind = unmapped or any(fact.kind in ("chart", "counter") or "concealed" in fact.subject for fact in missing)
    working = (f"At the cheapest it needs {figure(route.cost)} MP: {paths.itemise(route, unit.profile, tariff, kind)}",)
    group = "could not be verified, because costs along the way are unknown" if blind else ""
    reason = "and had enough MPs only if the missing facts favour it"
    return Verdict(
        "doubtful", "movement-allowance", reason, working, tuple(dict.fromkeys(missing)), route.places, group
    )


def _with_combat(journey: Journey, march: March) -> Verdict | None:
    """Where the phases are not marked, one hex of the move may have been an advance or a retreat, which is free."""
    phase, unit = march.phase, journey.unit
    allowance, front = march.allowance(unit), march.front(True)
    exploits = march.moving_phases(unit) > 1

    def reached(origin: Journey, goal: Place) -> bool:
        return goal is origin.origin or bool(_one_phase(origin._replace(destination=goal), march))

    def held_by_enemy(place: Place) -> bool:
        return any(other.side != unit.side for other in phase.units(place, phase.start))

    for place in march.vacated if exploits else march.vacated.keys() & {journey.destination}:
        if place.distance(journey.origin) > 2 * allowance + 1:
            continue
        onward = journey._replace(origin=place, spent=0, owes_retreat=False)
        if reached(onward, journey.destination) and any(reached(journey, each) for each in place.neighbours):
            return LEGAL
    goal = journey.destination
    for place in goal.neighbours if march.tariff(unit, True)[goal] < inf else ():
        if place not in front.occupied and any(map(held_by_enemy, place.neighbours)) and reached(journey, place):
            reason = f"which is too far unless it attacked from {place} and retreated"
            return Verdict("doubtful", reason=reason, missing=(facts.PHASES,), path=(journey.origin, place, goal))
    return None


def _one_phase(journey: Journey, march: March) -> Route | bool:
    step = (
        journey.destination in journey.origin.neighbours
        and march.tariff(journey.unit, True).step(journey.origin, journey.destination) < inf
    )
    return step or march.route(journey, march.allowance(journey.unit)) or False


def _breach(journey: Journey, march: March, allowance: float) -> Verdict:
    unit, origin, goal = journey.unit, journey.origin, journey.destination
    tariff, front = march.tariff(unit, True), march.front(True)
    if all(tariff.step(place, goal) == inf for place in goal.neighbours):
        ground = "/".join(sorted(march.phase.game.terrain.of(goal) or ["out of play"]))
        return Verdict("illegal", "prohibited-terrain", f"which it may not enter: it is {ground}", path=(origin, goal))
    has = _has(journey, march, allowance)
    route = march.route(journey, allowance + _DETOUR_SHOWN)
    if route is None:
        if origin.map == goal.map and origin.distance(goal) * tariff.cheapest > allowance:
            return Verdict(
                "illegal",
                reason=f"which is {count(origin.distance(goal), 'hex', 'hexes')} away; it {has}",
                path=(origin, goal),
            )
        reason = "but prohibited terrain and enemy units leave no way there within its reach"
        walled_in = march.route(journey, allowance + _DETOUR_SHOWN, front=front.without_zoc().barring(()))
        return Verdict(
            "illegal", "movement-allowance" if walled_in else "prohibited-terrain", reason, path=(origin, goal)
        )
    rule = "zoc-cost" if march.route(journey, allowance, front=front.without_zoc()) else "movement-allowance"
    if goal in origin.neighbours and tariff.step(origin, goal) == inf:
        rule = "prohibited-terrain"
    earlier = f"{'leaving the overstack' if unit.overstacked else 'already spent'} {figure(journey.spent)}, " * bool(
        journey.spent
    )
    working = (f"Cheapest path: {earlier}{paths.itemise(route, unit.profile, tariff, front)}",)
    return Verdict("illegal", rule, f"which needs {figure(route.cost)} MP; it {has}", working, path=route.places)


def _has(journey: Journey, march: March, allowance: float) -> str:
    unit, phases = journey.unit, march.moving_phases(journey.unit)
    notes = [f"halved at U-{unit.supply}"] if march.allowance(unit) != unit.profile.movement else []
    notes += [f"over {phases} phases"] if phases > 1 else []
    return f"has {figure(allowance)}" + (f" ({', '.join(notes)})" if notes else "")


def _excused(verdict: Verdict, journey: Journey, march: March) -> Verdict:
    """A breach is only a doubt if the files leave room for another reading."""
    span = march.phase.span
    modes = [mode for mode in transport.possible_modes(journey, march) if mode != "rail" or not _rail_is_known(march)]
    if modes:
        missing = transport.UNRULED if march.phase.game.terrain.complete else facts.COMPLETE_MAP
        extra = [transport.RAIL_RATE] if "rail" in modes and march.phase.game.terrain.complete else []
        return verdict.doubted(missing, *extra, group=f"need {' or '.join(modes)} movement")
    if journey.from_off_map and verdict.rule != "prohibited-terrain":
        return verdict.doubted(
            facts.players(f"where {journey.unit} entered the map"), because="It came from off the map."
        )
    if span.assumed and (span.side is None or _legal_as_several_turns(journey, march)):
        return verdict.doubted(facts.PHASES, because="It is legal if more than one of its turns went by.")
    if span.side is None and verdict.rule != "prohibited-terrain" and _may_have_fought(journey, march):
        return verdict.doubted(facts.players("whether it advanced or retreated after combat between the saves"))
    return verdict


def _may_have_fought(journey: Journey, march: March) -> bool:
    """While both sides played, each player turn can have carried a unit one hex further for nothing."""

    def reach(unit: Unit) -> float:
        return march.allowance(unit) * march.moving_phases(unit)

    unit, origin, phase = journey.unit, journey.origin, march.phase
    if origin.distance(journey.destination) > reach(unit) + 2 * phase.span.player_turns:
        return False
    enemies = (other for stack in phase.stacks(phase.start).values() for other in stack if other.side != unit.side)
    return any(other.hex.distance(origin) <= reach(unit) + reach(other) + 1 for other in enemies)


def _rail_is_known(march: March) -> bool:
    return bool(march.phase.case.settings["movement.rail-rate"]) and march.phase.game.terrain.complete


def _legal_as_several_turns(journey: Journey, march: March) -> bool:
    """With nothing to mark the turns, a new file or any enemy move may have begun another."""
    stops: list[Place] = [journey.origin]
    for hop, following in pairwise(journey.hops):
        if hop.destination and bisect(march.breaks, hop.time) < bisect(march.breaks, following.time):
            stops.append(hop.destination)
    legs: Sequence[tuple[Place, Place]] = list(pairwise([*stops, journey.destination]))
    return len(legs) > 1 and all(
        a is b or _within(journey._replace(origin=a, destination=b), march, True) for a, b in legs
    )
