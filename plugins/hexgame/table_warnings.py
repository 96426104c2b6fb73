"""How a likely slip in one of the players' tables is told."""

from collections.abc import Iterable

from vassal_umpire.api import Case

_MOST_SHOWN = 8


def warnings_about(case: Case, setting: str, causes: Iterable[str]) -> list[str]:
    """A line for each, naming the file."""
    texts = [cause if cause.endswith("?") else f"{cause}." for cause in causes]
    if len(texts) > _MOST_SHOWN:
        texts[_MOST_SHOWN:] = [f"{len(texts) - _MOST_SHOWN} more; correct those first."]
    return [f"Possible slip in {case.tables_read[setting].path.name}: {text}" for text in texts]
