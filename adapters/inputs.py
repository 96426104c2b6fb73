"""What a player asks for, and the settings, module and records that it names."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from vassal_umpire.adapters.own_files import candidate_settings, module_for
from vassal_umpire.adapters.settings_file import find_settings, read_settings
from vassal_umpire.adapters.vassal.finder import game_title
from vassal_umpire.adapters.vassal.module import Module, open_module
from vassal_umpire.adapters.vassal.replay import read_record
from vassal_umpire.adapters.vassal.stream import saved_with
from vassal_umpire.core.errors import UmpireError, unknown
from vassal_umpire.core.events import Record
from vassal_umpire.core.pieces import Belongs
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.words import fold


class Request(NamedTuple):
    files: tuple[Path, ...]
    config: Path | None = None
    module: Path | None = None
    game: str | None = None
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()
    plugins: tuple[Path, ...] = ()
    viewer: str | None = None  # the side whose concealed pieces are shown
    values: Mapping[str, object] = {}  # other settings given on the command line

    def settings(self) -> Settings:
        first = self.files[0]
        path = self.config or find_settings(first) or next(reversed(self.candidates()), None)
        stored = read_settings(path) if path else Settings(folder=first if first.is_dir() else first.parent)
        return stored.overridden(self.enable, self.disable, game=self.game, **self.values)

    def candidates(self) -> list[Path]:
        """The settings files that may be meant, the likeliest to be the player's own last."""
        return [self.config] if self.config else candidate_settings(self.files, self.module)

    def open_module(self, settings: Settings) -> Module:
        return open_module(self.module or settings.file("module") or module_for(self.files[0], settings))

    def read(self, path: Path, module: Module, belongs: Belongs | None = None) -> Record:
        name = saved_with(path).get("name")
        if name and game_title(name) != game_title(module.name):
            raise UmpireError(f"{path}: it is a game of '{name}', but the module {module.path} is '{module.name}'")
        record = read_record(path, module, self.viewer, belongs)
        if not name and record.on_missing_maps > len(record.end.pieces):
            raise UmpireError(f"{path}: it is a game of another module than '{module.name}', which lacks its maps")
        sides = {*module.catalogue.sides, *record.sides}
        if self.viewer and sides and fold(self.viewer) not in map(fold, sides):
            raise unknown("side", self.viewer, sides, str(path))
        return record


def version_notes(module: Module, records: list[Record]) -> list[str]:
    versions = {record.module_version: record.path.name for record in reversed(records)}
    return [
        f"{name} was made with version {version} of the module, and was read with version {module.version}."
        for version, name in versions.items()
        if version and version != module.version
    ]
