"""The odds at which an overrun may be made, and what it costs at each."""

from typing import NamedTuple

from vassal_umpire.api import Case
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.hexgame.combat.combat_table import read_ratio
from vassal_umpire.plugins.hexgame.units import Unit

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
