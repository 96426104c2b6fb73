"""The enemy's forts and concealed pieces, which leave the map only where one's own units have been."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Place
from vassal_umpire.core.history import Change
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.books.ledger import REMOVED, Entry
from vassal_umpire.plugins.hexgame.turns.absences import is_seen
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

FORT_REMOVED = "fort-removed"


def vanished(actions: PhaseActions) -> Iterator[Entry]:
    phase = actions.phase
    if phase.side is None or phase.leaves_unchecked("enemy losses"):
        return
    logged = (each for each in phase.history.changes(phase.start, phase.end) if each.time not in phase.history.unlogged)
    changes = list(logged)
    yield from _masked_by_the_other_side(changes, phase)
    others = [each for each in changes if each.before and each.before.place and each.before.profile.kind != "ground"]
    times = {each.id: each.time for each in others}
    for id, piece in {each.id: each.before for each in reversed(others)}.items():
        time, after = times[id], phase.history.piece(id, phase.end)
        if not (piece and piece.place and phase.history.piece(id, phase.start)):
            continue
        if _is_a_fort(piece, phase) and after and after.place not in (None, piece.place) and phase.is_certain:
            yield _entry(piece, time, FORT_REMOVED, f"{piece} was moved from {piece.place} to {after.place}")
        elif (
            _is_a_fort(piece, phase) and not _still_has_one(piece.place, phase) and not _may_have_fallen(piece, actions)
        ):
            yield _entry(piece, time, FORT_REMOVED, f"{piece} was taken from {piece.place}")
        elif _is_the_enemys_secret(piece, phase) and _is_gone(after) and not _was_approached(piece.place, actions):
            yield _entry(piece, time, REMOVED, f"A concealed piece was taken from {piece.place}")


def _masked_by_the_other_side(changes: Sequence[Change[Unit]], phase: Phase) -> Iterator[Entry]:
    for time, _, before, after in changes:
        is_masked = before and is_seen(before) and after and after.profile.kind == "concealed"
        if before and after and is_masked and before.side not in (None, after.side, phase.side):
            yield _entry(before, time, REMOVED, f"{before} in {before.place} was concealed in the other side's turn")


def _entry(piece: Unit, time: int, rule: str, summary: str) -> Entry:
    verdict = Verdict(rule, f"{summary}, and no combat accounts for it.", missing=(facts.WHY_REMOVED,))
    return Entry(piece, time, summary, verdict)


def _is_a_fort(piece: Unit, phase: Phase) -> bool:
    return piece.profile.marker in phase.game.rules.terrain.forts


def _still_has_one(place: Place, phase: Phase) -> bool:
    return any(_is_a_fort(piece, phase) for piece in phase.others(place, phase.end))


def _may_have_fallen(fort: Unit, actions: PhaseActions) -> bool:
    """Or is the phasing side's own."""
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
