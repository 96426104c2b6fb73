"""The live screen: runs each check off the UI thread, and acts on the keys."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar

from textual import on, work
from textual.app import App, ComposeResult, SystemCommand
from textual.binding import BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer
from textual.widgets import Footer, Static
from textual.worker import get_current_worker

from vassal_umpire.core.errors import UmpireError, describe
from vassal_umpire.core.words import count, printable
from vassal_umpire.tui import dialogs, keys
from vassal_umpire.tui.choices import Choices
from vassal_umpire.tui.look import DARK, LIGHT, plain, put, standing
from vassal_umpire.tui.panes import Panes
from vassal_umpire.tui.session import LiveVerdict, Session
from vassal_umpire.tui.watcher import Watcher
from vassal_umpire.tui.widgets.bars import CoverageBar, TitleBar
from vassal_umpire.tui.widgets.pages import HELP, Page, coverage_sections
from vassal_umpire.tui.widgets.rules_panel import RulesPanel

_RETRY_SECONDS = 1


class _SupersededError(Exception):
    """A newer check has begun."""


class Umpire(App[None]):
    TITLE = "umpire"
    CSS_PATH = "app.tcss"
    ALLOW_IN_MAXIMIZED_VIEW = "TitleBar, #bottom"
    AUTO_FOCUS = "#findings"
    BINDINGS: ClassVar[list[BindingType]] = [*keys.APP]
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (110, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]

    class FilesChanged(Message):
        pass

    @dataclass
    class Judged(Message):
        verdict: LiveVerdict
        ticket: int

    def __init__(self, session: Session, light: bool = False) -> None:
        super().__init__()
        self.session = session
        self.verdict = LiveVerdict()
        self.busy = True
        self.panes = Panes(RulesPanel(session.registry))
        self._title_bar, self._trouble, self._coverage = TitleBar(), Static(id="trouble"), CoverageBar()
        self._watcher = Watcher(session.paths, lambda: self.post_message(self.FilesChanged()))
        self._ticket = 0
        self._retry: Timer | None = None
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self.theme = (LIGHT if light else DARK).name

    def compose(self) -> ComposeResult:
        self._trouble.display = False
        yield from (self._title_bar, self._trouble, self.panes)
        yield Vertical(self._coverage, Footer(compact=True), id="bottom")

    def on_mount(self) -> None:
        self._title_bar.show(self.verdict, self.session.saves.target.name, "")
        self._watcher.start()
        self.action_check()

    def on_unmount(self) -> None:
        self._watcher.stop()

    # Checking

    @on(FilesChanged)
    def _files_changed(self) -> None:
        self.action_check()

    def action_check(self, afresh: bool = False) -> None:
        self._ticket += 1
        self.busy = True
        self._title_bar.show_progress()
        self._check(self._ticket, afresh)

    @work(thread=True, exclusive=True, group="check")
    def _check(self, ticket: int, afresh: bool) -> None:
        worker = get_current_worker()

        def checkpoint() -> None:
            if worker.is_cancelled:
                raise _SupersededError

        try:
            verdict = self.session.refresh(checkpoint, afresh)
        except _SupersededError:
            return
        except Exception as error:  # Textual's own report would print local variables, player ids among them
            verdict = self.session.verdict._replace(trouble=f"The check crashed: {describe(error)}", locked=False)
        self.post_message(self.Judged(verdict, ticket))

    @on(Judged)
    def _show(self, event: Judged) -> None:
        if event.ticket != self._ticket:
            return
        verdict, result = event.verdict, event.verdict.result
        if verdict.expired and verdict.save != self.verdict.save:
            self._tell(f"{count(verdict.expired, 'finding')} from earlier files left the list unresolved.")
        self.verdict, self.busy = verdict, False
        name = result.case.records[-1].path.name if result else self.session.saves.target.resolve().name
        self._title_bar.show(verdict, name, self.session.registry.game(result.case.game).title if result else "")
        self._coverage.show(result)
        self._show_trouble()
        self.panes.show(verdict)
        self._show_rules()

    def _show_trouble(self) -> None:
        trouble, result, target = self.verdict.trouble, self.verdict.result, self.session.saves.target
        lines = list(result.coverage.failures) if result else []
        if trouble:
            folder = target if self.session.saves.is_folder else target.parent
            stale = " Showing the last good result." if result else ""
            lines.insert(0, trouble.removeprefix(f"{folder}{os.sep}").rstrip(".") + "." + stale)
        self._trouble.display = bool(lines)
        put(self._trouble, Content("\n").join(plain(f"! {line}") for line in lines), layout=True)
        if self._retry:
            self._retry.stop()
        if self.verdict.locked:  # letting go of a file leaves no trace for the watcher
            self._retry = self.set_timer(_RETRY_SECONDS, self.action_check)

    def _tell(self, message: str, failed: bool = False) -> None:
        self.notify(printable(message), severity="error" if failed else "information", markup=False)

    # Rules

    def _choices(self) -> Choices | None:
        session, result = self.session, self.verdict.result
        with suppress(UmpireError):  # the next check shows what is wrong with the settings
            return Choices(session.request, session.registry, result and session.registry.game(result.case.game))
        return None

    def _show_rules(self) -> None:
        if self.panes.has_class("-rules") and (choices := self._choices()):
            self.panes.rules.show(choices, choices.unwritten)

    def action_rules(self, at_edition: bool = False) -> None:
        self.screen.minimize()
        self.panes.set_class(at_edition or not self.panes.has_class("-rules"), "-rules")
        self._show_rules()
        if self.panes.has_class("-rules"):
            self.panes.rules.enter(at_edition)
        else:
            self.panes.query_one("#findings").focus()

    @on(RulesPanel.Switched)
    def _switched(self, event: RulesPanel.Switched) -> None:
        self.action_switch(event.kind, event.name)

    def action_switch(self, kind: str, name: str) -> None:
        if choices := self._choices():
            edition = kind == "edition"
            self.session.request = (
                choices.with_edition(self.session.registry.game(name)) if edition else choices.toggled(name)
            )
            self._show_rules()
            self.action_check()

    def action_write_rules(self) -> None:
        choices = self._choices()
        if not (choices and choices.unwritten):
            self._tell("No rule has been switched, so there is nothing to write.")
            return
        try:
            self._tell(f"The rules are written to {choices.write().name}.")
        except UmpireError as error:
            self._tell(str(error), failed=True)
        else:
            self.session.request = choices.as_stored
            self._show_rules()

    # Dialogs

    def action_accept(self) -> None:
        entry, result = self.panes.findings.chosen, self.verdict.result
        if result and entry and standing(entry) not in ("accepted", "resolved"):
            self.push_screen(dialogs.acceptance(result, entry.finding), self._kept)
        else:
            self._tell("Select an open finding to accept it.")

    def action_answer(self) -> None:
        entry = self.panes.findings.chosen
        if result := self.verdict.result:
            self.push_screen(dialogs.questioning(self.session, result, entry and entry.finding), self._kept)

    def _kept(self, message: str | None) -> None:
        if message:
            self._tell(message)
            self.action_check()

    def action_coverage(self) -> None:
        if self.verdict.result:
            self.push_screen(Page("Coverage", coverage_sections(self.verdict.result)))

    def action_help(self) -> None:
        self.push_screen(Page("Help", HELP))

    def action_light_or_dark(self) -> None:
        self.theme = (LIGHT if self.current_theme.dark else DARK).name

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if screen is self.screen_stack[0]:
            for node, commands in ((self, keys.app_commands(self._choices())), (self.panes, keys.pane_commands())):
                for title, help, action in commands:
                    yield SystemCommand(title, help, partial(node.run_action, action))
        yield from (each for each in super().get_system_commands(screen) if each.title in ("Theme", "Screenshot"))
