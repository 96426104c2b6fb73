"""What the markers say of the units beneath them."""

from collections.abc import Mapping

from vassal_umpire.plugins.hexgame.game import HexGame
from vassal_umpire.plugins.hexgame.units import Status, Unit

_STATUS_MARKERS = ("supply", "isolated", "overstack", "disrupted")


def statuses(game: HexGame, pieces: Mapping[str, Unit]) -> dict[str, Status]:
    """Of the pieces that have one. A marker applies to those beneath it in its stack."""
    above: dict[str, list[Unit]] = {}
    for piece in pieces.values():
        profile = piece.profile
        if profile.marker in _STATUS_MARKERS:
            for below in beneath(piece, pieces):
                above.setdefault(below, []).append(piece)
        elif profile.supply or profile.isolated:
            above.setdefault(piece.id, []).append(piece)
    return {id: _status(game, pieces[id], markers, pieces) for id, markers in above.items()}


def _status(game: HexGame, unit: Unit, markers: list[Unit], pieces: Mapping[str, Unit]) -> Status:
    nearest = [marker.profile for marker in sorted(markers, key=lambda marker: len(beneath(marker, pieces)))]
    marked = unit._replace(
        supply=next((marker.supply for marker in nearest if marker.supply), 0),
        isolated=next((marker.isolated for marker in nearest if marker.isolated is not None), None),
        disrupted=any(marker.marker == "disrupted" for marker in nearest),
    )
    return game.house_rules("status", marked, markers=markers).status


def beneath(piece: Unit, pieces: Mapping[str, Unit]) -> list[str]:
    """The ids of those under a piece in its stack."""
    found: dict[str, None] = {}
    while piece.under and piece.under in pieces and piece.under not in found:
        piece = pieces[piece.under]
        found[piece.id] = None
    return list(found)
