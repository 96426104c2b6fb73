"""Drang Nach Osten's stacking points."""

from collections.abc import Mapping, Sequence
from math import floor
from typing import Any

from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa.counters.units import Profile, Unit


class PointLimit:
    def __init__(self, name: str, room: float, rule: Mapping[str, Any], strict: bool, arctic: bool = False) -> None:
        self.name = name
        self._room = room
        self._rule = rule
        self._strict = strict
        self._arctic = arctic

    def fits(self, units: Sequence[Unit]) -> bool:
        if self._arctic:
            return sum(self._points(unit.profile) > 0 for unit in units) <= 1 or self._total(units) <= self._room
        return self._total(units) <= self._room or self._always_allowed(units)

    def working(self, units: Sequence[Unit]) -> list[str]:
        parts = " + ".join(f"{figure(self._points(unit.profile))} ({unit})" for unit in units)
        staying = sorted(units, key=lambda unit: self._points(unit.profile))
        over = []
        while not self.fits(staying):
            enough = (unit for unit in staying if self.fits([each for each in staying if each is not unit]))
            over.append(next(enough, staying[-1]) if len(staying) < 30 else staying[-1])
            staying.remove(over[-1])
        total = f"{self._total(units)} stacking points, and the hex holds {figure(self._room)}"
        return [f"{parts} = {total}", f"Left over: {listing(over)}"]

    def _total(self, units: Sequence[Unit]) -> int:
        return floor(sum(self._points(unit.profile) for unit in units))

    def _always_allowed(self, units: Sequence[Unit]) -> bool:
        wanted = self._rule["always-allowed"]
        found = [[kind, u.profile.size] for u in units for kind in ("mechanized", "armour") if kind in u.profile.types]
        return len(units) == len(wanted) and sorted(found) == sorted(wanted) and units[0].side != "Axis"

    def _points(self, unit: Profile) -> float:
        if not unit.res:
            return 0
        line = next(line for line in self._rule["values"]["lines"] if _describes(line, unit))
        points: float = line.get("or", line["points"]) if self._strict else line["points"]
        return points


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
