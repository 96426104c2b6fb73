"""Rail, sea, air and the faster ways of marching: how a unit may have gone too far for its own MPs."""

from collections.abc import Collection, Iterator
from math import ceil, inf
from typing import NamedTuple

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.search import SLACK, Search
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.map.survey import RAIL, SEA
from vassal_umpire.plugins.hexgame.movement.journeys import Journey, MovementPhase
from vassal_umpire.plugins.hexgame.turns.phase import Phase

AIR = "air"
MODES = (RAIL, SEA, AIR)
_FURTHEST_FROM_A_BEACH = 20
_RAIL_RATE = facts.setting("movement.rail-rate", "10")
_UNRULED = Fact("setting", "movement.modes", 'if nobody moved that way, leave it out of modes = ["rail", "sea", "air"]')


def possible_modes(journey: Journey, movement: MovementPhase, breach: Verdict) -> dict[str, list[Fact]]:
    """The ways that could have made a move, each with the facts that would settle it. None is proved legal."""
    phase = movement.phase
    modes: dict[str, list[Fact]] = {}
    for faster in phase.game.rules.movement.faster:
        reach = movement.reach(journey.unit) * faster.times
        if breach.path and journey.unit.is_in(faster.units) and movement.route(journey, reach):
            return {faster.name: [facts.players(f"whether they could use {faster.name} movement")]}
    for mode in _transport(journey, movement):
        if not phase.game.terrain.complete:
            modes[mode] = [facts.COMPLETE_MAP]
        elif mode != RAIL:
            modes[mode] = [_UNRULED]
        elif not phase.game.rules.movement.rail_has_a_rate:
            modes[mode] = [facts.players("whether they went by train, on a line that was open")]
        elif not phase.case.settings["movement.rail-rate"]:
            modes[mode] = [_UNRULED, _RAIL_RATE]
    return modes


def goes_by_rail(journey: Journey, movement: MovementPhase) -> bool:
    """Whether the rate that the settings state is enough."""
    has_rate = movement.phase.case.settings["movement.rail-rate"]
    return bool(has_rate) and RAIL in _in_the_game(movement.phase) and _reaches(journey, movement, {RAIL})


def _in_the_game(phase: Phase) -> list[str]:
    rules = phase.game.rules.movement
    classes = {RAIL: rules.by_rail, SEA: rules.by_sea, AIR: rules.by_air or rules.by_parachute}
    return [mode for mode in phase.case.settings["movement.modes"] if classes[mode]]


def _transport(journey: Journey, movement: MovementPhase) -> list[str]:
    modes = _in_the_game(movement.phase)
    if not movement.phase.game.terrain.complete:
        return modes
    if movement.costs(journey.unit).enter(journey.destination) == inf:
        return []
    if enough_alone := [mode for mode in modes if _reaches(journey, movement, {mode})]:
        return enough_alone
    return modes if len(modes) > 1 and _reaches(journey, movement, modes) else []


def _reaches(journey: Journey, movement: MovementPhase, modes: Collection[str]) -> bool:
    if AIR in modes and journey.unit.is_in(movement.phase.game.rules.movement.by_parachute):
        return True
    network = _Network(journey, movement, modes)
    if not (network.voyages or network.has_trains):
        return False
    return network.search.route_to(_Stop(journey.destination)) is not None


class _Stop(NamedTuple):
    place: Place
    aboard: bool = False


class _Voyage(NamedTuple):
    """By sea or air. It costs nothing, since its range is not known."""

    starts: Collection[Place]
    ends: Collection[Place]


class _Network:
    """Hexes on foot and aboard a train, with a jump for each voyage."""

    def __init__(self, journey: Journey, movement: MovementPhase, modes: Collection[str]) -> None:
        self._journey = journey
        phase, unit = movement.phase, journey.unit
        self._terrain, self._costs, self._zones = phase.game.terrain, movement.costs(unit), movement.zones()
        self._rate = phase.case.settings["movement.rail-rate"] or inf
        self._entraining = phase.case.settings["movement.entrain"]
        self.has_trains = RAIL in modes and self._terrain.has_railways and unit.is_in(phase.game.rules.movement.by_rail)
        self.voyages = list(_voyages(journey, movement, modes))
        origins = {_Stop(place): spent for place, spent in journey.origins.items() if self._is_open(place)}
        self.search = Search(origins, self._steps, max(movement.allowance(unit).high, movement.reach(unit)))

    def _is_open(self, place: Place) -> bool:
        return place not in self._zones.occupied or place is self._journey.destination

    def _steps(self, stop: _Stop) -> Iterator[tuple[_Stop, float]]:
        return (step for step in self._every_step(stop) if self._is_open(step[0].place))

    def _every_step(self, stop: _Stop) -> Iterator[tuple[_Stop, float]]:
        place = stop.place
        sides = self._terrain.stated.sides.get(place, {}) if self.has_trains else {}
        tracks = [other for other, side in sides.items() if RAIL in side]
        if stop.aboard:
            yield from ((_Stop(other, aboard=True), 1 / self._rate) for other in tracks)
            spent = self.search.cost(stop)
            yield _Stop(place), max(ceil(spent - SLACK) - spent, 0)  # the rest of the MP is lost on leaving the train
            return
        for other, cost in self._costs.steps(place):
            yield _Stop(other), cost + self._zones.toll(self._journey.unit.profile, place, other)
        if tracks:
            yield _Stop(place, aboard=True), self._entraining
        for voyage in [voyage for voyage in self.voyages if place in voyage.starts]:
            self.voyages.remove(voyage)  # the first port to be reached is the cheapest
            yield from ((_Stop(end), 0) for end in voyage.ends)


def _voyages(journey: Journey, movement: MovementPhase, modes: Collection[str]) -> Iterator[_Voyage]:
    phase, unit = movement.phase, journey.unit
    terrain, rules = phase.game.terrain, phase.game.rules.movement
    if SEA in modes and unit.is_in(rules.by_sea):
        harbours = set(terrain.tagged("port"))
        if SEA in (terrain.of(journey.origin) or ()):
            harbours.add(journey.origin)
        if harbours:
            inland = journey.destination.within(int(min(movement.allowance(unit).high, _FURTHEST_FROM_A_BEACH)))
            yield _Voyage(harbours, harbours | set(filter(terrain.is_coastal, inland)))
    if AIR in modes and unit.is_in(rules.by_air) and movement.airfields:
        yield _Voyage(movement.airfields, movement.airfields)
