"""Where every piece was at any moment. Time is the number of steps played, so 0 is the opening position."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Generic, NamedTuple, Protocol, TypeVar

from vassal_umpire.core.places import Place

_SNAPSHOTS_KEPT = 4
_TIME = attrgetter("time")


class Placed(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def place(self) -> Place | None: ...


Counter = TypeVar("Counter", bound=Placed)  # a piece at one moment, as a game reads it


class Change(NamedTuple, Generic[Counter]):
    time: int  # just after it happened
    id: str
    before: Counter | None
    after: Counter | None


class History(Generic[Counter]):
    def __init__(self, first: Mapping[str, Counter], changes: Sequence[Change[Counter]]) -> None:
        self._first = first
        self._changes = changes
        self._by_piece: dict[str, list[Change[Counter]]] = {}
        self._visitors: dict[Place, dict[str, None]] = {}
        self._snapshots = {0: first}  # by the number of changes made
        for change in changes:
            self._by_piece.setdefault(change.id, []).append(change)
        for counter in self.every_state():
            if counter.place:
                self._visitors.setdefault(counter.place, {})[counter.id] = None

    def every_state(self) -> Iterator[Counter]:
        """Each piece as it began, and after each change."""
        yield from self._first.values()
        yield from (change.after for change in self._changes if change.after)

    def piece(self, id: str, time: int) -> Counter | None:
        changes = self._by_piece.get(id)
        if changes is None or time < changes[0].time:
            return self._first.get(id)
        return changes[bisect_right(changes, time, key=_TIME) - 1].after

    def at(self, place: Place, time: int) -> list[Counter]:
        visitors = self._visitors.get(place)
        if not visitors:
            return []
        return [counter for id in visitors if (counter := self.piece(id, time)) and counter.place is place]

    def ever_at(self, place: Place, start: int, end: int) -> Iterator[Counter]:
        """Every piece that was in a place at some moment from `start` to `end`, as it first was there."""
        for id in self._visitors.get(place, ()):
            if (counter := self.piece(id, start)) and counter.place is place:
                yield counter
                continue
            for change in self.changes_to(id, start, end):
                if change.after and change.after.place is place:
                    yield change.after
                    break

    def everything(self, time: int) -> Mapping[str, Counter]:
        """Phases are read in order, so each moment is worked out from a recent one."""
        made = bisect_right(self._changes, time, key=_TIME)
        if made not in self._snapshots:
            base = max(earlier for earlier in self._snapshots if earlier < made)
            snapshot = _with_changes(self._snapshots[base], self._changes[base:made])
            if len(self._snapshots) > _SNAPSHOTS_KEPT:
                del self._snapshots[next(earlier for earlier in self._snapshots if earlier)]
            self._snapshots[made] = snapshot
        return self._snapshots[made]

    def changes(self, start: int, end: int) -> Sequence[Change[Counter]]:
        """The changes after `start`, up to `end`."""
        return between(self._changes, start, end)

    def changes_to(self, id: str, start: int, end: int) -> Sequence[Change[Counter]]:
        """The changes to one piece after `start`, up to `end`."""
        return between(self._by_piece.get(id, ()), start, end)

    def places_touched(self, start: int, end: int) -> dict[Place, None]:
        """The places in which any piece changed."""
        states = (state for change in between(self._changes, start, end) for state in (change.before, change.after))
        return {state.place: None for state in states if state and state.place}


class Timed(Protocol):
    @property
    def time(self) -> int: ...


Happening = TypeVar("Happening", bound=Timed)


def between(happenings: Sequence[Happening], start: int, end: int) -> Sequence[Happening]:
    """Of things in order of time, those after `start`, up to `end`."""
    return happenings[bisect_right(happenings, start, key=_TIME) : bisect_right(happenings, end, key=_TIME)]


def _with_changes(pieces: Mapping[str, Counter], changes: Iterable[Change[Counter]]) -> dict[str, Counter]:
    changed = dict(pieces)
    for change in changes:
        if change.after:
            changed[change.id] = change.after
        else:
            del changed[change.id]
    return changed
