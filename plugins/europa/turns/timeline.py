"""The course of play cut into phases, by the signals where players give them and by the moves where they do not."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from vassal_umpire.api import Case
from vassal_umpire.plugins.europa.turns.dates import Date
from vassal_umpire.plugins.europa.turns.history import History
from vassal_umpire.plugins.europa.turns.player_turns import by_side, marches
from vassal_umpire.plugins.europa.turns.signals import PHASES, Signal, Signals
from vassal_umpire.plugins.europa.turns.spans import SAVES, WHOLE_TURN, Span


def cut(case: Case, history: History, signals: Signals, attack_times: Collection[int]) -> list[Span]:
    spans = _joined(list(_signalled(case, signals)), history)
    _allow_for_a_forgotten_tracker(spans, history, attack_times)

    spans = _joined(spans, history)
    goes_on = [(span.turn, span.side) == (after.turn, after.side) for span, after in pairwise(spans)] + [False]
    return [part for span, more in zip(spans, goes_on, strict=True) for part in by_side(span, history, more)]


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
    span = replace(_span(time - 1, time, old), source=SAVES, closed=False)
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
    back_at_the_start = bool(turns and old.side and old.side == new.side and last == 0)
    player_turns = max((turns or 0) + (not back_at_the_start), 1)
    return replace(span, side=None, parts=WHOLE_TURN, player_turns=player_turns, assumed=turns is None)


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
    """Marches in the initial phase, or attacks outside the combat phase, show that the signals were not kept up."""
    for index, span in enumerate(spans):
        if span.parts not in (("initial",), ("movement",), ("exploitation",)):
            continue
        later = [each for each in spans[index + 1 : index + 4] if (each.turn, each.side) == (span.turn, span.side)]
        hops = history.hops_between(span.start, span.end)
        marched = span.parts == ("initial",) and any(
            span.side in (None, hop.unit.side) for hop in marches(hops, history)
        )
        attacked = any(span.start < time <= span.end for time in attack_times)
        if span.parts == ("exploitation",):
            if not attacked:
                continue
            span.parts = WHOLE_TURN[1:]
        elif attacked or (span.parts == ("movement",) and span.source == "the chat" and not later):
            exploits = any(each.parts == ("exploitation",) and not _idle(each, history) for each in later)
            span.parts = WHOLE_TURN[:2] if exploits else WHOLE_TURN
        elif marched:
            span.parts = WHOLE_TURN if all(_idle(each, history) for each in later) else ("movement",)
        else:
            continue
        span.source += ", which was not kept up"
