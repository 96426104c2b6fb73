"""Zip containers and the XML in them."""

import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from vassal_umpire.adapters.files import cause
from vassal_umpire.adapters.vassal.limits import MAX_XML_ELEMENTS
from vassal_umpire.core.errors import UmpireError

Element = etree._Element

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, RuntimeError, ValueError)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one line that never quotes its content."""
    try:
        yield
    except OSError as error:
        raise UmpireError(f"{path}: {cause(error)}") from None
    except _DAMAGE:
        raise UmpireError(f"{path}: the file is damaged or cut short; it may still be being written") from None
    except etree.XMLSyntaxError as error:
        raise UmpireError(f"{path}: its XML is damaged or nested too deeply, at line {error.lineno}") from None


class ReopenPerRead(io.RawIOBase):
    """A file that is open only during each read, so that Windows lets its owner replace it."""

    def __init__(self, path: Path) -> None:
        self.name = str(path)
        self._path = path
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        with self._path.open("rb", buffering=0) as file:
            file.seek(self._position)
            self._position = file.seek(offset, whence)
        return self._position

    def read(self, size: int = -1) -> bytes:
        with self._path.open("rb") as file:
            file.seek(self._position)
            data = file.read(size)
        self._position += len(data)
        return data


def open_archive(path: Path) -> zipfile.ZipFile:
    """An archive that may be kept: listing a module's thousands of images is too slow to repeat."""
    return zipfile.ZipFile(ReopenPerRead(path))


def is_zip(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(2)
    if not start:
        raise UmpireError(f"{path}: the file is empty")
    return start == b"PK"


def read_member(archive: zipfile.ZipFile, name: str, limit: int) -> bytes:
    if archive.getinfo(name).file_size > limit:
        raise UmpireError(f"{archive.filename}: its {name} is larger than the limit of {limit >> 20} MB")
    with archive.open(name) as member:
        return member.read(limit)


def parse_xml(data: bytes, path: object) -> Element:
    if data.count(b"<") - data.count(b"</") > MAX_XML_ELEMENTS or data.count(b"=") > 2 * MAX_XML_ELEMENTS:
        raise UmpireError(f"{path}: its XML is past the limit of {MAX_XML_ELEMENTS:,} components")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True)
    return etree.fromstring(data, parser)


def metadata(archive: zipfile.ZipFile, name: str = "moduledata") -> dict[str, str]:
    if name not in archive.NameToInfo:
        return {}
    root = parse_xml(read_member(archive, name, 2**20), archive.filename)
    return {str(child.tag): child.text or "" for child in root}


def kind(element: Element) -> str:
    """A component's Java class, without its package."""
    return str(element.tag).rpartition(".")[2]


def descendants(element: Element, *kinds: str) -> list[Element]:
    """Children, and those that the module's author has put in folders."""
    folders = (descendants(child, *kinds) if kind(child).endswith("Folder") else [child] for child in element)
    return [child for folder in folders for child in folder if kind(child) in kinds]


def children(element: Element, *kinds: str) -> list[Element]:
    return [child for child in element if kind(child) in kinds]


def flag(element: Element, name: str, default: bool = False) -> bool:
    return element.get(name, str(default)).lower() == "true"


def number(element: Element, name: str, default: float) -> float:
    value = float(element.get(name) or default)
    if not abs(value) < 2**31:
        raise ValueError(name)
    return value
