"""umpire.toml: finding it, reading it, and changing it with its comments kept."""

import re
from collections.abc import Mapping
from pathlib import Path

from vassal_umpire.adapters.files import read_text, write_atomically
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.words import fold

NAME = "umpire.toml"
_HINTS = (
    (r"\\", "Write a Windows path with / or in 'single quotes'"),
    ("[\u201c\u201d\u201e\u2018\u2019]", "Use straight quotes"),
    ("overwrite|twice", "A setting or section is there twice"),
    (r"= *(?i:true|false)\b", "Write true and false in small letters"),
    (r"= *\d+,\d", "Write a decimal with a point"),
    ("Invalid value", 'Put text in quotes, as in game = "second-front"'),
)


def find_settings(near: Path) -> Path | None:
    """The nearest settings file at or above a file or folder."""
    return next(iter(settings_above(near)), None)


def settings_above(near: Path) -> list[Path]:
    """All those at or above a file or folder, nearest first."""
    folder = near if near.is_dir() else near.parent
    return [path for each in (folder, *folder.resolve().parents) for path in _spellings(each, NAME)]


def named_in(folder: Path, name: str = NAME) -> Path | None:
    return next(iter(_spellings(folder, name)), None)


def _spellings(folder: Path, name: str) -> list[Path]:
    """Notepad may add .txt to the name, and Windows hides it."""
    return [path for path in (folder / name, folder / f"{name}.txt") if path.is_file()]


def read_settings(path: Path) -> Settings:
    import tomllib

    text = _read(path)
    try:
        return Settings(tomllib.loads(text), path)
    except RecursionError:
        raise UmpireError(f"{path}: it is nested too deeply") from None
    except ValueError as error:
        raise UmpireError(f"{path}: not valid TOML: {error}{_hint(text, str(error))}") from None


def _read(path: Path) -> str:
    """Text pasted from a web page or an e-mail brings no-break spaces with it."""
    return re.sub(r"\r(?!\n)", "\n", read_text(path).replace("\xa0", " "))


def _hint(text: str, error: str) -> str:
    number = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(number[1]) - 1] if number else text.rstrip().rpartition("\n")[2]
    return next((f". {hint}" for pattern, hint in _HINTS if re.search(pattern, f"{error}: {line}")), "")


def update_settings(path: Path, values: Mapping[str, object]) -> None:
    """Set dotted keys, leaving the rest of the file as it is."""
    import tomlkit

    if path.exists():
        read_settings(path)
    document = tomlkit.parse(_read(path) if path.exists() else "")
    for dotted, value in values.items():
        section: dict[str, object] = document
        *above, last = dotted.split(".")
        for name in above:
            inner = section.setdefault(_as_written(section, name), {})
            if not isinstance(inner, dict):
                raise UmpireError(f"{path}: {name} must be a section")
            section = inner
        section[_as_written(section, last)] = value
    write_atomically(path, tomlkit.dumps(document))


def _as_written(section: Mapping[str, object], name: str) -> str:
    return next((key for key in section if fold(key) == fold(name)), name)
