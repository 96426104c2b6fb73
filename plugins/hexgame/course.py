"""The course of play: where every unit was, what the chat declared, and the phases."""

from collections.abc import Sequence
from functools import cached_property

from vassal_umpire.api import Case, Position
from vassal_umpire.core.history import between
from vassal_umpire.core.timeline.activity import Onset
from vassal_umpire.core.timeline.calendar import EXAMPLE, read_date
from vassal_umpire.core.timeline.cutting import cut
from vassal_umpire.core.timeline.sequence import PhaseRule, SequenceOfPlay
from vassal_umpire.core.timeline.signals import Signals, TurnNames
from vassal_umpire.core.timeline.spans import Source, Span
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.chat.declarations import declarations
from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable, combat_table, shipped_table
from vassal_umpire.plugins.hexgame.game import hexgame
from vassal_umpire.plugins.hexgame.gamefile.schema import ALL, PhaseOfPlay
from vassal_umpire.plugins.hexgame.turns.absences import Absence, absences
from vassal_umpire.plugins.hexgame.turns.activity import UnitActivity
from vassal_umpire.plugins.hexgame.turns.history import UnitHistory
from vassal_umpire.plugins.hexgame.turns.phase import Phase


class CourseOfPlay:
    """Each part is worked out when a rule first asks for it."""

    def __init__(self, case: Case) -> None:
        self.case = case
        self.game = hexgame(case)
        self.terrain = self.game.terrain

    @cached_property
    def history(self) -> UnitHistory:
        return UnitHistory(self.game, self.case.play.start, self.case.play.steps)

    @cached_property
    def absences(self) -> list[Absence]:
        return absences(self.history, self.game.counters)

    @cached_property
    def signals(self) -> Signals:
        rules, counters = self.game.rules, self.game.counters
        names = TurnNames(
            SequenceOfPlay([_as_the_timeline_sees(phase) for phase in rules.phases], rules.sides),
            counters.side_named,
            is_turn_marker=lambda piece: counters.profile(piece).marker == "turn",
            turn_named=read_date if rules.calendar == "half-months" else None,
            example=str(EXAMPLE),
        )
        return Signals(self.case, names)

    @property
    def table(self) -> CombatTable:
        """With `crt` off, the player's own is not read."""
        return self.case.shared(combat_table if "crt" in self.case.plugins else shipped_table)

    @cached_property
    def declarations(self) -> list[Declaration]:
        if not self.game.rules.combat.results:
            return []
        starts = {time for time, signal in self.signals.by_time.items() if signal.phase}
        return declarations(self.game, self.history, starts, self.table.columns[0], self.table.dice)

    def declared_in(self, phase: Phase) -> Sequence[Declaration]:
        return between(self.declarations, phase.start, phase.end)

    @cached_property
    def phases(self) -> list[Phase]:
        onsets = [self._onset(each) for each in self.declarations if self._shows_combat(each)]
        phases: list[Phase] = []
        for span in cut(self.case.play, self.signals, UnitActivity(self.game.rules, self.history, onsets)):
            phases.append(Phase(self.game, self.history, span, phases))
        return phases

    def standing(self, position: Position) -> Phase:
        """A position by itself, as a phase in which nothing happens."""
        signals = self.signals
        turn = signals.of_tracker(position.turn).turn or signals.opening.turn
        span = Span(signals.sequence, 0, 0, turn, None, signals.sequence.whole_turn, Source.NOTHING)
        return Phase(self.game, UnitHistory(self.game, position, ()), span)

    def _onset(self, declaration: Declaration) -> Onset:
        restricted = [phase.attack for phase in self.game.rules.phases if phase.attack not in ("", ALL)]
        named = (self.history.piece(id, declaration.time) for id in declaration.sites.attackers)
        needs_a_full_phase = any(unit and not any(map(unit.is_in, restricted)) for unit in named)
        return Onset(declaration.time, declaration.sites.attacker, needs_a_full_phase)

    def _shows_combat(self, declaration: Declaration) -> bool:
        if declaration.is_overrun or not declaration.is_resolved:
            return False
        if self.signals.sequence.alternates:  # where it is only one clue among many
            return declaration.has_odds
        return bool(declaration.target.places) and not declaration.may_be_talk


def course_of_play(case: Case) -> CourseOfPlay:
    return case.shared(CourseOfPlay)


def _as_the_timeline_sees(phase: PhaseOfPlay) -> PhaseRule:
    return PhaseRule(
        phase.name,
        phase.words,
        moves=bool(phase.move),
        attacks=bool(phase.attack),
        restricted=ALL not in (phase.move, phase.attack) or not phase.leave_contact,
        by_opponent=phase.by == "opponent",
        only_for=phase.only_for,
        interrupts=phase.by == "anyone",
    )
