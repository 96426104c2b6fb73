"""One board on a map, with its zones."""

from collections.abc import Sequence
from functools import cached_property

from vassal_umpire.adapters.vassal.elements import Element, children, flag, number
from vassal_umpire.adapters.vassal.formats import fill
from vassal_umpire.adapters.vassal.grids import Bounds, Cell, Grid, UnplaceableError, read_grid
from vassal_umpire.adapters.vassal.images import Images
from vassal_umpire.adapters.vassal.limits import JAVA_INT_LIMIT
from vassal_umpire.core.places import Point

_DEFAULT_SIZE = 500  # pixels, of a board with no picture
_SQUARE = 256  # pixels; each square of a board keeps a list of the zones that reach it


class Zone:
    def __init__(self, element: Element, background: Grid | None) -> None:
        self.name = element.get("name", "")
        self.template = element.get("locationFormat", "$name$")
        corners = [pair.split(",") for pair in element.get("path", "").split(";")]
        self.outline = [(int(pair[0]), int(pair[1])) for pair in corners if len(pair) == 2] or [(0, 0)]
        xs, ys = zip(*self.outline, strict=True)
        if max(map(abs, xs + ys)) >= JAVA_INT_LIMIT:
            raise ValueError("path")
        self.bounds: Bounds = (min(xs), min(ys), max(xs), max(ys))
        size = (max(xs) - min(xs), max(ys) - min(ys))
        self.grid = background if flag(element, "useParentGrid") else read_grid(element, size)

    @cached_property
    def _edges(self) -> list[tuple[int, int, int, int]]:
        pairs = zip(self.outline, self.outline[1:] + self.outline[:1], strict=True)
        return [(*a, *b) if a[1] < b[1] else (*b, *a) for a, b in pairs if a[1] != b[1]]

    def meets(self, left: float, top: float, right: float, bottom: float) -> bool:
        return self.bounds[0] < right and self.bounds[1] < bottom and self.bounds[2] > left and self.bounds[3] > top

    def holds(self, x: float, y: float) -> bool:
        """As java.awt.Polygon, whose left and top edges are inside."""
        left, top, right, bottom = self.bounds
        if not (left <= x < right and top <= y < bottom):
            return False
        crossings = sum((x - x1) * (y2 - y1) < (y - y1) * (x2 - x1) for x1, y1, x2, y2 in self._edges if y1 <= y < y2)
        return crossings % 2 == 1


class Board:
    def __init__(self, element: Element, images: Images, reverse: bool) -> None:
        self.name = element.get("name", "")
        self.image = element.get("image", "").strip()
        self.reversed = reverse and flag(element, "reversible")
        self.left = self.top = 0
        size = images.size(self.image) if self.image else None
        if self.image and size is None:
            raise UnplaceableError(f"the size of its image {self.image} cannot be read")
        if size is None:
            size = int(number(element, "width", _DEFAULT_SIZE)), int(number(element, "height", _DEFAULT_SIZE))
        self.width, self.height = size
        self.problem = ""
        self._near: dict[Point, list[Zone]] = {}
        self.grid: Grid | None = None
        self.zones: Sequence[Zone] = ()
        zoned = [grid for grid in children(element, "ZonedGrid") if str(grid.tag).startswith("VASSAL.")]
        try:
            grid = read_grid(zoned[0] if zoned else element, (self.width, self.height))
            self.zones = [Zone(zone, grid) for zone in children(zoned[0], "Zone")] if zoned else ()
            self.grid = grid
        except UnplaceableError as error:
            self.problem = str(error)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height

    def from_map(self, x: float, y: float) -> Point:
        x, y = x - self.left, y - self.top
        return (self.width - x, self.height - y) if self.reversed else (x, y)

    def to_map(self, x: float, y: float) -> Point:
        if self.reversed:
            x, y = self.width - x, self.height - y
        return x + self.left, y + self.top

    def zone_at(self, x: float, y: float) -> Zone | None:
        if not self.zones:
            return None
        left, top = square = x - x % _SQUARE, y - y % _SQUARE
        if square not in self._near:
            self._near[square] = [zone for zone in self.zones if zone.meets(left, top, left + _SQUARE, top + _SQUARE)]
        for zone in self._near[square]:
            if zone.holds(x, y):
                return zone
        return None

    def location(self, zone: Zone | None, cell: Cell | None) -> str | None:
        """What VASSAL calls a cell of a zone, or of the board outside its zones."""
        grid = zone.grid if zone else self.grid
        name = grid.name(cell) if grid and cell else None
        if zone is None:
            return name
        return fill(zone.template, {"gridLocation": name or "", "name": zone.name}, name_unknowns=True)
