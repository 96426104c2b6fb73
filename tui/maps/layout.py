"""Where each place goes in a pane: hexes and squares by their adjacency, areas by their bearing."""

import math
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from vassal_umpire.core.places import Place
from vassal_umpire.tui.maps.canvas import Tile, flat, pointed

Cell = tuple[int, int]

# Small, then large.
_POINTED = (pointed("▁▃▅▇▇▅▃▁", 2), pointed("▁▂▄▆▇▇▆▄▂▁", 3))
_FLAT = (flat(7, ("▗", "▟", "▜", "▝")), flat(8, (" ▟", "▟█", "▜█", " ▜")))
_SQUARE = (Tile(8, 3, (8, 3)), Tile(10, 4, (10, 4)))
_LONGEST_FRAMED = 12  # places of a path
_OVERHANG = 2  # columns by which a tile's slanted edges may reach into the pane
_HEX_SHADES = 3
# Cards for areas:
_FEWEST_SLOTS = 3  # across and down
_NARROWEST_CARD, _TALLEST_CARD = 12, 6  # with the gap to the next
_DISTANCE_WEIGHT = 0.05  # of a slot from the middle, against a wrong bearing


class TileLayout(NamedTuple):
    tile: Tile
    corners: dict[Place, Cell]  # of each tile's text
    shades: dict[Place, int]  # neighbours differ, which is all that shows the edge between them

    def shows_all(self, places: Sequence[Place], width: int, height: int) -> bool:
        corners = (self.corners.get(place, (-1, -1)) for place in places)
        return all(0 <= x <= width - self.tile.width and 0 <= y < height for x, y in corners)


def lay_out(centre: Place, path: Sequence[Place], width: int, height: int, large: bool) -> TileLayout:
    if centre.kind == "area":
        return _areas(centre, path, width, height)
    across = _lines_run_across(centre)
    tile = _tile(centre, across, large)
    lattice = _lattice(centre, tile, across, width, height)
    framed = [lattice[place] for place in (centre, *path[-_LONGEST_FRAMED:]) if place in lattice]
    dx, dy = tile.step
    left = _origin([i * dx for i, _ in framed], tile.width, width)
    top = _origin([j * dy for _, j in framed], tile.height, height)
    corners = {}
    for place, (i, j) in lattice.items():
        x, y = left + i * dx, top + j * dy
        if -tile.width - _OVERHANG < x < width + _OVERHANG and -tile.height - 1 <= y <= height:
            corners[place] = x, y
    return TileLayout(tile, corners, {place: _shade(centre, lattice[place], across) for place in corners})


def _lines_run_across(place: Place) -> bool:
    """Whether it has a neighbour level with it."""
    return any(abs(other.y - place.y) < abs(other.x - place.x) / 4 for other in place.neighbours)


def _tile(centre: Place, across: bool, large: bool) -> Tile:
    hexes = _POINTED if across else _FLAT
    small_tile, large_tile = _SQUARE if centre.kind == "square" else hexes
    return large_tile if large else small_tile


def _shade(centre: Place, cell: Cell, across: bool) -> int:
    i, j = cell
    if centre.kind == "square":
        return 2 if (i + j) % 2 else 0
    # Counted from the map's own origin, so that a hex keeps its shade as the view moves.
    return ((i if across else j) + int(centre.v * 2)) % _HEX_SHADES


def _origin(offsets: list[int], size: int, room: int) -> int:
    """Centre the path, but never so far that the place in question leaves the pane."""
    centred = (room - size - min(offsets) - max(offsets)) // 2
    return max(min(1, room - size), min(centred, room - size - 1))


def _lattice(centre: Place, tile: Tile, across: bool, width: int, height: int) -> dict[Place, Cell]:
    """Walking from neighbour to neighbour needs no hex size, so it crosses seams between unlike boards."""
    lattice, queue = {centre: (0, 0)}, deque([centre])
    while queue:
        place = queue.popleft()
        for other in place.neighbours:
            if other not in lattice and other.map == centre.map:
                i, j = heading(place, other)
                if centre.kind == "hex":
                    i, j = _hex_step(i, j, across)
                i, j = lattice[place][0] + i, lattice[place][1] + j
                if abs(i) * tile.step[0] <= width + tile.width and abs(j) * tile.step[1] <= height + tile.height:
                    lattice[other] = i, j
                    queue.append(other)
    return lattice


def _hex_step(i: int, j: int, across: bool) -> Cell:
    """Along a straight line of hexes, the lattice counts in halves."""
    if across and j == 0:
        return 2 * i, 0
    if not across and i == 0:
        return 0, 2 * j
    return i, j


def heading(origin: Place, destination: Place) -> Cell:
    """The nearest of eight directions, as -1, 0 or 1 across and down."""
    angle = round(math.atan2(destination.y - origin.y, destination.x - origin.x) / (math.pi / 4)) * math.pi / 4
    return round(math.cos(angle)), round(math.sin(angle))


def _areas(centre: Place, path: Sequence[Place], width: int, height: int) -> TileLayout:
    """A card for the territory, and one for each neighbour in the free slot nearest to its bearing."""
    others = [place for place in dict.fromkeys((*centre.neighbours, *path)) if place is not centre]
    columns, rows = _slots_for(len(others) + 1, width, height)
    dx, dy = max(2, (width + 1) // columns), max(1, min(_TALLEST_CARD, (height + 1) // rows))
    tile = Tile(dx - 1, dy - 1 if dy > 2 else dy, (dx, dy))  # with a gap below, if it can spare a line
    middle = columns // 2, rows // 2
    free = {(i, j) for i in range(columns) for j in range(rows)} - {middle}

    def misfit(place: Place, slot: Cell) -> float:
        i, j = slot[0] - middle[0], slot[1] - middle[1]
        turn = math.atan2(place.y - centre.y, place.x - centre.x) - math.atan2(j, i)
        remoteness = 0 if place in centre.neighbours else 1  # so that neighbours choose first
        return 1 - math.cos(turn) + math.hypot(i, j) * _DISTANCE_WEIGHT + remoteness

    slots = {centre: middle}
    for _, index, slot in sorted((misfit(p, slot), index, slot) for index, p in enumerate(others) for slot in free):
        if slot in free and others[index] not in slots:
            slots[others[index]] = slot
            free.remove(slot)
    top = max(0, (height + 1 - rows * dy) // 2)
    corners = {place: (i * dx, top + j * dy) for place, (i, j) in slots.items()}
    return TileLayout(tile, corners, {place: 1 + (i + j) % 2 for place, (i, j) in slots.items()})


def _slots_for(cards: int, width: int, height: int) -> tuple[int, int]:
    """Columns and rows enough for the cards, as far as the pane allows."""
    columns = rows = _FEWEST_SLOTS
    while columns * rows < cards:
        if width // (columns + 1) >= _NARROWEST_CARD:
            columns += 1
        elif height // (rows + 1) > 1:
            rows += 1
        else:
            break
    return columns, rows
