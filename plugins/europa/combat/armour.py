"""Armour and antitank effects on the die."""

from collections.abc import Sequence

from vassal_umpire.api import Case, Fact
from vassal_umpire.core.timeline.calendar import date
from vassal_umpire.plugins.counters import notation
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.europa.combat.ground import DefenderTerrain
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.strength import Modifier
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

NAME = "armour"
CAPABILITIES = ("full", "half", "neutral", "none", "unknown")
_SHARES = (1 / 7, 1 / 2, 1)  # a force's rating is how many of these it reaches
_HALF = 2
_TYPES = Fact("setting", "armour.types", 'give each type its capability in umpire.toml, as in mechanized = "half"')
_NEUTRALS = facts.players("how many of the artillery and motorized REs are neutral for armour effects")


class Armour:
    def __init__(self, case: Case) -> None:
        table, choose = rulebook.section(case, "armour"), case.settings.choose
        self._attack = [0, *map(int, table["attack"])]
        self._defence = [0, *map(int, table["defence"])]
        self._antitank = [0, *map(int, table["antitank"])]
        self._types = dict(rulebook.data("standard")["armour"]["types"])
        for name, value in table["types"].items():
            self._types[choose("armour.types", name, notation.TYPES)] = choose(
                f"armour.types.{name}", value, CAPABILITIES
            )

    def modifier(
        self, phase: Phase, force: Sequence[Unit], defenders: Sequence[Unit], ground: DefenderTerrain
    ) -> Modifier | None:
        has_weapons = any(_may_have_antitank_weapons(unit, phase) for unit in defenders)
        doubt = ground.armour_doubt
        nets: set[int] = set()
        for applies in (True, False) if doubt else (not ground.bars_armour,):
            for rating in self._ratings(force):
                nets |= self._nets(rating, defenders, applies, has_weapons)
        if nets == {0}:
            return None
        if len(nets) > 1:
            doubt = doubt or self._what_is_unknown((*force, *defenders), has_weapons, phase)
        return Modifier(NAME, min(nets), max(nets), doubt if len(nets) > 1 else None)

    def _nets(self, attacker: int, defenders: Sequence[Unit], applies: bool, has_weapons: bool) -> set[int]:
        """Against half armour or more the defender uses his antitank rating, and otherwise his own armour."""
        gain = self._attack[attacker] if applies else 0
        nets = set()
        if attacker >= _HALF:
            nets |= {gain + self._antitank[rating] for rating in self._ratings(defenders, has_weapons)}
        if not applies:
            nets.add(0)
        elif attacker < _HALF:
            nets |= {gain + self._defence[rating] for rating in self._ratings(defenders)}
        return nets

    def _what_is_unknown(self, units: Sequence[Unit], has_weapons: bool, phase: Phase) -> Fact:
        if has_weapons:
            return _TYPES if phase.date else facts.TURN
        return _TYPES if "unknown" in map(self._capability, units) else _NEUTRALS

    def _capability(self, unit: Unit) -> str:
        return next((each for name, each in self._types.items() if name in unit.profile.types), "none")

    def _ratings(self, units: Sequence[Unit], may_have_weapons: bool = False) -> set[int]:
        """The least and the most that they may rate."""
        res, neutral_but_cut_off = dict.fromkeys(CAPABILITIES, 0.0), 0.0
        for unit in (unit for unit in units if not unit.overstacked):
            own = self._capability(unit)
            if unit.supply >= 2 and own == "neutral":
                neutral_but_cut_off += unit.profile.res
            elif unit.supply >= 2:
                own = "none"
            elif own == "none" and may_have_weapons:
                own = "unknown"
            res[own] += unit.profile.res
        capable = res["full"] + res["half"] / 2
        counted = res["full"] + res["half"] + res["none"] + res["unknown"]
        # Second Front may count neutral REs past twice the capable ones, and those at U-2 may not be neutral.
        least = capable / (counted + max(neutral_but_cut_off, res["neutral"] - 2 * capable) or 1)
        most = (capable + res["unknown"]) / (counted or 1)
        return {sum(share >= each for each in _SHARES) for share in (least, most)}


def _may_have_antitank_weapons(unit: Unit, phase: Phase) -> bool:
    dates = rulebook.edition(phase.case).infantry_antitank
    since = dates.get(unit.profile.nation or "") or dates.get(unit.side or "")
    return since is not None and (phase.date is None or phase.date >= date(since))
