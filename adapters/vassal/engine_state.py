"""The pieces and piles as VASSAL holds them, changed as its own commands change them."""

from collections import Counter, defaultdict
from itertools import count
from operator import attrgetter

from vassal_umpire.adapters.vassal import traits
from vassal_umpire.adapters.vassal.atlas import Window
from vassal_umpire.adapters.vassal.limits import MAX_PIECES, Budget
from vassal_umpire.adapters.vassal.module import Module
from vassal_umpire.adapters.vassal.piles import PIXEL_FIELDS, Item, Pile, Pixel, index_in, keep_newcomers
from vassal_umpire.adapters.vassal.sequence import split
from vassal_umpire.adapters.vassal.traits import integer
from vassal_umpire.core.pieces import Face

_SLOT_FIELD = 3  # of a Basic Piece's state, after its map, x and y


class EngineState:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._windows = module.atlas.windows
        self.items: dict[str, Item] = {}
        self.piles: dict[str, Pile] = {}
        self.empty_stacks: set[str] = set()  # ids only: a save may hold tens of thousands
        self.touched: dict[str, None] = {}  # pieces that may have changed
        self.skipped: Counter[str] = Counter()
        self.on_missing_maps = 0  # how often a piece was put on a map that the module lacks
        self.budget = Budget()
        self._arrivals = count()
        self._at: dict[Pixel, dict[Item | Pile, None]] = defaultdict(dict)

    def add(self, id: str, type_text: str, state: str) -> None:
        if type_text == "stack" or type_text.startswith("deck;"):
            pile = self.piles[id] = Pile(is_deck=type_text != "stack")
            self._set_pile(pile, split(state, ";"))
            return
        piece_type = traits.read_type(type_text)
        states = piece_type.chain.states(state) if piece_type else None
        if piece_type is None or states is None:
            self.skipped["pieces of an unknown make"] += 1
            self.budget.spend((len(state) + len(type_text)) // Budget.UNKNOWN_PIECE_CHARACTERS)
            return
        self.budget.spend(piece_type.chain.weight + len(state) // Budget.STATE_CHARACTERS)
        if self.budget.is_new(piece_type.chain):
            for trait in filter(self.budget.is_new, piece_type.chain.traits):
                self.budget.spend(len(trait.names) + len(trait.images) + len(trait.titles))
        if piece_type.chain.custom:
            self.skipped["custom traits"] += piece_type.chain.custom
        if id in self.items:
            self.remove(id)
        elif len(self.items) >= MAX_PIECES:
            raise OverflowError(f"it holds more than the limit of {MAX_PIECES:,} pieces")
        item = self.items[id] = Item(id, piece_type, states)
        self._set_own_place(item, states[-1])

    def remove(self, id: str) -> None:
        self.empty_stacks.discard(id)
        if target := self.items.pop(id, None) or self.piles.pop(id, None):
            if isinstance(target, Item):
                if target.pile:
                    target.pile.arrival = next(self._arrivals)
                self._unstack(target)
            self._put(target, (None, 0, 0))

    def change(self, id: str, new: str, old: str | None) -> None:
        if item := self.items.get(id):
            self._change_item(item, new, old)
        elif pile := self._pile(id):
            fields = split(new, ";")
            if old is not None and not pile.is_deck:
                keep_newcomers(pile, fields, split(old, ";"))
            self._set_pile(pile, fields)

    def move(self, id: str, map_id: str, x: int, y: int, under_id: str, player: str) -> None:
        """As MovePiece."""
        moving = self.items.get(id) or self._pile(id)
        window = self._windows.get(map_id)
        if moving is None:
            return
        if window is None:
            return  # VASSAL stops drawing the piece, but it keeps its map and its stack
        pixel = (window, x, y)
        under = self.items.get(under_id) or self.piles.get(under_id)
        if under is None or self.pixel(under) != pixel:
            under = self._host(moving, pixel, player)
        if under is not None:
            self._merge(under, moving, at_bottom=under_id == "null")
        elif isinstance(moving, Item) and moving.pile is None and moving.type.chain.stacks and window.stacks:
            self._insert(self._new_stack(pixel), [moving], 0)
        else:
            if isinstance(moving, Item):
                self._unstack(moving)
            self._put(moving, pixel)
        # HighlightLastMoved brings it to the front.
        front = moving.pile if isinstance(moving, Item) and moving.pile else moving
        front.arrival = next(self._arrivals)

    def pixel(self, thing: Item | Pile) -> Pixel:
        return thing.pile.pixel if isinstance(thing, Item) and thing.pile else thing.pixel

    def face(self, item: Item) -> Face:
        if item.face is None:
            basic = split(item.states[-1], ";")
            slot = basic[_SLOT_FIELD] if len(basic) > _SLOT_FIELD else ""
            item.face = self._module.palette.face(item.type, slot, *item.states[:-1])
        return item.face

    def _pile(self, id: str) -> Pile | None:
        if id in self.empty_stacks:
            self.empty_stacks.remove(id)
            self.piles[id] = Pile()
        return self.piles.get(id)

    def _change_item(self, item: Item, new: str, old: str | None) -> None:
        """As Decorator.mergeState: only what differs between old and new is set."""
        states = item.type.chain.states(new)
        former = None if old is None else item.type.chain.states(old)
        self.budget.spend(item.type.chain.weight + len(new) // Budget.STATE_CHARACTERS)
        if states is None:
            self.skipped["changes that do not fit their piece"] += 1
            return
        if states == former:  # most changes are to a trait that is not read, such as the mark of having moved
            return
        for index, state in enumerate(states):
            if former is None or state != former[index]:
                item.states[index] = state
                if index == len(states) - 1:
                    self._set_own_place(item, state)
                else:
                    item.face = None
                    self.touched[item.id] = None

    def _set_own_place(self, item: Item, state: str) -> None:
        window, x, y = self._read_pixel(split(state, ";"))
        if item.pile is None:
            self._put(item, (window, x, y))
        elif window is not None and window is not item.pile.pixel[0]:
            self._unstack(item)
            self._put(item, (window, x, y))

    def _read_pixel(self, fields: list[str]) -> Pixel:
        window = self._windows.get(fields[0])
        if window is None and fields[0] != "null":
            self.skipped["pieces on a map that the module lacks"] += 1
            self.on_missing_maps += 1
        return (window, integer(fields[1], 0), integer(fields[2], 0)) if len(fields) >= PIXEL_FIELDS else (window, 0, 0)

    def _set_pile(self, pile: Pile, fields: list[str]) -> None:
        ids = fields[PIXEL_FIELDS:]
        self.budget.spend(Budget.RESTACKING * (len(ids) + len(pile.items)))
        if pile.is_deck:  # whether it is face down, then all its ids in one field
            pile.face_down = ids[:1] == ["true"]
            ids = split(ids[1], ",") if len(ids) > 1 else []
            self.budget.spend(len(ids))
        dropped, pile.items = pile.items, []
        for item in dropped:
            item.pile = item.under = None
            self.touched[item.id] = None
        self._put(pile, self._read_pixel(fields))
        self._insert(pile, [self.items[id] for id in dict.fromkeys(ids) if id in self.items], 0)

    def _host(self, moving: Item | Pile, pixel: Pixel, player: str) -> Item | Pile | None:
        """The deck, stack or loose piece at a pixel that something dropped there would join."""
        window = pixel[0]
        assert window is not None
        mover = moving if isinstance(moving, Item) else next(iter(moving.items), None)
        others = self._at.get(pixel, ())
        self.budget.spend(Budget.HOST_TRIED * len(others))
        for other in sorted(others, key=attrgetter("arrival")):
            if other is moving:
                continue
            if isinstance(other, Pile) and other.is_deck:
                return other
            top = self._top_seen_by(player, [other] if isinstance(other, Item) else other.items)
            if top is None or mover is None or not window.stacks:
                continue
            if any(isinstance(each, Item) and not each.type.chain.stacks for each in (moving, other)):
                continue
            if self._layer(window, top) == self._layer(window, mover):
                return other
        return None

    def _top_seen_by(self, player: str, items: list[Item]) -> Item | None:
        for item in reversed(items):
            if item.hidden_by() in (None, player):
                return item
            self.budget.spend(Budget.INVISIBLE_PASSED)
        return None

    def _layer(self, window: Window, item: Item) -> str | None:
        return window.layer(self.face(item).values)

    def _merge(self, fixed: Item | Pile, moving: Item | Pile, at_bottom: bool) -> None:
        """As StackMetrics.merge."""
        pile = fixed if isinstance(fixed, Pile) else fixed.pile
        if moving is fixed or moving is pile:
            return
        if pile is None:
            assert isinstance(fixed, Item)
            pile = self._new_stack(fixed.pixel)
            self._insert(pile, [fixed], 0)
        arrivals = [moving] if isinstance(moving, Item) else list(moving.items)
        for item in reversed(arrivals):
            self._unstack(item)
        if at_bottom and isinstance(moving, Item):
            self._insert(pile, arrivals, 0)
        else:
            self._insert(pile, arrivals, len(pile.items) if fixed is pile else index_in(pile, fixed) + 1)

    def _new_stack(self, pixel: Pixel) -> Pile:
        pile = Pile()
        self._put(pile, pixel)
        return pile

    def _insert(self, pile: Pile, arrivals: list[Item], index: int) -> None:
        self.budget.spend(Budget.INSERTION * len(arrivals) + (len(pile.items) - index) // Budget.PIECES_SHIFTED)
        for item in reversed(arrivals):
            self._unstack(item)
            self._put(item, (None, 0, 0))
            item.pile = pile
        if pile.pixel[0] is not None:
            self._at[pile.pixel][pile] = None
        pile.items[index:index] = arrivals
        self._relink(pile, index, index + len(arrivals) + 1)

    def _unstack(self, item: Item) -> None:
        if pile := item.pile:
            index = index_in(pile, item)
            if item is not pile.items[-1]:
                self.budget.spend(len(pile.items) // Budget.PIECES_SEARCHED)
            del pile.items[index]
            if not (pile.items or pile.is_deck):  # every drag leaves one behind, and nothing joins it by chance
                self._at.get(pile.pixel, {}).pop(pile, None)
            item.pile = item.under = None
            self._relink(pile, index, index + 1)

    def _relink(self, pile: Pile, start: int, stop: int) -> None:
        under = pile.items[start - 1].id if start else None
        for item in pile.items[start:stop]:
            item.under, under = under, item.id
            self.touched[item.id] = None

    def _put(self, thing: Item | Pile, pixel: Pixel) -> None:
        former, thing.pixel = thing.pixel, pixel
        if former[0] is not None:
            self._at[former].pop(thing, None)
        if former[0] is not pixel[0]:
            thing.arrival = next(self._arrivals)
        if pixel[0] is not None:
            self._at[pixel][thing] = None
        if isinstance(thing, Item):
            self.touched[thing.id] = None
        elif thing.items:
            self.budget.spend(len(thing.items) // Budget.PIECES_CARRIED)
            self.touched.update((item.id, None) for item in thing.items)
