"""The course of play cut into phases, by the signals where players give them and by the moves where they do not."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from vassal_umpire.api import Case, Place
from vassal_umpire.plugins.europa.dates import Date
from vassal_umpire.plugins.europa.history import History, Hop
from vassal_umpire.plugins.europa.signals import PHASES, Signal, Signals

WHOLE_TURN = ("movement", "combat", "exploitation")
_LONGEST_RETREAT = 2
_STEPS_BETWEEN_DRAGS = 2
_MOVERS_THAT_SHOW_A_TURN = 4


@dataclass
class Span:
    """The steps after `start`, up to `end`."""

    start: int
    end: int
    turn: Date | str | None
    side: str | None
    parts: tuple[str, ...]  # the phases that it may include; several where the players did not mark them
    source: str
    closed: bool = True  # the players showed that it ended
    assumed: bool = False  # its side was worked out from the moves
    player_turns: int = 1  # how many each side may have had; more only between two saves

    @property
    def date(self) -> Date | None:
        return self.turn if isinstance(self.turn, Date) else None

    @property
    def label(self) -> str:
        part = "whole turn" if self.parts == WHOLE_TURN else " and ".join(self.parts)
        return " ".join(str(word) for word in (self.turn, self.side, part) if word)


def cut(case: Case, history: History, signals: Signals, attack_times: Collection[int]) -> list[Span]:
    spans = _joined(list(_signalled(case, signals)), history)
    _allow_for_a_forgotten_tracker(spans, history, attack_times)

    return [part for span in _joined(spans, history) for part in _by_side(span, history)]


def _signalled(case: Case, signals: Signals) -> Iterator[Span]:
    saves = {handover.later.file for handover in case.play.handovers if handover.kind == "save"}
    now, start = signals.opening, 0
    for time, signal in sorted(signals.by_time.items()):
        following = _after(now, signal)
        if following[:3] == now[:3]:
            continue
        step = case.play.steps[time - 1]
        yield _span(start, time - 1, now)
        start = time - 1
        if step.number == 0 and step.file in saves:
            yield _between_saves(time, now, following)
            start = time
        now = following
    yield replace(_span(start, len(case.play.steps), now), closed=False)


def _after(now: Signal, signal: Signal) -> Signal:
    """A new turn leaves the side unknown, and a new side the phase, unless the signal gives them too."""
    new_turn = signal.turn not in (None, now.turn)
    went_back = signal.phase in PHASES and now.phase in PHASES and PHASES.index(signal.phase) < PHASES.index(now.phase)
    side = signal.side or (None if new_turn or went_back else now.side)
    phase = signal.phase or (None if new_turn or side != now.side else now.phase)
    return Signal(signal.turn or now.turn, side, phase, signal.source)


def _span(start: int, end: int, signal: Signal) -> Span:
    side = None if signal.phase == "reaction" else signal.side
    parts = (signal.phase,) if signal.phase in PHASES else WHOLE_TURN
    return Span(start, end, signal.turn, side, parts, signal.source if signal.side or signal.phase else "the moves")


def _between_saves(time: int, old: Signal, new: Signal) -> Span:
    span = replace(_span(time - 1, time, old), source="the two saves", closed=False)
    first, last = (PHASES.index(each.phase) if each.phase in PHASES else None for each in (old, new))
    turns = new.turn.turns_since(old.turn) if isinstance(old.turn, Date) and isinstance(new.turn, Date) else None
    if old.side and old[:2] == new[:2] and first is not None and last is not None and first < last:
        return replace(span, parts=PHASES[max(first, 1) : last + 1])
    if (
        old.side
        and new.side != old.side
        and last == 0
        and (old.turn == new.turn or (turns == 1 and old.side != "Axis"))
    ):
        return replace(span, parts=PHASES[max(first or 1, 1) :])
    return replace(span, side=None, parts=WHOLE_TURN, player_turns=max(turns or 0, 0) + 1, assumed=turns is None)


def _joined(spans: Sequence[Span], history: History) -> list[Span]:
    """Join a phase to its own continuation: after a slip of the tracker and back, or across saves."""
    joined: list[Span] = []
    for span in spans:
        index = len(joined) - 1
        while (
            index > max(0, len(joined) - 10) and not _continues(joined[index], span) and _idle(joined[index], history)
        ):
            index -= 1
        if joined and _continues(joined[index], span) and (index == len(joined) - 1 or span.turn):
            parts = tuple(part for part in PHASES if part in (*joined[index].parts, *span.parts))
            joined[index:] = [replace(joined[index], end=span.end, parts=parts, closed=span.closed)]
        else:
            joined.append(span)
    return joined


def _continues(earlier: Span, later: Span) -> bool:
    same_player_turn = (earlier.turn, earlier.side) == (later.turn, later.side) and later.side is not None
    return same_player_turn and earlier.parts[-1] == later.parts[0]


def _idle(span: Span, history: History) -> bool:
    return not history.hops_between(span.start, span.end)


def _allow_for_a_forgotten_tracker(spans: list[Span], history: History, attack_times: Collection[int]) -> None:
    """Marches in the initial phase, or attacks before the combat phase, show that the tracker lags behind the play."""
    for index, span in enumerate(spans):
        if span.parts not in (("initial",), ("movement",)):
            continue
        later = [each for each in spans[index + 1 : index + 4] if (each.turn, each.side) == (span.turn, span.side)]
        hops = history.hops_between(span.start, span.end)
        marched = span.parts == ("initial",) and any(
            span.side in (None, hop.unit.side) for hop in _marches(hops, history)
        )
        if any(span.start < time <= span.end for time in attack_times):
            exploits = any(each.parts == ("exploitation",) and not _idle(each, history) for each in later)
            span.parts = WHOLE_TURN[:2] if exploits else WHOLE_TURN
        elif marched:
            span.parts = WHOLE_TURN if all(_idle(each, history) for each in later) else ("movement",)
        else:
            continue
        span.source += ", which lags behind the play"


def _marches(hops: Sequence[Hop], history: History) -> list[Hop]:
    """The hops of moves that cannot be a retreat or an advance. Drags in a row are one move, or second thoughts."""
    moves: list[list[Hop]] = []
    latest: dict[str, list[Hop]] = {}
    for hop in filter(lambda hop: hop.is_move, hops):
        move = latest.get(hop.unit.id)
        if not move or hop.time - move[-1].time > _STEPS_BETWEEN_DRAGS:
            moves.append(move := [])
            latest[hop.unit.id] = move
        move.append(hop)
    marches = (hop for move in moves if _is_march(move[0], move[-1].destination, history) for hop in move)
    return sorted(marches, key=lambda hop: hop.time)


def _is_march(hop: Hop, destination: Place | None, history: History) -> bool:
    origin = hop.origin
    if not (origin and destination and origin is not destination and hop.unit.side):
        return False
    if origin.map != destination.map or origin.distance(destination) > _LONGEST_RETREAT:
        return True
    near = (unit for place in (origin, *origin.neighbours) for unit in history.at(place, hop.time - 1))
    return not any(unit.profile.kind == "ground" and unit.side != hop.unit.side for unit in near)


def _by_side(span: Span, history: History) -> Iterator[Span]:
    """Where no side is named, or the other side plainly began its turn, each run of one side's marches is a turn."""
    if span.side is None and span.source == "the two saves":
        yield span
        return
    hops = history.hops_between(span.start, span.end)
    if span.side and all(hop.unit.side == span.side for hop in hops):
        yield span
        return
    runs: list[list[Hop]] = []
    for hop in _marches(hops, history) or [hop for hop in hops if hop.is_move and not span.side][:1]:
        if not runs or runs[-1][0].unit.side != hop.unit.side:
            runs.append([])
        runs[-1].append(hop)
    if span.side:
        yield from _with_unsignalled_turn(span, runs, history)
        return
    start = span.start
    for run, following in zip(runs, [*runs[1:], None], strict=False):
        if following and following[0].time == run[-1].time:  # both sides moved between two saves
            yield replace(span, start=start, assumed=True)
            return
        end = _boundary(run[-1].time, following[0].time, history) if following else span.end
        at_file_end = end == len(history.steps) or history.steps[end].number == 0
        closed = span.closed if not following else at_file_end
        assumed = len(span.parts) > 1 or len(runs) > 1
        yield replace(span, start=start, end=end, side=run[0].unit.side, closed=closed, assumed=assumed)
        start = end
    if not runs:
        yield replace(span, assumed=True)


def _with_unsignalled_turn(span: Span, runs: list[list[Hop]], history: History) -> Iterator[Span]:
    last = runs[-1] if runs and runs[-1][0].unit.side != span.side else []
    if last:
        end = _boundary(runs[-2][-1].time if len(runs) > 1 else span.start, last[0].time, history)
        new_log = history.steps[end].number == 0 and history.steps[last[0].time - 1].number > 0
        if new_log or len({hop.unit.id for hop in last}) >= _MOVERS_THAT_SHOW_A_TURN:
            yield replace(span, end=end, closed=True)
            yield replace(span, start=end, side=last[0].unit.side, parts=WHOLE_TURN, source="the moves", assumed=True)
            return
    yield span


def _boundary(last: int, first: int, history: History) -> int:
    """Between one side's last march and the other's first: where a file begins, or else just before the first."""
    return next((time - 1 for time in range(first, last, -1) if history.steps[time - 1].number == 0), first - 1)
