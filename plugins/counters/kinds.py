"""Whether a piece is a ground, air or naval unit or a marker, and which marker."""

from vassal_umpire.plugins.counters import clues, notation
from vassal_umpire.plugins.counters.clues import Texts
from vassal_umpire.plugins.counters.notation import Clue
from vassal_umpire.plugins.counters.reading import Reading
from vassal_umpire.plugins.counters.roster_rows import Facts
from vassal_umpire.plugins.hexgame.units import Kind

_MARKER_WORDS = {"marker", "markers", "mkr"}
_PLACING = {"place", "add", "drop", "put", "has", "with", "can", "moved"}


def kind_of(reading: Reading, texts: Texts, stated: Facts, marker: str, needs_no_ratings: bool) -> Kind:
    """`stated` is what the roster says, and `marker` the one that the piece looks like."""
    if "kind" in stated:
        kind: Kind = stated["kind"]
        return kind
    service = reading.clue.service
    if _is_listed_as_a_unit(stated, looks_like_none=bool(marker or service)):
        return "ground"
    if marker:
        return "marker"
    if service:
        return "air" if service == "air" else "naval"
    if _reads_as_a_unit(reading, texts) or (needs_no_ratings and _is_called_a_unit(texts)):
        return "ground"
    return "unrecognised"


def _is_listed_as_a_unit(stated: Facts, looks_like_none: bool) -> bool:
    """The roster must give both size and type to make a unit of what looks like a marker, plane or ship."""
    if looks_like_none:
        return bool(stated.get("size")) and "types" in stated
    return bool(stated.get("size")) or "rated" in stated or "movement" in stated


def _reads_as_a_unit(reading: Reading, texts: Texts) -> bool:
    clue = reading.clue
    if clue.ratings or reading.own_ratings:
        return True
    is_described = clue.size in ("cadre", "headquarters") or bool(clue.size and clue.types)
    return is_described and not _is_blank(texts)


def marker_of(reading: Reading, texts: Texts) -> str:
    """The kind of marker that a piece looks like, or ''."""
    clue, title = reading.clue, notation.read(texts.title)
    if reading.own_ratings and (clue.size or clue.types):
        return ""
    if title.size not in (None, "army") and title.types - {"ss"}:
        return ""  # such as 'Construction III'
    if marker := _marker_by_name(texts):
        return marker
    if clue.service or reading.own_ratings:
        return ""
    return _marker_by_filing(clue, title, texts)


def _marker_by_name(texts: Texts) -> str:
    pictures = [texts.image] if texts.title else [*(layer.image for layer in texts.layers), texts.image]
    for name in (texts.title, *map(clues.stem, pictures)):
        marker = notation.marker_named(name)
        if marker == "other":
            return _marker_in_a_layer(texts) or marker
        if marker:
            return marker
    return ""


def _marker_in_a_layer(texts: Texts) -> str:
    """'Status marker' may show what it stands for in a layer."""
    for layer in texts.layers:
        for name in (layer.title, clues.stem(layer.image)):
            if (marker := notation.marker_named(name)) not in ("", "other"):
                return marker
    return ""


def _marker_by_filing(clue: Clue, title: Clue, texts: Texts) -> str:
    """For a piece with no ratings of its own, whose name is no marker's."""
    if formation := _formation(clue):
        return formation if title.size or not _has_a_unit_prototype(texts) else ""
    if _is_filed_with_markers(texts) and not (clue.size and clue.types):
        return "other"
    return ""


def _formation(clue: Clue) -> str:
    """'army' or 'corps' for a counter that stands for one, or ''."""
    if clue.ratings:
        return ""
    if clue.size == "army":
        return "army"
    return "corps" if clue.size == "corps" and clue.types <= {"ss"} else ""


def _is_filed_with_markers(texts: Texts) -> bool:
    """A unit's prototypes often speak of markers too, since it can place them."""
    if _has_a_unit_prototype(texts):
        return False
    tabs = [
        words for words in map(notation.words, texts.tabs) if {"unit", "units", "and", "counters"}.isdisjoint(words)
    ]
    prototypes = [words for words in map(notation.words, texts.prototypes[:1]) if _PLACING.isdisjoint(words)]
    return any(_MARKER_WORDS.intersection(words[-1:]) for words in (*tabs, *prototypes))


def _is_called_a_unit(texts: Texts) -> bool:
    """As in 'unit-warrior' or the prototype 'Unit (German)'."""
    return any(
        "unit" in words[:1] + words[-1:] and len(words) < 3
        for words in map(notation.words, (texts.title, *texts.prototypes[:2]))
    )


def _is_blank(texts: Texts) -> bool:
    """A counter whose ratings are yet to be typed in."""
    return any(not label or notation.read(label).ratings for label in clues.labels(texts))


def _has_a_unit_prototype(texts: Texts) -> bool:
    return any("unit" in notation.words(name) for name in texts.prototypes)
