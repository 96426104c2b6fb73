"""How far a block moves in Sturm Europa.

Checked: movement rates, stopping in marsh and mountains, exploitation by quality and out of a marsh, and crossing
water. A block that leaves the map and comes back in the same turn, or is swapped for its like, has moved.

Source: the Sturm Europa living rules, 1.13, 1.14, 1.21, 3.1 and 3.5.

Legal: cavalry moves two territories, through a marsh.

Illegal: armor moves two territories, and the only way is through a marsh.

Not checked: how far a strategic redeployment goes, blitz, and the effects of weather.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin(
    "sturm-movement",
    rules=("movement-allowance", "terrain-stop", "prohibited-terrain", "exploitation-unit", "marsh-exploitation"),
    family="sturm-europa",
    default=True,
)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import movement, tally

    return tally.judge(case, movement.check)
