"""Several files joined into one course of play, with overlapping steps counted once."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from vassal_umpire.core.events import (
    PIECE_EVENTS,
    PhaseChanged,
    Record,
    Restacked,
    Said,
    Step,
    advance,
    difference,
)
from vassal_umpire.core.pieces import Piece, Position

HandoverKind = Literal["clean", "overlap", "gap", "save"]  # 'save': play went on unrecorded up to a save, or from one


class Handover(NamedTuple):
    """How a file joins the one before it."""

    kind: HandoverKind
    earlier: Record
    later: Record
    step: Step  # the later file's step 0, which holds what changed in between
    point: Step | None = None  # of an overlap: the step that the later file starts after
    repeated: int = 0  # how many of the later file's steps only go through earlier ones again
    abandoned: Sequence[Step] = ()  # earlier steps that the later file leaves out


class Play(NamedTuple):
    start: Position
    steps: Sequence[Step]  # those that stand, each once
    end: Position
    handovers: Sequence[Handover]


class PositionHash(NamedTuple):
    pieces: int
    turn: tuple[str, ...]


def join(records: Sequence[Record]) -> Play:
    first = records[0]
    if len(records) == 1:
        return Play(first.start, first.played, first.end, [])
    joiner = _Joiner(first)
    handovers = [joiner.add(earlier, later) for earlier, later in pairwise(records)]
    return Play(first.start, joiner.steps, records[-1].end, handovers)


class _Joiner:
    """The steps that stand so far. A point is a number of them, and `_hashes[point]` is the position it leads to."""

    def __init__(self, first: Record) -> None:
        self._first = first
        self.steps = first.played
        self._hashes = position_hashes(first.start, self.steps)

    def add(self, earlier: Record, later: Record) -> Handover:
        played = later.played
        hashes = position_hashes(later.start, played)
        points = [point for point, position in enumerate(self._hashes) if position == hashes[0]]
        if later.steps and points:
            return self._resume(earlier, later, played, hashes, points[-1])
        return self._append(earlier, later, played, hashes)

    def _append(self, earlier: Record, later: Record, played: list[Step], hashes: list[PositionHash]) -> Handover:
        """Add a save, or a log that starts from no point so far."""
        kind: HandoverKind
        if not (earlier.steps and later.steps):
            kind = "save"
        elif self._hashes[-1].pieces == hashes[0].pieces:
            kind = "clean"  # only the turn tracker differs
        else:
            kind = "gap"
        arrival = Step(later.file, 0, difference(earlier.end, later.start))
        self.steps += [arrival, *played]
        self._hashes += hashes
        return Handover(kind, earlier, later, arrival)

    def _resume(
        self, earlier: Record, later: Record, played: list[Step], hashes: list[PositionHash], point: int
    ) -> Handover:
        """Add a log that starts from the position at a point, in place of whatever it leaves out."""
        steps = self.steps
        kept, repeated = _follow(steps, self._earliest_alike(point), point, played)
        reached = advance(self._first.start, steps[:kept]) if kept < len(steps) else earlier.end
        arrival = Step(later.file, 0, difference(reached, advance(later.start, played[:repeated])))
        abandoned = [step for step in steps[kept:] if step.number]
        if point == len(steps):
            handover = Handover("clean", earlier, later, arrival, None, repeated, abandoned)
        else:
            starts_after = steps[point - 1] if point else Step(self._first.file, 0, ())
            handover = Handover("overlap", earlier, later, arrival, starts_after, repeated, abandoned)
        steps[kept:] = [arrival, *played[repeated:]]
        self._hashes[kept + 1 :] = hashes[repeated:]
        return handover

    def _earliest_alike(self, point: int) -> int:
        """Chat and dice leave the position as it was, so a log may start before those that lead up to a point."""
        earliest = point
        while earliest and self._hashes[earliest - 1] == self._hashes[point] and self.steps[earliest - 1].number:
            earliest -= 1
        return earliest


def _follow(steps: Sequence[Step], earliest: int, point: int, later: Sequence[Step]) -> tuple[int, int]:
    """How many earlier steps stand, and how many of the later file's steps only go through them again."""
    cursor, repeated = earliest, 0
    for number, step in enumerate(later, 1):
        original = _original_of(step, steps, cursor, point)
        if original is not None:
            cursor, repeated = original + 1, number
        elif not _is_talk(step) or cursor >= len(steps):
            break
        elif point == len(steps) and not repeated and _has_typed_words(step):
            break  # it goes on from the end with words of its own, so a roll like the last one is a new roll
    kept = max(cursor, point)
    while kept < len(steps) and _is_talk(steps[kept]) and steps[kept].number:
        kept += 1
    return kept, repeated


def _original_of(step: Step, steps: Sequence[Step], cursor: int, point: int) -> int | None:
    """The index of the step that this one repeats. Past the point where its log starts, only talk may be skipped."""
    key = step_key(step)
    if not key:
        return None
    for index in range(cursor, len(steps)):
        if step_key(steps[index]) == key:
            return index
        if index >= point and not _is_talk(steps[index]):
            break
    return None


def _has_typed_words(step: Step) -> bool:
    return any(isinstance(event, Said) and event.speaker for event in step.events)


def _is_talk(step: Step) -> bool:
    return all(isinstance(event, Said | Restacked) for event in step.events)


def step_key(step: Step) -> frozenset[object]:
    """Equal for a step and its repeat in another log."""
    return frozenset(
        (comparable(event.before), comparable(event.after)) if isinstance(event, PIECE_EVENTS) else event
        for event in step.events
        if not isinstance(event, Restacked)
    )


def comparable(piece: Piece | None) -> tuple[object, ...] | None:
    """What matters about a piece when positions are compared: its pixel only where there is no grid."""
    if piece is None or piece.concealed == "invisible":
        return None
    face = piece.face
    shows = face and (face.name, face.image, face.layers, face.labels, face.values)
    return piece.id, piece.spot.map, piece.spot.place or piece.spot, shows


def signature(position: Position) -> int:
    """Equal for two positions whose pieces look alike."""
    return sum(map(_hash, position.pieces.values()))


def position_hashes(start: Position, steps: Iterable[Step]) -> list[PositionHash]:
    """A hash of the pieces, and the turn, at the start and after each step."""
    total, turn = signature(start), start.turn
    hashes = [PositionHash(total, turn)]
    for step in steps:
        for event in step.events:
            if isinstance(event, PhaseChanged):
                turn = event.turn
            elif isinstance(event, PIECE_EVENTS) and not isinstance(event, Restacked):
                total += _hash(event.after) - _hash(event.before)
        hashes.append(PositionHash(total, turn))
    return hashes


def _hash(piece: Piece | None) -> int:
    # Tuple hashes are nearly linear, so two pieces changing places could cancel out in a plain sum.
    seen = comparable(piece)
    return hash(seen) ** 3 if seen else 0
