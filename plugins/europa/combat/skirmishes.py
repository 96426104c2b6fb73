"""Combat that was not declared, and that only its results show."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Place, Rolled
from vassal_umpire.plugins.europa.combat.aftermath import Aftermath
from vassal_umpire.plugins.europa.combat.combats import LONGEST_RETREAT, attackers_around
from vassal_umpire.plugins.europa.combat.fates import Fate
from vassal_umpire.plugins.europa.combat.retreats import Retreat
from vassal_umpire.plugins.europa.combat.strength import Assault
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.turns.history import Hop
from vassal_umpire.plugins.europa.turns.phase import Phase


class Skirmish(NamedTuple):
    """Losses or retreats next to the enemy, with no declaration."""

    place: Place
    hops: Sequence[Hop]
    retreats: Sequence[Retreat] = ()


def skirmishes(phase: Phase, claimed: set[Hop], attacked: set[Place]) -> Iterator[Skirmish]:
    marked = phase.parts == ("combat",)
    hexes = {
        hop.origin: None for hop in phase.hops if hop.origin and hop not in claimed and hop.unit.side != phase.side
    }
    for place in hexes:
        defenders = [unit for unit in phase.units(place, phase.start) if unit.side != phase.side]
        if not defenders or place in attacked:
            continue
        pool = attackers_around(phase, place, defenders[0].side, phase.start)
        if marked and not (pool or phase.may_hide(defenders[0].side, place.neighbours)):
            continue
        aftermath = Aftermath(Assault(phase, place, defenders, phase.start), pool, (), {})
        near = [fate for fate in aftermath.defenders if not fate.place or fate.place.distance(place) <= LONGEST_RETREAT]
        hops = [hop for fate in near for hop in fate.hops if hop.time <= phase.end]
        hops += [
            hop
            for fate in aftermath.attackers.values()
            if marked and not (fate.moved and fate.place is not place)
            for hop in fate.hops
        ]
        retreats = list(_undeclared_retreats(phase, place, defenders, near)) if marked and hops else []
        if hops:
            yield Skirmish(place, hops, retreats)


def _undeclared_retreats(phase: Phase, place: Place, defenders: list[Unit], near: list[Fate]) -> Iterator[Retreat]:
    """Judged as things stood when the hex was first touched. A unit that moved again may have fought again."""
    first = min((fate.time for fate in near if fate.time), default=phase.start + 1)
    visitors = (unit for unit in phase.history.ever_at(place, phase.start, phase.end) if unit.side == phase.side)
    advances = (hop for unit in visitors for hop in phase.hops_by_unit.get(unit.id, ()) if hop.destination is place)
    since = min([first, *(hop.time for hop in advances)]) - 1
    aftermath = Aftermath(Assault(phase, place, defenders, min(since, phase.end)), (), (), {})
    hops = [hop.time for fate in near for hop in fate.hops]
    steps = phase.history.steps[first : max(hops, default=first)]
    if not any(isinstance(event, Rolled) for step in steps for event in step.events):
        for fate in (fate for fate in near if fate.moved and not fate.merged):
            meanwhile = phase.history.hops_between(fate.hops[0].time, fate.hops[-1].time - 1)
            if all(hop.unit.side != phase.side for hop in meanwhile):
                yield aftermath.retreat(fate)


def repulses(phase: Phase, claimed: set[Hop], attacked: set[Place]) -> Iterator[Skirmish]:
    """In a combat phase, the phasing side's own losses and short moves next to a hex that it may have attacked."""
    for hops in phase.hops_by_unit.values() if phase.parts == ("combat",) else ():
        origin, end, side = hops[0].origin, hops[-1].destination, hops[0].unit.side
        if (
            origin
            and side == phase.side
            and not claimed.issuperset(hops)
            and (not end or origin.distance(end) < LONGEST_RETREAT)
        ):
            enemies = [p for p in origin.neighbours if p not in attacked and _may_be_defended(phase, p)]
            if enemies:
                yield Skirmish(end if end and end in enemies else enemies[0], hops)


def _may_be_defended(phase: Phase, place: Place) -> bool:
    defended = any(unit.side != phase.side for unit in phase.units(place, phase.start))
    return defended or bool(phase.may_hide(phase.side, [place]))
