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
from vassal_umpire.core.words import count
from vassal_umpire.plugins.europa.api import Fort, Phase, Unit, europa

PLUGIN = Plugin("minor-forts", rules=("fort-site", "fort-builder", "fort-time"), family="europa")
NO_FORT, MINOR, REGULAR = 0, 1, 2
_WORKS = ("fort", "minor-fort", "hit", "construction")
_UNMARKED = Fact("players", "when the work began", "move the turn tracker, or accept the finding")


class Site(NamedTuple):
    level: int
    forts: int
    building: bool


class Job(NamedTuple):
    began: Phase | None  # None if before the first file
    from_level: int


def _site(markers: Sequence[Unit]) -> Site:
    kinds = [marker.profile.marker for marker in markers]
    forts = kinds.count("fort") + kinds.count("minor-fort")
    level = NO_FORT if not forts else MINOR if "minor-fort" in kinds or "hit" in kinds else REGULAR
    return Site(level, forts, "construction" in kinds)


@hookimpl
def europa_fort(markers: Sequence[Unit]) -> Fort | None:
    return Fort("minor fort", bars_armour=False) if _site(markers).level == MINOR else None


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    game = europa(case)
    for place in game.history.places_with(_WORKS):
        first = _site(game.phases[0].others(place, 0))
        job = Job(None, max(NO_FORT, first.level - 1)) if first.building else None
        for phase in game.phases:
            before, after = (_site(phase.others(place, time)) for time in (phase.start, phase.end))
            fault = None
            if job is None and (
                after.level > before.level or after.forts > before.forts or after.building > before.building
            ):
                fault = _unfit_to_begin(phase, place, before, after)
                job = Job(phase if after.building else _builder_arrived(phase, place), before.level)
            if job and not fault:
                fault, job = _progress(phase, place, job, before, after)
            if fault:
                job = None
                finding = Finding(fault[0], "illegal", f"{fault[1]}.", place, phase.step(phase.end), key=phase.key)
                finding = finding._replace(citation="Moorhead house rule 14A1 (Construction Engineers)")
                unsure = phase.span.assumed or (
                    fault[0] == "fort-builder" and not phase.span.closed and len(phase.parts) == 1
                )
                yield finding._replace(severity="doubtful", missing=(_UNMARKED,)) if unsure else finding


def _unfit_to_begin(phase: Phase, place: Place, before: Site, after: Site) -> tuple[str, str] | None:
    if not after.forts:
        return None  # the work may be on an airfield or a railway
    if after.forts > 1 or "fortress" in (phase.game.terrain.of(place) or ()):
        return (
            "fort-site",
            f"A fort was put in {place}, which has a {'fort' if after.forts > 1 else 'fortress'} already",
        )
    builders = [phase.with_status(u) for u in phase.history.ever_at(place, phase.start, phase.end) if _builds(u)]
    if not builders and not phase.unknowns([place], phase.end):
        return "fort-builder", f"A fort was built in {place} with no construction unit there"
    if after.building and builders and all(unit.supply for unit in builders):
        return "fort-builder", f"{builders[0]} began a fort in {place} while out of supply"
    if (
        after.building
        and after.level == MINOR > before.level
        and phase.parts in (("movement",), ("combat",), ("exploitation",))
    ):
        return "fort-time", f"A minor fort was begun in {place} after the initial phase"
    in_place = any(map(_builds, phase.units(place, phase.start))) or phase.unknowns([place], phase.start)
    if builders and not in_place and len(phase.parts) == 1 and phase.parts != ("initial",):
        return "fort-time", f"A fort was built in {place}, but {builders[0]} came there only after the initial phase"
    return None


def _progress(
    phase: Phase, place: Place, job: Job, before: Site, after: Site
) -> tuple[tuple[str, str] | None, Job | None]:
    """Any fault, and the job if it goes on."""
    if after.level <= job.from_level and not after.building:
        return None, None
    needed = _turns_needed(phase, place, job.from_level)
    began = job.began.date if job.began else None
    elapsed = phase.date.turns_since(began) if phase.date and began else needed
    if not after.building and elapsed >= needed:
        return None, None
    if before.building and not after.building:
        direct = job.from_level == NO_FORT and after.level == REGULAR
        message = f"The fort in {place} was finished after {count(elapsed, 'turn')}; it takes {needed}"
        return None if direct else ("fort-time", message), None
    stayed = any(map(_builds, phase.units(place, phase.end))) or phase.unknowns([place], phase.end)
    if after.level > job.from_level and not stayed:
        return ("fort-builder", f"The builder left {place} before the work was done, but the fort was kept"), None
    return None, job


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


def _builds(unit: Unit) -> bool:
    return unit.profile.kind == "ground" and not unit.profile.types.isdisjoint({"construction", "engineer"})
