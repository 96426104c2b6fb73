"""Security blocks need company, and a revealed decoy is eliminated.

Checked: a security block that enters a contested territory with no other kind of friendly block, and a decoy that stays
on the map or moves on once the opponent has seen it.

Source: the Sturm Europa living rules, 3.16 and 3.19.

Legal: a security block follows infantry into a battle.

Illegal: it goes in alone.

Not checked: decoys that stay hidden.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin("sturm-special-blocks", rules=("security-alone", "decoy-revealed"), family="sturm-europa", default=True)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import decoys, security, tally

    return tally.judge(case, security.check, decoys.check)
