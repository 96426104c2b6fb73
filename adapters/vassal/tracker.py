"""What a turn tracker shows, from its saved indices."""

from vassal_umpire.adapters.vassal.elements import Element, children, kind
from vassal_umpire.adapters.vassal.formats import fill, pieces_of
from vassal_umpire.adapters.vassal.sequence import split
from vassal_umpire.adapters.vassal.traits import integer

_LEVELS = ("ListTurnLevel", "CounterTurnLevel")
_FIRST_CHILD = 4  # the field of a level's state at which the states of the levels within it begin


def shown(tracker: Element, state: str) -> tuple[str, ...]:
    active, *states = split(state, "|")
    return _active_level(tracker, integer(active, 0), states)


def _active_level(parent: Element, index: int, states: list[str]) -> tuple[str, ...]:
    levels = children(parent, *_LEVELS)
    if not 0 <= index < min(len(levels), len(states)):
        return ()
    level = levels[index]
    fields = split(states[index], ";")
    value, active = [*fields, ""][:2]
    if kind(level) == "ListTurnLevel":
        names, position = split(level.get("list", ""), ","), integer(value, 0)
        value = names[position] if 0 <= position < len(names) else ""
    template = level.get("turnFormat", "")
    text = fill(template, {"value": value}) if "value" in (pieces_of(template) or ())[1::2] else value
    return (text.strip(), *_active_level(level, integer(active, 0), fields[_FIRST_CHILD:]))
