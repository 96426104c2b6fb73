"""What the screen shows of each territory."""

from collections.abc import Sequence

from vassal_umpire.api import Case, Description, Place, Position
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.board import Territory
from vassal_umpire.plugins.sturm.campaign import Campaign

_LETTERS_OF_A_TYPE = 3


def describe(case: Case, position: Position, places: Sequence[Place]) -> dict[Place, Description]:
    campaign = case.shared(Campaign)
    units = campaign.in_sight(position.pieces)
    described = {}
    for place in places:
        whole = campaign.board.whole(place)
        shown = tuple((unit.name, _brief(unit.block), unit.side or "") for unit in units.get(whole, ()) if unit.block)
        described[place] = Description(_features(campaign.board[whole]), shown)
    return described


def _features(territory: Territory) -> tuple[str, ...]:
    if territory.terrain is None:
        return ()
    return (territory.terrain, "port") if territory.port else (territory.terrain,)


def _brief(block: Block) -> str:
    if block.quality is None:
        return block.type[:_LETTERS_OF_A_TYPE]
    return f"{block.steps or ''}{block.quality}{block.firepower}"
