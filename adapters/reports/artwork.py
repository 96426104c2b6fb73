"""A module's boards and counters as SVG images that carry their own data."""

import base64
import io
from typing import NamedTuple

from PIL import Image

from vassal_umpire.adapters.reports.scene import Box
from vassal_umpire.adapters.vassal.boards import Board
from vassal_umpire.adapters.vassal.images import Images
from vassal_umpire.core.errors import UmpireError

CROP_PIXELS = 720  # across
_COUNTER_PIXELS = 160
_JPEG_QUALITY = 80
_LARGEST_DRAWING = 8 * 2**20  # an SVG cannot be cropped, so it goes in whole


class Art(NamedTuple):
    id: str
    width: int
    height: int


class Artwork:
    """Each counter is defined once, however many pictures use it. What cannot be read is left undrawn."""

    def __init__(self, images: Images) -> None:
        self._images = images
        self._art: dict[str, Art | None] = {}
        self._boards: dict[str, Image.Image | None] = {}
        self.definitions: list[str] = []
        self.problems: dict[str, None] = {}

    def art(self, name: str) -> Art | None:
        if name not in self._art:
            self._art[name] = None
            try:
                size = self._images.size(name) if name else None
                source = self._source(name) if size and min(size) > 0 else None
            except UmpireError:
                size = source = None
                self.problems[name] = None
            if size and source:
                art = self._art[name] = Art(f"art{len(self.definitions)}", *size)
                self.definitions.append(f'<image id="{art.id}" width="{size[0]}" height="{size[1]}" href="{source}"/>')
        return self._art[name]

    def board(self, board: Board, box: Box) -> str:
        """The part of a board that lies in a box, in the map's own pixels."""
        left, top = max(box.left, board.left), max(box.top, board.top)
        right = min(box.left + box.width, board.left + board.width)
        bottom = min(box.top + box.height, board.top + board.height)
        if not board.image or right <= left or bottom <= top:
            return ""
        if board.image.lower().endswith(".svg"):
            turn = f" rotate(180 {board.width / 2} {board.height / 2})" if board.reversed else ""
            art = self.art(board.image)
            return f'<use href="#{art.id}" transform="translate({board.left} {board.top}){turn}"/>' if art else ""
        picture = self._board(board.image)
        if picture is None:
            return ""
        (x1, y1), (x2, y2) = board.from_map(left, top), board.from_map(right, bottom)
        scale = min(1, CROP_PIXELS / box.width)
        size = (max(1, round((right - left) * scale)), max(1, round((bottom - top) * scale)))
        crop = picture.resize(size, box=(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)), reducing_gap=2)
        source = _encoded(crop.rotate(180) if board.reversed else crop, "jpeg")
        where = f'x="{left}" y="{top}" width="{right - left}" height="{bottom - top}"'
        return f'<image class="board" {where} preserveAspectRatio="none" href="{source}"/>'

    def _board(self, name: str) -> Image.Image | None:
        if name not in self._boards:
            try:
                picture = self._images.open(name)
            except UmpireError:
                picture = None
                self.problems[name] = None
            if picture is not None and picture.mode != "RGB":
                clear, picture = picture.convert("RGBA"), Image.new("RGB", picture.size, "white")
                picture.paste(clear, mask=clear)
            self._boards[name] = picture
        return self._boards[name]

    def _source(self, name: str) -> str | None:
        if name.lower().endswith(".svg"):
            # As an image, and never inline, an SVG can neither run a script nor fetch anything.
            data = self._images.read(name) or b""
            if len(data) > _LARGEST_DRAWING:
                raise UmpireError(name)
            return _uri(data, "svg+xml")
        picture = self._images.open(name)
        if picture is None:
            return None
        picture = picture.convert("RGBA")
        picture.thumbnail((_COUNTER_PIXELS, _COUNTER_PIXELS))
        return _encoded(picture, "png")


def _encoded(picture: Image.Image, form: str) -> str:
    data = io.BytesIO()
    picture.save(data, form, quality=_JPEG_QUALITY)
    return _uri(data.getvalue(), form)


def _uri(data: bytes, form: str) -> str:
    return f"data:image/{form};base64,{base64.b64encode(data).decode()}"
