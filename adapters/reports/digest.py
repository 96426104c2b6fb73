"""The timeline that the rules assumed, and what was played in each part of it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from vassal_umpire.adapters.reports import housekeeping
from vassal_umpire.adapters.reports.lists import shortened
from vassal_umpire.adapters.reports.summary import Section
from vassal_umpire.core.case import Case
from vassal_umpire.core.events import Rolled, Step
from vassal_umpire.core.findings import Period
from vassal_umpire.core.words import count, listing

_MOST_PHASES = 24  # past this, a line for each file
_MOST_FILES = 60
_MOST_DETAILED = 8  # past this many lines from several files, the digest only counts
_MOST_ROLLS = 12


def course_of_play(case: Case, full: bool) -> list[Section]:
    return [_digest(case, full), _timeline(case, full)]


def _timeline(case: Case, full: bool) -> Section:
    periods = case.coverage.timeline
    played = [period for period in periods if period.first] or periods
    if not played:
        return Section("Timeline assumed", [])
    sources = list(dict.fromkeys(period.source for period in played))
    if full or len(played) <= _MOST_PHASES:
        lines = [
            period.label + _span(case, period) + (f" (from {period.source})" if len(sources) > 1 else "")
            for period in played
        ]
    else:
        lines = shortened(list(_phases_by_file(case, played)), full, _MOST_FILES)
    return Section("Timeline assumed", [*lines, f"Taken from {listing(sources)}. The findings rely on it."])


def _phases_by_file(case: Case, periods: Sequence[Period]) -> Iterator[str]:
    """A phase that runs on from one file to the next is in both."""
    order = {record.file: index for index, record in enumerate(case.records)}
    labels: dict[str, list[str]] = {}
    for period in periods:
        if period.first:
            start, end = (order.get(step.file, 0) for step in (period.first, period.last or period.first))
            for record in case.records[start : end + 1]:
                labels.setdefault(record.file, []).append(period.label)
    for file, (first, *later) in labels.items():
        reach = f"{first} to {_without_the_date(later[-1], first)} ({1 + len(later)} phases)" if later else first
        yield f"{Path(file).name}: {reach}"


def _without_the_date(label: str, earlier: str) -> str:
    """'Aug I 41 Allied combat' is 'Allied combat' after 'Aug I 41 Axis movement'. Another date is kept whole."""
    words, earlier_words = label.split(), earlier.split()
    for start in reversed(range(len(words))):
        rest = " ".join(words[start:])
        if words[:start] == earlier_words[:start] and rest[0].isupper() and not any(map(str.isdigit, rest)):
            return rest
    return label


def _digest(case: Case, full: bool) -> Section:
    parts = [(label, steps, housekeeping.happenings(case, steps)) for label, steps in _parts(case, full)]
    parts = [(label, steps, happened) for label, steps, happened in parts if happened or _rolls(steps, False)]
    detailed = full or len(case.records) == 1 or len(parts) <= _MOST_DETAILED
    lines, beneath = [], {}
    for index, (label, steps, happened) in enumerate(parts):
        lines.append(f"{label}: {'; '.join(filter(None, [housekeeping.counted(happened), _rolls(steps, detailed)]))}.")
        beneath[index] = list(housekeeping.named(happened, full)) if detailed else []
    hint = [] if detailed else ["With --full, or for one file, what entered, flipped or left is named with its hex."]
    return Section("What was played, without undos", [*shortened(lines, full, _MOST_FILES), *hint], beneath)


def _span(case: Case, period: Period) -> str:
    first, last = period.first, period.last or period.first
    if first is None or last is None:
        return ""
    name = Path(first.file).name
    if first.file != last.file:
        end = f"{Path(last.file).name} step {last.number}" if last.number else Path(last.file).name
        return f": {name} step {first.number or 1} to {end}"
    if not last.number:
        return f": up to {name}"
    start = first.number or 1
    steps = f"step {start}" if start == last.number else f"steps {start}-{last.number}"
    return f": {name} {steps}" if len(case.records) > 1 else f": {steps}"


def _parts(case: Case, full: bool) -> Iterator[tuple[str, list[Step]]]:
    """The steps that stand, by phase or else by file. What changed in a gap between logs was not seen played."""
    order = {record.file: index for index, record in enumerate(case.records)}
    starts = [((order.get(p.first.file, 0), p.first.number), p.label) for p in case.coverage.timeline if p.first]
    if len(starts) > _MOST_PHASES and not full:
        starts = []
    moments = [moment for moment, _ in starts]
    saves = {handover.later.file for handover in case.play.handovers if handover.kind == "save"}

    def label(step: Step) -> str:
        index = bisect_right(moments, (order[step.file], step.number))
        return starts[index - 1][1] if index else step.file

    for name, steps in groupby((step for step in case.play.steps if step.number or step.file in saves), label):
        yield (Path(name).name if name in order else name), list(steps)


def _rolls(steps: Sequence[Step], detailed: bool) -> str:
    rolls = [event.total for step in steps for event in step.events if isinstance(event, Rolled)]
    if not rolls:
        return ""
    return f"rolled {listing(rolls, None)}" if detailed and len(rolls) <= _MOST_ROLLS else count(len(rolls), "roll")
