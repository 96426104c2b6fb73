"""Who may produce blocks and steps, when, and at what cost.

Checked: nothing is built by a conquered, inclined or neutral nation, for another side, on the enemy's ground or outside
production. A season's builds are costed against the side's income and what it says it paid, and the income that it
announces against its uncontested territories.

Source: the Sturm Europa living rules, 1.41, 2.12 to 2.14 and 3.4.

Legal: Germany builds a block in Berlin during production.

Doubtful: conquered France builds one in Paris.

Not checked: savings, devastation, each nation's own purse, and the cost of an upgrade.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin(
    "sturm-production",
    rules=(
        "no-production",
        "unexplained-arrival",
        "unexplained-upgrade",
        "step-gain",
        "wrong-side",
        "production-cost",
        "income-limit",
    ),
    family="sturm-europa",
    default=True,
)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import production, tally, treasury

    return tally.judge(case, production.check, treasury.check)
