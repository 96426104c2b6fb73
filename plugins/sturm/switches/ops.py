"""A side's Ops are limited to its HQ and natural resources.

Checked: the Ops that a side announces in a season, in the chat or on a marker.

Source: the Sturm Europa living rules, 1.42, 1.43 and 2.13.

Legal: a side with six resources spends 6 Ops.

Illegal: it spends 7.

Not checked: what an Op pays for, supply, and devastation other than of a conquered HQ.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin("sturm-ops", rules=("ops-limit",), family="sturm-europa", default=True)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import ops, tally

    return tally.judge(case, ops.check)
