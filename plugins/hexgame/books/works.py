"""The enemy's forts and concealed pieces, which leave the map only where one's own units have been."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Place
from vassal_umpire.core.history import Change
from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.books.ledger import REMOVED, Entry, without_combat
from vassal_umpire.plugins.hexgame.turns.absences import is_seen
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

FORT_REMOVED = "fort-removed"


def vanished(actions: PhaseActions) -> Iterator[Entry]:
    phase = actions.phase
    if phase.side is None or phase.leaves_unchecked("enemy losses"):
        return
    every = phase.history.changes(phase.start, phase.end)
    changes = [each for each in every if each.time not in phase.history.unlogged]
    yield from _masked_by_the_other_side(changes, phase)
    for piece, time in _other_pieces_that_changed(changes):
        if phase.history.piece(piece.id, phase.start):
            yield from _of_one_piece(piece, time, actions)


def _other_pieces_that_changed(changes: Sequence[Change[Unit]]) -> list[tuple[Unit, int]]:
    """All on the map but ground units: each as it first was, with the time of its last change."""
    first_state: dict[str, Unit] = {}
    last_time: dict[str, int] = {}
    for time, id, before, _ in reversed(changes):
        if before and before.place and before.profile.kind != "ground":
            first_state[id] = before
            last_time.setdefault(id, time)
    return [(piece, last_time[id]) for id, piece in first_state.items()]


def _of_one_piece(piece: Unit, time: int, actions: PhaseActions) -> Iterator[Entry]:
    phase, place = actions.phase, piece.hex
    after, is_a_fort = phase.history.piece(piece.id, phase.end), _is_a_fort(piece, phase)
    if is_a_fort and after and after.place not in (None, place) and phase.is_certain:
        yield without_combat(piece, time, FORT_REMOVED, f"{piece} was moved from {place} to {after.place}")
    elif is_a_fort and not _still_has_one(place, phase) and not _may_have_fallen(piece, actions):
        yield without_combat(piece, time, FORT_REMOVED, f"{piece} was taken from {place}")
    elif _is_the_enemys_secret(piece, phase) and _is_gone(after) and not _was_approached(place, actions):
        yield without_combat(piece, time, REMOVED, f"A concealed piece was taken from {place}")


def _masked_by_the_other_side(changes: Sequence[Change[Unit]], phase: Phase) -> Iterator[Entry]:
    for time, _, before, after in changes:
        is_masked = before and is_seen(before) and after and after.profile.kind == "concealed"
        if before and after and is_masked and before.side not in (None, after.side, phase.side):
            yield without_combat(
                before, time, REMOVED, f"{before} in {before.place} was concealed in the other side's turn"
            )


def _is_a_fort(piece: Unit, phase: Phase) -> bool:
    return piece.profile.marker in phase.game.rules.terrain.forts


def _still_has_one(place: Place, phase: Phase) -> bool:
    return any(_is_a_fort(piece, phase) for piece in phase.others(place, phase.end))


def _may_have_fallen(fort: Unit, actions: PhaseActions) -> bool:
    """Whether the phasing side may have taken the fort's hex, or held it already."""
    phase, place = actions.phase, fort.hex
    if not phase.enemies(place, phase.end):
        return _was_approached(place, actions) or phase.history.was_held_by(place, phase.side, phase.end)
    return place in actions.awaiting_removal.values()


def _is_the_enemys_secret(piece: Unit, phase: Phase) -> bool:
    return piece.profile.kind == "concealed" and piece.side not in (None, phase.side)


def _is_gone(piece: Unit | None) -> bool:
    return piece is None or piece.is_dead


def _was_approached(place: Place, actions: PhaseActions) -> bool:
    """Whether a piece of the phasing side was next to it, or may have passed through it."""
    phase = actions.phase
    near = (piece for each in place.within(1) for piece in phase.history.ever_at(each, phase.start, phase.end))
    if any(piece.side == phase.side for piece in near):
        return True
    return any(
        journey.origin.distance(place) + place.distance(journey.destination) <= actions.movement.reach(journey.unit)
        for journey in actions.movement.journeys.values()
        if journey.unit.side == phase.side
    )
