"""Everything that a piece offers about itself, gathered into one reading."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from vassal_umpire.api import Face
from vassal_umpire.core.tables import read_number
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.europa import notation
from vassal_umpire.plugins.europa.notation import Clue

_SUFFIX = re.compile(r"\.(?:png|gif|jpe?g|svg|bmp)$", re.IGNORECASE)
_TURNED_OVER = re.compile(r"flip|back|reduc|revers", re.IGNORECASE)
_TELLING = re.compile(r"nation|country|side|size|type|class|rating|strength|factors|supply|unit")
_NUMBERS = (
    ("attack", "att", "af", "offense", "combat", "cf", "strength"),
    ("defence", "defense", "def", "df", "combat", "cf", "strength"),
    ("movement", "move", "ma", "mp", "mf", "mov", "movement allowance"),
)
T = TypeVar("T")


class Texts(NamedTuple):
    """A face's texts without the unit's own number, so that alike counters are read once."""

    title: str
    layers: tuple[
        tuple[str, str, str], ...
    ]  # of those that show: the title, the image, and the name if it has one level
    labels: tuple[str, ...]
    values: tuple[tuple[str, str], ...]
    image: str
    behind: tuple[str, ...]  # prototypes, then palette tabs from the innermost


def texts(face: Face) -> Texts:
    layers = tuple(
        (_unnumbered(layer.title), layer.image, layer.name if len(layer.images) == 1 else "")
        for layer in face.layers
        if layer.level > 0
    )
    title = face.title if layers else face.name
    return Texts(_unnumbered(title), layers, face.labels, face.values, face.image, face.prototypes + face.tabs[::-1])


def _unnumbered(name: str) -> str:
    start, _, last = name.rpartition(" ")
    return start if last.isdigit() and "-" in start[:-1] else name


def stem(image: str) -> str:
    return _SUFFIX.sub("", image.rpartition("/")[2])


@lru_cache(maxsize=8192)
def gather(face: Texts) -> Clue:
    """Each fact comes from the first text that has it: what is drawn on top, then names, then the palette."""
    layers = [
        notation.read(text) for title, image, name in face.layers for text in (title.strip("+"), stem(image), name)
    ]
    labels = [notation.read(label) for label in face.labels if "$" not in label]
    rated = [clue for clue in labels if clue.ratings and any(clue.ratings)]  # a blank counter shows 0-0
    stated = [notation.read(value) for name, value in face.values if _TELLING.search(name.lower()) and "_" not in name]
    own = [*rated, *layers, _numbers(face.values), notation.read(face.title), *stated]
    image = notation.read(stem(face.image))
    behind = [notation.read(text)._replace(supply=0, isolated=None) for text in face.behind]
    every = [*own, image, *behind, *(clue._replace(ratings=None) for clue in labels)]

    size = _first(clue.size for clue in sorted(every, key=lambda clue: not (clue.ratings and clue.size)))
    front = next((clue for clue in every if clue.ratings), Clue())
    top_size = _first(clue.size for clue in layers)
    turned = any(_TURNED_OVER.search(f"{name} {image}") and name for _, image, name in face.layers)
    new_ratings = any(clue.ratings for clue in (*rated, *layers))
    if top_size == "cadre" or (turned and not top_size and size in ("division", "corps")):
        was_cadre = any(clue.size == "cadre" and clue.ratings for clue in own)
        size, front = "cadre", front if new_ratings or was_cadre else Clue()
    types = frozenset().union(*(clue.types for clue in own)) or _first(clue.types for clue in every) or frozenset()
    return Clue(
        _first(clue.nation for clue in every),
        size,
        types | ({"ss"} if any("ss" in clue.types for clue in every) else set()),
        front.ratings,
        front.self_supported,
        None if front.ratings and size else _first(clue.service for clue in every),
        max(clue.supply for clue in every),
        next((clue.isolated for clue in every if clue.isolated is not None), None),
    )


def _numbers(values: Iterable[tuple[str, str]]) -> Clue:
    """Ratings kept in properties of their own, such as Attack and Move."""
    numbers = {fold(name): read_number(value) for name, value in values}
    attack, defence, movement = (next((numbers[n] for n in names if n in numbers), None) for names in _NUMBERS)
    if attack is None or movement is None:
        return Clue()
    return Clue(ratings=(attack, attack if defence is None else defence, movement))


def _first(facts: Iterable[T | None]) -> T | None:
    return next(filter(None, facts), None)
