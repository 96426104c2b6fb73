"""John Astell's variable overrun: from 5:1 to 9:1, at a price, on the combat table.

Checked: at 9:1, 8:1, 7:1, 6:1 and 5:1 German combat/motorized units pay 3, 4, 5, 7 and 9 MP; others pay 4, 5, 7 and 9,
and may not overrun at 5:1. The roll takes all the usual modifiers and its result is carried out. After anything but
DE the units stop and may try no other overrun, and if that was in the movement phase they may not attack in the combat
phase. From 10:1 the standard rule holds.

Source: John Astell, The Europa Magazine 40.

Legal: two panzer divisions overrun at 7:1 for 5 MP, roll DE, and move on.

Illegal: a panzer division overruns at 4:1.

Not checked: an overrun that fails, harms nobody and is not declared in the chat.
"""

from collections.abc import Sequence
from math import inf

from vassal_umpire.api import Plugin, hookimpl
from vassal_umpire.plugins.europa.api import Phase, PhaseActions, Term, Unit, overruns_of

PLUGIN = Plugin("astell-overrun", family="europa", needs=("overrun",), conflicts=("moorhead-overrun",))
_COSTS = {9: (3, 4), 8: (4, 5), 7: (5, 7), 6: (7, 9), 5: (9, inf)}


@hookimpl
def europa_overrun_terms(value: list[Term]) -> list[Term]:
    outright = min(term.odds for term in value)
    return value + [Term(odds, *costs, rolled=True) for odds, costs in _COSTS.items() if odds < outright]


@hookimpl
def europa_barred(unit: Unit, phase: Phase, earlier: Sequence[PhaseActions]) -> str | None:
    this_turn = phase.player_turn()
    for actions in (each for each in earlier if each.phase in this_turn):
        for judged in overruns_of(actions).judged:
            if judged.stalled and judged.needed(unit):
                return f"was stopped in the overrun of {judged.overrun.target}"
    return None
