"""Where each unit began and ended a phase. Where it was dragged in between proves nothing."""

from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.core.search import Route
from vassal_umpire.core.verdict import Assume, Bounds
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.map.costs import MoveCosts
from vassal_umpire.plugins.hexgame.movement import routes
from vassal_umpire.plugins.hexgame.movement.zones_of_control import EnemyZones, enemy_stacks
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

# Defenders that a result drove from a hex, and that are left there for their owner to move or remove.
AwaitingRemoval = Mapping[str, Place]


class Journey(NamedTuple):
    unit: Unit
    origin: Place
    destination: Place
    time: int  # of its last change
    changes: tuple[UnitChange, ...] = ()
    spent: float = 0.0  # before it set out: on leaving an overstack, or by the unit that it replaced
    from_off_map: bool = False
    free_hexes: int = 0  # of a retreat that it still had to make

    @property
    def origins(self) -> dict[Place, float]:
        starts = self.origin.within(self.free_hexes) if self.free_hexes else (self.origin,)
        return dict.fromkeys(starts, self.spent)


class MovementPhase:
    """Movement in one phase. Units may move in any order, so the enemy is only where he stood throughout."""

    def __init__(self, phase: Phase, owed_retreats: Mapping[str, int], awaiting_removal: AwaitingRemoval) -> None:
        self.phase = phase
        self.awaiting_removal = awaiting_removal
        self._owed_retreats = owed_retreats  # in hexes
        self._zones: dict[Assume, EnemyZones] = {}
        self._allowances: dict[object, Bounds] = {}

    def zones(self, assume: Assume = Assume.BEST) -> EnemyZones:
        if assume not in self._zones:
            self._zones[assume] = EnemyZones(self.phase, enemy_stacks(self._staying, self.phase.side, assume), assume)
        return self._zones[assume]

    def costs(self, unit: Unit, assume: Assume = Assume.BEST) -> MoveCosts:
        return self.phase.game.costs(unit.profile, self.phase.date, assume)

    def route(self, journey: Journey, most: float, zones: EnemyZones | None = None) -> Route[Place] | None:
        """The cheapest, at the best."""
        unit = journey.unit
        return routes.cheapest(
            journey.origins, journey.destination, unit.profile, self.costs(unit), zones or self.zones(), most
        )

    def moving_phases(self, unit: Unit) -> int:
        classes = unit.profile.classes
        return len([rule for rule in self.phase.rules if rule.move in classes]) * self.phase.span.player_turns

    def allowance(self, unit: Unit) -> Bounds:
        """For one phase. It is named for why it is less than printed, if it is."""
        printed = unit.profile.movement
        if printed is None:
            return Bounds("", 0, inf, facts.counter(unit))
        key = (unit.profile, unit.supply)
        if key not in self._allowances:
            self._allowances[key] = self.phase.case.decide("hexgame_allowance", Bounds("", printed, printed), unit=unit)
        return self._allowances[key]

    def reach(self, unit: Unit, assume: Assume = Assume.BEST) -> float:
        """Its MPs for all the phases that this one may include."""
        phases = self.moving_phases(unit)
        return self.allowance(unit).benefit(assume) * phases if phases else 0

    def of(self, unit: Unit) -> Journey:
        """The journey of any unit on the map, though it may not have moved."""
        if unit.id in self.journeys:
            return self.journeys[unit.id]
        unit = self.phase.unit(unit.id, self.phase.end) or unit
        return Journey(unit, unit.hex, unit.hex, self.phase.end, spent=self._to_leave_its_stack(unit))

    def spent_by(self, id: str) -> float:
        """The fewest MPs that a unit can have spent in this phase."""
        return self._cost(self.journeys[id]) if id in self.journeys else 0

    @cached_property
    def journeys(self) -> dict[str, Journey]:
        """Of each unit that changed, in order of its first change."""
        journeys: dict[str, Journey] = {}
        for id, changes in self.phase.changes_by_unit.items():
            if journey := self._journey(self.phase.since_the_last_gap(changes), journeys):
                journeys[id] = journey
        return journeys

    @cached_property
    def vacated(self) -> dict[Place, None]:
        """The hexes that the enemy left or lost."""
        phase = self.phase
        hidden = phase.may_hide(phase.side, phase.history.places_touched(phase.start, phase.end))
        left = (
            *(change.origin for change in phase.changes if change.unit.side != phase.side),
            *(piece.place for piece in hidden if phase.history.changes_to(piece.id, phase.start, phase.end)),
            *self.awaiting_removal.values(),
        )
        return {place: None for place in left if place and place not in self.zones().occupied}

    @cached_property
    def possible_turn_ends(self) -> list[int]:
        """The times at which a file began or the enemy moved."""
        phase = self.phase
        files = (time for time in range(phase.start + 1, phase.end + 1) if not phase.step(time).number)
        enemy = (change.time for change in phase.changes if change.unit.side != phase.side and change.is_move)
        return sorted((*files, *enemy))

    @cached_property
    def replaced(self) -> Collection[str]:
        """Units that left the map in a hex where others of their side came on: broken down, assembled or upgraded."""
        phase = self.phase
        return {gone.unit.id for changes in phase.changes_by_unit.values() for gone in phase.replaced_by(changes)[1]}

    @cached_property
    def airfields(self) -> Collection[Place]:
        return {*self.phase.game.terrain.tagged("airfield"), *self.phase.history.places_with(("airfield",))}

    @cached_property
    def _staying(self) -> list[Unit]:
        phase = self.phase
        before = phase.history.everything(phase.start)
        return [
            phase.with_status(unit)
            for id, unit in phase.history.everything(phase.end).items()
            if unit.place and unit.profile.side != phase.side and id in before and before[id].place is unit.place
            if self.awaiting_removal.get(id) is not unit.place
        ]

    def _to_leave_its_stack(self, unit: Unit) -> float:
        return self.phase.game.rules.movement.leaving_an_overstack if unit.overstacked else 0.0

    def _journey(self, changes: Sequence[UnitChange], earlier: Mapping[str, Journey]) -> Journey | None:
        states = [unit for change in changes for unit in (change.before, change.after) if unit and unit.place]
        if not states:
            return None
        # A unit flipped on the way may have moved on its faster side.
        unit = self.phase.with_status(max(states, key=lambda state: state.profile.movement or 0))
        journey = Journey(
            unit,
            origin=states[0].hex,
            destination=states[-1].hex,
            time=changes[-1].time,
            changes=tuple(changes),
            spent=self._to_leave_its_stack(unit) if unit.profile.movement else 0.0,
            from_off_map=changes[0].origin is None,
            free_hexes=self._owed_retreats.get(unit.id, 0),
        )
        put_down, gone = self.phase.replaced_by(changes)
        if gone:
            journey = journey._replace(origin=changes[put_down].destination or journey.origin)
            return self._carried_on(journey, [earlier.get(departure.unit.id) for departure in gone])
        return journey

    def _carried_on(self, journey: Journey, replaced: Sequence[Journey | None]) -> Journey:
        """A unit that takes the place of others has what the freshest of them had left."""
        spent = min(self._cost(each) if each else 0 for each in replaced)
        return journey._replace(spent=spent, from_off_map=any(each.from_off_map for each in replaced if each))

    def _cost(self, journey: Journey) -> float:
        if journey.origin is journey.destination:
            return 0
        route = self.route(journey, self.allowance(journey.unit).high)
        return route.cost if route else 0
