"""What was done to the defender that the result did not call for."""

from collections.abc import Callable, Iterator, Sequence

from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count, figure, listing
from vassal_umpire.plugins.hexgame.combat import faults
from vassal_umpire.plugins.hexgame.combat.assault import Assault
from vassal_umpire.plugins.hexgame.combat.fates import Fate
from vassal_umpire.plugins.hexgame.combat.results import EVERYTHING, Demand, printed
from vassal_umpire.plugins.hexgame.combat.retreats import Retreat


class Excesses:
    def __init__(
        self, assault: Assault, defenders: Sequence[Fate], demand: Demand, retreat_of: Callable[[Fate], Retreat]
    ) -> None:
        self._assault, self._defenders, self._demand, self._retreat_of = assault, defenders, demand, retreat_of
        self._phase, self._game = assault.phase, assault.phase.game
        self._remnant = self._game.rules.steps.remnant
        self._losses = [fate for fate in defenders if fate.lost and (fate.time or 0) <= self._phase.end]

    def __iter__(self) -> Iterator[Verdict]:
        demand = self._demand
        yield from self._of_moves()
        if demand.loss == EVERYTHING:
            yield from self._of_remnants()
        elif demand.steps or demand.steps_each:
            yield from self._of_steps()
        elif not demand.attrition:
            yield from self._of_retreating_through_a_zoc()
            yield from self._of_strength()

    def _of_moves(self) -> Iterator[Verdict]:
        if self._demand.retreat is not False:
            return
        target = self._assault.target
        moved = [fate for fate in self._defenders if fate.moved and not fate.retreat_hidden_in_move]
        if strays := [fate.unit for fate in moved if fate.place and fate.place.distance(target) > self._demand.advance]:
            yield faults.breach(f"{listing(strays)} had no retreat to make", self._phase.is_certain)

    def _of_remnants(self) -> Iterator[Verdict]:
        if not self._demand.cadres:
            return
        gone = [fate for fate in self._losses if fate.gone and self._game.counters.can_be_reduced(fate.unit)]
        if unforced := [fate.unit for fate in self._unforced(gone)]:
            yield self._breach(f"{listing(unforced)} should have left a {self._remnant}")

    def _of_steps(self) -> Iterator[Verdict]:
        demand, unforced = self._demand, self._unforced(self._losses)
        excess = [max(fate.steps_lost - demand.steps_each, 0) for fate in unforced]
        if sum(excess) > demand.steps:
            over = [fate for fate, steps in zip(unforced, excess, strict=True) if steps]
            lost = listing(f"{fate.unit} lost {count(fate.steps_lost, 'step')}" for fate in over)
            # A remnant that was not put down at once cannot be told from one that was left out.
            unplaced = sum(fate.gone and fate.unit.is_in(self._game.rules.steps.leave_a_remnant) for fate in over)
            yield faults.breach(f"{lost}, which is more than was due", sum(excess) - unplaced > demand.steps)

    def _of_retreating_through_a_zoc(self) -> Iterator[Verdict]:
        if self._demand != Demand(retreat=True) or "zoc" not in self._game.rules.retreat.avoid:
            return
        cornered = [fate for fate in self._losses if fate.gone and not self._retreat_of(fate).had_a_way_out]
        if spared := [fate.unit for fate in cornered if self._retreat_of(fate).could_leave_a_remnant]:
            yield self._breach(f"{listing(spared)} could have retreated into the ZOC as a {self._remnant}")

    def _of_strength(self) -> Iterator[Verdict]:
        demand, unforced = self._demand, [fate.unit for fate in self._unforced(self._losses)]
        if not unforced:
            return
        due, losses = max(demand.loss, demand.perhaps), [printed([unit], attacking=False) for unit in unforced]
        if not due:
            yield self._breach(f"{listing(unforced)} should have taken no loss")
        elif min(losses) and sum(losses) - min(losses) >= due:
            lost = figure(sum(losses))
            yield faults.doubt(f"the defender lost {lost} strength points where {figure(demand.loss)} were due")

    def _unforced(self, losses: Sequence[Fate]) -> list[Fate]:
        return [fate for fate in losses if not self._was_lost_retreating(fate)]

    def _was_lost_retreating(self, fate: Fate) -> bool:
        """If it paid for a ZOC that it need not have entered, the mistake is the retreat."""
        if self._demand.retreat is False:
            return False
        if fate.gone and not fate.unit.profile.movement and self._game.rules.retreat.unsure:
            return True
        retreat = self._retreat_of(fate)
        can_cost_it = fate.gone or "zoc" in self._game.rules.retreat.avoid
        return can_cost_it and (not retreat.had_a_way_out or retreat.ends_in_zoc)

    def _breach(self, text: str) -> Verdict:
        return faults.breach(text, self._phase.is_marked or not self._could_be_overrun())

    def _could_be_overrun(self) -> bool:
        """After the combat, in a phase that was not marked."""
        assault = self._assault
        movers = [rule.move for rule in self._game.rules.phases if rule.overruns][-1:]
        units = self._phase.history.everything(assault.time).values()
        enemies = (unit for unit in units if unit.place and unit.side != assault.defenders[0].side)
        able = (unit for unit in enemies if any(map(unit.is_in, movers)))
        return any(unit.hex.distance(assault.target) <= (unit.profile.movement or 0) for unit in able)
