"""The odds on a hex as things stand, with the working."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Odds, Place, UmpireError
from vassal_umpire.core.verdict import distinct, facts_of
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.chat.naming import Sites
from vassal_umpire.plugins.hexgame.chat.terms import Terms
from vassal_umpire.plugins.hexgame.combat.after_combat import AfterCombat, Surroundings
from vassal_umpire.plugins.hexgame.combat.assault import Assault, assault_on
from vassal_umpire.plugins.hexgame.combat.attack import Attack
from vassal_umpire.plugins.hexgame.combat.attackers import attackers_around
from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable, odds_name
from vassal_umpire.plugins.hexgame.combat.strength import net
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.units import Unit


def odds(case: Case, place: Place, origins: Sequence[Place], overrun: bool) -> Odds:
    rules = course_of_play(case).game.rules
    if overrun or not rules.combat.table:
        raise UmpireError(f"the game {case.game} has no {'overruns' if overrun else 'combat table'}")
    return of_an_attack(possible_attack(case, place, origins))


def possible_attack(case: Case, place: Place, origins: Sequence[Place]) -> Attack:
    phase = course_of_play(case).standing(case.play.end)
    present = phase.units(place, 0)
    if not present:
        is_unknown = phase.unknowns([place], 0)
        cause = "its pieces are concealed or not recognised" if is_unknown else "it holds no ground unit"
        raise UmpireError(f"there are no odds on {place}: {cause}")
    defenders = [unit for unit in present if unit.side == present[0].side]
    pool = attackers_around(phase, place, defenders[0].side, 0, origins)
    if not pool:
        raise UmpireError(f"no enemy unit {'in ' + listing(origins) if origins else 'next to it'} can attack {place}")
    return attack_by(assault_on(phase, place, defenders, 0), pool)


def attack_by(assault: Assault, units: Sequence[Unit]) -> Attack:
    table = course_of_play(assault.phase.case).table
    return Attack(Declaration(0, Sites()), Terms(), AfterCombat(assault, units, Surroundings()), table)


def of_an_attack(attack: Attack) -> Odds:
    force = attack.strongest()
    columns, modifiers = attack.columns(force), attack.assault.modifiers(force)
    die = net(modifiers)
    worst, best = _terms(columns[0], die[0]), _terms(columns[-1], die[-1])
    lines = list(attack.working(force))
    if left_out := [unit for unit in attack.pool if unit not in force]:
        lines.append(f"May not take part: {listing(left_out)}")
    summary = f"Odds: {worst}" if best == worst else f"Odds: {worst}, or up to {best}"
    has_support = attack.phase.game.rules.combat.support_words
    lines.append(f"{summary}, before air and naval support" if has_support else summary)
    lines += [f"Not known: {fact}" for fact in distinct((*attack.assault.missing(force), *facts_of(modifiers)))]
    if best == worst:
        lines += _results(attack.table, columns[0], die[0])
    hexes = ", ".join(dict.fromkeys(unit.hex.name for unit in force))
    return Odds(tuple(lines), f"Attack {attack.target} from {hexes} at {worst}" if force else "")


def _terms(column: float, modifier: int) -> str:
    return f"{odds_name(column)} {modifier:+}" if modifier else odds_name(column)


def _results(table: CombatTable, column: float, modifier: int) -> Iterator[str]:
    results = {roll: table.result(column, roll + modifier) for roll in range(table.dice, 6 * table.dice + 1)}
    if all(results.values()):
        yield "Results: " + ", ".join(f"{roll} {result}" for roll, result in results.items())
