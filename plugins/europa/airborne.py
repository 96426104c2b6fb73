"""Air drops that are no longer than a march, which the pieces alone do not prove."""

import re

from vassal_umpire.api import Place
from vassal_umpire.core.talk import typed
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

_A_DROP = re.compile(r"\b(?:air|para)?(?:drop|jump)(?:s|p?ed|p?ing)?\b", re.IGNORECASE)


def may_have_dropped(phase: Phase, unit: Unit) -> bool:
    """Whether an airborne unit of the phasing side has moved in this player turn from where it could take off."""
    if not unit.is_in(phase.game.rules.movement.by_parachute) or unit.side != phase.side:
        return False
    began = phase.history.piece(unit.id, phase.player_turn()[-1].start)
    origin = began.place if began else None
    return origin is None or (origin is not unit.place and may_take_off(phase, origin))


def may_take_off(phase: Phase, place: Place) -> bool:
    """The hex may be an airbase, or the players spoke of a drop in this player turn."""
    terrain, since = phase.game.terrain, phase.player_turn()[-1].start
    if not terrain.complete or "airfield" in terrain.tags(place):
        return True
    if any(feature.endswith("city") for feature in terrain.of(place) or ()):
        return True
    pieces = phase.history.ever_at(place, since, phase.end)
    if any(piece.profile.kind == "air" or piece.profile.marker == "airfield" for piece in pieces):
        return True
    return any(_A_DROP.search(text) for step in phase.history.steps[since : phase.end] for text in typed(step))
