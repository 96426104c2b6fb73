"""Where each unit began and ended a phase. Where it was dragged in between proves nothing."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Fact, Place
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.movement import paths
from vassal_umpire.plugins.europa.movement.costs import Tariff
from vassal_umpire.plugins.europa.movement.paths import Route
from vassal_umpire.plugins.europa.movement.zones_of_control import Front, enemy_stacks
from vassal_umpire.plugins.europa.turns.history import Hop
from vassal_umpire.plugins.europa.turns.phase import Phase

LEAVING_AN_OVERSTACK = 2
HALVED_AT_U1 = facts.setting("movement.halved-at-u1", "true")


class Journey(NamedTuple):
    unit: Unit
    origin: Place
    destination: Place
    time: int  # of its last hop
    hops: tuple[Hop, ...] = ()
    spent: float = 0.0  # before it set out: on leaving an overstack, or by the unit that it replaced
    from_off_map: bool = False
    owes_retreat: bool = False  # so that its first hex is free

    @property
    def origins(self) -> dict[Place, float]:
        return dict.fromkeys((self.origin, *(self.origin.neighbours if self.owes_retreat else ())), self.spent)


class March:
    """Movement in one phase. Units may move in any order, so the enemy is only where he stood throughout."""

    def __init__(self, phase: Phase, owing: Collection[str]) -> None:
        self.phase = phase
        self._owing = owing  # units with a retreat still to make
        self._fronts: dict[bool, Front] = {}

    def front(self, lenient: bool) -> Front:
        if lenient not in self._fronts:
            phase = self.phase
            before = phase.history.everything(phase.start)
            staying = (
                phase.with_status(unit)
                for id, unit in phase.history.everything(phase.end).items()
                if unit.profile.side != phase.side and id in before and before[id].place is unit.place
                if phase.ousted.get(id) is not unit.place
            )
            self._fronts[lenient] = Front(phase, enemy_stacks(staying, phase.side, lenient), lenient)
        return self._fronts[lenient]

    def tariff(self, unit: Unit, lenient: bool) -> Tariff:
        return self.phase.game.costs.tariff(unit.profile, self.phase.date, lenient)

    def route(self, journey: Journey, most: float, lenient: bool = True, front: Front | None = None) -> Route | None:
        unit = journey.unit
        tariff = self.tariff(unit, lenient)
        return paths.cheapest(
            journey.origins, journey.destination, unit.profile, tariff, front or self.front(lenient), most
        )

    def moving_phases(self, unit: Unit) -> int:
        parts = self.phase.parts
        each_turn = ("movement" in parts) + ("exploitation" in parts and unit.profile.combat_motorized)
        return each_turn * self.phase.span.player_turns

    def allowance(self, unit: Unit, lenient: bool = True) -> float:
        """For one phase."""
        printed = unit.profile.movement
        if printed is None:
            return inf if lenient else 0
        stated = self.phase.case.settings["movement.halved-at-u1"]
        at_u1 = unit.supply == 1 and unit.profile.combat_motorized and (not lenient if stated is None else stated)
        return printed / 2 if unit.supply >= 2 or at_u1 else printed

    def allowance_doubts(self, unit: Unit) -> list[Fact]:
        if self.allowance(unit, True) == self.allowance(unit, False):
            return []
        return [facts.counter(unit) if unit.profile.movement is None else HALVED_AT_U1]

    def of(self, unit: Unit) -> Journey:
        """The journey of any unit on the map, though it may not have moved."""
        if unit.id in self.journeys:
            return self.journeys[unit.id]
        unit = self.phase.unit(unit.id, self.phase.end) or unit
        return Journey(unit, unit.hex, unit.hex, self.phase.end, spent=LEAVING_AN_OVERSTACK * unit.overstacked)

    @cached_property
    def journeys(self) -> dict[str, Journey]:
        """Of each unit that hopped, in order of its first hop."""
        journeys: dict[str, Journey] = {}
        for id, hops in self.phase.hops_by_unit.items():
            if journey := self._journey(hops, journeys):
                journeys[id] = journey
        return journeys

    def everyone_near(self, place: Place) -> Iterator[Journey]:
        """The journeys, moving or not, of the phasing units that began within any unit's reach of a hex."""
        reach, squares = self._by_square
        u, v = int(place.u // reach), int(place.v // reach)
        return (each for du in (-1, 0, 1) for dv in (-1, 0, 1) for each in squares.get((place.map, u + du, v + dv), ()))

    @cached_property
    def _by_square(self) -> tuple[float, dict[tuple[str, int, int], list[Journey]]]:
        phase = self.phase
        standing = {unit.id: self.of(unit) for stack in phase.stacks(phase.start).values() for unit in stack}
        own = [journey for journey in (standing | self.journeys).values() if journey.unit.side in (phase.side, None)]
        hexes = (
            (j.unit.profile.movement or 0) * self.moving_phases(j.unit) / (self.tariff(j.unit, True).cheapest or 0.1)
            for j in own
        )
        reach = max(hexes, default=0) + 2
        squares: dict[tuple[str, int, int], list[Journey]] = {}
        for journey in own:
            origin = journey.origin
            squares.setdefault((origin.map, int(origin.u // reach), int(origin.v // reach)), []).append(journey)
        return reach, squares

    @cached_property
    def vacated(self) -> dict[Place, None]:
        """The hexes that the enemy left or lost."""
        phase = self.phase
        hidden = phase.may_hide(phase.side, phase.history.places_touched(phase.start, phase.end))
        left = (
            *(hop.origin for hop in phase.hops if hop.unit.side != phase.side),
            *(piece.place for piece in hidden if any(phase.history.states(piece.id, phase.start, phase.end))),
            *phase.ousted.values(),
        )
        return {place: None for place in left if place and place not in self.front(True).occupied}

    @cached_property
    def breaks(self) -> list[int]:
        """The times at which a file began or the enemy moved."""
        phase = self.phase
        files = (time for time in range(phase.start + 1, phase.end + 1) if not phase.history.steps[time - 1].number)
        return sorted((*files, *(hop.time for hop in phase.hops if hop.unit.side != phase.side and hop.is_move)))

    @cached_property
    def replaced(self) -> set[str]:
        """Units that left the map in a hex where others of their side came on: broken down, assembled or upgraded."""
        return {
            hop.unit.id for arrival in self.phase.hops if arrival.origin is None for hop in self._predecessors(arrival)
        }

    def _journey(self, hops: list[Hop], earlier: Mapping[str, Journey]) -> Journey | None:
        after_gaps = max(
            (index + 1 for index, hop in enumerate(hops) if hop.time in self.phase.history.unlogged), default=0
        )
        hops = hops[after_gaps:]
        states = [unit for hop in hops for unit in (hop.before, hop.after) if unit and unit.place]
        if not states:
            return None
        # A unit flipped on the way may have moved on its faster side.
        unit = self.phase.with_status(max(states, key=lambda state: state.profile.movement or 0))
        spent = float(LEAVING_AN_OVERSTACK * (unit.overstacked and bool(unit.profile.movement)))
        from_off_map = any(hop.origin is None for hop in hops)
        if hops[0].origin is None and (gone := list(self._predecessors(hops[0]))):
            before = [earlier[hop.unit.id] for hop in gone if hop.unit.id in earlier]
            routes = [
                self.route(each, self.allowance(each.unit)) if each.origin is not each.destination else None
                for each in before
            ]
            spent = min((route.cost if route else 0 for route in routes), default=0) if len(before) == len(gone) else 0
            from_off_map = any(each.from_off_map for each in before)
        owes = unit.id in self._owing
        return Journey(unit, states[0].hex, states[-1].hex, hops[-1].time, tuple(hops), spent, from_off_map, owes)

    def _predecessors(self, arrival: Hop) -> Iterator[Hop]:
        departures = self._departures.get(arrival.destination, ())
        return (hop for hop in departures if hop.unit.side == arrival.unit.side and hop.unit.id != arrival.unit.id)

    @cached_property
    def _departures(self) -> dict[Place | None, list[Hop]]:
        departures: dict[Place | None, list[Hop]] = {}
        for hops in self.phase.hops_by_unit.values():
            if hops[-1].destination is None:
                departures.setdefault(hops[-1].origin, []).append(hops[-1])
        return departures
