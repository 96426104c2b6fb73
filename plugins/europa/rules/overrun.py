"""Enemy units leave the map during movement only by a legal overrun.

Checked: some force could reach one hex next to the victim, pay to enter its hex and for the overrun, and go on to
where each unit ended; within the stacking limit of the victim's hex; at 10:1 or better, with terrain, supply, support
and the artillery limit, and no air or naval support. The victim's ZOC is gone at that instant, the advance is
optional, a defence of nothing is 12:1, and no cadre is left. Units that land or drop in the hex overrun it from within.
Every unit that could have taken part is tried, and one that makes several overruns must pay for them all.

Source: Second Front, Rule 13, with the worked examples of the magazine article on it.

Legal: a 10-10 panzer division overruns an unsupported 2-8 brigade, which defends with 1.

Illegal: it overruns a self-supported 2-8* brigade, at 5:1.

Not checked: which units may retreat before an overrun (Rule 9I), unless `retreat.before-overrun` lists them; and
undeclared overruns in a turn whose phases are not marked, which are doubtful at most.
"""

from collections.abc import Iterator

from vassal_umpire.api import Case, Finding, Plugin, Setting, hookimpl
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa.overruns.judged import JudgedOverrun
from vassal_umpire.plugins.europa.overruns.reconstruct import overruns_of
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.faults import RULE as RESULT
from vassal_umpire.plugins.hexgame.reconstruct import actions_by_phase
from vassal_umpire.plugins.hexgame.rules.grouping import unmapped_as_one
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import ids

PLUGIN = Plugin(
    "overrun",
    rules=("overrun-odds", "overrun-cost", "overrun-stacking", "unit-removed"),
    family="europa",
    default=True,
    settings=(Setting("overrun", dict, '`costs`, by odds: `{ "10:1" = [2, 3], "12:1" = [1, 2] }`, German c/m first.'),),
)
_UNPAID = ("overrun-cost", "exploitation-unit")
_MOVES = ("movement-allowance", "zoc-cost", "prohibited-terrain", "exploitation-unit")
_CITATION = "Rule 13 (Overruns)"


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    for actions in actions_by_phase(case):
        phase, overruns = actions.phase, overruns_of(actions)
        case.coverage.checked["overrun"] += len(overruns.judged)
        yield from unmapped_as_one([_finding(each) for each in overruns.judged if each.verdict.rule], "overrun")
        for removal in overruns.removals:
            message = f"{removal.unit} was taken from {removal.origin} in the enemy's phase, while other units stayed."
            yield _about(phase, removal, Verdict("unit-removed", message, missing=(facts.WHY_REMOVED,)))
        for evasion in overruns.evasions:
            if verdict := _of_an_evasion(phase, evasion):
                yield _about(phase, evasion, verdict)


def _finding(judged: JudgedOverrun) -> Finding:
    overrun, verdict = judged.overrun, judged.verdict
    phase, victims = overrun.phase, overrun.assault.defenders
    explains = [("enemy-hex", overrun.target)]
    if verdict.rule in _UNPAID:
        journeys = filter(None, (overrun.movement.journeys.get(unit.id) for unit in judged.force))
        explains += [(rule, journey.destination) for journey in journeys for rule in _MOVES]
    if verdict.rule == "overrun-stacking":
        explains.append(("stacking-limit", overrun.target))
    if verdict.severity == "note":
        verdict = verdict._replace(rule="result-owed")
    at = phase.step(min(overrun.time + 1, phase.end))
    finding = verdict.finding(overrun.target, at, (*judged.force, *victims), _CITATION, phase.key, explains)
    # An overrun that needs no roll is shown by the pieces alone.
    told = overrun.declaration if overrun.declaration and (judged.check or verdict.rule == RESULT) else None
    return finding._replace(pieces=ids(victims), testimony=(phase.step(told.time),) if told else ())


def _of_an_evasion(phase: Phase, step: UnitChange) -> Verdict | None:
    allowed = phase.case.settings["retreat.before-overrun"]
    what = (
        f"{step.unit} retreated from {step.origin} to {step.destination} in the enemy's phase, as if before an overrun"
    )
    if allowed is None:
        return Verdict(
            "movement-allowance", f"{what}.", missing=(facts.setting("retreat.before-overrun", '["cavalry"]'),)
        )
    if step.unit.profile.types.isdisjoint(allowed):
        may = f"only {listing(allowed)} units may" if allowed else "no unit may"
        return Verdict("movement-allowance", f"{what}, but {may}.")
    return None


def _about(phase: Phase, change: UnitChange, verdict: Verdict) -> Finding:
    place = change.destination or change.origin
    return verdict.finding(place, phase.step(change.time), [change.unit], _CITATION, phase.key)
