"""What the defender's hex, the hexside and any fort do to an attack."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.timeline.calendar import date
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.strength import Factor
from vassal_umpire.plugins.hexgame.turns import ownership
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

_MAY_BAR_ARMOUR = ("mountain", "swamp", "forest", "city", "fortress")
_COLD = ("winter", "snow")
_SUMMER = range(6, 10)
_FINISHED = facts.players("whether the fort beneath the Construction marker was finished")
_FROZEN = facts.setting("frozen", "false")


class Fort(NamedTuple):
    name: str
    die: int = -1
    bars_armour: bool = True


class DefenderTerrain:
    def __init__(self, phase: Phase, target: Place, defenders: Sequence[Unit], markers: Sequence[Unit]) -> None:
        self._phase, self._target = phase, target
        self._terrain, self._chart = phase.game.terrain, phase.game.chart
        self._weather = phase.game.weather.at(target, phase.date)
        self._is_known = self._terrain.of(target) is not None
        self.features = set(self._terrain.likely(target) or ())
        kinds = {marker.profile.marker for marker in markers}
        if "fortress" in kinds or any("fort" in unit.profile.types for unit in defenders):
            self.features.add("fortress")
        if "major city" in self.features and self._is_surprised(defenders):
            self.features ^= {"major city", "dot city"}
        standard = Fort("fort") if kinds & {"fort", "minor-fort"} else None
        self.fort = phase.case.decide("europa_fort", standard, markers=markers)
        self.fort_doubt = _FINISHED if self.fort and "construction" in kinds else None

    def factors(self, unit: Unit) -> Iterator[Factor]:
        found = [factor for feature in sorted(self.features) if (factor := self._in_hex(feature, unit))]
        if not self._is_known:
            low = min((factor.low for factor in found), default=1) if self.features else 0.5
            found = [Factor("terrain", low, 2 if _storms(unit) else 1, facts.terrain(self._target))]
        if unit.place and unit.place is not self._target and not unit.profile.artillery:
            found += self._across(unit, unit.place)
        return (factor for factor in found if (factor.low, factor.high) != (1, 1))

    @property
    def bars_armour(self) -> bool:
        """For certain."""
        if self.fort and self.fort.bars_armour and not self.fort_doubt:
            return True
        return self._is_known and any(self._allows_armour(row) is False for row in self._rows)

    @property
    def armour_doubt(self) -> Fact | None:
        """What would tell whether armour effects apply."""
        if self.bars_armour:
            return None
        if self.fort and self.fort.bars_armour:
            return self.fort_doubt
        if not self._is_known:
            return facts.terrain(self._target)
        for row in self._rows:
            if self._allows_armour(row) is None and (row not in self.features or row.endswith(_MAY_BAR_ARMOUR)):
                return Fact("chart", f"armour in {row}", "write yes or no in a column 'armour' of chart.csv")
        return None

    @property
    def _rows(self) -> list[str]:
        """Of the chart: the terrain, and any bad weather."""
        rows = sorted(self.features)
        return [*rows, self._weather] if self._weather and self._weather != "clear" else rows

    def _allows_armour(self, row: str) -> bool | None:
        """A weather with no row of its own is read from the rows for the terrain in that weather."""
        stated = self._chart.effects(row).armour
        if stated is not None or row != self._weather:
            return stated
        answers = (self._chart.effects(feature, row).armour for feature in (*sorted(self.features), "clear"))
        return next((answer for answer in answers if answer is not None), None)

    def _is_surprised(self, defenders: Sequence[Unit]) -> bool:
        phase, turn = self._phase, rulebook.edition(self._phase.case).surprise_turn
        if not turn or phase.date != date(turn):
            return False
        return (ownership.owner(phase, self._target, phase.start) or defenders[0].side) != "Axis"

    def _in_hex(self, feature: str, unit: Unit) -> Factor | None:
        profile = unit.profile
        if _storms(unit) and feature in ("fortress", "major city"):
            if feature == "fortress" and "siege" in profile.types:
                return Factor(feature, 1, 2, facts.players("whether this fortification doubles siege artillery"))
            return Factor(feature, 2, 2)
        if feature == "mountain":
            return None if "mountain" in profile.types else Factor(feature, 0.5, 0.5)
        return None if profile.artillery else self._by_the_chart(feature, unit)

    def _by_the_chart(self, feature: str, unit: Unit) -> Factor | None:
        for weather in (self._weather or "clear", "clear"):
            if (stated := self._chart.effects(feature, weather).attack) is not None:
                return Factor(feature, stated, stated)
        if feature == "fortress":
            return Factor(feature, 0.5, 0.5)
        may_be_halved = {"major city": "engineer" not in unit.profile.types, "swamp": unit.profile.combat_motorized}
        if may_be_halved.get(feature):
            fact = Fact("chart", f"attacks into {feature}", "write 0.5 or 1 in a column 'attack' of chart.csv")
            return Factor(feature, 0.5, 1, fact)
        return None

    def _across(self, unit: Unit, origin: Place) -> Iterator[Factor]:
        stated = self._terrain.stated.side(origin, self._target)
        learned = self._terrain.learned.side(origin, self._target) - stated
        obstacles = (stated | learned) - {"road", "rail"}
        if "causeway" in stated:
            obstacles -= {"sea", "lake"}
        for feature in sorted(obstacles):
            share = _left_after_crossing(feature, unit)
            if share is None:
                yield self._of_another_hexside(feature)
            elif feature in learned:
                yield Factor(feature, share, 1, facts.terrain(self._target))
            elif factor := self._unless_frozen(feature, share):
                yield factor
        if not (self._terrain.complete or stated or self._target in self._terrain.learned.hexes):
            yield Factor("a river", 0.5, 1, facts.COMPLETE_MAP)

    def _of_another_hexside(self, feature: str) -> Factor:
        own = self._chart.effects(f"{feature} hexside").attack
        return Factor(feature, 0.5, 1, facts.chart(f"{feature} hexside")) if own is None else Factor(feature, own, own)

    def _unless_frozen(self, feature: str, share: float) -> Factor | None:
        frozen = self._phase.case.settings["frozen"] if self._weather in _COLD else False
        may_be_winter = self._weather is None and (self._phase.date is None or self._phase.date.month not in _SUMMER)
        if feature == "causeway" or (frozen is False and not may_be_winter):
            return Factor(feature, share, share)
        return None if frozen else Factor(feature, share, 1, _FROZEN if self._weather else facts.WEATHER)


def _left_after_crossing(feature: str, unit: Unit) -> float | None:
    """None for a hexside that only the player's chart knows."""
    if feature == "river" or ("amphibious" in unit.profile.types and feature in ("lake", "major river")):
        return 0.5
    return 0.25 if feature in ("major river", "causeway") else None


def _storms(unit: Unit) -> bool:
    return "siege" in unit.profile.types or unit.profile.types >= {"assault", "engineer"}
