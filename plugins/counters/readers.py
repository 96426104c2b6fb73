"""What a case's counters are read from: the pieces' own texts or the author's sheet, and the roster over either."""

from vassal_umpire.api import Case
from vassal_umpire.plugins.counters.recognition import Recogniser
from vassal_umpire.plugins.counters.roster import Roster
from vassal_umpire.plugins.counters.sheet_counters import SheetCounters
from vassal_umpire.plugins.hexgame.game import setup


def roster_of(case: Case) -> Roster:
    counters = setup(case).counters
    assert isinstance(counters, Recogniser | SheetCounters)
    return counters.roster
