"""One phase as the rules see it: units with the status that they began it with."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from vassal_umpire.api import Case, Place, Rolled, Step
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.turns.history import History, Hop
from vassal_umpire.plugins.europa.turns.spans import Span

if TYPE_CHECKING:
    from vassal_umpire.plugins.europa.combat.declarations import Declaration
    from vassal_umpire.plugins.europa.game import Europa

Status = tuple[int, bool | None, bool, bool]  # the last fields of a Unit
_FRESH: Status = (0, None, False, False)
_STATUS_MARKERS = ("supply", "isolated", "overstack", "disrupted")


class Phase:
    def __init__(self, game: "Europa", history: History, span: Span, previous: "Phase | None") -> None:
        self.game = game
        self.case: Case = game.case
        self.history = history
        self.span = span
        self.previous = previous
        self.following: Phase | None = None
        if previous:
            previous.following = self
        self.start, self.end, self.side, self.parts, self.date = span.start, span.end, span.side, span.parts, span.date
        self.hops = history.hops_between(span.start, span.end)
        # Defenders that a result drove from a hex, and that are left there for their owner to move or remove.
        self.ousted: dict[str, Place] = {}

    def step(self, time: int) -> Step | None:
        """The step that led to a moment; for time 0, the opening position."""
        steps = self.history.steps
        return steps[time - 1] if time else Step(self.case.records[0].file, 0, ())

    @property
    def key(self) -> str:
        """Tells a finding from its like in another turn, and does not depend on which files are checked."""
        return "" if self.span.assumed else self.span.label

    def unit(self, id: str, time: int) -> Unit | None:
        unit = self.history.unit(id, time)
        return unit and self.with_status(unit)

    def pieces(self, place: Place, time: int) -> list[Unit]:
        """All that is in a hex. A concealed piece that is turned up there later in the phase is known."""
        return [
            self._turned_up(piece, time) if piece.profile.kind == "concealed" else piece
            for piece in self.history.at(place, time)
        ]

    def _turned_up(self, piece: Unit, time: int) -> Unit:
        for _, later in self.history.states(piece.id, time, self.end):
            if later is None or later.place is not piece.place:
                break
            if later.profile.kind != "concealed":
                return later
        return piece

    def may_hide(self, side: str | None, places: Iterable[Place]) -> list[Unit]:
        """The unknown pieces in these hexes, as the phase began, that may be enemies of a side."""
        return [piece for piece in self.unknowns(places, self.start) if not side or piece.side != side]

    def units(self, place: Place, time: int) -> list[Unit]:
        """The ground units in a hex."""
        return [self.with_status(unit) for unit in self.pieces(place, time) if unit.profile.kind == "ground"]

    def others(self, place: Place, time: int) -> list[Unit]:
        """The markers, air and naval units, and unknown pieces in a hex."""
        return [unit for unit in self.pieces(place, time) if unit.profile.kind != "ground"]

    def unknowns(self, places: Iterable[Place], time: int) -> list[Unit]:
        pieces = (piece for place in places for piece in self.pieces(place, time))
        return [piece for piece in pieces if piece.profile.is_unknown]

    def stacks(self, time: int) -> dict[Place, list[Unit]]:
        """The ground units in each hex."""
        stacks: dict[Place, list[Unit]] = {}
        for unit in self.history.everything(time).values():
            if unit.place and unit.profile.kind == "ground":
                stacks.setdefault(unit.place, []).append(self.with_status(unit))
        return stacks

    def with_status(self, unit: Unit) -> Unit:
        status = self._statuses.get(unit.id)
        return Unit(*unit[:6], *status) if status else unit

    @cached_property
    def hops_by_unit(self) -> dict[str, list[Hop]]:
        hops: dict[str, list[Hop]] = {}
        for hop in self.hops:
            hops.setdefault(hop.unit.id, []).append(hop)
        return hops

    @cached_property
    def declarations(self) -> list["Declaration"]:
        return [each for each in self.game.declarations if self.start < each.time <= self.end]

    @cached_property
    def has_dice(self) -> bool:
        """Whether anything was rolled or declared, as it would be for combat."""
        events = (event for step in self.history.steps[self.start : self.end] for event in step.events)
        return any(not each.overrun for each in self.declarations) or any(isinstance(e, Rolled) for e in events)

    def leaving(self, place: Place) -> list[Hop]:
        """The hops that began in a hex."""
        return self._hops_by_origin.get(place, [])

    @cached_property
    def _hops_by_origin(self) -> dict[Place | None, list[Hop]]:
        hops: dict[Place | None, list[Hop]] = {}
        for hop in self.hops:
            hops.setdefault(hop.origin, []).append(hop)
        return hops

    def player_turn(self) -> list["Phase"]:
        """This phase and those before it in the same player turn, latest first."""
        phases = [self]
        while (earlier := phases[-1].previous) and (earlier.span.turn, earlier.side) == (self.span.turn, self.side):
            phases.append(earlier)
        return phases

    def dropped(self, unit: Unit) -> bool:
        """Whether an airborne unit came from off the map, or from beyond marching distance, in this player turn."""
        if "parachute" not in unit.profile.types or unit.side != self.side or unit.place is None:
            return False
        began = self.history.unit(unit.id, self.player_turn()[-1].start)
        origin = began.place if began else None
        return origin is None or origin.distance(unit.place) > (unit.profile.movement or 0)

    def statuses(self, time: int) -> dict[str, Status]:
        """What the markers say at one moment. A marker applies to the units beneath it in its stack."""
        pieces = self.history.everything(time)
        above: dict[str, list[Unit]] = {}
        for piece in pieces.values():
            profile = piece.profile
            if profile.marker in _STATUS_MARKERS:
                for below in _beneath(piece, pieces):
                    above.setdefault(below, []).append(piece)
            elif profile.supply or profile.isolated:
                above.setdefault(piece.id, []).append(piece)
        return {id: self._status(pieces[id], markers, pieces) for id, markers in above.items()}

    def _status(self, unit: Unit, markers: list[Unit], pieces: Mapping[str, Unit]) -> Status:
        nearest = sorted(markers, key=lambda marker: len(_beneath(marker, pieces)))
        supply = next((marker.profile.supply for marker in nearest if marker.profile.supply), 0)
        isolated = next((marker.profile.isolated for marker in nearest if marker.profile.isolated is not None), None)
        disrupted = any(marker.profile.marker == "disrupted" for marker in markers)
        marked = unit._replace(supply=supply, isolated=isolated, disrupted=disrupted)
        return self.case.decide("europa_status", marked, markers=markers)[6:]

    @cached_property
    def _statuses(self) -> dict[str, Status]:
        at_start = self.statuses(self.start)
        if len(self.parts) == 1 or not self.hops:
            return at_start
        # The markers may have been put right in an initial phase that nobody signalled. The mover has the benefit.
        later = self.statuses(self.hops[0].time - (self.history.steps[self.hops[0].time - 1].number > 0))
        statuses = {}
        for id in at_start.keys() | later.keys():
            unit = self.history.unit(id, self.start)
            choose = min if unit and self.side in (None, unit.side) else max
            statuses[id] = choose(at_start.get(id, _FRESH), later.get(id, _FRESH), key=lambda each: (each[0], each[2]))
        return statuses


def _beneath(piece: Unit, pieces: Mapping[str, Unit]) -> list[str]:
    found: dict[str, None] = {}
    while piece.under and piece.under in pieces and piece.under not in found:
        piece = pieces[piece.under]
        found[piece.id] = None
    return list(found)
