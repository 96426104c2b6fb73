"""Settings: what umpire.toml and the command line say, checked against what the plugins declare."""

from collections.abc import Iterable, Mapping
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from vassal_umpire.core.errors import UmpireError, unknown
from vassal_umpire.core.tables import read_number
from vassal_umpire.core.words import fold, printable

_LARGEST_NUMBER = 10**9
_KIND_NAMES = {
    str: "text in quotes",
    Path: "a file name in quotes",
    bool: "true or false",
    float: "a number, zero or more",
    list: "a list in [ ]",
    dict: "a section of its own, with one name = value to a line",
}


class Setting(NamedTuple):
    key: str  # dotted for a key within a section: 'stacking.edition'
    kind: type  # str, Path, bool, float, list, dict, or object if the plugin checks the value itself
    help: str
    default: object = None
    choices: tuple[str, ...] = ()


CORE_SETTINGS = (
    Setting("module", Path, "The VASSAL module. Without it, the module is found by the name in the save."),
    Setting("game", str, "The game whose rules apply."),
    Setting("enable", list, "Plugins to switch on.", ()),
    Setting("disable", list, "Plugins to switch off.", ()),
    Setting("rulings", Path, "The findings that the players have accepted. rulings.csv by default."),
    Setting("roles", dict, "For a map or zone by name: play, box or dead.", {}, ("play", "box", "dead")),
    Setting("links", dict, "For a holding box by name: the marker in whose hex its units stand.", {}),
    Setting("turn", str, "The turn that the first file starts in, such as Jun II 41."),
    Setting("side", str, "The side whose player turn the first file starts in."),
    Setting("phase", str, "The phase that the first file starts in."),
)


class Settings:
    def __init__(
        self, values: Mapping[str, Any] | None = None, path: Path | None = None, folder: Path = Path()
    ) -> None:
        self.values = dict(values or {})
        self.path = path
        self.folder = path.parent if path else folder  # that file names are relative to
        self._defaults: dict[str, object] = {}

    def __getitem__(self, key: str) -> Any:
        return self.values[key] if key in self.values else self._defaults.get(key)

    @property
    def source(self) -> str:
        return str(self.path or "settings")

    def file(self, key: str) -> Path | None:
        name = self[key]
        if not isinstance(name, str | Path):
            return None
        text = str(name).replace("\\", "/")
        if printable(text) != text:
            raise self.error(key, "has a \\ that is read as a code. Write a path with / or in 'single quotes'")
        # Windows logs in to any server that a path names, and the settings may be the opponent's.
        if isinstance(name, str) and text.startswith("//"):
            raise self.error(key, "may not be a network path; copy the file here, or map the drive")
        return self.folder / text

    def error(self, key: str, cause: str) -> UmpireError:
        return UmpireError(f"{self.source}: {key} {cause}")

    def overridden(self, enable: Iterable[str] = (), disable: Iterable[str] = (), **values: object) -> "Settings":
        """These settings with the command line's, or the live screen's, on top."""
        merged = {_tidy(key): value for key, value in self.values.items()}
        merged |= {key: value for key, value in values.items() if value is not None}
        on, off = _names(enable), _names(disable)
        if both := set(on) & set(off):
            raise UmpireError(f"{min(both)} is both enabled and disabled")
        merged["enable"] = [name for name in _names(merged.get("enable", ())) if name not in off] + on
        merged["disable"] = [name for name in _names(merged.get("disable", ())) if name not in on] + off
        return Settings(merged, self.path, self.folder)

    def with_value(self, key: str, value: object) -> "Settings":
        changed = copy(self)
        changed.values = self.values | {key: value}
        return changed

    def validated(self, declared: Iterable[Setting], lenient: bool = False) -> "Settings":
        """With sections flattened to dotted keys, and each value of its declared kind."""
        known = {setting.key: setting for setting in (*CORE_SETTINGS, *declared)}
        result = Settings(None, self.path, self.folder)
        result._defaults = {key: setting.default for key, setting in known.items()}
        pending = [(_tidy(key), value) for key, value in self.values.items()]
        for key, value in pending:  # which grows as sections are opened
            if key in result.values:
                raise self.error(key, "is given twice")
            if key in known:
                result.values[key] = self._convert(known[key], value)
            elif isinstance(value, dict) and _keys_within(key, known):
                pending += [(f"{key}.{_tidy(name)}", inner) for name, inner in value.items()]
            elif misplaced := self._misplaced(key, known):
                raise misplaced
            elif not lenient:
                raise unknown("setting", key, {*known, *(name.partition(".")[0] for name in known)}, self.source)
        return result

    def _misplaced(self, key: str, known: Mapping[str, Setting]) -> UmpireError | None:
        """The error for an undeclared key that no missing plugin could explain."""
        if within := _keys_within(key, known):
            return self.error(key, f"is a section. Set one of: {', '.join(within)}")
        if key in ("plugin", "plugins"):
            return self.error(key, "is not a setting: a settings file never loads code. Use enable, or --plugin FILE")
        if "." in key and (bare := key.rpartition(".")[2]) in known:
            return self.error(bare, "belongs at the top of the file, above the first [section]")
        return None

    def choose(self, key: str, value: object, choices: Iterable[str]) -> str:
        """The choice that a value names, however it is typed."""
        by_folded = {fold(choice): choice for choice in choices}
        if fold(str(value)) not in by_folded:
            raise unknown(f"value for {key}", str(value), by_folded.values(), self.source)
        return by_folded[fold(str(value))]

    def number(self, key: str, value: object) -> float:
        value = read_number(value) if isinstance(value, str) else value
        if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < _LARGEST_NUMBER:
            raise self.error(key, f"must be {_KIND_NAMES[float]}")
        return value

    def _convert(self, setting: Setting, value: object) -> object:
        kind = setting.kind
        if kind is float:
            return self.number(setting.key, value)
        if kind is list and isinstance(value, str):
            value = [part.strip() for part in value.split(",")]
        if not isinstance(value, (str, Path) if kind is Path else kind):
            raise self.error(setting.key, f"must be {_KIND_NAMES[kind]}")
        if not setting.choices:
            return value
        if isinstance(value, dict):
            return {name: self.choose(f"{setting.key}.{name}", each, setting.choices) for name, each in value.items()}
        if isinstance(value, list):
            return [self.choose(setting.key, each, setting.choices) for each in value]
        return self.choose(setting.key, value, setting.choices)


def _keys_within(section: str, known: Iterable[str]) -> list[str]:
    return [key for key in known if key.startswith(section + ".")]


def _tidy(name: object) -> str:
    return fold(str(name)).replace(" ", "-")


def _names(names: object) -> list[str]:
    listed = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return [_tidy(part) for name in listed for part in str(name).split(",") if part.strip()]
