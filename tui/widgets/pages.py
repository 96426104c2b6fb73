"""Pages to read and close: the help, and the coverage in full."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Static

from vassal_umpire.adapters.reports import attacks, summary
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import count, listing
from vassal_umpire.tui.look import MARKS, plain
from vassal_umpire.tui.saves import MOST_SAVES

Sections = Mapping[str, Iterable[tuple[str, str]]]  # under each heading, a label and its text
_MOST_LINES = 40
_MOST_HEXES = 60

HELP: Sections = {
    "When it checks": [
        ("", "VASSAL writes the file only when you save or end a log."),
        ("", "Each save is checked with the moves since the one before."),
        ("", f"The last {MOST_SAVES} saves count. Edits to settings and tables take effect at once."),
    ],
    "Findings": [
        ("↑ ↓", "Select a finding"),
        ("f  /", "Filter; search (esc clears it)"),
        ("a", "Accept the finding, with a reason"),
        ("d", "Answer a doubt: 1227 is mountain"),
        ("c", "Coverage in full"),
        ("b", "Begin again from this save, as after loading an older game"),
    ],
    "Timeline": [
        ("← →  , .", "One step back or forward"),
        ("[ ]", "Previous or next phase"),
        ("N n", "Previous or next finding"),
        ("g G", "Start or end"),
    ],
    "Rules": [
        ("p  e", "Plugins; editions"),
        ("space", "Switch the selected one"),
        ("w", "Write the choice to umpire.toml"),
    ],
    "Screen": [
        ("tab  m", "Next pane; maximize it. In the map, the arrows or a click move the view"),
        ("z  t", "Large or small hexes; light or dark"),
        ("ctrl+p", "Command palette"),
        ("r  q", "Check again; quit"),
    ],
    "Signs": [
        ("", "   ".join(f"{sign} {kind}" for kind, (sign, _) in MARKS.items())),
        ("■7-6+2", "A unit with its side's sign, and two more in the hex"),
        ("□ ○", "A zone of control of the side with that shape"),
        ("→ ¤", "The way that a path leaves a hex, and its end"),
        ("♣ ♠ ∩ ▲", "Woods, wooded rough, rough, mountain"),
        ("~ ≈ ⌂ # ?", "Swamp, sea or lake, town or city, fort, unknown"),
    ],
}


class Page(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape,q,c,question_mark,f1", "dismiss", show=False)]

    def __init__(self, title: str, sections: Sections) -> None:
        super().__init__()
        self._heading, self._sections = title, sections

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog") as page:
            page.border_title = self._heading
            page.border_subtitle = "↑↓ scroll · [@click=screen.dismiss]esc closes[/]"
            for heading, lines in self._sections.items():
                yield Static(plain(heading), classes="heading")
                for label, text in lines:
                    label_cell = [Static(plain(label), classes="label")] if label else []
                    yield Horizontal(*label_cell, Static(plain(text), classes="text"))

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss()


def coverage_sections(result: Result) -> Sections:
    coverage, case = result.coverage, result.case
    concealed = [f"{count(coverage.concealed, 'concealed piece')}."] if coverage.concealed else []
    sections = {
        "Failures": coverage.failures,
        "Checked": _checked(result),
        "Not checked": [*concealed, *summary.rules_not_checked(result)],
        "Not recognised": [f"{name} ({number:,})" for name, number in coverage.unrecognised.most_common()],
        "Unknown terrain": [listing(coverage.unknown_terrain, _MOST_HEXES)] if coverage.unknown_terrain else [],
        "Notes": coverage.notes,
        **_attack_sections(result),
        "Timeline assumed": [f"{period.label}, from {period.source}" for period in coverage.timeline if period.first],
        **coverage.sections,
        "Rules": [
            f"{case.game}: {listing(summary.rules_in_play(case), None) or 'no rule'}.",
            f"Settings: {case.settings.path or 'none'}. Fingerprint {result.fingerprint}.",
        ],
    }
    return {heading: [("", line) for line in _cut(lines)] for heading, lines in sections.items() if lines}


def _checked(result: Result) -> list[str]:
    files = listing(record.path.name for record in result.case.records)
    counted = listing(summary.things_checked(result.coverage), None) or "No unit"
    return [line for line in (f"{counted}, in {files}.", summary.moves(result.coverage)) if line]


def _attack_sections(result: Result) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for file, fought in attacks.by_file(result).items():
        lines = sections.setdefault(f"Attacks in {Path(file).name}", [])
        for attack in fought:
            step = f"Step {attack.at.number:,}: " if attack.at.number else ""
            lines.append(step + attacks.sentence(attack))
    return sections


def _cut(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], f"and {len(lines) - _MOST_LINES:,} more"]
