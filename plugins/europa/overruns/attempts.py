"""One overrun, worked out from the log: who can have made it, from which common hex, at what odds and cost."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Case, Place
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.europa.combat.combat_table import read_ratio
from vassal_umpire.plugins.europa.combat.declarations import Declaration
from vassal_umpire.plugins.europa.combat.forces import Force, Search, alike
from vassal_umpire.plugins.europa.combat.strength import Assault, ratio
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.movement.journeys import Journey, March
from vassal_umpire.plugins.europa.movement.paths import SLACK, Route, cheapest
from vassal_umpire.plugins.europa.movement.zones_of_control import Front
from vassal_umpire.plugins.europa.stacks.stacking import Limits

# For units that have overrun already: where they may be, and the MPs spent.
Ledger = Mapping[str, Mapping[Place, float]]
ODDS_ON_NOTHING = 12


class Term(NamedTuple):
    """What an overrun costs from these odds up."""

    odds: float
    german: float  # MPs for German combat/motorized units
    others: float
    rolled: bool = False  # on the combat table, rather than succeeding outright
    shift: int = 0  # columns

    def cost(self, unit: Unit) -> float:
        return self.german if unit.profile.german_motorized else self.others


def terms(case: Case) -> list[Term]:
    """The best odds first."""
    standard = []
    for odds, costs in rulebook.section(case, "overrun")["costs"].items():
        if not (value := read_ratio(odds)):
            raise case.settings.error("overrun.costs", f'has "{odds}", which is not odds such as "10:1"')
        german, others = rulebook.numbers(case, f"overrun.costs.{odds}", costs, 2)
        standard.append(Term(value, german, others))
    if not standard:
        raise case.settings.error("overrun.costs", "is empty; disable overrun instead")
    return sorted(case.decide("europa_overrun_terms", standard), reverse=True)


class Bill(NamedTuple):
    """One unit's MPs, all but the overrun's own cost."""

    approach: Route
    entry: float
    onward: Route
    allowance: float

    @property
    def spare(self) -> float:
        return self.allowance - self.approach.cost - self.entry - self.onward.cost + SLACK


class Attempt(NamedTuple):
    common: Place  # the target itself for an amphibious or airborne overrun
    term: Term
    force: Force
    odds: float
    spent: Mapping[str, float]  # by each unit, once the overrun is paid for


class Overrun:
    def __init__(
        self,
        march: March,
        target: Place,
        victims: Sequence[Unit],
        time: int,
        declaration: Declaration | None,
        certain: bool,
    ) -> None:
        self.march = march
        self.phase = phase = march.phase
        self.target = target
        self.time = time  # just before the first victim was touched
        self.declaration = declaration
        self.certain = certain  # that it was no ordinary combat
        self.assault = Assault(phase, target, victims, time)
        self.terms = phase.case.shared(terms)
        self._fronts: dict[bool, Front] = {}
        self._bills: dict[object, Bill | None] = {}

    def attempts(
        self, ledger: Ledger, lenient: bool, search: Search, everyone: bool, every_way: bool = False
    ) -> Iterator[Attempt]:
        """From the units seen in the common hex or the target, or else from `everyone` who could have gone there."""
        for common in self.common_hexes:
            journeys = self._in_reach if everyone and common is not self.target else self.seen_at(common)
            # A unit that was put down in the target from off the map has no common hex.
            journeys = [
                j for j in journeys if common is self.target or not (j.origin is self.target and self._landed(j))
            ]
            units = [journey.unit._replace(place=common, overstacked=False) for journey in journeys]
            if units and self.odds(units, lenient) + SLACK >= self.terms[-1].odds:
                bills = {each.unit.id: bill for each in journeys if (bill := self.bill(each, common, ledger, lenient))}
                yield from self._attempts_from(
                    common, [unit for unit in units if unit.id in bills], bills, lenient, search, every_way
                )

    def _attempts_from(
        self,
        common: Place,
        units: list[Unit],
        bills: Mapping[str, Bill],
        lenient: bool,
        search: Search,
        every_way: bool,
    ) -> Iterator[Attempt]:
        limits = self.limits(common, units)
        fits = limits.may_fit if lenient else lambda force: not limits.broken(force)
        defence = self.assault.defence.low if lenient else self.assault.defence.high
        kind = None if every_way else alike
        for term in self.terms:
            cost = {unit.id: 0 if common is self.target else term.cost(unit) for unit in units}
            able = [unit for unit in units if bills[unit.id].spare >= cost[unit.id]]
            needed = term.odds * defence - SLACK if term.odds else 0
            # To share units out among overruns, only forces with none to spare matter.
            enough = partial(self._reaches, term, lenient) if every_way and not self.terms[-1].rolled else None
            for force in search.forces(able, fits, lambda u: self.assault.share(u).high, needed, kind, enough=enough):
                odds = self.odds(force, lenient)
                if odds and odds + SLACK >= term.odds and (not term.rolled or self.term_for(odds) == term):
                    spent = {u.id: bills[u.id].approach.cost + bills[u.id].entry + cost[u.id] for u in force}
                    yield Attempt(common, term, force, odds, spent)

    def _reaches(self, term: Term, lenient: bool, force: Force) -> bool:
        return self.odds(force, lenient) + SLACK >= term.odds

    def odds(self, force: Sequence[Unit], lenient: bool) -> float:
        attack, defence = self.assault.attack(force), self.assault.defence
        odds = ratio(attack.high, defence.low) if lenient else ratio(attack.low, defence.high)
        return max(ODDS_ON_NOTHING, self.terms[0].odds) if odds == inf else odds

    def working(self, force: Sequence[Unit]) -> tuple[str, ...]:
        return f"Attack {self.assault.attack(force)}", f"Defence {self.assault.defence}"

    def term_for(self, odds: float) -> Term | None:
        return next((term for term in self.terms if odds + SLACK >= term.odds), None)

    def limits(self, common: Place, units: Sequence[Unit]) -> Limits:
        phase = self.phase
        armies = [
            piece for place in (common, self.target) for piece in phase.history.ever_at(place, phase.start, phase.end)
        ]
        return phase.game.stacking.limits(
            self.target, units, [p for p in armies if p.profile.kind != "ground"], phase.date
        )

    def bill(self, journey: Journey, common: Place, ledger: Ledger, lenient: bool, beyond: float = 0) -> Bill | None:
        """None if the unit cannot get there and on to where it ended, even with `beyond` more MPs."""
        origins = ledger.get(journey.unit.id) or journey.origins
        key = (journey.unit.id, common, tuple(origins.items()), lenient, beyond)
        if key not in self._bills:
            self._bills[key] = self._bill(journey, common, origins, lenient, beyond)
        return self._bills[key]

    def _bill(
        self, journey: Journey, common: Place, origins: Mapping[Place, float], lenient: bool, beyond: float
    ) -> Bill | None:
        march, unit, target = self.march, journey.unit, self.target
        allowance = march.allowance(unit, lenient) * march.moving_phases(unit)
        if common is target:
            return Bill(Route(0, (target,)), 0, Route(0, (target,)), allowance)
        tariff, after = march.tariff(unit, lenient), march.front(lenient)
        if tariff.off_road(common, target) == inf:  # a road is no help where the terrain is barred
            return None
        entry = tariff.step(common, target) + after.toll(unit.profile, common, target)
        most = allowance + beyond - entry
        approach = cheapest(origins, common, unit.profile, tariff, self.front(lenient), most)
        if approach is None:
            return None
        may_have_retreated = self.terms[-1].rolled and journey.destination in common.neighbours
        starts = dict.fromkeys((target, common, *([journey.destination] if may_have_retreated else [])), 0.0)
        onward = cheapest(starts, journey.destination, unit.profile, tariff, after, most - approach.cost)
        return Bill(approach, entry, onward, allowance) if onward else None

    def front(self, lenient: bool) -> Front:
        """With the victim's own ZOC, which it has until the instant of the overrun."""
        if lenient not in self._fronts:
            self._fronts[lenient] = self.march.front(lenient).plus({self.target: self.assault.defenders})
        return self._fronts[lenient]

    @cached_property
    def common_hexes(self) -> list[Place]:
        """The likeliest first."""
        open_hexes = [place for place in self.target.neighbours if place not in self.march.front(True).occupied]
        ranked = sorted(open_hexes, key=lambda place: -len(self._visitors(place)))
        return [*ranked, *([self.target] if self.seen_at(self.target) else [])]

    def seen_at(self, common: Place) -> list[Journey]:
        entered = self._visitors(self.target)
        if common is self.target:
            return [journey for journey in entered.values() if self._landed(journey)]
        return list((self._visitors(common) | entered).values())

    def _visitors(self, place: Place) -> dict[str, Journey]:
        phase, march = self.phase, self.march
        units = map(phase.with_status, phase.history.ever_at(place, phase.start, phase.end))
        return {unit.id: march.of(unit) for unit in units if self._may_take_part(unit)}

    def _may_take_part(self, unit: Unit) -> bool:
        enemy = self.assault.defenders[0].side
        return unit.profile.kind == "ground" and unit.side != enemy and self.march.moving_phases(unit) > 0

    def _landed(self, journey: Journey) -> bool:
        terrain = self.phase.game.terrain
        if "parachute" in journey.unit.profile.types:
            return journey.origin not in self.target.neighbours
        afloat = (
            journey.from_off_map
            or "port" in terrain.tags(journey.origin)
            or "sea" in (terrain.of(journey.origin) or {"sea"})
        )
        return afloat and journey.origin not in self.target.neighbours and terrain.is_coastal(self.target)

    @cached_property
    def _in_reach(self) -> list[Journey]:
        march, target = self.march, self.target
        found = []
        for journey in march.everyone_near(target):
            unit = journey.unit
            if self._may_take_part(unit):
                hexes = journey.origin.distance(target) + max(0, target.distance(journey.destination) - 1)
                if hexes * march.tariff(unit, True).cheapest <= march.allowance(unit) * march.moving_phases(unit) + 1:
                    found.append(journey)
        return found
