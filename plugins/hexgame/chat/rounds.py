"""The chat, the dice and the changes on the map, cut into rounds: some declarations, and all that follows them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from vassal_umpire.api import PhaseChanged, Place, Rolled, Said
from vassal_umpire.plugins.hexgame.chat.claims import Plainness
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration, Roll
from vassal_umpire.plugins.hexgame.chat.lines import Line, LineReader
from vassal_umpire.plugins.hexgame.chat.naming import Certainty, PlaceReader, Sites
from vassal_umpire.plugins.hexgame.turns.history import UnitHistory

_SIDES_OF_A_DIE = 6


class Talk(NamedTuple):
    time: int
    line: Line
    sites: Sites | None  # None for a remark, which declares nothing
    speaker: str


class MapChange(NamedTuple):
    time: int
    origin: Place | None
    is_move: bool


class NewPhase(NamedTuple):
    time: int


class OtherDice(NamedTuple):
    """Of another kind or number than the combat table takes."""

    time: int
    rolled: Rolled


Happening = Talk | Roll | OtherDice | MapChange | NewPhase


@dataclass
class Round:
    declarations: list[Declaration]
    before: Roll | OtherDice | None  # just before the first of them
    phase: tuple[str, int]  # its file, and how many phases have been signalled
    after: list[Happening] = field(default_factory=list)
    end: int = 0

    @property
    def rolls(self) -> list[Roll]:
        return [each for each in self.after if isinstance(each, Roll)]

    @property
    def has_a_roll_at_once(self) -> bool:
        return bool(self.after) and isinstance(self.after[0], Roll)

    @property
    def changed_places(self) -> list[Place | None]:
        return [each.origin for each in self.after if isinstance(each, MapChange)]

    @property
    def announces_a_result(self) -> bool:
        lines = (each.line for each in self.after if isinstance(each, Talk))
        plain = (claim for line in lines for claim in line.claims if claim.plainness > Plainness.MENTION)
        return self.declarations[-1].states_its_result or any(plain)


class Listener:
    def __init__(self, lines: LineReader, places: PlaceReader, history: UnitHistory, dice: int) -> None:
        """`dice` is how many the combat table takes."""
        self._lines, self._places, self._history, self._dice = lines, places, history, dice

    def rounds(self, phase_starts: set[int]) -> list[Round]:
        rounds: list[Round] = []
        current: Round | None = None
        previous: Happening | None = None
        phase = 0
        for happening in self._happenings(phase_starts):
            if isinstance(happening, NewPhase):
                current, phase = None, phase + 1
            elif isinstance(happening, Talk) and happening.sites and not (current and _joins(current, happening)):
                before = previous if isinstance(previous, Roll | OtherDice) else None
                file = self._history.steps[happening.time - 1].file
                current = Round([_declaration(happening, happening.sites)], before, (file, phase))
                rounds.append(current)
            elif current:
                _add(current, happening)
            if current:
                current.end = happening.time
            previous = happening
        return rounds

    def _happenings(self, phase_starts: set[int]) -> Iterator[Happening]:
        changes: dict[int, list[MapChange]] = {}
        for change in self._history.unit_changes:
            changes.setdefault(change.time, []).append(MapChange(change.time, change.origin, change.is_move))
        for time, step in enumerate(self._history.steps, 1):
            if time in phase_starts or any(isinstance(event, PhaseChanged) for event in step.events):
                yield NewPhase(time)
            for event in step.events:
                if isinstance(event, Rolled):
                    is_a_combat_roll = event.sides == _SIDES_OF_A_DIE and self._takes(event)
                    yield Roll(time, event) if is_a_combat_roll else OtherDice(time, event)
                elif isinstance(event, Said) and event.speaker is not None:
                    yield from self._talk(event.text, event.speaker, time)
            yield from changes.get(time, ())

    def _takes(self, rolled: Rolled) -> bool:
        """A total of two dice says nothing of one."""
        return rolled.number <= self._dice or rolled.number == len(rolled.dice)

    def _talk(self, text: str, speaker: str, time: int) -> Iterator[Talk]:
        """One message may declare several attacks, but a semicolon may also divide the attackers of one."""
        parts = [self._lines.read(part) for part in re.split(r"[;\n]", text)]
        is_several = sum(line.has_odds or line.is_about_a_fight for line in parts) > 1
        for line in parts if is_several or len(parts) == 1 else [self._lines.read(text)]:
            yield Talk(time, line, self._sites(line, time), speaker)

    def _sites(self, line: Line, time: int) -> Sites | None:
        is_bare = any(claim.plainness is Plainness.BARE for claim in line.claims)
        if not (line.is_about_a_fight or line.has_odds or is_bare):
            return None
        sites = self._places.read(line, time)
        is_named = sites.target.certainty is Certainty.NAME and (line.points_at_its_target or line.has_odds or is_bare)
        is_placed = is_named or sites.target.certainty is Certainty.HEX_NUMBER
        has_sure_odds = line.names_a_column or (line.has_odds and line.is_about_a_fight)
        return sites if is_placed or has_sure_odds else None


def _declaration(talk: Talk, sites: Sites) -> Declaration:
    line = talk.line
    return Declaration(
        talk.time, sites, line.readings, line.is_about_an_overrun, line.claims, lines=(line,), speaker=talk.speaker
    )


def _joins(current: Round, talk: Talk) -> bool:
    """Whether a declaring line belongs to the round: as one more attack, or as more about the last."""
    is_idle = not (current.rolls or current.changed_places)
    return is_idle or _goes_on_with_the_last(current, talk)


def _goes_on_with_the_last(current: Round, talk: Talk) -> bool:
    last, line = current.declarations[-1], talk.line
    target = (talk.sites or Sites()).target
    is_idle = not (current.rolls or current.changed_places)
    only_adds = last.lines[0].points_at_its_target and not line.points_at_its_target
    if is_idle and only_adds and target.certainty < Certainty.HEX_NUMBER and not current.announces_a_result:
        return True  # the units that it names are more attackers
    is_elsewhere = target.is_clear and not target.may_be(last.target)
    if is_elsewhere or current.announces_a_result or any(each in last.target.places for each in current.changed_places):
        return False
    if current.rolls:
        return not (line.has_a_subject or current.changed_places)
    is_the_same = bool(target.places) and target.may_be(last.target)
    return is_the_same or not (last.has_odds and line.has_odds and line.has_a_subject)


def _add(current: Round, happening: Happening) -> None:
    if not isinstance(happening, Talk) or current.rolls:
        current.after.append(happening)
        return
    line, sites, last = happening.line, happening.sites, current.declarations[-1]
    if sites and not _goes_on_with_the_last(current, happening):
        current.declarations.append(_declaration(happening, sites))
    elif sites or (line.has_a_modifier and not current.announces_a_result):
        current.declarations[-1] = last.corrected(line, sites)
    else:
        current.after.append(happening)
        return
    current.after = [each for each in current.after if isinstance(each, OtherDice)]
