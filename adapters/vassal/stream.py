"""From a save or log to its commands, a chunk at a time, in any of the four encodings."""

import binascii
import codecs
import io
import lzma
import zipfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from vassal_umpire.adapters.vassal.archive import is_zip, metadata, reading
from vassal_umpire.adapters.vassal.limits import MAX_COMMAND_CHARACTERS, MAX_DECODED_BYTES, MEGABYTE
from vassal_umpire.core.errors import UmpireError

ESCAPE = "\x1b"
_CHUNK = 2**18
_OPENING = 4096  # bytes, within which a save says that it is one
_HEADER = 6  # bytes: the XZ signature, or a five-letter one and the start of a key
_XZ_MEMORY = 256 * MEGABYTE
_XZ = b"\xfd7zXZ\x00"


def saved_with(path: Path) -> dict[str, str]:
    """The name and version of the module that wrote a file; old files do not say."""
    with reading(path):
        if not is_zip(path):
            return {}
        with zipfile.ZipFile(path) as archive:
            return metadata(archive)


def commands(path: Path) -> Iterator[list[str]]:
    return (batch.split(ESCAPE)[1:] for batch in batches(path))


def batches(path: Path) -> Iterator[str]:
    """Runs of whole commands, each command with an ESCAPE before it.

    Each keeps the backslashes that tell how deeply the next one is nested.
    """
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    unfinished = [ESCAPE]
    size = 0
    for chunk in decoded(path):
        whole, escape, rest = decoder.decode(chunk).rpartition(ESCAPE)
        if escape:
            yield "".join([*unfinished, whole])
            unfinished, size = [ESCAPE], 0
        unfinished.append(rest)
        size += len(rest)
        if size > MAX_COMMAND_CHARACTERS:
            limit = MAX_COMMAND_CHARACTERS // MEGABYTE
            raise UmpireError(f"{path}: one command is longer than the limit of {limit} MB")
    yield "".join(unfinished)


def decoded(path: Path) -> Iterator[bytes]:
    size = 0
    with reading(path):
        for chunk in _chunks(path):
            if not size and b"begin_save" not in chunk[:_OPENING]:
                raise UmpireError(f"{path}: not a VASSAL save or log")
            size += len(chunk)
            if size > MAX_DECODED_BYTES:
                raise UmpireError(f"{path}: it decodes to more than the limit of {MAX_DECODED_BYTES // MEGABYTE} MB")
            yield chunk


def _chunks(path: Path) -> Iterator[bytes]:
    if not is_zip(path):
        with path.open("rb") as file:
            yield from _decipher(file)
        return
    with zipfile.ZipFile(path) as archive:
        if "savedGame" not in archive.NameToInfo:
            is_module = any(name.startswith("buildFile") for name in archive.NameToInfo)
            raise UmpireError(f"{path}: {'a module, not a' if is_module else 'not a VASSAL'} save or log")
        with archive.open("savedGame") as member:
            assert isinstance(member, zipfile.ZipExtFile)
            yield from _decipher(member)


def _decipher(stream: io.BufferedIOBase) -> Iterator[bytes]:
    header = stream.read(_HEADER)
    chunks = iter(partial(stream.read, _CHUNK), b"")
    if header.startswith(b"!VCSK"):
        table = xor_table(int(header.removeprefix(b"!VCSK") + stream.read(1), 16))
        yield from (binascii.a2b_hex(chunk.rstrip()).translate(table) for chunk in chunks)
    elif header.startswith(b"!VOBS") and len(header) == _HEADER:
        table = xor_table(header[-1])
        yield from (chunk.translate(table) for chunk in chunks)
    elif header == _XZ:
        yield from _unpack_xz(header, chunks)
    else:
        yield header + next(chunks, b"")
        yield from chunks


def _unpack_xz(header: bytes, chunks: Iterator[bytes]) -> Iterator[bytes]:
    unpacker = lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
    unpacker.decompress(header)
    while not unpacker.eof:
        packed = next(chunks, None) if unpacker.needs_input else b""
        if packed is None:
            raise EOFError
        if chunk := unpacker.decompress(packed, _CHUNK):
            yield chunk


def xor_table(key: int) -> bytes:
    return bytes(byte ^ key for byte in range(256))
