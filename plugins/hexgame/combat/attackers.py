"""The units that are placed to attack a hex."""

from collections.abc import Iterable, Sequence
from math import inf

from vassal_umpire.api import Place
from vassal_umpire.core.verdict import Assume
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

_LONG_RANGE = 2


def attackers_around(
    phase: Phase, target: Place, defender: str | None, time: int, origins: Sequence[Place] = ()
) -> list[Unit]:
    """Those next to it that could enter it, those that landed in it, and guns in range. `origins` limit the hexes."""
    classes = [rule.attack for rule in phase.rules if rule.attack]
    units = (unit for place in origins or _hexes_in_range(phase, target, time) for unit in phase.units(place, time))
    own = (unit for unit in units if unit.side != defender and (not classes or any(map(unit.is_in, classes))))
    return [unit for unit in own if _reaches(phase, unit, target)]


def _hexes_in_range(phase: Phase, target: Place, time: int) -> Iterable[Place]:
    near = dict.fromkeys((*target.neighbours, target))
    if not phase.game.rules.combat.ranged:
        return near
    guns = (phase.history.piece(id, time) for id in phase.history.guns)
    return near | {gun.place: None for gun in guns if gun and gun.place and _is_in_range(gun, target)}


def _is_in_range(unit: Unit, target: Place) -> bool:
    return unit.hex.map == target.map and unit.hex.distance(target) <= unit.profile.range


def _reaches(phase: Phase, unit: Unit, target: Place) -> bool:
    place, rules = unit.hex, phase.game.rules.combat
    if place is target or (rules.ranged and _is_in_range(unit, target)):
        return True
    if unit.is_in(rules.long_range) and place.distance(target) <= _LONG_RANGE:
        return True
    costs = phase.game.costs(unit.profile, phase.date, Assume.BEST)
    return place in target.neighbours and costs.step(place, target) < inf
