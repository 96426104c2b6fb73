"""What a Europa house rule may import, beside vassal_umpire.api. docs/plugins.md is the manual."""

from vassal_umpire.plugins.europa.combat.attack_rulings import Ruling
from vassal_umpire.plugins.europa.combat.attacks import Attack
from vassal_umpire.plugins.europa.combat.combat_table import CombatTable, read_combat_table
from vassal_umpire.plugins.europa.combat.forces import Search
from vassal_umpire.plugins.europa.combat.ground import Fort, Modifier
from vassal_umpire.plugins.europa.combat.results import EVERYTHING, Battle, Demand, Demands, demands, printed
from vassal_umpire.plugins.europa.combat.retreats import Rank
from vassal_umpire.plugins.europa.combat.strength import Assault
from vassal_umpire.plugins.europa.counters.units import Profile, Unit, res
from vassal_umpire.plugins.europa.game import europa
from vassal_umpire.plugins.europa.movement.journeys import Journey, March
from vassal_umpire.plugins.europa.movement.moves import LEGAL, Verdict
from vassal_umpire.plugins.europa.movement.zones_of_control import NONE, REDUCED, STANDARD
from vassal_umpire.plugins.europa.overruns.attempts import Term
from vassal_umpire.plugins.europa.proceedings import proceedings
from vassal_umpire.plugins.europa.stacks.slots import Slot, SlotLimit
from vassal_umpire.plugins.europa.stacks.stacking import Limits, Possible
from vassal_umpire.plugins.europa.turns.dates import Date
from vassal_umpire.plugins.europa.turns.phase import Phase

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
    "Fort",
    "Journey",
    "Limits",
    "March",
    "Modifier",
    "Phase",
    "Possible",
    "Profile",
    "Rank",
    "Ruling",
    "Search",
    "Slot",
    "SlotLimit",
    "Term",
    "Unit",
    "Verdict",
    "demands",
    "europa",
    "printed",
    "proceedings",
    "read_combat_table",
    "res",
]
