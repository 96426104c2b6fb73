"""How many blocks may fight for each opposing block.

Checked: 3 to 1 in clear and desert; 2 to 1 in marsh, mountains and fortresses, and across a river unless it snows; 1 to
1 across a strait.

Source: the Sturm Europa living rules, 1.11 to 1.14, 1.23, 1.24 and 1.31.

Legal: two blocks attack one across a river.

Illegal: three do.

Not checked: repulses.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin("sturm-engagement", rules=("engagement-limit",), family="sturm-europa", default=True)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import engagement, tally

    return tally.judge(case, engagement.check)
