"""Fanatical SS: the orders Conquer or Die and Hold at All Costs.

Checked: an order is a chat line with its name, before the attack's roll; it holds for that attack alone. A line that
denies or only weighs it counts only if SS units then take losses. Conquer or Die needs SS units, other than police, for
half of the attacking REs. It turns AS (NE) into HX, with the SS taking the attacker's losses first; on AR the SS lose
as much as the defender's strength, and the survivors retreat. Hold at All Costs needs SS defenders, and does not extend
to the others in the hex.

Source: the Moorhead, Minnesota house rules for Scorched Earth.

Legal: "Conquer or die", then a roll that gives AS, carried out as HX.

Illegal: the same order, given after the roll.

Not checked: what Hold at All Costs does to the SS units themselves. That is Scorched Earth's NKVD rule, which is not
at hand, so any fate of theirs passes and the report says so.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Finding, Plugin, Rolled, Step, hookimpl
from vassal_umpire.core.talk import typed
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa.api import (
    Attack,
    Battle,
    Demand,
    Demands,
    ForceSearch,
    Phase,
    Unit,
    actions_by_phase,
    demands,
    printed,
    res,
)

PLUGIN = Plugin("fanatical-ss", rules=("fanatical-order",), family="europa", needs=("crt",))
CONQUER, HOLD = "Conquer or Die", "Hold at All Costs"
_ORDERS = {
    CONQUER: re.compile("conquer or die|siegen oder untergehen", re.IGNORECASE),
    HOLD: re.compile("hold at all costs?", re.IGNORECASE),
}
_CLAUSE = re.compile(r"[^,;.!?()]+\??")
_HEDGED = re.compile(r"\?|n't\b|\b(?:no|not|without|if|would|could|should|might|must|have to)\b", re.IGNORECASE)


class Order(NamedTuple):
    name: str
    step: Step
    is_plain: bool  # and no denial, question or wish


@hookimpl
def europa_demands(case: Case, value: Demands, battle: Battle) -> Demands:
    phase = battle.assault.phase
    fanatics = frozenset(unit.id for unit in _ss(battle.force))
    changes = (change for id in fanatics for change in phase.changes_by_unit.get(id, ()))
    have_bled = any(change.time > battle.rolled_at and not change.is_move for change in changes)
    given = _orders(phase, range(battle.rolled_at - 1, phase.start, -1))
    orders = {order.name for order in given if order.is_plain or order.name == HOLD or have_bled}
    if CONQUER in orders and _half_ss(battle.force) and battle.result.startswith("AS"):
        value = demands(battle._replace(result="HX"))
        value = value._replace(attacker=value.attacker._replace(first=fanatics))
    elif CONQUER in orders and _half_ss(battle.force) and battle.result.startswith("AR"):
        loss = min(printed(battle.assault.defenders, False), printed(_ss(battle.force), True))
        value = Demands(attacker=Demand(loss, retreat=True, first=fanatics))
    if HOLD in orders and (holding := _ss(battle.assault.defenders)):
        case.coverage.could_not_check(f"What became of the SS units that held {battle.assault.target} at all costs.")
        value = value._replace(defender=value.defender._replace(unjudged=frozenset(unit.id for unit in holding)))
    return value


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    for actions in actions_by_phase(case):
        rolled_for = [judged for judged in actions.attacks if judged.attack.declaration.rolls]
        for judged in rolled_for:
            yield from _unfit_orders(judged.attack)
        # An order that comes before another attack's roll belongs to that one.
        for last in rolled_for[-1:]:
            for order in _orders(actions.phase, range(_rolled_at(last.attack) + 1, actions.phase.end + 1)):
                if order.is_plain:
                    late = _finding(last.attack, order, f"{order.name} was ordered after the die was rolled.")
                    yield late if last.verdict.is_illegal else late._replace(severity="note")


def _unfit_orders(attack: Attack) -> Iterator[Finding]:
    for order in _orders(attack.phase, range(_rolled_at(attack) - 1, attack.phase.start, -1)):
        if not order.is_plain:
            continue
        if order.name == HOLD and not _ss(attack.assault.defenders):
            yield _finding(attack, order, f"{HOLD} was ordered, but no SS unit defends.")
        elif order.name == CONQUER and not any(map(_half_ss, attack.forces(ForceSearch()))):
            finding = _finding(attack, order, f"{CONQUER} was ordered, but less than half of the REs are SS.")
            force = next(attack.forces(ForceSearch()), attack.able)
            yield finding._replace(working=(f"{res(_ss(force)):g} of {res(force):g} REs are SS: {listing(force)}",))


def _rolled_at(attack: Attack) -> int:
    return max(roll.time for roll in attack.declaration.rolls)


def _orders(phase: Phase, times: Iterable[int]) -> list[Order]:
    """Those given in these steps, up to the first roll of a d6 met."""
    found: list[Order] = []
    for step in map(phase.step, times):
        if any(isinstance(event, Rolled) and event.sides == 6 for event in step.events):
            break
        for clause in (clause for text in typed(step) for clause in _CLAUSE.findall(text)):
            is_plain = not _HEDGED.search(clause)
            found += [Order(name, step, is_plain) for name, words in _ORDERS.items() if words.search(clause)]
    return found


def _ss(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if "ss" in unit.profile.types]


def _half_ss(force: Sequence[Unit]) -> bool:
    return 2 * res(_ss(force)) >= res(force)


def _finding(attack: Attack, order: Order, message: str) -> Finding:
    target, phase = attack.assault.target, attack.phase
    citation, explains = "Moorhead house rule 14G (Fanatical Troop Types)", (("combat-result", target),)
    return Finding(
        "fanatical-order",
        "illegal",
        message,
        target,
        phase.step(_rolled_at(attack)),
        citation=citation,
        key=phase.key,
        explains=explains,
        testimony=(order.step,),
    )
