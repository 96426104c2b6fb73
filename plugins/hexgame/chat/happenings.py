"""The play as the chat's reader needs it: talk, dice, changes on the map and new phases, in order."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import PhaseChanged, Place, Rolled, Said
from vassal_umpire.plugins.hexgame.chat.claims import Plainness
from vassal_umpire.plugins.hexgame.chat.declaration import Roll
from vassal_umpire.plugins.hexgame.chat.lines import Line, LineReader
from vassal_umpire.plugins.hexgame.chat.naming import Certainty, PlaceReader, Sites
from vassal_umpire.plugins.hexgame.turns.history import UnitHistory

_SIDES_OF_A_DIE = 6
_SENTENCE_BREAK = re.compile(r"(?<!\d);|;(?!\d)|\n")
_CLAUSE_START = re.compile(r"(?=, |\. | and | then )")
_MOST_PARTS = 20


class Talk(NamedTuple):
    time: int
    line: Line
    speaker: str
    sites: Sites | None  # None for a remark, which declares nothing
    mentions: tuple[Place, ...]  # every hex that it gives by number or by town


class MapChange(NamedTuple):
    time: int
    origin: Place | None
    is_move: bool


class NewPhase(NamedTuple):
    time: int


class NewFile(NamedTuple):
    time: int


class OtherDice(NamedTuple):
    """Of another kind or number than the combat table takes."""

    time: int
    rolled: Rolled


Happening = Talk | Roll | OtherDice | MapChange | NewPhase | NewFile


class Listener:
    def __init__(self, lines: LineReader, places: PlaceReader, history: UnitHistory, dice: int) -> None:
        """`dice` is how many the combat table takes."""
        self._lines, self._places, self._history, self._dice = lines, places, history, dice

    def happenings(self, phase_starts: Collection[int]) -> Iterator[Happening]:
        changes: dict[int, list[MapChange]] = {}
        for change in self._history.unit_changes:
            changes.setdefault(change.time, []).append(MapChange(change.time, change.origin, change.is_move))
        for time, step in enumerate(self._history.steps, 1):
            if time in phase_starts or any(isinstance(event, PhaseChanged) for event in step.events):
                yield NewPhase(time)
            if not step.number:
                yield NewFile(time)
            for event in step.events:
                if isinstance(event, Rolled):
                    yield from self._rolls(event, time)
                elif isinstance(event, Said) and event.speaker is not None:
                    yield from self._talk(event.text, event.speaker, time)
            yield from changes.get(time, ())

    def _rolls(self, rolled: Rolled, time: int) -> Iterator[Roll | OtherDice]:
        """More dice than the table takes are so many rolls, unless only their total is shown."""
        if rolled.sides == _SIDES_OF_A_DIE and rolled.number <= self._dice:
            yield Roll(time, rolled)
        elif rolled.sides == _SIDES_OF_A_DIE and rolled.number == len(rolled.dice):
            for position, die in enumerate(rolled.dice[:_MOST_PARTS], 1):
                yield Roll(time, rolled._replace(dice=(die,), number=1), position)
        else:
            yield OtherDice(time, rolled)

    def _talk(self, text: str, speaker: str, time: int) -> Iterator[Talk]:
        for sentence in self._sentences(text):
            for line in self._attacks_in(sentence, time):
                yield Talk(time, line, speaker, self._sites(line, time), self._places.mentioned(line, time))

    def _sentences(self, text: str) -> list[Line]:
        """A semicolon may divide two attacks, or only the attackers of one."""
        parts = [self._lines.read(part) for part in _SENTENCE_BREAK.split(text, _MOST_PARTS)]
        is_several = sum(line.has_odds or line.is_about_a_fight for line in parts) > 1
        return parts if is_several or len(parts) == 1 else [self._lines.read(text)]

    def _attacks_in(self, line: Line, time: int) -> Sequence[Line]:
        """'1512 2:1, 1520 4:1 -1' is two attacks, since each part has its own odds and defenders of the same side."""
        if line.times_odds_are_given < 2:
            return [line]
        texts = [""]
        defenders: set[tuple[Place | None, str | None]] = set()
        for clause in _CLAUSE_START.split(line.text, _MOST_PARTS):
            part = self._lines.read(clause)
            place = self._places.read(part, time).target.hex if part.has_odds else None
            present = self._history.at(place, time) if place else ()
            if present and self._lines.read(texts[-1]).has_odds:
                texts.append("")
            texts[-1] += clause
            defenders |= {(place, unit.side) for unit in present if unit.profile.kind == "ground"}
        are_attacks = len({place for place, _ in defenders}) > 1 and len({side for _, side in defenders}) == 1
        return [self._lines.read(text) for text in texts] if are_attacks else [line]

    def _sites(self, line: Line, time: int) -> Sites | None:
        gives_odds_or_a_result = line.has_odds or line.plainness is Plainness.BARE
        if not (line.is_about_a_fight or gives_odds_or_a_result):
            return None
        sites = self._places.read(line, time)
        is_named = sites.target.certainty is Certainty.NAME and (line.points_at_its_target or gives_odds_or_a_result)
        is_placed = is_named or sites.target.certainty is Certainty.HEX_NUMBER
        has_sure_odds = line.names_a_column or (line.has_odds and line.is_about_a_fight and line.has_a_subject)
        return sites if is_placed or has_sure_odds else None
