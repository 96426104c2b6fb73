"""The list of findings, with its filter and search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import Input, OptionList, Static

from vassal_umpire.tui.look import MUTED, badge, marked, plain, put, standing
from vassal_umpire.tui.session import ListedFinding

FILTERS: dict[str, Callable[[ListedFinding], bool]] = {
    "all": lambda entry: True,
    "illegal": lambda entry: standing(entry) == "illegal",
    "doubtful": lambda entry: standing(entry) == "doubtful",
    "changed": lambda entry: bool(entry.change),
    "notes": lambda entry: standing(entry) in ("note", "accepted"),
}
_ROOM_FOR_TWO_LINES = 10


class Findings(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "clear_search", show=False)]
    ALLOW_MAXIMIZE = True

    @dataclass
    class Chosen(Message):
        entry: ListedFinding | None
        by_player: bool  # rather than by a new result

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.filter = "all"
        self.shown: list[ListedFinding] = []
        self._entries: Sequence[ListedFinding] = ()
        self._when_empty = Content("")
        self._roomy = False
        self._search = Input(placeholder="Hex, unit, rule or id", compact=True, id="search")
        self._list = OptionList(compact=True, id="findings")
        self._empty = Static(id="empty")

    def compose(self) -> ComposeResult:
        self.border_title = "Findings"
        self.border_subtitle = "VASSAL writes only when you save"
        self._search.display = False
        yield from (self._search, self._empty, self._list)

    @property
    def chosen(self) -> ListedFinding | None:
        index = self._list.highlighted
        return None if index is None or index >= len(self.shown) else self.shown[index]

    def show(self, entries: Sequence[ListedFinding], when_empty: Content, new_save: bool) -> None:
        self._entries, self._when_empty = entries, when_empty
        self._fill(by_player=False, prefer_new=new_save)

    def on_resize(self) -> None:
        self._fill(by_player=False)

    def set_filter(self, name: str | None = None) -> None:
        """Without a name, the next one."""
        names = list(FILTERS)
        self.filter = name or names[(names.index(self.filter) + 1) % len(names)]
        self._fill(by_player=True)

    def action_next_filter(self) -> None:
        self.set_filter()

    def choose(self, index: int) -> None:
        self._highlight(index)
        self.post_message(self.Chosen(self.chosen, by_player=True))

    def start_search(self) -> None:
        self._search.display = True
        self._search.focus()

    def action_clear_search(self) -> None:
        self._search.value = ""
        self._leave_search()

    @on(Input.Submitted)
    def _leave_search(self) -> None:
        self._list.focus()
        self._search.display = bool(self._search.value)

    @on(Input.Changed)
    def _searched(self) -> None:
        self._fill(by_player=True)

    @on(OptionList.OptionHighlighted)
    @on(OptionList.OptionSelected)
    def _highlighted(self) -> None:
        self.post_message(self.Chosen(self.chosen, by_player=True))

    def _highlight(self, index: int | None) -> None:
        with self._list.prevent(OptionList.OptionHighlighted):
            self._list.highlighted = index

    def _fill(self, by_player: bool, prefer_new: bool = False) -> None:
        was, place = self.chosen, self._list.highlighted or 0
        words = self._search.value.casefold().split()
        shown = [entry for entry in self._entries if FILTERS[self.filter](entry) and _matches(entry, words)]
        if shown != self.shown or self._roomy != (self.size.height >= _ROOM_FOR_TWO_LINES):
            self._roomy = self.size.height >= _ROOM_FOR_TWO_LINES
            self._list.set_options(_row(entry, self._roomy) for entry in shown)
        self.shown = shown
        self._highlight(_index_to_highlight(shown, was, place, prefer_new))
        self._empty.display = not shown
        put(self._empty, plain("No finding matches.", MUTED) if self._entries else self._when_empty, layout=True)
        narrowed = f" · {len(shown):,} of {len(self._entries):,}" if self.filter != "all" or words else ""
        self.border_title = f"Findings · [@click=next_filter]{self.filter}[/]{narrowed}"
        self.post_message(self.Chosen(self.chosen, by_player))


def _index_to_highlight(
    shown: Sequence[ListedFinding], was: ListedFinding | None, place: int, prefer_new: bool
) -> int | None:
    """The first new finding, else the one that was selected, else whatever is now in its place."""
    if not shown:
        return None
    changes, ids = [entry.change for entry in shown], [entry.finding.id for entry in shown]
    if prefer_new and "new" in changes:
        return changes.index("new")
    if was and was.finding.id in ids:
        return ids.index(was.finding.id)
    return min(place, len(shown) - 1)


def _matches(entry: ListedFinding, words: list[str]) -> bool:
    if not words:
        return True
    f = entry.finding
    text = " ".join((f.id, f.rule, f.where, f.message, f.phase, *f.units, standing(entry), entry.change))
    return all(word in text.casefold() for word in words)


def _row(entry: ListedFinding, roomy: bool) -> Content:
    finding, kind = entry.finding, standing(entry)
    parts = [marked(kind)]
    if entry.change:
        parts.append(badge(entry.change, "success" if kind == "resolved" else "accent"))
    elif kind == "accepted":
        parts.append(badge(kind, "secondary"))
    if finding.where:
        parts.append(plain(finding.where, "bold"))
    parts.append(plain(finding.rule, "strike" if kind == "resolved" else ""))
    if not roomy:
        return Content.assemble(Content(" ").join(parts), plain(f" · {finding.message}", MUTED))
    if finding.step:
        parts.append(plain(f"· step {finding.step:,}", MUTED))
    return Content.assemble(Content(" ").join(parts), "\n", plain(f"  {finding.message}", MUTED))
