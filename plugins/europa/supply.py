"""What being out of supply does to a unit."""

from collections.abc import Iterator

from vassal_umpire.api import Case, Fact
from vassal_umpire.core.verdict import Bounds
from vassal_umpire.plugins.counters.recognition import Recogniser
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.strength import Factor
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.turns.statuses import beneath
from vassal_umpire.plugins.hexgame.units import Unit

_HALVED_AT_U1 = facts.setting("movement.halved-at-u1", "true")
_ISOLATION = Fact("players", "whether the U-1 units are isolated", "use markers named 'U-1 isolated' and 'U-1 black'")


def allowance(case: Case, printed: Bounds, unit: Unit) -> Bounds:
    at_u1 = case.settings["movement.halved-at-u1"] if unit.supply == 1 and unit.profile.combat_motorized else False
    name, half = f"halved at U-{unit.supply}", printed.low / 2
    if unit.supply >= 2 or at_u1:
        return Bounds(name, half, half)
    return Bounds(name, half, printed.high, _HALVED_AT_U1) if at_u1 is None and half else printed


def unread_marker(phase: Phase, unit: Unit, or_unrecognised: bool = False) -> Unit | None:
    """A piece that lay on a unit as the phase began, and whose picture may say U-2."""
    began, counters = phase.history.piece(unit.id, phase.start), phase.game.counters
    assert isinstance(counters, Recogniser)
    stack = {piece.id: piece for piece in phase.history.at(began.place, phase.start)} if began and began.place else {}
    for piece in stack.values():
        is_unread = counters.hides_its_supply(piece) or (or_unrecognised and piece.profile.kind == "unrecognised")
        if is_unread and unit.id in beneath(piece, stack):
            return piece
    return None


def strength_factors(phase: Phase, unit: Unit, attacking: bool) -> Iterator[Factor]:
    if unit.supply >= 2:
        yield Factor(f"U-{unit.supply}", 0.5, 0.5)
    elif attacking and unit.supply == 1 and unit.isolated:
        yield Factor("U-1 and isolated", 0.5, 0.5)
    elif marker := unread_marker(phase, unit, or_unrecognised=not attacking):
        yield Factor(f"what '{marker}' shows", 0.5, 1, facts.counter(marker))
    elif attacking and unit.supply == 1 and unit.isolated is None:
        yield Factor("U-1", 0.5, 1, _ISOLATION)
