"""Hex, square and region grids: from a point of a board to a cell and its name."""

from bisect import bisect
from collections.abc import Iterator
from functools import cache
from itertools import product
from math import ceil, floor, inf, prod, sqrt

from vassal_umpire.adapters.vassal.elements import Element, children, flag, kind, number
from vassal_umpire.adapters.vassal.formats import fill
from vassal_umpire.core.places import Kind, Point

Cell = tuple[int, int]
Bounds = tuple[float, float, float, float]

_MOST_LEADING_ZEROS = 20
_MOST_LETTERS = 100  # in a label; after Z come AA, BB and so on
_ALPHABET = 26
_DEFAULT_HEX = 64  # pixels from side to side
_DEFAULT_SQUARE = 48
_HEX_WIDTH = sqrt(3) / 2  # from one column to the next, as a share of the size


class UnplaceableError(Exception):
    """A grid or board whose places cannot be worked out."""


class Numbering:
    """RegularGridNumbering: from a column and row to a name."""

    def __init__(self, element: Element) -> None:
        self.h_descending = flag(element, "hDescend")
        self.v_descending = flag(element, "vDescend")
        self.stagger = flag(element, "stagger", True)
        self.oblique = kind(element) == "ObliqueHexGridNumbering"
        self._column = cache(_Axis(element, "h").label)
        self._row = cache(_Axis(element, "v").label)
        self._column_first = element.get("first", "H").startswith("H")
        self._separator = element.get("sep", "")
        self._template = element.get("locationFormat", "$gridLocation$")

    def name(self, column: int, row: int) -> str:
        across, down = self._column(column), self._row(row)
        name = across + self._separator + down if self._column_first else down + self._separator + across
        if self._template == "$gridLocation$":
            return name
        return fill(self._template, {"gridLocation": name, "column": across, "row": down})


