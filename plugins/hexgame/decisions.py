"""What the plugin that provides a game tells the engine. Each `value` is the game file's own answer."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import TYPE_CHECKING

from vassal_umpire.api import Case, Place, hookspec

if TYPE_CHECKING:
    from vassal_umpire.core.timeline.calendar import Date
    from vassal_umpire.core.verdict import Assume, Bounds, Verdict
    from vassal_umpire.plugins.hexgame.actions import Overruns
    from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
    from vassal_umpire.plugins.hexgame.combat.assault import Assault
    from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable
    from vassal_umpire.plugins.hexgame.game import Setup
    from vassal_umpire.plugins.hexgame.movement.journeys import MovementPhase
    from vassal_umpire.plugins.hexgame.movement.zones_of_control import Tolls
    from vassal_umpire.plugins.hexgame.stacks.limits import Limits
    from vassal_umpire.plugins.hexgame.turns.history import UnitChange
    from vassal_umpire.plugins.hexgame.turns.phase import Phase
    from vassal_umpire.plugins.hexgame.units import Profile, Unit


@hookspec
def hexgame_setup(case: Case) -> Setup | None:
    """The game file, and how the counters are read. This is the only one that a game must answer."""


@hookspec
def hexgame_limits(
    case: Case, value: Limits, place: Place, units: Sequence[Unit], others: Sequence[Unit], turn: Date | None
) -> Limits | None:
    """The stacking limits that a hex may set on some units. `others` are the markers and unknown pieces there."""


@hookspec
def hexgame_stack(case: Case, value: Verdict, units: Sequence[Unit], phase: Phase) -> Verdict | None:
    """The verdict on a stack that is not plainly legal."""


@hookspec
def hexgame_zoc(case: Case, value: int, units: Sequence[Unit], phase: Phase, assume: Assume) -> int | None:
    """The ZOC of the units in one hex. `assume` is for the side that it hinders."""


@hookspec
def hexgame_zoc_costs(case: Case, value: Tolls, unit: Profile) -> Tolls | None:
    """The extra MPs by the ZOC left and the ZOC entered."""


@hookspec
def hexgame_allowance(case: Case, value: Bounds, unit: Unit) -> Bounds | None:
    """A unit's MPs for one phase, named for why they are fewer than printed."""


@hookspec
def hexgame_assault(case: Case, value: type[Assault]) -> type[Assault] | None:
    """The class that works out strengths and die modifiers."""


@hookspec
def hexgame_shipped_table(case: Case, value: CombatTable) -> CombatTable | None:
    """What is known of the combat table without the player's own."""


@hookspec
def hexgame_overruns(
    case: Case, movement: MovementPhase, declarations: Sequence[Declaration], explained: Container[UnitChange]
) -> Overruns | None:
    """What became of the enemy in a phase that the game file marks with `overruns`."""


@hookspec
def hexgame_table_warnings(case: Case) -> list[str] | None:
    """Likely slips in the tables that the players copied from their game."""
