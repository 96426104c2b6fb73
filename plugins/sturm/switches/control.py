"""Each side moves its own blocks, in a phase for moving.

Checked: moves by another side's blocks, moves during combat or production, and a second move gained by winding the turn
tracker on and back. A move out of a battle, at the block's rate, is taken to be a retreat or a blitz.

Source: the Sturm Europa living rules, 2.11, 2.2 and 3.1.

Legal: a Russian block falls back from a battle in the Axis turn.

Doubtful: a Russian block far from any battle moves in the Axis turn.

Not checked: where a retreat may go, and the order and number of phases.
"""

from vassal_umpire.api import Case, Finding, Plugin, hookimpl

PLUGIN = Plugin(
    "sturm-control", rules=("wrong-side", "wrong-phase", "phase-repeated"), family="sturm-europa", default=True
)


@hookimpl
def umpire_check(case: Case) -> list[Finding]:
    from vassal_umpire.plugins.sturm import control, tally

    return tally.judge(case, control.check)
