"""From a force, its column and the dice to the results that are possible, and whether one was carried out."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from vassal_umpire.api import Fact, Severity
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.combat.aftermath import Aftermath, Outcome, gravity
from vassal_umpire.plugins.europa.combat.chat import RESULTS
from vassal_umpire.plugins.europa.combat.combat_table import combat_table, odds_name
from vassal_umpire.plugins.europa.combat.declarations import Declaration, Roll
from vassal_umpire.plugins.europa.combat.results import Battle
from vassal_umpire.plugins.europa.counters.units import Unit

NO_CELL = Fact("chart", "the combat table", "copy it from your game into crt.csv")
_WORST_WEATHER = 5  # mud's -2, and the loss of a full armour bonus


class Resolution(NamedTuple):
    severity: Severity | None  # None if a possible result was carried out; a note if something is still owed
    outcome: Outcome | None = None
    message: str = ""
    missing: tuple[Fact, ...] = ()


def resolve(
    aftermath: Aftermath,
    declaration: Declaration,
    force: Sequence[Unit],
    columns: Sequence[float],
    modifiers: Sequence[int],
    unknown: tuple[Fact, ...] = (),
) -> Resolution:
    """`unknown` are the facts that leave more than one column or modifier open."""
    assault = aftermath.assault
    table = assault.phase.case.shared(combat_table)
    rolls = _totals(declaration.rolls, declaration.spare_rolls, table.dice)
    rolled_at = max((time for time, _ in declaration.rolls), default=declaration.time)

    def read(totals: Sequence[int], changes: Sequence[int]) -> dict[str | None, str]:
        return {
            table.result(column, total + change): f"{odds_name(column)}, with a roll of {total}"
            + f" {change:+}" * bool(change)
            for column in columns
            for total in totals
            for change in changes
        }

    def best(codes: Sequence[str]) -> Outcome:
        outcomes = (aftermath.outcome(Battle(assault, force, code, rolled_at, declaration.overrun)) for code in codes)
        return min(outcomes, key=lambda outcome: outcome.badness)

    def explained_by(possible: dict[str | None, str]) -> bool:
        codes = _matching(possible, announced)
        return None in possible or (bool(codes) and not best(codes).badness[0])

    announced, possible = declaration.line.result, read(rolls, modifiers)
    if not possible or None in possible:
        if announced:
            return _of(best([announced]), f"The result announced is {announced}", declaration.sure)
        outcome = best(RESULTS[:-1])
        missing = NO_CELL if possible else facts.players("the die roll")
        return Resolution("doubtful", outcome, f"The result cannot be checked without {missing.subject}.", (missing,))
    codes = _matching(possible, announced)
    outcome = best(codes or [announced or ""])
    reading = possible[outcome.battle.result] if codes else next(iter(possible.values()))
    verdict = _of(outcome, f"At {reading}, the result is {outcome.battle.result}", declaration.sure)
    if not codes:
        message = f"At {reading}, the result is {listing(possible).replace(' and ', ' or ')}, not {announced}."
        verdict = Resolution("illegal" if declaration.sure else "doubtful", outcome, message)
    if verdict.severity == "illegal":
        if explained_by(read(_totals(declaration.spare_rolls, (), table.dice), modifiers)):
            return verdict._replace(severity="doubtful", missing=(facts.players("which of the rolls counts"),))
        worse = range(modifiers[0] - _WORST_WEATHER, modifiers[0])
        if assault.ground.weather is None and declaration.line.modifier is None and explained_by(read(rolls, worse)):
            return verdict._replace(severity="doubtful", missing=(facts.WEATHER,))
        return verdict
    if (
        verdict.severity in (None, "note")
        and unknown
        and any(best([code]).badness[0] or (announced and code not in codes) for code in filter(None, possible))
    ):
        return Resolution(
            "doubtful", outcome, f"The result is {outcome.battle.result} only if the attack was at {reading}.", unknown
        )
    return verdict


def _matching(possible: dict[str | None, str], announced: str | None) -> list[str]:
    return [code for code in possible if code and (not announced or code.rstrip("*") == announced.rstrip("*"))]


def _of(outcome: Outcome, opening: str, sure: bool) -> Resolution:
    if not outcome.faults:
        return Resolution(None, outcome)
    severity = max((fault.severity for fault in outcome.faults), key=gravity)
    texts = [fault.text for fault in outcome.faults if fault.severity == severity]
    if severity == "illegal" and not sure:
        return Resolution(
            "doubtful", outcome, f"{opening}: {'; '.join(texts)}.", (facts.players("which roll was for this attack"),)
        )
    missing = (facts.players("whether the players read the result this way"),) * (severity == "doubtful")
    return Resolution(severity, outcome, f"{opening}: {'; '.join(texts)}.", missing)


def _totals(rolls: Sequence[Roll], spare: Sequence[Roll], dice: int) -> list[int]:
    if dice == 1:
        return [die for _, roll in rolls for die in roll.dice if roll.number == len(roll.dice)]
    return list(_pairs(rolls, spare))


def _pairs(rolls: Sequence[Roll], spare: Sequence[Roll]) -> Iterator[int]:
    """Two dice are one roll of both, or one die rolled twice."""
    yield from (roll.total for _, roll in rolls if roll.number == 2)
    singles = [roll.total for _, roll in (*rolls, *spare[:1]) if roll.number == 1]
    yield from (first + second for first, second in pairwise(singles))
