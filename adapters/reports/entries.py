"""Findings as every report lists them: by gravity, then in order of play, each with its moment and nearest chat."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from vassal_umpire.adapters.reports.summary import shortened
from vassal_umpire.core.events import Record, Said
from vassal_umpire.core.findings import Finding
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import listing

TITLES = {"illegal": "Illegal", "doubtful": "Doubtful", "note": "Notes", "accepted": "Accepted by the players"}
_MOST_IN_FULL = 10  # of one rule's doubts or notes; an accusation always shows its working
_MOST_WORKING = 25
_MOST_FACTS = 4
_LONGEST_CHAT = 200


class ReportEntry(NamedTuple):
    number: int
    finding: Finding
    group: str  # the file and phase
    moment: str  # within the file
    chat: str
    working: list[str]
    brief: bool

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """What follows the working, each with its label."""
        finding = self.finding
        if finding.accepted is not None:
            outcome = [("Reason", finding.accepted or "none was given")]
        else:
            outcome = [("To settle", line) for line in _wanted(finding)]
        remarks = (("See", finding.citation), *outcome, ("Nearest chat", self.chat))
        return [(label, text) for label, text in remarks if text]


def standing(finding: Finding) -> str:
    return "accepted" if finding.accepted is not None else finding.severity


def entries(result: Result, full: bool = False) -> dict[str, list[ReportEntry]]:
    """The entries under each key of TITLES that has any."""
    records = {record.file: record for record in result.case.records}
    chats = {file: _Chat(records[file]) for file in {finding.file for finding in result.findings} if file in records}
    listed: dict[str, list[ReportEntry]] = {}
    seen: Counter[tuple[str, str]] = Counter()
    ordered = sorted(result.findings, key=lambda finding: list(TITLES).index(standing(finding)))
    for number, finding in enumerate(ordered, 1):
        kind, record = standing(finding), records.get(finding.file)
        seen[kind, finding.rule] += 1
        brief = not full and kind in ("doubtful", "note") and seen[kind, finding.rule] > _MOST_IN_FULL
        group = ", ".join(filter(None, [Path(finding.file).name if len(records) > 1 else "", finding.phase]))
        moment = f"step {finding.step}" if finding.step else "start of the log" if record and record.steps else "save"
        chat = chats[finding.file].nearest(finding.step or 0) if record else ""
        working = shortened(list(finding.working), full or kind == "illegal", _MOST_WORKING)
        listed.setdefault(kind, []).append(ReportEntry(number, finding, group, moment, chat, working, brief))
    return listed


def tally(listed: Sequence[ReportEntry]) -> str:
    rules = Counter(entry.finding.rule for entry in listed)
    return ", ".join(f"{rule} {number:,}" for rule, number in rules.most_common())


def _wanted(finding: Finding) -> list[str]:
    """The missing facts. Hexes come by the dozen, so they share a line."""
    hexes = [fact for fact in finding.missing if fact.kind == "terrain"]
    if len(hexes) > 1:
        hexes = [hexes[0]._replace(subject=listing(fact.subject for fact in hexes))]
    lines = [str(fact) for fact in (*hexes, *(fact for fact in finding.missing if fact.kind != "terrain"))]
    if len(lines) > _MOST_FACTS + 1:
        lines[_MOST_FACTS:] = [f"and {len(lines) - _MOST_FACTS} more facts"]
    return lines


class _Chat:
    """What the players typed in one file and did not take back."""

    def __init__(self, record: Record) -> None:
        self._lines = [
            (step.number, event)
            for step in record.played
            for event in step.events
            if isinstance(event, Said) and event.speaker is not None and event.text
        ]

    def nearest(self, number: int) -> str:
        after = bisect_left(self._lines, number, key=lambda line: line[0])
        around = self._lines[max(after - 1, 0) : after + 1]
        if not around:
            return ""
        at, said = min(around, key=lambda line: abs(line[0] - number))
        text = said.text if len(said.text) <= _LONGEST_CHAT else said.text[:_LONGEST_CHAT] + "..."
        return f'"{text}" ({said.speaker or "a player"}, step {at})'
