"""What some steps did to the pieces: counted, and named with their hexes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.core.case import Case
from vassal_umpire.core.events import Restacked, Step
from vassal_umpire.core.pieces import Piece
from vassal_umpire.core.words import count, counted_verbs, listing

_MOST_ITEMS = 20  # in one line
_MOST_NAMES = 8  # in one place
_COUNTED = ("moved", "entered", "flipped", "left play")
# A unit's move has no heading: it is judged, and there are hundreds.
_WORDING = {
    "entered": ("Entered", "at"),
    "flipped": ("Flipped", "at"),
    "left play": ("Left play", "from"),
    "marker": ("Markers moved", "from"),
    "aside": ("Beside the map", "moved"),
}


class Happening(NamedTuple):
    what: str
    name: str
    where: str


def happenings(case: Case, steps: Sequence[Step]) -> list[Happening]:
    return [each for before, after in _open_changes(case, steps) for each in _of_one_piece(case, before, after)]


def counted(happened: Sequence[Happening]) -> str:
    numbers = Counter(each.what for each in happened)
    verbs = [*((what, numbers[what]) for what in _COUNTED), ("moved beside the map", numbers["aside"])]
    return ", ".join(counted_verbs(verbs, "piece"))


def named(happened: Sequence[Happening], full: bool) -> Iterator[str]:
    """A line for each kind of thing. Pieces in one place are named together, and so are places with like pieces."""
    for what, (heading, link) in _WORDING.items():
        by_place: dict[str, Counter[str]] = {}
        for each in happened:
            if each.what == what:
                by_place.setdefault(each.where, Counter())[each.name] += 1
        by_names: dict[str, list[str]] = {}
        for where, names in by_place.items():
            by_names.setdefault(_names(names, full), []).append(where)
        most = None if full else _MOST_ITEMS
        items = [f"{names} {link} {listing(places, most)}" for names, places in by_names.items()]
        if most and len(items) > most + 1:
            items[most:] = [f"and {len(items) - most:,} more, which --full lists"]
        if items:
            yield f"{heading}: {'; '.join(items)}."


def _names(names: Counter[str], full: bool) -> str:
    each_once = [name if number == 1 else f"{name} ({number:,})" for name, number in names.items()]
    if full or len(each_once) <= _MOST_NAMES:
        return listing(each_once, None)
    return f"{count(names.total(), 'piece')} ({listing(each_once, 3)})"


def _of_one_piece(case: Case, before: Piece | None, after: Piece | None) -> Iterator[Happening]:
    old, new = _if_in_play(case, before), _if_in_play(case, after)
    name = case.coverage.name_of
    if old and new:
        if (old.place or old.spot) != (new.place or new.spot):
            yield Happening("moved", name(new), _where(new))
            if new.id in case.coverage.markers:
                yield Happening("marker", name(new), f"{_where(old)} to {_where(new)}")
        if name(old) != name(new):
            yield Happening("flipped", f"{name(old)} to {name(new)}", _where(new))
        elif _pictures(old) != _pictures(new):
            yield Happening("flipped", name(new), _where(new))
    elif old:
        yield Happening("left play", name(old), _where(old))
    elif new:
        yield Happening("entered", name(new), _where(new))
    elif before and after and before.spot != after.spot and not (before.in_deck or after.in_deck):
        start, end = _box(case, before), _box(case, after)
        yield Happening("aside", name(after), f"within {end}" if start == end else f"from {start} to {end}")


def _box(case: Case, piece: Piece) -> str:
    """A display is one box, however it is divided. A box printed on the map goes by its own name."""
    spot = piece.spot
    is_on_the_map = spot.map and case.roles.of_map(spot.map) == "play"
    return (spot.zone if is_on_the_map else None) or spot.map or spot.label


def _where(piece: Piece) -> str:
    return str(piece.place or piece.spot.label)


def _pictures(piece: Piece) -> list[str]:
    return [piece.face.image, *(layer.image for layer in piece.face.layers)] if piece.face else []


def _open_changes(case: Case, steps: Sequence[Step]) -> Iterator[tuple[Piece | None, Piece | None]]:
    """Each piece that changed, as it was before these steps and after them, unless it was concealed at either end."""
    first: dict[str, Piece | None] = {}
    last: dict[str, Piece | None] = {}
    for step in steps:
        for event in step.changes:
            if not isinstance(event, Restacked) and (piece := event.before or event.after):
                first.setdefault(piece.id, event.before)
                last[piece.id] = event.after
    private = set(case.geography.private_maps)
    for id, before in first.items():
        if all(piece.face and piece.spot.map not in private for piece in (before, last[id]) if piece):
            yield before, last[id]


def _if_in_play(case: Case, piece: Piece | None) -> Piece | None:
    return piece if piece and not piece.in_deck and case.roles.of(piece.spot) == "play" else None
