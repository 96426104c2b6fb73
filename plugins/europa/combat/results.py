"""What each combat result demands of the two sides."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from vassal_umpire.plugins.europa.combat.strength import Assault
from vassal_umpire.plugins.europa.counters.units import Unit

EVERYTHING = inf


class Demand(NamedTuple):
    loss: float = 0  # printed strength, at least
    retreat: bool | None = False  # None if the survivors may choose
    cadres: bool | None = True  # None if it is not known whether eliminated units leave one
    perhaps: float = 0  # the loss under a stricter reading of the rule
    attrition: float = 0  # REs on top, or one division turned to its cadre
    attrition_cap: float = inf  # in printed strength
    first: frozenset[str] = frozenset()  # units that must be lost before any other
    excused: frozenset[str] = frozenset()  # units that may stay instead of retreating
    unjudged: frozenset[str] = frozenset()  # units whose fate the rule leaves open


class Demands(NamedTuple):
    attacker: Demand = Demand()
    defender: Demand = Demand()


class Battle(NamedTuple):
    assault: Assault
    force: Sequence[Unit]
    result: str
    rolled_at: int
    overrun: bool = False

    @property
    def destroys(self) -> bool:
        return self.result[:2] in ("DE", "DA")


def printed(units: Iterable[Unit], attacking: bool) -> float:
    return sum((u.profile.attack if attacking else u.profile.defence) or 0 for u in units if not u.overstacked)


def demands(battle: Battle) -> Demands:
    attack, defence = printed(battle.force, True), printed(battle.assault.defenders, False)
    code = battle.result.rstrip("*")
    wiped_out = Demand(EVERYTHING, retreat=True, cadres=code != "DA")
    if code in ("EX", "HX"):
        share = Demand(min(attack, defence) / (2 if code == "HX" else 1))
        standard = Demands(share, wiped_out) if defence <= attack else Demands(wiped_out, share)
    elif code == "AS":
        standard = Demands()
    else:
        whole = attack if code[0] == "A" else defence
        loser = {"R": Demand(retreat=True), "H": Demand(whole / 2, retreat=True)}.get(code[1], wiped_out)
        standard = Demands(attacker=loser) if code[0] == "A" else Demands(defender=loser)
    return battle.assault.phase.case.decide("europa_demands", standard, battle=battle)
