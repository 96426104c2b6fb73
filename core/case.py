"""Everything that a plugin is given to judge."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import pluggy

from vassal_umpire.core.errors import PluginError, UmpireError
from vassal_umpire.core.events import Catalogue, Record
from vassal_umpire.core.findings import Coverage
from vassal_umpire.core.places import Gazetteer, Place
from vassal_umpire.core.play import Play, join
from vassal_umpire.core.roles import Roles
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.tables import Table

T = TypeVar("T")


class Evidence:
    """The files, read. It can be judged again under other settings."""

    def __init__(
        self,
        module: Catalogue,
        records: Sequence[Record],
        read_table: Callable[[Path], Table],
        notes: Sequence[str] = (),
    ) -> None:
        self.module = module
        self.records = records
        self.read_table = read_table
        self.notes = notes

    @cached_property
    def play(self) -> Play:
        return join(self.records)


class Case:
    def __init__(
        self, evidence: Evidence, game: str, settings: Settings, manager: pluggy.PluginManager, plugins: Sequence[str]
    ) -> None:
        self.module = evidence.module
        self.records = evidence.records
        self.play = evidence.play
        self.geography = evidence.records[-1].geography
        self.game = game
        self.settings = settings
        self.plugins = tuple(plugins)  # in play, in order of precedence
        self.coverage = Coverage()
        self.roles = Roles(self.geography, settings["roles"])
        self.tables_read: dict[str, Table] = {}
        self._read_table = evidence.read_table
        self._manager = manager
        self._implementations: dict[str, list[pluggy.HookImpl]] = {}
        self._shared: dict[object, Any] = {}

    def shared(self, compute: Callable[["Case"], T]) -> T:
        """`compute(case)`, worked out once for all the plugins that ask."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        result: T = self._shared[compute]
        return result

    def table(self, setting: str, default: str = "") -> Table | None:
        """The table that a setting names, or else the file called `default` beside the settings, if there is one."""
        path = self.settings.file(setting)
        if path is None and default and (self.settings.folder / default).is_file():
            path = self.settings.folder / default
        if path and setting not in self.tables_read:
            self.tables_read[setting] = self._read_table(path)
        return self.tables_read.get(setting)

    @cached_property
    def gazetteer(self) -> Gazetteer:
        """The places of the maps in play, by name."""
        maps = [name for name in self.geography.maps if self.roles.of_map(name) == "play"]
        return Gazetteer(place for name in maps for place in self.geography.places(name))

    def place(self, name: str) -> Place:
        found = self.gazetteer.find(name)
        if len(found) > 1:
            sheets = " or ".join(self.gazetteer.unique_name(place) for place in found[:4])
            raise UmpireError(f"'{name}' names more than one place; write {sheets}")
        if not found:
            raise UmpireError(f"the map has no place called '{name}'")
        return found[0]

    def decide(self, decision: str, value: T, **facts: object) -> T:
        """Offer the standard answer to each plugin that overrides a decision. The last has the last word."""
        for implementation in self.implementations(decision):
            answer = self.call(implementation, value=value, **facts)
            if answer is not None:
                value = answer
        return value

    def ask(self, hook: str, **facts: object) -> Any:
        """The first answer that any plugin gives."""
        answers = (self.call(implementation, **facts) for implementation in reversed(self.implementations(hook)))
        return next((answer for answer in answers if answer is not None), None)

    def overrides_decisions(self, plugin: str) -> bool:
        callers = self._manager.get_hookcallers(self._manager.get_plugin(plugin)) or ()
        return any(not caller.name.startswith("umpire_") for caller in callers)

    def implementations(self, hook: str) -> list[pluggy.HookImpl]:
        if hook not in self._implementations:
            found = getattr(self._manager.hook, hook).get_hookimpls()
            self._implementations[hook] = sorted(found, key=lambda each: self.plugins.index(each.plugin_name))
        return self._implementations[hook]

    def call(self, implementation: pluggy.HookImpl, **facts: object) -> Any:
        """Run one plugin's function, so that a crash can be laid at its door."""
        facts["case"] = self
        try:
            answer = implementation.function(*[facts[name] for name in implementation.argnames])
            return list(answer) if isinstance(answer, Iterator) else answer
        except (UmpireError, PluginError):
            raise
        except (Exception, SystemExit) as error:
            raise PluginError(implementation.plugin_name, error) from error
