"""A turn tracker that went back over play, and the phases that a side may so have had twice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.turns.phase import Phase

OUT_OF_ORDER = "phase-order"


class Repeat(NamedTuple):
    """A phase, and the earlier ones of which it may be only a continuation."""

    actions: PhaseActions
    earlier: tuple[PhaseActions, ...]
    is_sure: bool  # that it is no new turn


def wound_back(phases: Sequence[Phase]) -> Iterator[tuple[Phase, Phase]]:
    """Each phase in which something was done, with the next one that bears an earlier date."""
    latest: Phase | None = None
    for phase in phases:
        if latest and latest.date and phase.date and phase.date < latest.date:
            yield latest, phase
            latest = None
        if phase.date and phase.logged_changes:
            latest = phase


def after_the_dice(every: Sequence[PhaseActions]) -> Iterator[Phase]:
    """The movement phases that a side went back to, and moved in, once it had attacked in that player turn."""
    attacked: Phase | None = None
    for actions in every:
        phase = actions.phase
        if attacked and attacked in phase.player_turn() and phase.is_marked and _has_marches(actions):
            order = phase.span.sequence.order
            if order.index(phase.parts[0]) < order.index(attacked.parts[0]):
                yield phase
        if actions.attacks and phase.is_combat and phase.is_certain and phase.span.turn:
            attacked = phase


def repeated_phases(every: Sequence[PhaseActions]) -> Iterator[Repeat]:
    runs: dict[tuple[str | None, tuple[str, ...]], tuple[PhaseActions, ...]] = {}
    enemy_played: set[tuple[str | None, tuple[str, ...]]] = set()
    for actions in every:
        phase, key = actions.phase, (actions.phase.side, actions.phase.parts)
        if len(phase.logged_changes) < len(phase.changes):
            runs.clear()  # anything may have been played between the two files
        if not (phase.side and phase.is_certain and _has_marches(actions)):
            continue
        earlier = runs.get(key, ())
        if earlier and (repeat := _repeat(actions, earlier, key in enemy_played)):
            yield repeat
        else:
            earlier = ()
        runs[key] = (*earlier, actions)
        enemy_played.discard(key)
        enemy_played.update((side, parts) for side, parts in runs if side != phase.side)


def _repeat(actions: PhaseActions, earlier: tuple[PhaseActions, ...], enemy_played: bool) -> Repeat | None:
    phase, last = actions.phase, earlier[-1].phase
    in_one_log = phase.step(phase.end).file == last.step(last.end).file
    is_same_turn = phase.span.turn is not None and phase.span.turn == last.span.turn
    if enemy_played:  # then the players may only have forgotten the date
        return Repeat(actions, earlier, is_sure=False) if is_same_turn and in_one_log else None
    if in_one_log:
        return Repeat(actions, earlier, is_sure=is_same_turn or _is_taken_back(phase))
    return Repeat(actions, earlier, is_sure=False) if is_same_turn and not _turn_passed(last, phase) else None


def _is_taken_back(phase: Phase) -> bool:
    dates = (later.date for later in phase.later)
    return phase.date is not None and any(date is not None and date < phase.date for date in dates)


def _turn_passed(first: Phase, last: Phase) -> bool:
    return any(each.side != first.side for each in first.later if each.end <= last.start)


def _has_marches(actions: PhaseActions) -> bool:
    phase = actions.phase
    return phase.allows_moves and any(each.unit.side == phase.side for each in actions.movement.journeys.values())
