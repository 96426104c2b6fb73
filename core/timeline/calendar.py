"""Turns that have dates."""

import re
from typing import NamedTuple

_MONTH_NAMES = "january february march april may june july august september october november december"
_MONTHS = _MONTH_NAMES.split()
_HALVES = {"i": 1, "ii": 2, "1": 1, "2": 2}
_YEAR = re.compile(r"(19)?[34]\d")  # narrow, so that a unit's number is seldom taken for one


class Date(NamedTuple):
    """A turn of half a month, such as Jun II 41."""

    year: int
    month: int
    half: int

    def __str__(self) -> str:
        return f"{_MONTHS[self.month - 1][:3].title()} {'I' * self.half} {self.year}"

    def turns_since(self, earlier: "Date") -> int:
        return (self.year - earlier.year) * 24 + (self.month - earlier.month) * 2 + self.half - earlier.half


EXAMPLE = Date(41, 6, 2)  # for messages


def read_date(text: str) -> Date | None:
    words = re.findall(r"[a-z]+|\d+", text.lower())
    year = next((int(word[-2:]) for word in words if _YEAR.fullmatch(word)), None)
    if year is None:
        return None
    for index, word in enumerate(words):
        month = _month(word)
        half = next((_HALVES[near] for near in words[index + 1 : index + 3] if near in _HALVES), None)
        if month and half:
            return Date(year, month, half)
    return None


def date(text: str) -> Date:
    """A turn from shipped data, which is known to be one."""
    found = read_date(text)
    assert found is not None
    return found


def _month(word: str) -> int | None:
    return next((number for number, name in enumerate(_MONTHS, 1) if len(word) >= 3 and name.startswith(word)), None)
