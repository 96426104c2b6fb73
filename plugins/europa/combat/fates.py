"""What became of each unit after a combat."""

from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.turns.history import Hop
from vassal_umpire.plugins.europa.turns.phase import Phase


class Fate(NamedTuple):
    unit: Unit
    hops: tuple[Hop, ...]
    final: Unit | None  # None once it is off the map
    overdue: bool = True  # its owner has had his chance to carry the result out
    merged: bool = False  # it next moved in its own movement phase, so a retreat cannot be told from the march

    @property
    def gone(self) -> bool:
        return self.final is None

    @property
    def flipped(self) -> bool:
        return self.final is not None and self.final.profile.size == "cadre" != self.unit.profile.size

    @property
    def lost(self) -> bool:
        return self.gone or self.flipped

    @property
    def place(self) -> Place | None:
        return self.final.place if self.final else None

    @property
    def moved(self) -> bool:
        return self.place is not None and self.place is not self.unit.place

    @property
    def time(self) -> int | None:
        return self.hops[0].time if self.hops else None


def fate(phase: Phase, unit: Unit, since: int, until: int, phasing: bool) -> Fate:
    """A result for the other player to carry out may wait until he next moves."""
    hops = _hops(phase, unit, since, until)
    if phasing or until < phase.end:
        return _settled(phase, unit, hops)._replace(overdue=phase.span.closed or until < phase.end)
    later, merged, overdue = phase.following, False, False
    while later and not overdue and not merged:
        own = later.hops_by_unit.get(unit.id, [])
        if later.side == unit.side and "movement" in later.parts:
            overdue = later.span.closed or bool(later.hops)
            merged = any(hop.is_move for hop in own) and not any(hop.is_move for hop in hops)
            own = own if merged else own[:1] if own and not own[0].is_move and not later.span.assumed else []
        elif hops and later.side != unit.side:
            own = []  # what happens to it in the enemy's exploitation is another matter
        hops += own
        later = later.following
    return _settled(phase, unit, hops)._replace(overdue=overdue, merged=merged)


def within_phase(fate: Fate, phase: Phase) -> Fate:
    """The same fate, for a result that left the unit nothing to do later."""
    return _settled(phase, fate.unit, [hop for hop in fate.hops if hop.time <= phase.end])._replace(
        overdue=fate.overdue
    )


def _hops(phase: Phase, unit: Unit, since: int, until: int) -> list[Hop]:
    return [hop for hop in phase.hops_by_unit.get(unit.id, ()) if since < hop.time <= until]


def _settled(phase: Phase, unit: Unit, hops: list[Hop]) -> Fate:
    final = hops[-1].after if hops else unit
    if final and final.place:
        return Fate(unit, tuple(hops), final)
    # Some modules keep the cadre on a counter of its own.
    near = (unit.hex, *unit.hex.neighbours)
    for arrival in (
        phase.history.hops_between(hops[-1].time - 10, hops[-1].time + 10) if unit.profile.divisional else ()
    ):
        cadre = arrival.after
        if (
            cadre
            and arrival.origin is None
            and cadre.place in near
            and (cadre.profile.size, cadre.side) == ("cadre", unit.side)
        ):
            own = _hops(phase, cadre, arrival.time - 1, phase.end) or [arrival]
            return Fate(unit, (*hops, *own), own[-1].after if own[-1].destination else None)
    return Fate(unit, tuple(hops), None)
