"""Everything that a piece offers about itself, gathered into one reading."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from vassal_umpire.api import Face, Layer
from vassal_umpire.core.tables import read_number
from vassal_umpire.plugins.counters import notation
from vassal_umpire.plugins.counters.notation import NOTHING, Clue

BLOCS = ("Axis", "Allied")
_SUFFIX = re.compile(r"\.(?:png|gif|jpe?g|svg|bmp)$", re.IGNORECASE)
_BACK = {"flip", "flipped", "back", "backside", "reduce", "reduced", "reverse", "cadre", "cadres", "cadred"}
_TELLING = re.compile(r"nat|country|side|size|echelon|type|class|rating|strength|factors|stats|supply|unit|force")
_FILLER = {"unit", "units", "forces", "counters", "pieces", "ground", "land", "army", "side"}
_NUMBERS = (
    ("attack", "att", "atk", "af", "offense", "offence", "combat", "cf", "cv", "strength", "str"),
    ("defence", "defense", "defend", "def", "df", "combat", "cf", "cv", "strength", "str"),
    ("movement", "move", "ma", "mp", "mps", "mf", "mov", "mv", "speed"),
)
_MEASURES = {"factor", "factors", "value", "rating", "points", "allowance", "strength", "str", "unit", "printed"}
T = TypeVar("T")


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


class Reading(NamedTuple):
    clue: Clue
    filed_under: str | None  # the nation or side that the module itself puts it with
    turned: bool  # it shows its back
    own_ratings: bool  # from the piece, and not from its tab or prototype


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


@lru_cache(maxsize=8192)
def gather(face: Texts) -> Reading:
    """Each fact comes from the first text that has it: what is drawn on top, then names, then the palette."""
    layers = [notation.read(text) for layer in face.layers for text in _layer_texts(layer)]
    shown = [notation.read(label) for label in labels(face)]
    rated = [clue for clue in shown if clue.ratings and any(clue.ratings)]  # a blank counter shows 0-0
    stated = [notation.read(value) for name, value in face.values if _is_telling(name)]
    numbers = _numbers(face)
    title = notation.read(face.title)
    own = [*rated, *layers, numbers, title, *stated]
    image = _image(face)
    behind = [*(_family(name, False) for name in face.prototypes), *(_family(name, True) for name in face.tabs[::-1])]
    shown = [clue._replace(ratings=None) for clue in shown]
    beneath = notation.read(face.name)._replace(ratings=None) if face.name != face.title else NOTHING
    near = [clue for clue in (*own, image, beneath, *shown) if clue is not NOTHING]
    every = near + behind

    size = _first(clue.size for clue in every if clue.ratings) or _first(clue.size for clue in every)
    types = frozenset().union(*(clue.types for clue in own)) - {"ss"} or _first(c.types - {"ss"} for c in every)
    own_ratings = any(clue.ratings for clue in (*own, image))
    front = next((clue for clue in every if clue.ratings), NOTHING) if own_ratings or size or types else NOTHING
    top_size = _first(clue.size for clue in layers)
    turned = top_size == "cadre" or any(map(_is_back, face.layers)) or any(map(_says_turned, face.values))
    if turned:
        if top_size == "cadre" or (size in ("division", "corps") and not any(c.size and c.ratings for c in layers)):
            size = "cadre"
        # A layer that only adds '(cadre)' to the name leaves the front's ratings in it.
        renewed = [c for c in (*rated, *layers) if c.ratings] or [
            c for c in (notation.read(face.name), *stated) if c.ratings and c.size == "cadre"
        ]
        front = renewed[0] if renewed else NOTHING
    # A tab called 'Navy' may hold marines, and a picture called LC may show light cavalry.
    telling = own if (size and types) or (front.ratings and (size or types)) else every
    if telling is every and title.types:
        telling = [title, *behind]
    service = None if front.ratings and size and types else _first(clue.service for clue in telling)
    filed_under = _filed_under(face)
    anchor = filed_under or _first(_only_nation(tab).nation for tab in face.tabs)
    clue = Clue(
        _nation([*near, *sorted(behind, key=lambda clue: clue.unsure)], anchor),
        size,
        (types or frozenset()) | ({"ss"} if any("ss" in clue.types for clue in every) else set()),
        front.ratings,
        front.self_supported,
        service,
        max((clue.supply for clue in every), default=0),
        next((clue.isolated for clue in every if clue.isolated is not None), None),
    )
    return Reading(clue, filed_under, turned, own_ratings)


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


def _says_turned(value: tuple[str, str]) -> bool:
    return value[0].lower() in ("flipped", "reduced", "iscadre") and value[1].lower() in ("true", "yes", "1")


@lru_cache(maxsize=1024)
def _is_telling(name: str) -> bool:
    if name.endswith(("_Active", "_Level")):
        return False
    return any(_TELLING.match(word) for word in notation.words(name)) and not {
        "id",
        "name",
        "parent",
        "cadre",
        "back",
    } & {*notation.words(name)}


def _image(face: Texts) -> Clue:
    """In ge_12_7_6.png on a piece called '12 Inf', the 12 may be the unit's number or its attack."""
    clue = notation.read(stem(face.image))
    if clue.ratings and clue.ratings[0] != clue.ratings[1] and not notation.read(face.title).ratings:
        numbers = {float(number) for number in re.findall(r"\d{1,4}", face.title[:200])}
        if "-" not in face.image and numbers & {clue.ratings[0], clue.ratings[2]}:
            return clue._replace(ratings=None)
    return clue


