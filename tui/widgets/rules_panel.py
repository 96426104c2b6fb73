"""The plugins and editions, each a key away."""

from dataclasses import dataclass
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.message import Message
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from vassal_umpire.core.plugins import Registry
from vassal_umpire.tui.choices import Choices
from vassal_umpire.tui.look import MUTED, plain

_BOXES = {"plugin": ("[x]", "[ ]"), "edition": ("(•)", "( )")}
_NOT_WRITTEN = "[b $text-warning]not written · [@click=app.write_rules]w writes[/][/]"


class _Switches(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "select", "Switch")]


class RulesPanel(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("w", "app.write_rules", "Write"),
        Binding("escape", "app.rules", show=False),
    ]

    @dataclass
    class Switched(Message):
        kind: str  # plugin or edition
        name: str

    def __init__(self, registry: Registry) -> None:
        super().__init__(classes="pane")
        self._registry = registry
        self._list = _Switches(compact=True)
        self._about = Static(id="about")
        self._game = ""

    def compose(self) -> ComposeResult:
        self.border_title = "Rules"
        yield from (self._list, self._about)

    def show(self, choices: Choices, unwritten: bool) -> None:
        options = []
        for heading, default in (("House rules and options", False), ("Standard rules", True)):
            names = [name for name, about in choices.plugins.items() if about.default is default]
            options += _group(heading, [_switch("plugin", name, name, name in choices.in_play) for name in names])
        editions = [_switch("edition", game.name, game.title, game == choices.game) for game in choices.editions]
        options += _group("Edition", editions)
        if [option.id for option in options] == [option.id for option in self._list.options]:
            for index, option in enumerate(options):
                if option.prompt != self._list.options[index].prompt:
                    self._list.replace_option_prompt_at_index(index, option.prompt)
        else:
            self._list.set_options(options)
            self._list.action_first()
        self._game = choices.game.name if choices.game else ""
        self.border_subtitle = _NOT_WRITTEN if unwritten else ""

    def enter(self, at_edition: bool) -> None:
        self._list.focus()
        if at_edition and self._game:
            self._list.highlighted = self._list.get_option_index(f"edition {self._game}")

    @on(OptionList.OptionHighlighted)
    def _explain(self, event: OptionList.OptionHighlighted) -> None:
        kind, _, name = (event.option.id or "").partition(" ")
        plugin = self._registry.plugins.get(name) if kind == "plugin" else None
        self._about.update(plain(plugin.summary if plugin else "Judge by this edition's rules.", MUTED))

    @on(OptionList.OptionSelected)
    def _switch(self, event: OptionList.OptionSelected) -> None:
        self.post_message(self.Switched(*(event.option.id or "").split(" ", 1)))


def _group(heading: str, options: list[Option]) -> list[Option]:
    return [Option(plain(heading, "bold $text-primary"), disabled=True), *options] if options else []


def _switch(kind: str, name: str, label: str, is_on: bool) -> Option:
    ticked, empty = _BOXES[kind]
    box, style = (ticked, "bold $text-success") if is_on else (empty, MUTED)
    return Option(Content.assemble((box, style), " ", plain(label)), id=f"{kind} {name}")
