"""The enemy hexes whose units were touched while a side moved: overruns, retreats before one, and other removals."""

from collections.abc import Iterator
from functools import cached_property

from vassal_umpire.api import Place, Rolled
from vassal_umpire.plugins.europa.combat.chat import Line
from vassal_umpire.plugins.europa.combat.declarations import Declaration
from vassal_umpire.plugins.europa.combat.forces import Search
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.movement.journeys import March
from vassal_umpire.plugins.europa.overruns.attempts import Overrun, terms
from vassal_umpire.plugins.europa.turns.history import Hop
from vassal_umpire.plugins.europa.turns.phase import Phase

_UNSPOKEN_OVERRUN = Line(overrun=True)


def incidents(march: March, claimed: set[Hop]) -> Iterator["Incident"]:
    phase = march.phase
    by_dice = phase.case.shared(terms)[-1].rolled
    declared = {each.target: each for each in phase.declarations if each.overrun}
    # An overrun that is rolled for may fail, and touch nobody.
    touched: dict[Place, list[Hop]] = {place: [] for place, d in declared.items() if place and by_dice and d.resolved}
    for hop in phase.hops:
        unit = hop.unit
        if hop.origin and unit.side not in (None, phase.side) and hop not in claimed and unit.id not in march.replaced:
            touched.setdefault(hop.origin, []).append(hop)
    return (Incident(march, place, hops, declared.get(place), by_dice) for place, hops in touched.items())


class Incident:
    def __init__(
        self, march: March, place: Place, hops: list[Hop], declared: Declaration | None, by_dice: bool
    ) -> None:
        self._march = march
        self._phase = phase = march.phase
        self._place = place
        self._hops = hops
        self._declared = declared
        first = hops[0].time - 1 if hops else phase.end
        self._roll = _roll_before(phase, place, first)
        self._declaration = declared or (self._roll if by_dice else None)
        self._time = min(first, self._declaration.time) if self._declaration and by_dice else first
        self._rolled = bool(by_dice and self._declaration and (self._declaration.rolls or self._declaration.resolved))
        self._present = [unit for unit in phase.units(place, self._time) if unit.side != phase.side]
        self._lost = list(filter(self._was_lost, self._present))
        self._may_be_combat = "combat" in phase.parts and declared is None
        self._rolled |= not by_dice and self._rolled_for_want_of_odds()

    @cached_property
    def evasions(self) -> list[Hop]:
        """Steps of one hex away from a threat."""
        if self._rolled or self._may_be_combat or not self._threatened():
            return []
        lost = {unit.id for unit in self._lost}
        return [hop for hop in self._hops if hop.destination in self._place.neighbours and hop.unit.id not in lost]

    @cached_property
    def overrun(self) -> Overrun | None:
        emptied = self._lost and len(self._lost) + len({hop.unit.id for hop in self.evasions}) >= len(self._present)
        if not (emptied or (self._rolled and self._present)):
            return None
        victims = self._present if self._rolled else self._lost
        certain = not (self._may_be_combat or self._tracker_may_lag())
        overrun = Overrun(self._march, self._place, victims, self._time, self._declaration, certain)
        if self._may_be_combat and self._phase.has_dice:
            plain = overrun.attempts({}, lenient=False, search=Search(200), everyone=False)
            return overrun if any(not attempt.term.rolled for attempt in plain) else None
        return overrun

    @property
    def removals(self) -> list[Hop]:
        """Of some units while others stayed, which is no overrun."""
        if self.overrun or self._may_be_combat or not self._lost:
            return []
        return [hop for hop in self._hops if not hop.is_move]

    def _rolled_for_want_of_odds(self) -> bool:
        """It was declared and rolled for as a house rule would allow, and the defender gave way."""
        declared = self._declared
        if not (declared and declared.resolved and self._present and declared.time <= self._time):
            return False
        overrun = Overrun(self._march, self._place, self._present, self._time, declared, certain=True)
        return not any(overrun.attempts({}, lenient=True, search=Search(200), everyone=True))

    def _was_lost(self, unit: Unit) -> bool:
        end = self._phase.unit(unit.id, self._phase.end)
        if end is None or end.place is None:
            return end is None or end.profile.kind == "ground"
        return end.profile.size == "cadre" != unit.profile.size and end.place is not self._place

    def _threatened(self) -> bool:
        phase, hexes = self._phase, (self._place, *self._place.neighbours)
        near = (unit for place in hexes for unit in phase.history.ever_at(place, phase.start, phase.end))
        return any(unit.side == phase.side and unit.profile.kind == "ground" for unit in near)

    def _tracker_may_lag(self) -> bool:
        """A roll for no declared overrun, and then an empty combat phase: this may have been the combat."""
        following = self._phase.following
        unexplained = self._roll is not None and not (self._declared or self._rolled)
        return unexplained and self._phase.parts == ("movement",) and not (following and following.hops)


def _roll_before(phase: Phase, place: Place, time: int) -> Declaration | None:
    """A roll just before the victim was touched is evidence, though not proof, that it was for this hex."""
    for when in range(time, max(phase.start, time - 3), -1):
        for event in phase.history.steps[when - 1].events:
            if isinstance(event, Rolled):
                return Declaration(when, _UNSPOKEN_OVERRUN, place, (), [(when, event)], sure=False)
    return None
