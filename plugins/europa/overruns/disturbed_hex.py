"""An enemy hex whose units were touched while a side moved: an overrun, a retreat before one, or another removal."""

from collections.abc import Sequence
from functools import cached_property

from vassal_umpire.api import Place, Rolled
from vassal_umpire.core.verdict import Assume
from vassal_umpire.plugins.europa.overruns.attempts import Attempts
from vassal_umpire.plugins.europa.overruns.movers import Movers
from vassal_umpire.plugins.europa.overruns.overrun import Overrun
from vassal_umpire.plugins.europa.overruns.terms import terms
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration, Roll
from vassal_umpire.plugins.hexgame.chat.naming import Sites
from vassal_umpire.plugins.hexgame.combat.assault import assault_on
from vassal_umpire.plugins.hexgame.combat.forces import ForceSearch
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit, is_reduced

_STEPS_FROM_A_ROLL = 3
_FORCES_IN_A_QUICK_LOOK = 200


class DisturbedHex:
    def __init__(
        self,
        movers: Movers,
        place: Place,
        changes: Sequence[UnitChange],
        declared: Declaration | None,
        others: Sequence[Declaration] = (),
    ) -> None:
        """`others` are all the overruns declared in the phase, each at a known hex."""
        self._others = others
        self._movers, self._place, self.changes, self._declared = movers, place, changes, declared
        self._phase = phase = movers.movement.phase
        self._by_dice = phase.case.shared(terms)[-1].rolled
        self._time = changes[0].time - 1 if changes else phase.end
        self._roll = _roll_before(phase, self._time)
        self._declaration = declared or (self._roll if self._by_dice else None)
        if self._declaration and self._by_dice:
            self._time = min(self._time, self._declaration.time)
        self._present = phase.enemies(place, self._time)
        self._lost = list(filter(self._was_lost, self._present))
        self._may_be_combat = phase.allows_attacks and declared is None

    @cached_property
    def evasions(self) -> list[UnitChange]:
        """Steps of one hex away from a threat."""
        if self._was_rolled_for or self._may_be_combat or not self._was_threatened():
            return []
        lost = {unit.id for unit in self._lost}
        return [
            each for each in self.changes if each.destination in self._place.neighbours and each.unit.id not in lost
        ]

    @cached_property
    def overrun(self) -> Overrun | None:
        departed = len(self._lost) + len({change.unit.id for change in self.evasions})
        is_emptied = self._lost and departed >= len(self._present)
        if not (is_emptied or (self._was_rolled_for and self._present)):
            return None
        certain = not (self._may_be_combat or self._tracker_may_lag())
        overrun = self._overrun_of(self._present if self._was_rolled_for else self._lost, certain)
        if self._may_be_combat and self._phase.has_rolls(self._phase.start, self._phase.end):
            plain = Attempts(overrun, Assume.WORST, ForceSearch(_FORCES_IN_A_QUICK_LOOK)).by_those_seen()
            return overrun if any(not attempt.term.rolled for attempt in plain) else None
        return overrun

    @property
    def removals(self) -> list[UnitChange]:
        """Of some units while others stayed, which is no overrun."""
        if self.overrun or self._may_be_combat or not self._lost:
            return []
        return [change for change in self.changes if not change.is_move]

    def _overrun_of(self, victims: Sequence[Unit], certain: bool) -> Overrun:
        assault = assault_on(self._phase, self._place, victims, self._time)
        return Overrun(self._movers, assault, self._declaration, certain, self._next_overruns())

    def _next_overruns(self) -> dict[str, int]:
        """When each unit that may survive this one is next overrun, here or where it retreated."""
        later = [each for each in self._others if self._by_dice and self._declared and each.time > self._declared.time]
        return {
            unit.id: each.time
            for each in reversed(later)
            for unit in self._phase.enemies(each.target.places[0], each.time)
        }

    @cached_property
    def _was_rolled_for(self) -> bool:
        declaration = self._declaration
        if declaration is None:
            return False
        if self._by_dice:
            return bool(declaration.rolls) or declaration.is_resolved
        # It may have been declared and rolled for as a house rule would allow, for want of odds.
        if not (declaration.is_resolved and self._present and declaration.time <= self._time):
            return False
        overrun = self._overrun_of(self._present, certain=True)
        return not any(Attempts(overrun, Assume.BEST, ForceSearch(_FORCES_IN_A_QUICK_LOOK)).by_anyone())

    def _was_lost(self, unit: Unit) -> bool:
        end = self._phase.unit(unit.id, self._phase.end)
        if end is None or end.place is None:
            return end is None or end.profile.kind == "ground"
        return is_reduced(unit, end) and end.place is not self._place

    def _was_threatened(self) -> bool:
        phase, hexes = self._phase, (self._place, *self._place.neighbours)
        near = (unit for place in hexes for unit in phase.history.ever_at(place, phase.start, phase.end))
        return any(unit.side == phase.side and unit.profile.kind == "ground" for unit in near)

    def _tracker_may_lag(self) -> bool:
        """A roll for no declared overrun, and then an empty combat phase: this may have been the combat."""
        phase = self._phase
        is_unexplained = self._roll is not None and not (self._declared or self._was_rolled_for)
        return is_unexplained and phase.parts == ("movement",) and not (phase.following and phase.following.changes)


def _roll_before(phase: Phase, time: int) -> Declaration | None:
    """A roll just before the victim was touched is evidence, though not proof, that it was for this hex."""
    for when in range(time, max(phase.start, time - _STEPS_FROM_A_ROLL), -1):
        for event in phase.step(when).events:
            if isinstance(event, Rolled):
                return Declaration(when, Sites(), is_overrun=True, rolls=(Roll(when, event),), roll_is_sure=False)
    return None
