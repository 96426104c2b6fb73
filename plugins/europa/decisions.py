"""The decisions that a house rule may override.

Each is offered `value`, the answer so far, and returns another or None to leave it. An implementation names only the
arguments that it uses.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from vassal_umpire.api import Case, Place, Rolled, hookspec

if TYPE_CHECKING:
    from vassal_umpire.core.verdict import Verdict
    from vassal_umpire.plugins.europa.combat.ground import Fort
    from vassal_umpire.plugins.europa.overruns.terms import Term
    from vassal_umpire.plugins.hexgame.actions import PhaseActions
    from vassal_umpire.plugins.hexgame.combat.assault import Assault
    from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable
    from vassal_umpire.plugins.hexgame.combat.results import Battle, Demands
    from vassal_umpire.plugins.hexgame.combat.retreat_ways import Rank
    from vassal_umpire.plugins.hexgame.combat.strength import Modifier
    from vassal_umpire.plugins.hexgame.movement.journeys import Journey, MovementPhase
    from vassal_umpire.plugins.hexgame.movement.zones_of_control import Tolls
    from vassal_umpire.plugins.hexgame.stacks.limits import Limits
    from vassal_umpire.plugins.hexgame.turns.phase import Phase
    from vassal_umpire.plugins.hexgame.units import Unit


@hookspec
def europa_status(case: Case, value: Unit, markers: Sequence[Unit]) -> Unit | None:
    """A unit with the status that the markers above it give it."""


@hookspec
def europa_limits(case: Case, value: Limits, place: Place, units: Sequence[Unit]) -> Limits | None:
    """The stacking limits that a hex may set on some units."""


@hookspec
def europa_zoc(case: Case, value: int, units: Sequence[Unit], phase: Phase) -> int | None:
    """The ZOC of the units in one hex that may cross a hexside: NONE, REDUCED or STANDARD."""


@hookspec
def europa_zoc_costs(case: Case, value: Tolls, german: bool) -> Tolls | None:
    """The extra MPs by the ZOC left and the ZOC entered, for German combat/motorized units or for others."""


@hookspec
def europa_keeps_hex(case: Case, value: bool, units: Sequence[Unit], phase: Phase) -> bool | None:
    """Whether a hex stays with the side of these units once they leave it."""


@hookspec
def europa_move(case: Case, value: Verdict, journey: Journey, march: MovementPhase) -> Verdict | None:
    """The verdict on a move that is not plainly legal on foot."""


@hookspec
def europa_overrun_terms(case: Case, value: list[Term]) -> list[Term] | None:
    """The odds at which an overrun may be made, what it costs at each, and whether it is rolled for."""


@hookspec
def europa_barred(case: Case, value: str, unit: Unit, phase: Phase, earlier: Sequence[PhaseActions]) -> str | None:
    """Why a unit may not attack in this phase, in words that follow its name; '' if it may."""


@hookspec
def europa_fort(case: Case, value: Fort | None, markers: Sequence[Unit]) -> Fort | None:
    """The fort that the markers in the defender's hex make."""


@hookspec
def europa_columns(
    case: Case, value: list[float], columns: Sequence[float], low: float, high: float, dice: Sequence[Rolled]
) -> list[float] | None:
    """Those of the table's `columns` that odds from `low` to `high` may use. `dice` are the rolls other than d6s."""


@hookspec
def europa_modifiers(
    case: Case, value: list[Modifier], assault: Assault, force: Sequence[Unit]
) -> list[Modifier] | None:
    """The die modifiers of an attack."""


@hookspec
def europa_combat_table(case: Case, value: CombatTable) -> CombatTable | None:
    """The combat results table."""


@hookspec
def europa_demands(case: Case, value: Demands, battle: Battle) -> Demands | None:
    """What a result demands of the attacker and the defender."""


@hookspec
def europa_retreat_rank(case: Case, value: Rank, unit: Unit, origin: Place, place: Place, phase: Phase) -> Rank | None:
    """How good a hex is for a retreat. The unit must take one of the lowest rank."""
