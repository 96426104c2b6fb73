"""umpire.toml: finding it, reading it, and changing it with its comments kept."""

from collections.abc import Mapping
from pathlib import Path

from vassal_umpire.adapters.files import read_text, write_atomically
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.words import fold

NAME = "umpire.toml"


def find_settings(near: Path) -> Path | None:
    """The nearest settings file at or above a file or folder."""
    folder = near if near.is_dir() else near.parent
    for each in (folder, *folder.resolve().parents):
        if (each / NAME).is_file():
            return each / NAME
    return None


def read_settings(path: Path) -> Settings:
    import tomllib

    text = read_text(path)
    try:
        return Settings(tomllib.loads(text), path)
    except RecursionError:
        raise UmpireError(f"{path}: it is nested too deeply") from None
    except ValueError as error:
        hint = ". Write a Windows path with / or in 'single quotes'" if "\\" in text else ""
        hint = hint or (". Use straight quotes" if "\u201c" in text else "")
        raise UmpireError(f"{path}: not valid TOML: {error}{hint}") from None


def update_settings(path: Path, values: Mapping[str, object]) -> None:
    """Set dotted keys, leaving the rest of the file as it is."""
    import tomlkit

    if path.exists():
        read_settings(path)
    document = tomlkit.parse(read_text(path) if path.exists() else "")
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
