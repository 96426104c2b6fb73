"""The files that `umpire init` writes."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from vassal_umpire.adapters import first_settings, launcher
from vassal_umpire.adapters.game_folder import GameFolder
from vassal_umpire.core.case import Case
from vassal_umpire.core.plugins import Registry


class InitFiles:
    def __init__(self, config: Path, case: Case) -> None:
        self._config, self._case = config, case
        self._folder = GameFolder()

    @property
    def done(self) -> Sequence[str]:
        """A line for each file."""
        return self._folder.done

    def write_settings(self, values: Mapping[str, object], notes: str, registry: Registry) -> None:
        if self._config.exists():
            self._folder.amend(self._config, values)
        else:
            text = first_settings.settings_text(self._case, (game.name for game in registry.games), values, notes)
            self._folder.start(self._config, text, "the settings")

    def write_roster(self, columns: Sequence[str], rows: Sequence[Mapping[str, str]]) -> None:
        self._folder.extend(self._table("roster"), columns, rows, "fill in what the counters do not say")

    def write_charts(self, charts: Mapping[str, Sequence[Sequence[str]]]) -> None:
        for setting, rows in charts.items():
            self._folder.start(self._table(setting), rows, "copy the blank cells from your game's charts")

    def write_launcher(self) -> None:
        self._folder.start(self._config.with_name(launcher.NAME), launcher.script(self._config.name), "for Windows")

    def _table(self, setting: str) -> Path:
        settings = self._case.settings
        return settings.file(setting) or settings.folder / f"{setting}.csv"
