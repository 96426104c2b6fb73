"""Artillery may not end its movement alone next to the enemy."""

from vassal_umpire.api import Finding, Plugin, hookimpl
from vassal_umpire.plugins.europa.api import europa

PLUGIN = Plugin("lone-guns", rules=("lone-guns",), family="europa")


@hookimpl
def umpire_check(case):
    for phase in europa(case).phases:
        if phase.parts != ("movement",) or not phase.span.closed:
            continue
        stacks = phase.stacks(phase.end)
        for place, units in stacks.items():
            lone = all(unit.profile.artillery and unit.side == phase.side for unit in units)
            enemies = [unit for near in place.neighbours for unit in stacks.get(near, []) if unit.side != phase.side]
            if lone and enemies and not phase.unknowns([place], phase.end):
                message = f"{units[0]} is alone next to {enemies[0]}."
                yield Finding("lone-guns", "illegal", message, place, phase.step(phase.end), key=phase.key)
