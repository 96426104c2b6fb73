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


class Sheet:
    """Hexes and hexsides are known by their index. A point or a step is a complex number of pixels."""

    def __init__(self, module: Module, maps: Maps, roles: Mapping[str, Role]) -> None:
        self.notes: list[str] = []
        role = Roles(maps, roles)
        self.gazetteer = Gazetteer(p for name in maps.maps if role.of_map(name) == "play" for p in maps.places(name))
        in_play = [place for place in self.gazetteer.places if role.of(place) == "play"]
        named = {place: self.gazetteer.unique_name(place) for place in in_play if place.kind == "hex"}
        hexes = [place for place, name in named.items() if len(self.gazetteer.find(name)) == 1 and place.neighbours]
        if len(hexes) > MAX_HEXES:
            raise UmpireError(f"{module.path}: its map has more than the limit of {MAX_HEXES:,} hexes to learn")
        boards = self._pictured(module, maps, hexes, [name for name in maps.maps if role.of_map(name) == "play"])
        pictured = {(name, board.name) for name, board in boards}
        self.hexes = [place for place in hexes if (place.map, place.board) in pictured]
        self.whole = len(self.hexes) == len(hexes)  # whether every hex in play has a picture
        self.names = [named[place] for place in self.hexes]
        self.index = {place: number for number, place in enumerate(self.hexes)}
        pairs = [(a, self.index.get(other, -1)) for place, a in self.index.items() for other in place.neighbours]
        self.sides: Indices = np.array(sorted({(a, b) for a, b in pairs if a < b}), np.intp).reshape(-1, 2)
        self.side_index = {frozenset(ends): number for number, ends in enumerate(self.sides.tolist())}

        steps = np.array([_step(place) for place in self.hexes])
        tops, width, height = _stack(boards)
        scale = min(PITCH / float(np.median(abs(steps))), sqrt(_MAX_PIXELS / (width * height)))
        scale = 1.0 if 0.95 < scale < 1.1 else scale  # resampling blurs thin lines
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
