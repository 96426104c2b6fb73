"""Where every piece was at any moment. Time is the number of steps played."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from operator import itemgetter

from vassal_umpire.api import Case, Piece, Place, Position, Step
from vassal_umpire.core.events import PIECE_EVENTS, apply
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.europa.counters.recognition import Recogniser
from vassal_umpire.plugins.europa.counters.units import Unit

_SNAPSHOTS_KEPT = 4


class Hop:
    """A ground unit entered, left or changed its hex, or was flipped."""

    __slots__ = ("after", "before", "destination", "is_move", "origin", "time", "unit")

    def __init__(self, time: int, unit: Unit, before: Unit | None, after: Unit | None) -> None:
        self.time = time  # just after it happened
        self.unit = unit
        self.before = before
        self.after = after
        self.origin = before.place if before else None
        self.destination = after.place if after else None
        self.is_move = self.origin is not None and self.destination not in (None, self.origin)


class History:
    def __init__(self, case: Case, recogniser: Recogniser, start: Position, steps: Sequence[Step]) -> None:
        self._case = case
        self._recogniser = recogniser
        self.steps = steps
        gaps = {handover.later.file for handover in case.play.handovers if handover.kind in ("gap", "overlap")}
        # What changed between two logs is reported as a gap, and is no move.
        self.unlogged = {time for time, step in enumerate(steps, 1) if not step.number and step.file in gaps}
        self.hops: list[Hop] = []
        self._links = {fold(box): fold(str(marker)) for box, marker in case.settings["links"].items()}
        self._markers: dict[str, Place] = {}  # that stand for a holding box, by name
        self._boxed: dict[str, set[str]] = {}
        self._pieces = dict(start.pieces)
        self._times: dict[str, list[int]] = {}
        self._states: dict[str, list[Unit | None]] = {}
        self._visitors: dict[Place, dict[str, None]] = {}
        self._now: dict[str, Unit] = {}
        self._log: list[tuple[int, str, Unit | None, Unit | None]] = []
        self._update(list(self._pieces), 0)
        self._first = dict(self._now)
        self._snapshots = {0: self._first}  # by the number of changes made
        for time, step in enumerate(steps, 1):
            changed = []
            for event in step.events:
                if isinstance(event, PIECE_EVENTS):
                    apply(self._pieces, event)
                    changed.append((event.after or event.before).id)
            self._update(changed, time)
        self._hop_times = [hop.time for hop in self.hops]

    def unit(self, id: str, time: int) -> Unit | None:
        times = self._times.get(id)
        index = bisect_right(times, time) if times else 0
        return self._states[id][index - 1] if index else self._first.get(id)

    def at(self, place: Place, time: int) -> list[Unit]:
        """Every piece in a hex."""
        units = (self.unit(id, time) for id in self._visitors.get(place, ()))
        return [unit for unit in units if unit and unit.place is place]

    def ever_at(self, place: Place, start: int, end: int) -> Iterator[Unit]:
        """Every piece that was in a hex at some moment of a span, as it first was there."""
        for id in self._visitors.get(place, ()):
            states = (self.unit(id, start), *(unit for _, unit in self.states(id, start, end)))
            if unit := next((each for each in states if each and each.place is place), None):
                yield unit

    def places_with(self, markers: Collection[str]) -> list[Place]:
        """The hexes that ever held one of these kinds of marker."""
        states = (*self._first.values(), *(unit for each in self._states.values() for unit in each if unit))
        return list({unit.place: None for unit in states if unit.place and unit.profile.marker in markers})

    def everything(self, time: int) -> Mapping[str, Unit]:
        """Phases are read in order, so each moment is worked out from a recent one."""
        done = bisect_right(self._log, time, key=itemgetter(0))
        if done == len(self._log):
            return self._now
        if done not in self._snapshots:
            base = max(each for each in self._snapshots if each < done)
            units = dict(self._snapshots[base])
            for _, id, _, after in self._log[base:done]:
                if after:
                    units[id] = after
                else:
                    del units[id]
            if len(self._snapshots) > _SNAPSHOTS_KEPT:
                del self._snapshots[next(each for each in self._snapshots if each)]
            self._snapshots[done] = units
        return self._snapshots[done]

    def places_touched(self, start: int, end: int) -> dict[Place, None]:
        """The hexes in which any piece changed."""
        first, last = (bisect_right(self._log, time, key=itemgetter(0)) for time in (start, end))
        return {unit.place: None for change in self._log[first:last] for unit in change[2:] if unit and unit.place}

    def hops_between(self, start: int, end: int) -> list[Hop]:
        return self.hops[bisect_right(self._hop_times, start) : bisect_right(self._hop_times, end)]

    def states(self, id: str, start: int, end: int) -> Iterator[tuple[int, Unit | None]]:
        """Each change to one piece after `start`, up to `end`."""
        times = self._times.get(id, [])
        for index in range(bisect_right(times, start), bisect_right(times, end)):
            yield times[index], self._states[id][index]

    def _update(self, changed: list[str], time: int) -> None:
        for id in changed:  # a marker that moves adds the units of its box to the list
            piece, before = self._pieces.get(id), self._now.get(id)
            after = self._read(piece, before) if piece else None
            if after == before:
                continue
            if after is None:
                del self._now[id]
            else:
                self._now[id] = after
                if after.place:
                    self._visitors.setdefault(after.place, {})[id] = None
            unit = after or before
            if unit and unit.profile.kind in ("marker", "unrecognised") and not (piece and self._box(piece)):
                changed += self._relink(fold(unit.name), after.place if after else None)
            if time:
                self._record(id, time, before, after)

    def _record(self, id: str, time: int, before: Unit | None, after: Unit | None) -> None:
        self._log.append((time, id, before, after))
        self._times.setdefault(id, []).append(time)
        self._states.setdefault(id, []).append(after)
        unit = before or after
        if unit and unit.profile.kind == "ground" == (after or unit).profile.kind:
            hop = Hop(time, unit, before, after)
            flipped = before and after and after.place and _printed(before) != _printed(after)
            if hop.origin is not hop.destination or flipped:
                self.hops.append(hop)

    def _relink(self, name: str, place: Place | None) -> list[str]:
        if place:
            self._markers[name] = place
        else:
            self._markers.pop(name, None)
        return sorted(self._boxed.get(name, ()))

    def _box(self, piece: Piece) -> str | None:
        """The name of the marker that would stand for the holding box that a piece is in."""
        place = piece.spot.place
        role = self._case.roles.of(piece.spot)
        if role == "dead" or (role == "play" and place and place.kind == "hex") or not piece.spot.map:
            return None
        box = fold(place.zone or place.name if place else piece.spot.map)
        return self._links.get(box) or box.removesuffix(" box").removesuffix(" holding")

    def _read(self, piece: Piece, before: Unit | None) -> Unit:
        place = piece.spot.place
        if piece.in_deck:
            place = None
        elif place is None or place.kind != "hex" or self._case.roles.of(place) != "play":
            place = None
            if marker := self._box(piece):
                self._boxed.setdefault(marker, set()).add(piece.id)
                place = self._markers.get(marker)
        face = piece.face
        if before and face and before.face is face:
            return Unit(piece.id, before.name, before.profile, place, face, piece.under)
        profile = self._recogniser.profile(piece)
        return Unit(
            piece.id, self._recogniser.name(face, profile) if face else piece.name, profile, place, face, piece.under
        )


def _printed(unit: Unit) -> tuple[object, ...]:
    return unit.profile.size, unit.profile.attack, unit.profile.defence
