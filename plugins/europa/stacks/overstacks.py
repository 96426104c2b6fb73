"""Units that are in an overstack with no marker on them: it was declared in the chat, or the marker came off early."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Place, Step
from vassal_umpire.core.talk import typed
from vassal_umpire.plugins.hexgame.chat.designations import Designations
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.movement.journeys import Journey
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Status, Unit

_OVERSTACK = re.compile(r"\bover[ -]?stack", re.IGNORECASE)
_HEDGED = re.compile(r"\?|n't\b|\b(?:no|not|cannot|if|would|out|from|leav\w+|left|but|except|rest|others?)\b", re.I)
_LISTED = re.compile(r"[,;&+]|\band\b")
_LONGEST_LINE = 500


class Unmarked(NamedTuple):
    place: Place
    declared: Step | None = None  # None if its marker was lifted
    is_sure: bool = True


Overstacked = Mapping[str, Unmarked]  # by unit


def as_it_began(phase: Phase) -> Overstacked:
    held = as_it_ended(phase.previous) if phase.previous else {}
    return _carried_into(phase, held) if held else held


def as_it_ended(phase: Phase) -> Overstacked:
    return phase.case.shared(_by_phase).get(phase, {}) if "overstack" in phase.case.plugins else {}


def paying_to_leave(journey: Journey, phase: Phase) -> Journey:
    """With the MPs that it owes, if it surely began in an overstack that no marker shows."""
    unit, held = journey.unit, as_it_began(phase).get(journey.unit.id)
    if not (held and held.is_sure and unit.profile.movement):
        return journey
    return journey._replace(unit=unit._replace(overstacked=True), spent=phase.game.rules.movement.leaving_an_overstack)


def is_over_the_limit(phase: Phase, place: Place, units: Sequence[Unit], time: int) -> bool:
    counted = [unit for unit in units if not unit.overstacked]
    return not phase.game.limits(place, counted, phase.others(place, time), phase.date).may_fit(counted)


def _by_phase(case: Case) -> dict[Phase, Overstacked]:
    ended: dict[Phase, Overstacked] = {}
    held: dict[str, Unmarked] = {}
    course = course_of_play(case)
    places = course.history.places_with(("overstack",))
    for phase in course.phases:
        marked = phase.statuses(phase.end) if places else {}
        held = _carried_into(phase, held) | dict(_marked_as_it_began(phase, places))
        held = {id: each for id, each in held.items() if _stays(phase, id, each, marked)} | dict(_declared(phase))
        held = ended[phase] = {id: each for id, each in held.items() if not marked.get(id, Status()).overstacked}
    return ended


def _carried_into(phase: Phase, held: Overstacked) -> dict[str, Unmarked]:
    if not _follows_an_unseen_movement(phase):
        return dict(held)
    return {id: each._replace(is_sure=False) for id, each in held.items() if each.declared}


def _follows_an_unseen_movement(phase: Phase) -> bool:
    """The tracker passed over a movement phase, in which a unit can have left its overstack without stirring."""
    earlier = phase.previous
    if earlier is None:
        return False
    order = list(phase.span.sequence.order)
    if not {*earlier.parts, *phase.parts} <= {*order}:
        return False
    after, before = order.index(earlier.parts[-1]) + 1, order.index(phase.parts[0])
    if earlier.side != phase.side:
        return "movement" in order[after:] + order[:before]
    return earlier.span.turn != phase.span.turn or "movement" in order[after:before]


def _marked_as_it_began(phase: Phase, places: Sequence[Place]) -> Iterator[tuple[str, Unmarked]]:
    for place in places:
        yield from ((unit.id, Unmarked(place)) for unit in phase.units(place, phase.start) if unit.overstacked)


def _stays(phase: Phase, id: str, held: Unmarked, marked: Mapping[str, Status]) -> bool:
    unit = phase.unit(id, phase.end)
    if unit is None or unit.place is not held.place:
        return False
    may_move = phase.side in (None, unit.side) and any(rule.move in unit.profile.classes for rule in phase.rules)
    if not (may_move and held.declared):
        return not may_move
    stack = [each.with_status(marked.get(each.id, Status())) for each in phase.units(held.place, phase.end)]
    return is_over_the_limit(phase, held.place, stack, phase.end)


def _declared(phase: Phase) -> Iterator[tuple[str, Unmarked]]:
    """A unit is surely in the overstack only if a plain line names it, and its hex has no room for them all."""
    for time in range(phase.start + 1, phase.end + 1):
        step = phase.step(time)
        for line in (text[:_LONGEST_LINE] for text in typed(step) if _OVERSTACK.search(text)):
            named = _units_named(phase, line)
            is_plain = not _HEDGED.search(line)
            for place in {unit.hex: None for unit in named} or _hexes_meant(phase, line, time):
                stack = phase.units(place, phase.end)
                is_needed = is_over_the_limit(phase, place, stack, phase.end)
                if is_needed and not (named and is_plain):
                    yield from ((unit.id, Unmarked(place, step, is_sure=False)) for unit in stack)
                elif is_plain:
                    yield from ((unit.id, Unmarked(place, step, is_needed)) for unit in named if unit.place is place)


def _units_named(phase: Phase, line: str) -> list[Unit]:
    designations = phase.case.shared(_designations)
    namings = (designations.named(phrase, phase.end) for phrase in _LISTED.split(line))
    return [each.units[0] for each in namings if each.is_clear and len(each.units) == 1]


def _hexes_meant(phase: Phase, line: str, time: int) -> list[Place]:
    """Those that it gives by number, or else where the moves just before and after it ended."""
    numbered = [place for word in re.findall(r"[\w:]*\d{4}", line) for place in phase.case.gazetteer.find(word)]
    before = [change.destination for change in phase.changes if change.destination and change.time <= time]
    after = [change.destination for change in phase.changes if change.destination and change.time > time]
    return numbered or before[-1:] + after[:1]


def _designations(case: Case) -> Designations:
    course = course_of_play(case)
    return Designations(course.game.counters, course.history)
