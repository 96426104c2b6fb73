"""The ways in which an overrun can have been made and paid for."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.core.search import SLACK
from vassal_umpire.core.verdict import Assume
from vassal_umpire.plugins.europa.overruns.overrun import NOTHING_SPENT, MpAccount, MpSpent, Overrun
from vassal_umpire.plugins.europa.overruns.terms import Term
from vassal_umpire.plugins.hexgame.combat.forces import Force, ForceSearch, Wanted, itself
from vassal_umpire.plugins.hexgame.movement.journeys import Journey
from vassal_umpire.plugins.hexgame.units import Unit


class Attempt(NamedTuple):
    common: Place
    term: Term
    force: Force
    odds: float
    spent: Mapping[str, float]  # by each unit, once the overrun is paid for


class Attempts:
    def __init__(
        self,
        overrun: Overrun,
        assume: Assume,
        search: ForceSearch,
        spent: MpSpent = NOTHING_SPENT,
        every_way: bool = False,
    ) -> None:
        """With `every_way`, units that are alike are still told apart."""
        self._overrun, self._assume, self._search, self._spent = overrun, assume, search, spent
        self._every_way = every_way

    def by_those_seen(self) -> Iterator[Attempt]:
        """In the common hex or the target."""
        for common in self._overrun.common_hexes:
            yield from self._from(common, self._overrun.seen_at(common))

    def by_anyone(self) -> Iterator[Attempt]:
        overrun = self._overrun
        for common in overrun.common_hexes:
            yield from self._from(common, overrun.seen_at(common) if common is overrun.target else overrun.in_reach)

    def _from(self, common: Place, journeys: Sequence[Journey]) -> Iterator[Attempt]:
        overrun = self._overrun
        if common is not overrun.target:  # a unit that was put down in the target has no common hex
            journeys = [each for each in journeys if not (each.origin is overrun.target and overrun.landed(each))]
        units = [journey.unit._replace(place=common, overstacked=False) for journey in journeys]
        if not (units and self._reaches(overrun.terms[-1], units)):
            return
        every = {each.unit.id: overrun.account(each, common, self._spent, self._assume) for each in journeys}
        accounts = {id: account for id, account in every.items() if account}
        arrived = [unit for unit in units if unit.id in accounts]
        for term in overrun.terms:
            yield from self._at(term, common, arrived, accounts)

    def _at(
        self, term: Term, common: Place, units: Sequence[Unit], accounts: Mapping[str, MpAccount]
    ) -> Iterator[Attempt]:
        overrun = self._overrun
        cost = {unit.id: 0 if common is overrun.target else term.cost(unit) for unit in units}
        able = [unit for unit in units if accounts[unit.id].spare >= cost[unit.id]]
        for force in self._search.forces(able, self._wanted(term, common, units)):
            odds = overrun.odds(force, self._assume)
            if odds and odds + SLACK >= term.odds and (not term.rolled or overrun.term_for(odds) == term):
                spent = {u.id: accounts[u.id].approach.cost + accounts[u.id].entry + cost[u.id] for u in force}
                yield Attempt(common, term, force, odds, spent)

    def _wanted(self, term: Term, common: Place, units: Sequence[Unit]) -> Wanted:
        overrun, at_best = self._overrun, self._assume is Assume.BEST
        limits, assault = overrun.limits(common, units), overrun.assault
        defence = assault.defence.low if at_best else assault.defence.high
        needed = term.odds * defence - SLACK if term.odds else 0
        wanted = Wanted(limits.may_fit if at_best else limits.surely_fit, lambda unit: assault.share(unit).high, needed)
        if not self._every_way:
            return wanted
        if overrun.may_be_rolled_for:
            return wanted._replace(kind=itself)
        # To share units out among overruns, only forces with none to spare matter.
        return wanted._replace(kind=itself, enough=partial(self._reaches, term))

    def _reaches(self, term: Term, force: Sequence[Unit]) -> bool:
        return self._overrun.odds(force, self._assume) + SLACK >= term.odds
