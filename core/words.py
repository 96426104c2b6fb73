"""Small helpers for names and messages."""

import re
from collections.abc import Iterable

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Text from a file as one line with no terminal escapes."""
    return _CONTROL.sub(" ", text)


def fold(name: str) -> str:
    """A name without the differences that typing makes: case, spacing, hyphens and underscores."""
    return " ".join(name.casefold().replace("_", " ").replace("-", " ").split())


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def noun_for(number: int, noun: str) -> str:
    """The noun alone, for so many things."""
    return noun if number == 1 else noun + "s"


def counted_verbs(numbers: Iterable[tuple[str, int]], noun: str) -> list[str]:
    """'3 pieces moved', '2 appeared': only the first has the noun, and a zero is left out."""
    parts: list[str] = []
    for what, number in numbers:
        if number:
            parts.append(f"{number:,} {what}" if parts else f"{count(number, noun)} {what}")
    return parts


def listing(items: Iterable[object], most: int | None = 8) -> str:
    """'a, b and c', cut short after `most` unless that is None."""
    names = [str(item) for item in items]
    if most is not None and len(names) > most + 1:
        names[most:] = [f"{len(names) - most} more"]
    return " and ".join([", ".join(names[:-1]), names[-1]]) if len(names) > 1 else "".join(names)


def figure(number: float) -> str:
    return f"{round(number, 3):g}"
