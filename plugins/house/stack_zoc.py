"""A ZOC belongs to a stack, by its regimental equivalents, and not to a unit.

Checked: 1 RE gives a reduced ZOC and 3 a standard one. Units at U-2 or worse count only towards 3 REs for a reduced
ZOC. Units with no attack or no movement do not count, nor does artillery past the REs of the others, nor a unit that
may not cross the hexside, nor one in the turn of its air drop. Soviet ZOCs are reduced from Jun II to Jul II 41. A
stack with no ZOC owns an enemy hex only while it is in it. Movement, overruns and retreats all use the new ZOCs.

Source: the proposal for ZOCs in Grand Europa, reprinted from Breakout magazine. Only the excess artillery is ignored,
as in its table.

Legal: a 7-6 division leaves three brigades at U-2 and moves six clear hexes.

Illegal: the same move away from three brigades in supply.

Not checked: ownership of hexes that a stack only passed through, since a log records no paths.
"""

from collections.abc import Sequence

from vassal_umpire.api import Plugin, hookimpl
from vassal_umpire.plugins.europa.api import NONE, REDUCED, STANDARD, Phase, Unit, res

PLUGIN = Plugin("stack-zoc", family="europa", needs=("zoc",))


@hookimpl
def europa_zoc(units: Sequence[Unit]) -> int:
    counted = [unit for unit in units if unit.profile.attack != 0 and unit.profile.movement != 0]
    room_for_artillery = res(unit for unit in counted if not unit.profile.artillery)

    def total(some: Sequence[Unit]) -> float:
        artillery = res(unit for unit in some if unit.profile.artillery)
        return res(some) - artillery + min(artillery, room_for_artillery)

    supplied = total([unit for unit in counted if unit.supply < 2])
    return STANDARD if supplied >= 3 else REDUCED if supplied >= 1 or total(counted) >= 3 else NONE


@hookimpl
def europa_keeps_hex(units: Sequence[Unit], phase: Phase) -> bool:
    return europa_zoc([unit for unit in units if not phase.dropped(unit)]) != NONE
