"""Reading text and writing files, safely."""

import os
from pathlib import Path

from vassal_umpire.core.errors import LockedFileError, UmpireError

MAX_TEXT_BYTES = 32 * 2**20


def cause(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "no such file"
    if isinstance(error, PermissionError):
        return "it is locked by another program, or you may not use it"
    return (error.strerror or str(error)).lower()


def file_error(path: Path, error: OSError) -> UmpireError:
    """Why a file could not be read, in one line."""
    kind = LockedFileError if isinstance(error, PermissionError) else UmpireError
    return kind(f"{path}: {cause(error)}")


def read_text(path: Path) -> str:
    """A settings file or table, as Notepad or a spreadsheet saved it."""
    from charset_normalizer import from_bytes

    try:
        with path.open("rb") as file:
            data = file.read(MAX_TEXT_BYTES + 1)
    except OSError as error:
        raise file_error(path, error) from None
    if len(data) > MAX_TEXT_BYTES:
        raise UmpireError(f"{path}: larger than the limit of {MAX_TEXT_BYTES // 2**20} MB for a table or settings file")
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    text = min(readings, key=lambda each: each.encoding == "cp1252", default=None)  # nearly any bytes are cp1252
    if text is None or "\0" in str(text):
        raise UmpireError(f"{path}: not a text file. Save a spreadsheet as CSV")
    return str(text)


def write_atomically(path: Path, data: str | bytes) -> None:
    """Replace a file whole or not at all, keeping its permissions."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        draft.replace(target)
    except OSError as error:
        why = f"there is no folder {path.parent}" if isinstance(error, FileNotFoundError) else cause(error)
        raise UmpireError(f"{path}: cannot write it: {why}") from None
    finally:
        if draft.exists():
            draft.unlink()
