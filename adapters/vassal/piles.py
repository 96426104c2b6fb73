"""Pieces, stacks and decks, as the engine holds them."""

from vassal_umpire.adapters.vassal import traits
from vassal_umpire.adapters.vassal.atlas import Window
from vassal_umpire.adapters.vassal.traits import PieceType
from vassal_umpire.core.pieces import Face

Pixel = tuple[Window | None, int, int]
PIXEL_FIELDS = 3  # a state begins with the map, x and y


class Item:
    """A piece. While it is in a pile, its own pixel means nothing."""

    __slots__ = ("arrival", "face", "id", "pile", "pixel", "states", "type", "under")

    def __init__(self, id: str, piece_type: PieceType, states: list[str]) -> None:
        self.id = id
        self.type = piece_type
        self.states = states
        self.pixel: Pixel = (None, 0, 0)
        self.arrival = 0  # when it was last put on its map or moved; the map is searched in that order
        self.pile: Pile | None = None
        self.under: str | None = None
        self.face: Face | None = None

    def hidden_by(self) -> str | None:
        """The id of the player who made it invisible."""
        if not self.type.chain.can_hide:
            return None
        found = traits.concealment(self.type.chain, self.states)
        return next((player for how, player in found if how == "invisible"), None)


class Pile:
    """A stack or a deck, from the bottom up."""

    __slots__ = ("arrival", "face_down", "is_deck", "items", "pixel")

    def __init__(self, is_deck: bool = False) -> None:
        self.is_deck = is_deck
        self.arrival = 0
        self.face_down = False
        self.items: list[Item] = []
        self.pixel: Pixel = (None, 0, 0)


def index_in(pile: Pile, item: Item | Pile) -> int:
    assert isinstance(item, Item)
    return len(pile.items) - 1 if pile.items[-1] is item else pile.items.index(item)


def keep_newcomers(pile: Pile, new: list[str], old: list[str]) -> None:
    """As Stack.mergeState: a piece that neither state knows of stays, above the one that it lay on."""
    known = {*new, *old}
    listed = new[PIXEL_FIELDS:]
    heights = {id: height for height, id in enumerate(listed, 1)}
    newcomers: dict[int, list[str]] = {}  # by the height of the listed piece beneath them; 0 is the bottom
    for item in pile.items:
        if item.id not in known:
            heights[item.id] = heights.get(item.under or "", 0)
            newcomers.setdefault(heights[item.id], []).append(item.id)
    merged = newcomers.get(0, [])
    for height, id in enumerate(listed, 1):
        merged.append(id)
        merged += newcomers.get(height, ())
    new[PIXEL_FIELDS:] = merged