@lru_cache(maxsize=4096)
def _family(name: str, is_tab: bool) -> Clue:
    """What a tab or prototype says of every piece that has it. '21 Pz Div' and 'Armour & Artillery' hold all sorts."""
    clue = notation.read(name)._replace(supply=0, isolated=None)
    words = notation.words(name)
    if not clue.ratings and (re.search(r"\d|[&,+/]", name) or "and" in words):
        return clue._replace(size=None, types=clue.types & {"ss"})
    if clue.size in ("army", "company") or (clue.size == "cadre" and not (is_tab and (len(words) < 3 or clue.ratings))):
        sizes = notation.vocabulary("sizes")
        rest = " ".join(word for word in words if sizes.get(word) != clue.size or word in ("company", "companies"))
        return clue._replace(size=notation.read(rest).size)
    return clue


@lru_cache(maxsize=1024)
def _only_nation(text: str) -> Clue:
    words = [word for word in notation.words(text) if word not in _FILLER]
    return notation.read(words[0]) if len(words) == 1 else NOTHING


def _filed_under(face: Texts) -> str | None:
    named = (*(value for name, value in face.values if name.lower() == "side"), *face.tabs, *face.prototypes)
    return _first(clue.nation for clue in map(_only_nation, named) if not clue.unsure)


def _nation(clues: Sequence[Clue], anchor: str | None) -> str | None:
    """The first that is named, passing over an unsure word for a nation on the other side from `anchor`."""
    anchor = anchor or _first(clue.nation for clue in clues if not clue.unsure and clue.nation not in BLOCS)
    allies = next((nations for nations in notation.WORDS["sides"].values() if anchor in nations), None)
    fitting = [
        clue.nation for clue in clues if clue.nation and not (clue.unsure and allies and clue.nation not in allies)
    ]
    return _first(nation for nation in fitting if nation not in BLOCS) or anchor or _first(fitting)


def _numbers(face: Texts) -> Clue:
    """Ratings kept in properties or layers of their own, such as Attack and Move."""
    if not (face.values or face.layers):
        return NOTHING
    numbers = {_measure(name): read_number(value.rstrip("*")) for name, value in face.values if value[:1].isdigit()}
    for layer in face.layers:
        if len(digits := re.findall(r"\d{1,6}", layer.title or stem(layer.image))) == 1:
            numbers.setdefault(_measure(layer.name), float(digits[0]))
    attack, defence, movement = (next((numbers[n] for n in names if n in numbers), None) for names in _NUMBERS)
    if attack is None or movement is None:
        return NOTHING
    starred = any(value.endswith("*") and _measure(name) in numbers for name, value in face.values)
    return Clue(ratings=(attack, attack if defence is None else defence, movement), self_supported=starred)


@lru_cache(maxsize=1024)
def _measure(name: str) -> str:
    """'attack', for AttackStrength or attack_factor."""
    words = notation.words(name)
    return " ".join([word for word in words if word not in _MEASURES] or words[-1:])


def _first(facts: Iterable[T | None]) -> T | None:
    return next(filter(None, facts), None)
