"""Whether a unit's own MPs can have taken it where it went."""

from itertools import pairwise
from math import inf

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.search import Route
from vassal_umpire.core.verdict import LEGAL, Assume, Verdict, distinct
from vassal_umpire.core.words import count, figure
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.movement import routes
from vassal_umpire.plugins.hexgame.movement.journeys import Journey, MovementPhase

TOO_FAR, PROHIBITED, ZOC_COST = "movement-allowance", "prohibited-terrain", "zoc-cost"
_DETOUR_SHOWN = 25  # MPs past the allowance up to which the working gives the cheapest path
_USUAL_COST = 1.5  # of a hex, for a search that wants any route soon and not the cheapest


def judge_on_foot(journey: Journey, movement: MovementPhase) -> Verdict:
    """A verdict's message follows 'X moved from A to B,'."""
    if within_reach(journey, movement, Assume.WORST):
        return LEGAL
    if route := within_reach(journey, movement, Assume.BEST):
        return _doubt(journey, route, movement)
    if movement.phase.allows_attacks and (verdict := _with_combat(journey, movement)):
        return verdict
    return _breach(journey, movement)


def within_reach(journey: Journey, movement: MovementPhase, assume: Assume) -> Route[Place] | None:
    unit = journey.unit
    if route := _route(journey, movement, assume, movement.reach(unit, assume)):
        return route
    is_fresh = not journey.spent or unit.overstacked
    allowance = movement.allowance(unit).benefit(assume)
    if not (movement.phase.game.rules.movement.one_hex_always and is_fresh and allowance):
        return None
    costs, goal = movement.costs(unit, assume), journey.destination
    for origin in journey.origins:
        if goal in origin.neighbours and costs.step(origin, goal) < inf:
            return Route(allowance, (origin, goal))
    path = _with_a_one_hex_phase(journey, movement, assume) if movement.moving_phases(unit) > 1 else None
    return Route(movement.reach(unit, assume), path) if path else None


def _route(journey: Journey, movement: MovementPhase, assume: Assume, most: float) -> Route[Place] | None:
    unit, costs = journey.unit, movement.costs(journey.unit, assume)
    # A route that is legal at the worst is never shown, so any will do.
    haste = _USUAL_COST / costs.cheapest if assume is Assume.WORST and costs.cheapest else 1
    zones = movement.zones(assume)
    return routes.cheapest(journey.origins, journey.destination, unit.profile, costs, zones, most, haste)


def _with_a_one_hex_phase(journey: Journey, movement: MovementPhase, assume: Assume) -> tuple[Place, ...] | None:
    """Over several phases, the first or the last may have been spent on one hex that the unit could not pay for."""
    unit, goal = journey.unit, journey.destination
    costs, occupied = movement.costs(unit, assume), movement.zones(assume).occupied
    rest = movement.allowance(unit).benefit(assume) * (movement.moving_phases(unit) - 1)
    first_steps = ((origin, middle) for origin in journey.origins for middle, _ in costs.steps(origin))
    for origin, middle in first_steps:
        if middle in occupied:
            continue
        if route := _route(journey._replace(origin=middle, spent=0), movement, assume, rest):
            return origin, *route.path
        if goal in middle.neighbours and costs.step(middle, goal) < inf:
            return origin, middle, goal
    for middle in goal.neighbours:
        if middle in occupied or costs.step(middle, goal) == inf:
            continue
        if route := _route(journey._replace(destination=middle), movement, assume, rest):
            return *route.path, goal
    return None


def _doubt(journey: Journey, route: Route[Place], movement: MovementPhase) -> Verdict:
    """The move is legal if the unknowns fall kindly."""
    unit, phase = journey.unit, movement.phase
    allowance = movement.allowance(unit)
    missing = [allowance.fact] if allowance.fact else []
    hides_enemies = False
    for origin, destination in pairwise(route.path):
        missing += _unknown_costs(journey, origin, destination, movement)
        if _enemy_is_in_doubt(origin, destination, movement):
            hidden = phase.unknowns((origin, *origin.neighbours), phase.end)
            hides_enemies |= bool(hidden)
            missing += map(facts.counter, hidden) if hidden else [facts.ENEMY_ZOCS if phase.date else facts.TURN]
    unmapped = any(phase.game.terrain.likely(place) is None for place in route.path[1:])
    blind = unmapped or hides_enemies or any(fact.kind in ("chart", "counter") for fact in missing)
    steps = routes.itemise(route.path, unit.profile, movement.costs(unit), movement.zones())
    return Verdict(
        TOO_FAR,
        "and had enough MPs only if the missing facts favour it",
        working=(f"At the cheapest it needs {figure(route.cost)} MP: {steps}",),
        missing=distinct(missing) or (facts.COSTS,),
        path=route.path,
        group="could not be verified, because costs along the way are unknown" if blind else "",
    )


def _unknown_costs(journey: Journey, origin: Place, destination: Place, movement: MovementPhase) -> list[Fact]:
    cheap, dear = movement.costs(journey.unit), movement.costs(journey.unit, Assume.WORST)
    return (
        cheap.unknowns(origin, destination) if cheap.step(origin, destination) < dear.step(origin, destination) else []
    )


def _enemy_is_in_doubt(origin: Place, destination: Place, movement: MovementPhase) -> bool:
    best, worst = movement.zones(), movement.zones(Assume.WORST)
    may_be_held = destination in worst.occupied and destination not in best.occupied
    return may_be_held or worst.zoc(origin) != best.zoc(origin)


