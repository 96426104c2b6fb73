"""Neutral and inclined nations, and declarations of war.

Checked: entering a neutral nation, attacking from an inclined one, and moving the blocks of either; war declared on
one's own side or in another's turn; surprise after a declaration; and a nation that joins its attacker or leaves its
side.

Source: the Sturm Europa living rules, 2.11 to 2.4.

Legal: Germany declares war on Switzerland and enters it.

Illegal: a Swedish block moves while Sweden is neutral.

Not checked: influence, conquest, liberation and the limits on minor powers.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin(
    "sturm-politics",
    rules=("neutrality-violation", "neutral-move", "war-declaration", "political-status"),
    family="sturm-europa",
    default=True,
)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import neutrality, tally, war

    return tally.judge(case, neutrality.check, war.check)
