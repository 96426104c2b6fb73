"""Themes, the signs for severities, and text from files made safe to show."""

from textual.content import Content
from textual.theme import Theme
from textual.widgets import Static

from vassal_umpire.core.words import printable
from vassal_umpire.tui.session import ListedFinding

DARK = Theme(
    "umpire-dark",
    primary="#6aa6e8",
    secondary="#8d9bb5",
    accent="#e8c468",
    warning="#e8b04c",
    error="#f26d6d",
    success="#72c68c",
    foreground="#dfe3ea",
    background="#14171d",
    surface="#1b1f27",
    panel="#262c38",
    variables={"footer-key-foreground": "#e8c468", "footer-background": "#14171d"},
)
LIGHT = Theme(
    "umpire-light",
    primary="#23609f",
    secondary="#5a6679",
    accent="#8a5a00",
    warning="#b36b00",
    error="#c22f2f",
    success="#23793f",
    foreground="#22262e",
    background="#faf8f2",
    surface="#f1eee4",
    panel="#e3dfd1",
    dark=False,
    variables={"footer-key-foreground": "#8a5a00", "footer-background": "#faf8f2"},
)

# A sign, and the theme's name for its colour.
MARKS = {
    "illegal": ("✗", "error"),
    "doubtful": ("?", "warning"),
    "note": ("i", "primary"),
    "accepted": ("=", "secondary"),
    "resolved": ("✓", "success"),
}
MUTED = "$foreground 65%"


def standing(entry: ListedFinding) -> str:
    """The key to MARKS."""
    if entry.change == "resolved":
        return "resolved"
    return entry.finding.severity if entry.finding.accepted is None else "accepted"


def plain(text: object, style: str = "") -> Content:
    """Textual reads markup in a bare string, and the terminal obeys escapes."""
    return Content.styled(printable(str(text)), style) if style else Content(printable(str(text)))


def put(label: Static, text: Content, layout: bool = False) -> None:
    """Most checks change little, and laying the screen out again is the dearest part of showing one."""
    if not (isinstance(label.content, Content) and label.content.is_same(text)):
        label.update(text, layout=layout)


def marked(kind: str, text: str = "") -> Content:
    sign, colour = MARKS[kind]
    return plain(f"{sign} {text}".strip(), f"bold $text-{colour}")


def badge(text: str, colour: str) -> Content:
    return plain(f" {text} ", f"bold $text-{colour} on ${colour}-muted")
