"""What a Europa house rule may import, beside vassal_umpire.api. docs/plugins.md is the manual."""

from vassal_umpire.plugins.europa.attack_rulings import Ruling
from vassal_umpire.plugins.europa.attacks import Attack
from vassal_umpire.plugins.europa.combat_table import CombatTable, read_combat_table
from vassal_umpire.plugins.europa.dates import Date
from vassal_umpire.plugins.europa.forces import Search
from vassal_umpire.plugins.europa.game import europa
from vassal_umpire.plugins.europa.ground import Fort, Modifier
from vassal_umpire.plugins.europa.journeys import Journey, March
from vassal_umpire.plugins.europa.moves import LEGAL, Verdict
from vassal_umpire.plugins.europa.overruns import Term
from vassal_umpire.plugins.europa.phase import Phase
from vassal_umpire.plugins.europa.proceedings import proceedings
from vassal_umpire.plugins.europa.results import EVERYTHING, Battle, Demand, Demands, demands, printed
from vassal_umpire.plugins.europa.retreats import Rank
from vassal_umpire.plugins.europa.slots import Slot, SlotLimit
from vassal_umpire.plugins.europa.stacking import Limits, Possible
from vassal_umpire.plugins.europa.strength import Assault
from vassal_umpire.plugins.europa.units import Profile, Unit, res
from vassal_umpire.plugins.europa.zones_of_control import NONE, REDUCED, STANDARD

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
