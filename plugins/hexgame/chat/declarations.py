"""The attacks and overruns that the chat declares. The pieces and the dice tell a declaration from a remark."""

import re
from collections import Counter
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

from vassal_umpire.api import Place
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration, Roll
from vassal_umpire.plugins.hexgame.chat.lines import Line, LineReader
from vassal_umpire.plugins.hexgame.chat.naming import Certainty, PlaceReader
from vassal_umpire.plugins.hexgame.chat.rolls import Support, tied
from vassal_umpire.plugins.hexgame.chat.rounds import Listener, Round, Talk
from vassal_umpire.plugins.hexgame.game import HexGame
from vassal_umpire.plugins.hexgame.turns.history import UnitHistory

_NEARLY_ALWAYS = 0.8
_NAME_WORD = re.compile(r"[^\W\d_]{4,}|[^\W\d_]{2}\d{2,}")


def declarations(
    game: HexGame, history: UnitHistory, phase_starts: set[int], lowest_odds: float, dice: int
) -> list[Declaration]:
    """`lowest_odds` and `dice` are the combat table's."""
    listener = Listener(LineReader(game, lowest_odds), PlaceReader(game, history), history, dice)
    aircraft = _Aircraft(history)
    record = _Record(Support(aircraft.take_part, aircraft.are_named_in))
    for each in listener.rounds(phase_starts):
        record.add(each)
    return _with_their_speakers_sides(record.finished())


def _with_their_speakers_sides(found: list[Declaration]) -> list[Declaration]:
    """A player whose other attacks are all one side's declares for that side. One who plays both does not."""
    sides: dict[str, Counter[str]] = {}
    for each in found:
        if each.sites.attacker and each.rolls and each.has_odds:
            sides.setdefault(each.speaker, Counter())[each.sites.attacker] += 1
    usual = {}
    for speaker, tally in sides.items():
        ((side, times),) = tally.most_common(1)
        if len(sides) > 1 and times >= _NEARLY_ALWAYS * tally.total():
            usual[speaker] = side
    return [
        replace(each, sites=each.sites._replace(attacker=usual.get(each.speaker, each.sites.attacker)))
        for each in found
    ]


class _Record:
    def __init__(self, support: Support) -> None:
        self._support = support
        self._found: list[Declaration] = []
        self._taken: set[Roll] = set()  # for certain
        self._fought: dict[Place, object] = {}  # the phase of the last roll against each hex
        self._phase: object = None

    def add(self, round: Round) -> None:
        self._drop_remarks(round)
        if not round.declarations:
            return
        loose = round.before if isinstance(round.before, Roll) and round.before not in self._taken else None
        for each in tied(round, loose, self._support):
            self._found.append(each)
            if each.roll_is_sure and not (loose and len(each.rolls) > 1):
                self._taken.update((*each.rolls, *each.spare_rolls[:1]))
            is_a_combat = each.has_odds or each.target.certainty is Certainty.HEX_NUMBER
            if each.rolls and is_a_combat and each.target.is_clear:
                self._fought[each.target.places[0]] = round.phase
        self._phase = round.phase

    def finished(self) -> list[Declaration]:
        """For players who roll first: a roll between two attacks is the second's, if that has no other."""
        found = self._found
        for later, earlier in pairwise(reversed(range(len(found)))):
            rolls = found[earlier].rolls
            if len(rolls) == 2 and found[later].rolls == rolls[1:] and found[later].roll_is_sure:
                found[earlier] = replace(found[earlier], rolls=rolls[:1])
        return found

    def _drop_remarks(self, round: Round) -> None:
        """Take out what only tells of an attack that has been rolled for already."""
        kept: list[Declaration] = []
        for each in round.declarations:
            is_last = each is round.declarations[-1]
            has_a_roll = bool(round.rolls) and not each.states_its_result
            has_loose_roll = not kept and isinstance(round.before, Roll) and round.before not in self._taken
            is_rolled_for = is_last and has_a_roll and (round.has_a_roll_at_once or each.lines[0].has_a_subject)
            if self._is_about_the_last(each, round) and not has_loose_roll and not is_rolled_for:
                self._add_afterthought(each, round if is_last else None)
            elif has_a_roll or has_loose_roll or not self._is_a_recap(each, round):
                kept.append(each)
        round.declarations = kept

    def _is_about_the_last(self, declaration: Declaration, round: Round) -> bool:
        if not (self._found and self._found[-1].rolls) or round.phase != self._phase:
            return False
        if declaration.target.is_clear:
            return declaration.target.may_be(self._found[-1].target)
        return not (declaration.lines[0].has_a_subject and declaration.lines[0].is_about_a_fight)

    def _add_afterthought(self, declaration: Declaration, round: Round | None) -> None:
        last = self._found[-1]
        following = [each.line for each in round.after if isinstance(each, Talk)] if round and not round.rolls else []
        for line in (*declaration.lines, *following):
            last = last.with_afterthought(line)
        self._found[-1] = replace(last, until=round.end) if round else last

    def _is_a_recap(self, declaration: Declaration, round: Round) -> bool:
        target = declaration.target.places[0] if declaration.target.is_clear else None
        if target not in self._fought:
            return False
        return self._fought[target] == round.phase or target not in round.changed_places


class _Aircraft:
    """The air and naval units."""

    def __init__(self, history: UnitHistory) -> None:
        self._history = history

    def take_part(self, declaration: Declaration) -> bool:
        terms = declaration.readings[0]
        pieces = (each for place in declaration.target.places for each in self._history.at(place, declaration.time))
        is_declared = terms.support != 0 or terms.defensive_support != 0
        return is_declared or any(piece.profile.kind in ("air", "naval") for piece in pieces)

    def are_named_in(self, line: Line) -> bool:
        words = {word.removesuffix("s") for word in _NAME_WORD.findall(line.text.lower())}
        return line.is_about_support or not words.isdisjoint(self._words)

    @cached_property
    def _words(self) -> set[str]:
        names = {each.name for each in self._history.every_state() if each.profile.kind in ("air", "naval")}
        return {word.removesuffix("s") for name in names for word in _NAME_WORD.findall(name.lower())}
