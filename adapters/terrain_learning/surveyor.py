"""One run of `umpire terrain`: record what the player says, learn the rest, and draw it."""

from collections.abc import Callable, Iterator, Sequence

from vassal_umpire.adapters.files import write_atomically
from vassal_umpire.adapters.tables import write_table
from vassal_umpire.adapters.terrain_learning.confirming import confirm
from vassal_umpire.adapters.terrain_learning.drawing import draw
from vassal_umpire.adapters.terrain_learning.examples import COLUMNS, Examples
from vassal_umpire.adapters.terrain_learning.learning import learn
from vassal_umpire.adapters.terrain_learning.report import report
from vassal_umpire.adapters.terrain_learning.sheet import Sheet
from vassal_umpire.adapters.terrain_learning.workspace import TerrainNames, Workspace
from vassal_umpire.core.words import count


class Surveyor:
    """Each step returns what to tell the player."""

    def __init__(self, workspace: Workspace, words: TerrainNames, progress: Callable[[str], None]) -> None:
        self._workspace = workspace
        self._words = words
        self._progress = progress
        progress("Reading the map")
        self._sheet = Sheet(workspace.module, workspace.maps, workspace.roles)
        self.notes = [*workspace.notes, *self._sheet.notes]

    def name(self, namings: Sequence[Sequence[str]]) -> str:
        return f"Added {count(self._examples().name(namings), 'row')} to {self._workspace.own}."

    def confirm(self, unsure_too: bool, complete: bool) -> str:
        return confirm(self._workspace, self._sheet, self._examples(), unsure_too, complete)

    def survey(self, command: str) -> Iterator[str]:
        workspace, sheet, examples = self._workspace, self._sheet, self._examples()
        survey = learn(sheet, examples, self._progress)
        if workspace.learned.exists() or (examples.default is None and (examples.hexes or examples.sides)):
            write_table(workspace.learned, [(*COLUMNS, "confidence"), *survey.rows(sheet)])
        self._progress("Drawing")
        write_atomically(workspace.picture, draw(sheet, examples, survey))
        return report(workspace, sheet, examples, survey, command)

    def _examples(self) -> Examples:
        return Examples(self._workspace, self._sheet, self._words)
