"""The odds on a hex as things stand, with the working."""

from collections.abc import Sequence

from vassal_umpire.api import Case, Odds, Place, UmpireError
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa.combat import modifiers
from vassal_umpire.plugins.europa.combat.attacks import Attack
from vassal_umpire.plugins.europa.combat.chat import Line
from vassal_umpire.plugins.europa.combat.combat_table import odds_name
from vassal_umpire.plugins.europa.combat.combats import attackers_around
from vassal_umpire.plugins.europa.combat.declarations import Declaration
from vassal_umpire.plugins.europa.combat.strength import Assault, ratio
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.game import europa
from vassal_umpire.plugins.europa.overruns.attempts import ODDS_ON_NOTHING, terms


def odds(case: Case, place: Place, origins: Sequence[Place], overrun: bool) -> Odds:
    phase = europa(case).standing(case.play.end)
    present = phase.units(place, 0)
    if not present:
        cause = (
            "its pieces are concealed or not recognised" if phase.unknowns([place], 0) else "it holds no ground unit"
        )
        raise UmpireError(f"there are no odds on {place}: {cause}")
    defenders = [unit for unit in present if unit.side == present[0].side]
    pool = attackers_around(phase, place, defenders[0].side, 0, origins)
    if not pool:
        raise UmpireError(f"no enemy unit {'in ' + listing(origins) if origins else 'next to it'} can attack {place}")

    def attack(units: Sequence[Unit]) -> Attack:
        declaration = Declaration(0, Line(overrun=overrun), place, ())
        return Attack(declaration, Assault(phase, place, defenders, 0), units)

    by_hex = [
        attack([unit for unit in pool if unit.place is each]) for each in dict.fromkeys(unit.place for unit in pool)
    ]
    strongest = max(by_hex, key=lambda each: each.assault.attack(each.strongest()).high)
    if overrun:
        return _overrun(strongest)
    found = _attack(attack(pool))
    return (
        found._replace(working=(*found.working, _overrun(strongest).working[-1]))
        if "overrun" in case.plugins
        else found
    )


def _attack(attack: Attack) -> Odds:
    force, target = attack.strongest(), attack.assault.target
    columns, changes = attack.columns(force), modifiers.modifiers(attack.assault, force)
    span = modifiers.span(changes)
    missing = (
        *attack.assault.missing(force),
        *(each.fact for each in changes if each.fact),
    )
    left_out = [unit for unit in attack.pool if unit not in force]
    worst = odds_name(columns[0]) + f" {span[0]:+}" * bool(span[0])
    best = odds_name(columns[-1]) + f" {span[-1]:+}" * bool(span[-1])
    lines = [
        *attack.working(force),
        *([f"May not take part: {listing(left_out)}"] if left_out else []),
        f"Odds: {worst}" + f", or up to {best}" * (best != worst) + ", before air and naval support",
        *(f"Not known: {fact}" for fact in dict.fromkeys(missing)),
    ]
    results = [
        attack.table.result(columns[0], roll + span[0]) for roll in range(attack.table.dice, 6 * attack.table.dice + 1)
    ]
    if best == worst and all(results):
        lines.append(
            "Results: " + ", ".join(f"{roll} {result}" for roll, result in enumerate(results, attack.table.dice))
        )
    hexes = ", ".join(dict.fromkeys(unit.hex.name for unit in force))
    return Odds(tuple(lines), f"Attack {target} from {hexes} at {worst}" if force else "")


def _overrun(attack: Attack) -> Odds:
    force, assault = attack.strongest(), attack.assault
    least = ratio(assault.attack(force).low, assault.defence.high)
    least = ODDS_ON_NOTHING if least > 1000 else least
    allowed = attack.phase.case.shared(terms)
    term = next((each for each in allowed if least >= each.odds and least), None)
    opening = f"Overrun from {attack.pool[0].hex}: {odds_name(least)}"
    if term is None or max(map(term.cost, force)) > 1000:
        return Odds((*attack.working(force)[:2], f"{opening}, which is not enough"), "")
    costs = listing(sorted({figure(term.cost(unit)) for unit in force}))
    verdict = f"{opening}, for {costs} MP on top of entering the hex" + ", and a roll" * term.rolled
    return Odds(
        (*attack.working(force)[:2], verdict),
        f"Overrun {assault.target} from {attack.pool[0].hex} at {odds_name(least)}",
    )
