"""A block's steps, its versions, and whether it may be rebuilt.

Checked: from one step to full strength, one version of a designation on the map or in the force pool, and no return for
a block with a black cost.

Source: the Sturm Europa living rules, 3.3, 3.4 and 3.6.

Legal: the 6th Army is swapped for its better version.

Illegal: both versions stay in play.

Not checked: when a better version becomes available.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin(
    "sturm-forces", rules=("step-limit", "two-versions", "rebuilt-unit"), family="sturm-europa", default=True
)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import forces, tally

    return tally.judge(case, forces.check)
