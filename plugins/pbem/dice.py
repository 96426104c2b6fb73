"""Rolls that were taken back, and whether each player's dice look fair."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Record, Rolled, Step
from vassal_umpire.core.words import count, listing

CITATION = "Play by e-mail"
_SUSPICIOUS = 0.001
_FEWEST_EXPECTED = 5  # of each face, for the chi-squared test to hold
_AGREED = (Fact("players", "why the roll was taken back", "accept the finding if both players agreed"),)


def check(case: Case) -> Iterator[Finding]:
    seen: set[object] = set()
    for record in case.records:
        for finding, identity in _undone_rolls(record):
            if identity not in seen:  # a log that steps through the last one repeats its undos
                yield finding
        seen |= {identity for _, identity in _undone_rolls(record)} if case.play.handovers else set()
    yield from _abandoned_rolls(case)
    yield from _fairness(case)


def _rolls(steps: Sequence[Step]) -> list[tuple[Step, Rolled]]:
    return [(step, event) for step in steps for event in step.events if isinstance(event, Rolled)]


def _shown(rolls: Sequence[Rolled]) -> str:
    return listing(("+".join(map(str, roll.dice)) for roll in rolls), 12)


def _undone_rolls(record: Record) -> Iterator[tuple[Finding, object]]:
    """One finding for each run of undos, since a player who backs up a turn undoes many rolls at once."""
    undone = record.undone
    standing = _rolls(record.played)
    runs: dict[int, list[tuple[Step, Rolled]]] = {}
    for step, roll in _rolls(record.steps):
        if step.number in undone:
            following = next((i for i, (later, _) in enumerate(standing) if later.number > undone[step.number]), -1)
            runs.setdefault(following, []).append((step, roll))
    for following, run in runs.items():
        taken_back = [roll for _, roll in run]
        player = taken_back[0].player or "A player"
        later = standing[following : following + len(run)] if following >= 0 else []
        again = [roll for _, roll in later if roll.player == taken_back[0].player]
        if again == taken_back:
            continue
        first = run[0][0]
        undid = f"{player} undid {'a roll' if len(run) == 1 else count(len(run), 'roll')} of {_shown(taken_back)}"
        key = f"{taken_back} {first.number}"
        if again:
            message = f"{undid}, and then rolled {_shown(again)} (step {later[0][0].number})."
            yield Finding("reroll", "doubtful", message, at=first, citation=CITATION, missing=_AGREED, key=key), key
        else:
            yield (
                Finding("reroll", "note", f"{undid}, and did not roll again.", at=first, citation=CITATION, key=key),
                key,
            )


def _abandoned_rolls(case: Case) -> Iterator[Finding]:
    for handover in case.play.handovers:
        dropped = [roll for _, roll in _rolls(handover.abandoned)]
        own = [roll for _, roll in _rolls(handover.later.played[handover.repeated :])]
        remaining = iter(own)
        lost = [] if all(roll in remaining for roll in dropped) else dropped
        if lost and own:
            message = (
                f"{handover.later.path.name} goes back to before the {'roll' if len(lost) == 1 else 'rolls'} of "
                f"{_shown(lost)}, and rolls {_shown(own[: len(lost)])} instead."
            )
            yield Finding(
                "reroll", "doubtful", message, at=handover.step, citation=CITATION, missing=_AGREED, key=str(lost)
            )


def _fairness(case: Case) -> Iterator[Finding]:
    thrown: dict[tuple[str, int, int], list[int]] = {}
    for _, roll in _rolls(case.play.steps):
        case.coverage.checked["roll"] += 1
        summed = roll.number if len(roll.dice) == 1 else 1
        results = [die - roll.bonus // len(roll.dice) for die in roll.dice]
        thrown.setdefault((roll.player or "Unnamed player", summed, roll.sides), []).extend(results)
    for (player, number, sides), results in sorted(thrown.items()):
        tally = Counter(results)
        line = f"{player}, {number}d{sides}: {count(len(results), 'throw')}, average {sum(results) / len(results):.2f}"
        if number * sides <= 20:
            line += "; " + " ".join(f"{face}:{tally[face]}" for face in range(number, number * sides + 1))
        chance = chance_of_fair_dice(tally, number, sides)
        verdict = "Too few to test." if chance is None else f"Fair dice stray this far {chance:.1%} of the time."
        case.coverage.sections.setdefault("Dice", []).append(f"{line}. {verdict}")
        if chance is not None and chance < _SUSPICIOUS:
            message = (
                f"{player}'s dice are uneven: fair ones stray this far less than once in {1 / _SUSPICIOUS:,.0f} games."
            )
            yield Finding("dice-fairness", "note", message, citation=CITATION, working=(line,), key=player)


def chance_of_fair_dice(tally: Counter[int], number: int, sides: int) -> float | None:
    """The p-value of Pearson's chi-squared test. None if there are too few throws, or they are not of such dice."""
    if not (1 <= number <= 10 and 2 <= sides <= 100):
        return None
    ways = Counter({0: 1})
    for _ in range(number):
        ways = sum((Counter({total + face: n for total, n in ways.items()}) for face in range(1, sides + 1)), Counter())
    expected = {total: tally.total() * n / sides**number for total, n in ways.items()}
    if min(expected.values()) < _FEWEST_EXPECTED or tally.keys() - expected.keys():
        return None
    statistic = sum((tally[total] - mean) ** 2 / mean for total, mean in expected.items())
    return _chi_squared_tail(statistic, len(expected) - 1)


def _chi_squared_tail(statistic: float, freedom: int) -> float:
    """The upper incomplete gamma function, which is a finite sum for whole and half orders."""
    half = statistic / 2
    if half == 0:
        return 1.0
    tail = math.erfc(math.sqrt(half)) if freedom % 2 else 0.0
    orders = (freedom % 2 / 2 + index for index in range(freedom // 2))
    return tail + sum(math.exp(order * math.log(half) - half - math.lgamma(order + 1)) for order in orders)
