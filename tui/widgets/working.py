"""The selected finding in full: its message, arithmetic, source and missing facts."""

from collections.abc import Iterator
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from vassal_umpire.adapters.reports.lists import folded
from vassal_umpire.adapters.reports.quotes import quotes
from vassal_umpire.tui.answers import opening
from vassal_umpire.tui.look import MUTED, marked, plain, standing
from vassal_umpire.tui.session import ListedFinding

_MOST_FACTS = 12
_NOTHING = plain(
    "Leave this open beside VASSAL. Each save is checked as it is written; c shows what was covered.", MUTED
)


class Working(VerticalScroll):
    ALLOW_MAXIMIZE = True

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self._text = Static(_NOTHING)
        self._entry: ListedFinding | None = None

    def compose(self) -> ComposeResult:
        self.border_title = "Working"
        yield self._text

    def show(self, entry: ListedFinding | None) -> None:
        if entry != self._entry:
            self._entry = entry
            self._text.update(Content("\n").join(_lines(entry)) if entry else _NOTHING)
            self.border_subtitle = plain(entry.finding.id) if entry else None
            self.scroll_home(animate=False, immediate=True)


def _lines(entry: ListedFinding) -> Iterator[Content]:
    finding, kind = entry.finding, standing(entry)
    yield Content.assemble(marked(kind, kind.capitalize()), "  ", plain(finding.citation or finding.rule, MUTED))
    yield plain(finding.message, "bold")
    if finding.accepted is not None:
        yield plain(f"Let stand: {finding.accepted}", "$text-secondary")
    if finding.working:
        yield Content("")
        working = folded(finding.working, full=finding.severity == "illegal")
        yield from (Content.assemble(("• ", "$text-primary"), plain(line)) for line in working)
    yield from (Content.assemble(("Chat: ", MUTED), plain(quote)) for quote in quotes(finding))
    if finding.missing and kind == "doubtful":
        key = "d answers" if any(map(opening, finding.missing)) else "a accepts it"
        yield Content.assemble(("\nIt turns on", "bold $text-warning"), (f"  ({key})", MUTED))
        yield from (Content.assemble(("? ", "$text-warning"), plain(fact)) for fact in finding.missing[:_MOST_FACTS])
        if len(finding.missing) > _MOST_FACTS:
            yield plain(f"and {len(finding.missing) - _MOST_FACTS:,} more", MUTED)
    when = (finding.phase, Path(finding.file).name, f"step\u00a0{finding.step:,}" if finding.step else "")
    yield Content("")
    yield plain(" · ".join(filter(None, when)), MUTED)
