"""Whether each player's dice look fair."""

import math
from collections import Counter
from collections.abc import Iterator

from vassal_umpire.api import Case, Finding
from vassal_umpire.core.words import count
from vassal_umpire.plugins.pbem.common import CITATION, rolls_in

_SUSPICIOUS = 0.001
_FEWEST_EXPECTED = 5  # of each face, for the chi-squared test to hold
_MOST_FACES_LISTED = 20
_RARE = 0.02  # a chance this small is shown with a decimal
_MOST_DICE, _MOST_SIDES = 10, 100  # that are tested


def check(case: Case) -> Iterator[Finding]:
    thrown: dict[tuple[str, int, int], list[int]] = {}
    for _, roll in rolls_in(case.play.steps):
        case.coverage.checked["roll"] += 1
        summed = roll.number if len(roll.dice) == 1 else 1
        results = [die - roll.bonus // len(roll.dice) for die in roll.dice]
        thrown.setdefault((roll.player or "An unnamed player", summed, roll.sides), []).extend(results)
    lines = []
    for (player, number, sides), results in sorted(thrown.items()):
        chance = chance_of_fair_dice(Counter(results), number, sides)
        line = f"{player}, {number}d{sides}: {_account(results, number, sides)}"
        if chance is None:
            plain = all(number <= result <= number * sides for result in results)
            lines.append(
                f"{line} {'Too few to test for fairness' if plain else 'These are not plain dice, so no test'}."
            )
        elif chance >= _SUSPICIOUS:
            share = f"{chance:.0%}" if chance > _RARE else f"{chance:.1%}"
            lines.append(f"{line} Fair dice are at least this uneven in {share} of games.")
        else:
            message = f"{player}'s dice are more uneven than fair ones are in 1 game of {1 / _SUSPICIOUS:,.0f}."
            lines.append(f"{line} {message}")
            yield Finding("dice-fairness", "note", message, citation=CITATION, working=(line,), key=player)
    if lines:
        case.coverage.sections["Dice"] = [*lines, "No file can show a log that was begun again for better dice."]


def _account(results: list[int], number: int, sides: int) -> str:
    faces = range(number, number * sides + 1)
    account = f"{count(len(results), 'throw')}, averaging {round(sum(results) / len(results), 2):g}."
    if len(faces) <= min(len(results), _MOST_FACES_LISTED):
        tally = Counter(results)
        account += f" Counts of {number} to {number * sides}: {', '.join(str(tally[face]) for face in faces)}."
    return account


def chance_of_fair_dice(tally: Counter[int], number: int, sides: int) -> float | None:
    """The p-value of Pearson's chi-squared test. None if there are too few throws, or they are not of such dice."""
    if not (1 <= number <= _MOST_DICE and 2 <= sides <= _MOST_SIDES):
        return None
    ways = _ways_to_throw(number, sides)
    expected = {total: tally.total() * n / sides**number for total, n in ways.items()}
    if min(expected.values()) < _FEWEST_EXPECTED or tally.keys() - expected.keys():
        return None
    statistic = sum((tally[total] - mean) ** 2 / mean for total, mean in expected.items())
    return _chi_squared_tail(statistic, len(expected) - 1)


def _ways_to_throw(number: int, sides: int) -> Counter[int]:
    """For each total, how many throws of the dice give it."""
    ways = Counter({0: 1})
    for _ in range(number):
        before, ways = ways, Counter()
        for face in range(1, sides + 1):
            for total, throws in before.items():
                ways[total + face] += throws
    return ways


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    """The upper incomplete gamma function, which is a finite sum for whole and half orders."""
    half = statistic / 2
    if half == 0:
        return 1.0
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    orders = (freedom % 2 / 2 + index for index in range(freedom // 2))
    return tail + sum(math.exp(order * math.log(half) - half - math.lgamma(order + 1)) for order in orders)
