"""Europa's own reasons why a stack may be legal after all."""

from collections.abc import Sequence

from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.counters.recognition import Recogniser
from vassal_umpire.plugins.europa.arctic import ARCTIC
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.judge_stack import BOTH_SIDES
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit


def reconsidered(verdict: Verdict, units: Sequence[Unit], phase: Phase) -> Verdict:
    if verdict.missing == (ARCTIC,):
        return verdict._replace(group="would be over the limit in the Arctic")
    counters = phase.game.counters
    assert isinstance(counters, Recogniser)
    steady = {unit.side for unit in units if not counters.may_have_changed_sides(unit.profile, phase.date)} - {None}
    if verdict.rule == BOTH_SIDES and len(steady) < 2:
        return verdict._replace(missing=(facts.setting("sides", '{ Italian = "Allied" }'),))
    return verdict
