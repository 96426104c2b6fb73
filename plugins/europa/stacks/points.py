"""Drang Nach Osten's stacking points."""

from collections.abc import Mapping, Sequence
from math import floor
from typing import Any

from vassal_umpire.plugins.hexgame.stacks.limits import PointLimit
from vassal_umpire.plugins.hexgame.units import Profile, Unit


class StackingPoints(PointLimit):
    def __init__(self, name: str, room: float, rule: Mapping[str, Any], strict: bool) -> None:
        """`strict` takes the higher value of a unit that can be read two ways."""
        super().__init__(name, room)
        self._rule = rule
        self._strict = strict

    def points(self, unit: Unit) -> float:
        if not unit.profile.res:
            return 0
        line = next(line for line in self._rule["values"]["lines"] if _describes(line, unit.profile))
        points: float = line.get("or", line["points"]) if self._strict else line["points"]
        return points

    def total(self, units: Sequence[Unit]) -> float:
        return floor(super().total(units))

    def fits(self, units: Sequence[Unit]) -> bool:
        return super().fits(units) or self._is_always_allowed(units)

    def _is_always_allowed(self, units: Sequence[Unit]) -> bool:
        wanted = self._rule["always-allowed"]
        found = [[kind, u.profile.size] for u in units for kind in ("mechanized", "armour") if kind in u.profile.types]
        return len(units) == len(wanted) and sorted(found) == sorted(wanted) and units[0].side != "Axis"


class ArcticPoints(StackingPoints):
    def __init__(self, rule: Mapping[str, Any]) -> None:
        super().__init__("Arctic", rule["arctic-points"], rule, strict=False)

    def _is_always_allowed(self, units: Sequence[Unit]) -> bool:
        return len([unit for unit in units if self.points(unit)]) <= 1


def _describes(line: Mapping[str, Any], unit: Profile) -> bool:
    size = unit.size or "battalion"
    return (
        size in line.get("sizes", [size])
        and unit.nation in line.get("nations", [unit.nation])
        and unit.side == line.get("side", unit.side)
        and ("types" not in line or not unit.types.isdisjoint(line["types"]))
        and unit.types.issuperset(line.get("all-of", ()))
        and ("under" not in line or (unit.attack or 0) < line["under"])
    )
