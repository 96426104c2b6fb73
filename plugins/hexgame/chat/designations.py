"""Finding the units that a phrase names by their designations: '5 Sum', 'III/916/352', '7th Panzer'."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.turns.history import UnitHistory
from vassal_umpire.plugins.hexgame.units import CounterReader, Unit

_ORDINAL = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b")
_TOKEN = re.compile(r"\d+|[^\W\d_]+")
_DISTINCTIVE_LENGTH = 3  # a shorter number alone may as well be a count of something


class NamedUnits(NamedTuple):
    units: tuple[Unit, ...] = ()
    is_clear: bool = False  # the phrase can hardly mean anything but a unit


class _Match(NamedTuple):
    length: int  # in tokens
    is_described: bool  # the phrase has its type too
    is_clear: bool


class Designations:
    def __init__(self, counters: CounterReader, history: UnitHistory) -> None:
        self._counters = counters
        self._history = history
        self._by_first_token: dict[str, dict[str, list[str]]] = {}  # the tokens of each unit, by its id
        read: set[str] = set()
        for unit in history.every_state():
            if unit.place and unit.profile.kind == "ground" and unit.id not in read:
                read.add(unit.id)
                if tokens := _tokens(counters.designation(unit)):
                    self._by_first_token.setdefault(tokens[0], {})[unit.id] = tokens

    def named(self, phrase: str, time: int) -> NamedUnits:
        """Of the units on the map, those whose designations match most of the phrase."""
        matches = list(self._matches(phrase, time))
        if not matches:
            return NamedUnits()
        best = max(match for match, _ in matches)
        return NamedUnits(tuple(unit for match, unit in matches if match == best), best.is_clear)

    def _matches(self, phrase: str, time: int) -> Iterator[tuple[_Match, Unit]]:
        words = [tokens for word in self._counters.designation_in(phrase).split() if (tokens := _tokens(word))]
        for start, word in enumerate(words):
            for id, own in self._by_first_token.get(word[0], {}).items():
                length = _matched(own, words[start:])
                unit = self._history.piece(id, time) if length else None
                if not (unit and unit.place):
                    continue
                described = self._counters.describes(phrase, unit.profile)
                if described is not False:
                    is_whole = length == len(own)
                    is_clear = length > 1 or described is True or (is_whole and len(own[0]) >= _DISTINCTIVE_LENGTH)
                    yield _Match(length, described is True, is_clear), unit


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(_ORDINAL.sub("", text.lower()))


def _matched(own: Sequence[str], words: Sequence[Sequence[str]]) -> int:
    """How many of a designation's tokens the words begin with. '3/12' is 3/12/4, but '3/8' is not."""
    length = 0
    for word in words:
        rest = own[length : length + len(word)]
        if not rest or rest != word[: len(rest)] or (len(rest) < len(word) and length + len(rest) < 2):
            break
        length += len(rest)
    return length
