"""Terrain, units and zones of control, for the map on the live screen."""

from collections.abc import Sequence

from vassal_umpire.api import Case, Description, Place, Position
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.game import europa
from vassal_umpire.plugins.europa.movement.zones_of_control import Front, enemy_stacks


def describe(case: Case, position: Position, places: Sequence[Place]) -> dict[Place, Description]:
    game = europa(case)
    near = {other for place in places for other in (place, *place.neighbours)}
    # Pieces in holding boxes stay, since a marker may stand for them here.
    pieces = {id: p for id, p in position.pieces.items() if p.place in near or (case.roles.of(p.spot) == "box")}
    phase = game.standing(position._replace(pieces=pieces))
    units = [unit for stack in phase.stacks(0).values() for unit in stack]
    sides = sorted({unit.side for unit in units if unit.side})
    fronts = {side: Front(phase, enemy_stacks((u for u in units if u.side == side), "nobody"), True) for side in sides}
    return {
        place: Description(
            (*sorted(game.terrain.likely(place) or ()), *sorted(game.terrain.tags(place))),
            tuple(
                (unit.name, _brief(unit), unit.side or "") for unit in (*phase.units(place, 0), *phase.others(place, 0))
            ),
            tuple(side for side, front in fronts.items() if place in front.zoc),
        )
        for place in places
    }


def _brief(unit: Unit) -> str:
    profile = unit.profile
    return profile.ratings if profile.kind == "ground" else "?" if profile.is_unknown else ""
