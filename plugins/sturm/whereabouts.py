"""Where a piece is kept: on the map, in a force pool, on the dead pile or in another box."""

import re
from enum import Enum, auto

from vassal_umpire.api import Case, Piece
from vassal_umpire.plugins.sturm.vocabulary import words

_POOL = re.compile(r"\bpools?\b")


class Where(Enum):
    MAP = auto()
    POOL = auto()
    DEAD_PILE = auto()
    OTHER_BOX = auto()
    INVISIBLE = auto()
    GONE = auto()


IN_PLAY = (Where.MAP, Where.POOL)
ELIMINATED = (Where.POOL, Where.DEAD_PILE, Where.GONE)


def whereabouts(case: Case, piece: Piece | None) -> Where:
    if piece is None:
        return Where.GONE
    if piece.concealed == "invisible" and piece.spot.map is None:
        return Where.INVISIBLE
    role = case.roles.of(piece.spot)
    if role == "play":
        return Where.POOL if piece.in_deck else Where.MAP
    if role == "dead":
        return Where.DEAD_PILE
    return Where.POOL if _POOL.search(words(f"{piece.spot.map} {piece.spot.zone}")) else Where.OTHER_BOX
