"""The module, the boards and the files that one run of `umpire terrain` works with."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from vassal_umpire.adapters.inputs import Request
from vassal_umpire.adapters.tables import read_table
from vassal_umpire.adapters.vassal.atlas import Choice, Maps
from vassal_umpire.adapters.vassal.module import Module, open_module
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.settings import Setting, Settings
from vassal_umpire.core.tables import Row

_FILES = {"terrain": "terrain.csv", "learned": "terrain-learned.csv", "chart": "chart.csv"}


class TerrainNames(NamedTuple):
    """What the rules call things."""

    spell: Callable[[str], str]  # from a feature as typed to its one name
    stands_beside: Callable[[str], bool]  # whether it is a fact about a hex, such as its owner, and not its look
    hexsides: Collection[str]
    known: Collection[str]


class Workspace:
    def __init__(self, file: Path | None, config: Path | None = None, module: Path | None = None) -> None:
        """`file` is a module, or a save whose choice of boards counts."""
        if file and file.suffix.lower() in (".vmod", ".mod", ".zip"):
            file, module = None, file
        request = Request((file or Path(),), config, module)
        settings = request.settings()
        if module and not file and settings.path is None:
            settings = request._replace(files=(module,)).settings()
        settings = settings.validated([Setting(key, Path, "") for key in _FILES], lenient=True)
        self.roles = settings["roles"]
        self.game: str | None = settings["game"]
        self.notes: list[str] = []
        if file:
            self.module = request.open_module(settings)
            geography = request.read(file, self.module).geography
            assert isinstance(geography, Maps)
            self.maps = geography
        elif path := module or settings.file("module"):
            self.module = open_module(path)
            self.maps = Maps(self.module.atlas, self._largest_boards(self.module))
        else:
            raise UmpireError("no umpire.toml here names a module. Give a module or a save: umpire terrain FILE")
        self.own, self.learned, self.chart = (_table_path(settings, key) for key in _FILES)
        self.picture = settings.folder / "terrain-map.png"
        if self.learned.resolve() == self.own.resolve() or not _may_replace(self.learned):
            raise UmpireError(f"{self.learned}: not a learned table, so it is left alone. Set learned to another name")

    def _largest_boards(self, module: Module) -> dict[str, Choice]:
        """Where the module leaves the choice of board to each game, the largest stands in."""
        choices: dict[str, Choice] = {}
        for window in dict.fromkeys(module.atlas.windows.values()):
            if not window.default_choice:
                layouts = {name: module.atlas.layout(window, (name, "0", "0")) for name in window.boards}
                hexes = {name: sum(p.kind == "hex" for p in layout.places) for name, layout in layouts.items()}
                if any(hexes.values()):
                    largest = max(hexes, key=hexes.__getitem__)
                    choices[window.name] = (largest, "0", "0")
                    self.notes.append(
                        f"Using '{largest}', the largest of {len(hexes)} boards. Give a save to use its boards."
                    )
        return choices


def rows_of(path: Path, *columns: str) -> list[Row]:
    """The rows of a table that may not have been started."""
    table = read_table(path) if path.exists() else None
    return table.rows(*columns) if table and table.lines else []


def _table_path(settings: Settings, key: str) -> Path:
    path = settings.file(key) or settings.folder / _FILES[key]
    if path.suffix.lower() not in (".csv", ".tsv", ".txt"):  # the settings may be the opponent's
        raise settings.error(key, "must name a .csv file")
    return path


def _may_replace(path: Path) -> bool:
    lines = read_table(path).lines if path.exists() else []
    return not lines or any("confidence" in map(str.casefold, cells) for _, cells in lines)
