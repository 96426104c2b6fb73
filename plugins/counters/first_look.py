"""What `umpire init` learns of a hex game from its counters, and what the players must still supply."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case
from vassal_umpire.core.plugins import Registry
from vassal_umpire.plugins.counters import drafts
from vassal_umpire.plugins.counters.census import Census
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.plugins.hexgame.shipped import game_file


class FirstLook(NamedTuple):
    report: Sequence[str] = ()
    settings_notes: str = ""
    roster: Sequence[Mapping[str, str]] | None = None  # the rows that it lacks; None if none is to be drafted
    charts: Mapping[str, Sequence[Sequence[str]]] = {}  # by setting
    wanted: str = ""  # what the players must supply before a check can run


def first_look(case: Case, registry: Registry) -> FirstLook:
    """Empty for a game that does not run on the hex engine."""
    if not game_file(registry, case.game):
        return FirstLook()
    game = setup(case)
    if has_fixed_columns(registry, case.game) and case.table("counter-sheet") is None:
        # No counter can be read yet, so a roster would list them all.
        report, roster = [], None
        wanted = f"This game needs its counter sheet. Next, {game.counters.advice}"
    else:
        census = Census(case)
        report, roster = list(census.report()), drafts.roster_rows(case, census)
        wanted = _wanted_stacking_limit(case)
    report += case.ask("hexgame_table_warnings")
    return FirstLook(
        report=report, settings_notes=game.settings_notes, roster=roster, charts=drafts.charts(case), wanted=wanted
    )


def has_fixed_columns(registry: Registry, game: str) -> bool:
    """Whether a game reads its counters from the module author's sheet, by columns that its game file gives."""
    file = game_file(registry, game)
    return file is not None and file.rules.counters.read_from == "sheet"


def _wanted_stacking_limit(case: Case) -> str:
    # By name, since a game with stacking rules in code cannot be asked whether it has a limit.
    if case.game.startswith("custom") and case.settings["stacking.regular"] is None:
        return "Next, state how many units may stack in a hex: umpire init --stacking 4"
    return ""
