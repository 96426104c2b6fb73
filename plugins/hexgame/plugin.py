"""What every plugin that provides hex games has: the engine's settings, and its answers to the core's hooks."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from vassal_umpire.api import Case, Description, Face, Odds, Place, Position, Setting, hookimpl
from vassal_umpire.plugins.hexgame.coverage import account
from vassal_umpire.plugins.hexgame.description import describe
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.plugins.hexgame.odds import odds

ENGINE = "hexgame"
SETTINGS = (
    Setting("terrain", Path, "The map's terrain. terrain.csv by default."),
    Setting("learned", Path, "Terrain that `umpire terrain` learned. terrain-learned.csv by default."),
    Setting("chart", Path, "The terrain effects chart. chart.csv by default."),
    Setting("roster", Path, "What counters are, where their own names do not say. roster.csv by default."),
    Setting("counter-sheet", Path, "A module author's own table of the counters, read beneath the roster."),
    Setting("columns", dict, 'For a column of the roster: its heading in that sheet, as in `attack = "AF"`.', {}),
    Setting("sides", dict, 'For a nation: its side, as in `Italian = "Allied"`.', {}),
)


@hookimpl
def umpire_check(case: Case) -> None:
    account(case)


@hookimpl
def umpire_odds(case: Case, place: Place, origins: Sequence[Place], overrun: bool) -> Odds:
    return odds(case, place, origins, overrun)


@hookimpl
def umpire_belongs(case: Case, face: Face, side: str) -> bool:
    counters = setup(case).counters
    return counters.of_face(face).side == (counters.side_named(side) or side)


@hookimpl
def umpire_describe(case: Case, position: Position, places: Sequence[Place]) -> Mapping[Place, Description]:
    return describe(case, position, places)
