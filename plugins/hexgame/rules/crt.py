"""Each attack has the odds that were declared, and its result is carried out.

Checked: attacks are read from the chat ("Attack 1512 from 1511 at 2:1", "7 Pz, 11 Pz vs 1512 is 4-1 +2",
"(3:1 -2 = AR)") and tied to their rolls. Some choice of the units within reach must give the declared odds and
modifier. Then the result: losses, exchanges, steps, that a retreat is made, and the advance. A line that can be read in
several ways convicts only if no reading is legal. A result that is typed with no roll in the log is a doubt, as are
several rolls for nothing just before an attack.

In Europa: terrain, forts, supply, support, the artillery limit, and armour and antitank effects count. The defender's
terrain limits how many attack from each hex. No unit or hex is in two attacks, and none attacks from an overstack.
An attack that is made apart from the others, in the movement or exploitation phase, is a doubt. Declared support
("+4 air", "2 DAS") is added; while a side has air or naval units, odds that need support are a doubt.

Source: the game's combat table, and in Europa Rules 9 to 11 and 14B. The meaning of Europa's results, cadres, REs and
armour effects are recalled, and were not checked against a rulebook. Its table is your own `crt.csv`, of one die or
two; without it only the 2:1 column is known.

Legal: at 2:1 a 4 is EX; the 3-6 defender is removed and the attacking division turns to its cadre.
Illegal: at 2:1 a 6 is DR, and the defender is removed though it had a free hex.

Not checked: the range and strength of air and naval support, required losses of armour and engineers, and attack
supply.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vassal_umpire.api import Case, Fact, Finding, Plugin, Setting, hookimpl
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.attack_list import list_attacks, list_untied_rolls, result_as_declared, tied_rolls
from vassal_umpire.plugins.hexgame.chat.aircraft import Aircraft
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.combat.faults import RULE as RESULT
from vassal_umpire.plugins.hexgame.combat.judge_attack import JudgedAttack
from vassal_umpire.plugins.hexgame.combat.resolution import NO_ROLL
from vassal_umpire.plugins.hexgame.combat.stray_rolls import StrayRolls, stray_rolls
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.gamefile.schema import Effect
from vassal_umpire.plugins.hexgame.plugin import ENGINE
from vassal_umpire.plugins.hexgame.reconstruct import actions_by_phase
from vassal_umpire.plugins.hexgame.rules.grouping import grouped, unmapped_as_one
from vassal_umpire.plugins.hexgame.rules.testimony import testimony
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import ids

PLUGIN = Plugin(
    "crt",
    rules=(
        "combat-odds",
        "combat-result",
        "attack-stacking",
        "result-owed",
        "attack-undeclared",
        "attack-out-of-phase",
        "stray-rolls",
    ),
    family=ENGINE,
    default=True,
    settings=(
        Setting("crt", Path, "The combat results table. crt.csv by default."),
        Setting("support-is-declared", bool, "true if the chat always names any air and naval support.", False),
    ),
)
_DECLARE = Fact("players", "the attacks' odds", "declare each in the chat before its roll, as umpire odds writes it")
_NAME_THE_HEX = Fact("players", "which hex was attacked", "give its number in the declaration")


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    course_of_play(case).table  # noqa: B018 (so that a slip in it is found before there is an attack)
    every = actions_by_phase(case)
    tied, aircraft = tied_rolls(every), Aircraft(course_of_play(case).history)
    for actions in every:
        phase = actions.phase
        case.coverage.checked["attack"] += len(actions.attacks)
        faulty = [each for each in actions.attacks if each.verdict.rule]
        yield from unmapped_as_one([_finding(each) for each in faulty if each.verdict.group != NO_ROLL], "attack")
        yield from _without_rolls([_finding(each) for each in faulty if each.verdict.group == NO_ROLL])
        yield from map(_of_stray_rolls, stray_rolls(actions.attacks, tied, aircraft))
        yield from filter(None, (_unplaced(phase, each) for each in actions.unplaced))
        if actions.undeclared:
            yield _undeclared(actions)
    yield from _out_of_phase([judged for actions in every for judged in actions.attacks])
    list_attacks(case, every)
    list_untied_rolls(case, every)


def _finding(judged: JudgedAttack) -> Finding:
    attack, verdict = judged.attack, judged.verdict
    phase, defenders, declaration = attack.phase, attack.assault.defenders, attack.declaration
    if verdict.severity == "note":
        verdict = verdict._replace(rule="result-owed", message=f"Still to be carried out. {verdict.message}")
    finding = verdict._replace(working=(*attack.working(judged.force), *verdict.working)).finding(
        attack.target,
        phase.step(max([declaration.time, *(roll.time for roll in declaration.rolls[:1])])),
        (*judged.force, *defenders),
        phase.game.citation(verdict.rule, phase.game.rules.combat.citation),
        phase.key,
        explains=[("enemy-hex", attack.target)],
    )
    return finding._replace(pieces=ids(defenders), testimony=testimony(phase, declaration))


def _without_rolls(findings: Sequence[Finding]) -> Sequence[Finding]:
    """Players who roll outside VASSAL do so for every attack."""
    if len(findings) <= 1:
        return findings
    places = listing((finding.place for finding in findings), 60)
    return [grouped(findings, f"{count(len(findings), 'attack')} {NO_ROLL}.", [f"At {places}"])]


def _of_stray_rolls(stray: StrayRolls) -> Finding:
    attack, phase = stray.before.attack, stray.before.attack.phase
    dice = listing((str(rolled.total) for _, rolled in stray.rolls), 10)
    message = f"{dice} were rolled for no declared attack, just before the one on {attack.target}."
    verdict = Verdict("stray-rolls", message, missing=(facts.players("what those rolls were for"),))
    citation = phase.game.rules.combat.citation
    return verdict.finding(attack.target, phase.step(stray.rolls[0][0]), attack.assault.defenders, citation, phase.key)


def _unplaced(phase: Phase, declaration: Declaration) -> Finding | None:
    """It matters only if its result called for something."""
    result = result_as_declared(phase.case, declaration)
    is_against_the_unknown = phase.unknowns(declaration.target.places, declaration.time)
    if result is None or declaration.may_be_talk or not phase.allows_attacks or is_against_the_unknown:
        return None
    effects = phase.game.codes.effects(result)
    if any(rule.defender_only for rule in phase.rules):
        effects = [(role, effect) for role, effect in effects if role == "defender"]
    if all(effect == Effect(advance=effect.advance) for _, effect in effects):
        return None
    message = f'The roll after "{declaration.lines[0].text}" gives {result}, and nothing on the map shows it.'
    verdict, at = Verdict(RESULT, message, missing=(_NAME_THE_HEX,)), phase.step(declaration.rolls[-1].time)
    return verdict.finding(None, at, citation=phase.game.rules.combat.citation, key=declaration.lines[0].text)


def _undeclared(actions: PhaseActions) -> Finding:
    phase = actions.phase
    places = list(dict.fromkeys(each.place for each in actions.undeclared))
    changes = [change for each in actions.undeclared for change in each.changes]
    message = f"The losses or retreats at {listing(places, 20)} have no declared attack to check."
    missing: tuple[Fact, ...] = (_DECLARE,)
    if all(hidden := [phase.may_hide(phase.side, [place]) for place in places]):
        message = f"The combat at {listing(places, 20)} cannot be checked, because the defenders are not known."
        missing = tuple(facts.counter(pieces[0]) for pieces in hidden)
    at, units = phase.step(min(change.time for change in changes)), {each.unit.id: each.unit for each in changes}
    verdict = Verdict("attack-undeclared", message, missing=missing)
    return verdict.finding(places[0], at, units.values(), phase.game.rules.combat.citation)


def _out_of_phase(attacks: Sequence[JudgedAttack]) -> Iterator[Finding]:
    """A tracker may lag or run ahead of a turn's attacks, but not of only some of them."""
    by_turn: dict[object, list[tuple[str, JudgedAttack]]] = {}
    for judged in attacks:
        phase = judged.attack.phase
        shown = course_of_play(phase.case).signals.phase_at(judged.attack.declaration.time)
        if shown and phase.span.turn and not phase.span.assumed:
            by_turn.setdefault((phase.span.turn, phase.side), []).append((shown, judged))
    for turn in by_turn.values():
        phase = turn[0][1].attack.phase
        rules = phase.span.sequence.rules
        if not any(rules[shown].attacks for shown, _ in turn):
            continue
        for shown, judged in turn:
            if rules[shown].moves and not rules[shown].attacks and not judged.verdict.is_illegal:
                message = f"{judged.attack.target} was attacked in the {shown} phase, not with the other attacks."
                stray = Verdict("attack-out-of-phase", message, missing=(phase.game.which_phase,))
                yield _finding(judged.with_verdict(stray))
