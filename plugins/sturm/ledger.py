"""What became of each block in a phase, followed through boxes, masks and swapped pieces."""

from collections.abc import Iterator
from typing import NamedTuple

from vassal_umpire.api import Case, Piece, Step
from vassal_umpire.core.history import Change, History
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.phases import Departure, Move, Phase, Revision
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit, UnitReader
from vassal_umpire.plugins.sturm.whereabouts import ELIMINATED, Where, whereabouts

_UNDER_WAY = (PhaseKind.MOVEMENT, PhaseKind.COMBAT, PhaseKind.EXPLOITATION)
_FOLLOWING_ON = (PhaseKind.COMBAT, PhaseKind.EXPLOITATION, PhaseKind.REDEPLOYMENT)


class _Absence(NamedTuple):
    departure: Departure
    phase: Phase


class Ledger:
    """Fills in each phase's departures and revisions. A block that leaves and comes back has only moved."""

    def __init__(self, case: Case, history: History[Piece], units: UnitReader) -> None:
        self._case = case
        self._history = history
        self._units = units
        self.successors: dict[str, str] = {}  # the piece that took the place of each one that was swapped
        self._absent: list[_Absence] = []
        self._last_shown: dict[str, Block] = {}
        self._previous: Phase | None = None

    def enter(self, phase: Phase) -> None:
        if not self._follows_on(phase):
            self._absent = []
        self._remember_faces(phase)
        phase.departures = list(self._departures(phase))
        self._absent += [_Absence(departure, phase) for departure in phase.departures]
        for arrival in [move for move in phase.moves if move.origin is None and move.unit.id in phase.standing]:
            if absence := self._absence_ended_by(arrival.unit, phase):
                self._bring_back(absence, arrival, phase)
        phase.revisions = list(self._revisions(phase))
        self._previous = phase

    def _follows_on(self, phase: Phase) -> bool:
        """Whether a block that is off the map has had no chance to be rebuilt, redeployed or moved twice."""
        previous = self._previous
        if previous is None or not phase.shares_player_turn(previous):
            return False
        return previous.kind in _UNDER_WAY and phase.kind in _FOLLOWING_ON

    def _remember_faces(self, phase: Phase) -> None:
        previous = self._previous
        if previous and (previous.may_produce or phase.may_produce or previous.turn != phase.turn):
            self._last_shown = {}  # a hidden block may have been built up
        for units in phase.before.values():
            self._last_shown |= {unit.id: unit.block for unit in units if unit.block and phase.opening[unit.id].face}

    def _changes_to(self, id: str, phase: Phase) -> list[Change[Piece]]:
        return list(self._history.changes_to(id, phase.span.start, phase.span.end))

    def _step_of(self, change: Change[Piece]) -> Step:
        return self._case.play.steps[change.time - 1]

    def _departures(self, phase: Phase) -> Iterator[Departure]:
        for id in (unit.id for units in phase.before.values() for unit in units if unit.id not in phase.standing):
            for change in reversed(self._changes_to(id, phase)):
                if change.before and (unit := self._units.unit(change.before, phase.status, change.time - 1)):
                    to = whereabouts(self._case, phase.closing.get(id))
                    yield Departure(unit, to, self._step_of(change), change.time)
                    break

    def _absence_ended_by(self, unit: Unit, phase: Phase) -> _Absence | None:
        """The likeliest: of the same piece, else of one that stood in the same place."""
        matches = [absence for absence in self._absent if _may_return_as(absence, unit, phase)]

        def unlikeness(absence: _Absence) -> tuple[bool, bool]:
            return absence.departure.unit.id != unit.id, absence.departure.unit.place is not unit.place

        return min(matches, key=unlikeness, default=None)

    def _bring_back(self, absence: _Absence, arrival: Move, phase: Phase) -> None:
        old, new = absence.departure.unit, arrival.unit
        self._absent.remove(absence)
        absence.phase.departures.remove(absence.departure)
        phase.moves.remove(arrival)
        if old.id != new.id:
            self.successors[old.id] = new.id
            if old.id in self._last_shown:
                self._last_shown[new.id] = self._last_shown[old.id]
        earlier = next((move for move in absence.phase.moves if move.unit.id == old.id), None)
        origin = old.place
        if earlier and earlier.origin and absence.phase is phase:
            phase.moves.remove(earlier)
            origin = earlier.origin
        if origin is new.place or (phase.may_produce and _is_new_version(old, new)):
            return
        phase.moves.append(
            arrival._replace(
                origin=origin,
                move_unspent=absence.phase.kind is PhaseKind.MOVEMENT and earlier is None,
                may_be_another=old.id != new.id and not _share_a_designation(old, new),
            )
        )

    def _revisions(self, phase: Phase) -> Iterator[Revision]:
        changed = dict.fromkeys(change.id for change in self._history.changes(phase.span.start, phase.span.end))
        arrived = {move.unit.id for move in phase.moves if move.origin is None}
        for id in (id for id in changed if id in phase.standing):
            shown = [change for change in self._changes_to(id, phase) if change.after and change.after.face]
            last = shown[-1].after if shown else None
            block = self._units.read(last.face) if last and last.face else None
            if block is None:
                continue
            was, self._last_shown[id] = self._last_shown.get(id), block
            if was and was != block and id not in arrived:
                turned = [change for change in shown if _shows_another_face(change)] or shown
                opening = phase.opening.get(id)
                was_hidden = opening is not None and opening.face is None
                unit = phase.standing[id]._replace(block=block)
                yield Revision(unit, was, self._step_of(turned[-1]), turned[-1].time, was_hidden)


def _shows_another_face(change: Change[Piece]) -> bool:
    return change.before is None or change.after is None or change.before.face != change.after.face


def _may_return_as(absence: _Absence, new: Unit, phase: Phase) -> bool:
    departure, old = absence.departure, absence.departure.unit
    swapped_in_place = absence.phase is phase and old.place is new.place
    if departure.to in ELIMINATED and absence.phase.may_have_fought(old) and not swapped_in_place:
        return False
    if old.id == new.id:
        return True
    if departure.to is Where.INVISIBLE or old.block is None or new.block is None:
        return False
    if old.name == new.name or _share_a_designation(old, new):
        return old.block.designation == new.block.designation
    return swapped_in_place and old.nation == new.nation


def _share_a_designation(old: Unit, new: Unit) -> bool:
    if old.block is None or new.block is None or old.block.designation is None:
        return False
    return (old.nation, old.block.designation) == (new.nation, new.block.designation)


def _is_new_version(old: Unit, new: Unit) -> bool:
    if old.block is None or new.block is None:
        return False
    return _share_a_designation(old, new) and old.block.printed != new.block.printed
