"""Pieces and positions."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from vassal_umpire.core.places import Place, Spot

Concealment = Literal["masked", "invisible", "face down"]


class Layer(NamedTuple):
    """A set of pictures of which a piece shows one, or none."""

    name: str
    level: int  # from 1; negative while the layer is off
    images: tuple[str, ...]
    titles: tuple[str, ...]  # what each level renames the piece to; '+' stands for the old name

    @property
    def image(self) -> str:
        return self.images[self.level - 1] if 0 < self.level <= len(self.images) else ""

    @property
    def title(self) -> str:
        return self.titles[self.level - 1] if 0 < self.level <= len(self.titles) else ""


class Face(NamedTuple):
    """All that a piece says of itself. Layers and labels run from the outermost in."""

    name: str
    image: str = ""
    layers: tuple[Layer, ...] = ()
    labels: tuple[str, ...] = ()
    values: tuple[tuple[str, str], ...] = ()  # markers, dynamic properties and layer states
    prototypes: tuple[str, ...] = ()
    tabs: tuple[str, ...] = ()  # the palette tabs above it, outermost first
    slot: str = ""  # the palette entry that it was made from

    @property
    def properties(self) -> dict[str, str]:
        return dict(self.values)

    @property
    def title(self) -> str:
        """The name as its layers change it."""
        name = self.name
        for layer in reversed(self.layers):
            if title := layer.title:
                before, plus, after = title.partition("+")
                if not plus:
                    name = title
                elif before:
                    name = before + name
                else:
                    name += after
        return name


Belongs = Callable[[Face], bool]


class Piece(NamedTuple):
    """A piece at one moment. A concealed piece has no face, and an invisible one has no spot either."""

    id: str
    face: Face | None
    spot: Spot
    under: str | None = None  # the piece directly beneath it in its stack
    in_deck: bool = False
    concealed: Concealment | None = None
    owner: str | None = None  # the side that concealed it

    @property
    def place(self) -> Place | None:
        return self.spot.place

    @property
    def name(self) -> str:
        return (self.face.title or self.face.image or "an unnamed piece") if self.face else "a concealed piece"


class Position(NamedTuple):
    pieces: Mapping[str, Piece]
    turn: tuple[str, ...] = ()  # what the turn trackers show, level by level


def beneath(piece: Piece, pieces: Mapping[str, Piece]) -> Iterator[Piece]:
    """The pieces under this one in its stack, from the top down."""
    seen = {piece.id}
    while piece.under and piece.under in pieces and piece.under not in seen:
        piece = pieces[piece.under]
        seen.add(piece.id)
        yield piece


def by_place(pieces: Iterable[Piece]) -> dict[Place, list[Piece]]:
    grouped: dict[Place, list[Piece]] = {}
    for piece in pieces:
        if piece.spot.place:
            grouped.setdefault(piece.spot.place, []).append(piece)
    return grouped
