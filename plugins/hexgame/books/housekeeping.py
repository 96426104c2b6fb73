"""What a phase lets a side do to its own units with no move or combat."""

from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.gamefile.schema import Housekeeping
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.units import Unit


class Allowances:
    def __init__(self, actions: PhaseActions) -> None:
        self.phase = actions.phase
        self._first_attack = min((each.attack.declaration.time for each in actions.attacks), default=self.phase.end)

    def allows(self, what: Housekeeping, unit: Unit, time: int) -> bool:
        return self.phase.is_own(unit) and self._is_unchecked(what, time)

    def allows_arrival(self, arrival: UnitChange) -> bool:
        unit, time = arrival.unit, arrival.time
        from_a_box = arrival.before is not None and not arrival.before.is_dead
        if unit.is_in(self.phase.game.rules.steps.expendable):
            return True
        return self.allows("arrivals", unit, time) or (from_a_box and self.allows("arrivals from boxes", unit, time))

    def allows_loss(self, unit: Unit, time: int) -> bool:
        phase, rules = self.phase, self.phase.game.rules
        has_rolled = phase.has_rolls(phase.start, time)
        if not self.phase.is_own(unit):
            is_starving = bool(phase.with_status(unit).supply) and has_rolled
            return self._is_unchecked("enemy losses", time) or (is_starving and self._is_unchecked("starvation", time))
        if unit.is_in(rules.steps.expendable) or (has_rolled and unit.is_in(rules.movement.by_parachute)):
            return True
        return self._is_unchecked("own losses", time) and not self._ends_the_other_sides_log(time)

    def when(self, unit: Unit) -> str:
        if not self.phase.is_own(unit):
            return "in the other side's turn"
        return f"in the {self.phase.parts[0]} phase" if self.phase.is_marked else "after movement had begun"

    def _is_unchecked(self, what: Housekeeping, time: int) -> bool:
        phase = self.phase
        upkeep = (rule for rule in phase.game.rules.phases if not (rule.move or rule.attack))
        may_be_upkeep = phase.may_open_with_upkeep and time <= self._first_attack
        return phase.leaves_unchecked(what) or (may_be_upkeep and any(what in rule.unchecked for rule in upkeep))

    def _ends_the_other_sides_log(self, time: int) -> bool:
        """Whether the side whose phase it is never moves in this file, and the other side does."""
        phase = self.phase
        movers = phase.history.sides_that_move.get(phase.step(time).file, set())
        return phase.side is not None and bool(movers) and phase.side not in movers
