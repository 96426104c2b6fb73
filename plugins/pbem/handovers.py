"""Gaps and overlaps between logs, and a change of module."""

from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from vassal_umpire.api import Case, Changed, Entered, Fact, Finding, Left, Moved, Piece
from vassal_umpire.core.events import PieceEvent
from vassal_umpire.core.play import Handover, look
from vassal_umpire.core.words import count, listing

CITATION = "Play by e-mail"
_MOST_LISTED = 25
_VERBS = {Moved: "moved", Changed: "changed", Entered: "appeared", Left: "disappeared"}


def check(case: Case) -> Iterator[Finding]:
    for handover in case.play.handovers:
        case.coverage.checked["handover"] += 1
        if handover.kind == "gap":
            yield _gap(handover, case.geography.private_maps)
        elif handover.kind == "overlap":
            yield _overlap(handover)
        yield from _module_change(handover)


def _gap(handover: Handover, private_maps: Collection[str]) -> Finding:
    changes = [event for event in handover.step.changes if look(event.before) != look(event.after)]
    tally = Counter(_VERBS[type(event)] for event in changes)
    lines = sorted(_describe(event, private_maps) for event in changes)
    if len(lines) > _MOST_LISTED + 1:
        lines[_MOST_LISTED:] = [f"and {len(lines) - _MOST_LISTED} more"]
    earlier, later = handover.earlier.path.name, handover.later.path.name
    summary = listing(f"{count(number, 'piece')} {verb}" for verb, number in tally.most_common())
    ask = Fact(
        "players", f"what was played between {earlier} and {later}", "add the missing log, or accept the finding"
    )
    return Finding(
        "log-gap",
        "doubtful",
        f"{later} does not start where {earlier} ended: {summary or 'the boards changed'} in between.",
        at=handover.step,
        pieces=tuple(piece.id for event in changes if (piece := event.before or event.after)),
        citation=CITATION,
        working=tuple(lines),
        missing=(ask,),
    )


def _describe(event: PieceEvent, private_maps: Collection[str]) -> str:
    before, after = event
    secret = any(piece and (piece.face is None or piece.spot.map in private_maps) for piece in event)

    def name(piece: Piece) -> str:
        return "a concealed piece" if secret else piece.name

    if before is None or look(before) is None:
        return f"{name(after)} appeared in {after.spot.label}" if after else ""
    if after is None or look(after) is None:
        return f"{name(before)} disappeared from {before.spot.label}"
    if (before.spot.map, before.place) != (after.spot.map, after.place):
        return f"{name(before)} moved from {before.spot.label} to {after.spot.label}"
    if name(before) != name(after):
        return f"{name(before)} in {after.spot.label} became {name(after)}"
    return f"{name(before)} in {after.spot.label} was flipped or marked"


def _overlap(handover: Handover) -> Finding:
    point = handover.point
    assert point is not None
    within = Path(point.file).name
    start = f"after step {point.number} of {within}" if point.number else f"at the beginning of {within}"
    working = []
    if handover.repeated:
        working.append(f"It goes through {count(handover.repeated, 'step')} again; they count once.")
    if handover.abandoned:
        working.append(
            f"It does not follow the last {count(len(handover.abandoned), 'step')} played; they do not count."
        )
    message = f"{handover.later.path.name} starts {start}, not at the end of {handover.earlier.path.name}."
    return Finding(
        "log-overlap", "note", message, at=handover.step, citation=CITATION, working=tuple(working), key=start
    )


def _module_change(handover: Handover) -> Iterator[Finding]:
    records = (handover.earlier, handover.later)
    old, new = (listing([record.module_version, *sorted(record.extensions)]) for record in records)
    if old != new and all(record.module_version for record in records):
        yield Finding(
            "module-changed",
            "doubtful",
            f"{handover.later.path.name} was made with version {new} of the module; the file before it with {old}.",
            at=handover.step,
            citation=CITATION,
            missing=(Fact("players", "whether both players agreed to the new version", "accept the finding if so"),),
            key=new,
        )
