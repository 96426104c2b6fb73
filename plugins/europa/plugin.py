"""The Europa series: reads its counters, map and sequence of play for the rules that follow.

A counter is read from its name, layers, labels, properties, picture, prototypes and palette tab, in the notation that
players write: `Ge 10-10 Pz XX`, `5-3-8 mot Art III`, `2-8* Inf X`. A row of `roster.csv` overrides all of these.
Supply and overstack markers apply to the units beneath them, as they lay when the phase began.

Turn, side and phase come from a turn tracker that moves, else a turn marker, chat lines such as "Axis combat phase"
or the options, else from who moves. Where the phases are not marked, a unit is allowed a whole turn's movement.

Source: the Europa series by GDW and GR/D.

Not checked: reinforcements, replacements, supply lines, air and naval movement and combat, and victory.
"""

from collections.abc import Container, Sequence

from vassal_umpire.api import Case, Game, Odds, Place, Plugin, Setting, hookimpl
from vassal_umpire.core.timeline.calendar import Date
from vassal_umpire.core.verdict import Assume, Bounds, Verdict
from vassal_umpire.plugins.counters import notation
from vassal_umpire.plugins.europa import decisions, rulebook, supply, zones_of_control
from vassal_umpire.plugins.europa.combat.armour import Armour
from vassal_umpire.plugins.europa.combat.assault import EuropaAssault
from vassal_umpire.plugins.europa.migration import from_custom
from vassal_umpire.plugins.europa.odds import odds
from vassal_umpire.plugins.europa.overruns.reconstruct import PhaseOverruns, overruns_in
from vassal_umpire.plugins.europa.setup import europa_setup
from vassal_umpire.plugins.europa.stacks.excuses import reconsidered
from vassal_umpire.plugins.europa.stacks.limits import HexLimits
from vassal_umpire.plugins.europa.table_warnings import table_warnings
from vassal_umpire.plugins.hexgame import decisions as engine_decisions
from vassal_umpire.plugins.hexgame import plugin as engine
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable
from vassal_umpire.plugins.hexgame.game import Setup
from vassal_umpire.plugins.hexgame.gamefile.loading import GameFile
from vassal_umpire.plugins.hexgame.movement.journeys import MovementPhase
from vassal_umpire.plugins.hexgame.movement.zones_of_control import Tolls
from vassal_umpire.plugins.hexgame.stacks.limits import Limits
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Profile, Unit

_EDITIONS = rulebook.editions()
_PUBLISHED = tuple(name for name, edition in _EDITIONS.items() if edition.stacking != "")

PLUGIN = Plugin(
    "europa",
    games=tuple(Game(name, each.title, each.aliases, each.without) for name, each in _EDITIONS.items()),
    engine=engine.ENGINE,
    decisions=(engine_decisions, decisions),
    migration=from_custom,
    settings=(
        *engine.SETTINGS,
        Setting("weather", object, "clear, mud, frost, winter or snow; or a section that gives it by turn and zone."),
        Setting("frozen", bool, "Whether rivers are frozen in winter and snow."),
        Setting("arctic", bool, "false if the map has no Arctic hexes."),
        Setting("res", dict, "For a unit size: its regimental equivalents."),
        Setting("stacking.edition", str, "Another game whose stacking rule to use.", None, _PUBLISHED),
        Setting("stacking.mountain", object, "Your own limit for mountain hexes, written like `stacking.regular`."),
        Setting("stacking.arctic", object, "The same, for Arctic hexes."),
        Setting("movement.halved-at-u1", bool, "Whether combat/motorized units move at half rate at U-1."),
        Setting(
            "zoc",
            dict,
            "`leave`, `zoc-to-zoc`, `leave-reduced` and `reduced-to-reduced`, each as [German c/m, others].",
        ),
        Setting(
            "armour", dict, "`attack`, `defence` and `antitank`, each the modifiers at 1/7, 1/2 and all; and `types`."
        ),
        Setting(
            "retreat.before-overrun", list, "The unit types that may retreat before an overrun.", None, notation.TYPES
        ),
    ),
)


def game_file(game: str) -> GameFile:
    return rulebook.game_file()


umpire_belongs, umpire_describe = engine.umpire_belongs, engine.umpire_describe


@hookimpl
def umpire_check(case: Case) -> None:
    # A slip in these settings is found even if nothing in the files turns on them.
    for plugin, settings in (("stacking", HexLimits), ("crt", Armour)):
        if plugin in case.plugins:
            case.shared(settings)
    engine.umpire_check(case)


@hookimpl
def umpire_odds(case: Case, place: Place, origins: Sequence[Place], overrun: bool) -> Odds:
    return odds(case, place, origins, overrun)


@hookimpl
def hexgame_setup(case: Case) -> Setup:
    return europa_setup(case)


@hookimpl
def hexgame_limits(
    case: Case, place: Place, units: Sequence[Unit], others: Sequence[Unit], turn: Date | None
) -> Limits:
    return case.shared(HexLimits).of(place, units, others, turn)


@hookimpl
def hexgame_stack(value: Verdict, units: Sequence[Unit], phase: Phase) -> Verdict:
    return reconsidered(value, units, phase)


@hookimpl
def hexgame_zoc(units: Sequence[Unit], phase: Phase, assume: Assume) -> int:
    return zones_of_control.exerted(units, phase, assume)


@hookimpl
def hexgame_zoc_costs(case: Case, unit: Profile) -> Tolls:
    return case.shared(zones_of_control.tolls)[unit.german_motorized]


@hookimpl
def hexgame_allowance(case: Case, value: Bounds, unit: Unit) -> Bounds:
    return supply.allowance(case, value, unit)


@hookimpl
def hexgame_assault() -> type[EuropaAssault]:
    return EuropaAssault


@hookimpl
def hexgame_shipped_table(case: Case, value: CombatTable) -> CombatTable:
    return value if rulebook.edition(case).has_the_known_column else value._replace(cells={})


@hookimpl
def hexgame_overruns(
    movement: MovementPhase, declarations: Sequence[Declaration], explained: Container[UnitChange]
) -> PhaseOverruns:
    return overruns_in(movement, declarations, explained)


@hookimpl
def hexgame_table_warnings(case: Case) -> list[str]:
    return table_warnings(case)
