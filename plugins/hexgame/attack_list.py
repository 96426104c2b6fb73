"""For the report: every roll on the combat table, and the rolls that were not."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vassal_umpire.api import Case, Rolled
from vassal_umpire.core.findings import FoughtAttack
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.chat.terms import Terms
from vassal_umpire.plugins.hexgame.combat.after_combat import ResultCheck
from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable, odds_name
from vassal_umpire.plugins.hexgame.combat.fates import Fate
from vassal_umpire.plugins.hexgame.combat.judge_attack import JudgedAttack
from vassal_umpire.plugins.hexgame.combat.resolution import totals
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.gamefile.codes import NOTHING
from vassal_umpire.plugins.hexgame.turns.phase import Phase

_ROLLS_SHOWN = 20


def list_attacks(case: Case, every: Sequence[PhaseActions]) -> None:
    for actions in every:
        by_time = sorted(_attacks(actions), key=lambda each: each[0])
        case.coverage.attacks += [_as_it_applies(attack, actions.phase) for _, attack in by_time]


def tied_rolls(every: Sequence[PhaseActions]) -> set[int]:
    """Their times."""
    return {roll.time for actions in every for each in _declarations(actions) for roll in each.rolls}


def list_untied_rolls(case: Case, every: Sequence[PhaseActions]) -> None:
    tied = tied_rolls(every)
    by_file: dict[str, list[tuple[int, Rolled]]] = {}
    for time, step in enumerate(case.play.steps, 1):
        for event in step.events:
            if isinstance(event, Rolled) and time not in tied:
                by_file.setdefault(Path(step.file).name, []).append((step.number, event))
    if by_file:
        lines = [f"{name}: {_rolls_in_words(rolls)}" for name, rolls in by_file.items()]
        case.coverage.sections["Rolls not tied to an attack"] = lines


def _rolls_in_words(rolls: Sequence[tuple[int, Rolled]]) -> str:
    """Each is with its step."""
    if len(rolls) <= _ROLLS_SHOWN:
        return listing((f"{roll.total} (step {step})" for step, roll in rolls), None)
    steps = [step for step, _ in rolls]
    return f"{len(rolls):,} rolls, between steps {steps[0]} and {steps[-1]}"


def result_as_declared(case: Case, declaration: Declaration, terms: Terms | None = None) -> str | None:
    table, terms = course_of_play(case).table, terms or declaration.readings[0]
    die = _die(declaration, table)
    if die is None or terms.odds is None:
        return None
    return table.result(table.column(terms.odds), die + (terms.modifier or 0))


def _declarations(actions: PhaseActions) -> Iterator[Declaration]:
    yield from (judged.attack.declaration for judged in actions.attacks)
    yield from actions.unplaced
    yield from actions.overruns.declarations if actions.overruns else ()


def _attacks(actions: PhaseActions) -> Iterator[tuple[int, FoughtAttack]]:
    phase = actions.phase
    for judged in actions.attacks:
        yield judged.attack.declaration.time, _of_a_judged_attack(judged)
    for declaration in actions.unplaced:
        yield declaration.time, _as_declared(phase, declaration, declaration.readings[0])
    if actions.overruns:
        rolled_for = {roll.time: each for each in actions.overruns.declarations for roll in each.rolls}
        for check in actions.overruns.checks:
            if overrun := rolled_for.get(check.battle.rolled_at):
                yield overrun.time, _with_losses(_as_declared(phase, overrun, overrun.readings[0]), check)


def _as_it_applies(attack: FoughtAttack, phase: Phase) -> FoughtAttack:
    """Some fire costs the firer nothing, whatever his half of the result says."""
    if attack.result and "/" in attack.result and all(rule.defender_only for rule in phase.rules):
        return attack._replace(result=f"{NOTHING}/{attack.result.rpartition('/')[2]}")
    return attack


def _of_a_judged_attack(judged: JudgedAttack) -> FoughtAttack:
    attack = judged.attack
    terms, likeliest = attack.terms, attack.declaration.readings[0]
    if terms.odds is None:
        terms = likeliest
    elif terms.modifier is None and likeliest.is_plain:  # it may be only a part of the modifier, but it is what he said
        terms = terms._replace(modifier=likeliest.modifier)
    listed = _as_declared(attack.phase, attack.declaration, terms)._replace(place=attack.target)
    if judged.check is None:
        return listed
    with_losses = _with_losses(listed, judged.check)
    return with_losses if judged.verdict.is_legal else with_losses._replace(result=listed.result)


def _as_declared(phase: Phase, declaration: Declaration, terms: Terms) -> FoughtAttack:
    table = course_of_play(phase.case).table
    is_rolled = _die(declaration, table) is not None
    return FoughtAttack(
        at=phase.step(declaration.rolls[-1].time if is_rolled else declaration.time),
        place=None,
        side=declaration.sites.attacker or phase.side,
        odds=None if terms.odds is None else _column_name(terms.odds, table),
        modifier=terms.modifier,
        roll=_die(declaration, table),
        result=result_as_declared(phase.case, declaration, terms),
    )


def _die(declaration: Declaration, table: CombatTable) -> int | None:
    is_known = declaration.roll_is_sure or (declaration.shares_its_rolls and len(declaration.rolls) == 1)
    rolls = totals(declaration.rolls[-1:], declaration.spare_rolls, table.dice) if is_known else ()
    return rolls[0] if rolls else None


def _column_name(odds: float, table: CombatTable) -> str:
    """Odds that are off the table are given as declared."""
    if odds > table.columns[-1]:
        return odds_name(int(odds))
    return odds_name(table.column(odds) or odds)


def _with_losses(attack: FoughtAttack, check: ResultCheck) -> FoughtAttack:
    accounted_for = set(check.changes)
    attackers = [fate for fate in check.attackers if accounted_for.intersection(fate.changes)]
    return attack._replace(
        place=check.battle.assault.target,
        result=check.battle.result,
        attacker_losses=_losses(attackers) if check.demands.attacker.costs_anything else (),
        defender_losses=_losses(check.defenders),
    )


def _losses(side: Sequence[Fate]) -> tuple[str, ...]:
    return tuple(f"{fate.unit} {'eliminated' if fate.gone else 'reduced'}" for fate in side if fate.lost)
