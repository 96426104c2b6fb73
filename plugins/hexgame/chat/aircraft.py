"""The air and naval units, which roll their own dice between a declaration and its roll."""

import re
from functools import cached_property

from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.chat.lines import Line
from vassal_umpire.plugins.hexgame.turns.history import UnitHistory

_NAME_WORD = re.compile(r"[^\W\d_]{4,}|[^\W\d_]{1,3}-?\d{2,}")


class Aircraft:
    def __init__(self, history: UnitHistory) -> None:
        self._history = history

    def take_part(self, declaration: Declaration) -> bool:
        pieces = (each for place in declaration.target.places for each in self._history.at(place, declaration.time))
        is_declared = any(terms.support != 0 or terms.defensive_support != 0 for terms in declaration.readings)
        return is_declared or any(piece.profile.kind in ("air", "naval") for piece in pieces)

    def are_named_in(self, line: Line) -> bool:
        return line.is_about_support or self.are_named(line.text)

    def fought_first(self, earlier: Declaration, attack: Declaration) -> bool:
        """Whether what looked like an earlier attack on the same hex was the aircraft's own fight over it."""
        if earlier.claims or not (self.take_part(attack) and attack.has_odds):
            return False
        is_the_defenders = earlier.speaker != attack.speaker
        has_other_dice = all(roll.position for roll in earlier.rolls)
        return is_the_defenders or has_other_dice or any(map(self.are_named, earlier.lines[0].origins[:1]))

    def are_named(self, text: str) -> bool:
        return not self._words.isdisjoint(_name_words(text))

    @cached_property
    def _words(self) -> set[str]:
        names = {each.name for each in self._history.every_state() if each.profile.kind in ("air", "naval")}
        return {word for name in names for word in _name_words(name)}


def _name_words(text: str) -> set[str]:
    return {word.removesuffix("s") for word in _NAME_WORD.findall(text.lower())}
