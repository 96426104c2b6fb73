"""A dialog that asks for one line, and stays open until the line has been kept."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import on, work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Input, OptionList, Static

from vassal_umpire.core.errors import PluginError, UmpireError
from vassal_umpire.tui.look import MUTED, plain


class Prompt(ModalScreen[str]):
    """`keep` runs off the UI thread. It returns what to tell the player, or raises an UmpireError."""

    AUTO_FOCUS = "Input"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", show=False),
        Binding("up", "pick(-1)", show=False),
        Binding("down", "pick(1)", show=False),
    ]

    def __init__(
        self,
        title: str,
        about: str,
        hint: str,
        keep: Callable[[str], str],
        openings: Sequence[tuple[Content, str]] = (),  # a question, and how its answer begins
    ) -> None:
        super().__init__()
        self._heading, self._about, self._keep, self._openings = title, about, keep, openings
        self._questions = OptionList(*(question for question, _ in openings), compact=True)
        self._line = Input(select_on_focus=False)
        self._status = Static(plain(hint, MUTED))

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as dialog:
            dialog.border_title = self._heading
            dialog.border_subtitle = "enter keeps it · [@click=screen.dismiss]esc cancels[/]"
            yield Static(plain(self._about))
            if self._openings:
                self._questions.can_focus = False
                yield self._questions
            yield from (self._line, self._status)

    def action_pick(self, direction: int) -> None:
        if self._openings:
            self._questions.highlighted = ((self._questions.highlighted or 0) + direction) % len(self._openings)

    @on(OptionList.OptionHighlighted)
    def _begin_answer(self, event: OptionList.OptionHighlighted) -> None:
        self._line.value = self._openings[event.option_index][1]
        self._line.cursor_position = len(self._line.value)

    @on(Input.Submitted)
    def _submit(self, event: Input.Submitted) -> None:
        if event.value.strip() and not self._line.disabled:
            self._line.disabled = True
            self._status.update(plain("Checking…", MUTED))
            self._try(event.value.strip())

    @work(thread=True)
    def _try(self, text: str) -> None:
        try:
            self.app.call_from_thread(self._close, self._keep(text))
        except (UmpireError, PluginError) as error:
            self.app.call_from_thread(self._refuse, str(error))

    def _close(self, message: str) -> None:
        if self.is_current:
            self.dismiss(message)

    def _refuse(self, cause: str) -> None:
        self._status.update(plain(f"✗ {cause[:1].upper()}{cause[1:]}", "$text-error"))
        self._line.disabled = False
        self._line.focus()