def _with_combat(journey: Journey, movement: MovementPhase) -> Verdict | None:
    """Where the phases are not marked, one hex of the move may have been an advance or a retreat, which is free."""
    if _may_have_advanced(journey, movement):
        return LEGAL
    phase, unit, goal = movement.phase, journey.unit, journey.destination
    if movement.costs(unit).enter(goal) == inf:
        return None
    for place in goal.neighbours:
        beside = (other for near in place.neighbours for other in phase.units(near, phase.start))
        could_attack = place not in movement.zones().occupied and any(other.side != unit.side for other in beside)
        if could_attack and in_one_phase(journey, place, movement):
            message = f"which is too far unless it attacked from {place} and retreated"
            return Verdict(TOO_FAR, message, missing=(phase.game.which_phase,), path=(journey.origin, place, goal))
    return None


def _may_have_advanced(journey: Journey, movement: MovementPhase) -> bool:
    moves_again = movement.moving_phases(journey.unit) > 1
    furthest = 2 * movement.allowance(journey.unit).high + 1
    for place in movement.vacated:
        if not (moves_again or place is journey.destination) or place.distance(journey.origin) > furthest:
            continue
        onward = journey._replace(origin=place, spent=0, free_hexes=0)
        came_up = (in_one_phase(journey, beside, movement) for beside in place.neighbours)
        if in_one_phase(onward, journey.destination, movement) and any(came_up):
            return True
    return False


def in_one_phase(journey: Journey, goal: Place, movement: MovementPhase) -> bool:
    unit, origin = journey.unit, journey.origin
    if goal is origin or (goal in origin.neighbours and movement.costs(unit).step(origin, goal) < inf):
        return True
    return movement.route(journey._replace(destination=goal), movement.allowance(unit).high) is not None


def _breach(journey: Journey, movement: MovementPhase) -> Verdict:
    unit, origin, goal = journey.unit, journey.origin, journey.destination
    costs, zones, reach = movement.costs(unit), movement.zones(), movement.reach(unit)
    if all(costs.step(place, goal) == inf for place in goal.neighbours):
        ground = "/".join(sorted(movement.phase.game.terrain.of(goal) or ["out of play"]))
        return Verdict(PROHIBITED, f"which it may not enter: it is {ground}", path=(origin, goal))
    route = movement.route(journey, reach + _DETOUR_SHOWN)
    if route is None:
        return _out_of_all_reach(journey, movement)
    if goal in origin.neighbours and costs.step(origin, goal) == inf:
        rule = PROHIBITED
    else:
        rule = ZOC_COST if movement.route(journey, reach, zones.without_zoc()) else TOO_FAR
    steps = routes.itemise(route.path, unit.profile, costs, zones)
    if journey.spent:
        steps = f"{'leaving the overstack' if unit.overstacked else 'already spent'} {figure(journey.spent)}, {steps}"
    message = f"which needs {figure(route.cost)} MP; it {_has(journey, movement)}"
    working = (f"Cheapest path: {steps}", *(_the_zocs(journey, route, movement) if rule == ZOC_COST else ()))
    return Verdict(rule, message, working, path=route.path)


def _the_zocs(journey: Journey, cheapest: Route[Place] | None, movement: MovementPhase) -> list[str]:
    """The cheapest path may go round them, and then the way through is shown too."""
    unit, zones = journey.unit, movement.zones()
    if cheapest and any(zones.toll(unit.profile, *step) for step in pairwise(cheapest.path)):
        return zones.whose(cheapest.path[:-1])
    direct = movement.route(journey, movement.reach(unit), zones.without_zoc())
    path = direct.path if direct else ()
    return [
        f"The direct way: {routes.itemise(path, unit.profile, movement.costs(unit), zones)}",
        *zones.whose(path[:-1]),
    ]


def _out_of_all_reach(journey: Journey, movement: MovementPhase) -> Verdict:
    origin, goal, reach = journey.origin, journey.destination, movement.reach(journey.unit)
    hexes, zones = origin.distance(goal), movement.zones()
    if origin.map == goal.map and hexes * movement.costs(journey.unit).cheapest > reach:
        message = f"which is {count(hexes, 'hex', 'hexes')} away; it {_has(journey, movement)}"
        return Verdict(TOO_FAR, message, path=(origin, goal))
    if zones.stop_movement and movement.route(journey, reach, zones.without_zoc()):
        working = tuple(_the_zocs(journey, None, movement))
        return Verdict(ZOC_COST, "but every way there stops in an enemy ZOC", working, path=(origin, goal))
    only_the_enemy = movement.route(journey, reach + _DETOUR_SHOWN, zones.without_zoc().barring(()))
    message = "but prohibited terrain and enemy units leave no way there within its reach"
    return Verdict(TOO_FAR if only_the_enemy else PROHIBITED, message, path=(origin, goal))


def _has(journey: Journey, movement: MovementPhase) -> str:
    unit = journey.unit
    allowance, phases = movement.allowance(unit), movement.moving_phases(unit)
    notes = []
    if allowance.high != unit.profile.movement:
        notes.append(allowance.name)
    if phases > 1:
        notes.append(f"over {phases} phases")
    has = f"has {figure(movement.reach(unit))}"
    return f"{has} ({', '.join(notes)})" if notes else has
