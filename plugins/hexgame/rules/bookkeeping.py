"""Whatever leaves the map, enters it or is turned over is explained by the rules, or is listed.

Checked: a unit that is removed, reduced or swapped for a weaker one with no combat; one that is turned back to its
stronger side, or comes onto the map, outside the phases for that; a loss that is undone in the same player turn; a fort
that is moved, or taken from a hex that nobody reached; a counter or supply marker that is changed just for an attack;
and a turn tracker that goes back over play. A unit is followed through holding boxes, masks and fresh counters.
Markers, breakdowns, and a side's own arrivals and rebuilding in their phase draw no finding.

Source: the game's sequence of play. Europa's is recalled, and was not checked against a rulebook.

Legal: in the initial phase a reinforcement enters, and a cadre is rebuilt.
Illegal: a division turns to its cadre for an exchange, and is turned back in the exploitation phase.

Not checked: whether an arrival was due or came in the right hex, and what a rebuilding cost. Where the phases are not
marked, a side's own housekeeping is allowed up to its first attack.
"""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Finding, Plugin, hookimpl
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.books.for_an_attack import CHANGED_FOR_AN_ATTACK, changed_for_attacks
from vassal_umpire.plugins.hexgame.books.ledger import ARRIVED, REMOVED, RESTORED, Entry, Ledger
from vassal_umpire.plugins.hexgame.books.phase_order import OUT_OF_ORDER, after_the_dice, wound_back
from vassal_umpire.plugins.hexgame.books.works import FORT_REMOVED, vanished
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.plugin import ENGINE
from vassal_umpire.plugins.hexgame.reconstruct import actions_by_phase
from vassal_umpire.plugins.hexgame.rules.grouping import MOST_KEPT_APART, grouped
from vassal_umpire.plugins.hexgame.turns.phase import Phase

PLUGIN = Plugin(
    "bookkeeping",
    rules=(REMOVED, RESTORED, ARRIVED, FORT_REMOVED, CHANGED_FOR_AN_ATTACK, OUT_OF_ORDER),
    family=ENGINE,
    default=True,
)
_SEQUENCE = "Sequence of play"
_OF_MANY = {
    REMOVED: "took losses that no combat accounts for",
    RESTORED: "grew stronger outside the phase for that",
    ARRIVED: "came onto the map outside the phase for that",
    FORT_REMOVED: "went from hexes that were not taken",
    CHANGED_FOR_AN_ATTACK: "were changed for an attack",
}


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    course = course_of_play(case)
    ledger = Ledger(course.absences)
    for actions in actions_by_phase(case):
        doubts: dict[str, list[Entry]] = {}
        for entry in (*ledger.enter(actions), *vanished(actions), *changed_for_attacks(actions)):
            if entry.verdict.is_illegal:
                yield _finding(actions.phase, entry)
            else:
                doubts.setdefault(entry.verdict.rule, []).append(entry)
        for rule, entries in doubts.items():
            yield from _apart_or_as_one(actions.phase, rule, entries)
    yield from _out_of_order(case)


def _out_of_order(case: Case) -> Iterator[Finding]:
    for phase in after_the_dice(actions_by_phase(case)):
        message = f"Units were moved in the {phase.parts[0]} phase again, after that turn's attacks had been rolled."
        verdict = Verdict(OUT_OF_ORDER, message, missing=(facts.players("whether the other player allowed it"),))
        yield verdict.finding(None, phase.step(phase.changes[0].time), (), _SEQUENCE, phase.key)
    for played, earlier in wound_back(course_of_play(case).phases):
        message = f"The turn went back to {earlier.date}, after pieces were moved in {played.date}."
        verdict = Verdict(OUT_OF_ORDER, message, missing=(facts.players("whether the date was only put right"),))
        yield verdict.finding(None, earlier.step(min(earlier.start + 1, earlier.end)), (), _SEQUENCE, played.key)


def _apart_or_as_one(phase: Phase, rule: str, entries: Sequence[Entry]) -> list[Finding]:
    findings = [_finding(phase, entry) for entry in entries]
    if len(findings) <= MOST_KEPT_APART:
        return findings
    subject = count(len(entries), "fort" if rule == FORT_REMOVED else "unit")
    return [grouped(findings, f"{subject} {_OF_MANY[rule]}.", [entry.summary for entry in entries])]


def _finding(phase: Phase, entry: Entry) -> Finding:
    unit, verdict = entry.unit, entry.verdict
    citation = phase.game.rules.combat.citation if verdict.rule in (REMOVED, FORT_REMOVED) else _SEQUENCE
    return verdict.finding(unit.place, phase.step(entry.time), [unit], citation, phase.key)
