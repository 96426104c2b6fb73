"""Who exerts a zone of control, and what it costs. Every rule that needs one asks here."""

from collections import ChainMap
from collections.abc import Container, Iterable, Mapping, MutableMapping, Sequence
from copy import copy
from math import inf

from vassal_umpire.api import Place
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.europa.counters.units import Profile, Unit
from vassal_umpire.plugins.europa.turns.dates import date
from vassal_umpire.plugins.europa.turns.phase import Phase

NONE, REDUCED, STANDARD = 0, 1, 2
Tolls = Sequence[Sequence[float]]  # by the ZOC left, then the ZOC entered

_SMALL = ("brigade", "regiment", "cadre")
_NEVER_IN_THE_DESERT = {"antiaircraft", "artillery", "construction"}


class Front:
    """The enemy's hexes and zones of control. The lenient one has only what is certain."""

    def __init__(self, phase: Phase, stacks: Mapping[Place, Sequence[Unit]], lenient: bool) -> None:
        self.phase = phase
        self.lenient = lenient
        self.occupied: MutableMapping[Place, Sequence[Unit]] = {}
        self.closed: Container[Place] = self.occupied
        self.zoc: MutableMapping[Place, int] = {}
        self._tolls: dict[bool, Tolls] = {}
        self._add(stacks)

    def plus(self, stacks: Mapping[Place, Sequence[Unit]]) -> "Front":
        front = copy(self)
        front.occupied, front.zoc = ChainMap({}, self.occupied), ChainMap({}, self.zoc)
        front.closed = front.occupied
        front._add(stacks)
        return front

    def without_zoc(self) -> "Front":
        front = copy(self)
        front.zoc = {}
        return front

    def barring(self, places: Container[Place]) -> "Front":
        """With these hexes closed to the mover in place of the enemy's."""
        front = copy(self)
        front.closed = places
        return front

    def tolls(self, unit: Profile) -> Tolls:
        if unit.german_motorized not in self._tolls:
            case = self.phase.case
            costs = {key: pair[not unit.german_motorized] for key, pair in rulebook.section(case, "zoc").items()}
            standard = (
                (0, 0, 0),
                (costs["leave-reduced"], costs["reduced-to-reduced"], costs["zoc-to-zoc"]),
                (costs["leave"], costs["zoc-to-zoc"], costs["zoc-to-zoc"]),
            )
            self._tolls[unit.german_motorized] = case.decide("europa_zoc_costs", standard, german=unit.german_motorized)
        return self._tolls[unit.german_motorized]

    def toll(self, unit: Profile, origin: Place, destination: Place) -> float:
        return self.tolls(unit)[self.zoc.get(origin, NONE)][self.zoc.get(destination, NONE)]

    def _add(self, stacks: Mapping[Place, Sequence[Unit]]) -> None:
        self.occupied.update(stacks)
        if "zoc" not in self.phase.case.plugins:
            return
        zoc, costs, turn = self.zoc, self.phase.game.costs, self.phase.date
        for place, units in stacks.items():
            full = self._exerted(units)
            if not full:
                continue
            # It is the enemy's ZOC, so what is lenient to the mover is strict to him.
            tariffs = [(unit, costs.tariff(unit.profile, turn, not self.lenient)) for unit in units]
            for other in place.neighbours:
                if zoc.get(other, NONE) < full:
                    able = [unit for unit, tariff in tariffs if tariff.step(place, other) < inf]
                    if strength := full if len(able) == len(units) else self._exerted(able):
                        zoc[other] = max(strength, zoc.get(other, NONE))

    def _exerted(self, units: Sequence[Unit]) -> int:
        if any(unit.profile.kind != "ground" for unit in units):
            return STANDARD
        phase = self.phase
        active = [unit for unit in units if not unit.overstacked and not phase.dropped(unit)]
        if not active:
            return NONE
        strength = phase.case.decide("europa_zoc", max(map(self._own, active)), units=active, phase=phase)
        return min(strength, REDUCED) if self._unprepared(active) else strength

    def _own(self, unit: Unit) -> int:
        profile = unit.profile
        exerts = profile.divisional or (profile.size is None and not self.lenient) or self._small_unit_exerts(unit)
        return NONE if not exerts else REDUCED if unit.supply >= 2 else STANDARD

    def _small_unit_exerts(self, unit: Unit) -> bool:
        zones = self._edition(exception_helps_mover=False).get("small-zocs", ())
        if not zones or unit.profile.size not in _SMALL:
            return False
        if "everywhere" in zones:
            return unit.profile.types.isdisjoint(_NEVER_IN_THE_DESERT)
        terrain = self.phase.game.terrain
        return terrain.weather_zone(unit.hex) in zones or (not self.lenient and terrain.is_arctic(unit.hex) is None)

    def _unprepared(self, units: Iterable[Unit]) -> bool:
        turns = self._edition(exception_helps_mover=True).get("soviets-unprepared")
        if not turns or any(unit.profile.nation != "Soviet" for unit in units):
            return False
        return date(turns[0]) <= self.phase.date <= date(turns[1]) if self.phase.date else self.lenient

    def _edition(self, exception_helps_mover: bool) -> Mapping[str, Sequence[str]]:
        edition = self.phase.game.edition
        borrows = "perhaps-as" in edition and exception_helps_mover == self.lenient
        return rulebook.data("games")[edition["perhaps-as"]] if borrows else edition


def enemy_stacks(units: Iterable[Unit], side: str | None, lenient: bool = True) -> dict[Place, list[Unit]]:
    """The other side's units by hex. Unless lenient, any concealed piece that may be his counts too."""
    stacks: dict[Place, list[Unit]] = {}
    for unit in units:
        kind, theirs = unit.profile.kind, unit.profile.side
        counts = kind == "ground" and theirs if lenient else kind in ("concealed", "ground")
        if unit.place and side and theirs != side and counts:
            stacks.setdefault(unit.place, []).append(unit)
    return stacks
