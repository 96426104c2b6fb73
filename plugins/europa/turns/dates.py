"""Europa's half-month turns: Jun II 41."""

import re
from typing import NamedTuple

_NAMES = "january february march april may june july august september october november december"
_MONTHS = _NAMES.split()
_HALVES = {"i": 1, "ii": 2, "1": 1, "2": 2}


class Date(NamedTuple):
    year: int
    month: int
    half: int

    def __str__(self) -> str:
        return f"{_MONTHS[self.month - 1][:3].title()} {'I' * self.half} {self.year}"

    def turns_since(self, earlier: "Date") -> int:
        return (self.year - earlier.year) * 24 + (self.month - earlier.month) * 2 + self.half - earlier.half


def read_date(text: str) -> Date | None:
    words = re.findall(r"[a-z]+|\d+", text.lower())
    for index, word in enumerate(words):
        months = [n for n, name in enumerate(_MONTHS, 1) if len(word) >= 3 and name.startswith(word)]
        half = next((_HALVES[near] for near in words[index + 1 : index + 3] if near in _HALVES), None)
        year = next((int(each[-2:]) for each in words if re.fullmatch(r"(19)?[34]\d", each)), None)
        if months and half and year:
            return Date(year, months[0], half)
    return None


def date(text: str) -> Date:
    """A turn from the shipped data, which is known to be one."""
    found = read_date(text)
    assert found is not None
    return found
