"""The die modifiers of an attack, with armour and antitank effects."""

from collections.abc import Iterator, Sequence
from itertools import product

from vassal_umpire.api import Case, Fact
from vassal_umpire.plugins.europa import facts, rulebook
from vassal_umpire.plugins.europa.combat.ground import Modifier
from vassal_umpire.plugins.europa.combat.strength import Assault
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.turns.dates import date

CAPABILITIES = ("full", "half", "neutral", "none", "unknown")
_SHARES = (1 / 7, 1 / 2, 1)
_TYPES = Fact("setting", "armour.types", 'give each type its capability in umpire.toml, as in mechanized = "half"')
_NEUTRALS = facts.players("how many of the artillery and motorized REs are neutral for armour effects")


class Armour:
    def __init__(self, case: Case) -> None:
        table = rulebook.section(case, "armour")
        self.attack, self.defence, self.antitank = (
            [0, *map(int, table[key])] for key in ("attack", "defence", "antitank")
        )
        known = rulebook.data("notation")["types"]
        stated = {
            case.settings.choose("armour.types", name, known): case.settings.choose(
                f"armour.types.{name}", value, CAPABILITIES
            )
            for name, value in table["types"].items()
        }
        self._types = rulebook.data("standard")["armour"]["types"] | stated

    def has_unknown(self, units: Sequence[Unit]) -> bool:
        return "unknown" in map(self._capability, units)

    def _capability(self, unit: Unit) -> str:
        return next((each for name, each in self._types.items() if name in unit.profile.types), "none")

    def classes(self, units: Sequence[Unit], may_have_weapons: bool = False) -> list[int]:
        """The least and the most that they may rate: 0 none, 1 a seventh, 2 half, 3 full."""
        totals, cut_off = dict.fromkeys(CAPABILITIES, 0.0), 0.0
        for unit in units:
            own = self._capability(unit)
            own = "unknown" if own == "none" and may_have_weapons else own
            size = 0 if unit.overstacked else unit.profile.res
            totals["none" if unit.supply >= 2 and own != "neutral" else own] += size
            cut_off += size * (unit.supply >= 2 and own == "neutral")
        capable = totals["full"] + totals["half"] / 2
        counted = totals["full"] + totals["half"] + totals["none"] + totals["unknown"]
        # Second Front may count neutral REs past twice the capable ones, and those at U-2 may not be neutral.
        least = capable / (counted + max(cut_off, totals["neutral"] - 2 * capable) or 1)
        most = (capable + totals["unknown"]) / (counted or 1)
        return sorted({sum(share >= each for each in _SHARES) for share in (least, most)})


def modifiers(assault: Assault, force: Sequence[Unit]) -> list[Modifier]:
    found = [*assault.ground.modifiers(), *_armour(assault, force), *_special(assault, force)]
    return assault.phase.case.decide("europa_modifiers", found, assault=assault, force=force)


def span(found: Sequence[Modifier]) -> range:
    return range(sum(each.low for each in found), sum(each.high for each in found) + 1)


def _armour(assault: Assault, force: Sequence[Unit]) -> Iterator[Modifier]:
    phase = assault.phase
    armour = phase.case.shared(Armour)
    since = phase.game.edition.get("infantry-antitank", {})
    dates = [since.get(unit.profile.nation) or since.get(unit.side) for unit in assault.defenders]
    has_weapons = any(each and (phase.date is None or phase.date >= date(each)) for each in dates)
    counts = assault.ground.armour_counts()
    nets = set()
    for attacker, applies in product(armour.classes(force), [True, False] if isinstance(counts, Fact) else [counts]):
        gain = armour.attack[attacker] * applies
        if attacker >= 2:
            nets |= {gain + armour.antitank[each] for each in armour.classes(assault.defenders, has_weapons)}
        if attacker < 2 or not applies:
            nets |= {gain + armour.defence[each] * applies for each in armour.classes(assault.defenders)}
    if nets != {0}:
        unknown = _TYPES if has_weapons or armour.has_unknown((*force, *assault.defenders)) else _NEUTRALS
        unknown = facts.TURN if has_weapons and phase.date is None else unknown
        fact = None if len(nets) == 1 else counts if isinstance(counts, Fact) else unknown
        yield Modifier("armour", min(nets), max(nets), fact)


def _special(assault: Assault, force: Sequence[Unit]) -> Iterator[Modifier]:
    """Bonuses that the games are known to have, on terms that are not known."""
    ground = assault.ground
    built_up = ground.fort or any(feature.endswith(("city", "fortress")) for feature in ground.features)
    if built_up and any("engineer" in unit.profile.types for unit in force):
        yield Modifier("engineers", 0, 1, facts.players("the engineers' bonus"))
    if any("commando" in unit.profile.types for unit in force):
        yield Modifier("commandos", 0, 1, facts.players("whether the commandos had surprise"))
    greek = all(unit.profile.nation == "Greek" for unit in force)
    if greek and "mountain" in ground.features and assault.phase.case.game in ("marita-merkur", "balkan-front"):
        yield Modifier("Greeks in mountains", 0, 2, facts.players("whether Rule 31A applies"))
