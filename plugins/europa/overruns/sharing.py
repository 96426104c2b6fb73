"""Whether units can be shared out among several overruns so that each unit pays for all of its own."""

from collections.abc import Container, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.core.verdict import Assume
from vassal_umpire.plugins.europa.overruns.attempts import Attempts
from vassal_umpire.plugins.europa.overruns.overrun import MpSpent, Overrun
from vassal_umpire.plugins.europa.overruns.terms import Term
from vassal_umpire.plugins.hexgame.combat.forces import Force, ForceSearch
from vassal_umpire.plugins.hexgame.units import Unit

_TRIALS = 50_000
_LARGEST_REORDERING = 4


class Part(NamedTuple):
    overrun: Overrun
    common: Place
    term: Term


class Option(NamedTuple):
    part: Part
    force: Force


Duties = Mapping[str, tuple[Part, ...]]  # by unit


class Sharing:
    """Once `capped`, finding no way proves nothing."""

    def __init__(self, overruns: Sequence[Overrun], stalled: Container[Overrun] = ()) -> None:
        """The `stalled` ones ended the movement of whoever took part."""
        self._stalled = stalled
        self.capped = False
        self._trials = _TRIALS
        self._known: dict[tuple[str, frozenset[Part]], bool] = {}
        self.possible = self._assign([self._options(overrun) for overrun in overruns], {})

    def _options(self, overrun: Overrun) -> list[Option]:
        search = ForceSearch()
        attempts = Attempts(overrun, Assume.BEST, search, every_way=True).by_anyone()
        options = [Option(Part(overrun, each.common, each.term), each.force) for each in attempts]
        self.capped |= search.capped
        return sorted(options, key=lambda option: len(option.force))

    def _assign(self, overruns: list[list[Option]], duties: Duties) -> bool:
        """The overrun with the fewest ways left is settled first."""
        if not overruns:
            return True
        hardest, *others = sorted(overruns, key=len)
        for part, force in hardest:
            self._trials -= sum(map(len, others)) // 10 + 1
            if self._trials < 0:
                self.capped = True
                return False
            more = {**duties, **{unit.id: (*duties.get(unit.id, ()), part) for unit in force}}
            if self._assign([[each for each in options if self._open(each, more)] for options in others], more):
                return True
        return False

    def _open(self, option: Option, duties: Duties) -> bool:
        part, force = option
        return all(self._affords(unit, (*duties[unit.id], part)) for unit in force if unit.id in duties)

    def _affords(self, unit: Unit, parts: tuple[Part, ...]) -> bool:
        latest = max(part.overrun.time for part in parts)
        if any(part.overrun in self._stalled and part.overrun.time < latest for part in parts):
            return False
        key = unit.id, frozenset(parts)
        if key not in self._known:
            too_many = len(parts) > _LARGEST_REORDERING
            self.capped |= too_many
            orders = [tuple(sorted(parts, key=lambda part: part.overrun.time))] if too_many else permutations(parts)
            self._known[key] = any(_pays(unit, order) for order in orders)
        return self._known[key]


def _pays(unit: Unit, parts: Sequence[Part]) -> bool:
    spent: MpSpent = {}
    for overrun, common, term in parts:
        account = overrun.account(overrun.movement.of(unit), common, spent)
        cost = 0 if common is overrun.target else term.cost(unit)
        if account is None or account.spare < cost:
            return False
        spent = {unit.id: dict.fromkeys((common, overrun.target), account.approach.cost + account.entry + cost)}
    return True
