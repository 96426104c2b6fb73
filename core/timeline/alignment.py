"""The phases of a game in which the sides take turns within a turn, when no tracker marks them.

Runs of one side's moves cannot be called its turn there. Instead the play is laid along the sequence of phases in the
way that leaves least unexplained (the Viterbi algorithm). Moves and attacks weigh most. A phase that is named in the
chat is only a hint that it has just ended or is about to begin, so a remark about another phase does no harm.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import groupby, pairwise
from typing import NamedTuple

from vassal_umpire.core.talk import typed_lines
from vassal_umpire.core.timeline.activity import Activity, begins_a_file
from vassal_umpire.core.timeline.sequence import PhaseRule, SequenceOfPlay
from vassal_umpire.core.timeline.signals import Signal, Signals
from vassal_umpire.core.timeline.spans import Source, Span


class _Kind(Enum):
    NEW_FILE = auto()
    MENTION = auto()
    ATTACK = auto()
    MARCH = auto()
    ARRIVAL = auto()  # or a move that only finds an arrival its place
    FULL_PHASE_DEED = auto()  # besides being a move or an attack
    SHORT_MOVE = auto()  # which may be a retreat or an advance


# What each oddity costs a reading of the play. A march out of turn is the unit of measure.
_OUT_OF_TURN = {
    _Kind.ATTACK: 3.0,
    _Kind.MARCH: 1.0,
    _Kind.SHORT_MOVE: 0.2,
    _Kind.ARRIVAL: 0.1,
    _Kind.FULL_PHASE_DEED: 0.5,
}
_UNHEEDED_MENTION = 3.0  # in a few words; a longer remark counts for less
_WORDS_IN_AN_ANNOUNCEMENT = 6
_FORETOLD = 0.3  # the share of that cost, if the phase named is about to come
_STAGES_FORETOLD = 2
_NEW_PHASE = {_Kind.MENTION: 0.5, _Kind.ATTACK: 0.5, _Kind.NEW_FILE: 0.7}
_UNMARKED_NEW_PHASE = 1.5
_SKIPPED_PHASE = 0.6  # of those in which units move or attack
_SKIPPED_MOVEMENT = 3.0  # a side hardly ever lets its main movement phase go by
_OTHER_OPENING = 50.0  # than the one that the options give
_TIE_BREAK = 0.01  # so that a doubt between two phases goes to the one that allows more


class _Clue(NamedTuple):
    time: int
    kind: _Kind
    side: str | None = None  # that acted, or was named
    phase: str | None = None  # that was named
    weight: float = 1  # for a deed, how often it was repeated in a row

    def names(self, stage: "_Stage") -> bool:
        return self.phase == stage.rule.name and self.side in (None, stage.side)


class _Stage(NamedTuple):
    """One phase of a game turn."""

    side: str  # that acts
    rule: PhaseRule


def aligned(signals: Signals, activity: Activity) -> list[Span]:
    sequence, opening = signals.sequence, signals.opening
    stages = _game_turn(sequence)
    clues = _clues(signals, activity)
    path = _likeliest(stages, clues, opening)
    starts = [(0, path[0])]
    named: set[int] = set()  # the spans that the chat bears out, by index
    for clue, (before, after) in zip(clues, pairwise(path), strict=True):
        if clue.names(before):
            named.add(len(starts) - 1)
        if after != before:
            starts.append((clue.time - 1, after))
        if clue.names(after):
            named.add(len(starts) - 1)
    ends = [*(start for start, _ in starts[1:]), len(activity.steps)]
    spans = []
    for index, ((start, stage), end) in enumerate(zip(starts, ends, strict=True)):
        source = Source.CHAT if index in named else Source.MOVES
        if index == 0 and opening.phase == stage.rule.name:
            source = opening.source
        is_last = index + 1 == len(starts)
        closed = not is_last and (index + 1 in named or begins_a_file(activity, end + 1))
        span = Span(sequence, start, end, None, stage.side, (stage.rule.name,), source, closed, source is Source.MOVES)
        spans.append(span)
    return [span for span in spans if span.end > span.start]


def _game_turn(sequence: SequenceOfPlay) -> list[_Stage]:
    sides = sequence.sides
    rules = [sequence.rules[name] for name in sequence.order]
    return [
        _Stage(opponent if rule.by_opponent else side, rule)
        for side, opponent in zip(sides, (*sides[1:], sides[0]), strict=True)
        for rule in rules
        if rule.only_for in ("", side)
    ]


def _clues(signals: Signals, activity: Activity) -> list[_Clue]:
    """In order of time, with like deeds in a row as one."""
    in_order = sorted(_each_clue(signals, activity), key=lambda clue: clue.time)
    clues = []
    for (kind, _), alike in groupby(in_order, key=lambda clue: (clue.kind, clue.side)):
        run = list(alike)
        clues += [run[0]._replace(weight=len(run))] if kind in _OUT_OF_TURN else run
    return clues


def _each_clue(signals: Signals, activity: Activity) -> Iterator[_Clue]:
    end = len(activity.steps)
    for time in range(1, end + 1):
        if begins_a_file(activity, time):
            yield _Clue(time, _Kind.NEW_FILE)
    for time, text in typed_lines(activity.steps):
        weight = min(1, _WORDS_IN_AN_ANNOUNCEMENT / max(len(text.split()), 1))
        for clause in re.split(r"[,;.]", text):
            for phase in dict.fromkeys(signals.sequence.named_in(clause)):
                yield _Clue(time, _Kind.MENTION, signals.side_named(clause), phase, weight)
    for attack in activity.attacks:
        yield _Clue(attack.time, _Kind.ATTACK, attack.side)
        if attack.needs_a_full_phase:
            yield _Clue(attack.time, _Kind.FULL_PHASE_DEED, attack.side)
    marches = set(activity.marches(0, end))
    for deed in activity.deeds(0, end):
        if deed.has_just_arrived:
            yield _Clue(deed.time, _Kind.ARRIVAL, deed.side)
        elif deed.is_move and not deed.is_taken_back:
            yield _Clue(deed.time, _Kind.MARCH if deed in marches else _Kind.SHORT_MOVE, deed.side)
            if deed.needs_a_full_phase:
                yield _Clue(deed.time, _Kind.FULL_PHASE_DEED, deed.side)


def _likeliest(stages: Sequence[_Stage], clues: Sequence[_Clue], opening: Signal) -> list[_Stage]:
    """The stage at the start, and after each clue."""
    skipped = [[_skipped(stages, old, new) for old in range(len(stages))] for new in range(len(stages))]
    costs = [_opening_cost(stage, opening) for stage in stages]
    came_from: list[list[int]] = []
    for clue in clues:
        costs, choices = _next_costs(stages, skipped, costs, clue)
        came_from.append(choices)
    index = costs.index(min(costs))
    path = [stages[index]]
    for choices in reversed(came_from):
        index = choices[index]
        path.append(stages[index])
    return path[::-1]


def _next_costs(
    stages: Sequence[_Stage], skipped: Sequence[Sequence[float]], costs: Sequence[float], clue: _Clue
) -> tuple[list[float], list[int]]:
    """The cheapest way to be in each stage after one more clue, and the stage that it comes from."""
    unheeded = [_unheeded(clue, stages, index) for index in range(len(stages))]
    totals, choices = [], []
    for new, stage in enumerate(stages):
        new_phase = _cost_of_entering(clue, stage)
        ways = [
            cost + new_phase + skip + min(missed, unheeded[new])
            for cost, skip, missed in zip(costs, skipped[new], unheeded, strict=True)
        ]
        ways[new] = costs[new] + unheeded[new]
        best = min(ways)
        totals.append(best + _misfit(clue, stage))
        choices.append(new if ways[new] == best else ways.index(best))
    return totals, choices


def _unheeded(clue: _Clue, stages: Sequence[_Stage], index: int) -> float:
    if clue.kind is not _Kind.MENTION or clue.names(stages[index]):
        return 0
    coming = (stages[(index + ahead) % len(stages)] for ahead in range(1, _STAGES_FORETOLD + 1))
    return _UNHEEDED_MENTION * clue.weight * (_FORETOLD if any(map(clue.names, coming)) else 1)


def _opening_cost(stage: _Stage, opening: Signal) -> float:
    agrees = opening.side in (None, stage.side) and opening.phase in (None, stage.rule.name)
    return 0 if agrees else _OTHER_OPENING


def _skipped(stages: Sequence[_Stage], old: int, new: int) -> float:
    passed = (stages[(old + ahead) % len(stages)].rule for ahead in range(1, (new - old) % len(stages)))
    return sum(map(_cost_of_skipping, passed))


def _cost_of_skipping(rule: PhaseRule) -> float:
    if rule.moves and not rule.restricted:
        return _SKIPPED_MOVEMENT
    return _SKIPPED_PHASE if rule.moves or rule.attacks else _TIE_BREAK


def _cost_of_entering(clue: _Clue, stage: _Stage) -> float:
    """To pass through a phase with no sign of it is no better than to skip it."""
    is_a_deed = clue.kind in (_Kind.ATTACK, _Kind.MARCH, _Kind.SHORT_MOVE, _Kind.ARRIVAL)
    has_a_sign = clue.kind is _Kind.NEW_FILE or clue.names(stage) or (is_a_deed and _fits(clue, stage))
    return _NEW_PHASE.get(clue.kind, _UNMARKED_NEW_PHASE) + (0 if has_a_sign else _cost_of_skipping(stage.rule))


def _misfit(clue: _Clue, stage: _Stage) -> float:
    if clue.kind not in _OUT_OF_TURN:
        return 0
    if not _fits(clue, stage):
        return _OUT_OF_TURN[clue.kind] * clue.weight
    may_be_a_result = clue.kind is _Kind.SHORT_MOVE and not stage.rule.moves
    if may_be_a_result:
        return 2 * _TIE_BREAK
    return _TIE_BREAK if stage.rule.restricted else 0


def _fits(deed: _Clue, stage: _Stage) -> bool:
    rule, is_own = stage.rule, deed.side in (None, stage.side)
    match deed.kind:
        case _Kind.ATTACK:
            return is_own and rule.attacks
        case _Kind.SHORT_MOVE:
            return (is_own and rule.moves) or rule.attacks
        case _Kind.ARRIVAL:
            return is_own or rule.attacks  # where it may be a remnant
        case _Kind.FULL_PHASE_DEED:
            return not ((rule.moves or rule.attacks) and rule.restricted)
    return is_own and rule.moves
