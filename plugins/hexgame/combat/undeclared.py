"""Combat that was not declared, and that only its results show."""

from collections.abc import Collection, Container, Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.plugins.hexgame.combat.after_combat import AfterCombat, Surroundings
from vassal_umpire.plugins.hexgame.combat.assault import assault_on
from vassal_umpire.plugins.hexgame.combat.attackers import attackers_around
from vassal_umpire.plugins.hexgame.combat.fates import Fate
from vassal_umpire.plugins.hexgame.combat.find_attacks import LONGEST_RETREAT
from vassal_umpire.plugins.hexgame.combat.results import Demand
from vassal_umpire.plugins.hexgame.combat.retreats import Retreat
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit


class UndeclaredCombat(NamedTuple):
    """Losses or retreats next to the enemy, with no declaration."""

    place: Place
    changes: tuple[UnitChange, ...]
    retreats: tuple[Retreat, ...] = ()


def undeclared_combats(
    phase: Phase, explained: Container[UnitChange], attacked: Collection[Place]
) -> list[UndeclaredCombat]:
    open_changes = [c for c in phase.changes if c not in explained and not _is_expended(phase, c)]
    open_changes = [change for change in open_changes if not _was_only_looked_at(phase, change.unit)]
    hexes = dict.fromkeys(change.origin for change in open_changes if change.unit.side != phase.side)
    found = [each for place in hexes if place and place not in attacked and (each := _on_a_defender(phase, place))]
    taken = {change for each in found for change in each.changes}
    return found + _on_attackers(phase, [change for change in open_changes if change not in taken], attacked)


def _on_attackers(phase: Phase, changes: Sequence[UnitChange], attacked: Collection[Place]) -> list[UndeclaredCombat]:
    own = dict.fromkeys(change.unit.id for change in changes if change.unit.side == phase.side and phase.is_combat)
    return [each for id in own if (each := _on_an_attacker(phase, phase.changes_by_unit[id], attacked))]


def _was_only_looked_at(phase: Phase, unit: Unit) -> bool:
    """It ends the phase as it began it, and never stood in another hex."""
    changes = phase.changes_by_unit[unit.id]
    before, after = changes[0].before, changes[-1].after
    is_as_before = before and after and (before.place, before.profile) == (after.place, after.profile)
    return bool(is_as_before) and not any(change.is_move for change in changes)


def _is_expended(phase: Phase, change: UnitChange) -> bool:
    return not change.is_move and change.unit.is_in(phase.game.rules.steps.expendable)


def _on_a_defender(phase: Phase, place: Place) -> UndeclaredCombat | None:
    defenders = phase.enemies(place, phase.start)
    if not defenders:
        return None
    pool = attackers_around(phase, place, defenders[0].side, phase.start)
    if phase.is_combat and not (pool or phase.may_hide(defenders[0].side, place.neighbours)):
        return None
    after = AfterCombat(assault_on(phase, place, defenders, phase.start), pool, Surroundings())
    near = [fate for fate in after.defenders if not fate.place or fate.place.distance(place) <= LONGEST_RETREAT]
    changes = [change for fate in near for change in fate.changes if change.time <= phase.end]
    if phase.is_combat:
        changes += _losses_and_advances(after)
    if not changes:
        return None
    return UndeclaredCombat(place, tuple(changes), tuple(_retreats(phase, defenders, near)) if phase.is_combat else ())


def _losses_and_advances(after: AfterCombat) -> Iterator[UnitChange]:
    target = after.assault.target
    for fate in after.attackers.values():
        if fate.unit.hex.distance(target) <= 1 and (fate.place is target or not fate.moved):
            yield from fate.changes


def _retreats(phase: Phase, defenders: Sequence[Unit], near: Sequence[Fate]) -> Iterator[Retreat]:
    """Judged as things stood when the hex was first touched. A unit that moved again may have fought again."""
    place, results = defenders[0].hex, phase.game.rules.combat.results.values()
    times = [change.time for fate in near for change in fate.changes]
    if not times or any(effect.retreat > 1 for effect in results) or phase.has_rolls(min(times), max(times)):
        return
    advances = [c.time for c in phase.changes if c.destination is place and c.unit.side == phase.side]
    since = min(min(*times, *advances, phase.end + 1) - 1, phase.end)
    after = AfterCombat(assault_on(phase, place, defenders, since), (), Surroundings())
    for fate in near:
        if fate.moved and not fate.retreat_hidden_in_move and not _others_acted_meanwhile(phase, fate):
            yield after.retreat(fate, Demand(retreat=True))


def _others_acted_meanwhile(phase: Phase, fate: Fate) -> bool:
    meanwhile = phase.history.unit_changes_between(fate.changes[0].time, fate.changes[-1].time - 1)
    return any(change.unit.side == phase.side for change in meanwhile)


def _on_an_attacker(
    phase: Phase, changes: Sequence[UnitChange], attacked: Collection[Place]
) -> UndeclaredCombat | None:
    """The phasing side's own loss or short move, next to a hex that it may have attacked."""
    origin, end = changes[0].origin, changes[-1].destination
    if origin is None or (end and not _may_be_a_retreat(phase, origin, end)):
        return None
    defended = [
        place
        for place in origin.neighbours
        if place not in attacked and (phase.enemies(place, phase.start) or phase.may_hide(phase.side, [place]))
    ]
    return UndeclaredCombat(end if end and end in defended else defended[0], tuple(changes)) if defended else None


def _may_be_a_retreat(phase: Phase, origin: Place, end: Place) -> bool:
    """The longest is only for a unit that finds its friends in each hex on the way."""
    if origin.distance(end) != LONGEST_RETREAT:
        return origin.distance(end) < LONGEST_RETREAT
    held = (place for place in origin.neighbours if phase.units(place, phase.start))
    onward = (other for place in held for other in place.neighbours if end in other.neighbours)
    return any(unit.side == phase.side for place in onward for unit in phase.units(place, phase.start))
