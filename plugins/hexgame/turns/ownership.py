"""Who owns a hex, as far as the terrain table and the stops on the map show."""

from vassal_umpire.api import Place
from vassal_umpire.plugins.hexgame.turns.phase import Phase


def owner(phase: Phase, place: Place, time: int) -> str | None:
    """The side in the hex, else the last that could keep it, else the one that the terrain table names."""
    game = phase.game
    if present := phase.units(place, time):
        return present[0].side
    earlier: Phase | None = phase
    while earlier is not None:
        holders = earlier.units(place, earlier.start)
        keeps_it = bool(holders) and game.house_rules("keeps_hex", True, units=holders, phase=earlier)
        if keeps_it:
            return holders[0].side
        earlier = earlier.previous
    return game.counters.side_named(game.terrain.tag_value(place, "owner ") or "")
