"""A stacking limit made of slots, filled in the way that is best for the player."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from vassal_umpire.core.words import figure, listing, noun_for
from vassal_umpire.plugins.hexgame.units import Profile, Unit

TAKES: Mapping[str, Callable[[Profile], bool]] = {
    "any": lambda unit: True,
    "non-divisional": lambda unit: not unit.divisional,
    "divisional": lambda unit: unit.divisional or unit.size == "cadre",
    "artillery": lambda unit: unit.artillery and not unit.divisional,
    "any artillery": lambda unit: unit.artillery,
}
_CLASS_NAMES = {"any": "any kind", "non-divisional": "less than division size", "divisional": "division size"}

Room = tuple[float, ...]  # that is left in each slot


class _Way(NamedTuple):
    """Of filling the slots with the units so far."""

    left_out: int = 0
    homes: tuple[int | None, ...] = ()  # each unit's slot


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
        measure = noun_for(1 if self.room == 1 else 2, "RE" if self.in_res else "unit")
        words = f"{figure(self.room)} {measure} of {_CLASS_NAMES.get(self.takes, 'artillery')}"
        return f"{words}, or an artillery division" if self.or_division else words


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

    def _fill(self, units: Sequence[Unit]) -> Sequence[int | None]:
        """The slot of each unit, with as few as possible left out. Ways that leave the same room are one way."""
        ways = {tuple(slot.room for slot in self.slots): _Way()}
        for unit in units:
            following: dict[Room, _Way] = {}
            for room, way in ways.items():
                for home, left in self._homes(unit.profile, room):
                    left_out = way.left_out if home is not None else way.left_out + 1
                    if left not in following or left_out < following[left].left_out:
                        following[left] = _Way(left_out, (*way.homes, home))
            ways = following
        return min(ways.values(), key=lambda way: way.left_out).homes

    def _homes(self, unit: Profile, room: Room) -> Iterator[tuple[int | None, Room]]:
        """Each slot that can take a unit, and then none, with the room that is left."""
        for index, slot in enumerate(self.slots):
            weight = slot.weight(unit)
            if weight is not None and weight <= room[index]:
                yield index, (*room[:index], room[index] - weight, *room[index + 1 :])
        yield None, room
