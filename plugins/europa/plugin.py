"""The Europa series: reads its counters, map and sequence of play for the rules that follow.

A counter is read from its name, layers, labels, properties, picture, prototypes and palette tab, in the notation that
players write: `Ge 10-10 Pz XX`, `5-3-8 mot Art III`, `2-8* Inf X`. A row of `roster.csv` overrides all of these.
Supply and overstack markers apply to the units beneath them, as they lay when the phase began.

Turn, side and phase come from a turn tracker that moves, else a turn marker, chat lines such as "Axis combat phase"
or the options, else from who moves. Where the phases are not marked, a unit is allowed a whole turn's movement.

Source: the Europa series by GDW and GR/D.

Not checked: reinforcements, replacements, supply lines, air and naval movement and combat, and victory.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from vassal_umpire.api import Case, Description, Face, Game, Odds, Place, Plugin, Position, Setting, hookimpl
from vassal_umpire.plugins.europa import decisions, rulebook

PLUGIN = Plugin(
    "europa",
    games=tuple(
        Game(name, game["title"], tuple(game.get("aliases", ())), tuple(game.get("without", ())))
        for name, game in rulebook.data("games").items()
    ),
    decisions=decisions,
    settings=(
        Setting("terrain", Path, "The map's terrain. terrain.csv by default."),
        Setting("learned", Path, "Terrain that `umpire terrain` learned. terrain-learned.csv by default."),
        Setting("chart", Path, "The terrain effects chart. chart.csv by default."),
        Setting("roster", Path, "What counters are, where their own names do not say. roster.csv by default."),
        Setting("counter-sheet", Path, "A module author's own table of the counters, read beneath the roster."),
        Setting("columns", dict, 'For a column of the roster: its heading in that sheet, as in `attack = "AF"`.', {}),
        Setting("sides", dict, 'For a nation: its side, as in `Italian = "Allied"`.', {}),
        Setting("weather", object, "clear, mud, frost, winter or snow; or a section that gives it by turn and zone."),
        Setting("frozen", bool, "Whether rivers are frozen in winter and snow."),
        Setting("arctic", bool, "false if the map has no Arctic hexes."),
        Setting("res", dict, "For a unit size: its regimental equivalents."),
    ),
)


@hookimpl
def umpire_check(case: Case) -> None:
    from vassal_umpire.plugins.europa.coverage import account
    from vassal_umpire.plugins.europa.drafting.slips import slips

    account(case)
    case.coverage.notes += slips(case)


@hookimpl
def umpire_odds(case: Case, place: Place, origins: Sequence[Place], overrun: bool) -> Odds:
    from vassal_umpire.plugins.europa.odds import odds

    return odds(case, place, origins, overrun)


@hookimpl
def umpire_belongs(case: Case, face: Face, side: str) -> bool:
    from vassal_umpire.plugins.europa.game import europa

    recogniser = europa(case).recogniser
    return recogniser.of_face(face).side == (recogniser.side_named(side) or side)


@hookimpl
def umpire_describe(case: Case, position: Position, places: Sequence[Place]) -> Mapping[Place, Description]:
    from vassal_umpire.plugins.europa.description import describe

    return describe(case, position, places)
