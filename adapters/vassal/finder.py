"""Find the module that a save was made with."""

import os
import re
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from vassal_umpire.adapters.vassal.archive import metadata, reading
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.adapters.vassal.sequence import split
from vassal_umpire.adapters.vassal.stream import decoded, saved_with
from vassal_umpire.core.errors import UmpireError

SAVE_SUFFIXES = (".vsav", ".vlog", ".sav", ".log")


def find_module(save: Path) -> Path:
    """Look beside the save, one folder up, and among VASSAL's recent modules. The same version is preferred."""
    wanted = saved_with(save)
    folder = save.resolve().parent
    beside = _modules_in(folder) or _modules_in(folder.parent)
    if not wanted.get("name"):
        next(decoded(save), None)  # a file that is no save at all has its own error
        if len(beside) == 1:
            return beside[0]
        raise UmpireError(f"{save}: the file does not say which module made it. Give the module with --module FILE")
    same_name = []
    for path in dict.fromkeys((*beside, *_modules_in(folder.parent), *_recent_modules())):
        about = _identity(path)
        if about and game_title(about.get("name", "")) == game_title(wanted["name"]):
            if about.get("version") == wanted.get("version"):
                return path
            same_name.append(path)
    if same_name:
        return same_name[0]
    raise UmpireError(
        f"{save}: its module, '{wanted['name']}', is neither beside it nor among VASSAL's recent modules. "
        "Give it with --module FILE"
    )


def game_title(module_name: str) -> str:
    """A module's name without the version that some authors put in it."""
    unversioned = re.sub(r"\b(?:v|ver|version|rev)\.? ?\d[\w.]*|\b\d+\.\d[\w.]*|\bbeta\d*", "", module_name.casefold())
    return "".join(filter(str.isalnum, unversioned))


def saves_in(folder: Path) -> list[Path]:
    """The saves and logs in a folder, oldest first."""
    dated = []
    with reading(folder):
        for path in folder.iterdir():
            with suppress(FileNotFoundError):  # it may be renamed while we look
                if path.suffix.lower() in SAVE_SUFFIXES and not path.name.startswith("."):
                    dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated)]


def _modules_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() in (".vmod", ".mod"))
    except OSError:
        return []


def _identity(path: Path) -> dict[str, str]:
    try:
        with reading(path), zipfile.ZipFile(path) as archive:
            about = metadata(archive)
        if not about:
            module = open_module(path)
            about = {"name": module.name, "version": module.version}
    except UmpireError:
        return {}
    return about


def _recent_modules() -> Iterator[Path]:
    """From V_Global, a Java properties file (StandardConfig, ModuleManagerWindow)."""
    homes = {
        "win32": Path(os.environ.get("APPDATA", ""), "VASSAL"),
        "darwin": Path.home() / "Library/Application Support/VASSAL",
    }
    try:
        text = (homes.get(sys.platform, Path.home() / ".VASSAL") / "prefs/V_Global").read_text("latin-1")
    except OSError:
        return
    for value in re.findall(r"^(?:Recent)?Modules=(.*?)\r?$", text, re.MULTILINE):
        for entry in split(re.sub(r"\\(?:u([0-9a-fA-F]{4})|(.))", _unescape, value), ","):
            yield Path(split(entry, ";")[0])


def _unescape(match: re.Match[str]) -> str:
    return chr(int(match[1], 16)) if match[1] else match[2]
