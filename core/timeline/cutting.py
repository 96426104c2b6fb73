"""The course of play cut into phases: by the signals where players give them, and by the play where they do not."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from vassal_umpire.core.events import Moved, Step
from vassal_umpire.core.play import Play
from vassal_umpire.core.timeline.activity import Activity
from vassal_umpire.core.timeline.alignment import aligned
from vassal_umpire.core.timeline.calendar import Date
from vassal_umpire.core.timeline.lagging import widened_where_not_kept_up
from vassal_umpire.core.timeline.player_turns import split_by_side
from vassal_umpire.core.timeline.sequence import SequenceOfPlay
from vassal_umpire.core.timeline.signals import Signal, Signals
from vassal_umpire.core.timeline.spans import Source, Span

_LONGEST_SLIP = 10  # phases that a tracker may be clicked past and back


class _Beginning(NamedTuple):
    time: int
    signal: Signal  # what is known of the phase


def cut(play: Play, signals: Signals, activity: Activity) -> list[Span]:
    if signals.sequence.alternates and play.steps and not signals.name_phases:
        return aligned(signals, activity)
    spans = _joined(list(_signalled(play, signals)), activity)
    spans = _joined(widened_where_not_kept_up(spans, activity), activity)
    turn_goes_on = [(span.turn, span.side) == (after.turn, after.side) for span, after in pairwise(spans)]
    return [
        part
        for span, goes_on in zip(spans, [*turn_goes_on, False], strict=True)
        for part in split_by_side(span, activity, goes_on)
    ]


def cut_as_signalled(play: Play, signals: Signals) -> list[Span]:
    """For a game whose phases may come in any order, and more than once, so that the play shows nothing of them.

    Every signal begins a phase, and only a tracker carries one into the next file.
    """
    spans = []
    now = signals.opening if any(signals.opening.moment) else Signal(source=Source.NOTHING)
    begun = 0
    for start, following in _beginnings(play, signals):
        spans.append(replace(_span(signals.sequence, begun, start, now), source=now.source))
        begun, now = start, following
    spans.append(replace(_span(signals.sequence, begun, len(play.steps), now), source=now.source, closed=False))
    return spans


def _beginnings(play: Play, signals: Signals) -> Iterator[_Beginning]:
    """Of each phase after the first."""
    now = signals.opening
    for time, step in enumerate(play.steps, 1):
        signal = signals.by_time.get(time)
        is_gap = _is_a_gap(step)
        tracker_shows_the_phase = now.phase is not None and now.source is Source.TRACKER
        if is_gap:
            yield _Beginning(time - 1, Signal(now.turn, source=Source.GAP))
        if signal:
            turn = signal.turn or now.turn
            side = signal.side or (now.side if signals.is_same_turn(turn, now.turn) else None)
            now = Signal(turn, side, signal.phase, signal.source)
        elif is_gap or (step.number == 0 and not tracker_shows_the_phase):
            now = Signal(now.turn, source=Source.NEW_FILE)
        else:
            continue
        yield _Beginning(time if is_gap else time - 1, now)


def _is_a_gap(step: Step) -> bool:
    """Whether it is a handover in which pieces changed their places."""
    moves = (event for event in step.events if isinstance(event, Moved))
    return step.number == 0 and any(move.before.place is not move.after.place for move in moves)


def _signalled(play: Play, signals: Signals) -> Iterator[Span]:
    sequence = signals.sequence
    saves = {handover.later.file for handover in play.handovers if handover.kind == "save"}
    now, start = signals.opening, 0
    for time, signal in sorted(signals.by_time.items()):
        following = _after(sequence, now, signal)
        if following.moment == now.moment:
            continue
        yield _span(sequence, start, time - 1, now)
        start = time - 1
        step = play.steps[time - 1]
        if step.number == 0 and step.file in saves:
            yield _between_saves(sequence, time, now, following)
            start = time
        now = following
    yield replace(_span(sequence, start, len(play.steps), now), closed=False)


def _after(sequence: SequenceOfPlay, now: Signal, signal: Signal) -> Signal:
    """A new turn leaves the side unknown, and a new side the phase, unless the signal gives them too."""
    new_turn = signal.turn not in (None, now.turn)
    old, new = sequence.position(now.phase), sequence.position(signal.phase)
    went_back = old is not None and new is not None and new < old
    side = signal.side or (None if new_turn or went_back else now.side)
    phase = signal.phase or (None if new_turn or side != now.side else now.phase)
    return Signal(signal.turn or now.turn, side, phase, signal.source)


def _span(sequence: SequenceOfPlay, start: int, end: int, signal: Signal) -> Span:
    source = signal.source if signal.side or signal.phase else Source.MOVES
    if signal.phase is None:
        return Span(sequence, start, end, signal.turn, signal.side, sequence.whole_turn, source)
    if sequence.rules[signal.phase].interrupts:
        return Span(sequence, start, end, signal.turn, None, sequence.whole_turn, source)
    return Span(sequence, start, end, signal.turn, signal.side, (signal.phase,), source)


def _between_saves(sequence: SequenceOfPlay, time: int, old: Signal, new: Signal) -> Span:
    """The one step that holds all that was played between two saves."""
    span = replace(_span(sequence, time - 1, time, old), source=Source.SAVES, closed=False)
    first, last = sequence.position(old.phase), sequence.position(new.phase)
    if _is_same_player_turn(old, new) and first is not None and last is not None and first < last:
        return replace(span, parts=sequence.active(first, last) or span.parts)
    if _begins_the_next_player_turn(sequence, old, new):
        return replace(span, parts=sequence.active(first or 0) or span.parts)
    turns = _turns_between(old, new)
    player_turns = turns or 0
    if not (_begins_a_player_turn(sequence, old, new) and old.side == new.side):
        player_turns += 1  # for the turn that is under way
    return replace(span, side=None, parts=sequence.whole_turn, player_turns=max(player_turns, 1), assumed=turns is None)


def _is_same_player_turn(old: Signal, new: Signal) -> bool:
    return bool(old.side) and old.turn == new.turn and old.side == new.side


def _begins_a_player_turn(sequence: SequenceOfPlay, old: Signal, new: Signal) -> bool:
    return bool(old.side) and sequence.position(new.phase) == 0


def _begins_the_next_player_turn(sequence: SequenceOfPlay, old: Signal, new: Signal) -> bool:
    if not _begins_a_player_turn(sequence, old, new) or old.side == new.side:
        return False
    played_second = old.side not in sequence.sides[:1]
    return old.turn == new.turn or (played_second and _turns_between(old, new) == 1)


def _turns_between(old: Signal, new: Signal) -> int | None:
    if isinstance(old.turn, Date) and isinstance(new.turn, Date):
        return new.turn.turns_since(old.turn)
    return None


def _joined(spans: Sequence[Span], activity: Activity) -> list[Span]:
    """Join a phase to its own continuation: after a slip of the tracker and back, or across saves."""
    joined: list[Span] = []
    for span in spans:
        index = _continued(joined, span, activity)
        if index is None:
            joined.append(span)
            continue
        earlier = joined[index]
        parts = tuple(part for part in span.sequence.order if part in (*earlier.parts, *span.parts))
        joined[index:] = [replace(earlier, end=span.end, parts=parts, closed=span.closed)]
    return joined


def _continued(earlier: Sequence[Span], span: Span, activity: Activity) -> int | None:
    """The index of the span that this one goes on with, if only idle ones lie between them."""
    for index in reversed(range(len(earlier))[-_LONGEST_SLIP:]):
        other = earlier[index]
        same_player_turn = span.side is not None and (other.turn, other.side) == (span.turn, span.side)
        if same_player_turn and other.parts[-1] == span.parts[0]:
            return index
        if activity.deeds(other.start, other.end) or not span.turn:
            return None
    return None
