"""Terrain, units and zones of control, for the map on the live screen."""

from collections.abc import Sequence

from vassal_umpire.api import Case, Description, Place, Position
from vassal_umpire.core.verdict import Assume
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.movement.zones_of_control import EnemyZones
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit


def describe(case: Case, position: Position, places: Sequence[Place]) -> dict[Place, Description]:
    near = {other for place in places for other in (place, *place.neighbours)}
    # Pieces in holding boxes stay, since a marker may stand for them here.
    pieces = {id: p for id, p in position.pieces.items() if p.place in near or (case.roles.of(p.spot) == "box")}
    phase = course_of_play(case).standing(position._replace(pieces=pieces))
    zones = _zones_by_side(phase)
    return {place: _described(phase, place, zones) for place in places}


def _zones_by_side(phase: Phase) -> dict[str, EnemyZones]:
    stacks: dict[str, dict[Place, list[Unit]]] = {}
    for place, units in phase.stacks(0).items():
        for unit in units:
            if unit.side:
                stacks.setdefault(unit.side, {}).setdefault(place, []).append(unit)
    return {side: EnemyZones(phase, stacks[side], Assume.BEST) for side in sorted(stacks)}


def _described(phase: Phase, place: Place, zones: dict[str, EnemyZones]) -> Description:
    terrain, pieces = phase.game.terrain, (*phase.units(place, 0), *phase.others(place, 0))
    return Description(
        (*sorted(terrain.likely(place) or ()), *sorted(terrain.tags(place))),
        tuple((piece.name, _brief(piece), piece.side or "") for piece in pieces),
        tuple(side for side, each in zones.items() if each.zoc(place)),
    )


def _brief(unit: Unit) -> str:
    if unit.profile.kind == "ground":
        return unit.profile.ratings
    return "?" if unit.profile.is_unknown else ""
