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


class Handover(NamedTuple):
    """How a file joins the one before it."""

    kind: Literal["clean", "overlap", "gap", "save"]  # 'save': play went on unrecorded up to a save, or from one
    earlier: Record
    later: Record
    step: Step  # the later file's step 0, which holds what changed in between
    point: Step | None = None  # of an overlap: the step that the later file starts after
    repeated: int = 0
    abandoned: Sequence[Step] = ()  # earlier steps that the later file leaves out


class Play(NamedTuple):
    start: Position
    steps: Sequence[Step]  # those that stand, each once
    end: Position
    handovers: Sequence[Handover]


def join(records: Sequence[Record]) -> Play:
    steps = records[0].played
    handovers: list[Handover] = []
    if len(records) == 1:
        return Play(records[0].start, steps, records[0].end, handovers)
    marks = position_hashes(records[0].start, steps)
    for earlier, later in pairwise(records):
        own = later.played
        theirs = position_hashes(later.start, own)
        arrival = Step(later.file, 0, ())
        matches = [index for index, mark in enumerate(marks) if mark == theirs[0]]
        if not later.steps or not matches:
            arrival = arrival._replace(events=difference(earlier.end, later.start))
            logs = bool(later.steps and earlier.steps)
            same = marks[-1][0] == theirs[0][0]
            handovers.append(Handover("clean" if same and logs else "gap" if logs else "save", earlier, later, arrival))
            steps += [arrival, *own]
            marks += theirs
            continue
        point = matches[-1]
        kind: Literal["clean", "overlap"] = "clean" if point == len(steps) else "overlap"
        first = point
        # Chat and dice leave the position as it was.
        while first and marks[first - 1] == theirs[0] and steps[first - 1].number:
            first -= 1
        kept, fresh = _follow(steps, first, point, own)
        abandoned = [step for step in steps[kept:] if step.number]
        reached = advance(records[0].start, steps[:kept]) if kept < len(steps) else earlier.end
        start = advance(later.start, own[:fresh])
        arrival = arrival._replace(events=difference(reached, start))
        after = (steps[point - 1] if point else Step(records[0].file, 0, ())) if kind == "overlap" else None
        handovers.append(Handover(kind, earlier, later, arrival, after, fresh, abandoned))
        steps[kept:] = [arrival, *own[fresh:]]
        marks[kept + 1 :] = theirs[fresh:]
    return Play(records[0].start, steps, records[-1].end, handovers)


def _follow(steps: Sequence[Step], first: int, point: int, later: Sequence[Step]) -> tuple[int, int]:
    """How many earlier steps stand, and how many of the later file's steps only go through them again."""
    cursor, fresh = first, 0
    for index, step in enumerate(later):
        essence = step_key(step)
        ahead = cursor
        while ahead < len(steps) and step_key(steps[ahead]) != essence and (ahead < point or _is_talk(steps[ahead])):
            ahead += 1
        if ahead < len(steps) and step_key(steps[ahead]) == essence and essence:
            cursor, fresh = ahead + 1, index + 1
        elif not _is_talk(step) or cursor >= len(steps):
            break
        elif point == len(steps) and not fresh and any(isinstance(e, Said) and e.speaker for e in step.events):
            break  # it goes on from the end with words of its own, so a roll like the last one is a new roll
    kept = max(cursor, point)
    while kept < len(steps) and _is_talk(steps[kept]) and steps[kept].number:
        kept += 1
    return kept, fresh


def _is_talk(step: Step) -> bool:
    return all(isinstance(event, Said | Restacked) for event in step.events)


def step_key(step: Step) -> frozenset[object]:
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


def position_hashes(start: Position, steps: Iterable[Step]) -> list[tuple[int, tuple[str, ...]]]:
    """A hash of the pieces, and the turn, at the start and after each step."""
    total, turn = signature(start), start.turn
    marks = [(total, turn)]
    for step in steps:
        for event in step.events:
            if isinstance(event, PhaseChanged):
                turn = event.turn
            elif isinstance(event, PIECE_EVENTS) and not isinstance(event, Restacked):
                total += _hash(event.after) - _hash(event.before)
        marks.append((total, turn))
    return marks


def _hash(piece: Piece | None) -> int:
    # Tuple hashes are nearly linear, so two pieces changing places could cancel out in a plain sum.
    seen = comparable(piece)
    return hash(seen) ** 3 if seen else 0
