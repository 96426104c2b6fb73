"""Whose turn it is, worked out from the moves: each run of one side's marches is a player turn."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from vassal_umpire.core.history import between
from vassal_umpire.core.timeline.activity import Activity, Deed, begins_a_file
from vassal_umpire.core.timeline.spans import Source, Span

_MOVERS_THAT_SHOW_A_TURN = 4

Run = Sequence[Deed]


def split_by_side(span: Span, activity: Activity, turn_goes_on: bool) -> Iterator[Span]:
    """`turn_goes_on` if the next signal is of the same player turn."""
    deeds = activity.deeds(span.start, span.end)
    if span.side:
        if all(deed.side == span.side for deed in deeds):
            yield span
        else:
            yield from _with_unsignalled_turn(span, activity, turn_goes_on)
    elif span.source is Source.SAVES and span.kept_up:
        yield span
    else:
        marches = activity.marches(span.start, span.end) or [deed for deed in deeds if deed.is_move][:1]
        yield from _by_marches(span, marches, activity)


def _by_marches(span: Span, marches: Sequence[Deed], activity: Activity) -> Iterator[Span]:
    # Between two saves both sides may have moved, and then neither's turn can be picked out.
    mixed = {one.time for one, other in pairwise(marches) if one.time == other.time and one.side != other.side}
    cuts = sorted({span.start, span.end, *mixed, *(time - 1 for time in mixed)}) if mixed else [span.start, span.end]
    for start, end in pairwise(cuts):
        part = replace(span, start=start, end=end, closed=span.closed and end == span.end)
        runs = [] if end in mixed else _runs(between(marches, start, end))
        yield from _player_turns(part, runs, activity)


def _runs(marches: Sequence[Deed]) -> list[Run]:
    return [list(run) for _, run in groupby(marches, key=lambda deed: deed.side)]


def _player_turns(span: Span, runs: Sequence[Run], activity: Activity) -> Iterator[Span]:
    start, assumed = span.start, len(span.parts) > 1 or len(runs) != 1
    for run, following in pairwise(runs):
        end = _boundary(run[-1].time, following[0].time, activity)
        closed = begins_a_file(activity, end + 1)
        yield replace(span, start=start, end=end, side=run[0].side, closed=closed, assumed=assumed)
        start = end
    yield replace(span, start=start, side=runs[-1][0].side if runs else None, assumed=assumed)


def _with_unsignalled_turn(span: Span, activity: Activity, turn_goes_on: bool) -> Iterator[Span]:
    """The other side may plainly have begun its turn, and left the tracker as it was."""
    runs = _runs(activity.marches(span.start, span.end))
    if not runs or runs[-1][0].side == span.side:
        yield span
        return
    theirs = runs[-1]
    end = _boundary(runs[-2][-1].time if len(runs) > 1 else span.start, theirs[0].time, activity)
    in_a_new_log = begins_a_file(activity, end + 1) and not begins_a_file(activity, theirs[0].time)
    if (in_a_new_log and not turn_goes_on) or len({deed.piece for deed in theirs}) >= _MOVERS_THAT_SHOW_A_TURN:
        yield replace(span, end=end, closed=True)
        whole_turn = replace(span, parts=span.sequence.whole_turn, source=Source.MOVES, assumed=True, kept_up=True)
        yield replace(whole_turn, start=end, side=theirs[0].side)
    else:
        yield span


def _boundary(last: int, first: int, activity: Activity) -> int:
    """Between one side's last march and the other's first: where a file begins, or else just before the first."""
    return next((time - 1 for time in range(first, last, -1) if begins_a_file(activity, time)), first - 1)
