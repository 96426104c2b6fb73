"""A parachute drop surprises the defender.

Checked: an attack gets up to +1 if it includes undisrupted airborne units that dropped in this player turn, and up to
+2 if it has no others. A unit has dropped if it came from off the map or from beyond its movement allowance. A
shorter way is a doubt, if it began where there may be an airbase or the chat speaks of a drop. A Disrupted marker shows
disruption.

Source: the Moorhead, Minnesota house rules for Scorched Earth. They do not say whether the +2 replaces the +1, so +3
is a doubt.

Legal: a dropped parachute regiment joins an attack, which is declared at +1.

Illegal: the regiment marched there from open country, and the attack is declared at +1.

Not checked: the Success Table roll that less than 1 RE needs, which is a doubt; and disruption that is not marked.
"""

from collections.abc import Sequence

from vassal_umpire.api import Fact, Plugin, hookimpl
from vassal_umpire.plugins.europa.api import Assault, Modifier, Unit, may_have_dropped, res

PLUGIN = Plugin("airborne-surprise", family="europa", needs=("crt",))
_SUCCESS = Fact("players", "the Success Table roll for the drop", "accept the finding if it succeeded")
_FLEW = Fact("players", "whether the airborne units dropped or marched", "accept the finding if they dropped")
_BOTH = Fact("players", "whether the airborne +2 adds to the +1", "accept the finding if you play that it does")


@hookimpl
def europa_modifiers(value: list[Modifier], assault: Assault, force: Sequence[Unit]) -> list[Modifier]:
    phase = assault.phase
    sure = _bonuses([unit for unit in force if phase.dropped(unit)], force)
    possible = _bonuses([unit for unit in force if phase.dropped(unit) or may_have_dropped(phase, unit)], force)
    more = sum(each.high for each in possible) - sum(each.high for each in sure)
    return [*value, *sure, *([Modifier("a short drop", 0, more, _FLEW)] if more > 0 else [])]


def _bonuses(dropped: Sequence[Unit], force: Sequence[Unit]) -> list[Modifier]:
    ready = [unit for unit in dropped if not unit.disrupted]
    if len(dropped) == len(force):
        return [Modifier("all airborne", 0, 2), *([Modifier("surprise too", 0, 1, _BOTH)] if ready else [])]
    if ready:
        return [Modifier("airborne surprise", 0, 1, None if res(ready) >= 1 else _SUCCESS)]
    return []
