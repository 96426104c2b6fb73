"""What a result demanded of one side, and was not done."""

from collections.abc import Iterator, Sequence

from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count, figure, listing
from vassal_umpire.plugins.hexgame.combat import faults
from vassal_umpire.plugins.hexgame.combat.fates import Due, Fate
from vassal_umpire.plugins.hexgame.combat.results import EVERYTHING, Demand, printed
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import res


class Shortfalls:
    def __init__(self, phase: Phase, side: Sequence[Fate], demand: Demand, attacking: bool) -> None:
        self._phase, self._side, self._demand, self._attacking = phase, side, demand, attacking
        self._who = "the attacker" if attacking else "the defender"
        self._due = min((fate.due for fate in side), default=Due.OVERDUE)
        self._lost = [fate.unit for fate in side if fate.lost]
        self._paid = printed(self._lost, attacking)
        self._intact = [fate for fate in side if not (fate.gone if demand.cadres is False else fate.lost)]

    def __iter__(self) -> Iterator[Verdict]:
        if self._demand.loss == EVERYTHING and self._intact:
            escaped = any(fate.moved and not fate.retreat_hidden_in_move for fate in self._intact)
            survivors = listing(fate.unit for fate in self._intact)
            yield faults.undone(f"{survivors} must be eliminated", Due.OVERDUE if escaped else self._due)
            return
        yield from self._of_strength()
        yield from self._of_steps()
        yield from self._of_order()
        yield from self._of_retreat()

    def _of_strength(self) -> Iterator[Verdict]:
        demand, paid, who = self._demand, self._paid, self._who
        if not self._intact:
            return
        if paid < demand.loss:
            text = f"{who} must lose {figure(demand.loss)} strength points, and has lost {figure(paid)}"
            yield faults.undone(text, self._due)
        elif paid < demand.perhaps:
            yield faults.doubt(
                f"{who} may have to lose {figure(demand.perhaps)} strength points, and has lost {figure(paid)}"
            )
        elif res(self._lost) < demand.attrition and self._can_lose_more():
            yield faults.undone(f"{who} must also lose {demand.attrition_in_words}", self._due)

    def _can_lose_more(self) -> bool:
        weakest = min(printed([fate.unit], self._attacking) for fate in self._intact)
        return self._paid + weakest <= self._demand.attrition_cap

    def _of_steps(self) -> Iterator[Verdict]:
        demand, survivors = self._demand, [fate for fate in self._side if not fate.gone]
        if survivors and sum(fate.steps_lost for fate in self._side) < demand.steps:
            yield faults.undone(f"{self._who} must lose {count(demand.steps, 'step')}", self._due)
        liable = self._phase.game.rules.combat.each_step_from
        for fate in survivors:
            if fate.unit.is_in(liable) and fate.steps_lost < demand.steps_each:
                text = f"{fate.unit} must lose {count(demand.steps_each, 'step')}, and has lost {fate.steps_lost}"
                yield faults.undone(text, fate.due)

    def _of_order(self) -> Iterator[Verdict]:
        first = self._demand.first
        spared = [fate.unit for fate in self._intact if fate.unit.id in first]
        paid_by_them = printed((unit for unit in self._lost if unit.id in first), self._attacking)
        if spared and paid_by_them < self._demand.loss <= self._paid:
            yield faults.breach(f"the losses must first be taken from {listing(spared)}")

    def _of_retreat(self) -> Iterator[Verdict]:
        if self._demand.retreat and (stayed := [fate.unit for fate in self._side if self._stayed(fate)]):
            yield faults.undone(f"{listing(stayed)} must retreat", self._due)

    def _stayed(self, fate: Fate) -> bool:
        may_have_come_back = bool(fate.changes) and not self._phase.is_marked
        return not (fate.gone or fate.moved or may_have_come_back or fate.unit.id in self._demand.excused)
