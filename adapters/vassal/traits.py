"""A piece's type and state, reduced to the traits that say what it is."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from vassal_umpire.adapters.vassal.sequence import split, split_chain, unquote
from vassal_umpire.core.pieces import Concealment, Face, Layer

MAX_TRAITS = 5000

_READ = {"emb", "emb2", "mark", "PROP", "label", "obs", "hide", "basicName", "immob", "prototype"}
# The engine's other traits. They do things, but say nothing about what a piece is.
_PASSED_OVER = {
    *("AreaOfEffect", "attach", "border", "button", "calcProp", "clone", "cmt", "delete", "deselect", "footprint"),
    *("globalhotkey", "globalkey", "hideCmd", "locCommand", "locmsg", "macro", "markmoved", "mat", "matPiece"),
    *("menuSeparator", "nonRect", "nonRect2", "pivot", "placemark", "playSound", "propertysheet", "replace"),
    *("report", "restrict", "return", "rotate", "sendto", "setpieceprop", "setprop", "submenu", "table", "translate"),
}


class Trait(NamedTuple):
    kind: str
    names: tuple[str, ...] = ()  # of the properties, layer or prototype that it defines
    images: tuple[str, ...] = ()
    titles: tuple[str, ...] = ()
    follows: str = ""  # the property that sets a layer's level
    first_level: int = 1


class PieceType(NamedTuple):
    name: str
    image: str
    traits: tuple[Trait, ...]
    links: tuple[int, ...]  # where each of those traits stands in the chain
    length: int  # of the whole chain, with the Basic Piece
    stacks: bool
    can_hide: bool

    def states(self, state: str) -> list[str] | None:
        """The states of the traits that are read, then the Basic Piece's. None if the state does not fit the type."""
        parts = state.split("\t")
        if len(parts) != self.length:
            parts = split_chain(state)
            if len(parts) != self.length:
                return None
        states = [parts[link].rstrip("\\") for link in self.links]
        states.append(parts[-1])
        return states


def read_type(text: str, tabs_in_state: int, skipped: Counter[str]) -> PieceType | None:
    """None for a piece that is not built on the Basic Piece."""
    parts = text.split("\t")
    if len(parts) != tabs_in_state + 1:  # some trait holds a tab of its own
        parts = split_chain(text)
    if len(parts) > MAX_TRAITS:
        raise OverflowError(f"a piece has more than the limit of {MAX_TRAITS:,} traits")
    basic = split(parts.pop(), ";")
    if basic[0] != "piece" or len(basic) < 5:
        return None
    name, stacks, can_hide = basic[4], True, False
    traits, links = [], []
    for link in range(len(parts) - 1, -1, -1):
        part = parts[link]
        kind = part[: part.find(";")]
        if kind in _PASSED_OVER:
            continue
        if kind not in _READ:
            if not part.startswith("deselect"):  # the one trait whose id has no semicolon
                skipped["custom traits"] += 1
            continue
        trait = _read_trait(part.rstrip("\\"))
        if kind == "basicName":
            name = trait.names[0]
        elif kind == "immob":
            stacks = trait.names == ("L",)
        else:
            can_hide |= kind == "hide"
            traits.append(trait)
            links.append(link)
    return PieceType(name, basic[3], tuple(traits[::-1]), tuple(links[::-1]), len(parts) + 1, stacks, can_hide)


@lru_cache(maxsize=8192)
def _read_trait(text: str) -> Trait:
    if text.startswith("mark;"):
        return Trait("mark", tuple(split(text[5:], ",")))
    kind, *fields = split(text, ";")
    if kind == "emb":
        levels = [[*split(level, ","), ""] for level in fields[8:]]
        return Trait("layer", ("",), tuple(level[0] for level in levels), tuple(level[1] for level in levels))
    fields += [""] * (24 - len(fields))
    if kind == "emb2":
        follows = fields[22].strip("{}$ ") if fields[21] == "true" else ""
        images, titles = tuple(split(fields[15], ",")), tuple(split(fields[16], ","))
        return Trait("layer", (fields[18],), images, titles, follows, integer(fields[23], 1))
    return Trait(kind, (fields[2][:1] if kind == "immob" else fields[0],))


def integer(text: str, default: int) -> int:
    try:
        return int(text)
    except ValueError:
        return default


def concealment(piece_type: PieceType, states: Sequence[str]) -> list[tuple[Concealment, str]]:
    """How a piece is concealed, and under which player id."""
    found: list[tuple[Concealment, str]] = []
    for trait, state in zip(piece_type.traits, states, strict=False):
        if trait.kind == "obs":
            if state != "null;" and (owner := split(state, ";")[0]) != "null":
                found.append(("masked", owner))
        elif trait.kind == "hide" and state != "null":
            found.insert(0, ("invisible", state))
    return found


def read_face(
    piece_type: PieceType, states: Sequence[str], prototypes: tuple[str, ...], tabs: tuple[str, ...], slot: str
) -> Face:
    values: dict[str, str] = {}
    layers: list[Layer] = []
    labels = []
    followers = []
    for trait, state in zip(piece_type.traits, states, strict=False):
        kind = trait.kind
        if kind == "layer":
            most = len(trait.images)
            level = max(-most, min(most, integer(state.partition(";")[0], -1)))
            if trait.follows:
                followers.append((len(layers), trait))
            elif name := trait.names[0]:
                values.setdefault(name + "_Active", "true" if level > 0 else "false")
                values.setdefault(name + "_Level", str(level))
            layers.append(Layer(trait.names[0], level, trait.images, trait.titles))
        elif kind == "mark":
            marks = split(state, ",")
            for index, name in enumerate(trait.names):
                if name:
                    values.setdefault(name, marks[index] if index < len(marks) else "")
        elif kind == "PROP":
            values.setdefault(trait.names[0], unquote(state))
        elif kind == "label":
            labels.append(unquote(state).strip())
    for index, trait in followers:
        layers[index] = _follow(layers[index], trait, values)
    return Face(
        piece_type.name, piece_type.image, tuple(layers), tuple(labels), tuple(values.items()), prototypes, tabs, slot
    )


def _follow(layer: Layer, trait: Trait, values: dict[str, str]) -> Layer:
    """The saved level of such a layer is stale. One that follows an expression is shown as off, since none is run."""
    if trait.follows not in values:
        return layer._replace(level=-1)
    level = max(1, min(len(layer.images), integer(values[trait.follows], trait.first_level) - trait.first_level + 1))
    return layer._replace(level=level if layer.level > 0 else -level)
