"""The timeline that the rules assumed, and what was played in each part of it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from vassal_umpire.adapters.reports.summary import Section, shortened
from vassal_umpire.core.case import Case
from vassal_umpire.core.events import Restacked, Rolled, Step
from vassal_umpire.core.findings import Period
from vassal_umpire.core.pieces import Piece
from vassal_umpire.core.words import count, counted_verbs, listing

_MOST_PHASES = 24  # past this, a line for each file
_MOST_FILES = 60
_MOST_DETAILED = 8  # past this many lines, the digest counts the rolls and losses without listing them
_MOST_ROLLS = 12
_MOST_NAMES = 4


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
        lines = shortened(list(_phases_by_file(played)), full, _MOST_FILES)
    return Section("Timeline assumed", [*lines, f"Taken from {listing(sources)}. The findings rely on it."])


def _phases_by_file(periods: Sequence[Period]) -> Iterator[str]:
    for file, within in groupby(periods, lambda period: period.first.file if period.first else ""):
        first, *later = (period.label for period in within)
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
    parts = list(_parts(case, full))
    detailed = full or len(parts) <= _MOST_DETAILED
    lines = []
    for label, steps in parts:
        if happenings := "; ".join(filter(None, [_pieces(case, steps, detailed), _rolls(steps, detailed)])):
            lines.append(f"{label}: {happenings}.")
    return Section("What was played, without undos", shortened(lines, full, _MOST_FILES))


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


def _pieces(case: Case, steps: Sequence[Step], detailed: bool) -> str:
    moved = flipped = entered = 0
    removed = []
    for before, after in _open_changes(case, steps):
        old, new = _if_in_play(case, before), _if_in_play(case, after)
        if old and new:
            moved += (old.place or old.spot) != (new.place or new.spot)
            flipped += old.name != new.name
        elif old:
            removed.append(old.name)
        elif new:
            entered += 1
    numbers = {"moved": moved, "entered": entered, "flipped": flipped, "left play": len(removed)}
    text = ", ".join(counted_verbs(numbers.items(), "piece"))
    return f"{text} ({listing(removed)})" if detailed and 0 < len(removed) <= _MOST_NAMES else text


def _open_changes(case: Case, steps: Sequence[Step]) -> Iterator[tuple[Piece | None, Piece | None]]:
    """Each piece that changed, as it was before these steps and after them, unless it was concealed at either end."""
    first: dict[str, Piece | None] = {}
    last: dict[str, Piece | None] = {}
    for step in steps:
        for event in step.changes:
            if not isinstance(event, Restacked) and (piece := event.before or event.after):
                first.setdefault(piece.id, event.before)
                last[piece.id] = event.after
    private = set(case.geography.private_maps)
    for id, before in first.items():
        if all(piece.face and piece.spot.map not in private for piece in (before, last[id]) if piece):
            yield before, last[id]


def _if_in_play(case: Case, piece: Piece | None) -> Piece | None:
    return piece if piece and not piece.in_deck and case.roles.of(piece.spot) == "play" else None
