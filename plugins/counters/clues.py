"""What each part of a piece says of it: its names, pictures, labels, properties, prototypes and tabs."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from vassal_umpire.api import Face, Layer
from vassal_umpire.core.tables import read_number
from vassal_umpire.plugins.counters import notation
from vassal_umpire.plugins.counters.notation import NOTHING, Clue, Ratings

_SUFFIX = re.compile(r"\.(?:png|gif|jpe?g|svg|bmp)$", re.IGNORECASE)
_BACK = {"flip", "flipped", "back", "backside", "reduce", "reduced", "reverse", "cadre", "cadres", "cadred"}
_TELLING = re.compile(r"nat|country|side|size|echelon|type|class|rating|strength|factors|stats|supply|unit|force")
_FILLER = {"unit", "units", "forces", "counters", "pieces", "ground", "land", "army", "side"}
_NOT_TELLING = {"id", "name", "parent", "cadre", "back"}
_STRENGTH = ("combat", "cf", "cv", "strength", "str")
_ATTACK = ("attack", "att", "atk", "af", "offense", "offence", *_STRENGTH)
_DEFENCE = ("defence", "defense", "defend", "def", "df", *_STRENGTH)
_MOVEMENT = ("movement", "move", "ma", "mp", "mps", "mf", "mov", "mv", "speed")
_MEASURES = {"factor", "factors", "value", "rating", "points", "allowance", "strength", "str", "unit", "printed"}


class Texts(NamedTuple):
    """A face's texts without the unit's own number, so that alike counters are read once."""

    title: str
    name: str  # beneath the layers that rename it
    layers: tuple[Layer, ...]  # those that show
    labels: tuple[str, ...]
    values: tuple[tuple[str, str], ...]
    image: str
    prototypes: tuple[str, ...]
    tabs: tuple[str, ...]


class Clues:
    """What is drawn on top counts first, then names, then the palette."""

    def __init__(self, face: Texts) -> None:
        labelled = [notation.read(label) for label in labels(face)]
        self.rated_labels = [clue for clue in labelled if _shows_ratings(clue)]
        self.layers = [notation.read(text) for layer in face.layers for text in _layer_texts(layer)]
        self.title = notation.read(face.title)
        self.name = notation.read(face.name)
        self.properties = [notation.read(value) for name, value in face.values if _is_telling(name)]
        self.image = _image(face)
        self.palette = _palette(face)
        self.own = [*self.rated_labels, *self.layers, _numbers(face), self.title, *self.properties]
        beneath = [self.name] if face.name != face.title else []  # a layer may have changed its ratings
        on_the_piece = (*self.own, self.image, *_without_ratings(beneath), *_without_ratings(labelled))
        self.on_the_piece = [clue for clue in on_the_piece if clue is not NOTHING]
        self.every = self.on_the_piece + self.palette


def texts(face: Face) -> Texts:
    layers = tuple([layer for layer in face.layers if layer.level > 0]) if face.layers else ()
    title = name = _unnumbered(face.name)
    if layers:
        title = _unnumbered(face.title)
    return Texts(title, name, layers, face.labels, face.values, face.image, face.prototypes, face.tabs)


def _unnumbered(name: str) -> str:
    start, _, last = name.rpartition(" ")
    return start if last.isdigit() and "-" in start[:-1] and start[-1] != "-" else name


def stem(image: str) -> str:
    return _SUFFIX.sub("", image.rpartition("/")[2])


def labels(face: Face | Texts) -> list[str]:
    """As they are shown: without markup, and with properties filled in."""
    values = dict(face.values)
    filled = (re.sub(r"\$([^$]+)\$", lambda name: values.get(name[1], ""), label[:400]) for label in face.labels)
    return [" ".join(re.sub(r"<[^<>]*>|&nbsp;", " ", label).split()) for label in filled]


def says_turned(face: Texts) -> bool:
    """Whether a layer or a property says that the counter shows its back."""
    return any(map(_is_back, face.layers)) or any(_is_set_to_turned(name, value) for name, value in face.values)


@lru_cache(maxsize=1024)
def only_nation(text: str) -> Clue:
    """For a text such as 'German units', that names a nation and nothing else."""
    words = [word for word in notation.words(text) if word not in _FILLER]
    return notation.read(words[0]) if len(words) == 1 else NOTHING


def _without_ratings(clues: Sequence[Clue]) -> list[Clue]:
    return [clue._replace(ratings=None) for clue in clues]


def _shows_ratings(label: Clue) -> bool:
    return label.ratings is not None and any(label.ratings)  # a blank counter shows 0-0


def _layer_texts(layer: Layer) -> tuple[str, ...]:
    return layer.title.strip("+"), stem(layer.image), layer.name if len(layer.images) == 1 else ""


def _is_back(layer: Layer) -> bool:
    """A layer for turning over is off or at its first level on the front, and may be blank there."""
    own = {*notation.words(stem(layer.image)), *notation.words(layer.title)}
    if len(layer.images) > 1 and layer.level == 1:
        return False
    if len(layer.images) == 2 and stem(layer.image).removeprefix(stem(layer.images[0])).lower() in ("b", "_b", "-b"):
        return True
    return len(layer.images) <= 2 and bool(layer.image) and not _BACK.isdisjoint({*own, *notation.words(layer.name)})


def _is_set_to_turned(name: str, value: str) -> bool:
    return name.lower() in ("flipped", "reduced", "iscadre") and value.lower() in ("true", "yes", "1")


@lru_cache(maxsize=1024)
def _is_telling(name: str) -> bool:
    if name.endswith(("_Active", "_Level")):
        return False
    words = notation.words(name)
    return any(map(_TELLING.match, words)) and _NOT_TELLING.isdisjoint(words)


def _image(face: Texts) -> Clue:
    """In ge_12_7_6.png on a piece called '12 Inf', the 12 may be the unit's number or its attack."""
    clue = notation.read(stem(face.image))
    ratings = clue.ratings
    if ratings and ratings.attack != ratings.defence and not notation.read(face.title).ratings:
        numbers = {float(number) for number in re.findall(r"\d{1,4}", face.title[:200])}
        if "-" not in face.image and numbers & {ratings.attack, ratings.movement}:
            return clue._replace(ratings=None)
    return clue


