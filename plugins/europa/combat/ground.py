"""What the defender's hex, the hexside and any fort do to an attack."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.field import ownership
from vassal_umpire.plugins.europa.field.weather import COLD
from vassal_umpire.plugins.europa.turns.dates import date
from vassal_umpire.plugins.europa.turns.phase import Phase

_MAY_BAR_ARMOUR = ("mountain", "swamp", "forest", "city", "fortress")
_WORST_DIE = -2  # of any terrain or weather that is known
_VERBS = {0.25: "quartered", 0.5: "halved", 2: "doubled"}
_FROZEN = facts.setting("frozen", "false")


class Factor(NamedTuple):
    name: str
    low: float
    high: float
    fact: Fact | None = None

    def __str__(self) -> str:
        change = self.low if self.low != 1 else self.high
        return f"{'perhaps ' * (self.low != self.high)}{_VERBS.get(change, f'times {figure(change)}')} for {self.name}"


class Modifier(NamedTuple):
    name: str
    low: int
    high: int
    fact: Fact | None = None

    def __str__(self) -> str:
        return f"{self.name} {self.low:+}" + (f" to {self.high:+}" if self.low != self.high else "")


class Fort(NamedTuple):
    name: str
    die: int = -1
    bars_armour: bool = True


class Ground:
    def __init__(self, phase: Phase, target: Place, defenders: Sequence[Unit], time: int) -> None:
        self._phase, self._target = phase, target
        self._terrain, self._chart = phase.game.terrain, phase.game.chart
        self.weather = phase.game.weather.at(target, phase.date)
        self.known = self._terrain.of(target) is not None
        self.features = set(self._terrain.likely(target) or ())
        # Players lift a fort marker before the unit under it, so it counts if it was there when the phase began.
        markers = list({unit.id: unit for when in (phase.start, time) for unit in phase.others(target, when)}.values())
        kinds = {marker.profile.marker for marker in markers}
        if "fortress" in kinds or any("fort" in unit.profile.types for unit in defenders):
            self.features.add("fortress")
        surprise = phase.game.edition.get("surprise-turn")
        if surprise and phase.date == date(surprise) and "major city" in self.features:
            holder = ownership.owner(phase, target, phase.start) or next((unit.side for unit in defenders), None)
            self.features ^= {"major city", "dot city"} if holder != "Axis" else set()
        standard = Fort("fort") if kinds & {"fort", "minor-fort"} else None
        self.fort = phase.case.decide("europa_fort", standard, markers=markers)

    def factors(self, unit: Unit) -> Iterator[Factor]:
        found = [factor for feature in sorted(self.features) if (factor := self._in_hex(feature, unit))]
        if not self.known:
            low = min((factor.low for factor in found), default=1) if self.features else 0.5
            found = [Factor("terrain", low, 2 if _storms(unit) else 1, facts.terrain(self._target))]
        if unit.place and unit.place is not self._target and not unit.profile.artillery:
            found += self._across(unit, unit.place)
        return (factor for factor in found if (factor.low, factor.high) != (1, 1))

    def modifiers(self) -> Iterator[Modifier]:
        dice = {feature: self._chart.effects(feature).die for feature in sorted(self.features)}
        lows, highs = ([int(default if die is None else die) for die in dice.values()] for default in (_WORST_DIE, 0))
        if not self.known:
            yield Modifier("terrain", sum(lows) if lows else _WORST_DIE, 0, facts.terrain(self._target))
        elif any(lows) or any(highs):
            blank = next((feature for feature, die in dice.items() if die is None), None)
            fact = facts.chart(blank) if blank else facts.players("whether the terrains' modifiers add up")
            yield Modifier("/".join(dice), sum(lows), min(highs), fact if sum(lows) != min(highs) else None)
        if self.fort:
            yield Modifier(self.fort.name, self.fort.die, self.fort.die)
        if self.weather not in (None, "clear"):
            die = self._chart.effects(self.weather or "").die
            yield Modifier(
                self.weather or "",
                *((_WORST_DIE, 0, facts.chart(self.weather or "")) if die is None else (int(die), int(die), None)),
            )

    def armour_counts(self) -> bool | Fact:
        """Or the fact that would tell."""
        if self.fort and self.fort.bars_armour:
            return False
        if not self.known:
            return facts.terrain(self._target)
        rows = [*sorted(self.features), *([self.weather] if self.weather and self.weather != "clear" else [])]
        stated = {row: self._chart.effects(row).armour for row in rows}
        if False in stated.values():
            return False
        unsure = (
            row
            for row in rows
            if stated[row] is None and (row == self.weather != "clear" or row.endswith(_MAY_BAR_ARMOUR))
        )
        return next(
            (Fact("chart", f"armour in {row}", "write yes or no in a column 'armour' of chart.csv") for row in unsure),
            True,
        )

    def _in_hex(self, feature: str, unit: Unit) -> Factor | None:
        profile = unit.profile
        if _storms(unit) and feature in ("fortress", "major city"):
            if feature == "fortress" and "siege" in profile.types:
                return Factor(feature, 1, 2, facts.players("whether this fortification doubles siege artillery"))
            return Factor(feature, 2, 2)
        if feature == "mountain":
            return None if "mountain" in profile.types else Factor(feature, 0.5, 0.5)
        if profile.artillery:
            return None
        if (stated := self._chart.effects(feature).attack) is not None:
            return Factor(feature, stated, stated)
        if feature == "fortress":
            return Factor(feature, 0.5, 0.5)
        if (feature == "major city" and "engineer" not in profile.types) or (
            feature == "swamp" and profile.combat_motorized
        ):
            return Factor(
                feature,
                0.5,
                1,
                Fact("chart", f"attacks into {feature}", "write 0.5 or 1 in a column 'attack' of chart.csv"),
            )
        return None

    def _across(self, unit: Unit, origin: Place) -> Iterator[Factor]:
        stated = self._terrain.stated.side(origin, self._target)
        learned = self._terrain.learned.side(origin, self._target) - stated
        swims = "amphibious" in unit.profile.types
        frozen = self._phase.case.settings["frozen"] if self.weather in COLD else False
        for feature in sorted(
            (stated | learned) - {"road", "rail"} - ({"sea", "lake"} if "causeway" in stated else set())
        ):
            share = 0.5 if feature == "river" or (swims and feature in ("lake", "major river")) else 0.25
            if feature not in ("river", "major river", "causeway") and share != 0.5:
                own = self._chart.effects(f"{feature} hexside").attack
                yield (
                    Factor(feature, 0.5, 1, facts.chart(f"{feature} hexside"))
                    if own is None
                    else Factor(feature, own, own)
                )
            elif feature in learned:
                yield Factor(feature, share, 1, facts.terrain(self._target))
            elif feature == "causeway" or (frozen is False and (self.weather or not self._may_be_winter())):
                yield Factor(feature, share, share)
            elif not frozen:
                yield Factor(feature, share, 1, _FROZEN if self.weather else facts.WEATHER)
        if not (self._terrain.complete or stated or self._target in self._terrain.learned.hexes):
            yield Factor("a river", 0.5, 1, facts.COMPLETE_MAP)

    def _may_be_winter(self) -> bool:
        return self._phase.date is None or not 6 <= self._phase.date.month <= 9


def _storms(unit: Unit) -> bool:
    return "siege" in unit.profile.types or unit.profile.types >= {"assault", "engineer"}
