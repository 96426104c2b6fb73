"""A parachute drop surprises the defender.

Checked: an attack gets up to +1 if it includes undisrupted airborne units that dropped in this player turn, and up to
+2 if it has no others. A unit has dropped if it came from off the map or from beyond its movement allowance; a
Disrupted marker shows disruption.

Source: the Moorhead, Minnesota house rules for Scorched Earth. They do not say whether the +2 replaces the +1, so +3
is a doubt.

Legal: a dropped parachute regiment joins an attack, which is declared at +1.

Illegal: the regiment marched there, and the attack is declared at +1.

Not checked: the Success Table roll that less than 1 RE needs, which is a doubt; and disruption that is not marked.
"""

from collections.abc import Sequence

from vassal_umpire.api import Fact, Plugin, hookimpl
from vassal_umpire.plugins.europa.api import Assault, Modifier, Unit, res

PLUGIN = Plugin("airborne-surprise", family="europa", needs=("crt",))
_SUCCESS = Fact("players", "the Success Table roll for the drop", "accept the finding if it succeeded")
_BOTH = Fact("players", "whether the airborne +2 adds to the +1", "accept the finding if you play that it does")


@hookimpl
def europa_modifiers(value: list[Modifier], assault: Assault, force: Sequence[Unit]) -> list[Modifier]:
    dropped = [unit for unit in force if assault.phase.dropped(unit)]
    ready = [unit for unit in dropped if not unit.disrupted]
    if len(dropped) == len(force):
        return [*value, Modifier("all airborne", 0, 2), *([Modifier("surprise too", 0, 1, _BOTH)] if ready else [])]
    if ready:
        return [*value, Modifier("airborne surprise", 0, 1, None if res(ready) >= 1 else _SUCCESS)]
    return value
