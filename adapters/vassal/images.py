"""A module's images, and their sizes from the headers alone."""

import io
import re
import zipfile
from pathlib import Path
from typing import IO, TYPE_CHECKING

from lxml import etree

from vassal_umpire.adapters.vassal.archive import read_member, reading
from vassal_umpire.core.errors import UmpireError

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_IMAGE_PIXELS = 250_000_000
MAX_IMAGE_BYTES = 256 * 2**20
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_PIXELS_PER = {"": 1, "px": 1, "pt": 96 / 72, "pc": 16, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}


class Images:
    def __init__(self, archives: tuple[Path, ...]) -> None:
        self._archives = archives
        self._homes: dict[str, Path] | None = None

    def size(self, name: str) -> tuple[int, int] | None:
        if not (found := self._find(name)):
            return None
        path, member = found
        with reading(path), zipfile.ZipFile(path) as archive, archive.open(member) as file:
            if member.lower().endswith(".svg"):
                return _svg_size(file)
            image = _identify(file)
            return image.size if image else None

    def read(self, name: str) -> bytes | None:
        if not (found := self._find(name)):
            return None
        with reading(found[0]), zipfile.ZipFile(found[0]) as archive:
            return read_member(archive, found[1], MAX_IMAGE_BYTES)

    def open(self, name: str) -> "Image | None":
        """The decoded picture. None if it is missing or is not a bitmap."""
        image = _identify(io.BytesIO(self.read(name) or b""))
        if image is not None:
            if image.width * image.height > MAX_IMAGE_PIXELS:
                raise UmpireError(f"{self._archives[0]}: {name} is past the limit of {MAX_IMAGE_PIXELS:,} pixels")
            try:
                image.load()
            except (OSError, SyntaxError, ValueError):
                raise UmpireError(f"{self._archives[0]}: the image {name} is damaged") from None
        return image

    def _find(self, name: str) -> tuple[Path, str] | None:
        if self._homes is None:
            homes = {}
            for path in reversed(self._archives):
                with reading(path), zipfile.ZipFile(path) as archive:
                    homes.update(dict.fromkeys(archive.NameToInfo, path))
            self._homes = homes
        members = (f"images/{name}", f"images/{name}.gif")  # old modules leave the suffix off
        return next(((self._homes[member], member) for member in members if member in self._homes), None)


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
        return int(width + 0.5), int(height + 0.5)
    except (etree.XMLSyntaxError, StopIteration, ValueError, KeyError, OverflowError):
        return None


def _length(text: str, whole: float) -> float:
    match = re.fullmatch(r"\s*([\d.]+)\s*(\S*)\s*", text)
    if not match:
        return whole
    return float(match[1]) * (whole / 100 if match[2] == "%" else _PIXELS_PER[match[2]])
