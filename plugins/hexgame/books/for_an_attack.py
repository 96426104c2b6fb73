"""Units and markers that were changed for the sake of an attack, which the ends of a phase do not show."""

from collections.abc import Iterator

from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.books.exchanges import is_stronger
from vassal_umpire.plugins.hexgame.books.ledger import Entry
from vassal_umpire.plugins.hexgame.turns.absences import is_seen
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

CHANGED_FOR_AN_ATTACK = "changed-for-attack"
_WHY = facts.players("why it was changed")


def changed_for_attacks(actions: PhaseActions) -> Iterator[Entry]:
    for judged in actions.attacks:
        attack, time = judged.attack, judged.attack.declaration.time
        for unit in () if judged.verdict.is_illegal else (*judged.force, *attack.assault.defenders):
            is_attacking = unit in judged.force
            how = _other_counter(unit, actions, is_attacking) or _other_supply(unit, actions.phase, is_attacking)
            if how:
                summary = f"For the attack on {attack.target}, {unit} {how}"
                yield Entry(unit, time, summary, Verdict(CHANGED_FOR_AN_ATTACK, f"{summary}.", missing=(_WHY,)))


def _other_counter(unit: Unit, actions: PhaseActions, is_attacking: bool) -> str:
    """Than both before the phase and after it. A loss in the attack accounts for the difference."""
    phase = actions.phase
    changes = [change for change in phase.changes_by_unit.get(unit.id, ()) if not change.is_move]
    if len(changes) < 2 or (is_attacking and changes[-1] in actions.explained):
        return ""
    ends = [each for each in (changes[0].before, changes[-1].after) if each and is_seen(each)]
    if is_attacking and not ends and not phase.replaced_by(phase.changes_by_unit[unit.id])[1]:
        return "was on the map, and neither before nor after"
    is_favourable = (is_stronger([unit], [end]) if is_attacking else is_stronger([end], [unit]) for end in ends)
    return "showed another side than before and after" if len(ends) == 2 and all(is_favourable) else ""


def _other_supply(unit: Unit, phase: Phase, is_attacking: bool) -> str:
    """Than when the side began to move, by which time its markers were in place."""
    first = next((each for each in reversed(phase.player_turn()) if each.allows_moves), phase)
    then = first.unit(unit.id, first.start) if first.is_marked and first.is_certain else None
    if then is None or then.place is None or first.may_open_with_upkeep:
        return ""
    if is_attacking and unit.supply < then.supply:
        return "had lost the supply marker that it had when movement began"
    return (
        "had a supply marker that it lacked when movement began"
        if not is_attacking and unit.supply > then.supply
        else ""
    )
