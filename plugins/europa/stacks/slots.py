"""A stacking limit made of slots, filled in the way that is best for the player."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa.counters.units import Profile, Unit

TAKES: Mapping[str, Callable[[Profile], bool]] = {
    "any": lambda unit: True,
    "non-divisional": lambda unit: not unit.divisional,
    "divisional": lambda unit: unit.divisional or unit.size == "cadre",
    "artillery": lambda unit: unit.artillery and not unit.divisional,
    "any artillery": lambda unit: unit.artillery,
}
_CLASS_NAMES = {"any": "any kind", "non-divisional": "less than division size", "divisional": "division size"}
Way = tuple[int, "Way | None", int | None]  # units left out, the way before, and the last unit's slot


class Limit(Protocol):
    name: str

    def fits(self, units: Sequence[Unit]) -> bool: ...

    def working(self, units: Sequence[Unit]) -> list[str]: ...


class Slot(NamedTuple):
    takes: str
    room: float
    in_res: bool = False
    or_division: bool = False  # one artillery division may fill it instead

    def weight(self, unit: Profile) -> float | None:
        if self.or_division and unit.artillery and unit.divisional:
            return self.room
        return (unit.res if self.in_res else 1) if TAKES[self.takes](unit) else None

    def __str__(self) -> str:
        measure = ("RE" if self.in_res else "unit") + "s" * (self.room != 1)
        instead = ", or an artillery division" * self.or_division
        return f"{figure(self.room)} {measure} of {_CLASS_NAMES.get(self.takes, 'artillery')}{instead}"


class SlotLimit:
    def __init__(self, name: str, slots: Sequence[Slot]) -> None:
        self.name = name
        self.slots = slots
        self._always = sum(slot.room for slot in slots if slot.takes == "any" and not slot.in_res)
        self._verdicts: dict[object, bool] = {}

    def fits(self, units: Sequence[Unit]) -> bool:
        if len(units) <= self._always:
            return True
        key = tuple(sorted((p.divisional, p.artillery, p.size == "cadre", p.res) for p in (u.profile for u in units)))
        if key not in self._verdicts:
            self._verdicts[key] = None not in self._fill([unit for unit in units if unit.profile.res])
        return self._verdicts[key]

    def working(self, units: Sequence[Unit]) -> list[str]:
        counted = [unit for unit in units if unit.profile.res]
        homes = self._fill(counted)

        def within(slot: int | None) -> str:
            return (
                listing(unit for unit, home in zip(counted, homes, strict=True) if home == slot) or "nothing that fits"
            )

        return [*(f"{slot}: {within(index)}" for index, slot in enumerate(self.slots)), f"Left over: {within(None)}"]

    def _fill(self, units: Sequence[Unit]) -> list[int | None]:
        """The slot of each unit, with as few as possible left out. Ways that leave the same room are one way."""
        ways: dict[tuple[float, ...], Way] = {tuple(slot.room for slot in self.slots): (0, None, None)}
        for unit in units:
            weights = [slot.weight(unit.profile) for slot in self.slots]
            following: dict[tuple[float, ...], Way] = {}
            for room, way in ways.items():
                for index, weight in (*enumerate(weights), (None, 0)):
                    if weight is None or (index is not None and weight > room[index]):
                        continue
                    left = tuple(each - weight * (slot == index) for slot, each in enumerate(room))
                    missed = way[0] + (index is None)
                    if left not in following or missed < following[left][0]:
                        following[left] = (missed, way, index)
            ways = following
        best = min(ways.values(), key=lambda way: way[0])
        homes = []
        while best[1] is not None:
            homes.append(best[2])
            best = best[1]
        return homes[::-1]
