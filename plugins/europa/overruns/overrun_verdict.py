"""The verdict on one overrun."""

from typing import NamedTuple

from vassal_umpire.api import Fact, Place, Severity
from vassal_umpire.plugins.europa.combat.aftermath import Outcome
from vassal_umpire.plugins.europa.combat.forces import Force
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.overruns.attempts import Attempt, Overrun


class OverrunVerdict(NamedTuple):
    overrun: Overrun
    severity: Severity | None
    rule: str = "overrun-odds"
    message: str = ""
    force: Force = ()
    working: tuple[str, ...] = ()
    missing: tuple[Fact, ...] = ()
    attempt: Attempt | None = None
    outcome: Outcome | None = None  # of one that was rolled for
    path: tuple[Place, ...] = ()

    @property
    def stalled(self) -> bool:
        """It was rolled for, and did not destroy the defender outright."""
        return self.outcome is not None and not self.outcome.battle.destroys

    def needed(self, unit: Unit) -> bool:
        """Whether the odds would have been lower without a unit."""
        rest = [each for each in self.force if each.id != unit.id]
        return self.attempt is not None and self.overrun.term_for(self.overrun.odds(rest, True)) != self.attempt.term
