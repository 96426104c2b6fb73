"""Dice account for every loss, and every hit is taken.

Checked: a die for each step, firepower by terrain, double defence, firing order by quality, a shock block's one strike
a season, and security blocks attacking only as reserves. The dice pass if any way of sharing them among the blocks
gives the losses shown. A step or block lost with no dice is listed.

Source: the Sturm Europa living rules, 1.12 to 1.14, 1.31, 3.3, 3.5, 3.19 and 3.20.

Legal: armor A3 with two steps rolls 2 and 5, and the defender loses a step.

Doubtful: the defender loses two. Cards and aircraft are not in the text, so no finding here is illegal.

Not checked: the number of rounds, and which block takes a hit. Where a block is hidden, assaults or is of unknown
strength, only that enough dice can have hit.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin(
    "sturm-combat",
    rules=("combat-dice", "combat-hits", "firing-order", "artillery-strike", "security-attack", "unexplained-loss"),
    family="sturm-europa",
    default=True,
)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import combat, losses, tally

    return tally.judge(case, combat.check, losses.check)
