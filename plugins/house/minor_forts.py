"""Minor forts: quicker and weaker forts, which may be upgraded.

Checked: a fort with a hit marker, or a Minor Fort counter, gives -1 and leaves armour effects alone. A hex holds one
fort, and none is built in a fortress. Work needs a construction unit, in supply, and begins in its initial phase. A
minor fort takes one turn in clear or rough and two elsewhere, and the upgrade one more. If the builder leaves early,
the fort goes or keeps its hit marker. A Construction marker shows work in hand; without one, a new fort counter is read
both as begun and as finished.

Source: the Moorhead, Minnesota house rules for Scorched Earth, after Ken Kettering's A Modest Proposal.

Legal: engineers begin a minor fort in a clear hex on Aug I, and it is finished on Aug II.

Illegal: the same in woods.

Not checked: resource points, quick construction, and the time for a regular fort built in one go, which the rule does
not give.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Place, Plugin, hookimpl
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.core.words import count
from vassal_umpire.plugins.europa.api import Fort, Phase, Unit, europa

PLUGIN = Plugin("minor-forts", rules=("fort-site", "fort-builder", "fort-time"), family="europa")
NO_FORT, MINOR, REGULAR = 0, 1, 2
_WORKS = ("fort", "minor-fort", "hit", "construction")
_CITATION = "Moorhead house rule 14A1 (Construction Engineers)"
_AFTER_THE_INITIAL_PHASE = (("movement",), ("combat",), ("exploitation",))
_UNMARKED = Fact("players", "when the work began", "move the turn tracker, or accept the finding")


class Site(NamedTuple):
    level: int
    forts: int
    building: bool


class Job(NamedTuple):
    began: Phase | None  # None if before the first file
    from_level: int


class Progress(NamedTuple):
    verdict: Verdict = LEGAL
    job: Job | None = None  # if it goes on


def _site(markers: Sequence[Unit]) -> Site:
    kinds = [marker.profile.marker for marker in markers]
    forts = kinds.count("fort") + kinds.count("minor-fort")
    if not forts:
        level = NO_FORT
    elif "minor-fort" in kinds or "hit" in kinds:
        level = MINOR
    else:
        level = REGULAR
    return Site(level, forts, building="construction" in kinds)


@hookimpl
def europa_fort(markers: Sequence[Unit]) -> Fort | None:
    return Fort("minor fort", bars_armour=False) if _site(markers).level == MINOR else None


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    game = europa(case)
    for place in game.history.places_with(_WORKS):
        yield from _check_site(game.phases, place)


def _check_site(phases: Sequence[Phase], place: Place) -> Iterator[Finding]:
    first = _site(phases[0].others(place, 0))
    job = Job(began=None, from_level=max(NO_FORT, first.level - 1)) if first.building else None
    for phase in phases:
        before, after = _site(phase.others(place, phase.start)), _site(phase.others(place, phase.end))
        verdict = LEGAL
        if job is None and _work_began(before, after):
            verdict = _judge_beginning(phase, place, before, after)
            if verdict.is_legal:
                job = Job(began=phase if after.building else _builder_arrived(phase, place), from_level=before.level)
        if job:
            verdict, job = _progress(phase, place, job, before, after)
        if not verdict.is_legal:
            yield _finding(verdict, phase, place)


def _work_began(before: Site, after: Site) -> bool:
    return after.level > before.level or after.forts > before.forts or (after.building and not before.building)


def _finding(verdict: Verdict, phase: Phase, place: Place) -> Finding:
    may_yet_be_put_right = verdict.rule == "fort-builder" and not phase.span.closed and len(phase.parts) == 1
    if phase.span.assumed or may_yet_be_put_right:
        verdict = verdict.doubted(_UNMARKED)
    return verdict.finding(place, phase.step(phase.end), citation=_CITATION, key=phase.key)


def _judge_beginning(phase: Phase, place: Place, before: Site, after: Site) -> Verdict:
    if not after.forts:
        return LEGAL  # the work may be on an airfield or a railway
    if after.forts > 1:
        return Verdict("fort-site", f"A fort was put in {place}, which has a fort already.")
    if "fortress" in (phase.game.terrain.of(place) or ()):
        return Verdict("fort-site", f"A fort was put in {place}, which has a fortress already.")
    builders = [phase.with_status(u) for u in phase.history.ever_at(place, phase.start, phase.end) if _builds(u)]
    verdict = _judge_builders(phase, place, builders, after)
    return _judge_timing(phase, place, builders, before, after) if verdict.is_legal else verdict


def _judge_builders(phase: Phase, place: Place, builders: Sequence[Unit], after: Site) -> Verdict:
    if not builders and not phase.unknowns([place], phase.end):
        return Verdict("fort-builder", f"A fort was built in {place} with no construction unit there.")
    if after.building and builders and all(unit.supply for unit in builders):
        return Verdict("fort-builder", f"{builders[0]} began a fort in {place} while out of supply.")
    return LEGAL


def _judge_timing(phase: Phase, place: Place, builders: Sequence[Unit], before: Site, after: Site) -> Verdict:
    began_a_minor_fort = after.building and before.level == NO_FORT and after.level == MINOR
    if began_a_minor_fort and phase.parts in _AFTER_THE_INITIAL_PHASE:
        return Verdict("fort-time", f"A minor fort was begun in {place} after the initial phase.")
    is_a_later_phase = len(phase.parts) == 1 and phase.parts != ("initial",)
    if builders and is_a_later_phase and not _may_hold_a_builder(phase, place, phase.start):
        message = f"A fort was built in {place}, but {builders[0]} came there only after the initial phase."
        return Verdict("fort-time", message)
    return LEGAL


def _progress(phase: Phase, place: Place, job: Job, before: Site, after: Site) -> Progress:
    has_risen = after.level > job.from_level
    if not after.building:
        needed = _turns_needed(phase, place, job.from_level)
        elapsed = _turns_worked(phase, job)
        if not has_risen or elapsed is None or elapsed >= needed:
            return Progress()  # given up, or finished in good time
        if before.building:
            if job.from_level == NO_FORT and after.level == REGULAR:
                return Progress()  # the rule gives no time for a regular fort built in one go
            message = f"The fort in {place} was finished after {count(elapsed, 'turn')}; it takes {needed}."
            return Progress(Verdict("fort-time", message))
    if has_risen and not _may_hold_a_builder(phase, place, phase.end):
        message = f"The builder left {place} before the work was done, but the fort was kept."
        return Progress(Verdict("fort-builder", message))
    return Progress(job=job)


def _turns_worked(phase: Phase, job: Job) -> int | None:
    if phase.date and job.began and job.began.date:
        return phase.date.turns_since(job.began.date)
    return None


def _turns_needed(phase: Phase, place: Place, from_level: int) -> int:
    features = phase.game.terrain.of(place)
    return 1 if from_level == MINOR or features is None or features <= {"clear", "rough"} else 2


def _builder_arrived(phase: Phase, place: Place) -> Phase | None:
    """The earliest phase in which work can have begun, for a fort counter that appears with no Construction marker."""
    while any(map(_builds, phase.units(place, phase.start))):
        if phase.previous is None:
            return None
        phase = phase.previous
    return phase


def _may_hold_a_builder(phase: Phase, place: Place, time: int) -> bool:
    return any(map(_builds, phase.units(place, time))) or bool(phase.unknowns([place], time))


def _builds(unit: Unit) -> bool:
    return unit.profile.kind == "ground" and not unit.profile.types.isdisjoint({"construction", "engineer"})
