"""Sturm Europa, a block game on a map of territories.

Checked: whatever the plugins whose names begin with `sturm-` check. All are on by default. This one reads the map, the
blocks and the phases for them, and `umpire odds TERRITORY` gives each block's dice and firepower.

Source: the Sturm Europa living rules, sections 1 to 3.6. The game is by Mike Tan.

Legal: cavalry moves two territories, through a marsh.

Illegal: armor moves two territories, and the only way is through a marsh.

Not checked: a hidden block, unless it is revealed later in the files or is your own under `--as SIDE`; and the rules
past section 3.6, among them the sequence of play, blitz, repulse, retreats, supply, cards and the effects of weather.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from vassal_umpire.api import (
    Case,
    Description,
    Face,
    Game,
    Odds,
    Place,
    Plugin,
    Position,
    Setting,
    UmpireError,
    hookimpl,
)

PLUGIN = Plugin(
    "sturm-europa",
    settings=(
        Setting("sturm.territories", Path, "A table of each territory's terrain, nation, port and resources."),
        Setting("sturm.borders", Path, "A table of rivers, straits, and corrections to the borders from the shapes."),
        Setting("sturm.nations", Path, "A table of each nation's political status and side."),
        Setting("sturm.blocks", Path, "A table of what the module does not say about its blocks."),
        Setting("sturm.weather", dict, "Each theatre's weather in the first season.", {}, ("dry", "mud", "snow")),
        Setting("sturm.action", str, "How far one exploitation action goes.", None, ("one territory", "full rate")),
        Setting("sturm.engaged", str, "Which blocks count as engaged in a battle.", None, ("revealed", "present")),
    ),
    games=(Game("sturm-europa", "Sturm Europa", ("sturm",)),),
)


# Every installed plugin is imported for every check, so the rules load only when this game is played.
@hookimpl
def umpire_check(case: Case) -> None:
    from vassal_umpire.plugins.sturm import coverage
    from vassal_umpire.plugins.sturm.tally import Tally

    coverage.cover(case)
    case.shared(Tally).add([])


@hookimpl
def umpire_odds(case: Case, place: Place, origins: Sequence[Place], overrun: bool) -> Odds:
    from vassal_umpire.plugins.sturm import odds

    if overrun:
        raise UmpireError("Sturm Europa has no overruns; leave out --overrun")
    return odds.odds(case, place, origins)


@hookimpl
def umpire_belongs(case: Case, face: Face, side: str) -> bool:
    from vassal_umpire.plugins.sturm import charts, vocabulary
    from vassal_umpire.plugins.sturm.blocks import BlockReader

    block = case.shared(BlockReader)(face)
    own = block and (block.side or charts.ALIGNED_IN_1939.get(block.nation or ""))
    return own is not None and own == vocabulary.SIDES.named(side)


@hookimpl
def umpire_describe(case: Case, position: Position, places: Sequence[Place]) -> Mapping[Place, Description]:
    from vassal_umpire.plugins.sturm import descriptions

    return descriptions.describe(case, position, places)
