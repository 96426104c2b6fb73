"""Second Front's advanced rule: any number of units may wait in an overstack.

Checked: the units beneath an Overstack marker do not count against the limit, and those above it do. Units that began
the phase in an overstack pay 2 MP to leave it, may not attack, defend with nothing, give no support and have no ZOC or
armour effects. A retreat or advance into a full hex stops there and forms an overstack.

Source: Second Front, Rule 43C2.

Legal: five divisions in a hex, two of them beneath the marker.

Illegal: an attack whose odds need a division that is beneath the marker.

Not checked: antiaircraft fire and construction by overstacked units.
"""

from collections.abc import Sequence

from vassal_umpire.api import Plugin, hookimpl
from vassal_umpire.plugins.hexgame.units import Unit

PLUGIN = Plugin("overstack", rules=("overstack-action",), family="europa")


@hookimpl
def europa_status(value: Unit, markers: Sequence[Unit]) -> Unit:
    return value._replace(overstacked=any(marker.profile.marker == "overstack" for marker in markers))
