"""The play cut into rounds: some declarations made in a row, and all that follows them up to the next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from vassal_umpire.api import Place, Step
from vassal_umpire.plugins.hexgame.chat.claims import Plainness
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration, Roll
from vassal_umpire.plugins.hexgame.chat.happenings import Happening, MapChange, NewPhase, OtherDice, Talk
from vassal_umpire.plugins.hexgame.chat.naming import Certainty, Sites

_CHANGES_WHILE_DECLARING = 4  # after more, a line that names the hex again is a fresh declaration


class SilentResult(NamedTuple):
    """A roll outside any round, and the hexes that changed after it with no word said."""

    roll: Roll
    places: tuple[Place | None, ...] = ()


@dataclass
class Round:
    declarations: list[Declaration]
    before: list[Roll | OtherDice]  # thrown just before the first of them
    phase: tuple[str, int]  # its file, and how many phases have been signalled
    before_its_result: SilentResult | None  # where the players tell of an attack once it is over
    after: list[Happening] = field(default_factory=list)
    end: int = 0

    @property
    def rolls(self) -> list[Roll]:
        return [each for each in self.after if isinstance(each, Roll)]

    @property
    def talk(self) -> list[Talk]:
        return [each for each in self.after if isinstance(each, Talk)]

    @property
    def changed_places(self) -> list[Place | None]:
        return [each.origin for each in self.after if isinstance(each, MapChange)]

    @property
    def has_a_roll_at_once(self) -> bool:
        return bool(self.after) and isinstance(self.after[0], Roll)

    @property
    def is_idle(self) -> bool:
        return not (self.rolls or self.changed_places)

    @property
    def is_over(self) -> bool:
        """Its last attack has a result, in the chat or on the map."""
        last = self.declarations[-1]
        is_announced = last.states_its_result or any(each.line.plainness > Plainness.MENTION for each in self.talk)
        return is_announced or any(place in last.target.places for place in self.changed_places)

    def takes(self, talk: Talk, sites: Sites) -> bool:
        """Whether a declaring line belongs here: as one more attack, or as more about the last."""
        return self.is_idle or self._goes_on_with_the_last(talk, sites)

    def add(self, happening: Happening) -> None:
        if not isinstance(happening, Talk) or self.rolls:
            self.after.append(happening)
            return
        line, sites = happening.line, happening.sites
        if sites and not self._goes_on_with_the_last(happening, sites):
            self.declarations.append(_declaration(happening, sites))
        elif sites or (line.states_terms and not self.is_over):
            self.declarations[-1] = self.declarations[-1].corrected(line, sites).mentioning(happening.mentions)
        else:
            self.after.append(happening)
            return
        self.after = [each for each in self.after if isinstance(each, OtherDice)]

    def _goes_on_with_the_last(self, talk: Talk, sites: Sites) -> bool:
        last, line, target = self.declarations[-1], talk.line, sites.target
        if self.is_over or (len(self.changed_places) > _CHANGES_WHILE_DECLARING and line.has_a_subject):
            return False
        only_adds = last.lines[0].points_at_its_target and not line.points_at_its_target and not talk.mentions
        if self.is_idle and only_adds and target.certainty < Certainty.HEX_NUMBER:
            return True  # the units that it names are more attackers
        if target.is_clear and not target.may_be(last.target):
            return False
        if self.rolls:
            return not (line.has_a_subject or self.changed_places)
        is_another = last.has_odds and line.has_odds and line.has_a_subject
        return not is_another or (bool(target.places) and target.may_be(last.target))


def rounds_in(happenings: Iterable[Happening], steps: Sequence[Step]) -> list[Round]:
    rounds: list[Round] = []
    current: Round | None = None
    thrown: list[Roll | OtherDice] = []  # since anything else happened
    silent: SilentResult | None = None
    phase = 0
    for each in happenings:
        if isinstance(each, NewPhase):
            current, phase = None, phase + 1
        elif isinstance(each, Talk) and each.sites and not (current and current.takes(each, each.sites)):
            current = Round([_declaration(each, each.sites)], thrown, (steps[each.time - 1].file, phase), silent)
            rounds.append(current)
        elif current:
            current.add(each)
        if current:
            current.end = each.time
        silent = _with(silent, each, current)
        thrown = [*thrown, each] if isinstance(each, Roll | OtherDice) else []
    return rounds


def _with(silent: SilentResult | None, happening: Happening, current: Round | None) -> SilentResult | None:
    if isinstance(happening, Roll):
        is_free = current is None or len(current.rolls) > len(current.declarations)
        return SilentResult(happening) if is_free else None
    if silent and isinstance(happening, MapChange):
        return silent._replace(places=(*silent.places, happening.origin))
    return None


def _declaration(talk: Talk, sites: Sites) -> Declaration:
    line = talk.line
    declaration = Declaration(
        talk.time, sites, line.readings, line.is_about_an_overrun, line.claims, lines=(line,), speaker=talk.speaker
    )
    return declaration.mentioning(talk.mentions)
