"""From a force, its column and the dice to the results that are possible, and whether one was carried out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from vassal_umpire.api import Fact
from vassal_umpire.core.verdict import LEGAL, Verdict, distinct
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.chat.claims import Claim, Plainness
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration, Roll
from vassal_umpire.plugins.hexgame.combat.after_combat import AfterCombat, ResultCheck
from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable, odds_name
from vassal_umpire.plugins.hexgame.combat.faults import RULE
from vassal_umpire.plugins.hexgame.combat.results import Battle
from vassal_umpire.plugins.hexgame.units import Unit

NO_CELL = Fact("chart", "the combat table", "copy it from your game into crt.csv")
NO_ROLL = "have a typed result, and no roll in the log"
WHICH_ATTACK = facts.players("which roll was for this attack")
_WHICH_ROLL = facts.players("which of the rolls counts")
_WHICH_RESULT = facts.players("whether the result was misread, or the odds or modifier were other than typed")

Possible = dict[str | None, str]  # each result, with how it comes about; None for a blank cell


class Chances(NamedTuple):
    """Where on the table the attack may have been."""

    columns: Sequence[float]
    modifiers: Sequence[int]
    unknown: tuple[Fact, ...] = ()  # that leave more than one of either open
    modifier_is_declared: bool = False


class Resolved(NamedTuple):
    verdict: Verdict  # legal if a possible result was carried out
    check: ResultCheck | None = None


class Resolution:
    def __init__(self, after: AfterCombat, declaration: Declaration, force: Sequence[Unit], table: CombatTable) -> None:
        self._after, self._declaration, self._force, self._table = after, declaration, force, table
        self._game = after.assault.phase.game
        self._rolled_at = max((roll.time for roll in declaration.rolls), default=declaration.time)
        self._checks: dict[str, ResultCheck] = {}

    def resolved(self, chances: Chances) -> Resolved:
        rolls = totals(self._declaration.rolls, self._declaration.spare_rolls, self._table.dice)
        possible = self._possible(chances.columns, rolls, chances.modifiers)
        if not possible:
            return self._with_no_roll(chances)
        if None in possible:
            return self._taken_on_trust(NO_CELL)
        resolved = self._by_the_dice(possible)
        if resolved.verdict.is_illegal:
            return resolved._replace(verdict=resolved.verdict.doubted(*self._excuses(chances, rolls)))
        if resolved.check and resolved.verdict.is_legal and chances.unknown and not self._any_would_do(possible):
            result = resolved.check.battle.result
            message = f"The result is {result} only if the attack was at {possible[result]}."
            return resolved._replace(verdict=Verdict(RULE, message, missing=chances.unknown))
        return resolved

    def likeliest(self, results: Iterable[str]) -> ResultCheck:
        """The result that best explains what was done."""
        return min(map(self._check, results), key=lambda check: check.badness)

    def of_any_result(self) -> ResultCheck:
        is_two_part = self._game.rules.combat.two_part
        return self.likeliest(dict.fromkeys(self._table.cells.values()) if is_two_part else self._game.codes.standard)

    def _check(self, result: str) -> ResultCheck:
        if result not in self._checks:
            battle = Battle(self._after.assault, self._force, result, self._rolled_at, self._declaration.is_overrun)
            self._checks[result] = self._after.check(battle)
        return self._checks[result]

    def _possible(self, columns: Sequence[float], rolls: Sequence[int], modifiers: Sequence[int]) -> Possible:
        possible: Possible = {}
        for column in columns:
            for roll in rolls:
                for modifier in modifiers:
                    how = f"{odds_name(column)}, with a roll of {roll}"
                    possible[self._table.result(column, roll + modifier)] = f"{how} {modifier:+}" if modifier else how
        return possible

    def _with_no_roll(self, chances: Chances) -> Resolved:
        if self._game.rules.combat.roll_may_be_skipped:
            dice = self._table.dice
            possible = self._possible(chances.columns, range(dice, 6 * dice + 1), chances.modifiers[-1:])
            checks = [self._check(result) for result in possible if result]
            # The die would only have settled how far the attacker may advance.
            if checks and all(map(_kills_for_nothing, checks)):
                best = min(checks, key=lambda check: check.badness)
                return self._carried_out(best, f"With no roll, the result is taken as {best.battle.result}")
        resolved, announced = self._taken_on_trust(facts.DIE_ROLL), self._declaration.announced
        if not (announced and resolved.verdict.is_legal):
            return resolved
        return resolved._replace(verdict=self._of_a_typed_result(announced, chances))

    def _of_a_typed_result(self, announced: Claim, chances: Chances) -> Verdict:
        """Anyone can type a result. The dice may have been thrown outside VASSAL, but not off the table."""
        dice = self._table.dice
        possible = self._possible(chances.columns, range(dice, 6 * dice + 1), chances.modifiers)
        if None in possible or self._claimed([result for result in possible if result]):
            message = f"The result {announced.result} was typed, and the log has no roll for it."
            return Verdict(RULE, message, missing=(facts.DIE_ROLL,), group=NO_ROLL)
        verdict = Verdict(
            RULE, f"No roll gives {announced.result} at {odds_name(chances.columns[-1])}, and the log has none."
        )
        return verdict if announced.plainness >= Plainness.BARE else verdict.doubted(_WHICH_RESULT)

    def _taken_on_trust(self, missing: Fact) -> Resolved:
        announced = self._declaration.announced
        if announced is None:
            message = f"The result cannot be checked without {missing.subject}."
            return Resolved(Verdict(RULE, message, missing=(missing,)), self.of_any_result())
        resolved = self._carried_out(self._check(announced.result), f"The result announced is {announced.result}")
        if resolved.verdict.is_illegal and announced.plainness < Plainness.BARE:
            return resolved._replace(verdict=resolved.verdict.doubted(missing))
        return resolved

    def _by_the_dice(self, possible: Possible) -> Resolved:
        """What the players call the result only chooses among those that the dice allow."""
        results = [result for result in possible if result]
        claimed, announced = self._claimed(results), self._declaration.announced
        check = self.likeliest(claimed if claimed and announced else results)
        if check.faults and claimed and not (other := self.likeliest(results)).faults:
            check = other
        resolved = self._carried_out(check, f"At {possible[check.battle.result]}, the result is {check.battle.result}")
        return self._miscalled(resolved, announced, possible) if announced and not claimed else resolved

    def _claimed(self, results: Sequence[str]) -> list[str]:
        agrees, claims = self._game.codes.agrees, self._declaration.claims
        return [result for result in results if any(agrees(result, claim.result) for claim in claims)]

    def _miscalled(self, true: Resolved, announced: Claim, possible: Possible) -> Resolved:
        as_called = self._check(announced.result)
        is_carried_out = true.verdict == LEGAL
        if is_carried_out and as_called.is_illegal:
            return true  # they put it right
        results = listing(possible).replace(" and ", " or ")
        verdict = Verdict(RULE, f"At {next(iter(possible.values()))}, the result is {results}, not {announced.result}.")
        if is_carried_out and not as_called.faults:
            verdict = verdict.doubted(_WHICH_RESULT, because="What was done on the map fits either result.")
        elif not true.verdict.is_illegal and announced.plainness < Plainness.BARE:
            verdict = verdict.doubted(_WHICH_RESULT)
        return Resolved(self._if_sure(verdict), as_called)

    def _carried_out(self, check: ResultCheck, opening: str) -> Resolved:
        if not check.faults:
            return Resolved(LEGAL, check)
        gravity = max(fault.gravity for fault in check.faults)
        gravest = [fault for fault in check.faults if fault.gravity == gravity]
        message = f"{opening}: {'; '.join(fault.message for fault in gravest)}."
        missing = distinct(fact for fault in gravest for fact in fault.missing)
        return Resolved(self._if_sure(gravest[0]._replace(message=message, missing=missing)), check)

    def _if_sure(self, verdict: Verdict) -> Verdict:
        declaration = self._declaration
        is_sure = declaration.roll_is_sure and not declaration.may_be_talk
        return verdict.doubted(WHICH_ATTACK) if verdict.is_illegal and not is_sure else verdict

    def _excuses(self, chances: Chances, rolls: Sequence[int]) -> list[Fact]:
        spare = totals(self._declaration.spare_rolls, (), self._table.dice)
        if self._is_explained(self._possible(chances.columns, spare, chances.modifiers)):
            return [_WHICH_ROLL]
        if self._after.assault.weather is None and not chances.modifier_is_declared:
            worse = range(chances.modifiers[0] - self._game.rules.weather.worst_die, chances.modifiers[0])
            if self._is_explained(self._possible(chances.columns, rolls, worse)):
                return [facts.WEATHER]
        return []

    def _is_explained(self, possible: Possible) -> bool:
        results = [result for result in possible if result]
        if self._declaration.announced:
            results = self._claimed(results)
        return None in possible or (bool(results) and not self.likeliest(results).is_illegal)

    def _any_would_do(self, possible: Possible) -> bool:
        return all(self._is_explained({result: how}) for result, how in possible.items())


def _kills_for_nothing(check: ResultCheck) -> bool:
    is_a_kill = all(fate.gone for fate in check.defenders) and not check.is_illegal
    return is_a_kill and not check.demands.attacker.costs_anything


def totals(rolls: Sequence[Roll], spare: Sequence[Roll], dice: int) -> list[int]:
    """What the roll on the table may have been."""
    if dice == 1:
        return [die for roll in rolls for die in roll.rolled.dice]
    return list(_pairs(rolls, spare))


def _pairs(rolls: Sequence[Roll], spare: Sequence[Roll]) -> Iterator[int]:
    """Two dice are one roll of both, or one die rolled twice."""
    yield from (roll.rolled.total for roll in rolls if roll.rolled.number == 2)
    singles = [roll.rolled.total for roll in (*rolls, *spare[:1]) if roll.rolled.number == 1]
    yield from (first + second for first, second in pairwise(singles))
