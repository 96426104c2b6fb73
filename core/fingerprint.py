"""Everything besides the play that a verdict turns on, in a form that two players can compare."""

import tokenize
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path

from vassal_umpire import __version__
from vassal_umpire.core.case import Case
from vassal_umpire.core.plugins import Loaded, Registry
from vassal_umpire.core.rulings import Rulings, digest
from vassal_umpire.core.settings import CORE_SETTINGS, Setting
from vassal_umpire.core.table_content import content, plain
from vassal_umpire.core.tables import Table
from vassal_umpire.core.words import fold

RULES_IN_PLAY = "the rules in play"
RULINGS = "the rulings"
_COVERED_BY_THEIR_EFFECT = ("game", "enable", "disable")
_DATA = (".toml", ".csv")


def terms_of(case: Case, registry: Registry, rulings: Rulings) -> dict[str, str]:
    """A digest of each part, by the name that a player knows it by."""
    parts: dict[str, object] = {
        "the version of the umpire": __version__,
        "the module": case.module.checksum,
        "the game": case.game,
        RULES_IN_PLAY: sorted(case.plugins),
        RULINGS: sorted((id, bool(ruling.reason)) for id, ruling in rulings.by_id.items()),
        "the side that --as shows": sorted({fold(record.viewer) for record in case.records if record.viewer}),
    }
    for name in case.plugins:
        if files := [*_source(registry.plugins[name]), *_shipped(registry.plugins[name], case.game)]:
            parts[f"the files of the plugin {name}"] = files
    for setting in _settings_of_the_game(case, registry):
        stated, default = (_value(setting, value) for value in (case.settings[setting.key], setting.default))
        if stated != default:
            parts[f"the setting {setting.key}"] = stated
    for key, table in case.tables_read.items():
        if rows := content(table, _renamed_columns(case) if key == "counter-sheet" else {}):
            parts[f"the {key} table"] = rows
    return {name: digest(part) for name, part in parts.items()}


def _settings_of_the_game(case: Case, registry: Registry) -> list[Setting]:
    """Also those of its rules that are off, since one rule may read another's. A file counts by what it holds."""
    plugins = [*registry.available(registry.game(case.game)), *(registry.plugins[name].about for name in case.plugins)]
    declared = (*CORE_SETTINGS, *(setting for plugin in plugins for setting in plugin.settings))
    return [each for each in declared if each.kind is not Path and each.key not in _COVERED_BY_THEIR_EFFECT]


def _value(setting: Setting, value: object) -> object:
    if setting.choices and isinstance(value, list | tuple):
        value = sorted(set(value))
    return None if value == {} else _plain_value(value)


def _plain_value(value: object) -> object:
    if isinstance(value, Mapping):
        return sorted(((plain(str(key)), _plain_value(each)) for key, each in value.items()), key=repr)
    if isinstance(value, list | tuple):
        return [_plain_value(each) for each in value]
    return value if value is None else plain(str(value))


def _renamed_columns(case: Case) -> dict[str, str]:
    columns = (case.settings["columns"] or {}).items()
    listed = ((column, stated if isinstance(stated, list) else [stated]) for column, stated in columns)
    return {fold(str(heading)): fold(column) for column, headings in listed for heading in headings}


def _is_built_in(plugin: Loaded) -> bool:
    return getattr(plugin.code, "__name__", "").startswith("vassal_umpire.")


def _source(plugin: Loaded) -> list[str]:
    """The lines of a plugin that the umpire's version does not vouch for, without comments or blank lines."""
    name = getattr(plugin.code, "__file__", None) or ""
    if _is_built_in(plugin) or not name.endswith(".py"):
        return []
    try:
        with tokenize.open(name) as file:
            lines = file.readlines()
        tokens = list(tokenize.generate_tokens(iter(lines).__next__))
    except (OSError, SyntaxError, ValueError, tokenize.TokenError):  # it has changed since it was loaded
        return ["unreadable"]
    for row, column in (token.start for token in tokens if token.type == tokenize.COMMENT):
        lines[row - 1] = lines[row - 1][:column]
    return [line.rstrip() for line in lines if line.strip()]


def _shipped(plugin: Loaded, game: str) -> list[tuple[str, object]]:
    """The game file and tables that come with a plugin. A player may add or edit these in his own copy."""
    return [(path.name, _data(path)) for folder in _folders(plugin, game) for path in _data_files(folder)]


def _folders(plugin: Loaded, game: str) -> Iterator[Path]:
    if plugin.about.games and (game_file := getattr(plugin.code, "game_file", None)):
        yield from game_file(game).folders
    elif _is_built_in(plugin) and (name := getattr(plugin.code, "__file__", None)):
        yield from (Path(name).parent, Path(name).with_name("data"))


def _data_files(folder: Path) -> list[Path]:
    return sorted((path for path in folder.glob("*") if path.suffix in _DATA), key=lambda path: path.name)


def _data(path: Path) -> object:
    """The order of a game file's keys may matter, so it is kept."""
    try:
        return tomllib.loads(path.read_text("utf-8-sig")) if path.suffix == ".toml" else content(Table.shipped(path))
    except (OSError, ValueError):  # then no rule has read it
        return None
