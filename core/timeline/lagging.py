"""Marches before the movement phase, or attacks outside the combat phase, show that the signals were not kept up."""

from collections.abc import Sequence
from dataclasses import replace

from vassal_umpire.core.history import between
from vassal_umpire.core.timeline.activity import Activity
from vassal_umpire.core.timeline.sequence import SequenceOfPlay
from vassal_umpire.core.timeline.spans import Source, Span


def widened_where_not_kept_up(spans: Sequence[Span], activity: Activity) -> list[Span]:
    widened = []
    for index, span in enumerate(spans):
        rest_of_a_turn = spans[index + 1 : index + len(span.sequence.order)]
        later = [each for each in rest_of_a_turn if (each.turn, each.side) == (span.turn, span.side)]
        parts = _phases_played(span, later, activity)
        widened.append(replace(span, parts=parts, kept_up=False) if parts else span)
    return widened


def _phases_played(span: Span, later: Sequence[Span], activity: Activity) -> tuple[str, ...]:
    """Empty if the span is what it was signalled to be. `later` are the other spans of its player turn."""
    sequence, (rule, *others) = span.sequence, span.rules
    combat = _combat_phase(sequence)
    if others or rule.attacks or combat is None:
        return ()
    if sequence.order.index(rule.name) < combat:
        return _played_before_combat(span, later, activity, combat)
    return sequence.active(combat) if between(activity.attacks, span.start, span.end) else ()


def _combat_phase(sequence: SequenceOfPlay) -> int | None:
    """The position of the first phase in which units may attack."""
    return next((index for index, name in enumerate(sequence.order) if sequence.rules[name].attacks), None)


def _played_before_combat(span: Span, later: Sequence[Span], activity: Activity, combat: int) -> tuple[str, ...]:
    """For a span that was signalled as one phase, ahead of the combat phase."""
    sequence, (rule,) = span.sequence, span.rules
    busy = [each for each in later if activity.deeds(each.start, each.end)]
    never_ended = rule.moves and span.source is Source.CHAT and not later
    if never_ended or between(activity.attacks, span.start, span.end):
        goes_on_after_combat = any(sequence.order.index(each.parts[0]) > combat for each in busy)
        return sequence.active(0, combat) if goes_on_after_combat else sequence.whole_turn
    if not rule.moves and _own_side_marched(span, activity):
        return sequence.whole_turn[:1] if busy else sequence.whole_turn
    return ()


def _own_side_marched(span: Span, activity: Activity) -> bool:
    """An arrival may be dropped anywhere, and then put in its place."""
    marches = activity.marches(span.start, span.end)
    return any(span.side in (None, deed.side) and not deed.has_just_arrived for deed in marches)
