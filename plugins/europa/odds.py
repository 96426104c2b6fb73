"""The odds on a hex as things stand, for an attack or an overrun."""

from collections.abc import Sequence
from math import inf

from vassal_umpire.api import Case, Odds, Place
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa.overruns.terms import ODDS_ON_NOTHING, terms
from vassal_umpire.plugins.hexgame.combat.attack import Attack
from vassal_umpire.plugins.hexgame.combat.combat_table import odds_name
from vassal_umpire.plugins.hexgame.combat.strength import ratio
from vassal_umpire.plugins.hexgame.odds import attack_by, of_an_attack, possible_attack


def odds(case: Case, place: Place, origins: Sequence[Place], overrun: bool) -> Odds:
    attack = possible_attack(case, place, origins)
    if overrun:
        return _of_an_overrun(attack)
    found = of_an_attack(attack)
    if "overrun" not in case.plugins:
        return found
    return found._replace(working=(*found.working, _of_an_overrun(attack).working[-1]))


def _of_an_overrun(from_all_sides: Attack) -> Odds:
    """From the strongest one hex."""
    assault, pool = from_all_sides.assault, from_all_sides.pool
    stacks = ([unit for unit in pool if unit.place is place] for place in dict.fromkeys(unit.place for unit in pool))
    attack = max(
        (attack_by(assault, stack) for stack in stacks), key=lambda each: assault.attack(each.strongest()).high
    )
    force, origin = attack.strongest(), attack.pool[0].hex
    least = ratio(assault.attack(force).low, assault.defence.high)
    least = ODDS_ON_NOTHING if least == inf else least
    term = next((each for each in assault.phase.case.shared(terms) if least and least >= each.odds), None)
    strengths, opening = attack.working(force)[:2], f"Overrun from {origin}: {odds_name(least)}"
    if term is None or inf in map(term.cost, force):
        return Odds((*strengths, f"{opening}, which is not enough"), "")
    price = (
        f"{opening}, for {listing(sorted({figure(term.cost(unit)) for unit in force}))} MP on top of entering the hex"
    )
    chat = f"Overrun {assault.target} from {origin} at {odds_name(least)}"
    return Odds((*strengths, f"{price}, and a roll" if term.rolled else price), chat)
