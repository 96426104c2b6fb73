"""One map with its boards in place: from pixels to places, and from places to their neighbours."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import chain, starmap
from math import dist
from operator import itemgetter

from vassal_umpire.adapters.vassal.boards import Board, Zone
from vassal_umpire.adapters.vassal.grids import Bounds, Cell, Grid, HexGrid, Lattice, SquareGrid
from vassal_umpire.adapters.vassal.limits import MAX_CELLS
from vassal_umpire.core.places import Place, Spot

# How far apart two sheets may print the centre of one hex, as a share of its width.
_SEAM_TOLERANCE = 0.4
# Two grids whose cells differ in size by more than this factor do not join.
_SIZE_TOLERANCE = 1.25
# Where boards lie different ways, distances are scaled down by this, so that none is overstated.
_MIXED_GRAIN_SLACK = 1.35


class Layout:
    def __init__(self, name: str, boards: Sequence[Board], problems: Iterable[str] = ()) -> None:
        self.name = name
        self.boards = boards
        self.problems = [*problems, *(self._problem(board, board.problem) for board in boards if board.problem)]
        self._spots: dict[tuple[int, int], Spot] = {}
        self._cells: dict[Grid, dict[Cell, Place]] = defaultdict(dict)
        self._homes: dict[Place, tuple[Board, Grid, Cell]] = {}
        self._areas: dict[Zone, Place] = {}
        grids = [grid for board in boards for grid in (board.grid, *(zone.grid for zone in board.zones))]
        hexes = [grid for grid in grids if isinstance(grid, HexGrid)]
        self._sideways = bool(hexes) and hexes[0].sideways
        # The largest hexes set the scale, so that a distance is never overstated.
        slack = 1 if all(grid.sideways == self._sideways for grid in hexes) else _MIXED_GRAIN_SLACK
        self._pitch = [slack * max(sizes) for sizes in zip((1, 1), *((g.dx, g.dy) for g in hexes), strict=True)]

    def spot(self, x: int, y: int) -> Spot:
        spot = self._spots.get((x, y))
        if spot is None:
            spot = self._spots[x, y] = self._locate(x, y)
        return spot

    @cached_property
    def places(self) -> list[Place]:
        """Every area, and every cell whose centre is on its board."""
        parts = [(board, zone) for board in self.boards for zone in (None, *board.zones)]
        own = [(board, zone, grid) for board, zone in parts if (grid := _own_grid(board, zone))]
        if sum(grid.count(_bounds(board, zone)) for board, zone, grid in own) > MAX_CELLS:
            self.problems.append(
                f"Map '{self.name}' has no places, because it is past the limit of {MAX_CELLS:,} cells."
            )
            return []
        return list(dict.fromkeys(chain.from_iterable(starmap(self._places_in, parts))))

    def _places_in(self, board: Board, zone: Zone | None) -> Iterable[Place]:
        if zone and zone.grid is None:
            yield self._area(board, zone)
        if (grid := _own_grid(board, zone)) is None:
            return
        known = self._cells[grid]
        for cell in grid.cells(_bounds(board, zone)):
            x, y = grid.centre(cell)
            holder = board.zone_at(x, y) if board.zones else None
            x, y = board.to_map(x, y)
            if board.holds(x, y) and (holder.grid if holder else board.grid) is grid:
                yield known.get(cell) or self._new_place(board, holder, grid, cell, x, y)

    def _problem(self, board: Board, cause: str) -> str:
        return f"Board '{board.name}' of map '{self.name}' has no places, because {cause}."

    def _board_at(self, x: float, y: float) -> Board | None:
        for board in self.boards:
            if board.holds(x, y):
                return board
        return None

    def _locate(self, x: int, y: int) -> Spot:
        board = self._board_at(x, y)
        if board is None:
            return Spot(self.name, x, y)
        point = board.from_map(x, y)
        zone = board.zone_at(*point)
        grid = zone.grid if zone else board.grid
        cell = grid.cell(*point) if grid else None
        if grid and cell:
            place: Place | None = self._cells[grid].get(cell) or self._settle(board, zone, grid, cell)
        else:
            place = self._area(board, zone) if zone else None
        # Map.findZone forgets to turn the point round on a reversed board.
        reported = board.zone_at(x - board.left, y - board.top) if board.reversed else zone
        return Spot(self.name, x, y, board.name, reported.name if reported else None, board.location(zone, cell), place)

    def _settle(self, board: Board, zone: Zone | None, grid: Grid, cell: Cell) -> Place:
        """The place of a cell that holds a piece. Its centre may be on the next sheet, or off the map."""
        if isinstance(grid, Lattice) and (place := self._printed_at(board, grid, cell)):
            return place
        place = self._cell(board, zone, grid, cell)
        if isinstance(grid, Lattice):
            for neighbour in place.neighbours:
                neighbour.forget_neighbours()
        return place

    def _printed_at(self, board: Board, grid: HexGrid | SquareGrid, cell: Cell) -> Place | None:
        """The place that has its centre where this cell's is, on whichever board or zone holds that point."""
        x, y = grid.centre(cell)
        if not board.zones and 0 < x < board.width and 0 < y < board.height:
            return self._cell(board, None, grid, cell)
        centre = board.to_map(x, y)
        owner = self._board_at(*centre)
        if owner is None:
            return None
        point = owner.from_map(*centre)
        zone = owner.zone_at(*point)
        theirs = zone.grid if zone else owner.grid
        if not isinstance(theirs, Lattice) or theirs.shape != grid.shape:
            return None
        cell = theirs.cell(*point)
        if dist(theirs.centre(cell), point) > _SEAM_TOLERANCE * grid.dx:
            return None
        if not 1 / _SIZE_TOLERANCE < theirs.dy / grid.dy < _SIZE_TOLERANCE:
            return None
        return self._cell(owner, zone, theirs, cell)

    def _cell(self, board: Board, zone: Zone | None, grid: Grid, cell: Cell) -> Place:
        return self._cells[grid].get(cell) or self._new_place(
            board, zone, grid, cell, *board.to_map(*grid.centre(cell))
        )

    def _new_place(self, board: Board, zone: Zone | None, grid: Grid, cell: Cell, x: float, y: float) -> Place:
        """`x` and `y` are its centre on the map."""
        name = board.location(zone, cell) or f"({x:.0f} {y:.0f})"
        across, along = self._pitch
        u, v = (y / across, x / along) if self._sideways else (x / across, y / along)
        survey = self._borders_of if grid.shape == "area" else self._around
        place = Place(self.name, name, grid.shape, x, y, board.name, zone.name if zone else None, survey, u, v)
        self._cells[grid][cell] = place
        self._homes[place] = board, grid, cell
        return place

    def _area(self, board: Board, zone: Zone) -> Place:
        if zone not in self._areas:
            left, top, right, bottom = zone.bounds
            x, y = board.to_map((left + right) / 2, (top + bottom) / 2)
            name = board.location(zone, None) or zone.name
            place = self._areas[zone] = Place(self.name, name, "area", x, y, board.name, zone.name, self._borders_of)
            place.outline = [board.to_map(*corner) for corner in zone.outline]
        return self._areas[zone]

    def _around(self, place: Place) -> tuple[Place, ...]:
        board, grid, cell = self._homes[place]
        assert isinstance(grid, Lattice)
        known, cells = self._cells[grid], grid.around(cell)
        try:
            return tuple(itemgetter(*cells)(known))
        except KeyError:  # at the edge of a sheet, or before the map's places are listed
            return tuple(filter(None, [known.get(each) or self._printed_at(board, grid, each) for each in cells]))

    def _borders_of(self, place: Place) -> tuple[Place, ...]:
        return self._borders.get(place, ())

    @cached_property
    def _borders(self) -> dict[Place, tuple[Place, ...]]:
        from vassal_umpire.adapters.vassal.borders import borders

        return borders([place for place in self.places if place.kind == "area"])


def _own_grid(board: Board, zone: Zone | None) -> Grid | None:
    """The grid of a zone, unless it borrows the board's, or that of the board."""
    if zone is None:
        return board.grid
    return None if zone.grid is board.grid else zone.grid


def _bounds(board: Board, zone: Zone | None) -> Bounds:
    return zone.bounds if zone else (0, 0, board.width, board.height)
