"""What a player asks of `umpire init`: the files to read, and the settings to write."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from vassal_umpire.adapters import settings_file
from vassal_umpire.adapters.first_settings import relative
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.adapters.tables import read_table
from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.adapters.vassal.finder import SAVE_SUFFIXES, find_module
from vassal_umpire.adapters.vassal.module import Module, open_module
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Record
from vassal_umpire.core.pieces import Face, Position
from vassal_umpire.core.plugins import Registry
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.tables import Table


class GameChoice(NamedTuple):
    name: str
    is_a_guess: bool = False


class InitRequest:
    def __init__(
        self,
        config: Path,
        *,
        module: Path | None,
        save: Path | None,
        game: str | None,
        stacking: int | None,
        sheet: Path | None,
        columns: Sequence[str],
    ) -> None:
        if module and module.suffix.lower() in SAVE_SUFFIXES:
            module, save = save, module
        self.config = settings_file.named_in(config.parent, config.name) or config
        self.save, self.columns = save, columns
        self._game, self._stacking, self._sheet = game, stacking, sheet
        self.stored = _stored_settings(self.config)
        self.module = self._open_module(module)

    def record(self) -> Record:
        """The save, or an empty table if none is named."""
        if self.save:
            return Request((self.save,)).read(self.save, self.module)
        empty = Position({})
        return Record(self.module.path, empty, (), empty, Maps(self.module.atlas, {}))

    def values(self, registry: Registry) -> dict[str, Any]:
        """The settings that the player has asked for outright."""
        values: dict[str, Any] = {}
        if not self._stored_module():
            values["module"] = relative(self.module.path, self.stored.folder)
        if self._game:
            values["game"] = registry.game(self._game).name
        if self._stacking is not None:
            if self._stacking < 1:
                raise UmpireError("--stacking is a number of units, at least 1")
            values["stacking"] = {"regular": self._stacking}
        if self._sheet:
            values["counter-sheet"] = relative(self._sheet, self.stored.folder)
        return values

    @property
    def stated_game(self) -> str | None:
        stated = self._game or self.stored["game"]
        return str(stated) if stated else None

    def game(self, registry: Registry, guess: Callable[[Iterable[Face]], str]) -> GameChoice:
        """The one that is stated, else the one that the module is named for, else a guess from its counters."""
        if self.stated_game:
            return GameChoice(self.stated_game)
        if named := registry.game_of_module(self.module.name) or registry.game_of_module(self.module.path.stem):
            return GameChoice(named.name)
        return GameChoice(guess(self.module.palette.values()), is_a_guess=True)

    @property
    def is_about_the_sheet(self) -> bool:
        return bool(self._sheet or self.columns)

    def sheet_to_guess(self, has_fixed_columns: bool) -> Table | None:
        """The author's sheet, unless the game knows its columns."""
        if has_fixed_columns:
            if self.columns:
                raise UmpireError("this game knows the columns of its sheet; leave out --column")
            return None
        sheet = self._sheet or self.stored.file("counter-sheet")
        if not sheet:
            raise UmpireError("--column names a column of the sheet that --sheet FILE gives")
        return read_table(sheet)

    def settings(self, values: Mapping[str, Any]) -> Settings:
        """The stored ones with `values` on top. A section keeps its other keys."""
        merged = dict(values)
        for key, value in values.items():
            if isinstance(value, dict) and isinstance(self.stored[key], dict):
                merged[key] = self.stored[key] | value
        return self.stored.overridden(**merged)

    def check_command(self) -> str:
        config = "" if self._check_finds_the_settings() else f' --config "{self.config}"'
        return f'umpire check "{self.save or "YOUR-SAVE.vsav"}"{config}'

    def _check_finds_the_settings(self) -> bool:
        if not self.save:
            return self.config.name == settings_file.NAME
        found = settings_file.find_settings(self.save)
        return found is not None and found.samefile(self.config)

    def _stored_module(self) -> Path | None:
        path = self.stored.file("module")
        return path if path and path.is_file() else None

    def _open_module(self, named: Path | None) -> Module:
        path = named or self.stored.file("module") or (self.save and find_module(self.save))
        if not path:
            raise UmpireError("name the module: umpire init MODULE [SAVE]")
        module, stored = open_module(path), self._stored_module()
        if stored and open_module(stored).name != module.name:
            cause = "these are the settings of another module. Use a folder for each game"
            raise UmpireError(f"{self.stored.source}: {cause}")
        return module


def _stored_settings(path: Path) -> Settings:
    settings = settings_file.read_settings(path) if path.exists() else Settings(None, path)
    return settings.overridden()  # which tidies the keys
