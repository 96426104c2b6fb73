"""A piece's type and state, reduced to the traits that say what it is."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vassal_umpire.adapters.vassal.limits import MAX_TRAITS
from vassal_umpire.adapters.vassal.sequence import split, split_chain, unquote
from vassal_umpire.core.pieces import Concealment, Face, Layer

_READ = {"emb", "emb2", "mark", "PROP", "label", "obs", "hide", "basicName", "immob", "prototype", "rotate"}
# The engine's other traits. They do things, but say nothing about what a piece is.
_PASSED_OVER = {
    *("AreaOfEffect", "attach", "border", "button", "calcProp", "clone", "cmt", "delete", "deselect", "footprint"),
    *("globalhotkey", "globalkey", "hideCmd", "locCommand", "locmsg", "macro", "markmoved", "mat", "matPiece"),
    *("menuSeparator", "nonRect", "nonRect2", "pivot", "placemark", "playSound", "propertysheet", "replace"),
    *("report", "restrict", "return", "sendto", "setpieceprop", "setprop", "submenu", "table", "translate"),
}

# Where things stand among the fields of a type, as VASSAL writes them.
BASIC_IMAGE, BASIC_NAME = 3, 4  # counting "piece" itself; the rest count from after the trait's kind
_OLD_LAYER_LEVELS = 8
_LAYER_IMAGES, _LAYER_TITLES, _LAYER_NAME = 15, 16, 18
_LAYER_FOLLOWS, _LAYER_PROPERTY, _LAYER_FIRST_LEVEL = 21, 22, 23
_ROTATE_NAME = 7
_IMMOBILE_STACKING = 2
_MOST_FIELDS_READ = 24


class Trait(NamedTuple):
    kind: str
    names: tuple[str, ...] = ()  # of the properties, layer or prototype that it defines
    images: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    follows: str = ""  # the property that sets a layer's level
    first_level: int = 1
    facings: int = 1  # of a piece that turns; 1 if it turns freely


class Chain:
    """The traits round a Basic Piece. Most pieces share theirs with others, so each is read once."""

    __slots__ = ("can_hide", "concealing_traits", "custom", "length", "links", "name", "stacks", "traits", "weight")

    def __init__(self, text: str) -> None:
        parts = split_chain(text)[:-1]
        if len(parts) > MAX_TRAITS:
            raise OverflowError(f"a piece has more than the limit of {MAX_TRAITS:,} traits")
        self.length = len(parts) + 1  # with the Basic Piece
        self.traits: list[Trait] = []
        self.links: list[int] = []  # where each of those traits stands in the chain
        self.concealing_traits: list[int] = []  # which of them can conceal the piece
        self.custom = 0
        self.can_hide = False
        settings: dict[str, str] = {}
        for link, part in enumerate(parts):
            kind = part[: part.find(";")]
            if kind in _PASSED_OVER:
                continue
            if kind not in _READ:
                self.custom += 1
                continue
            trait = _read_trait(part.rstrip("\\"))
            if kind in ("basicName", "immob"):
                settings.setdefault(kind, trait.names[0])
                continue
            if kind in ("obs", "hide"):
                self.concealing_traits.append(len(self.traits))
                self.can_hide |= kind == "hide"
            self.traits.append(trait)
            self.links.append(link)
        self.weight = self.length // 4 + 2 * len(self.links)  # the work of reading one state
        self.name = settings.get("basicName")
        self.stacks = settings.get("immob", "L") == "L"  # Does Not Stack has an option to stack after all

    def states(self, state: str) -> list[str] | None:
        """The states of the traits that are read, then the Basic Piece's. None if the state does not fit the type."""
        parts = state.split("\t")
        if len(parts) != self.length:  # some trait holds a tab of its own
            parts = [_with_plain_tabs(part) for part in split_chain(state)]
            if len(parts) != self.length:
                return None
        states = [parts[link].rstrip("\\") for link in self.links]
        states.append(parts[-1])
        return states


class PieceType(NamedTuple):
    name: str
    image: str
    chain: Chain


_read_chain = lru_cache(maxsize=4096)(Chain)


def read_type(text: str) -> PieceType | None:
    """None for a piece that is not built on the Basic Piece."""
    start = text.rfind("\tpiece;") + 1
    basic = split(text[start:], ";")
    if basic[0] != "piece" or len(basic) <= BASIC_NAME:
        return None
    chain = _read_chain(text[:start])
    name = _with_plain_tabs(basic[BASIC_NAME]) if chain.name is None else chain.name
    return PieceType(name, basic[BASIC_IMAGE], chain)


