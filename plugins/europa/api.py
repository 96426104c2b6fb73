"""What a Europa house rule may import, beside vassal_umpire.api. docs/plugins.md is the manual."""

from vassal_umpire.core.timeline.calendar import Date
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.plugins.europa.airborne import may_have_dropped
from vassal_umpire.plugins.europa.combat.assault import is_unsupported
from vassal_umpire.plugins.europa.combat.ground import Fort
from vassal_umpire.plugins.europa.overruns.reconstruct import overruns_of
from vassal_umpire.plugins.europa.overruns.terms import Term
from vassal_umpire.plugins.europa.rulebook import read_combat_table
from vassal_umpire.plugins.europa.stacks.slots import Slot, SlotLimit
from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.combat.assault import Assault
from vassal_umpire.plugins.hexgame.combat.attack import Attack
from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable
from vassal_umpire.plugins.hexgame.combat.forces import ForceSearch
from vassal_umpire.plugins.hexgame.combat.results import EVERYTHING, Battle, Demand, Demands, demands, printed
from vassal_umpire.plugins.hexgame.combat.retreat_ways import Rank
from vassal_umpire.plugins.hexgame.combat.strength import Modifier
from vassal_umpire.plugins.hexgame.course import course_of_play as europa
from vassal_umpire.plugins.hexgame.movement.journeys import Journey, MovementPhase
from vassal_umpire.plugins.hexgame.movement.zones_of_control import NONE, REDUCED, STANDARD
from vassal_umpire.plugins.hexgame.reconstruct import actions_by_phase
from vassal_umpire.plugins.hexgame.stacks.limits import Limits, Possible
from vassal_umpire.plugins.hexgame.turns.ownership import owner
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Profile, Unit, res

__all__ = [
    "EVERYTHING",
    "LEGAL",
    "NONE",
    "REDUCED",
    "STANDARD",
    "Assault",
    "Attack",
    "Battle",
    "CombatTable",
    "Date",
    "Demand",
    "Demands",
    "ForceSearch",
    "Fort",
    "Journey",
    "Limits",
    "Modifier",
    "MovementPhase",
    "Phase",
    "PhaseActions",
    "Possible",
    "Profile",
    "Rank",
    "Slot",
    "SlotLimit",
    "Term",
    "Unit",
    "Verdict",
    "actions_by_phase",
    "demands",
    "europa",
    "is_unsupported",
    "may_have_dropped",
    "overruns_of",
    "owner",
    "printed",
    "read_combat_table",
    "res",
]
