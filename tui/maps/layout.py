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
    across = any(abs(other.y - centre.y) < abs(other.x - centre.x) / 4 for other in centre.neighbours)
    tile = (_SQUARE if centre.kind == "square" else _POINTED if across else _FLAT)[large]
    (dx, dy), lattice = tile.step, _lattice(centre, tile, across, width, height)
    framed = [lattice[place] for place in (centre, *path[-_LONGEST_FRAMED:]) if place in lattice]
    left = _origin([i * dx for i, _ in framed], tile.width, width)
    top = _origin([j * dy for _, j in framed], tile.height, height)
    corners = {place: (left + i * dx, top + j * dy) for place, (i, j) in lattice.items()}
    corners = {
        place: (x, y)
        for place, (x, y) in corners.items()
        if -tile.width - 2 < x < width + 2 and -tile.height - 1 <= y <= height
    }
    if centre.kind == "square":
        return TileLayout(tile, corners, {place: sum(lattice[place]) % 2 * 2 for place in corners})
    # Counted from the map's own origin, so that a hex keeps its shade as the view moves.
    return TileLayout(tile, corners, {place: (lattice[place][not across] + int(centre.v * 2)) % 3 for place in corners})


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
                    i, j = (2 * i, 0) if across and not j else (0, 2 * j) if not (across or i) else (i, j)
                i, j = lattice[place][0] + i, lattice[place][1] + j
                if abs(i) * tile.step[0] <= width + tile.width and abs(j) * tile.step[1] <= height + tile.height:
                    lattice[other] = i, j
                    queue.append(other)
    return lattice


def heading(origin: Place, destination: Place) -> Cell:
    """The nearest of eight directions, as -1, 0 or 1 across and down."""
    angle = round(math.atan2(destination.y - origin.y, destination.x - origin.x) / (math.pi / 4)) * math.pi / 4
    return round(math.cos(angle)), round(math.sin(angle))


def _areas(centre: Place, path: Sequence[Place], width: int, height: int) -> TileLayout:
    """A card for the territory, and one for each neighbour in the free slot nearest to its bearing."""
    others = [place for place in dict.fromkeys((*centre.neighbours, *path)) if place is not centre]
    columns, rows = 3, 3
    while columns * rows <= len(others) and (width // (columns + 1) > 11 or height // (rows + 1) > 1):
        columns, rows = (columns + 1, rows) if width // (columns + 1) > 11 else (columns, rows + 1)
    dx, dy = max(2, (width + 1) // columns), max(1, min(6, (height + 1) // rows))
    tile = Tile(dx - 1, dy - (dy > 2), (dx, dy))
    middle = columns // 2, rows // 2
    free = {(i, j) for i in range(columns) for j in range(rows)} - {middle}

    def misfit(place: Place, slot: Cell) -> float:
        i, j = slot[0] - middle[0], slot[1] - middle[1]
        turn = math.atan2(place.y - centre.y, place.x - centre.x) - math.atan2(j, i)
        return 1 - math.cos(turn) + math.hypot(i, j) / 20 + (place not in centre.neighbours)

    slots = {centre: middle}
    for _, index, slot in sorted((misfit(p, slot), index, slot) for index, p in enumerate(others) for slot in free):
        if slot in free and others[index] not in slots:
            slots[others[index]] = slot
            free.remove(slot)
    top = max(0, (height + 1 - rows * dy) // 2)
    corners = {place: (i * dx, top + j * dy) for place, (i, j) in slots.items()}
    return TileLayout(tile, corners, {place: 1 + (i + j) % 2 for place, (i, j) in slots.items()})
