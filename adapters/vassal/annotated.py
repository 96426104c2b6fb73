"""A copy of a log with the umpire's chat lines added to its steps."""

import html
import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from vassal_umpire.adapters.vassal import stream
from vassal_umpire.adapters.vassal.archive import MAX_METADATA_BYTES, is_zip, read_member, reading
from vassal_umpire.adapters.vassal.chat import UMPIRE
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Record
from vassal_umpire.core.words import printable

_LOG = "LOG\t"
_OURS = "CHAT" + UMPIRE
_METADATA = ("savedata", "moduledata")
# VASSAL 3.7's encoding is the one that every version reads. Its key hides nothing.
_KEY = 0x5A
_BUFFER_BYTES = 2**18


def annotated(record: Record, lines: Mapping[int, Sequence[str]]) -> bytes:
    """`lines` are by step. Those of step 0 are shown when the log is opened."""
    path, copy = record.path, io.BytesIO()
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED) as archive:
        with archive.open("savedGame", "w") as member, io.BufferedWriter(member, _BUFFER_BYTES) as saved:
            saved.write(b"!VCSK%02x" % _KEY)
            table, separator = stream.xor_table(_KEY), ""
            for command in _with_lines(record, lines):
                saved.write((separator + command).encode().translate(table).hex().encode())
                separator = stream.ESCAPE
        with reading(path):
            if is_zip(path):
                with zipfile.ZipFile(path) as original:
                    for name in _METADATA:
                        if name in original.NameToInfo:
                            archive.writestr(name, read_member(original, name, MAX_METADATA_BYTES))
    return copy.getvalue()


def is_copy_of(path: Path, original: Path) -> bool:
    """Whether a file holds the umpire's lines and otherwise only what the original holds."""
    try:
        ours = any(command.startswith(_OURS) for command in _commands(path))
        return ours and all(one == other for one, other in zip_longest(_steps(path), _steps(original)))
    except UmpireError:
        return False


def _with_lines(record: Record, lines: Mapping[int, Sequence[str]]) -> Iterator[str]:
    """Each line joins its step instead of making a new one, so steps keep their numbers and undos their targets."""
    number = 0
    for step in _steps(record.path):
        if step[0].startswith(_LOG):
            number += 1
            if number == 1:
                yield from map(_chat, lines.get(0, ()))
            for line in lines.get(number, ()):
                step[-1] += "\\"
                step.append(_LOG + _chat(line))
        yield from step
    if number != len(record.steps):
        raise UmpireError(f"{record.path}: it changed while it was being checked; try again")


def _steps(path: Path) -> Iterator[list[str]]:
    """The commands of each step together, and all others one by one, without the lines of an earlier annotation."""
    step: list[str] = []
    for command in _commands(path):
        if step or not command.startswith(_OURS):
            step.append(command)
            if not (step[0].startswith(_LOG) and command.endswith("\\")):
                yield _without_old_lines(step)
                step = []
    if step:
        yield step


def _commands(path: Path) -> Iterator[str]:
    return (command for batch in stream.batches(path) for command in batch.split(stream.ESCAPE)[1:])


def _without_old_lines(step: list[str]) -> list[str]:
    while len(step) > 1 and step[-1].startswith(_LOG + _OURS):
        step = [*step[:-2], step[-2].rstrip("\\")]
    return step


def _chat(line: str) -> str:
    # VASSAL's chat is HTML, and a backslash at the end of a command would nest the next one.
    return _OURS + html.escape(printable(line), quote=False).replace("\\", "&#92;")
