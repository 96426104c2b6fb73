"""Counters whose printed values changed, and counters that were copied."""

import re
from collections import Counter
from collections.abc import Iterator

from vassal_umpire.api import Case, Changed, Entered, Face, Fact, Finding, Moved, Piece, Step
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.pbem.common import CITATION, is_open

_RATINGS = re.compile(r"(?<![\d-])\d+-\d+(?:-\d+)?\*?")
# A counter with a number of its own, such as '7-6 Inf XX 12' or '2/17', is one of a kind; 'U-1' and 'Hit 2' are not.
_DESIGNATED = re.compile(r"\d-\d+\*? .*\b(?:X+|I+|Cadre)\b.*\d|\d/\w|\w/\d")
# A fraction is a marker's, and '7F5 1/7' are an aircraft's ratings; a game has many of each.
_MANY = re.compile(r"^[1-3]/[2-4]$|\b\d+[A-Z]+\d+ \S*/")
_AGREED = (Fact("players", "whether the players agreed to it", "accept the finding if so"),)


def check(case: Case) -> Iterator[Finding]:
    yield from _altered(case)
    yield from _unlike_the_module(case)
    yield from _duplicated(case)


def _printed(face: Face) -> tuple[object, ...]:
    return face.name, face.image, tuple((layer.images, layer.titles) for layer in face.layers)


def _ratings(face: Face) -> list[str]:
    """Ratings typed on a blank counter. A fresh blank shows 0-0 or nothing."""
    return [found for label in face.labels for found in _RATINGS.findall(label) if found.strip("0-")]


def _altered(case: Case) -> Iterator[Finding]:
    new_module = {h.later.file for h in case.play.handovers if h.earlier.module_version != h.later.module_version}
    fresh: set[str] = set()
    for step in case.play.steps:
        for event in step.events:
            if isinstance(event, Entered):
                fresh.add(event.after.id)
            if not isinstance(event, Moved | Changed) or event.before.face is event.after.face:
                continue
            if step.number == 0 and step.file in new_module:
                continue
            if message := _what_was_altered(case, event.before, event.after, event.after.id in fresh):
                yield _alteration(message, event.after, step)


def _what_was_altered(case: Case, before: Piece, after: Piece, is_fresh: bool) -> str | None:
    """A player may correct the ratings on a blank that he has just brought in."""
    old, new = before.face, after.face
    if not (old and new and is_open(case, before) and is_open(case, after)):
        return None
    if old.name != new.name:
        return f"{old.name} is now {new.name}."
    if _printed(old) != _printed(new):
        return f"{old.name} has other pictures or faces than before."
    if _ratings(old) and _ratings(old) != _ratings(new) and not is_fresh:
        change = f"from {listing(_ratings(old))} to {listing(_ratings(new)) or 'none'}"
        return f"The ratings on {old.title} were changed {change}."
    return None


def _unlike_the_module(case: Case) -> Iterator[Finding]:
    """A picture that the module prints under one set of ratings, on a piece that claims another."""
    same_version = {record.file for record in case.records if record.module_version == case.module.version}
    opening = Step(case.records[0].file, 0, ())
    arrivals = [(step, e.after) for step in case.play.steps for e in step.events if isinstance(e, Entered)]
    for step, piece in (*((opening, piece) for piece in case.play.start.pieces.values()), *arrivals):
        face = piece.face
        if face is None or not face.slot or case.module.names.get(face.slot, face.name) == face.name:
            continue
        if step.file in same_version and is_open(case, piece):
            printed = case.module.printed[face.slot]
            if _RATINGS.findall(face.name) != _RATINGS.findall(printed.name):
                yield _alteration(f"{face.name} is {printed.name} in the module.", piece, step)


def _alteration(message: str, piece: Piece, step: Step) -> Finding:
    return Finding(
        "unit-altered",
        "doubtful",
        message,
        place=piece.place,
        at=step,
        units=(piece.name,),
        pieces=(piece.id,),
        citation=CITATION,
        missing=_AGREED,
        key=repr(piece.face and (_printed(piece.face), _ratings(piece.face))),
    )


def _duplicated(case: Case) -> Iterator[Finding]:
    def identity(piece: Piece) -> tuple[object, ...] | None:
        face = piece.face
        if face is None or not _DESIGNATED.search(" ".join((face.name, *face.labels))) or _MANY.search(face.name):
            return None
        in_play = case.roles.of(piece.spot) == "play" and is_open(case, piece)
        return (face.name, face.image, face.labels) if in_play else None

    arrivals = {event.after.id: step for step in case.play.steps for event in step.events if isinstance(event, Entered)}
    if not arrivals:
        return
    at_first = Counter(map(identity, case.play.start.pieces.values()))
    copies: dict[object, list[Piece]] = {}
    for piece in case.play.end.pieces.values():
        if (key := identity(piece)) and at_first[key] <= 1:
            copies.setdefault(key, []).append(piece)
    for alike in copies.values():
        newest = next((piece for piece in reversed(alike) if piece.id in arrivals), None)
        if len(alike) > 1 and newest:
            where = listing(piece.spot.label for piece in alike)
            message = f"{newest.name} is in play {count(len(alike), 'time')}: in {where}."
            ids = tuple(piece.id for piece in alike)
            yield Finding(
                "unit-duplicated",
                "doubtful",
                message,
                place=newest.place,
                at=arrivals[newest.id],
                units=(newest.name,),
                pieces=ids,
                citation=CITATION,
                missing=_AGREED,
            )
