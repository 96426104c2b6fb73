"""A grid of coloured cells, and the shapes of the tiles that are laid on it."""

from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.strip import Strip

from vassal_umpire.core.places import Place
from vassal_umpire.core.words import printable


class Edge(NamedTuple):
    """Block characters that two tiles share: one gives their ink, and the other their paper."""

    x: int
    y: int
    blocks: str
    inked: bool


class Tile(NamedTuple):
    width: int  # of the part that holds text
    height: int
    step: tuple[int, int]  # cells for each unit of the lattice
    edges: tuple[Edge, ...] = ()


def pointed(roof: str, height: int) -> Tile:
    """A hex in a map whose straight lines run across."""
    half = len(roof) // 2
    edges = (Edge(0, -1, roof, True), Edge(0, height, roof[half:] + roof[:half], False))
    return Tile(len(roof), height, (half, height + 1), edges)


def flat(width: int, side: tuple[str, ...]) -> Tile:
    """A hex in a map whose straight lines run down."""
    half, slant = len(side) // 2, len(side[0])
    left = [Edge(-slant, y, blocks, True) for y, blocks in enumerate(side)]
    right = [Edge(width, y, blocks, False) for y, blocks in enumerate(side[half:] + side[:half])]
    return Tile(width, len(side), (width + slant, half), (*left, *right))


class Canvas:
    def __init__(self, width: int, height: int, paper: Color) -> None:
        self.width = width
        self.height = height
        self._blank = (" ", paper, paper, False)
        self._cells: dict[tuple[int, int], tuple[str, Color, Color, bool]] = {}
        self.places: dict[tuple[int, int], Place] = {}

    def lay(self, tile: Tile, x: int, y: int, colour: Color, place: Place) -> None:
        for row in range(y, y + tile.height):
            for column in range(x, x + tile.width):
                self._cells[column, row] = (" ", colour, colour, False)
                self.places[column, row] = place
        for edge in tile.edges:
            for column, block in enumerate(edge.blocks, x + edge.x):
                at = column, y + edge.y
                _, ink, paper, _ = self._cells.get(at, self._blank)
                self._cells[at] = (block, colour, paper, False) if edge.inked else (block, ink, colour, False)
                self.places.setdefault(at, place)

    def write(self, x: int, y: int, text: str, ink: Color, paper: Color | None = None, bold: bool = False) -> None:
        for column, letter in enumerate(printable(text), x):
            under = paper or self._cells.get((column, y), self._blank)[2]
            self._cells[column, y] = (letter if cell_len(letter) == 1 else "?", ink, under, bold)

    def strip(self, y: int) -> Strip:
        cells = (self._cells.get((x, y), self._blank) for x in range(self.width))
        segments = [
            Segment("".join(cell[0] for cell in run), Style(color=ink.rich_color, bgcolor=paper.rich_color, bold=bold))
            for (ink, paper, bold), run in groupby(cells, lambda cell: cell[1:])
        ]
        return Strip(segments, self.width)
