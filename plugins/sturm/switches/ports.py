"""A minor port ships one block, and a major port two.

Checked: the redeployments of a phase that had to go by sea, against all the open ports within reach by land.

Source: the Sturm Europa living rules, 1.31 and 1.32.

Legal: two blocks sail from one major port to another.

Illegal: two blocks land where there is only a minor port.

Not checked: supply through ports, and control of the sea.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin("sturm-ports", rules=("port-capacity",), family="sturm-europa", default=True)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import ports, tally

    return tally.judge(case, ports.check)
