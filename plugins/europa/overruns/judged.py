"""An overrun with its verdict."""

from typing import NamedTuple

from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.europa.overruns.attempts import Attempt
from vassal_umpire.plugins.europa.overruns.overrun import Overrun
from vassal_umpire.plugins.hexgame.combat.after_combat import ResultCheck
from vassal_umpire.plugins.hexgame.combat.forces import Force
from vassal_umpire.plugins.hexgame.units import Unit

ODDS, COST = "overrun-odds", "overrun-cost"


class JudgedOverrun(NamedTuple):
    overrun: Overrun
    verdict: Verdict
    force: Force = ()
    attempt: Attempt | None = None
    check: ResultCheck | None = None  # of one that was rolled for

    @property
    def stalled(self) -> bool:
        """It was rolled for, and did not destroy the defender outright."""
        return self.check is not None and not self.check.battle.destroys

    def needed(self, unit: Unit) -> bool:
        """Whether the odds would have been lower without a unit."""
        rest = [each for each in self.force if each.id != unit.id]
        return self.attempt is not None and self.overrun.term_for(self.overrun.odds(rest)) != self.attempt.term

    def with_verdict(self, verdict: Verdict) -> "JudgedOverrun":
        return self._replace(verdict=verdict)
