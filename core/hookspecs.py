"""The hooks that any plugin may implement. A game adds its own, for the decisions that house rules override."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import pluggy

from vassal_umpire.core.findings import Description, Finding, Odds
from vassal_umpire.core.pieces import Face, Position
from vassal_umpire.core.places import Place

if TYPE_CHECKING:
    from vassal_umpire.core.case import Case

PROJECT = "vassal_umpire"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def umpire_check(case: "Case") -> Iterable[Finding] | None:
    """Yield findings, and add to `case.coverage` what was and was not checked."""


@hookspec
def umpire_odds(case: "Case", place: Place, origins: Sequence[Place], overrun: bool) -> Odds | None:
    """The odds on a place in the final position, from `origins` or, if there are none, from all around it."""


@hookspec
def umpire_belongs(case: "Case", face: Face, side: str) -> bool | None:
    """Whether a piece is of a side, for --as in a game whose players never took sides in VASSAL."""


@hookspec
def umpire_describe(case: "Case", position: Position, places: Sequence[Place]) -> Mapping[Place, Description] | None:
    """The terrain, units and zones of control of some places, for drawing."""
