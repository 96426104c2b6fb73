"""Where every unit was at any moment, with holding boxes standing in the hexes of their markers."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from vassal_umpire.api import Piece, Place, Position, Step
from vassal_umpire.core.events import PIECE_EVENTS, apply
from vassal_umpire.core.history import Change, History, between
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.hexgame.game import HexGame
from vassal_umpire.plugins.hexgame.units import Unit


class UnitChange:
    """A ground unit entered, left or changed its hex, or was flipped. Each is itself alone, so it can be a key."""

    __slots__ = ("after", "before", "destination", "is_move", "origin", "time", "unit")

    def __init__(self, time: int, unit: Unit, before: Unit | None, after: Unit | None) -> None:
        self.time = time  # just after it happened
        self.unit = unit
        self.before = before
        self.after = after
        self.origin = before.place if before else None
        self.destination = after.place if after else None
        self.is_move = self.origin is not None and self.destination not in (None, self.origin)


class UnitHistory(History[Unit]):
    def __init__(self, game: HexGame, start: Position, steps: Sequence[Step]) -> None:
        table = _Tabletop(game, start)
        first = {change.id: change.after for change in table.read(list(start.pieces), 0) if change.after}
        changes = [change for time, step in enumerate(steps, 1) for change in table.play(step, time)]
        super().__init__(first, changes)
        self.steps = steps
        self.unit_changes = [each for each in map(_unit_change, changes) if each]
        gaps = {handover.later.file for handover in game.case.play.handovers if handover.kind in ("gap", "overlap")}
        # What changed between two logs is reported as a gap, and is no move.
        self.unlogged = {time for time, step in enumerate(steps, 1) if not step.number and step.file in gaps}

    def unit_changes_between(self, start: int, end: int) -> Sequence[UnitChange]:
        return between(self.unit_changes, start, end)

    @cached_property
    def sides_that_move(self) -> dict[str, set[str | None]]:
        """In the steps of each file."""
        sides: dict[str, set[str | None]] = {}
        for change in self.unit_changes:
            step = self.steps[change.time - 1]
            if change.is_move and step.number:
                sides.setdefault(step.file, set()).add(change.unit.side)
        return sides

    @cached_property
    def guns(self) -> list[str]:
        """The ids of the units that can fire beyond the next hex."""
        return list({unit.id: None for unit in self.every_state() if unit.place and unit.profile.range > 1})

    @cached_property
    def supporting_sides(self) -> set[str | None]:
        """The sides with air or naval units on any map or display; None for such units of no known side."""
        return {piece.side for piece in self._support if not piece.is_dead}

    def has_lost_all_support(self, side: str | None) -> bool:
        """Whether a side has air or naval units, and all of them lie in the dead pile throughout."""
        return self.supporting_sides.isdisjoint((side, None)) and any(piece.side == side for piece in self._support)

    @cached_property
    def _support(self) -> list[Unit]:
        return [piece for piece in self.every_state() if piece.profile.kind in ("air", "naval")]

    def concealed_after_being_seen(self, place: Place, time: int) -> list[Unit]:
        """As they were last seen. One that is invisible is taken to be where it vanished."""
        found = []
        for id, (since, seen) in self._last_seen.items():
            now = self.piece(id, time) if since <= time else None
            if now and now.profile.kind == "concealed" and (now.place or seen.place) is place and not now.is_dead:
                found.append(seen._replace(place=place))
        return found

    @cached_property
    def _last_seen(self) -> dict[str, tuple[int, Unit]]:
        """The units that were concealed on the map, and when."""
        return {
            id: (time, before)
            for time, id, before, after in self.changes(0, len(self.steps))
            if before
            and before.place
            and before.profile.kind == "ground"
            and after
            and after.profile.kind == "concealed"
        }

    def was_held_by(self, place: Place, side: str | None, time: int) -> bool:
        """Whether that side's units were the last in a hex, up to a moment."""
        visitors = [unit for unit in self.ever_at(place, 0, time) if unit.profile.kind == "ground"]
        return bool(visitors) and visitors[-1].side == side

    def places_with(self, markers: Collection[str]) -> list[Place]:
        """The hexes that ever held one of these kinds of marker."""
        return list({unit.place: None for unit in self.every_state() if unit.place and unit.profile.marker in markers})


def _unit_change(change: Change[Unit]) -> UnitChange | None:
    before, after = change.before, change.after
    unit = before or after
    if unit is None or unit.profile.kind != "ground" or (after and after.profile.kind != "ground"):
        return None
    found = UnitChange(change.time, unit, before, after)
    flipped = before and after and after.place and _printed(before) != _printed(after)
    return found if flipped or found.origin is not found.destination else None


def _printed(unit: Unit) -> tuple[object, ...]:
    return unit.profile.size, unit.profile.attack, unit.profile.defence, unit.profile.steps


class _Tabletop:
    """The pieces as the steps are played, each read as a unit."""

    def __init__(self, game: HexGame, start: Position) -> None:
        self._game = game
        self._links = {fold(box): fold(str(marker)) for box, marker in game.case.settings["links"].items()}
        self._markers: dict[str, Place] = {}  # that stand for a holding box, by name
        self._boxed: dict[str, set[str]] = {}  # the pieces in each such box
        self._pieces = dict(start.pieces)
        self._units: dict[str, Unit] = {}

    def play(self, step: Step, time: int) -> Iterator[Change[Unit]]:
        changed = []
        for event in step.events:
            if isinstance(event, PIECE_EVENTS):
                apply(self._pieces, event)
                changed.append((event.after or event.before).id)
        return self.read(changed, time)

    def read(self, changed: list[str], time: int) -> Iterator[Change[Unit]]:
        for id in changed:  # a marker that moves adds the units of its box to the list
            piece, before = self._pieces.get(id), self._units.get(id)
            after = self._unit(piece, before) if piece else None
            if after == before:
                continue
            if after is None:
                del self._units[id]
            else:
                self._units[id] = after
            unit = after or before
            if unit and unit.profile.kind in ("marker", "unrecognised") and not (piece and self._box(piece)):
                changed += self._relink(fold(unit.name), after.place if after else None)
            yield Change(time, id, before, after)

    def _relink(self, name: str, place: Place | None) -> list[str]:
        if place:
            self._markers[name] = place
        else:
            self._markers.pop(name, None)
        return sorted(self._boxed.get(name, ()))

    def _box(self, piece: Piece) -> str | None:
        """The name of the marker that would stand for the holding box that a piece is in."""
        place = piece.spot.place
        role = self._game.case.roles.of(piece.spot)
        if role == "dead" or (role == "play" and place and place.kind == "hex") or not piece.spot.map:
            return None
        box = fold(place.zone or place.name if place else piece.spot.map)
        return self._links.get(box) or box.removesuffix(" box").removesuffix(" holding")

    def _place(self, piece: Piece) -> Place | None:
        place = piece.spot.place
        if piece.in_deck:
            return None
        if place and place.kind == "hex" and self._game.is_in_play(place):
            return place
        marker = self._box(piece)
        if marker is None:
            return None
        self._boxed.setdefault(marker, set()).add(piece.id)
        return self._markers.get(marker)

    def _unit(self, piece: Piece, before: Unit | None) -> Unit:
        face, counters = piece.face, self._game.counters
        if before and face and before.face is face:
            name, profile = before.name, before.profile
        else:
            profile = counters.profile(piece)
            name = counters.name(face, profile) if face else piece.name
        place = self._place(piece)
        is_dead = place is None and self._game.case.roles.of(piece.spot) == "dead"
        return Unit(piece.id, name, profile, place, face, piece.under, is_dead=is_dead)
