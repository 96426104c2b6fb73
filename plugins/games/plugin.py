"""Hex wargames whose rules are a game file, with no code of their own.

`longest-day` is Avalon Hill's The Longest Day, in part. `custom` checks any hex game's stacks against a limit that you
state, and that no hex holds both sides.

Source: each game's own rules or charts, as its game file says.

Not checked: what each game's report lists under that heading.
"""

from pathlib import Path

from vassal_umpire.api import Case, Game, Plugin, UmpireError, hookimpl
from vassal_umpire.plugins.counters.recognition import Conventions, Recogniser
from vassal_umpire.plugins.counters.roster_warnings import roster_warnings
from vassal_umpire.plugins.counters.sheet_counters import SheetCounters
from vassal_umpire.plugins.hexgame import decisions
from vassal_umpire.plugins.hexgame import plugin as engine
from vassal_umpire.plugins.hexgame.game import Setup
from vassal_umpire.plugins.hexgame.gamefile.loading import NAME, GameFile, load

_FOLDERS = {path.parent.name: path.parent for path in sorted(Path(__file__).parent.glob(f"*/{NAME}"))}
_SETTINGS_NOTES = """
# Any word on a counter that tells its side.
# sides.Prussian = "Allied"

# A stacking limit of your own. The game "custom" needs one, in units to a hex.
# stacking.regular = 4

# Tables, such as roster.csv, are found beside this file by their names.
"""


def game_file(game: str) -> GameFile:
    return load(_FOLDERS[game])


def _game(name: str) -> Game:
    """A slip in one file stops only its own game, when that is played."""
    try:
        rules = game_file(name).rules
    except UmpireError:
        return Game(name, name)
    return Game(name, rules.title, rules.aliases, rules.without)


PLUGIN = Plugin(
    "games", games=tuple(map(_game, _FOLDERS)), engine=engine.ENGINE, decisions=decisions, settings=engine.SETTINGS
)

umpire_check, umpire_odds = engine.umpire_check, engine.umpire_odds
umpire_belongs, umpire_describe = engine.umpire_belongs, engine.umpire_describe


@hookimpl
def hexgame_setup(case: Case) -> Setup:
    file = game_file(case.game)
    rules = file.rules
    if any(phase.overruns for phase in rules.phases):
        raise UmpireError(f"{file.folders[0] / NAME}: phases.overruns must be false, since overruns need a game's code")
    if rules.counters.read_from == "sheet":
        return Setup(file, SheetCounters(case, rules), settings_notes=_SETTINGS_NOTES)
    conventions = Conventions(is_any_game=not rules.counters.need_ratings)
    return Setup(file, Recogniser(case, rules, conventions), settings_notes=_SETTINGS_NOTES)


@hookimpl
def hexgame_table_warnings(case: Case) -> list[str]:
    return roster_warnings(case)
