"""Where a unit may retreat, on one reading of all that the files leave open."""

from collections.abc import Iterator
from functools import cached_property
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.core.search import spread
from vassal_umpire.core.verdict import Assume
from vassal_umpire.plugins.hexgame.combat.fates import Fate
from vassal_umpire.plugins.hexgame.movement.zones_of_control import EnemyZones
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

FREE, FULL, IN_ZOC, BY_THE_ENEMY = 1, 2, 3, 4
PRIORITY_NAMES = {FREE: "is free", FULL: "is full", IN_ZOC: "is in an enemy ZOC", BY_THE_ENEMY: "is next to the enemy"}
MOST_HEXES_ON = 3  # past full hexes


class Rank(NamedTuple):
    """Lower is better. A house rule may rank hexes within a priority."""

    priority: int
    within: int = 0
    why: str = ""


class Flight(NamedTuple):
    """A retreat that is due. All units retreat at the same moment, and before any advance."""

    phase: Phase
    fate: Fate
    hexes: int
    since: int  # when the combat was fought
    settled: int  # when the last of its retreats was over
    already_reduced: bool  # by the result itself


class Ending(NamedTuple):
    place: Place
    zocs: int  # entered on the way


class _Trail(NamedTuple):
    places: tuple[Place, ...]
    zocs: int
    at_full_strength: bool  # a unit that is reduced in a ZOC takes its full room until it gets there


class RetreatWays:
    def __init__(self, flight: Flight, zones: EnemyZones, friends_cancel_zoc: bool) -> None:
        self.zones = zones
        self.friends_cancel_zoc = friends_cancel_zoc
        self._flight = flight
        self._phase, self._fate = flight.phase, flight.fate
        self._final = flight.fate.final or flight.fate.unit
        self._at_best = zones.assume is Assume.BEST
        self._may_overstack = "overstack" in flight.phase.case.plugins
        self._ranks: dict[tuple[Place, Place, bool], Rank | None] = {}

    @cached_property
    def endings(self) -> list[Ending]:
        start = (self._fate.unit.hex,)
        trails = [_Trail(start, 0, at_full_strength=False)]
        if self._fate.reduced and not self._flight.already_reduced:
            trails.append(_Trail(start, 0, at_full_strength=True))
        return [Ending(each.places[-1], each.zocs) for each in spread(trails, self._onward) if self._may_end(each)]

    def first_steps(self) -> dict[Place, Rank]:
        return self._open(_Trail((self._fate.unit.hex,), 0, at_full_strength=False))

    def _may_end(self, trail: _Trail) -> bool:
        if len(trail.places) <= self._flight.hexes or trail.at_full_strength:
            return False
        if self._flight.hexes > 1 and trail.places[0].distance(trail.places[-1]) < self._flight.hexes:
            return False
        return self._may_overstack or self._has_room(trail.places[-1], self._final, self._flight.settled)

    def _onward(self, trail: _Trail) -> Iterator[_Trail]:
        if len(trail.places) > self._flight.hexes and not self._must_or_may_go_on(trail):
            return
        ranks = self._open(trail)
        for place in best_of(ranks):
            zocs = trail.zocs + (ranks[place].priority == IN_ZOC)
            yield _Trail((*trail.places, place), zocs, trail.at_full_strength and not zocs)

    def _must_or_may_go_on(self, trail: _Trail) -> bool:
        """A hex that others leave at the same moment may be counted as full, or as having room."""
        flight = self._flight
        goes_past_full_hexes = "full" in self._phase.game.rules.retreat.avoid and not self._may_overstack
        if not goes_past_full_hexes or len(trail.places) >= flight.hexes + MOST_HEXES_ON + 1:
            return False
        unit = self._unit(trail.at_full_strength)
        return not all(self._has_room(trail.places[-1], unit, time) for time in (flight.since, flight.settled))

    def _open(self, trail: _Trail) -> dict[Place, Rank]:
        origin, ranks = trail.places[-1], {}
        for place in origin.neighbours:
            key = (origin, place, trail.at_full_strength)
            if key not in self._ranks:
                self._ranks[key] = self._rank(origin, place, self._unit(trail.at_full_strength))
            if place not in trail.places and (rank := self._ranks[key]):
                ranks[place] = rank
        return ranks

    def _unit(self, at_full_strength: bool) -> Unit:
        return self._fate.unit if at_full_strength else self._final

    def _rank(self, origin: Place, place: Place, unit: Unit) -> Rank | None:
        """None if the way is barred."""
        game = self._phase.game
        # At the worst a hex of unknown terrain may be barred, unless the unit did go there.
        may_be_barred = not self._at_best and game.terrain.of(place) is None and place is not self._fate.place
        if may_be_barred or place in self.zones.occupied or game.terrain.is_unbridged(origin, place):
            return None
        if game.costs(unit.profile, self._phase.date, Assume.BEST).step(origin, place) == inf:
            return None
        rank = Rank(self._priority(place, unit))
        return game.house_rules("retreat_rank", rank, unit=unit, origin=origin, place=place, phase=self._phase)

    def _priority(self, place: Place, unit: Unit) -> int:
        avoid, flight = self._phase.game.rules.retreat.avoid, self._flight
        is_cancelled = self.friends_cancel_zoc and self._friends(place, flight.since)
        if "zoc" in avoid and self.zones.zoc(place) and not is_cancelled:
            return IN_ZOC
        if "enemy" in avoid and any(other in self.zones.occupied for other in place.neighbours):
            return BY_THE_ENEMY
        return FULL if "full" in avoid and not self._has_room(place, unit, flight.settled) else FREE

    def _friends(self, place: Place, time: int) -> list[Unit]:
        own = (self._fate.unit.id, self._final.id)
        return [each for each in self._phase.units(place, time) if each.side == self._final.side and each.id not in own]

    def _has_room(self, place: Place, unit: Unit, time: int) -> bool:
        phase = self._phase
        stack = [*(each for each in self._friends(place, time) if not each.overstacked), unit]
        limits = phase.game.limits(place, stack, phase.others(place, time), phase.date)
        return limits.may_fit(stack) if self._at_best or place is self._fate.place else limits.surely_fit(stack)


def best_of(ranks: dict[Place, Rank]) -> list[Place]:
    best = min(((rank.priority, rank.within) for rank in ranks.values()), default=None)
    return [place for place, rank in ranks.items() if (rank.priority, rank.within) == best]
