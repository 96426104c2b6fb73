"""Fanatical SS: the orders Conquer or Die and Hold at All Costs.

Checked: an order is a chat line with its name, before the attack's roll; it holds for that attack alone. Conquer or Die
needs SS units, other than police, for half of the attacking REs. It turns AS (NE) into HX, with the SS taking the
attacker's losses first; on AR the SS lose as much as the defender's strength, and the survivors retreat. Hold at All
Costs needs SS defenders, and does not extend to the others in the hex.

Source: the Moorhead, Minnesota house rules for Scorched Earth.

Legal: "Conquer or die", then a roll that gives AS, carried out as HX.

Illegal: the same order, given after the roll.

Not checked: what Hold at All Costs does to the SS units themselves. That is Scorched Earth's NKVD rule, which is not
at hand, so any fate of theirs passes and the report says so.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from vassal_umpire.api import Case, Finding, Plugin, Rolled, Said, hookimpl
from vassal_umpire.plugins.europa.api import (
    Attack,
    Battle,
    Demand,
    Demands,
    Phase,
    Search,
    Unit,
    demands,
    printed,
    proceedings,
    res,
)

PLUGIN = Plugin("fanatical-ss", rules=("fanatical-order",), family="europa", needs=("crt",))
CONQUER, HOLD = "Conquer or Die", "Hold at All Costs"
_ORDERS = {
    CONQUER: re.compile("conquer or die|siegen oder untergehen", re.IGNORECASE),
    HOLD: re.compile("hold at all costs?", re.IGNORECASE),
}


@hookimpl
def europa_demands(case: Case, value: Demands, battle: Battle) -> Demands:
    phase = battle.assault.phase
    orders = _orders(phase, range(battle.rolled_at - 1, phase.start, -1))
    fanatics = frozenset(unit.id for unit in _ss(battle.force))
    if CONQUER in orders and _half_ss(battle.force) and battle.result[:2] == "AS":
        value = demands(battle._replace(result="HX"))
        value = value._replace(attacker=value.attacker._replace(first=fanatics))
    elif CONQUER in orders and _half_ss(battle.force) and battle.result[:2] == "AR":
        loss = min(printed(battle.assault.defenders, False), printed(_ss(battle.force), True))
        value = Demands(attacker=Demand(loss, retreat=True, first=fanatics))
    if HOLD in orders and (holding := _ss(battle.assault.defenders)):
        case.coverage.could_not_check(f"What became of the SS units that held {battle.assault.target} at all costs.")
        value = value._replace(defender=value.defender._replace(unjudged=frozenset(unit.id for unit in holding)))
    return value


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    for proceeding in proceedings(case):
        phase, rulings = proceeding.phase, [each for each in proceeding.attacks if each.attack.declaration.rolls]
        for ruling in rulings:
            attack = ruling.attack
            rolled = max(time for time, _ in attack.declaration.rolls)
            for order in _orders(phase, range(rolled - 1, phase.start, -1)):
                if order == HOLD and not _ss(attack.assault.defenders):
                    yield _finding(attack, rolled, f"{HOLD} was ordered, but no SS unit defends.")
                elif order == CONQUER and not any(map(_half_ss, attack.forces(Search()))):
                    yield _finding(attack, rolled, f"{CONQUER} was ordered, but less than half of the REs are SS.")
            # An order that comes before another attack's roll belongs to that one.
            for order in _orders(phase, range(rolled + 1, phase.end + 1)) if ruling is rulings[-1] else ():
                late = _finding(attack, rolled, f"{order} was ordered after the die was rolled.")
                yield late if ruling.severity == "illegal" else late._replace(severity="note")


def _orders(phase: Phase, times: Iterable[int]) -> list[str]:
    """Those given in these steps, up to the first roll of a d6 met."""
    found: list[str] = []
    for time in times:
        for event in phase.history.steps[time - 1].events:
            if isinstance(event, Rolled) and event.sides == 6:
                return found
            if isinstance(event, Said) and event.speaker is not None:
                found += [order for order, words in _ORDERS.items() if words.search(event.text)]
    return found


def _ss(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if "ss" in unit.profile.types]


def _half_ss(force: Sequence[Unit]) -> bool:
    return 2 * res(_ss(force)) >= res(force)


def _finding(attack: Attack, time: int, message: str) -> Finding:
    target, phase = attack.assault.target, attack.phase
    citation, explains = "Moorhead house rule 14G (Fanatical Troop Types)", (("combat-result", target),)
    return Finding(
        "fanatical-order",
        "illegal",
        message,
        target,
        phase.step(time),
        citation=citation,
        key=phase.key,
        explains=explains,
    )
