"""A module's images, and their sizes from the headers alone."""

import io
import re
import struct
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO, TYPE_CHECKING

from lxml import etree

from vassal_umpire.adapters.vassal.archive import read_member, reading
from vassal_umpire.adapters.vassal.limits import MAX_IMAGE_BYTES, MAX_IMAGE_PIXELS
from vassal_umpire.core.errors import UmpireError

if TYPE_CHECKING:
    from PIL.Image import Image

_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_PNG_SIZE = struct.Struct(">II")
_JPEG = b"\xff\xd8"
_JPEG_SEGMENT = struct.Struct(">xBHxHH")  # marker, length, and if it is a frame, height and width
_JPEG_PADDING = 0xFF  # every marker follows one or more of these
_JPEG_FRAMES = (0xC0, 0xC1, 0xC2)
_USUAL_HEADER = 2**17
_LONGEST_HEADER = 16 * 2**20
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


class Images:
    def __init__(self, archives: Sequence[zipfile.ZipFile]) -> None:
        self._archives = archives
        self._sizes: dict[str, tuple[int, int] | None] = {}

    def size(self, name: str) -> tuple[int, int] | None:
        if name not in self._sizes and (found := self._find(name)):
            archive, member = found
            with reading(Path(str(archive.filename))), archive.open(member) as file:
                self._sizes[name] = _svg_size(file) if member.lower().endswith(".svg") else _bitmap_size(file)
        return self._sizes.get(name)

    def read(self, name: str) -> bytes | None:
        if not (found := self._find(name)):
            return None
        with reading(Path(str(found[0].filename))):
            return read_member(*found, MAX_IMAGE_BYTES)

    def open(self, name: str) -> "Image | None":
        """The decoded picture. None if it is missing or is not a bitmap."""
        image = _identify(io.BytesIO(self.read(name) or b""))
        if image is not None:
            module = self._archives[0].filename
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise UmpireError(f"{module}: {name} is past the limit of {MAX_IMAGE_PIXELS:,} pixels")
            try:
                image.load()
            except (OSError, SyntaxError, ValueError):
                raise UmpireError(f"{module}: the image {name} is damaged") from None
        return image

    def _find(self, name: str) -> tuple[zipfile.ZipFile, str] | None:
        members = (f"images/{name}", f"images/{name}.gif")  # old modules leave the suffix off
        return next(((home, each) for each in members for home in self._archives if each in home.NameToInfo), None)


def _bitmap_size(file: IO[bytes]) -> tuple[int, int] | None:
    """PNG and JPEG are read here because importing Pillow takes an eighth of the time of reading a save."""
    start = file.read(_USUAL_HEADER)
    if start.startswith(_PNG) and len(start) > len(_PNG) + _PNG_SIZE.size:
        width, height = _PNG_SIZE.unpack_from(start, len(_PNG))
        return width, height
    offset = len(_JPEG) if start.startswith(_JPEG) else len(start)
    while offset + _JPEG_SEGMENT.size <= len(start) and start[offset] == _JPEG_PADDING:
        marker, length, height, width = _JPEG_SEGMENT.unpack_from(start, offset)
        if marker in _JPEG_FRAMES:
            return width, height
        offset += 1 if marker == _JPEG_PADDING else 2 + length
    image = _identify(io.BytesIO(start + file.read(_LONGEST_HEADER)))
    return image.size if image else None


def _identify(file: IO[bytes]) -> "Image | None":
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None  # a header is harmless; Images.open sets the limit on decoding
    try:
        return Image.open(file, formats=_FORMATS)
    except (OSError, ValueError):
        return None


def _svg_size(file: IO[bytes]) -> tuple[int, int] | None:
    try:
        _, root = next(etree.iterparse(file, events=("start",), resolve_entities=False, no_network=True))
        box = [float(part) for part in root.get("viewBox", "").replace(",", " ").split()[2:]] or [0.0, 0.0]
        width, height = (_length(root.get(key, ""), whole) for key, whole in zip(("width", "height"), box, strict=True))
        return int((width or height) + 0.5), int((height or width) + 0.5)
    except (etree.XMLSyntaxError, StopIteration, ValueError, KeyError, OverflowError):
        return None


def _length(text: str, whole: float) -> float:
    match = re.fullmatch(r"\s*([\d.]+)\s*(\S*)\s*", text)
    if not match:
        return whole
    return float(match[1]) * (whole / 100 if match[2] == "%" else _PIXELS_PER[match[2]])
