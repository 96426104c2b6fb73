"""Who exerts a zone of control, and what it costs. Every rule that needs one asks here."""

from collections import ChainMap
from collections.abc import Container, Iterable, Mapping, MutableMapping, Sequence
from copy import copy
from math import inf

from vassal_umpire.api import Case, Place
from vassal_umpire.core.verdict import Assume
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
        self.occupied: MutableMapping[Place, Sequence[Unit]] = {}
        self.closed: Container[Place] = self.occupied
        self.zoc: MutableMapping[Place, int] = {}
        self._tolls: dict[Profile, Tolls] = {}
        self._add(stacks)

    def plus(self, stacks: Mapping[Place, Sequence[Unit]]) -> "EnemyZones":
        zones = copy(self)
        zones.occupied, zones.zoc = ChainMap({}, self.occupied), ChainMap({}, self.zoc)
        zones.closed = zones.occupied
        zones._add(stacks)
        return zones

    def without_zoc(self) -> "EnemyZones":
        zones = copy(self)
        zones.zoc = {}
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
        return self.tolls(unit)[self.zoc.get(origin, NONE)][self.zoc.get(destination, NONE)]

    def _add(self, stacks: Mapping[Place, Sequence[Unit]]) -> None:
        self.occupied.update(stacks)
        if "zoc" not in self.phase.case.plugins:
            return
        for place, units in stacks.items():
            if strength := self._exerted(units):
                self._spread(place, units, strength)

    def _spread(self, place: Place, units: Sequence[Unit], full_strength: int) -> None:
        """A unit's zone reaches only where it could go."""
        zoc, game, turn, assume = self.zoc, self.phase.game, self.phase.date, self.assume.opposite
        their_costs = [game.costs(unit.profile, turn, assume) for unit in units]
        barred = {other for costs in set(their_costs) for other in costs.barred_from(place)}
        for other in place.neighbours:
            strength = full_strength
            if other in barred:
                pairs = zip(units, their_costs, strict=True)
                strength = self._exerted([unit for unit, costs in pairs if costs.step(place, other) < inf])
            if strength > zoc.get(other, NONE):
                zoc[other] = strength

    def _exerted(self, units: Sequence[Unit]) -> int:
        if not units:
            return NONE
        phase, rule = self.phase, self.phase.game.rules.zoc
        by_terrain = rule.terrain and not set(rule.terrain).isdisjoint(phase.game.terrain.of(units[0].hex) or ())
        by_class = rule.units and any(unit.is_in(rule.units) or unit.profile.kind != "ground" for unit in units)
        standard = STANDARD if by_terrain or by_class else NONE
        return phase.case.decide("hexgame_zoc", standard, units=units, phase=phase, assume=self.assume)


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
