"""The rule reference. Each page is its plugin's docstring, in the terminal and in the docs alike."""

import json
from collections.abc import Iterable, Sequence

from vassal_umpire.core.errors import unknown
from vassal_umpire.core.plugins import Loaded, Registry
from vassal_umpire.core.settings import CORE_SETTINGS, Setting
from vassal_umpire.core.words import fold


def find(registry: Registry, name: str) -> list[Loaded]:
    """The plugin of that name, else those that have such a rule or game."""
    plugins = _ordered(registry.plugins.values())
    names = {plugin.about.name: _rules_and_games(plugin) for plugin in plugins}
    found = [p for p in plugins if fold(p.about.name) == fold(name)]
    found = found or [p for p in plugins if fold(name) in map(fold, names[p.about.name])]
    if not found:
        raise unknown("plugin, rule or game", name, [*registry.plugins, *(n for each in names.values() for n in each)])
    return found


def _rules_and_games(plugin: Loaded) -> list[str]:
    names = list(plugin.about.rules)
    for game in plugin.about.games:
        names += [game.name, *game.aliases]
    return names


def index(registry: Registry) -> str:
    lines = ["Games (--game NAME)"]
    for game in registry.games:
        lines.append(f"  {game.name:22}{game.title}" + (f"; also {', '.join(game.aliases)}" if game.aliases else ""))
    for title, default in (("On by default (--disable NAME)", True), ("Off by default (--enable NAME)", False)):
        chosen = [p for p in _ordered(registry.plugins.values()) if p.about.default == default and not p.about.games]
        lines += ["", title, *(f"  {p.about.name:22}{p.summary}" for p in chosen)]
    if registry.broken:
        lines += ["", "Could not be loaded", *(f"  {name:22}{why}" for name, why in registry.broken.items())]
    return "\n".join([*lines, "", "umpire rules NAME explains a plugin, rule or game."])


def page(plugin: Loaded) -> str:
    about = plugin.about
    facts = [
        "Comes with its games." if about.games else f"{'On' if about.default else 'Off'} by default.",
        f"Findings: {_code(about.rules)}." if about.rules else "",
        f"Changes {_code(about.needs)}." if about.needs else "",
        f"Excludes {_code(about.conflicts)}." if about.conflicts else "",
    ]
    parts = [f"## {about.name}", plugin.manual, " ".join(filter(None, facts)), _settings(about.settings)]
    return "\n\n".join(filter(None, parts))


def reference(registry: Registry) -> str:
    plugins = _ordered(registry.plugins.values())
    intro = "`umpire rules NAME` prints the same pages. `umpire rules --format markdown` writes this file."
    contents = " · ".join(f"[{p.about.name}](#{p.about.name})" for p in plugins)
    shared = ["## Settings for any game", _settings(CORE_SETTINGS)]
    return "\n\n".join(["# Rule reference", intro, contents, *shared, *map(page, plugins)])


def as_json(registry: Registry, plugins: Iterable[Loaded]) -> str:
    fields = ("name", "rules", "family", "default", "conflicts")
    listed = [{**{key: getattr(p.about, key) for key in fields}, "manual": p.manual} for p in _ordered(plugins)]
    games = [game._asdict() for game in registry.games]
    return json.dumps({"schema": 1, "games": games, "plugins": listed, "broken": registry.broken}, indent=1)


def _ordered(plugins: Iterable[Loaded]) -> list[Loaded]:
    return sorted(
        plugins, key=lambda p: (p.about.family or p.about.name, not p.about.games, not p.about.default, p.about.name)
    )


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _settings(settings: Sequence[Setting]) -> str:
    return "\n".join(
        f"- `{setting.key}`: {setting.help}"
        + (f" One of {_code(setting.choices)}." if setting.choices and setting.kind is str else "")
        for setting in settings
    )
