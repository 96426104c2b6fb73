"""The files read once, phase by phase, for all the rules to judge."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from vassal_umpire.api import Case, Piece, Place, Rolled, Step
from vassal_umpire.core.history import Change, History
from vassal_umpire.core.timeline.spans import Span
from vassal_umpire.plugins.sturm import timeline
from vassal_umpire.plugins.sturm.blocks import BlockReader
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.ledger import Ledger
from vassal_umpire.plugins.sturm.phases import Move, Phase, Reveal
from vassal_umpire.plugins.sturm.politics import Politics, Status
from vassal_umpire.plugins.sturm.seasons import game_turn
from vassal_umpire.plugins.sturm.units import Unit, UnitReader

_Update = tuple[Change[Piece], Unit]  # a change that left a piece on the map, and what it then was


class Campaign:
    def __init__(self, case: Case) -> None:
        self.board = Board(case)
        self.read = case.shared(BlockReader)
        self._steps = case.play.steps
        self.history = History(case.play.start.pieces, list(_changes(self._steps)))
        self.units = UnitReader(case, self.board, self.history)
        self.politics = Politics(case, self.board)
        self.phases: list[Phase] = []
        ledger = Ledger(case, self.history, self.units)
        self.successors = ledger.successors
        for span in timeline.spans(case):
            phase = self._phase(span)
            ledger.enter(phase)
            self._note_invasions(phase)
            self.phases.append(phase)

    def in_sight(self, pieces: Mapping[str, Piece]) -> dict[Place, list[Unit]]:
        """The units of a position as they look there, whatever is revealed later."""
        return self.units.by_place(pieces, self.phases[-1].status)

    def _phase(self, span: Span) -> Phase:
        turn = game_turn(span.turn)
        steps = self._steps[span.start : span.end]
        status = self.politics.begin(turn, span.side, steps)
        opening, closing = self.history.everything(span.start), self.history.everything(span.end)
        if self.phases and self.phases[-1].status == status:
            before = self.phases[-1].after
        else:
            before = self.units.by_place(opening, status, span.start)
        updates = list(self._updates(span, status))
        return Phase(
            span=span,
            turn=turn,
            steps=steps,
            status=status,
            opening=opening,
            closing=closing,
            before=before,
            after=self.units.by_place(closing, status, span.end),
            seen=_seen(before, (unit for _, unit in updates)),
            moves=self._moves(span, before, updates),
            reveals=[Reveal(unit, self._step_of(change)) for change, unit in updates if _reveals(change, unit)],
        )

    def _updates(self, span: Span, status: Mapping[str, Status]) -> Iterator[_Update]:
        for change in self.history.changes(span.start, span.end):
            if change.after and (unit := self.units.unit(change.after, status, change.time)):
                yield change, unit

    def _moves(self, span: Span, before: Mapping[Place, Sequence[Unit]], updates: Sequence[_Update]) -> list[Move]:
        drags = [(change, unit) for change, unit in updates if _changes_place(change)]
        if not drags:
            return []
        origins = {unit.id: place for place, units in before.items() for unit in units}
        first_drag, _ = drags[0]
        first_roll = self._first_roll(first_drag.time, span.end)
        moves = {}
        for change, unit in drags:
            after_dice = first_roll is not None and first_roll <= change.time
            moves[unit.id] = Move(unit, origins.get(unit.id), self._step_of(change), after_dice)
        return [move for move in moves.values() if move.origin is not move.unit.place]

    def _first_roll(self, start: int, end: int) -> int | None:
        """The time of the first roll after `start`, up to `end`."""
        for time, step in enumerate(self._steps[start:end], start + 1):
            if any(isinstance(event, Rolled) for event in step.events):
                return time
        return None

    def _step_of(self, change: Change[Piece]) -> Step:
        return self._steps[change.time - 1]

    def _note_invasions(self, phase: Phase) -> None:
        for move in phase.moves:
            unit, nation = move.unit, self.board.nation(move.unit.place)
            status = phase.status_of(nation)
            if nation and status and status.closed_to(unit.side) and unit.may_fight and unit.nation != nation:
                self.politics.invade(nation, unit.side)


def _changes(steps: Sequence[Step]) -> Iterator[Change[Piece]]:
    for time, step in enumerate(steps, 1):
        for event in step.changes:
            if piece := event.after or event.before:
                yield Change(time, piece.id, event.before, event.after)


def _changes_place(change: Change[Piece]) -> bool:
    return change.before is None or change.after is None or change.before.place is not change.after.place


def _reveals(change: Change[Piece], unit: Unit) -> bool:
    was = change.before
    return unit.face_up and was is not None and (was.face is None or was.owner is not None)


def _seen(before: Mapping[Place, Sequence[Unit]], updated: Iterable[Unit]) -> dict[Place, dict[str, Unit]]:
    seen = {place: {unit.id: unit for unit in units} for place, units in before.items()}
    for unit in updated:
        here = seen.setdefault(unit.place, {})
        if unit.block or unit.id not in here:  # hiding a block again does not take back what was seen of it
            here[unit.id] = unit
    return seen
