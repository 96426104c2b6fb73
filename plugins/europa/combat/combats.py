"""The declared attacks of one phase, each with its hex, its moment and the units that it may involve."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import inf

from vassal_umpire.api import Place
from vassal_umpire.plugins.europa.combat.attacks import Attack
from vassal_umpire.plugins.europa.combat.declarations import Declaration
from vassal_umpire.plugins.europa.combat.strength import Assault
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.turns.phase import Phase

LONGEST_RETREAT = 3


def declared_attacks(phase: Phase) -> list[Attack]:
    own = [each for each in phase.declarations if not each.overrun]
    fought: list[tuple[Declaration, Place, int]] = []
    times: dict[Place, list[int]] = {}  # at which each hex was attacked
    for each, later in zip(own, [*own[1:], None], strict=False):
        declaration = _placed(phase, each, later.time if later else phase.end)
        target = declaration.target
        if target and (since := _fought_at(phase, declaration, target, again=target in times)) is not None:
            fought.append((declaration, target, since))
            times.setdefault(target, []).append(since)
    following = [*(since for *_, since in fought[1:]), inf]
    return [_attack(phase, *each, times, then) for each, then in zip(fought, following, strict=False)]


def _attack(
    phase: Phase,
    declaration: Declaration,
    target: Place,
    since: int,
    times: Mapping[Place, list[int]],
    following: float,
) -> Attack:
    present = _defenders(phase, target, since)
    marked = phase.parts == ("combat",)
    # Units that retreated in from an earlier attack add nothing, and share the result.
    residents = {unit.id for unit in phase.units(target, phase.start)}
    late = [unit for unit in present if marked and unit.id not in residents]
    defenders = [unit for unit in present if unit not in late] or [unit._replace(overstacked=True) for unit in late]
    side = defenders[0].side
    pool = attackers_around(phase, target, side, phase.start if marked else since, declaration.origins)
    # What happens to a unit once it is in another attack belongs to that attack.
    later = [(then, other) for other in target.within(LONGEST_RETREAT) for then in times.get(other, ()) if then > since]
    until = {
        unit.id: then
        for then, other in sorted(later, key=lambda each: -each[0])
        for place in (other, *other.neighbours)
        for unit in phase.units(place, then)
        if place is other or unit.side != side
    }
    bystanders = late if len(late) < len(present) else []
    return Attack(declaration, Assault(phase, target, defenders, since), pool, bystanders, until, following)


def attackers_around(
    phase: Phase, target: Place, defender: str | None, time: int, origins: Sequence[Place] = ()
) -> list[Unit]:
    """Those next to a hex, or landed in it, that could enter it. Long-range artillery may fire from two hexes away."""
    costs = phase.game.costs
    pool = []
    for place in origins or (*target.neighbours, target):
        for unit in phase.units(place, time):
            reaches = place is target or (
                place in target.neighbours and costs.tariff(unit.profile, phase.date, True).step(place, target) < inf
            )
            if unit.side != defender and (reaches or (unit.profile.artillery and place.distance(target) <= 2)):
                pool.append(unit)
    return pool


def _defenders(phase: Phase, target: Place, time: int) -> list[Unit]:
    units = phase.units(target, time)
    return [unit for unit in units if unit.side != phase.side] or (units if phase.span.assumed else [])


def _placed(phase: Phase, declaration: Declaration, until: int) -> Declaration:
    """Put right a declaration that names the defender last, or no hex at all."""
    target, time = declaration.target, declaration.time
    if target is None:
        hit = {
            hop.origin for hop in phase.history.hops_between(time, until) if hop.origin and hop.unit.side != phase.side
        }
        return replace(declaration, target=hit.pop()) if len(hit) == 1 else declaration
    enemies = [place for place in declaration.origins if _defenders(phase, place, time)]
    if phase.side and not phase.span.assumed and len(enemies) == 1 and not _defenders(phase, target, phase.start):
        return replace(declaration, target=enemies[0], origins=())
    return declaration


def _fought_at(phase: Phase, declaration: Declaration, target: Place, again: bool) -> int | None:
    """The moment of the attack: before the line, if the result was carried out first. None if it was never made."""
    time = declaration.time
    leaving = [hop for hop in phase.leaving(target) if hop.unit.side != phase.side]
    if not (declaration.resolved or leaving):
        return None
    if _defenders(phase, target, time):
        # A unit that retreated into the hex, and lost a step there, shows the result of another attack.
        residents = {unit.id for unit in phase.units(target, phase.start)} if phase.parts == ("combat",) else ()
        stale = [hop.time for hop in leaving if hop.time < time and not hop.is_move and hop.unit.id in residents]
        return min(stale) - 1 if stale and not again else time
    before = [hop.time for hop in leaving if hop.time <= time]
    return min(before) - 1 if before else None
