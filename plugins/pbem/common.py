"""What the checks on e-mail play share."""

from collections.abc import Iterable
from typing import NamedTuple

from vassal_umpire.api import Case, Piece, Rolled, Step
from vassal_umpire.core.words import listing, noun_for

CITATION = "The conventions of play by e-mail"
_MOST_ROLLS = 12


class LoggedRoll(NamedTuple):
    step: Step
    roll: Rolled


def is_open(case: Case, piece: Piece) -> bool:
    """Whether both players can see what a piece is. A private hand shows its cards to the reader of the file."""
    return piece.face is not None and piece.spot.map not in case.shared(private_maps)


def private_maps(case: Case) -> frozenset[str]:
    return frozenset(case.geography.private_maps)


def rolls_in(steps: Iterable[Step]) -> list[LoggedRoll]:
    return [LoggedRoll(step, event) for step in steps for event in step.events if isinstance(event, Rolled)]


def shown(rolls: Iterable[Rolled]) -> str:
    """'roll of 4', or 'rolls of 4 and 2+3'."""
    results = ["+".join(map(str, roll.dice)) for roll in rolls]
    return f"{noun_for(len(results), 'roll')} of {listing(results, _MOST_ROLLS)}"
