"""The findings as chat lines in a copy of the log, for an opponent who has only VASSAL."""

from collections.abc import Sequence
from pathlib import Path

from vassal_umpire.adapters.reports import attacks, summary
from vassal_umpire.adapters.reports.entries import ReportEntry, entries, standing
from vassal_umpire.adapters.vassal.annotated import annotated
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Record
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import count, listing, noun_for

_MOST_STEPS_LISTED = 20


def destinations(result: Result, target: Path) -> dict[Path, Record]:
    """A file takes the copy of the last log, and a folder a copy of each."""
    if summary.warning(result):
        raise UmpireError(
            f"{target}: an annotated log is for your opponent, and with --as it could name your concealed pieces. "
            "Leave --as out"
        )
    logs = [record for record in result.case.records if record.steps]
    if not logs:
        raise UmpireError(f"{result.case.records[-1].path}: a save has no steps to annotate; give a log")
    if not target.is_dir():
        return {target: logs[-1]}
    copies = {target / f"{log.path.stem}-umpire.vlog": log for log in logs}
    if len(copies) < len({log.path for log in logs}):
        raise UmpireError(f"{target}: two of the logs have the same name, so their copies cannot share a folder")
    return copies


def render(result: Result, record: Record) -> bytes:
    own = [entry for listed in entries(result).values() for entry in listed if entry.finding.file == record.file]
    fought = attacks.by_file(result).get(record.file, [])
    lines = {0: _opening(result, own, len(fought))}
    for attack in fought:
        lines.setdefault(attack.at.number, []).append(attacks.sentence(attack))
    for entry in own:
        lines.setdefault(entry.finding.step or 0, []).extend(_lines(entry))
    return annotated(record, lines)


def _opening(result: Result, own: Sequence[ReportEntry], own_attacks: int) -> list[str]:
    coverage = result.coverage
    lines = [f"{summary.title(result)}. {summary.outcome(result)}", *coverage.failures, summary.checked(result)]
    lines += [f"Not checked: {gap}" for gap in summary.gaps(result)]
    if steps := sorted({entry.finding.step for entry in own if entry.finding.step}):
        lines.append(f"Findings appear here at {noun_for(len(steps), 'step')} {listing(steps, _MOST_STEPS_LISTED)}.")
    if own_attacks:
        lines.append(f"This log has {count(own_attacks, 'attack')}; each is shown at its step as the umpire read it.")
    if elsewhere := len(result.findings) - len(own):
        lines.append(f"Not shown: {count(elsewhere, 'finding')} in other files.")
    return [*lines, f"Game: {result.case.game}. Fingerprint: {result.fingerprint}."]


def _lines(entry: ReportEntry) -> list[str]:
    finding = entry.finding
    headline = f"{standing(finding).upper()}: {finding.message} ({finding.rule}, id {finding.id})"
    if entry.brief:
        return [headline]
    remarks = (f"{label}: {text}" for label, text in entry.remarks)
    return [headline, *(f"- {line}" for line in (*entry.working, *remarks))]
