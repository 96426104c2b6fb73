"""What being out of supply does to a unit."""

from collections.abc import Iterator

from vassal_umpire.api import Case, Fact
from vassal_umpire.core.verdict import Bounds
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.strength import Factor
from vassal_umpire.plugins.hexgame.units import Unit

_HALVED_AT_U1 = facts.setting("movement.halved-at-u1", "true")
_ISOLATION = Fact("players", "whether the U-1 units are isolated", "use markers named 'U-1 isolated' and 'U-1 black'")


def allowance(case: Case, printed: Bounds, unit: Unit) -> Bounds:
    at_u1 = case.settings["movement.halved-at-u1"] if unit.supply == 1 and unit.profile.combat_motorized else False
    name, half = f"halved at U-{unit.supply}", printed.low / 2
    if unit.supply >= 2 or at_u1:
        return Bounds(name, half, half)
    return Bounds(name, half, printed.high, _HALVED_AT_U1) if at_u1 is None and half else printed


def strength_factors(unit: Unit, attacking: bool) -> Iterator[Factor]:
    if unit.supply >= 2:
        yield Factor(f"U-{unit.supply}", 0.5, 0.5)
    elif attacking and unit.supply == 1 and unit.isolated:
        yield Factor("U-1 and isolated", 0.5, 0.5)
    elif attacking and unit.supply == 1 and unit.isolated is None:
        yield Factor("U-1", 0.5, 1, _ISOLATION)
