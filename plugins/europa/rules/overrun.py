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
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.counters.units import ids, names
from vassal_umpire.plugins.europa.overruns.overrun_verdict import OverrunVerdict
from vassal_umpire.plugins.europa.proceedings import proceedings
from vassal_umpire.plugins.europa.rules.grouping import unmapped_as_one
from vassal_umpire.plugins.europa.turns.history import Hop
from vassal_umpire.plugins.europa.turns.phase import Phase

PLUGIN = Plugin(
    "overrun",
    rules=("overrun-odds", "overrun-cost", "overrun-stacking", "unit-removed"),
    family="europa",
    default=True,
    settings=(Setting("overrun", dict, '`costs`, by odds: `{ "10:1" = [2, 3], "12:1" = [1, 2] }`, German c/m first.'),),
)
_UNPAID = ("overrun-cost", "exploitation-unit")
_MOVES = ("movement-allowance", "zoc-cost", "prohibited-terrain", "exploitation-unit")
CITATION = "Rule 13 (Overruns)"


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    for proceeding in proceedings(case):
        phase = proceeding.phase
        case.coverage.checked["overrun"] += len(proceeding.overruns)
        yield from unmapped_as_one([_finding(each) for each in proceeding.overruns if each.severity], "overrun")
        for hop in proceeding.removals:
            message = f"{hop.unit} was taken from {hop.origin} in the enemy's phase, while other units stayed."
            yield _about(phase, hop, "unit-removed", message)._replace(missing=(facts.WHY_REMOVED,))
        yield from filter(None, (_evasion(phase, hop) for hop in proceeding.evasions))


def _finding(verdict: OverrunVerdict) -> Finding:
    overrun, units = verdict.overrun, (*verdict.force, *verdict.overrun.assault.defenders)
    journeys = filter(None, (overrun.march.journeys.get(unit.id) for unit in verdict.force))
    ends = {journey.destination for journey in journeys} if verdict.rule in _UNPAID else set()
    explains = [(rule, place) for place in ends for rule in _MOVES]
    assert verdict.severity is not None
    return Finding(
        "result-owed" if verdict.severity == "note" else verdict.rule,
        verdict.severity,
        verdict.message,
        overrun.target,
        overrun.phase.step(min(overrun.time + 1, overrun.phase.end)),
        names(units),
        ids(overrun.assault.defenders),
        CITATION,
        verdict.working,
        verdict.missing,
        verdict.path,
        overrun.phase.key,
        (
            *explains,
            ("enemy-hex", overrun.target),
            *([("stacking-limit", overrun.target)] * (verdict.rule == "overrun-stacking")),
        ),
    )


def _evasion(phase: Phase, hop: Hop) -> Finding | None:
    allowed = phase.case.settings["retreat.before-overrun"]
    message = (
        f"{hop.unit} retreated from {hop.origin} to {hop.destination} in the enemy's phase, as if before an overrun"
    )
    if allowed is None:
        missing = facts.setting("retreat.before-overrun", '["cavalry"]')
        return _about(phase, hop, "movement-allowance", f"{message}.")._replace(missing=(missing,))
    if hop.unit.profile.types.isdisjoint(allowed):
        may = f"only {listing(allowed)} units may" if allowed else "no unit may"
        return _about(phase, hop, "movement-allowance", f"{message}, but {may}.")._replace(severity="illegal")
    return None


def _about(phase: Phase, hop: Hop, rule: str, message: str) -> Finding:
    place, unit = hop.destination or hop.origin, hop.unit
    return Finding(
        rule, "doubtful", message, place, phase.step(hop.time), (unit.name,), (unit.id,), CITATION, key=phase.key
    )
