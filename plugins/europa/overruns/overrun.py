"""One overrun, worked out from the log: who can have made it, from which common hex, at what odds and cost."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.core.search import SLACK, Route
from vassal_umpire.core.verdict import Assume
from vassal_umpire.plugins.europa.airborne import may_take_off
from vassal_umpire.plugins.europa.overruns.movers import Movers
from vassal_umpire.plugins.europa.overruns.terms import ODDS_ON_NOTHING, Term, terms
from vassal_umpire.plugins.europa.stacks import overstacks
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.combat.assault import Assault
from vassal_umpire.plugins.hexgame.combat.strength import ratio
from vassal_umpire.plugins.hexgame.movement.journeys import Journey
from vassal_umpire.plugins.hexgame.movement.routes import cheapest
from vassal_umpire.plugins.hexgame.movement.zones_of_control import EnemyZones
from vassal_umpire.plugins.hexgame.stacks.limits import Limits
from vassal_umpire.plugins.hexgame.units import Unit

# For units that have overrun already: where they may be, and the MPs spent; infinite once a result has stopped them.
MpSpent = Mapping[str, Mapping[Place, float]]
NOTHING_SPENT: MpSpent = {}


class MpAccount(NamedTuple):
    """One unit's MPs, all but the overrun's own cost."""

    approach: Route[Place]
    entry: float
    onward: Route[Place]
    allowance: float

    @property
    def spare(self) -> float:
        return self.allowance - self.approach.cost - self.entry - self.onward.cost + SLACK


class Overrun:
    def __init__(
        self,
        movers: Movers,
        assault: Assault,
        declaration: Declaration | None,
        certain: bool,
        until: Mapping[str, int] = {},
    ) -> None:
        """`certain` that it was no ordinary combat. The assault's time is just before the first victim was touched.

        `until` gives, for a victim, when it is next overrun.
        """
        self._movers = movers
        self.movement, self.phase = movers.movement, assault.phase
        self.assault, self.target, self.time = assault, assault.target, assault.time
        self.declaration = declaration
        self.certain, self.until = certain, until
        self.terms = self.phase.case.shared(terms)
        self._zones: dict[Assume, EnemyZones] = {}
        self._accounts: dict[object, MpAccount | None] = {}

    @property
    def may_be_rolled_for(self) -> bool:
        return self.terms[-1].rolled

    def odds(self, force: Sequence[Unit], assume: Assume = Assume.BEST) -> float:
        attack, defence = self.assault.attack(force), self.assault.defence
        odds = ratio(attack.high, defence.low) if assume is Assume.BEST else ratio(attack.low, defence.high)
        return max(ODDS_ON_NOTHING, self.terms[0].odds) if odds == inf else odds

    def working(self, force: Sequence[Unit]) -> tuple[str, ...]:
        return f"Attack {self.assault.attack(force)}", f"Defence {self.assault.defence}"

    def term_for(self, odds: float) -> Term | None:
        return next((term for term in self.terms if odds + SLACK >= term.odds), None)

    def limits(self, common: Place, units: Sequence[Unit]) -> Limits:
        phase = self.phase
        pieces = (
            each for place in (common, self.target) for each in phase.history.ever_at(place, phase.start, phase.end)
        )
        markers = [piece for piece in pieces if piece.profile.kind != "ground"]
        return phase.game.limits(self.target, units, markers, phase.date)

    def account(
        self, journey: Journey, common: Place, spent: MpSpent, assume: Assume = Assume.BEST, beyond: float = 0
    ) -> MpAccount | None:
        """None if the unit cannot get there and on to where it ended, even with `beyond` more MPs."""
        origins = self.origins(journey, spent)
        if inf in origins.values():
            return None
        key = (journey.unit.id, common, tuple(origins.items()), assume, beyond)
        if key not in self._accounts:
            self._accounts[key] = self._account(journey, common, origins, assume, beyond)
        return self._accounts[key]

    def origins(self, journey: Journey, spent: MpSpent) -> Mapping[Place, float]:
        """Where a unit may set out from, and what it has spent by then."""
        return spent.get(journey.unit.id) or overstacks.paying_to_leave(journey, self.phase).origins

    def zones_before(self, assume: Assume = Assume.BEST) -> EnemyZones:
        """With the victim's own ZOC, which it has until the instant of the overrun."""
        if assume not in self._zones:
            self._zones[assume] = self.movement.zones(assume).plus(self.target, self.assault.defenders)
        return self._zones[assume]

    @cached_property
    def common_hexes(self) -> list[Place]:
        """The likeliest first. The target itself stands for an amphibious or airborne overrun."""
        open_hexes = [place for place in self.target.neighbours if place not in self.movement.zones().occupied]
        ranked = sorted(open_hexes, key=lambda place: -len(self._visitors(place)))
        return [*ranked, self.target] if self.seen_at(self.target) else ranked

    def seen_at(self, common: Place) -> list[Journey]:
        entered = self._visitors(self.target)
        if common is self.target:
            return [journey for journey in entered.values() if self.landed(journey)]
        return list((self._visitors(common) | entered).values())

    @cached_property
    def in_reach(self) -> list[Journey]:
        """Of everyone who could have gone there."""
        movement, target, found = self.movement, self.target, []
        for journey in self._movers.near(target):
            unit = journey.unit
            if self._may_take_part(unit):
                hexes = journey.origin.distance(target) + max(0, target.distance(journey.destination) - 1)
                if hexes * movement.costs(unit).cheapest <= movement.reach(unit) + 1:
                    found.append(journey)
        return found

    def landed(self, journey: Journey) -> bool:
        terrain, origin = self.phase.game.terrain, journey.origin
        if origin in self.target.neighbours:
            return False
        unit = journey.unit
        if "parachute" in unit.profile.types:
            is_beyond_a_march = journey.from_off_map or origin.distance(self.target) > (unit.profile.movement or 0)
            if is_beyond_a_march or may_take_off(self.phase, origin):
                return True
        afloat = journey.from_off_map or "port" in terrain.tags(origin) or "sea" in (terrain.of(origin) or {"sea"})
        return afloat and terrain.is_coastal(self.target)

    def _account(
        self, journey: Journey, common: Place, origins: Mapping[Place, float], assume: Assume, beyond: float
    ) -> MpAccount | None:
        unit, target = journey.unit, self.target
        allowance = self.movement.reach(unit, assume)
        if common is target:
            return MpAccount(Route(0, (target,)), 0, Route(0, (target,)), allowance)
        costs, zones_after = self.movement.costs(unit, assume), self.movement.zones(assume)
        if costs.off_road(common, target) == inf:  # a road is no help where the terrain is barred
            return None
        entry = costs.step(common, target) + zones_after.toll(unit.profile, common, target)
        most = allowance + beyond - entry
        approach = cheapest(origins, common, unit.profile, costs, self.zones_before(assume), most)
        if approach is None:
            return None
        starts = {target: 0.0, common: 0.0}
        if self.may_be_rolled_for and journey.destination in common.neighbours:
            starts[journey.destination] = 0.0  # it may have retreated there
        onward = cheapest(starts, journey.destination, unit.profile, costs, zones_after, most - approach.cost)
        return MpAccount(approach, entry, onward, allowance) if onward else None

    def _visitors(self, place: Place) -> dict[str, Journey]:
        phase = self.phase
        units = map(phase.with_status, phase.history.ever_at(place, phase.start, phase.end))
        return {unit.id: self.movement.of(unit) for unit in units if self._may_take_part(unit)}

    def _may_take_part(self, unit: Unit) -> bool:
        enemy = self.assault.defenders[0].side
        may_move = unit.profile.kind == "ground" and unit.side != enemy and self.movement.moving_phases(unit) > 0
        return may_move and not self._was_lost_before_the_roll(unit)

    def _was_lost_before_the_roll(self, unit: Unit) -> bool:
        changes = self.phase.changes_by_unit.get(unit.id)
        if not (changes and self.may_be_rolled_for and self.declaration and self.declaration.rolls):
            return False
        return changes[-1].destination is None and changes[-1].time < self.declaration.time
