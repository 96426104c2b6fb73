"""Europa's own reasons why a stack may be legal after all."""

from collections.abc import Sequence

from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.plugins.counters.recognition import Recogniser
from vassal_umpire.plugins.europa.arctic import ARCTIC
from vassal_umpire.plugins.europa.stacks import overstacks
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.judge_stack import BOTH_SIDES, OVER_THE_LIMIT, UNMARKED_OVERSTACK
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit


def reconsidered(verdict: Verdict, units: Sequence[Unit], phase: Phase) -> Verdict:
    if verdict.rule == OVER_THE_LIMIT and (unmarked := overstacks.as_it_ended(phase)):
        place, sure = units[0].hex, {id for id, each in unmarked.items() if each.is_sure}
        rest = [unit for unit in units if unit.id not in sure]
        if len(rest) < len(units) and not overstacks.is_over_the_limit(phase, place, rest, phase.end):
            return LEGAL
        if any(unit.id in unmarked for unit in rest):
            return verdict.doubted(UNMARKED_OVERSTACK, because="The chat speaks of an overstack there.")
    if verdict.missing == (ARCTIC,):
        return verdict._replace(group="would be over the limit in the Arctic")
    counters = phase.game.counters
    assert isinstance(counters, Recogniser)
    steady = {unit.side for unit in units if not counters.may_have_changed_sides(unit.profile, phase.date)} - {None}
    if verdict.rule == BOTH_SIDES and len(steady) < 2:
        return verdict._replace(missing=(facts.setting("sides", '{ Italian = "Allied" }'),))
    return verdict
