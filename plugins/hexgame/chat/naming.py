"""The hexes that a line of chat names: by number, with or without a sheet; by a town; or by a unit that is there."""

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.hexgame.chat.designations import Designations
from vassal_umpire.plugins.hexgame.chat.lines import Line
from vassal_umpire.plugins.hexgame.game import HexGame
from vassal_umpire.plugins.hexgame.turns.history import UnitHistory
from vassal_umpire.plugins.hexgame.units import Unit, ids

_WORD = re.compile(r"[^\W_]+(?:[:./-][^\W_]+)*")
_SEPARATOR = re.compile(r"[,+()!?]| & |: |\. |\band\b|\bat\b|\bis\b")
_HEX_NUMBER = re.compile(r"\d{4}|^[A-Za-z]+\d+$")
_SHORTEST_HEX_NUMBER = 3
_NAMESAKES = 2  # one on each side
_STEPS_LOOKED_BACK = 20  # for a defender who was taken away before the attack was told


class Certainty(IntEnum):
    GUESS = 0
    NAME = 1  # which players now and then get wrong
    HEX_NUMBER = 2


class Naming(NamedTuple):
    places: tuple[Place, ...] = ()  # the likeliest first
    certainty: Certainty = Certainty.GUESS
    units: tuple[str, ...] = ()  # the ids of those that it may name

    @property
    def is_clear(self) -> bool:
        return self.certainty > Certainty.GUESS

    @property
    def hex(self) -> Place | None:
        """The likeliest, unless it is a guess."""
        return self.places[0] if self.is_clear else None

    def may_be(self, other: "Naming") -> bool:
        """Whether it can be the same hex, told again or not told at all."""
        return not self.places or self.places[0] in other.places


class Sites(NamedTuple):
    target: Naming = Naming()
    origins: tuple[Place, ...] = ()  # empty unless every attacker is given by its hex
    attacker: str | None = None  # the side
    attackers: tuple[str, ...] = ()  # the ids of those that are named


class PlaceReader:
    def __init__(self, game: HexGame, history: UnitHistory) -> None:
        self._game = game
        self._history = history
        self._sides_alternate = any(phase.by == "opponent" for phase in game.rules.phases)

    def read(self, line: Line, time: int) -> Sites:
        targets, origins = _listed(line.targets), _listed(line.origins)
        hexes = _distinct(place for phrase in targets for place in self._hexes(phrase, line, time))
        target = Naming(hexes, Certainty.HEX_NUMBER) if hexes else self._by_name(targets, time)
        near = tuple(place for place in self._attacking_hexes(origins, line, time) if place is not target.hex)
        if target.certainty is Certainty.HEX_NUMBER and not self._sides_alternate:
            return Sites(target, near)  # the names would add nothing, and take time to find
        named = (self._designations.named(phrase, time) for phrase in origins)
        attackers = [each.units[0] for each in named if each.is_clear and len(each.units) == 1]
        return Sites(target, near, self._attacker(target, attackers, time), ids(attackers))

    def mentioned(self, line: Line, time: int) -> tuple[Place, ...]:
        """Every hex that a line gives by its number or its town."""
        phrases = _listed([line.text])
        numbered = (self._hex(word, line, time) for word in _WORD.findall(line.text) if _HEX_NUMBER.search(word))
        return _distinct((*filter(None, numbered), *(place for each in phrases for place in self._town(each).places)))

    def _attacking_hexes(self, phrases: Sequence[str], line: Line, time: int) -> tuple[Place, ...]:
        """An attacker that is not given by its hex may be anywhere, so then the others do not limit the attack."""
        hexes = [self._hexes(phrase, line, time) for phrase in phrases if re.search(r"\d", phrase)]
        return _distinct(place for each in hexes for place in each) if all(hexes) else ()

    def _attacker(self, target: Naming, attackers: Sequence[Unit], time: int) -> str | None:
        """Only where the sides take turns within a turn does the timeline need it."""
        if not self._sides_alternate:
            return None
        sides = {unit.side for unit in attackers if unit.side}
        if len(sides) != 1 and target.is_clear:
            sides = {*self._game.rules.sides} - {unit.side for unit in self._history.at(target.places[0], time)}
        return sides.pop() if len(sides) == 1 else None

    def _hexes(self, phrase: str, line: Line, time: int) -> list[Place]:
        words = _WORD.findall(phrase)
        shortest = _SHORTEST_HEX_NUMBER + any(map(self._game.counters.is_unit_word, words))
        numbers = (word for word in words if re.search(r"\d", word) and (len(word) >= shortest or not word.isdigit()))
        found = (place for word in numbers if (place := self._hex(word, line, time)))
        return [place for place in found if self._was_held(place, time) or not self._names_a_unit(phrase, place, time)]

    def _hex(self, word: str, line: Line, time: int) -> Place | None:
        find = self._game.case.gazetteer.find
        found = find(word)
        if len(found) > 1:  # on several sheets
            on_a_named_sheet = [place for sheet in _WORD.findall(line.text) for place in find(f"{sheet}:{word}")]
            found = _distinct(on_a_named_sheet) or found
        if len(found) > 1:
            found = [place for place in found if self._history.at(place, time)]
        return found[0] if len(found) == 1 else None

    def _was_held(self, place: Place, time: int) -> bool:
        return any(self._history.ever_at(place, max(time - _STEPS_LOOKED_BACK, 0), time))

    def _names_a_unit(self, phrase: str, place: Place, time: int) -> bool:
        """'741' is more likely a battalion than the empty hex 0741."""
        return place.name not in phrase or bool(self._designations.named(phrase, time).units)

    def _by_name(self, phrases: Sequence[str], time: int) -> Naming:
        namings = [naming for phrase in phrases for naming in (self._unit(phrase, time), self._town(phrase))]
        namings = sorted((each for each in namings if each.places), key=lambda each: -each.certainty)
        if not namings:
            return Naming()
        if namings[0].is_clear:
            return namings[0]
        return Naming(_distinct(place for each in namings for place in each.places))

    def _unit(self, phrase: str, time: int) -> Naming:
        named = self._designations.named(phrase, time)
        places = _distinct(unit.hex for unit in named.units)
        is_clear = named.is_clear and len(places) <= _NAMESAKES
        return Naming(places, Certainty.NAME if is_clear else Certainty.GUESS, ids(named.units))

    def _town(self, phrase: str) -> Naming:
        """In 'south of Caen' it is only a guess."""
        towns, words = self._game.terrain.stated.names, [word.strip(".:!?") for word in fold(phrase).split()]
        for start, word in enumerate(words):
            for length in self._town_lengths.get(word, ()):
                if places := towns.get(" ".join(words[start : start + length])):
                    is_a_bearing = start > 0 and words[start - 1] in ("of", "near")
                    return Naming(_distinct(places), Certainty.GUESS if is_a_bearing else Certainty.NAME)
        return Naming()

    @cached_property
    def _town_lengths(self) -> dict[str, list[int]]:
        """In words, by the first word; the longest first."""
        lengths: dict[str, list[int]] = {}
        for words in sorted(map(str.split, self._game.terrain.stated.names), key=len, reverse=True):
            lengths.setdefault(words[0], []).append(len(words))
        return lengths

    @cached_property
    def _designations(self) -> Designations:
        return Designations(self._game.counters, self._history)


def _listed(phrases: Iterable[str]) -> list[str]:
    return [part for phrase in phrases for part in _SEPARATOR.split(phrase) if part.strip()]


def _distinct(places: Iterable[Place]) -> tuple[Place, ...]:
    return tuple(dict.fromkeys(places))
