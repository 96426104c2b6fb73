"""A result as plain text, wrapped for an e-mail."""

import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from vassal_umpire.adapters.reports import attacks, summary
from vassal_umpire.adapters.reports.digest import course_of_play
from vassal_umpire.adapters.reports.entries import TITLES, ReportEntry, entries, tally
from vassal_umpire.adapters.reports.summary import Section
from vassal_umpire.core.findings import Fact, FoughtAttack
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import printable

WIDTH = 72  # leaves room for a reply's quotation marks
_LONG_LIST = 10
_WIDEST_COLUMN = 10  # a longer cell pushes the rest of its own row along
_DEEPEST_INDENT = 40  # of losses that run on to another line


def render(result: Result, full: bool = False) -> str:
    """`full` shortens no list."""
    listed = entries(result, full)
    blocks = [
        _wrap(summary.warning(result)),
        _heading(summary.title(result), "="),
        [*_wrap(summary.outcome(result)), *_wrap(summary.scope(result))],
        _section(summary.failures(result)),
    ]
    for kind, title in TITLES.items():
        if kind == "doubtful":
            blocks.append(_section(summary.questions(result)))
        blocks += _findings(title, listed[kind], full) if kind in listed else []
    blocks.append(_attacks(result))
    blocks += map(_section, [*course_of_play(result.case, full), *summary.closing_sections(result, full)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _findings(title: str, listed: Sequence[ReportEntry], full: bool) -> Iterator[list[str]]:
    heading = _heading(f"{title.upper()} ({len(listed):,})", "-")
    if len(listed) > _LONG_LIST:
        heading += _wrap(f"By rule: {tally(listed)}.")
    if any(entry.brief for entry in listed):
        heading += _wrap("After the first few of a rule, the working is left out; --full shows it.")
    yield heading
    group, repeats = "", _Repeats()
    for entry in listed:
        above = _wrap(f"== {entry.group or 'Phase unknown'} ==") if entry.group != group else []
        yield above + _entry(entry if full or entry.brief else repeats.removed_from(entry))
        group = entry.group


class _Repeats:
    """What the findings of one list have said so far, so that it is said once."""

    def __init__(self) -> None:
        self._citations: dict[str, str] = {}  # the latest of each rule
        self._advised: set[tuple[str, str]] = set()

    def removed_from(self, entry: ReportEntry) -> ReportEntry:
        finding = entry.finding
        # An accusation always cites its rule.
        cited = finding.severity != "illegal" and self._citations.get(finding.rule) == finding.citation
        missing = tuple(fact._replace(how="") if _advice(fact) in self._advised else fact for fact in finding.missing)
        self._citations[finding.rule] = finding.citation
        self._advised.update(map(_advice, entry.facts_shown))
        return entry._replace(finding=finding._replace(citation="" if cited else finding.citation, missing=missing))


def _advice(fact: Fact) -> tuple[str, str]:
    """Every hex is supplied in the same way, but each question for the players is a matter of its own."""
    return fact.subject if fact.kind == "players" else fact.kind, fact.how


def _entry(entry: ReportEntry) -> list[str]:
    finding = entry.finding
    number = f"{entry.number}. "
    margin = " " * len(number)
    lines = _wrap(finding.message, number, margin)
    if not entry.brief:
        for line in entry.working:
            lines += _wrap(line, margin + "  - ", margin + "    ")
        for label, text in entry.remarks:
            lines += _wrap(f"{label}: {text}", margin, margin + "  ")
    place = "" if finding.where in finding.message else finding.where
    reference = ", ".join(filter(None, [entry.moment, place, finding.rule, f"id {finding.id}"]))
    return lines + _wrap(f"[{reference}]", margin, margin + " ")


def _attacks(result: Result) -> list[str]:
    fought = result.coverage.attacks
    if not fought:
        return []
    columns = zip(attacks.HEADINGS, *map(attacks.cells, fought), strict=True)
    widths = [max(len(cell) for cell in column if len(cell) <= _WIDEST_COLUMN) for column in columns]
    lines = _heading(f"ATTACKS ({len(fought):,})", "-") + _wrap(attacks.key_to_signs(fought))
    lines += _row(attacks.HEADINGS, widths, ["Losses (A attacker, D defender)"])
    for file, within in attacks.by_file(result).items():
        if len(result.case.records) > 1:
            lines += _wrap(f"== {Path(file).name} ==")
        for attack in within:
            lines += _row(attacks.cells(attack), widths, _losses(attack))
    return lines


def _losses(attack: FoughtAttack) -> list[str]:
    sides = (("A", attack.attacker_losses), ("D", attack.defender_losses))
    return [f"{side}: {', '.join(losses)}" for side, losses in sides if losses]


def _row(cells: Sequence[str], widths: Sequence[int], losses: Sequence[str]) -> list[str]:
    """One line, or if the two sides' losses do not fit on it, a line for each."""
    columns = "".join(f"{cell:{width}} " for cell, width in zip(cells, widths, strict=True))
    indent = " " * min(len(columns), _DEEPEST_INDENT)
    lines = _wrap(columns + "; ".join(losses), rest=indent)
    if len(lines) == 1 or len(losses) < 2:
        return lines
    attackers, defenders = losses
    return _wrap(columns + attackers, rest=indent) + _wrap(defenders, indent, indent)


def _section(section: Section) -> list[str]:
    items = []
    for index, item in enumerate(section.lines):
        items += _wrap(item, "- ", "  ")
        items += (line for detail in section.beneath.get(index, ()) for line in _wrap(detail, "    - ", "      "))
    return _heading(section.title.upper(), "-") + items if items else []


def _heading(text: str, rule: str) -> list[str]:
    lines = _wrap(text)
    return [*lines, rule * max(map(len, lines), default=0)]


def _wrap(text: str, first: str = "", rest: str = "") -> list[str]:
    text = printable(text).strip()
    if len(first) + len(text) <= WIDTH:
        return [first + text] if text else []
    # Neither 7-6 nor a file's path may be cut in two.
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False, break_long_words=False
    )
