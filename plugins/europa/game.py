"""The Europa reading of a case. Each part is worked out when a rule first asks for it."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from vassal_umpire.api import Case, Position
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.europa.combat.declarations import Declaration, declarations
from vassal_umpire.plugins.europa.counters.recognition import Recogniser
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.field.chart import Chart
from vassal_umpire.plugins.europa.field.terrain import Terrain
from vassal_umpire.plugins.europa.field.weather import Weather
from vassal_umpire.plugins.europa.movement.costs import Costs
from vassal_umpire.plugins.europa.stacks.stacking import Stacking
from vassal_umpire.plugins.europa.turns import timeline
from vassal_umpire.plugins.europa.turns.history import History
from vassal_umpire.plugins.europa.turns.phase import Phase
from vassal_umpire.plugins.europa.turns.signals import Signals
from vassal_umpire.plugins.europa.turns.spans import WHOLE_TURN, Span

if TYPE_CHECKING:
    from vassal_umpire.plugins.europa.overruns.overrun_verdict import OverrunVerdict


class Europa:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.edition = rulebook.edition(case)
        self.recogniser = case.shared(Recogniser)
        self.chart = case.shared(Chart)
        self.terrain = Terrain(case, self.chart)
        self.weather = Weather(case, self.terrain)
        self.stacking = Stacking(case, self.terrain)
        self.costs = Costs(case, self.chart, self.terrain, self.weather)
        self.overruns: dict[Phase, Sequence[OverrunVerdict]] = {}  # of the phases heard so far

    @cached_property
    def history(self) -> History:
        return History(self.case, self.recogniser, self.case.play.start, self.case.play.steps)

    @cached_property
    def signals(self) -> Signals:
        return Signals(self.case, self.recogniser)

    @cached_property
    def declarations(self) -> list[Declaration]:
        return declarations(self.case, self.history)

    @cached_property
    def phases(self) -> list[Phase]:
        attacks = [each.time for each in self.declarations if each.resolved and each.target and not each.overrun]
        phases: list[Phase] = []
        for span in timeline.cut(self.case, self.history, self.signals, attacks):
            phases.append(Phase(self, self.history, span, phases[-1] if phases else None))
        return phases

    @cached_property
    def supporting_sides(self) -> set[str | None]:
        """The sides with air or naval units on any map or display; None for such units of no known side."""
        pieces = (*self.history.everything(0).values(), *self.history.everything(len(self.history.steps)).values())
        return {piece.side for piece in pieces if piece.profile.kind in ("air", "naval")}

    def has_cadre(self, unit: Unit) -> bool:
        return unit.profile.size != "cadre" and unit.face is not None and self.recogniser.cadre(unit.face) is not None

    def standing(self, position: Position) -> Phase:
        """A position by itself, as a phase in which nothing happens."""
        turn = self.signals.of_tracker(position.turn).turn or self.signals.opening.turn
        span = Span(0, 0, turn, None, WHOLE_TURN, "")
        return Phase(self, History(self.case, self.recogniser, position, ()), span, None)


def europa(case: Case) -> Europa:
    return case.shared(Europa)
