"""How many blocks a fortress holds, and when it may be entered.

Checked: one defender for each production point, and no entry but by assault until the territory around is cleared.

Source: the Sturm Europa living rules, 1.31.

Legal: an airborne block drops on a fortress while the enemy holds the territory around it.

Illegal: infantry marches in.

Not checked: sieges.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin("sturm-fortresses", rules=("stacking-limit", "fortress-entry"), family="sturm-europa", default=True)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import fortresses, tally

    return tally.judge(case, fortresses.check)
