"""Whose turn it is, worked out from the moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from vassal_umpire.api import Place
from vassal_umpire.plugins.europa.turns.history import History, Hop
from vassal_umpire.plugins.europa.turns.spans import SAVES, WHOLE_TURN, Span

_LONGEST_RETREAT = 2
_STEPS_BETWEEN_DRAGS = 2
_MOVERS_THAT_SHOW_A_TURN = 4


def by_side(span: Span, history: History, goes_on: bool) -> Iterator[Span]:
    """Where no side is named, or the other side plainly began its turn, each run of one side's marches is a turn."""
    hops = [hop for hop in history.hops_between(span.start, span.end) if hop.time not in history.unlogged]
    if (span.side and all(hop.unit.side == span.side for hop in hops)) or (not span.side and span.source == SAVES):
        yield span
        return
    marched = marches(hops, history) or [hop for hop in hops if hop.is_move and not span.side][:1]
    if span.side:
        yield from _with_unsignalled_turn(span, _runs(marched), history, goes_on)
        return
    # Between two saves both sides may have moved, and then neither's turn can be picked out.
    mixed = {
        one.time for one, other in pairwise(marched) if one.time == other.time and one.unit.side != other.unit.side
    }
    cuts = sorted({span.start, span.end, *mixed, *(time - 1 for time in mixed)})
    for start, end in pairwise(cuts) if mixed else [(span.start, span.end)]:
        part = replace(span, start=start, end=end, closed=span.closed and end == span.end)
        own = [] if end in mixed else [hop for hop in marched if start < hop.time <= end]
        yield from _player_turns(part, _runs(own), history)


def _runs(marched: Sequence[Hop]) -> list[list[Hop]]:
    return [list(run) for _, run in groupby(marched, key=lambda hop: hop.unit.side)]


def _player_turns(span: Span, runs: list[list[Hop]], history: History) -> Iterator[Span]:
    start, assumed = span.start, len(span.parts) > 1 or len(runs) != 1
    for run, following in pairwise(runs):
        end = _boundary(run[-1].time, following[0].time, history)
        at_file_end = history.steps[end].number == 0
        yield replace(span, start=start, end=end, side=run[0].unit.side, closed=at_file_end, assumed=assumed)
        start = end
    yield replace(span, start=start, side=runs[-1][0].unit.side if runs else None, assumed=assumed)


def marches(hops: Sequence[Hop], history: History) -> list[Hop]:
    """The hops of moves that cannot be a retreat or an advance. Drags in a row are one move, or second thoughts."""
    moves: list[list[Hop]] = []
    latest: dict[str, list[Hop]] = {}
    for hop in filter(lambda hop: hop.is_move, hops):
        move = latest.get(hop.unit.id)
        if not move or hop.time - move[-1].time > _STEPS_BETWEEN_DRAGS:
            moves.append(move := [])
            latest[hop.unit.id] = move
        move.append(hop)
    marched = (hop for move in moves if _is_march(move[0], move[-1].destination, history) for hop in move)
    return sorted(marched, key=lambda hop: hop.time)


def _is_march(hop: Hop, destination: Place | None, history: History) -> bool:
    origin = hop.origin
    if not (origin and destination and origin is not destination and hop.unit.side):
        return False
    if origin.map != destination.map or origin.distance(destination) > _LONGEST_RETREAT:
        return True
    near = (unit for place in (origin, *origin.neighbours) for unit in history.at(place, hop.time - 1))
    return not any(unit.profile.kind == "ground" and unit.side != hop.unit.side for unit in near)


def _with_unsignalled_turn(span: Span, runs: list[list[Hop]], history: History, goes_on: bool) -> Iterator[Span]:
    """`goes_on` if the next signal is of the same player turn; then a new log alone does not show another."""
    last = runs[-1] if runs and runs[-1][0].unit.side != span.side else []
    if last:
        end = _boundary(runs[-2][-1].time if len(runs) > 1 else span.start, last[0].time, history)
        new_log = history.steps[end].number == 0 and history.steps[last[0].time - 1].number > 0
        if (new_log and not goes_on) or len({hop.unit.id for hop in last}) >= _MOVERS_THAT_SHOW_A_TURN:
            yield replace(span, end=end, closed=True)
            yield replace(span, start=end, side=last[0].unit.side, parts=WHOLE_TURN, source="the moves", assumed=True)
            return
    yield span


def _boundary(last: int, first: int, history: History) -> int:
    """Between one side's last march and the other's first: where a file begins, or else just before the first."""
    return next((time - 1 for time in range(first, last, -1) if history.steps[time - 1].number == 0), first - 1)
