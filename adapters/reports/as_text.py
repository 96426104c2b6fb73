"""A result as plain text, wrapped for an e-mail."""

import textwrap
from collections.abc import Iterator, Sequence

from vassal_umpire.adapters.reports import summary
from vassal_umpire.adapters.reports.digest import course_of_play
from vassal_umpire.adapters.reports.entries import TITLES, ReportEntry, entries, tally
from vassal_umpire.adapters.reports.summary import Section
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import printable

WIDTH = 72  # leaves room for a reply's quotation marks
_LONG_LIST = 10


def render(result: Result, full: bool = False) -> str:
    """`full` shortens no list."""
    listed = entries(result, full)
    blocks = [
        _wrap(summary.warning(result)),
        _heading(summary.title(result), "="),
        [*_wrap(summary.verdict(result)), *_wrap(summary.scope(result))],
        _section(summary.failures(result)),
    ]
    for kind, title in TITLES.items():
        if kind == "doubtful":
            blocks.append(_section(summary.questions(result)))
        blocks += _findings(title, listed[kind]) if kind in listed else []
    blocks += map(_section, [*course_of_play(result.case, full), *summary.closing_sections(result, full)])
    return "\n\n".join("\n".join(block) for block in blocks if block)


def _findings(title: str, listed: Sequence[ReportEntry]) -> Iterator[list[str]]:
    heading = _heading(f"{title.upper()} ({len(listed):,})", "-")
    if len(listed) > _LONG_LIST:
        heading += _wrap(f"By rule: {tally(listed)}.")
    if any(entry.brief for entry in listed):
        heading += _wrap("After the first few of a rule, the working is left out; --full shows it.")
    yield heading
    group = chat = ""
    for entry in listed:
        if entry.group != group:
            yield _wrap(f"== {entry.group or 'Phase unknown'} ==")
        # Findings that follow one another often have the same nearest line.
        yield _entry(entry._replace(chat="") if (entry.group, entry.chat) == (group, chat) else entry)
        group, chat = entry.group, "" if entry.brief else entry.chat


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
    place = finding.location if finding.location and finding.location not in finding.message else ""
    reference = ", ".join(filter(None, [entry.moment, place, finding.rule, f"id {finding.id}"]))
    return lines + _wrap(f"[{reference}]", margin, margin + " ")


def _section(section: Section) -> list[str]:
    items = [line for item in section.lines for line in _wrap(item, "- ", "  ")]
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
