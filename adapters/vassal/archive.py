"""Zip containers: modules, extensions, saves and logs."""

import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from vassal_umpire.adapters.files import file_error
from vassal_umpire.adapters.vassal.elements import parse_xml
from vassal_umpire.adapters.vassal.limits import MEGABYTE
from vassal_umpire.core.errors import UmpireError

MAX_METADATA_BYTES = MEGABYTE
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error, EOFError, RuntimeError, ValueError)


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Turn whatever goes wrong with a file into one line that never quotes its content."""
    try:
        yield
    except OSError as error:
        raise file_error(path, error) from None
    except _DAMAGE:
        raise UmpireError(f"{path}: the file is damaged or cut short; it may still be being written") from None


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
        raise UmpireError(f"{archive.filename}: its {name} is larger than the limit of {limit // MEGABYTE} MB")
    with archive.open(name) as member:
        return member.read(limit)


def metadata(archive: zipfile.ZipFile, name: str = "moduledata") -> dict[str, str]:
    if name not in archive.NameToInfo:
        return {}
    root = parse_xml(read_member(archive, name, MAX_METADATA_BYTES), archive.filename)
    return {str(child.tag): child.text or "" for child in root}
