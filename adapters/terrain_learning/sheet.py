"""The boards in play as one picture, with the place of each hex in it."""

from collections.abc import Mapping, Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.adapters.vassal.boards import Board
from vassal_umpire.adapters.vassal.module import Module
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.places import Gazetteer, Place
from vassal_umpire.core.roles import Role, Roles

Floats = NDArray[np.float32]
Indices = NDArray[np.intp]

PITCH = 64  # pixels from hex to hex; every picture is brought to this scale
MAX_HEXES = 100_000
_MAX_PIXELS = 200_000_000
_LEAST_UNSCALED, _MOST_UNSCALED = 0.95, 1.1  # resampling blurs thin lines, so a picture near the scale is left as it is


class Sheet:
    """Hexes and hexsides are known by their index. A point or a step is a complex number of pixels."""

    def __init__(self, module: Module, maps: Maps, stated_roles: Mapping[str, Role]) -> None:
        self.notes: list[str] = []
        roles = Roles(maps, stated_roles)
        maps_in_play = [name for name in maps.maps if roles.of_map(name) == "play"]
        self.gazetteer = Gazetteer(place for name in maps_in_play for place in maps.places(name))
        named = _nameable_hexes(self.gazetteer, roles)
        if len(named) > MAX_HEXES:
            raise UmpireError(f"{module.path}: its map has more than the limit of {MAX_HEXES:,} hexes to learn")
        boards = self._pictured(module, maps, list(named), maps_in_play)
        pictured = {(name, board.name) for name, board in boards}
        self.hexes = [place for place in named if (place.map, place.board) in pictured]
        self.whole = len(self.hexes) == len(named)  # whether every hex in play has a picture
        self.names = [named[place] for place in self.hexes]
        self.index = {place: number for number, place in enumerate(self.hexes)}
        self.sides = _hexsides(self.index)
        self.side_index = {frozenset(ends): number for number, ends in enumerate(self.sides.tolist())}
        self._draw(module, boards)

    def _draw(self, module: Module, boards: Sequence[tuple[str, Board]]) -> None:
        """Paste the boards into one picture, and find the hexes in it."""
        steps = np.array([_step(place) for place in self.hexes])
        tops, width, height = _stack(boards)
        scale = min(PITCH / float(np.median(abs(steps))), sqrt(_MAX_PIXELS / (width * height)))
        if _LEAST_UNSCALED < scale < _MOST_UNSCALED:
            scale = 1.0
        self.steps = steps * scale  # from each hex's centre to a neighbour's
        self.centres = np.array([complex(place.x, place.y + tops[place.map]) for place in self.hexes]) * scale
        self.picture = Image.new("RGB", (round(width * scale), round(height * scale)), "white")
        for name, board in boards:
            corner = round(board.left * scale), round((board.top + tops[name]) * scale)
            self.picture.paste(_artwork(module, board, scale), corner)

    def _pictured(
        self, module: Module, maps: Maps, hexes: Sequence[Place], in_play: Sequence[str]
    ) -> list[tuple[str, Board]]:
        """The boards that have both hexes and a picture to learn from, with their maps."""
        wanted = {(place.map, place.board) for place in hexes}
        boards = []
        for name in in_play:
            self.notes += maps.layout(name).problems
            for board in maps.layout(name).boards:
                if (name, board.name) not in wanted:
                    continue
                if not board.image:
                    self.notes.append(f"Board '{board.name}' has no picture.")
                elif board.image.lower().endswith(".svg"):
                    self.notes.append(f"Board '{board.name}' is an SVG drawing, and only bitmaps can be learned.")
                else:
                    boards.append((name, board))
        if not boards:
            why = " ".join(self.notes) or "No map in play has a hex grid."
            raise UmpireError(f"{module.path}: there is no terrain to learn. {why}")
        return boards

    def side_name(self, side: int) -> str:
        return "-".join(self.names[end] for end in self.sides[side])


def _nameable_hexes(gazetteer: Gazetteer, roles: Roles) -> dict[Place, str]:
    """The hexes in play that have neighbours, each with the name that tells it from all others."""
    hexes = [place for place in gazetteer.places if place.kind == "hex" and roles.of(place) == "play"]
    names = {place: gazetteer.unique_name(place) for place in hexes}
    return {place: name for place, name in names.items() if len(gazetteer.find(name)) == 1 and place.neighbours}


def _hexsides(index: Mapping[Place, int]) -> Indices:
    """Each pair of neighbours once, the lower index first."""
    pairs = {(at, index[other]) for place, at in index.items() for other in place.neighbours if other in index}
    return np.array(sorted((one, other) for one, other in pairs if one < other), np.intp).reshape(-1, 2)


def _step(place: Place) -> complex:
    return complex(place.neighbours[0].x - place.x, place.neighbours[0].y - place.y)


def _stack(boards: Sequence[tuple[str, Board]]) -> tuple[dict[str, int], int, int]:
    """Each map goes below the last. Returns the top of each, and the width and height of all."""
    tops, height = {}, 0
    for name in dict(boards):
        tops[name] = height
        height += max(board.top + board.height for owner, board in boards if owner == name)
    return tops, max(board.left + board.width for _, board in boards), height


def _artwork(module: Module, board: Board, scale: float) -> Image.Image:
    image = module.images.open(board.image)
    if image is None:
        raise UmpireError(f"{module.path}: the image {board.image} is missing or is not a bitmap")
    if image.has_transparency_data:
        image, clear = Image.new("RGB", image.size, "white"), image.convert("RGBA")
        image.paste(clear, mask=clear)
    elif image.mode != "RGB":
        image = image.convert("RGB")
    if scale != 1:
        size = max(1, round(image.width * scale)), max(1, round(image.height * scale))
        image = image.resize(size, Image.Resampling.BOX if scale < 1 else Image.Resampling.BICUBIC)
    return image.transpose(Image.Transpose.ROTATE_180) if board.reversed else image
