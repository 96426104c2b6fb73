"""The timeline that the rules assumed, and what was played in each part of it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from vassal_umpire.adapters.reports.summary import Section, shortened
from vassal_umpire.core.case import Case
from vassal_umpire.core.events import PIECE_EVENTS, Restacked, Rolled, Step
from vassal_umpire.core.findings import Period
from vassal_umpire.core.pieces import Piece
from vassal_umpire.core.words import count, listing

_MOST_PHASES = 24  # past this, a line for each file
_MOST_FILES = 60
_MOST_ROLLS = 12
_MOST_NAMES = 4


def course_of_play(case: Case, full: bool) -> list[Section]:
    return [_digest(case, full), _timeline(case, full)]


def _timeline(case: Case, full: bool) -> Section:
    periods = case.coverage.timeline
    played = [period for period in periods if period.first] or periods
    sources = list(dict.fromkeys(period.source for period in played))
    if full or len(played) <= _MOST_PHASES:
        lines = [
            period.label + _span(case, period) + (f" (from {period.source})" if len(sources) > 1 else "")
            for period in played
        ]
    else:
        lines = []
        for file, within in groupby(played, lambda period: period.first.file if period.first else ""):
            labels = [period.label for period in within]
            reach = f"{labels[0]} to {labels[-1]} ({len(labels)} phases)" if len(labels) > 1 else labels[0]
            lines.append(f"{Path(file).name}: {reach}")
        lines = shortened(lines, full, _MOST_FILES)
    origin = [f"Taken from {listing(sources)}. The findings rely on it."] if lines else []
    return Section("Timeline assumed", lines + origin)


def _digest(case: Case, full: bool) -> Section:
    lines = [f"{label}: {what}." for label, steps in _parts(case, full) if (what := _happenings(case, steps))]
    return Section("What was played, without undos", shortened(lines, full, _MOST_FILES))


def _span(case: Case, period: Period) -> str:
    first, last = period.first, period.last or period.first
    if first is None or last is None:
        return ""
    name = Path(first.file).name
    if first.file != last.file:
        return f": {name} step {first.number or 1} to {Path(last.file).name}" + f" step {last.number}" * bool(
            last.number
        )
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


def _happenings(case: Case, steps: Sequence[Step]) -> str:
    first: dict[str, Piece | None] = {}
    last: dict[str, Piece | None] = {}
    rolls = []
    for step in steps:
        for event in step.events:
            if isinstance(event, Rolled):
                rolls.append(event.total)
            elif isinstance(event, PIECE_EVENTS) and not isinstance(event, Restacked):
                piece = event.before or event.after
                assert piece is not None
                first.setdefault(piece.id, event.before)
                last[piece.id] = event.after
    private = set(case.geography.private_maps)

    def in_play(piece: Piece | None) -> Piece | None:
        return piece if piece and not piece.in_deck and case.roles.of(piece.spot) == "play" else None

    moved = changed = entered = 0
    removed = []
    for id, before in first.items():
        if any(piece and (piece.face is None or piece.spot.map in private) for piece in (before, last[id])):
            continue
        old, new = in_play(before), in_play(last[id])
        if old and new:
            moved += (old.place or old.spot) != (new.place or new.spot)
            changed += old.name != new.name
        elif old:
            removed.append(old.name)
        elif new:
            entered += 1
    numbers = {"moved": moved, "entered play": entered, "flipped": changed, "left play": len(removed)}
    parts = [(number, verb) for verb, number in numbers.items() if number]
    pieces = ", ".join(f"{f'{n:,}' if i else count(n, 'piece')} {verb}" for i, (n, verb) in enumerate(parts))
    if 0 < len(removed) <= _MOST_NAMES:
        pieces += f" ({listing(removed)})"
    dice = count(len(rolls), "roll") if len(rolls) > _MOST_ROLLS else f"rolled {listing(rolls, _MOST_ROLLS)}"
    return "; ".join(filter(None, [pieces, dice if rolls else ""]))
