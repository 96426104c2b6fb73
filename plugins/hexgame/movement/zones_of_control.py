"""Who exerts a zone of control, and what it costs. Every rule that needs one asks here."""

from collections import ChainMap
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from copy import copy
from functools import cache
from math import inf
from typing import cast

from vassal_umpire.api import Case, Place
from vassal_umpire.core.verdict import Assume
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Profile, Unit

NONE, REDUCED, STANDARD = 0, 1, 2
Tolls = Sequence[Sequence[float]]  # extra MPs, by the ZOC left and then the ZOC entered
_FREE: Tolls = ((0, 0, 0), (0, 0, 0), (0, 0, 0))


class EnemyZones:
    """The enemy's hexes and zones of control. At the best they hold only what is certain."""

    def __init__(self, phase: Phase, stacks: Mapping[Place, Sequence[Unit]], assume: Assume) -> None:
        self.phase = phase
        self.assume = assume
        self.stop_movement = phase.game.rules.zoc.kind == "stop"
        self.occupied = stacks
        self.closed: Container[Place] = stacks
        # Worked out as a search asks, since most of a long front is far from any move.
        self.zoc: Callable[[Place], int] = cache(self._strongest_in) if "zoc" in phase.case.plugins else _no_zoc
        self._of_stack = cache(lambda place: self._exerted(stacks[place]))
        self._tolls: dict[Profile, Tolls] = {}

    def plus(self, place: Place, units: Sequence[Unit]) -> "EnemyZones":
        stacks = cast("dict[Place, Sequence[Unit]]", self.occupied)  # a ChainMap writes only to its first map
        return EnemyZones(self.phase, ChainMap({place: units}, stacks), self.assume)

    def without_zoc(self) -> "EnemyZones":
        zones = copy(self)
        zones.zoc = _no_zoc
        return zones

    def barring(self, places: Container[Place]) -> "EnemyZones":
        """With these hexes closed to the mover in place of the enemy's."""
        zones = copy(self)
        zones.closed = places
        return zones

    def tolls(self, unit: Profile) -> Tolls:
        if unit not in self._tolls:
            self._tolls[unit] = tolls_for(self.phase.case, unit)
        return self._tolls[unit]

    def toll(self, unit: Profile, origin: Place, destination: Place) -> float:
        return self.tolls(unit)[self.zoc(origin)][self.zoc(destination)]

    def whose(self, places: Iterable[Place]) -> list[str]:
        """For the working: a line for each of these hexes that is in a ZOC."""
        lines = []
        for place in filter(self.zoc, places):
            held = (other for other in place.neighbours if other in self.occupied and self._reaching(other, place))
            lines.append(f"{place} is in the ZOC of the enemy in {listing(held)}")
        return lines

    def _strongest_in(self, place: Place) -> int:
        strongest = NONE
        for other in place.neighbours:
            if other in self.occupied and self._of_stack(other) > strongest:
                strongest = max(strongest, self._reaching(other, place))
        return strongest

    def _reaching(self, origin: Place, place: Place) -> int:
        """A unit's zone reaches only where it could go."""
        units, game, turn, assume = self.occupied[origin], self.phase.game, self.phase.date, self.assume.opposite
        able = [unit for unit in units if game.costs(unit.profile, turn, assume).step(origin, place) < inf]
        return self._of_stack(origin) if len(able) == len(units) else self._exerted(able)

    def _exerted(self, units: Sequence[Unit]) -> int:
        if not units:
            return NONE
        phase, rule = self.phase, self.phase.game.rules.zoc
        by_terrain = rule.terrain and not set(rule.terrain).isdisjoint(phase.game.terrain.of(units[0].hex) or ())
        by_class = rule.units and any(unit.is_in(rule.units) or unit.profile.kind != "ground" for unit in units)
        standard = STANDARD if by_terrain or by_class else NONE
        return phase.case.decide("hexgame_zoc", standard, units=units, phase=phase, assume=self.assume)


def _no_zoc(place: Place) -> int:
    return NONE


def tolls_for(case: Case, unit: Profile) -> Tolls:
    return case.decide("hexgame_zoc_costs", _FREE, unit=unit)


def enemy_stacks(units: Iterable[Unit], side: str | None, assume: Assume = Assume.BEST) -> dict[Place, list[Unit]]:
    """The other side's units by hex. At the worst, any concealed piece that may be his counts too."""
    stacks: dict[Place, list[Unit]] = {}
    for unit in units:
        kind, theirs = unit.profile.kind, unit.profile.side
        is_sure = kind == "ground" and theirs is not None
        counts = is_sure or (assume is Assume.WORST and kind in ("concealed", "ground"))
        if unit.place and side and theirs != side and counts:
            stacks.setdefault(unit.place, []).append(unit)
    return stacks
