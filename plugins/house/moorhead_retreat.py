"""The Moorhead retreat: towards supply, and never out of a city or fort that you attacked from.

Checked: within each standard priority, a hex nearer to a supply source or line comes first, then one no further away.
A line is a railway or road from a source, as far as the first enemy unit or enemy-owned hex. German combat/motorized
units may ignore this. Units that attack from a city, fort or fortress may ignore a retreat.

Source: the Moorhead, Minnesota house rules for Scorched Earth. Read literally, the new priority would rank only hexes
in a ZOC, and would not stop the forward retreats that it is written to stop. Sources are the rows such as
`1532,supply Allied` in `terrain.csv`.

Legal: after an AR, a division that attacked from a city stays there.

Illegal: a defender retreats away from his supply source and line while a free hex lies towards it.

Not checked: lines that `terrain.csv` does not show; list such a line's hexes as sources.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import inf

from vassal_umpire.api import Case, Place, Plugin, hookimpl
from vassal_umpire.core.search import spread
from vassal_umpire.plugins.europa.api import Battle, Demands, Phase, Rank, Unit, europa, owner

PLUGIN = Plugin("moorhead-retreat", family="europa", needs=("retreat",), after=("fanatical-ss",))


@hookimpl
def europa_retreat_rank(case: Case, value: Rank, unit: Unit, origin: Place, place: Place, phase: Phase) -> Rank | None:
    if unit.profile.german_motorized:
        return None
    distances = case.shared(_distances_to_supply).get(unit.side)
    if not distances:
        case.coverage.could_not_check(f"Retreats towards supply: terrain.csv has no 'supply {unit.side}' hex.")
        return None
    to_source = distances.get(origin, inf), distances.get(place, inf)
    line = case.shared(_lines)(phase, unit.side)
    to_line = [(_distance(origin, line), _distance(place, line))] if line else []
    if any(after < before for before, after in (to_source, *to_line)):
        return value._replace(within=-1, why=" and nearer to supply")
    if all(after > before for before, after in (to_source, *to_line)):
        return value._replace(within=1, why=" and further from supply")
    return value._replace(within=0, why=" and no nearer to supply")


@hookimpl
def europa_demands(value: Demands, battle: Battle) -> Demands:
    phase = battle.assault.phase
    sheltered = {unit.id for unit in battle.force if _may_be_a_strongpoint(phase, unit.hex)}
    return value._replace(attacker=value.attacker._replace(excused=value.attacker.excused | sheltered))


def _may_be_a_strongpoint(phase: Phase, place: Place) -> bool:
    features = phase.game.terrain.of(place)
    if features is None:
        phase.case.coverage.could_not_check("Whether attackers in hexes of unknown terrain had to retreat.")
    forts = (piece.profile.marker in ("fort", "minor-fort", "fortress") for piece in phase.others(place, phase.start))
    return features is None or any(feature.endswith(("city", "fortress")) for feature in features) or any(forts)


def _distance(place: Place, line: Sequence[Place]) -> float:
    return min((place.distance(each) for each in line if each.map == place.map), default=inf)


def _lines(case: Case) -> Callable[[Phase, str | None], list[Place]]:
    return cache(_supply_line)


def _supply_line(phase: Phase, side: str | None) -> list[Place]:
    """The hexes that railways and roads join to a side's sources."""
    terrain = phase.game.terrain

    def is_open(place: Place) -> bool:
        return owner(phase, place, phase.start) in (None, side)

    def onward(place: Place) -> list[Place]:
        hexsides = terrain.stated.sides.get(place, {})
        return [other for other, features in hexsides.items() if features & {"rail", "road"} and is_open(other)]

    sources = [place for place, hexes in phase.case.shared(_distances_to_supply)[side].items() if not hexes]
    return [place for place, hexes in spread(sources, onward).items() if hexes]


def _distances_to_supply(case: Case) -> dict[str | None, dict[Place, int]]:
    """For each side, the hexes overland to its nearest source."""
    game = europa(case).game
    sources: dict[str | None, list[Place]] = {}
    for source in game.terrain.tagged("supply "):
        side = game.counters.side_named(game.terrain.tag_value(source, "supply ") or "")
        sources.setdefault(side, []).append(source)

    def overland(place: Place) -> list[Place]:
        return [other for other in place.neighbours if "sea" not in (game.terrain.of(other) or ())]

    return {side: spread(places, overland) for side, places in sources.items()}
