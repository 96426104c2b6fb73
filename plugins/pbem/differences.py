"""What changed between two files, in words that give away nothing concealed."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from vassal_umpire.api import Case, Piece
from vassal_umpire.core.events import PieceEvent
from vassal_umpire.core.play import comparable
from vassal_umpire.core.words import counted_verbs, listing
from vassal_umpire.plugins.pbem.common import is_open, private_maps

_VERBS = ("moved", "changed", "appeared", "disappeared")


class Difference(NamedTuple):
    verb: str
    name: str
    detail: str
    id: str
    is_nudge: bool = False  # a move within a window that has no places, such as a display


def differences(case: Case, events: Iterable[PieceEvent]) -> list[Difference]:
    found = (_difference(case, *event) for event in events if comparable(event.before) != comparable(event.after))
    return sorted(filter(None, found), key=lambda each: (_VERBS.index(each.verb), each))


def summary(found: Iterable[Difference]) -> str:
    return listing(counted_verbs(Counter(each.verb for each in found).items(), "piece"))


def lines(found: Iterable[Difference]) -> list[str]:
    """Pieces of one name share a line, and so do those to which the same happened. Moves come late, and nudges last."""
    details: dict[tuple[str, str], Counter[str]] = {}
    for each in sorted(found, key=lambda each: (each.is_nudge, each.verb == "moved")):
        details.setdefault((each.name, each.verb), Counter())[each.detail] += 1
    names: dict[str, list[str]] = {}
    for (name, verb), counted in details.items():
        texts = (text if number == 1 else f"{text} ({number} pieces)" for text, number in counted.items())
        names.setdefault(f"{verb} {listing(texts, None)}", []).append(name)
    return [f"{listing(alike, None)} {what}" for what, alike in names.items()]


def _difference(case: Case, before: Piece | None, after: Piece | None) -> Difference | None:
    """An invisible piece is as good as absent."""
    secret = not all(is_open(case, piece) for piece in (before, after) if piece)
    old, new = (piece if comparable(piece) else None for piece in (before, after))
    piece = old or new
    if piece is None:
        return None
    name = "a concealed piece" if secret else _name(piece)
    if old is None or new is None:
        verb, word = ("disappeared", "from") if old else ("appeared", "in")
        return Difference(verb, name, f"{word} {_where(case, piece)}", piece.id)
    verb, detail = _move_or_change(case, old, new, secret)
    is_nudge = verb == "moved" and old.spot.map == new.spot.map and not (old.place or new.place)
    return Difference(verb, name, detail, piece.id, is_nudge)


def _move_or_change(case: Case, old: Piece, new: Piece, secret: bool) -> tuple[str, str]:
    start, end = _where(case, old), _where(case, new)
    if start != end or (old.place != new.place and not secret):
        return "moved", f"from {start} to {end}"
    if old.place is None and old.spot != new.spot:
        return "moved", f"within {end}"
    if secret:
        return "changed", f"in {end}"
    if old.name != new.name:
        return "changed", f"in {end} to {new.name}"
    return "changed", f"in {end} (flipped or marked)"


def _name(piece: Piece) -> str:
    """A bare number says little, so it gets its tab of the palette."""
    tabs = piece.face.tabs[1:] if piece.face and piece.name.isdigit() else ()
    return f"{piece.name} ({', '.join(tabs)})" if tabs else piece.name


def _where(case: Case, piece: Piece) -> str:
    window, place = piece.spot.map, piece.place
    if window is None or place is None or window in case.shared(private_maps):
        return window or piece.spot.label
    if window == case.geography.maps[0]:
        return str(place)
    return f"{window} {place.name}" if place.numbered else window
