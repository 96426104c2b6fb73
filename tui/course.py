"""The course of play as the screen steps through it. Time is the number of steps played."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from vassal_umpire.core.events import Moved, PhaseChanged, Rolled, Said, Step, advance
from vassal_umpire.core.pieces import Position
from vassal_umpire.core.places import Place
from vassal_umpire.core.runner import Result


class ChatRow(NamedTuple):
    time: int
    label: str
    speaker: str
    text: str


class Course:
    def __init__(self, result: Result) -> None:
        self.case = result.case
        self.steps = self.case.play.steps
        self.length = len(self.steps)
        self.has_log = any(record.steps for record in self.case.records)
        self._files = {record.file: index for index, record in enumerate(self.case.records)}
        self._order = [self._key(step) for step in self.steps]
        periods = [(self.time_of(period.first), period.label) for period in result.coverage.timeline if period.first]
        self.phases = periods or [
            (time, " ".join(event.turn))
            for time, step in enumerate(self.steps, 1)
            for event in step.events
            if isinstance(event, PhaseChanged)
        ]

    def _key(self, step: Step) -> tuple[int, int]:
        return self._files.get(step.file, 0), step.number

    def time_of(self, step: Step | None) -> int:
        """A step that was undone has the time of the one before it."""
        return bisect_right(self._order, self._key(step)) if step else self.length

    def position(self, time: int) -> Position:
        play = self.case.play
        return play.end if time >= self.length else advance(play.start, self.steps[:time])

    def phase_at(self, time: int) -> int:
        """The index in `phases`; -1 before the first."""
        return bisect_right(self.phases, time, key=lambda phase: phase[0]) - 1

    def label(self, time: int) -> str:
        step = self.steps[time - 1] if time else None
        record = self.case.records[self._files.get(step.file, 0) if step else 0]
        if not record.steps:
            return record.path.name
        where = f"Step {step.number:,} of {len(record.steps):,}" if step and step.number else "Start"
        return f"{where} · {record.path.name}" if len(self._files) > 1 else where

    def neighbour(self, time: int, times: Iterable[int], direction: int) -> int:
        """The next of some times in a direction, or else the end of the course."""
        ordered = sorted({0, *times, self.length})
        index = bisect_right(ordered, time) if direction > 0 else bisect_left(ordered, time) - 1
        return ordered[max(0, min(index, len(ordered) - 1))]

    def action(self, time: int) -> tuple[Place, ...]:
        """Where a step happened: the two ends of its move, or the one place that changed."""
        changes = self.steps[time - 1].changes if time else []
        for before, after in sorted(changes, key=lambda change: not isinstance(change, Moved)):
            if places := [piece.place for piece in (before, after) if piece and piece.place]:
                return tuple(dict.fromkeys(places))
        return ()

    def empties(self, time: int, place: Place) -> bool:
        """Whether a step of a log only takes pieces out of a place, as when an overrun's victim is removed."""
        changes = self.steps[time - 1].changes if time and self.steps[time - 1].number else []
        was = {before.id for before, _ in changes if before and before.place is place}
        now = {after.id for _, after in changes if after and after.place is place}
        return now < was

    @cached_property
    def chat(self) -> list[ChatRow]:
        lines = []
        for time, step in enumerate(self.steps, 1):
            label = str(step.number or "")
            if not step.number:
                lines.append(ChatRow(time, label, "", Path(step.file).name))
            for event in step.events:
                if isinstance(event, Said):
                    lines.append(ChatRow(time, label, event.speaker or "", event.text.strip("* ")))
                elif isinstance(event, Rolled):
                    lines.append(ChatRow(time, label, event.player, f"rolls {', '.join(map(str, event.dice))}"))
            if not lines or lines[-1].time != time:
                lines.append(ChatRow(time, label, "", self._silent(step)))
        return lines

    def _silent(self, step: Step) -> str:
        """A step for which VASSAL printed nothing. Pieces in a hand or a deck are not named."""
        for before, after in step.changes:
            piece = before or after
            if piece and piece.place and not piece.in_deck and piece.spot.map not in self.case.geography.private_maps:
                if not (before and after and before.place is after.place):
                    return f"({piece.name} {'leaves' if before else 'appears in'} {piece.place})"
                if before.face != after.face and after.face:
                    return f"({after.name} shows in {piece.place})"
        return "(no report)"
