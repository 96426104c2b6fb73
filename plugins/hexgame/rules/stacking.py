"""No hex is over its stacking limit, or held by both sides, when a phase ends.

Checked: the game's limit, in units or stacking points. Air and naval units, markers, and pieces in holding boxes or the
dead pile do not count. Where the terrain is unknown, only a stack that is too big for every terrain is illegal. A file
that stops in mid-phase gives a doubt, to fix before the phase ends.

In Europa: each edition's slots, filled in the way best for the player; mountain and Arctic limits; Drang Nach Osten's
stacking points by date and city; and A Winter War's reduced stacking for Soviets with no Army counter.

Source: each game's stacking rule. In Europa that is Rule 8, as compared in a published history of its stacking rules.

Legal: three divisions, six battalions and two artillery regiments in a clear hex of Second Front.

Illegal: four divisions in the same hex.

Not checked: stacks that are over the limit only in the middle of a phase, and concealed units.
"""

from collections.abc import Iterable, Iterator, Sequence

from vassal_umpire.api import Case, Finding, Place, Plugin, Setting, hookimpl
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.judge_stack import OVER_THE_LIMIT, REINFORCING, counted, judge_stack
from vassal_umpire.plugins.hexgame.plugin import ENGINE
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Status, Unit

PLUGIN = Plugin(
    "stacking",
    rules=("stacking-limit", "enemy-hex"),
    family=ENGINE,
    default=True,
    settings=(
        Setting(
            "stacking.regular",
            object,
            "Your own limit: a number, or in a Europa game slots such as "
            '`[{ takes = "any", units = 3 }, { takes = "artillery", res = 2 }]`.',
        ),
    ),
)


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    course = course_of_play(case)
    course.game.plain_limit  # noqa: B018 (so that a slip in it is found before there is a stack)
    standing: dict[Place, Finding] = {}  # so that a stack left as it is makes one finding
    groups: dict[str, dict[Place, Finding]] = {}
    previous: Phase | None = None
    for phase in _phases_to_judge(course.phases):
        for place, stack in _stacks_to_judge(phase, previous, standing):
            verdict, units = judge_stack(phase, place, stack)
            verdict = verdict if verdict.rule else _with_those_concealed(phase, place, stack)
            before = standing.pop(place, None)
            if not verdict.rule:
                continue
            finding = _finding(phase, place, counted(units) if verdict.rule == OVER_THE_LIMIT else units, verdict)
            standing[place] = before if before and _is_the_same(before, finding) else finding
            if verdict.group:
                groups.setdefault(verdict.group, {})[place] = finding
            elif standing[place] is finding:
                yield finding
        previous = phase
    for group, findings in groups.items():
        yield _as_one(group, findings)


def _with_those_concealed(phase: Phase, place: Place, stack: Sequence[Unit]) -> Verdict:
    """A unit that everyone saw go under a mask is still there. It is not named, as its owner keeps it secret."""
    hidden = phase.history.concealed_after_being_seen(place, phase.end)
    if not hidden or not judge_stack(phase, place, [*stack, *hidden])[0].rule:
        return LEGAL
    message = f"{place} may be over the stacking limit, with the pieces that were concealed there."
    return Verdict(OVER_THE_LIMIT, message, missing=(facts.concealed(place),))


def _phases_to_judge(phases: Sequence[Phase]) -> Iterator[Phase]:
    """Each moment at which a phase is known to have ended, and the end of the last file."""
    judged_at = None
    for phase in phases:
        is_over = phase.span.closed or phase is phases[-1]
        may_be_no_phase = phase.is_fitted and phase is not phases[-1] and not _was_played(phase)
        if is_over and phase.end != judged_at and not (phase.leaves_unchecked("stacks") or may_be_no_phase):
            judged_at = phase.end
            yield phase


def _was_played(phase: Phase) -> bool:
    return any(change.is_move and (change.unit.side == phase.side or phase.allows_attacks) for change in phase.changes)


def _stacks_to_judge(
    phase: Phase, previous: Phase | None, suspects: Iterable[Place]
) -> Iterator[tuple[Place, list[Unit]]]:
    """All of them at first; then those that have changed. The markers count as they lie at the end of the phase."""
    if previous is None:
        stacks = phase.stacks(phase.end)
    else:
        places = phase.history.places_touched(previous.end, phase.end) | dict.fromkeys(suspects)
        stacks = {place: phase.units(place, phase.end) for place in places}
    if "overstack" in phase.case.plugins:
        statuses = phase.statuses(phase.end)
        for units in stacks.values():
            units[:] = [unit.with_status(statuses.get(unit.id, Status())) for unit in units]
    phase.case.coverage.checked["stack"] += len([units for units in stacks.values() if units])
    return iter(stacks.items())


def _is_the_same(before: Finding, now: Finding) -> bool:
    return before.rule == now.rule and set(now.pieces) <= set(before.pieces) and REINFORCING not in before.missing


def _finding(phase: Phase, place: Place, units: Sequence[Unit], verdict: Verdict) -> Finding:
    last_changes = (changes[-1] for unit in units if (changes := phase.changes_by_unit.get(unit.id)))
    time = max((change.time for change in last_changes), default=phase.start)
    return verdict.finding(place, phase.step(time), units, phase.game.rules.stacking.citation)


def _as_one(group: str, findings: dict[Place, Finding]) -> Finding:
    first = next(iter(findings.values()))
    message = f"{count(len(findings), 'stack')} {group}: {listing(sorted(map(str, findings)))}."
    return Finding(first.rule, first.severity, message, citation=first.citation, missing=first.missing)