def _with_plain_tabs(text: str) -> str:
    if "\t" not in text:
        return text
    *parts, last = text.split("\t")
    return "\t".join([*(part.rstrip("\\") for part in parts), last])


@lru_cache(maxsize=8192)
def _read_trait(text: str) -> Trait:
    if text.startswith("mark;"):
        return Trait("mark", tuple(split(text.removeprefix("mark;"), ",")))
    kind, *fields = split(text, ";")
    if kind == "emb":
        levels = [[*split(level, ","), ""] for level in fields[_OLD_LAYER_LEVELS:]]  # each an image and a title
        return Trait("layer", ("",), tuple(level[0] for level in levels), tuple(level[1] for level in levels))
    fields += [""] * (_MOST_FIELDS_READ - len(fields))
    if kind == "emb2":
        return Trait(
            "layer",
            names=(fields[_LAYER_NAME],),
            images=tuple(split(fields[_LAYER_IMAGES], ",")),
            titles=tuple(split(fields[_LAYER_TITLES], ",")),
            follows=fields[_LAYER_PROPERTY].strip("{}$ ") if fields[_LAYER_FOLLOWS] == "true" else "",
            first_level=integer(fields[_LAYER_FIRST_LEVEL], 1),
        )
    if kind == "rotate":
        facings = integer(fields[0], 1)
        return Trait(kind, (fields[_ROTATE_NAME] + "_Degrees",) if facings > 1 else (), facings=facings)
    if kind == "immob":
        return Trait(kind, (fields[_IMMOBILE_STACKING][:1],))
    return Trait(kind, (fields[0],))


def integer(text: str, default: int) -> int:
    try:
        return int(text)
    except ValueError:
        return default


def concealment(chain: Chain, states: Sequence[str]) -> list[tuple[Concealment, str]]:
    """How a piece is concealed, and under which player id."""
    found: list[tuple[Concealment, str]] = []
    for index in chain.concealing_traits:
        state = states[index]
        if chain.traits[index].kind == "hide":
            if state != "null":
                found.insert(0, ("invisible", state))
        elif state != "null;" and (owner := split(state, ";")[0]) != "null":
            found.append(("masked", owner))
    return found


def read_face(
    piece_type: PieceType, states: Sequence[str], prototypes: tuple[str, ...], tabs: tuple[str, ...], slot: str
) -> Face:
    values: dict[str, str] = {}  # the outermost trait that sets one wins
    layers: list[Layer] = []
    labels = []
    followers = []
    for trait, state in zip(piece_type.chain.traits, states, strict=False):
        kind = trait.kind
        if kind == "layer":
            if trait.follows:
                followers.append((len(layers), trait))
            layers.append(_read_layer(trait, state, values))
        elif kind == "mark":
            _read_markers(trait, state, values)
        elif kind == "PROP":
            values.setdefault(trait.names[0], unquote(state))
        elif kind == "rotate" and trait.names:
            values.setdefault(trait.names[0], str(round(integer(state, 0) * 360 / trait.facings) % 360))
        elif kind == "label":
            labels.append(unquote(state).strip())
    for index, trait in followers:
        layers[index] = _follow(layers[index], trait, values)
    return Face(
        piece_type.name, piece_type.image, tuple(layers), tuple(labels), tuple(values.items()), prototypes, tabs, slot
    )


def _read_layer(trait: Trait, state: str, values: dict[str, str]) -> Layer:
    """A named layer also adds its state to `values`."""
    name, most = trait.names[0], len(trait.images)
    level = max(-most, min(most, integer(state.partition(";")[0], -1)))
    if name and not trait.follows:
        values.setdefault(name + "_Active", "true" if level > 0 else "false")
        values.setdefault(name + "_Level", str(level))
    return Layer(name, level, trait.images, trait.titles)


def _read_markers(trait: Trait, state: str, values: dict[str, str]) -> None:
    marks = split(unquote(state), ",")
    for index, name in enumerate(trait.names):
        if name:
            values.setdefault(name, marks[index] if index < len(marks) else "")


def _follow(layer: Layer, trait: Trait, values: dict[str, str]) -> Layer:
    """The saved level of such a layer is stale. One that follows an expression is shown as off, since none is run."""
    if trait.follows not in values:
        return layer._replace(level=-1)
    value = values[trait.follows]
    offset = trait.first_level - 1
    # A value that is no number leaves the level as it was.
    level = integer(value, abs(layer.level) + offset) - offset if value else 1
    level = max(1, min(len(layer.images), level))
    return layer._replace(level=level if layer.level > 0 else -level)
