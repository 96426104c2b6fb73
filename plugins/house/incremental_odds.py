"""Incremental odds: percentile dice decide whether the decimals round up.

Checked: the odds are worked to two decimals, and a percentile roll at or under the decimals moves the attack up one
column. The roll is a d100, or two d10, made with the attack's declaration and before its d6.

Source: The Europa Magazine 23.

Legal: 3.47:1 with a percentile roll of 26 is resolved at 4:1.

Illegal: the same with a roll of 71.

Not checked: attacks below 2:1, where the columns are not a whole step apart, and attacks with no percentile roll in
the log. Either column is allowed for those, and the report says so.
"""

from collections.abc import Sequence

from vassal_umpire.api import Case, Plugin, Rolled, hookimpl

PLUGIN = Plugin("incremental-odds", family="europa", needs=("crt",))


@hookimpl
def europa_columns(
    case: Case, value: list[float], columns: Sequence[float], low: float, high: float, dice: Sequence[Rolled]
) -> list[float]:
    percentile = _percentile(dice)

    def rounded(odds: float, column: float) -> list[float]:
        above = next((each for each in columns if each > column), None)
        if above is None or round(odds, 2) <= round(column, 2) or not column:
            return [column]
        if percentile is None or above - column != 1:
            case.coverage.could_not_check(
                "Incremental odds below 2:1 or with no percentile roll: either column passed."
            )
            return [column, above]
        return [above if percentile <= round((odds - column) * 100) else column]

    lowest, highest = rounded(low, value[0])[0], rounded(high, value[-1])[-1]
    return [each for each in (0, *columns) if lowest <= each <= highest]


def _percentile(dice: Sequence[Rolled]) -> int | None:
    digits = [die % 10 for roll in dice if roll.sides == 10 and roll.number == len(roll.dice) for die in roll.dice]
    if len(digits) >= 2:
        return 10 * digits[0] + digits[1] or 100
    return next((roll.total for roll in dice if roll.sides == 100), None)
