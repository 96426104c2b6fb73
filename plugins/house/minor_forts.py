"""Minor forts: quicker and weaker forts, which may be upgraded.

Checked: a fort with a hit marker, or a Minor Fort counter, gives -1 and leaves armour effects alone. A hex holds one
fort, and none is built in a fortress or fortified area. Work needs a construction unit, in supply and not in an
overstack, and begins in its initial phase. A minor fort takes one turn in clear or rough and two elsewhere, and the
upgrade one more. If the builder leaves early, the fort goes or keeps its hit marker, even if another takes his place.
A Construction marker shows work in hand; without one, a new fort counter is read both as begun and as finished.

Source: the Moorhead, Minnesota house rules for Scorched Earth, after Ken Kettering's A Modest Proposal.

Legal: engineers begin a minor fort in a clear hex on Aug I, and it is finished on Aug II.

Illegal: the same in woods.

Not checked: resource points, and the terms of quick construction. A regular fort that is finished sooner than a minor
fort and its upgrade is a doubt.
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
_NO_SITES = {"fortress", "fortified area"}
_QUICK = Fact("players", "whether it was built by quick construction", "accept the finding if it was")
_UNMARKED = Fact("players", "when the work began", "move the turn tracker, or accept the finding")


class Site(NamedTuple):
    level: int
    forts: int
    building: bool


class Job(NamedTuple):
    crew: frozenset[str]  # the builders that have been there throughout
    from_level: int
    began: Phase | None = None  # None if before the first file
    idle_turns: int = 0  # 1 if the crew came after that turn's initial phase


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
    job = Job(_crew(phases[0], place), max(NO_FORT, first.level - 1)) if first.building else None
    last_finished: Phase | None = None
    for phase in phases:
        before, after = _site(phase.others(place, phase.start)), _site(phase.others(place, phase.end))
        verdict = LEGAL
        if job is None and _work_began(before, after):
            verdict = _judge_beginning(phase, place, before, after)
            if verdict.is_legal:
                job = _new_job(phase, place, before, after, last_finished)
        if job:
            verdict, job = _progress(phase, place, job, before, after)
            if job is None and after.level:
                last_finished = phase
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
    ground = {*(phase.game.terrain.of(place) or ()), *(each.profile.marker for each in phase.others(place, phase.end))}
    if after.forts > before.forts and (works := ground & _NO_SITES):
        return Verdict("fort-site", f"A fort was put in {place}, which has a {min(works)} already.")
    builders = _builders(phase, place)
    verdict = _judge_builders(phase, place, builders, before, after)
    return _judge_timing(phase, place, builders, before, after) if verdict.is_legal else verdict


def _judge_builders(phase: Phase, place: Place, builders: Sequence[Unit], before: Site, after: Site) -> Verdict:
    if not builders:
        if phase.unknowns([place], phase.end):
            return LEGAL
        return Verdict("fort-builder", f"A fort was built in {place} with no construction unit there.")
    if all(unit.overstacked for unit in builders):
        return Verdict("fort-builder", f"{builders[0]} worked on a fort in {place} while in an overstack.")
    turns_ago = 0 if after.building else _turns_needed(phase, place, before.level, after.level)
    if all(unit.supply > turns_ago for unit in builders):
        return Verdict("fort-builder", f"{builders[0]} began a fort in {place} while out of supply.")
    return LEGAL


def _judge_timing(phase: Phase, place: Place, builders: Sequence[Unit], before: Site, after: Site) -> Verdict:
    began_a_minor_fort = after.building and before.level == NO_FORT and after.level == MINOR
    if began_a_minor_fort and phase.parts in _AFTER_THE_INITIAL_PHASE:
        return Verdict("fort-time", f"A minor fort was begun in {place} after the initial phase.")
    is_a_later_phase = len(phase.parts) == 1 and phase.parts != ("initial",)
    was_manned = any(map(_builds, phase.units(place, phase.start))) or phase.unknowns([place], phase.start)
    if builders and is_a_later_phase and not was_manned:
        message = f"A fort was built in {place}, but {builders[0]} came there only after the initial phase."
        return Verdict("fort-time", message)
    return LEGAL


def _new_job(phase: Phase, place: Place, before: Site, after: Site, last_finished: Phase | None) -> Job:
    """Work that no Construction marker showed can have begun when a builder came, or finished his last job."""
    crew = _crew(phase, place)
    if after.building:
        return Job(crew, before.level, phase)
    while phase is not last_finished and (there := [u for u in phase.units(place, phase.start) if u.id in crew]):
        if phase.previous is None:
            return Job(crew, before.level)
        phase = phase.previous
        has_marched_in = not any(unit.id in crew for unit in phase.units(place, phase.start))
        if has_marched_in and phase.side == there[0].side and phase.parts in _AFTER_THE_INITIAL_PHASE:
            return Job(crew, before.level, phase, idle_turns=1)
    return Job(crew, before.level, phase)


def _progress(phase: Phase, place: Place, job: Job, before: Site, after: Site) -> Progress:
    has_risen = after.level > job.from_level
    if not after.building:
        needed = _turns_needed(phase, place, job.from_level, after.level)
        elapsed = _turns_worked(phase, job)
        if not has_risen or elapsed is None or elapsed >= needed:
            return Progress()  # given up, or finished in good time
        if before.building or job.from_level == MINOR:  # the hit marker stays until an upgrade is done
            message = f"The fort in {place} was finished after {count(elapsed, 'turn')}; it takes {needed}."
            may_be_quick = after.level == REGULAR and (job.from_level == NO_FORT or len(job.crew) > 1)
            return Progress(Verdict("fort-time", message, missing=(_QUICK,) if may_be_quick else ()))
    if crew := _still_at_work(phase, place, job.crew):
        return Progress(job=job._replace(crew=crew))
    if phase.unknowns([place], phase.end):
        return Progress(job=job)
    message = f"The builder left {place} before the work was done, but the fort was kept."
    return Progress(Verdict("fort-builder", message) if has_risen else LEGAL)


def _turns_worked(phase: Phase, job: Job) -> int | None:
    if phase.date and job.began and job.began.date:
        return max(phase.date.turns_since(job.began.date) - job.idle_turns, 0)
    return None


def _turns_needed(phase: Phase, place: Place, from_level: int, to_level: int) -> int:
    features = phase.game.terrain.of(place)
    for_a_minor_fort = 1 if features is None or features <= {"clear", "rough"} else 2
    return (for_a_minor_fort if from_level == NO_FORT else 0) + (to_level == REGULAR)


def _builders(phase: Phase, place: Place) -> list[Unit]:
    """Supply is judged in the initial phase, so there the markers count as they lie when it ends."""
    builders = [phase.with_status(u) for u in phase.history.ever_at(place, phase.start, phase.end) if _builds(u)]
    if not (builders and phase.parts == ("initial",)):
        return builders
    judged = phase.statuses(phase.end)
    return [unit._replace(supply=judged[unit.id].supply if unit.id in judged else 0) for unit in builders]


def _crew(phase: Phase, place: Place) -> frozenset[str]:
    """Those that can have begun work: a unit that marches in later is no relief for them."""
    builders = frozenset(unit.id for unit in _builders(phase, place) if not unit.overstacked)
    marched_in = {change.unit.id for change in phase.changes if change.is_move and change.destination is place}
    at_first = {unit.id for unit in phase.units(place, phase.start)}
    return builders - (marched_in - at_first) or builders


def _still_at_work(phase: Phase, place: Place, crew: frozenset[str]) -> frozenset[str]:
    """A counter that is put down in place of a builder's, or turned up there, may be the same unit."""
    there = {unit.id for unit in phase.units(place, phase.end) if _builds(unit)}
    is_swapped = any(change.unit.id in crew and change.destination is None for change in phase.changes)
    if not crew or phase.unknowns([place], phase.start):
        return frozenset(there)
    put_down = {change.unit.id for change in phase.changes if change.origin is None} if is_swapped else set()
    return frozenset(there & (crew | put_down))


def _builds(unit: Unit) -> bool:
    return unit.profile.kind == "ground" and not unit.profile.types.isdisjoint({"construction", "engineer"})
