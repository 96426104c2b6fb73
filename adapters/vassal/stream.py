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
from vassal_umpire.core.errors import UmpireError

ESCAPE = "\x1b"
MAX_DECODED_BYTES = 512 * 2**20
MAX_COMMAND_CHARACTERS = 16 * 2**20
MAX_COMMANDS = 2_000_000
_CHUNK = 2**18
_XZ = b"\xfd7zXZ\x00"


def saved_with(path: Path) -> dict[str, str]:
    """The name and version of the module that wrote a file; old files do not say."""
    with reading(path):
        if not is_zip(path):
            return {}
        with zipfile.ZipFile(path) as archive:
            return metadata(archive)


def commands(path: Path) -> Iterator[list[str]]:
    """Batches of commands. Each keeps the backslashes that tell how deeply the next one is nested."""
    decoder = codecs.getincrementaldecoder("utf-8")("replace")
    unfinished: list[str] = []
    size = total = 0
    for chunk in decoded(path):
        batch = decoder.decode(chunk).split(ESCAPE)
        unfinished.append(batch[0])
        size += len(batch[0])
        total += len(batch) - 1
        if size > MAX_COMMAND_CHARACTERS:
            raise UmpireError(f"{path}: one command is longer than the limit of {MAX_COMMAND_CHARACTERS >> 20} MB")
        if total > MAX_COMMANDS:
            raise UmpireError(f"{path}: it holds more than the limit of {MAX_COMMANDS:,} commands")
        if len(batch) > 1:
            batch[0] = "".join(unfinished)
            unfinished = [batch.pop()]
            size = len(unfinished[0])
            yield batch
    yield ["".join(unfinished)]


def decoded(path: Path) -> Iterator[bytes]:
    size = 0
    with reading(path):
        for chunk in _chunks(path):
            if not size and b"begin_save" not in chunk[:4096]:
                raise UmpireError(f"{path}: not a VASSAL save or log")
            size += len(chunk)
            if size > MAX_DECODED_BYTES:
                raise UmpireError(f"{path}: it decodes to more than the limit of {MAX_DECODED_BYTES >> 20} MB")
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
    header = stream.read(6)
    chunks = iter(partial(stream.read, _CHUNK), b"")
    if header.startswith(b"!VCSK"):
        table = _xor_table(int(header[5:] + stream.read(1), 16))
        yield from (binascii.a2b_hex(chunk.rstrip()).translate(table) for chunk in chunks)
    elif header.startswith(b"!VOBS") and len(header) == 6:
        table = _xor_table(header[5])
        yield from (chunk.translate(table) for chunk in chunks)
    elif header == _XZ:
        yield from _unpack_xz(header, chunks)
    else:
        yield header + next(chunks, b"")
        yield from chunks


def _unpack_xz(header: bytes, chunks: Iterator[bytes]) -> Iterator[bytes]:
    unpacker = lzma.LZMADecompressor(memlimit=256 * 2**20)
    unpacker.decompress(header)
    while not unpacker.eof:
        packed = next(chunks, None) if unpacker.needs_input else b""
        if packed is None:
            raise EOFError
        if chunk := unpacker.decompress(packed, _CHUNK):
            yield chunk


def _xor_table(key: int) -> bytes:
    return bytes(byte ^ key for byte in range(256))
