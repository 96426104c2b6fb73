"""The counter mix, and what a stack of counters is worth: stacking, strength and armour effects."""

import re
from dataclasses import dataclass
from itertools import combinations

from tests.generator.field import CHART, NO_ARMOUR

MIX = {  # front, cadre and how common
    "Axis": (
        ("Ge 7-6 Inf XX", "Ge 3-6* Inf Cadre", 5),
        ("Ge 10-10 Pz XX", "Ge 4-8* Pz Cadre", 4),
        ("Ge 12-10 Pz XX", "Ge 5-8* Pz Cadre", 2),
        ("Ge 6-10 mot Inf XX", "", 2),
        ("Ge 6-8 Mtn XX", "", 2),
        ("Ge 5-3-10 Pz III", "", 2),
        ("Ge 5-3-8 mot Art III", "", 1),
        ("Ge 2-3-6 Art III", "", 1),
        ("Ge 2-6 Inf III", "", 2),
        ("Ge 2-6* Inf III", "", 1),
        ("Ge 1-6 Inf II", "", 1),
        ("It 4-6 Inf XX", "", 1),
        ("It 5-8 mot Inf XX", "", 1),
    ),
    "Allied": (
        ("Su 3-6 Inf XX", "", 4),
        ("Su 7-6 Inf XX", "Su 3-6* Inf Cadre", 4),
        ("Su 9-7-8 Tank XXX", "Su 4-3-8* Tank Cadre", 4),
        ("Su 4-8 Mtn XX", "", 1),
        ("Su 3-2-8 Tank X", "", 2),
        ("Su 2-3-6 Art III", "", 1),
        ("Su 2-6 Inf X", "", 2),
        ("Su 2-6* Inf X", "", 1),
        ("Su 1-6 Inf II", "", 1),
    ),
}
_PRINT = re.compile(r"(\w+) (\d+)-(?:(\d+)-)?(\d+)(\*?) (.+) (\w+)")
_RES = {"XXX": 3, "XX": 3, "X": 1, "III": 1, "Cadre": 1, "II": 0.5}


@dataclass(eq=False)
class Unit:
    front: str
    cadre: str
    number: int
    side: str
    spot: tuple
    unsupplied: int = 0  # the number on its U marker
    spent: float = 0

    def __post_init__(self):
        self.name = f"{self.front} {self.number}"
        self.show(self.front)

    def show(self, face):
        nation, attack, defence, movement, star, kind, size = _PRINT.fullmatch(face).groups()
        self.attack, self.defence, self.movement = int(attack), int(defence or attack), int(movement)
        self.res, self.division = _RES[size], size in ("XX", "XXX")
        self.artillery, self.armour, self.mountain = "Art" in kind, kind in ("Pz", "Tank"), kind == "Mtn"
        self.motorized = self.armour or "mot" in kind
        self.fast = self.motorized and nation == "Ge"
        self.face, self.self_supported = face, bool(star)

    def flip(self):
        self.show(self.cadre)
        self.cadre = ""

    def allowance(self, strict=True):
        """Whether U-1 halves motorized units is unsure, so honest play says yes and a proof says no."""
        halved = self.unsupplied >= 2 or (strict and self.unsupplied and self.motorized)
        return self.movement / 2 if halved else self.movement


def fits(game, terrain, units):
    """Whether the units may share a hex of this terrain."""
    any_size, small, guns = (2, 2, 1) if terrain == "mountain" else (3, 3, 2)
    if len(units) <= any_size:
        return True
    for left_over in combinations(units, len(units) - any_size):
        if any(unit.division for unit in left_over):
            continue
        sizes = [(unit.res if game == "second-front" else 1, unit.artillery) for unit in left_over]
        artillery = min(guns, sum(size for size, is_gun in sizes if is_gun))  # every gun in the mix is of one RE
        if sum(size for size, _ in sizes) - artillery <= small:
            return True
    return False


def _total(units, value):
    supported = any(unit.division or unit.artillery for unit in units)

    def worth(unit):
        halvings = (not supported and not unit.self_supported) + (unit.unsupplied >= 2)
        return value(unit) / 2**halvings

    others = [unit for unit in units if not unit.artillery]
    guns = sorted((worth(unit) for unit in units if unit.artillery), reverse=True)
    allowed = int(sum(unit.res for unit in others))
    return sum(map(worth, others)) + sum(guns[:allowed]) + min(1, sum(guns[allowed:]))


def too_many_guns(units):
    return sum(unit.res if unit.artillery else -unit.res for unit in units) > 0


def attack_from(field, origin, target, units):
    def value(unit):
        river = (origin, target) in field.rivers and not unit.artillery
        return unit.attack / 2 ** (river + (field[target] == "mountain" and not unit.mountain))

    return _total(units, value)


def defence_of(units):
    return _total(units, lambda unit: unit.defence)


def armour_class(units):
    """0 to 3, for none, a seventh, half and all. Artillery and motorized infantry are neutral."""
    counted = sum(unit.res for unit in units if unit.armour or not (unit.artillery or unit.motorized))
    capable = sum(unit.res for unit in units if unit.armour and unit.unsupplied < 2)
    return sum(capable * share >= counted for share in (7, 2, 1)) if capable else 0


def neutrals_are_unclear(units):
    """Whether the armour class may turn on a limit to the neutral REs, or on their supply."""
    neutral = [unit for unit in units if (unit.artillery or unit.motorized) and not unit.armour]
    capable = sum(unit.res for unit in units if unit.armour and unit.unsupplied < 2)
    return capable and (sum(unit.res for unit in neutral) > 2 * capable or any(u.unsupplied >= 2 for u in neutral))


def die_modifier(terrain, attackers, defenders):
    attack = armour_class(attackers)
    defence = ((0, -1, -2, -4) if attack >= 2 else (0, -1, -2, -2))[armour_class(defenders)]
    if terrain in NO_ARMOUR:
        return CHART[terrain][3] + (defence if attack >= 2 else 0)
    return CHART[terrain][3] + attack + defence
