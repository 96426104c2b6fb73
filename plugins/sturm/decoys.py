"""A decoy is eliminated as soon as the opponent sees it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Step
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.units import Unit, finding_on

_SHOWN = Fact("players", "whether it counts as shown to the opponent", "eliminate it if so, or else hide it")


class _Exposure(NamedTuple):
    decoy: Unit
    step: Step | None  # None if the files do not show it being turned up
    surely_seen: bool
    phase: Phase


def check(case: Case) -> Iterator[Finding]:
    phases = case.shared(Campaign).phases
    at_end = phases[-1].standing
    exposed: dict[str, _Exposure] = {}
    overdue: dict[str, _Exposure] = {}
    for phase in phases:
        exposed |= {exposure.decoy.id: exposure for exposure in _turned_up(phase, at_end)}
        overdue |= {id: exposure for id, exposure in exposed.items() if _is_overdue(exposure, phase)}
        # One that left the map was eliminated, and may be built again.
        for id in exposed.keys() - phase.standing.keys():
            case.coverage.checked["revealed decoy"] += id not in overdue
            del exposed[id]
    for exposure in _left_face_up(phases[-1]):
        exposed.setdefault(exposure.decoy.id, exposure)
    for decoy, step, surely_seen, _ in (overdue | exposed).values():
        case.coverage.checked["revealed decoy"] += 1
        message = f"A decoy was revealed in {decoy.place} and was not eliminated."
        verdict = Verdict("decoy-revealed", message, missing=() if surely_seen else (_SHOWN,))
        yield finding_on([decoy], verdict, step, cite("3.16"))


def _is_overdue(exposure: _Exposure, phase: Phase) -> bool:
    """Its owner may take it off late, but not after it has moved on or stood through another turn's moves."""
    now = phase.standing.get(exposure.decoy.id)
    if now is None:
        return False
    return now.place is not exposure.decoy.place or (bool(phase.moves) and not phase.shares_player_turn(exposure.phase))


def _turned_up(phase: Phase, at_end: Mapping[str, Unit]) -> Iterator[_Exposure]:
    for unit, step in phase.reveals:
        if unit.is_decoy:
            in_battle = any(other.opposes(unit) and other.id in phase.closing for other in phase.present(unit.place))
            still_up = unit.id in at_end and at_end[unit.id].face_up
            yield _Exposure(unit, step, in_battle or still_up, phase)


def _left_face_up(last: Phase) -> Iterator[_Exposure]:
    for units in last.after.values():
        for unit in units:
            if unit.is_decoy and unit.face_up:
                yield _Exposure(unit, None, any(other.opposes(unit) for other in units), last)
