"""Which Europa units have a zone of control, and what it costs to leave one."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case
from vassal_umpire.core.timeline.calendar import date
from vassal_umpire.core.verdict import Assume
from vassal_umpire.plugins.europa import rulebook, supply
from vassal_umpire.plugins.europa.airborne import may_have_dropped
from vassal_umpire.plugins.europa.arctic import is_arctic
from vassal_umpire.plugins.europa.rulebook import Edition
from vassal_umpire.plugins.europa.stacks import overstacks
from vassal_umpire.plugins.hexgame.movement.zones_of_control import NONE, REDUCED, STANDARD, Tolls
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

_SMALL = ("brigade", "regiment", "cadre")
_NEVER_IN_THE_DESERT = {"antiaircraft", "artillery", "construction"}


def tolls(case: Case) -> dict[bool, Tolls]:
    """By whether the unit is German and combat/motorized."""
    table, found = rulebook.section(case, "zoc"), {}
    for german, index in ((True, 0), (False, 1)):
        cost = {key: pair[index] for key, pair in table.items()}
        standard: Tolls = (
            (0, 0, 0),
            (cost["leave-reduced"], cost["reduced-to-reduced"], cost["zoc-to-zoc"]),
            (cost["leave"], cost["zoc-to-zoc"], cost["zoc-to-zoc"]),
        )
        found[german] = case.decide("europa_zoc_costs", standard, german=german)
    return found


def exerted(units: Sequence[Unit], phase: Phase, assume: Assume) -> int:
    """`assume` is for the side that it hinders."""
    if any(unit.profile.kind != "ground" for unit in units):
        return STANDARD
    active = [unit for unit in units if not unit.overstacked and not phase.dropped(unit)]
    if assume is Assume.BEST:
        active = list(_at_their_weakest(active, phase))
    if not active:
        return NONE
    standard = max(_of_one_unit(unit, phase, assume) for unit in active)
    strength = phase.case.decide("europa_zoc", standard, units=active, phase=phase)
    return min(strength, REDUCED) if strength and _are_unprepared(active, phase, assume) else strength


def _at_their_weakest(units: Sequence[Unit], phase: Phase) -> Iterator[Unit]:
    unmarked = overstacks.as_it_began(phase)
    for unit in units:
        if unit.id not in unmarked and not may_have_dropped(phase, unit):
            yield unit._replace(supply=2) if supply.unread_marker(phase, unit) else unit


def _of_one_unit(unit: Unit, phase: Phase, assume: Assume) -> int:
    may_be_a_division = unit.profile.size is None and assume is Assume.WORST
    if not (unit.profile.divisional or may_be_a_division or _is_small_with_a_zoc(unit, phase, assume)):
        return NONE
    return REDUCED if unit.supply >= 2 else STANDARD


def _is_small_with_a_zoc(unit: Unit, phase: Phase, assume: Assume) -> bool:
    zones = _edition(phase, borrows=assume is Assume.WORST).small_zocs
    if not zones or unit.profile.size not in _SMALL:
        return False
    if "everywhere" in zones:
        return unit.profile.types.isdisjoint(_NEVER_IN_THE_DESERT)
    may_be_arctic = assume is Assume.WORST and is_arctic(phase.game, unit.hex) is None
    return may_be_arctic or phase.game.terrain.weather_zone(unit.hex) in zones


def _are_unprepared(units: Sequence[Unit], phase: Phase, assume: Assume) -> bool:
    turns = _edition(phase, borrows=assume is Assume.BEST).soviets_unprepared
    if not turns or any(unit.profile.nation != "Soviet" for unit in units):
        return False
    return date(turns[0]) <= phase.date <= date(turns[-1]) if phase.date else assume is Assume.BEST


def _edition(phase: Phase, borrows: bool) -> Edition:
    """Where an edition's own rule is not known, another's exceptions may or may not hold."""
    edition = rulebook.edition(phase.case)
    return rulebook.editions()[edition.zocs_perhaps_as] if borrows and edition.zocs_perhaps_as else edition
