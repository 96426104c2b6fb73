"""Gaps and overlaps between logs, and a change of module."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from vassal_umpire.api import Case, Face, Fact, Finding, Piece, Record
from vassal_umpire.core.play import Handover, comparable, signature
from vassal_umpire.core.words import count, listing, noun_for
from vassal_umpire.plugins.pbem.common import CITATION, rolls_in, shown
from vassal_umpire.plugins.pbem.differences import Difference, differences, lines, summary


def check(case: Case) -> Iterator[Finding]:
    if len(case.records) == 1 and case.records[0].steps:
        case.coverage.could_not_check(
            f"The opening position of {case.records[0].path.name}, which was compared with nothing. "
            "To see whether a piece changed before this log began, give the previous log first."
        )
    for handover in case.play.handovers:
        if handover.kind == "save":
            _note_unrecorded(case, handover)
            continue
        case.coverage.checked["handover"] += 1
        if handover.kind == "gap":
            yield _gap(case, handover)
        elif handover.kind == "overlap":
            yield _overlap(handover)
    yield from _module_changes(case)


def _note_unrecorded(case: Case, handover: Handover) -> None:
    """Two saves are expected to differ. A save beside a log may be meant to match it."""
    if (handover.earlier.steps or handover.later.steps) and (found := differences(case, handover.step.changes)):
        between = f"{handover.earlier.path.name} and {handover.later.path.name}"
        case.coverage.notes.append(f"No log shows the play between {between}, in which {summary(found)}.")


def _endings(case: Case) -> dict[int, Record]:
    return {signature(record.end): record for record in case.records}


def _gap(case: Case, handover: Handover) -> Finding:
    found = differences(case, handover.step.changes)
    earlier, later = handover.earlier.path.name, handover.later.path.name
    message = f"{later} does not start where {earlier} ended: in between, {summary(found) or 'the boards changed'}."
    ask = Fact(
        "players", f"what was played between {earlier} and {later}", "add the missing log, or accept the finding"
    )
    endings = case.shared(_endings)
    follows = endings.get(signature(handover.later.start))
    if follows is not None and follows is not handover.later:
        message += f" It starts where {follows.path.name} ends, so the files may be out of order."
    elif endings.get(signature(handover.earlier.start)) is handover.later:
        message += f" It ends where {earlier} starts, so the files may be out of order."
    elif restored := _restores(case, handover):
        message += f" Each is back as it was at the end of {restored.path.name}."
    return Finding(
        "log-gap",
        "doubtful",
        message,
        at=handover.step,
        pieces=tuple(each.id for each in found),
        citation=CITATION,
        working=tuple(lines(found)),
        missing=(ask,),
        key=_gap_key(handover, found),
    )


def _gap_key(handover: Handover, found: Iterable[Difference]) -> str:
    """The position before the gap and the pieces after it, so that a ruling fits no other gap. It names no file."""
    before, after = handover.earlier.end, handover.later.start
    changed = (after.pieces[each.id] for each in found if each.id in after.pieces)
    return repr((len(handover.earlier.steps), before.turn, _shown(before.pieces.values()), _shown(changed)))


def _shown(pieces: Iterable[Piece]) -> list[tuple[object, ...]]:
    """Without those that a side has concealed, which --as would show to one player only."""
    return sorted(
        (piece.id, piece.spot.map, piece.place and piece.place.name, face.title, face.labels, _levels(face))
        for piece in pieces
        if (face := piece.face) and not piece.concealed and not piece.owner
    )


def _levels(face: Face) -> list[int]:
    return [layer.level for layer in face.layers]


def _restores(case: Case, handover: Handover) -> Record | None:
    """The file before last, if this gap only takes back what happened since then."""
    record = next((each.earlier for each in case.play.handovers if each.later is handover.earlier), None)
    changed = [(old or new, new) for old, new in handover.step.changes if comparable(old) != comparable(new)]
    if record is None or not changed:
        return None
    then = record.end.pieces
    restored = all(piece and comparable(then.get(piece.id)) == comparable(new) for piece, new in changed)
    return record if restored else None


def _overlap(handover: Handover) -> Finding:
    point = handover.point
    assert point is not None
    within = Path(point.file).name
    start = f"after step {point.number} of {within}" if point.number else f"at the beginning of {within}"
    working = []
    if handover.repeated:
        working.append(f"Gone through again, and counted once: {count(handover.repeated, 'step')}.")
    if handover.abandoned:
        rolls = [roll for _, roll in rolls_in(handover.abandoned)]
        dice = f", with the {shown(rolls)}" if rolls else ""
        working.append(f"Left out, and not counted: the last {count(len(handover.abandoned), 'step')}{dice}.")
    message = f"{handover.later.path.name} starts {start}, not at the end of {handover.earlier.path.name}."
    # The key holds no file name, so that the id survives renaming.
    key = f"{point.number} {len(handover.later.steps)}"
    return Finding("log-overlap", "note", message, at=handover.step, citation=CITATION, working=tuple(working), key=key)


def _module_changes(case: Case) -> Iterator[Finding]:
    known = case.records[0]  # the last file that states its version
    for handover in case.play.handovers:
        earlier, later = handover.earlier, handover.later
        changes = []
        if known.module_version and later.module_version not in ("", known.module_version):
            changes.append(
                f"version {later.module_version} of the module, but {known.path.name} with {known.module_version}"
            )
        if set(earlier.extensions) != set(later.extensions):
            changes.append(f"{_extensions(later)}, but {earlier.path.name} with {_extensions(earlier)}")
        if changes:
            yield Finding(
                "module-changed",
                "doubtful",
                " ".join(f"{later.path.name} was made with {change}." for change in changes),
                at=handover.step,
                citation=CITATION,
                missing=(Fact("players", "whether both players agreed to the change", "accept the finding if so"),),
                key=listing([later.module_version, *sorted(later.extensions)]),
            )
        known = later if later.module_version else known


def _extensions(record: Record) -> str:
    names = sorted(record.extensions)
    return f"the {noun_for(len(names), 'extension')} {listing(names)}" if names else "no extension"
