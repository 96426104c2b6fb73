"""Enemy zones of control hinder moves and retreats.

Checked: the game's kind of ZOC, which either stops a unit or costs it MPs. A ZOC does not reach into terrain or across
hexsides that its unit may not cross. A move that is legal but for ZOCs is a `zoc-cost`.

In Europa: divisions have a ZOC; so do brigades, regiments and cadres in Scorched Earth's weather zones A and G and in
the desert games. It is reduced from U-2, and for Soviets from Jun II to Jul II 41. Leaving one costs 2 MP and going
from one to another 3; German combat/motorized units pay 1 less, and reduced ZOCs cost 0 and 1.

Source: the game's charts, and in Europa Rule 5, with the costs in the table of the stack-ZOC proposal from Breakout
magazine.

Legal: a 7-6 division leaves an enemy division's ZOC and moves four clear hexes.
Illegal: it moves five.

Not checked: the effect of ZOCs on supply lines.
"""

from vassal_umpire.api import Case, Plugin, hookimpl
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.plugins.hexgame.movement.zones_of_control import tolls_for
from vassal_umpire.plugins.hexgame.plugin import ENGINE
from vassal_umpire.plugins.hexgame.units import Profile, Profiles

PLUGIN = Plugin("zoc", rules=("zoc-cost",), family=ENGINE, default=True)


@hookimpl
def umpire_check(case: Case) -> None:
    """Movement and retreats ask for the ZOCs while this is on. Asking for the costs here finds a slip in them."""
    tolls_for(case, Profiles(setup(case).file.rules).completed(Profile("ground")))