class _Axis:
    def __init__(self, element: Element, axis: str) -> None:
        self._offset = int(number(element, axis + "Off", 1))
        self._digits = min(int(number(element, axis + "Leading", 1)), _MOST_LEADING_ZEROS) + 1
        self._lettered = element.get(axis + "Type", "N").startswith("A")

    def label(self, index: int) -> str:
        index += self._offset
        sign, size = "-" if index < 0 else "", abs(index)
        if self._lettered:
            return sign + chr(ord("A") + size % _ALPHABET) * min(size // _ALPHABET + 1, _MOST_LETTERS)
        return sign + str(size).zfill(self._digits)


class Lattice:
    """What hex and square grids share. `size` is that of the board or zone that holds the grid."""

    shape: Kind

    def __init__(self, element: Element, size: Point, origin: Point, pitch: Point) -> None:
        self.x0, self.y0 = number(element, "x0", origin[0]), number(element, "y0", origin[1])
        self.dx, self.dy = number(element, "dx", pitch[0]), number(element, "dy", pitch[1])
        self.sideways = flag(element, "sideways")
        self.size = size
        if min(self.dx, self.dy) < 1:
            raise UnplaceableError("its grid has cells of no size")
        numberings = [child for child in element if kind(child).endswith("Numbering")]
        if numberings and not str(numberings[0].tag).startswith("VASSAL."):
            raise UnplaceableError(f"it is numbered by the module's own code ({kind(numberings[0])})")
        self.numbering = Numbering(numberings[0]) if numberings else None

    def cell(self, x: float, y: float) -> Cell:
        raise NotImplementedError

    def centre(self, cell: Cell) -> Point:
        raise NotImplementedError

    def around(self, cell: Cell) -> tuple[Cell, ...]:
        raise NotImplementedError

    def name(self, cell: Cell) -> str | None:
        raise NotImplementedError

    def cells(self, bounds: Bounds) -> Iterator[Cell]:
        """At least every cell whose centre is within the bounds."""
        return product(*self._span(bounds))

    def count(self, bounds: Bounds) -> int:
        return prod(map(len, self._span(bounds)))

    def _span(self, bounds: Bounds) -> tuple[range, range]:
        left, top, right, bottom = bounds
        if self.sideways:
            left, top, right, bottom = top, left, bottom, right
        columns = range(ceil((left - self.x0) / self.dx), floor((right - self.x0) / self.dx) + 1)
        rows = range(floor((top - self.y0) / self.dy), floor((bottom - self.y0) / self.dy) + 1)
        return columns, rows


class HexGrid(Lattice):
    shape = "hex"

    def __init__(self, element: Element, size: Point) -> None:
        width = _HEX_WIDTH * number(element, "dy", _DEFAULT_HEX)
        super().__init__(element, size, (0, _DEFAULT_HEX // 2), (width, _DEFAULT_HEX))
        if self.dx == _HEX_WIDTH * _DEFAULT_HEX:  # HexGrid takes its default width for one that was never set
            self.dx = _HEX_WIDTH * self.dy
        # As in HexGridNumbering, which pairs height with dx and width with dy whichever way the hexes lie.
        self._last_row = floor(size[1] / self.dx + 0.5)
        self._last_column = floor(size[0] / self.dy + 0.5)
        self._columns_descend = bool(self.numbering and self.numbering.h_descending)
        self._rows_descend = bool(self.numbering and self.numbering.v_descending)
        if self.sideways:
            self._last_column, self._last_row = self._last_row, self._last_column
            self._columns_descend, self._rows_descend = self._rows_descend, self._columns_descend

    def cell(self, x: float, y: float) -> Cell:
        if self.sideways:
            x, y = y, x
        column = floor((x - self.x0) / self.dx + 0.5)
        return column, floor((y - self.y0 - column % 2 * self.dy / 2) / self.dy + 0.5)

    def centre(self, cell: Cell) -> Point:
        column, row = cell
        x, y = self.x0 + column * self.dx, self.y0 + (row + column % 2 / 2) * self.dy
        return (y, x) if self.sideways else (x, y)

    def around(self, cell: Cell) -> tuple[Cell, ...]:
        column, row = cell
        left, right, low = column - 1, column + 1, row + column % 2
        return (column, row - 1), (right, low - 1), (right, low), (column, row + 1), (left, low), (left, low - 1)

    def name(self, cell: Cell) -> str | None:
        if (numbering := self.numbering) is None:
            return None
        column, row = cell
        if self._rows_descend:
            row = self._last_row - row
        if numbering.stagger and column % 2:
            row += -1 if self._rows_descend else 1
        if self._columns_descend:
            column = self._last_column - column
        if numbering.oblique:
            half = int(column / 2)
            row = row + half if numbering.stagger else row - half + 1
        return numbering.name(column, row)


class SquareGrid(Lattice):
    shape = "square"

    def __init__(self, element: Element, size: Point) -> None:
        middle = _DEFAULT_SQUARE // 2
        super().__init__(element, size, (middle, middle), (_DEFAULT_SQUARE, _DEFAULT_SQUARE))

    def cell(self, x: float, y: float) -> Cell:
        # SquareGridNumbering floors the column but truncates the row.
        return floor((x - self.x0) / self.dx + 0.5), int((y - self.y0) / self.dy + 0.5)

    def centre(self, cell: Cell) -> Point:
        return self.x0 + cell[0] * self.dx, self.y0 + cell[1] * self.dy

    def around(self, cell: Cell) -> tuple[Cell, ...]:
        return tuple((cell[0] + x, cell[1] + y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y)

    def name(self, cell: Cell) -> str | None:
        if (numbering := self.numbering) is None:
            return None
        column = int(self.size[0] / self.dx + 0.5) - cell[0] if numbering.h_descending else cell[0]
        row = int(self.size[1] / self.dy + 0.5) - cell[1] if numbering.v_descending else cell[1]
        return numbering.name(column, row)


class RegionGrid:
    """Named points. A cell is its region's own point."""

    shape: Kind = "area"

    def __init__(self, element: Element) -> None:
        self._names = {
            (int(number(region, "originx", 0)), int(number(region, "originy", 0))): region.get("name", "")
            for region in children(element, "Region")
        }
        self._points = sorted(self._names)

    def __bool__(self) -> bool:
        return bool(self._names)

    def cell(self, x: float, y: float) -> Cell:
        if (x, y) in self._names:
            return int(x), int(y)
        points, start = self._points, bisect(self._points, (x, y))
        nearest, least = points[0], inf
        for outwards in (range(start, len(points)), range(start - 1, -1, -1)):
            for index in outwards:
                across, down = (points[index][0] - x) ** 2, (points[index][1] - y) ** 2
                if across >= least:
                    break
                if across + down < least:
                    nearest, least = points[index], across + down
        return nearest

    def centre(self, cell: Cell) -> Point:
        return cell

    def name(self, cell: Cell) -> str | None:
        return self._names[cell]

    def cells(self, bounds: Bounds) -> Iterator[Cell]:
        return iter(self._names)

    def count(self, bounds: Bounds) -> int:
        return len(self._names)


Grid = HexGrid | SquareGrid | RegionGrid


def read_grid(holder: Element, size: Point) -> Grid | None:
    """The plain grid of a board, zone or zoned grid."""
    for element in holder:
        name = kind(element)
        if name.endswith("Grid") and not str(element.tag).startswith("VASSAL."):
            raise UnplaceableError(f"its grid is the module's own code ({name})")
        if name == "HexGrid":
            return HexGrid(element, size)
        if name == "SquareGrid":
            return SquareGrid(element, size)
        if name == "RegionGrid":
            return RegionGrid(element) or None
    return None
