"""A game's sequence of play: the phases of one player turn, and the words that players call them by."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple


class PhaseRule(NamedTuple):
    name: str
    words: tuple[str, ...]  # that players call it; `exploit*` stands for any ending
    moves: bool = False  # units may move in it
    attacks: bool = False
    restricted: bool = False  # it allows less than another phase of its kind does
    by_opponent: bool = False  # the side whose turn it is not acts in it
    only_for: str = ""  # the one side whose turns have it
    interrupts: bool = False  # it has no fixed place in the turn, and either side may act in it


class SequenceOfPlay:
    def __init__(self, phases: Sequence[PhaseRule], sides: Sequence[str]) -> None:
        self.sides = tuple(sides)  # in the order of their turns
        self.rules = {phase.name: phase for phase in phases}
        self.order = tuple(phase.name for phase in phases if not phase.interrupts)
        self.whole_turn = tuple(name for name in self.order if self.rules[name].moves or self.rules[name].attacks)
        self.alternates = any(phase.by_opponent for phase in phases)
        # The longest first, so that 'mech movement' is not read as 'movement'.
        spellings = [(word, phase.name) for phase in phases for word in (phase.name, *phase.words)]
        spellings.sort(key=lambda spelling: -len(spelling[0]))
        self._names = [name for _, name in spellings]
        choices = "|".join(f"({_pattern(word)})" for word, _ in spellings)
        self._words = re.compile(rf"\b(?:{choices})\b", re.IGNORECASE)

    def named_in(self, text: str) -> Iterator[str]:
        """The phases that a text names, in its own order."""
        return (self._names[(match.lastindex or 1) - 1] for match in self._words.finditer(text))

    def without_names(self, text: str) -> str:
        return self._words.sub("", text)

    def position(self, name: str | None) -> int | None:
        """A phase's place in the turn, if it has one."""
        return self.order.index(name) if name in self.order else None

    def following(self, name: str | None) -> str | None:
        """The next phase of the same player turn."""
        position = self.position(name)
        return None if position is None or position + 1 == len(self.order) else self.order[position + 1]

    def active(self, first: int = 0, last: int | None = None) -> tuple[str, ...]:
        """From one place in the turn to another, the phases in which units move or attack."""
        stretch = self.order[first:] if last is None else self.order[first : last + 1]
        return tuple(name for name in stretch if name in self.whole_turn)


def _pattern(word: str) -> str:
    return r"[\s-]+".join(re.escape(part).replace(r"\*", r"\w*") for part in word.split())
