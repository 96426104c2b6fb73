"""Finding plugins, and choosing the ones that a game plays with."""

import importlib.util
import inspect
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from importlib.metadata import entry_points
from pathlib import Path
from typing import NamedTuple

import pluggy

from vassal_umpire.core import hookspecs
from vassal_umpire.core.errors import UmpireError, describe, unknown
from vassal_umpire.core.settings import Setting, Settings
from vassal_umpire.core.words import fold

API_VERSION = 1


class Game(NamedTuple):
    name: str
    title: str
    aliases: tuple[str, ...] = ()
    without: tuple[str, ...] = ()  # plugins of its family that are off by default in this game


class Plugin(NamedTuple):
    """What a plugin module says of itself, as its PLUGIN. Its docstring is its manual page."""

    name: str
    rules: tuple[str, ...] = ()  # that its findings carry
    family: str | None = None  # the plugin that provides its games, or their engine; None for any game
    default: bool = False
    settings: tuple[Setting, ...] = ()
    conflicts: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # plugins whose decisions it overrides
    after: tuple[str, ...] = ()  # plugins over which it has the last word
    games: tuple[Game, ...] = ()
    decisions: object = None  # a module of hookspecs for other plugins to implement, or a tuple of them
    api: int = API_VERSION
    engine: str = ""  # that its games run on
    migration: Callable[[Settings], tuple[Settings, str] | None] | None = None  # of an earlier release's, with a note


class Loaded(NamedTuple):
    about: Plugin
    code: object

    @property
    def manual(self) -> str:
        return inspect.cleandoc(self.code.__doc__ or "") or "It has no description."

    @property
    def summary(self) -> str:
        return self.manual.partition("\n")[0]


ANY_MODULE = Game("none", "Any module: only the checks on e-mail play")


class Registry:
    def __init__(self) -> None:
        self.plugins: dict[str, Loaded] = {}
        self.broken: dict[str, str] = {}  # name, and why it could not be loaded

    @classmethod
    def discover(cls, files: Iterable[Path] = ()) -> "Registry":
        """The installed plugins, and those in `files`, which are on unless disabled."""
        registry = cls()
        for point in entry_points(group=hookspecs.PROJECT):
            registry.load(point.name, point.load)
        for path in files:
            if not path.is_file():
                raise UmpireError(f"{path}: no such plugin file")
            registry.load(fold(path.stem).replace(" ", "-"), partial(_import_file, path), switched_on=True)
        return registry

    def load(self, name: str, loader: Callable[[], object], switched_on: bool = False) -> None:
        try:
            code = loader()
            about: Plugin = getattr(code, "PLUGIN", Plugin(name))
            if about.api != API_VERSION:
                raise ImportError(f"it is written for plugin API {about.api}, and this umpire has {API_VERSION}")
        except (Exception, SystemExit) as error:
            self.broken[name] = describe(error)
            return
        if about.name in self.plugins and self.plugins[about.name].code is not code:
            raise UmpireError(f"two plugins are called '{about.name}'; rename or uninstall one")
        self.plugins[about.name] = Loaded(about._replace(default=True) if switched_on else about, code)

    @property
    def games(self) -> dict[Game, str | None]:
        """Each game, and the plugin that provides it."""
        provided = {game: name for name, plugin in sorted(self.plugins.items()) for game in plugin.about.games}
        return {**provided, ANY_MODULE: None}

    @property
    def settings(self) -> list[Setting]:
        return [setting for _, plugin in sorted(self.plugins.items()) for setting in plugin.about.settings]

    def game(self, name: str, where: str = "") -> Game:
        spellings = {fold(word): game for game in self.games for word in (game.name, game.title, *game.aliases)}
        if fold(name) not in spellings:
            if self.broken:
                plugin, why = next(iter(self.broken.items()))
                raise UmpireError(f"unknown game '{name}', and the plugin {plugin} could not be loaded: {why}")
            raise unknown("game", name, (word for game in self.games for word in (game.name, *game.aliases)), where)
        return spellings[fold(name)]

    def game_of_module(self, module_name: str) -> Game | None:
        """The one game that a module is named after."""
        words = f" {fold(module_name)} "
        named = {g for g in self.games for n in (g.name, *g.aliases) if "-" in n and f" {fold(n)} " in words}
        return named.pop() if len(named) == 1 else None

    def available(self, game: Game) -> list[Plugin]:
        """The plugins that can be switched on and off in a game."""
        provider = self.games[game]
        families = (None, provider, self.plugins[provider].about.engine if provider else None)
        abouts = (plugin.about for _, plugin in sorted(self.plugins.items()))
        return [about for about in abouts if about.family in families and not about.games]

    def choose(self, game: Game, settings: Settings) -> list[Loaded]:
        """The plugins in play, in an order that does not depend on how they were found."""
        enable, disable = set(settings["enable"]), set(settings["disable"])
        if misspelt := (enable | disable) - self.plugins.keys() - self.broken.keys():
            raise unknown("plugin", min(misspelt), self.plugins)
        if both := enable & disable:
            raise settings.error(min(both), "is both enabled and disabled")
        available = {about.name: about for about in self.available(game)}
        provider = self.games[game]
        if foreign := enable & self.plugins.keys() - available.keys() - {provider}:
            raise UmpireError(f"the plugin {min(foreign)} does not belong to the game {game.name}")
        defaults = {name for name, about in available.items() if about.default and name not in game.without}
        names = (defaults | enable & available.keys()) - disable | ({provider} if provider else set())
        self._check_company(names)
        return self._in_precedence(names, provider)

    def _check_company(self, names: set[str]) -> None:
        for name in sorted(names):
            about = self.plugins[name].about
            if rivals := names.intersection(about.conflicts):
                raise UmpireError(f"the plugins {name} and {min(rivals)} exclude each other; disable one")
            if absent := set(about.needs) - names:
                raise UmpireError(f"the plugin {name} changes {min(absent)}, which is not in play; enable it too")

    def _in_precedence(self, names: set[str], provider: str | None) -> list[Loaded]:
        def waits_for(about: Plugin) -> set[str | None]:
            return {*about.after, *about.needs, provider if about.family else None}

        ordered: dict[str, Loaded] = {}
        while waiting := sorted(names - ordered.keys()):
            ready = [name for name in waiting if waits_for(self.plugins[name].about).isdisjoint(waiting)]
            if not ready:
                raise UmpireError(f"the plugins {' and '.join(waiting)} each ask for the last word over another")
            ordered |= {name: self.plugins[name] for name in ready}
        return list(ordered.values())


def manager_for(plugins: Sequence[Loaded]) -> tuple[pluggy.PluginManager, Mapping[str, str]]:
    """A manager with the plugins registered, and the ones that pluggy refused."""
    manager = pluggy.PluginManager(hookspecs.PROJECT)
    manager.add_hookspecs(hookspecs)
    for plugin in plugins:
        decisions = plugin.about.decisions or ()
        for module in decisions if isinstance(decisions, tuple) else (decisions,):
            manager.add_hookspecs(module)
    refused = {}
    for about, code in plugins:
        try:
            manager.register(code, about.name)
            manager.check_pending()
            if not manager.get_hookcallers(code) and not about.games:
                raise ImportError("it has no function marked @hookimpl")
        except (pluggy.PluginValidationError, ImportError) as error:
            refused[about.name] = " ".join(str(error).split())
            manager.unregister(name=about.name)
    return manager, refused


def _import_file(path: Path) -> object:
    spec = importlib.util.spec_from_file_location(f"umpire_plugin_{path.stem}", path)
    if spec is None or spec.loader is None:
        raise ImportError("it is not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
