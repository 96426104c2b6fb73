"""Findings as every report lists them: by gravity, then in order of play, each with its moment and its working."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from vassal_umpire.adapters.reports.lists import folded, shortened
from vassal_umpire.adapters.reports.quotes import quotes
from vassal_umpire.core.events import Record
from vassal_umpire.core.findings import Fact, Finding
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import listing

TITLES = {"illegal": "Illegal", "doubtful": "Doubtful", "note": "Notes", "accepted": "Accepted by the players"}
_MOST_IN_FULL = 10  # of one rule's doubts or notes; an accusation always shows its working
_MOST_WORKING = 10
_MOST_FACTS = 4


class ReportEntry(NamedTuple):
    number: int
    finding: Finding
    group: str  # the file and phase
    moment: str  # within the file
    working: list[str]
    brief: bool

    @property
    def facts_shown(self) -> list[Fact]:
        facts = _wanted(self.finding)
        return facts[:_MOST_FACTS] if len(facts) > _MOST_FACTS + 1 else facts

    @property
    def remarks(self) -> list[tuple[str, str]]:
        """What follows the working, each with its label."""
        finding = self.finding
        if finding.accepted is not None:
            outcome = [("Reason", finding.accepted or "none was given")]
        else:
            outcome = [("To settle", str(fact)) for fact in self.facts_shown]
            if more := len(_wanted(finding)) - len(outcome):
                outcome.append(("To settle", f"and {more} more facts"))
        remarks = (*(("Chat", quote) for quote in quotes(finding)), ("See", finding.citation), *outcome)
        return [(label, text) for label, text in remarks if text]


def standing(finding: Finding) -> str:
    return "accepted" if finding.accepted is not None else finding.severity


def entries(result: Result, full: bool = False) -> dict[str, list[ReportEntry]]:
    """The entries under each key of TITLES that has any."""
    records = {record.file: record for record in result.case.records}
    listed: dict[str, list[ReportEntry]] = {}
    seen: Counter[tuple[str, str]] = Counter()
    ordered = sorted(result.findings, key=lambda finding: list(TITLES).index(standing(finding)))
    for number, finding in enumerate(ordered, 1):
        kind, record = standing(finding), records.get(finding.file)
        seen[kind, finding.rule] += 1
        brief = not full and kind in ("doubtful", "note") and seen[kind, finding.rule] > _MOST_IN_FULL
        group = ", ".join(filter(None, [Path(finding.file).name if len(records) > 1 else "", finding.phase]))
        moment = _moment(finding, record)
        whole = full or kind == "illegal"
        working = shortened(folded(finding.working, whole), whole, _MOST_WORKING)
        listed.setdefault(kind, []).append(ReportEntry(number, finding, group, moment, working, brief))
    return listed


def tally(listed: Sequence[ReportEntry]) -> str:
    rules = Counter(entry.finding.rule for entry in listed)
    return ", ".join(f"{rule} {number:,}" for rule, number in rules.most_common())


def _moment(finding: Finding, record: Record | None) -> str:
    if finding.step:
        return f"step {finding.step}"
    return "start of the log" if record and record.steps else "save"


def _wanted(finding: Finding) -> list[Fact]:
    """The missing facts. Hexes come by the dozen, so they share a line."""
    hexes = [fact for fact in finding.missing if fact.kind == "terrain"]
    if len(hexes) > 1:
        hexes = [hexes[0]._replace(subject=listing(fact.subject for fact in hexes))]
    return [*hexes, *(fact for fact in finding.missing if fact.kind != "terrain")]
