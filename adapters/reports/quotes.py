"""The line of chat that bears on a finding, if there is one."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from vassal_umpire.core.events import Record, Said
from vassal_umpire.core.findings import Finding

_REACH = 30  # steps either way; further off, a line that names the hex is likely about other play there
_SHORTEST_NAME = 3  # a unit called 2 would be found in every '2:1'
_LONGEST_QUOTE = 200


class _TypedLine(NamedTuple):
    step: int
    speaker: str
    text: str


class Quotes:
    """What the players typed in one file and did not take back."""

    def __init__(self, record: Record) -> None:
        self._lines = [
            _TypedLine(step.number, event.speaker, event.text)
            for step in record.played
            for event in step.events
            if isinstance(event, Said) and event.speaker is not None and event.text
        ]

    def about(self, finding: Finding) -> str:
        """The nearest line that names one of its places or units, else one typed just before or after its step."""
        step = finding.step
        if step is None:  # nothing in a log was said about what came before it
            return ""
        nearby = sorted(self._within(step, _REACH), key=lambda line: abs(line.step - step))
        names = _names_in(finding)
        naming = [line for line in nearby if _mentions(line.text, names)]
        adjacent = [line for line in nearby if abs(line.step - step) <= 1]
        if not (naming or adjacent):
            return ""
        line = (naming or adjacent)[0]
        text = line.text if len(line.text) <= _LONGEST_QUOTE else line.text[:_LONGEST_QUOTE] + "..."
        # A rule that relies on a line quotes it itself.
        if any(f'"{line.text}"' in part for part in (finding.message, *finding.working)):
            return ""
        return f'"{text}" ({line.speaker or "a player"}, step {line.step})'

    def _within(self, step: int, reach: int) -> list[_TypedLine]:
        first = bisect_left(self._lines, step - reach, key=lambda line: line.step)
        last = bisect_right(self._lines, step + reach, key=lambda line: line.step)
        return self._lines[first:last]


def _names_in(finding: Finding) -> list[str]:
    """Its units, its place and the ends of its path. The hexes between may be only the umpire's guess."""
    places = [place for place in (finding.place, *finding.path[:1], *finding.path[-1:]) if place]
    names = (*finding.units, *(place.name for place in places))
    return [name.casefold() for name in names if len(name) >= _SHORTEST_NAME]


def _mentions(text: str, names: list[str]) -> bool:
    text = text.casefold()
    return any(name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) for name in names)
