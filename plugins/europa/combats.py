"""The combats of one phase: those declared, and those that only their results show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Place, Rolled
from vassal_umpire.plugins.europa.aftermath import Aftermath
from vassal_umpire.plugins.europa.attacks import Attack
from vassal_umpire.plugins.europa.declarations import Declaration
from vassal_umpire.plugins.europa.fates import Fate
from vassal_umpire.plugins.europa.history import Hop
from vassal_umpire.plugins.europa.phase import Phase
from vassal_umpire.plugins.europa.retreats import Retreat
from vassal_umpire.plugins.europa.strength import Assault
from vassal_umpire.plugins.europa.units import Unit

_LONGEST_RETREAT = 3


class Skirmish(NamedTuple):
    """Losses or retreats next to the enemy, with no declaration."""

    place: Place
    hops: Sequence[Hop]
    retreats: Sequence[Retreat] = ()


def declared_attacks(phase: Phase) -> list[Attack]:
    own = [each for each in phase.game.declarations if phase.start < each.time <= phase.end and not each.overrun]
    placed = [
        _placed(phase, each, later.time if later else phase.end)
        for each, later in zip(own, [*own[1:], None], strict=False)
    ]
    fought = [
        (each, since) for each in placed if each.target and (since := _fought_at(phase, each, each.target)) is not None
    ]
    attacks = []
    for index, (declaration, since) in enumerate(fought):
        target = declaration.target
        assert target is not None
        present = _defenders(phase, target, since)
        marked = phase.parts == ("combat",)
        # Units that retreated in from an earlier attack add nothing, and share the result.
        late = [unit for unit in present if marked and unit not in phase.units(target, phase.start)]
        defenders = [unit for unit in present if unit not in late] or [unit._replace(overstacked=True) for unit in late]
        until = {
            unit.id: then
            for later, then in reversed(fought[index + 1 :])
            if later.target and then > since and later.target.distance(target) <= _LONGEST_RETREAT
            for place in (later.target, *later.target.neighbours)
            for unit in phase.units(place, then)
            if place is later.target or unit.side != defenders[0].side
        }
        pool = attackers_around(phase, target, defenders[0].side, phase.start if marked else since, declaration.origins)
        bystanders = late if len(late) < len(present) else []
        assault = Assault(phase, target, defenders, since)
        following = fought[index + 1][1] if index + 1 < len(fought) else inf
        attacks.append(Attack(declaration, assault, pool, bystanders, until, following))
    return attacks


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


def _fought_at(phase: Phase, declaration: Declaration, target: Place) -> int | None:
    """The moment of the attack: before the line, if the result was carried out first. None if it was never made."""
    time = declaration.time
    leaving = [hop for hop in phase.leaving(target) if hop.unit.side != phase.side]
    if not (declaration.resolved or leaving):
        return None
    if _defenders(phase, target, time):
        # A unit that retreated into the hex, and lost a step there, shows the result of another attack.
        residents = {unit.id for unit in phase.units(target, phase.start)} if phase.parts == ("combat",) else ()
        stale = [hop.time for hop in leaving if hop.time < time and not hop.is_move and hop.unit.id in residents]
        earlier = any(
            each.target is target and each.time < time for each in phase.game.declarations if each.time > phase.start
        )
        return min(stale) - 1 if stale and not earlier else time
    before = [hop.time for hop in leaving if hop.time <= time]
    return min(before) - 1 if before else None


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
        if marked and not pool:
            continue
        aftermath = Aftermath(Assault(phase, place, defenders, phase.start), pool, (), {})
        near = [
            fate for fate in aftermath.defenders if not fate.place or fate.place.distance(place) <= _LONGEST_RETREAT
        ]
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
    own = [hop for hop in phase.hops if hop.unit.side == phase.side]
    first = min((fate.time for fate in near if fate.time), default=phase.start + 1)
    since = min([first, *(hop.time for hop in own if hop.destination is place)]) - 1
    aftermath = Aftermath(Assault(phase, place, defenders, min(since, phase.end)), (), (), {})
    hops = [hop.time for fate in near for hop in fate.hops]
    steps = phase.history.steps[first : max(hops, default=first)]
    if not any(isinstance(event, Rolled) for step in steps for event in step.events):
        for fate in near:
            if fate.moved and not fate.merged and not any(fate.hops[0].time < h.time < fate.hops[-1].time for h in own):
                yield aftermath.retreat(fate)


def repulses(phase: Phase, claimed: set[Hop], attacked: set[Place]) -> Iterator[Skirmish]:
    """In a combat phase, the phasing side's own losses and short moves next to a hex that it may have attacked."""
    for hops in phase.hops_by_unit.values() if phase.parts == ("combat",) else ():
        origin, end, side = hops[0].origin, hops[-1].destination, hops[0].unit.side
        if (
            origin
            and side == phase.side
            and not claimed.issuperset(hops)
            and (not end or origin.distance(end) < _LONGEST_RETREAT)
        ):
            enemies = (
                p
                for p in origin.neighbours
                if p not in attacked and any(u.side != side for u in phase.units(p, phase.start))
            )
            if target := next(enemies, None):
                yield Skirmish(target, hops)
