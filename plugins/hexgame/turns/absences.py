"""Units that went out of sight and came back: by a box, the dead pile, a mask, or a counter drawn afresh."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.turns.history import UnitHistory
from vassal_umpire.plugins.hexgame.units import CounterReader, Unit


class Way(StrEnum):
    """In the words that follow 'It was'."""

    BOXED = "off the map"
    DEAD = "in the dead pile"
    CONCEALED = "concealed"
    REDRAWN = "deleted and drawn again"


class Absence(NamedTuple):
    before: Unit  # as it was last seen on the map
    after: Unit  # and as it was next seen
    left: int
    back: int
    way: Way


class _Sighting(NamedTuple):
    time: int
    unit: Unit
    way: Way = Way.REDRAWN


def absences(history: UnitHistory, counters: CounterReader) -> list[Absence]:
    found = []
    gone: dict[str, _Sighting] = {}
    newcomers = []
    for time, id, before, after in history.changes(0, len(history.steps)):
        if before and is_seen(before) and not is_seen(after):
            gone[id] = _Sighting(time, before, _way_out(after))
        elif after and is_seen(after) and not is_seen(before):
            if last := gone.pop(id, None):
                found.append(Absence(last.unit, after, last.time, time, last.way))
            elif not (before and before.place):
                newcomers.append(_Sighting(time, after))
    if gone and newcomers:
        found += _on_fresh_counters(list(gone.values()), newcomers, history, counters)
    return sorted(found, key=lambda absence: absence.back)


def is_seen(piece: Unit | None) -> bool:
    """Whether it is a ground unit on the map, for all to see."""
    return piece is not None and piece.place is not None and piece.profile.kind == "ground"


def _way_out(after: Unit | None) -> Way:
    if after is None or after.is_dead:
        return Way.DEAD
    return Way.CONCEALED if after.profile.kind == "concealed" else Way.BOXED


def _on_fresh_counters(
    gone: Sequence[_Sighting], newcomers: Sequence[_Sighting], history: UnitHistory, counters: CounterReader
) -> Iterator[Absence]:
    """Only a counter with a number of its own is known to be the same unit."""
    at_first = Counter((unit.side, unit.name) for unit in history.everything(0).values() if is_seen(unit))
    missing = {(each.unit.side, each.unit.name): each for each in gone if each.way is not Way.CONCEALED}
    for time, unit, way in newcomers:
        is_one_of_a_kind = at_first[unit.side, unit.name] <= 1 and any(map(str.isdigit, counters.designation(unit)))
        if is_one_of_a_kind and (last := missing.pop((unit.side, unit.name), None)):
            yield Absence(last.unit, unit, min(last.time, time), max(last.time, time), way)
