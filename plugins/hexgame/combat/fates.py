"""What became of each unit after a combat."""

from collections.abc import Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit, is_reduced

_STEPS_TO_SWAP_A_COUNTER = 10


class Due(IntEnum):
    """Whether a unit's owner has had his chance to carry a result out."""

    NOT_YET = 0
    PERHAPS = 1  # play has gone on, but nothing shows for certain that the phase ended
    OVERDUE = 2


class Fate(NamedTuple):
    unit: Unit
    changes: tuple[UnitChange, ...]
    final: Unit | None  # None once it is off the map; its remnant, if that is a counter of its own
    due: Due = Due.OVERDUE
    retreat_hidden_in_move: bool = False  # it next moved in its own movement phase

    @property
    def gone(self) -> bool:
        return self.final is None

    @property
    def reduced(self) -> bool:
        return self.final is not None and is_reduced(self.unit, self.final)

    @property
    def lost(self) -> bool:
        return self.gone or self.reduced

    @property
    def steps_lost(self) -> int:
        left = self.final.profile.steps if self.final else 0
        return max(self.unit.profile.steps - left, int(self.lost))

    @property
    def place(self) -> Place | None:
        return self.final.place if self.final else None

    @property
    def moved(self) -> bool:
        return self.place is not None and self.place is not self.unit.place

    @property
    def time(self) -> int | None:
        return self.changes[0].time if self.changes else None


def fate_in_the_phase(phase: Phase, unit: Unit, since: int, until: int) -> Fate:
    settled = _settled(phase, unit, _changes(phase, unit, since, until))
    if phase.span.closed or until < phase.end:
        return settled
    play_went_on = any(later.changes for later in phase.later)
    return settled._replace(due=Due.PERHAPS if play_went_on else Due.NOT_YET)


def with_a_late_loss(fate: Fate, phase: Phase) -> Fate:
    """An attacker may remember his loss only in his next phase, before the unit has done anything more."""
    following = phase.following
    if fate.lost or not (following and following.side == phase.side and following.allows_moves):
        return fate
    first = next(iter(following.changes_by_unit.get(fate.unit.id, ())), None)
    if first is None or (first.after and not (first.after.is_dead or is_reduced(first.unit, first.after))):
        return fate
    return _settled(following, fate.unit, (*fate.changes, first))


def fate_until_it_moves(phase: Phase, unit: Unit, since: int) -> Fate:
    """A result for the other player to carry out may wait until he next moves."""
    at_once = _settled(phase, unit, _changes(phase, unit, since, phase.end))
    changes, counter = list(at_once.changes), at_once.final or unit
    overdue = hidden = False
    for later in phase.later:
        every = later.changes_by_unit.get(counter.id, [])
        own = list(takewhile(_may_be_a_result, every))
        if later.side == unit.side and later.allows_moves:
            overdue = later.span.closed or bool(later.changes)
            hidden = _has_a_move(own) and not _has_a_move(changes)
            changes += own if hidden else _opening_loss(own, later)
        elif later.is_fitted:
            changes += _before_another_roll(own, later) if not _has_retreated(changes, counter) else ()
        elif later.side == unit.side or not changes:  # what else happens in the enemy's turn is another matter
            changes += own
        if overdue or hidden or len(own) < len(every):
            break
    fate = at_once if len(changes) == len(at_once.changes) else _settled(phase, unit, changes)
    return fate._replace(due=Due.OVERDUE if overdue else Due.NOT_YET, retreat_hidden_in_move=hidden)


def within_phase(fate: Fate, phase: Phase) -> Fate:
    """The same fate, for a result that left the unit nothing to do later."""
    changes = [change for change in fate.changes if change.time <= phase.end and change.unit.id == fate.unit.id]
    return _settled(phase, fate.unit, changes)._replace(due=fate.due)


def _may_be_a_result(change: UnitChange) -> bool:
    """A unit that is later replaced or rebuilt did take its loss."""
    return change.origin is not None and not (change.after and is_reduced(change.after, change.unit))


def _has_retreated(changes: Sequence[UnitChange], counter: Unit) -> bool:
    return _has_a_move([change for change in changes if change.unit.id == counter.id])


def _has_a_move(changes: Sequence[UnitChange]) -> bool:
    return any(change.is_move for change in changes)


def _opening_loss(changes: Sequence[UnitChange], phase: Phase) -> Sequence[UnitChange]:
    if not changes or changes[0].is_move:
        return ()
    may_be_its_own_attack = phase.span.assumed and phase.has_rolls(phase.start, changes[0].time)
    return () if may_be_its_own_attack else changes[:1]


def _before_another_roll(changes: Sequence[UnitChange], phase: Phase) -> list[UnitChange]:
    return _standing([change for change in changes if not phase.has_rolls(changes[0].time, change.time)], phase)


def _standing(changes: Sequence[UnitChange], phase: Phase) -> list[UnitChange]:
    """A log that starts from before a retreat was made does not take it back."""
    unlogged = phase.history.unlogged
    left = {change.origin for change in changes if change.is_move and change.time not in unlogged}
    return [change for change in changes if not (change.time in unlogged and change.destination in left)]


def _changes(phase: Phase, unit: Unit, since: int, until: int) -> list[UnitChange]:
    changes = [each for each in phase.changes_by_unit.get(unit.id, ()) if since < each.time <= until]
    if phase.span.assumed and unit.place and changes[:1] and changes[0].origin:
        # The other side's turn may have begun unseen, with a replacement far from the fight.
        changes = list(takewhile(lambda each: not _enters_far_from(unit.hex, each), changes))
    return _standing(changes, phase)


def _enters_far_from(place: Place, change: UnitChange) -> bool:
    return change.origin is None and change.destination is not None and change.destination not in place.within(2)


def _settled(phase: Phase, unit: Unit, changes: Sequence[UnitChange]) -> Fate:
    final = changes[-1].after if changes else unit
    if final and final.place:
        return Fate(unit, tuple(changes), final)
    arrival = _remnant_of(phase, unit, changes[-1])
    if arrival is None:
        return Fate(unit, tuple(changes), None)
    remnants = _changes(phase, arrival.unit, arrival.time - 1, phase.end) or [arrival]
    return Fate(unit, (*changes, *remnants), remnants[-1].after if remnants[-1].destination else None)


def _remnant_of(phase: Phase, unit: Unit, departure: UnitChange) -> UnitChange | None:
    """Some modules keep the remnant on a counter of its own. Several are put down in the order of the losses."""
    leave_one = phase.game.rules.steps.leave_a_remnant
    if not unit.is_in(leave_one):
        return None
    near = (unit.hex, *unit.hex.neighbours, departure.origin)
    about_then = phase.history.unit_changes_between(
        departure.time - _STEPS_TO_SWAP_A_COUNTER, departure.time + _STEPS_TO_SWAP_A_COUNTER
    )
    own = [change for change in about_then if change.unit.side == unit.side]
    arrivals = [
        each for each in own if each.origin is None and each.destination in near and each.unit.profile.is_remnant
    ]
    # One that was taken away again may have been the wrong counter.
    kept = [each for each in arrivals if (end := phase.history.piece(each.unit.id, phase.end)) and end.place]
    losses = [each for each in own if each.destination is None and each.origin in near and each.unit.is_in(leave_one)]
    arrivals = kept if len(kept) >= len(losses) else arrivals
    turn = losses.index(departure) if departure in losses else 0
    return arrivals[min(turn, len(arrivals) - 1)] if arrivals else None
