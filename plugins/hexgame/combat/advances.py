"""The advance after combat."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Place
from vassal_umpire.core.search import spread
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.hexgame.combat import faults
from vassal_umpire.plugins.hexgame.combat.fates import Fate
from vassal_umpire.plugins.hexgame.combat.results import Battle


def advance_faults(battle: Battle, advanced: Sequence[Fate], hexes: int) -> Iterator[Verdict]:
    """`hexes` is how far the attackers may go; 0 if not at all."""
    if advanced and not hexes:
        yield faults.breach(f"{listing(fate.unit for fate in advanced)} may not advance")
    elif strangers := [fate.unit for fate in advanced if fate.unit not in battle.force]:
        yield faults.breach(f"{listing(strangers)} advanced without having attacked")
    elif further := [fate for fate in advanced if fate.place is not battle.assault.target]:
        yield from _of_going_on(battle, further, hexes)


def _of_going_on(battle: Battle, further: Sequence[Fate], hexes: int) -> Iterator[Verdict]:
    target, game = battle.assault.target, battle.assault.phase.game
    terrain, stops = game.terrain, game.rules.combat.advance_ends_in

    def stops_in(place: Place) -> list[str]:
        return [stop for stop in stops if stop in (*(terrain.of(place) or ()), *terrain.tags(place))]

    def onward(place: Place) -> Iterator[Place]:
        if not stops_in(place):
            yield from (other for other in place.neighbours if not terrain.is_unbridged(place, other))

    in_reach = spread([target], onward, hexes - 1)
    past_the_end = []
    for fate in further:
        if fate.place and fate.place.distance(target) >= hexes:
            gone = count(fate.place.distance(target) + 1, "hex", "hexes")
            text = f"{fate.unit} advanced {gone}, by way of {target} to {fate.place}, and may go {hexes}"
            yield faults.breach(text, is_sure=fate.unit.hex.distance(fate.place) > hexes)
        elif fate.place not in in_reach:
            past_the_end.append(f"{fate.unit} to {fate.place}")
    if past_the_end:
        ends = (
            f"{place} is {stop}" for place in in_reach for stop in stops_in(place) if place.distance(target) < hexes - 1
        )
        cause = listing(ends, 3) or f"of an unbridged {listing(game.rules.combat.unbridged)}"
        yield faults.doubt(f"the advance of {listing(past_the_end)} should have ended sooner, because {cause}")
