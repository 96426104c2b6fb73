"""The keys, and the command palette's entries."""

from collections.abc import Iterable, Iterator

from textual.binding import Binding

from vassal_umpire.tui.choices import Choices
from vassal_umpire.tui.widgets.findings import FILTERS

# One with a tooltip is in the palette under that name.
APP = (
    Binding("a", "accept", "Accept", tooltip="Accept the finding"),
    Binding("d", "answer", "Doubts", tooltip="Answer a doubt"),
    Binding("p", "rules", "Rules", tooltip="Show or hide the rules"),
    Binding("c", "coverage", "Coverage", tooltip="Show the coverage in full"),
    Binding("question_mark,f1", "help", "Help", tooltip="Help"),
    Binding("q", "quit", "Quit", tooltip="Quit"),
    Binding("e", "rules(True)", show=False, tooltip="Choose the edition"),
    Binding("w", "write_rules", show=False, tooltip="Write the rules to umpire.toml"),
    Binding("b", "check(True)", show=False, tooltip="Begin again from this save"),
    Binding("r", "check", show=False, tooltip="Check again"),
    Binding("t", "light_or_dark", show=False, tooltip="Light or dark"),
)
PANES = (
    Binding("f", "filter", "Filter"),
    Binding("slash", "search", "Search", tooltip="Search the findings"),
    Binding("right,full_stop", "step(1)", show=False, tooltip="Step forward"),
    Binding("left,comma", "step(-1)", show=False, tooltip="Step back"),
    Binding("right_square_bracket", "phase(1)", show=False, tooltip="Next phase"),
    Binding("left_square_bracket", "phase(-1)", show=False, tooltip="Previous phase"),
    Binding("n", "finding(1)", show=False, tooltip="Next finding"),
    Binding("N", "finding(-1)", show=False, tooltip="Previous finding"),
    Binding("g", "end(False)", show=False, tooltip="Go to the start"),
    Binding("G", "end(True)", show=False, tooltip="Go to the end"),
    Binding("z", "zoom", show=False, tooltip="Large or small hexes"),
    Binding("m", "maximize", show=False, tooltip="Maximize or restore the pane"),
)
_SIGNS = {"slash": "/", "question_mark": "?", "right_square_bracket": "]", "left_square_bracket": "["}

Command = tuple[str, str, str]  # title, help and action


def app_commands(choices: Choices | None) -> Iterator[Command]:
    yield from _named(APP)
    if choices:
        for name in choices.plugins:
            title = f"Switch {'off' if name in choices.in_play else 'on'} {name}"
            yield title, "Until you quit; w writes it", f"switch('plugin', {name!r})"
        for game in choices.editions:
            yield f"Edition: {game.title}", "Until you quit; w writes it", f"switch('edition', {game.name!r})"


def pane_commands() -> Iterator[Command]:
    yield from _named(PANES)
    for name in FILTERS:
        yield f"Filter: {name}", "Key: f", f"filter({name!r})"


def _named(bindings: Iterable[Binding]) -> Iterator[Command]:
    for binding in bindings:
        if binding.tooltip:
            key = binding.key.partition(",")[0]
            yield binding.tooltip, f"Key: {_SIGNS.get(key, key)}", binding.action
