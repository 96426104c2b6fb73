"""The errors that players see, and help with misspelt names."""

from collections.abc import Iterable
from pathlib import Path

_MOST_CHOICES_LISTED = 40


class UmpireError(Exception):
    """A problem with the player's input. Its text is one line that names the file and the cause."""


class LockedFileError(UmpireError):
    """A file may not be opened just now. On Windows, trying again often works."""


class PluginError(Exception):
    """A plugin crashed."""

    def __init__(self, plugin: str, error: BaseException) -> None:
        super().__init__(describe(error))
        self.plugin = plugin


def describe(error: BaseException) -> str:
    """An exception in one line, with where it was raised."""
    trace, where = error.__traceback__, ""
    while trace is not None:
        where = f" ({Path(trace.tb_frame.f_code.co_filename).name}, line {trace.tb_lineno})"
        trace = trace.tb_next
    return f"{type(error).__name__}: {error}{'' if isinstance(error, SyntaxError | ImportError) else where}"


def suggestion(word: str, known: Iterable[str], likeness: float = 0.6, list_all: bool = True) -> str:
    """A sentence that offers the nearest known name, or lists them all."""
    import difflib

    names = sorted(set(known))
    by_folded = {name.casefold(): name for name in names}
    if close := difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=likeness):
        return f"Did you mean '{by_folded[close[0]]}'?"
    return f"Choose from: {', '.join(names)}." if list_all and 0 < len(names) <= _MOST_CHOICES_LISTED else ""


def unknown(what: str, word: str, known: Iterable[str], where: str = "") -> UmpireError:
    prefix = f"{where}: " if where else ""
    return UmpireError(f"{prefix}unknown {what} '{word}'. {suggestion(word, known)}".strip())
