"""The ids of findings, and the rulings that let some of them stand."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vassal_umpire.core.findings import Coverage, Finding
from vassal_umpire.core.words import count, fold, listing

# Release 0.1.0 gave these no key, so one id stood for every such finding on the same pieces.
_ONCE_WITHOUT_A_KEY = ("log-gap", "unit-altered")
_MOST_IDS = 5


class Ruling(NamedTuple):
    reason: str
    finding: str = ""  # its message when it was accepted


class Rulings(NamedTuple):
    by_id: Mapping[str, Ruling] = {}
    path: Path | None = None


NO_RULINGS = Rulings()


def digest(*parts: object) -> str:
    # A leading letter keeps a spreadsheet from taking the id for a number.
    return "u" + hashlib.sha256(repr(parts).encode()).hexdigest()[:7]


def ids(findings: Sequence[Finding]) -> list[str]:
    """An id leaves out the step and the wording, so that a ruling still holds when those change."""
    seen: Counter[str] = Counter()
    found = []
    for finding in findings:
        where = finding.place and (finding.place.map, finding.place.name)
        identity = repr((finding.rule, where, sorted(finding.pieces), finding.key))
        seen[identity] += 1
        found.append(digest(identity, seen[identity]))
    return found


def let_stand(findings: Sequence[Finding], rulings: Rulings, coverage: Coverage) -> list[Finding]:
    """The findings with the accepted ones as notes. The coverage says what the verdict owes to that."""
    former_ids = ids([each._replace(key="") if each.rule in _ONCE_WITHOUT_A_KEY else each for each in findings])
    used: set[str] = set()
    judged, excused = [], []
    for finding, former in zip(findings, former_ids, strict=True):
        id = finding.id if finding.id in rulings.by_id else former
        ruling = rulings.by_id.get(id)
        if ruling is None or (id != finding.id and not _was_made_for(ruling, finding)):
            judged.append(finding)
            continue
        used.add(id)
        judged.append(finding._replace(severity="note", accepted=ruling.reason))
        if finding.severity != "note":
            excused.append(finding._replace(accepted=ruling.reason))
    if stale := sorted(rulings.by_id.keys() - used):
        coverage.notes.append(f"Rulings that match no finding in these files: {listing(stale, _MOST_IDS)}.")
    if excused:
        coverage.not_checked.insert(0, _caveat(excused, rulings))  # first, since a long list is cut short
    return judged


def _was_made_for(ruling: Ruling, finding: Finding) -> bool:
    """A gap's message names its two files before the colon."""
    return not ruling.finding or fold(ruling.finding.partition(":")[0]) == fold(finding.message.partition(":")[0])


def _caveat(excused: Sequence[Finding], rulings: Rulings) -> str:
    severities = Counter(finding.severity for finding in excused)
    without = listing(f"{number:,} more {severity}" for severity, number in sorted(severities.items(), reverse=True))
    text = f"Whether both players agreed to {count(len(excused), 'ruling')} in {rulings.path or 'the rulings'}."
    text += f" With no rulings there would be {without}."
    if unexplained := [finding.id for finding in excused if not finding.accepted]:
        text += f" No reason is given for {listing(unexplained, _MOST_IDS)}."
    return text