def _palette(face: Texts) -> list[Clue]:
    prototypes = [_family(name, is_tab=False) for name in face.prototypes]
    return prototypes + [_family(name, is_tab=True) for name in reversed(face.tabs)]


@lru_cache(maxsize=4096)
def _family(name: str, is_tab: bool) -> Clue:
    """What a tab or prototype says of every piece that has it. '21 Pz Div' and 'Armour & Artillery' hold all sorts."""
    clue = notation.read(name)._replace(supply=0, isolated=None)
    words = notation.words(name)
    if not clue.ratings and (re.search(r"\d|[&,+/]", name) or "and" in words):
        return clue._replace(size=None, types=clue.types & {"ss"})
    may_hold_only_cadres = is_tab and (len(words) < 3 or clue.ratings)
    if clue.size in ("army", "company") or (clue.size == "cadre" and not may_hold_only_cadres):
        return clue._replace(size=_size_apart_from(clue.size, words))
    return clue


def _size_apart_from(size: str, words: Sequence[str]) -> str | None:
    """'Army' and 'I' seldom give the size of a whole family, but 'companies' does."""
    sizes = notation.vocabulary("sizes")
    rest = [word for word in words if sizes.get(word) != size or word in ("company", "companies")]
    return notation.read(" ".join(rest)).size


def _numbers(face: Texts) -> Clue:
    """Ratings kept in properties or layers of their own, such as Attack and Move."""
    if not (face.values or face.layers):
        return NOTHING
    numbers = _measured(face)
    attack, defence, movement = (_number_for(names, numbers) for names in (_ATTACK, _DEFENCE, _MOVEMENT))
    if attack is None or movement is None:
        return NOTHING
    starred = any(value.endswith("*") and _measure(name) in numbers for name, value in face.values)
    return Clue(ratings=Ratings(attack, attack if defence is None else defence, movement), self_supported=starred)


def _measured(face: Texts) -> dict[str, float | None]:
    """The number in each property and layer that holds one, by what it measures."""
    numbers = {_measure(name): read_number(value.rstrip("*")) for name, value in face.values if value[:1].isdigit()}
    for layer in face.layers:
        if len(digits := re.findall(r"\d{1,6}", layer.title or stem(layer.image))) == 1:
            numbers.setdefault(_measure(layer.name), float(digits[0]))
    return numbers


def _number_for(names: Sequence[str], numbers: Mapping[str, float | None]) -> float | None:
    return next((numbers[name] for name in names if name in numbers), None)


@lru_cache(maxsize=1024)
def _measure(name: str) -> str:
    """'attack', for AttackStrength or attack_factor."""
    words = notation.words(name)
    return " ".join([word for word in words if word not in _MEASURES] or words[-1:])
