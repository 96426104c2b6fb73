"""What the timeline needs to know of the play itself. Each game says which pieces are units, and what a march is."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from vassal_umpire.core.events import Step


class Deed(NamedTuple):
    """A unit entered, left or changed its place, or was flipped."""

    time: int
    piece: str
    side: str | None
    is_move: bool
    has_just_arrived: bool = False  # so that the move may only be finding its place
    is_taken_back: bool = False  # or it takes another back
    needs_a_full_phase: bool = False  # no phase that restricts movement would allow it


class Onset(NamedTuple):
    """An attack was declared and resolved."""

    time: int
    side: str | None  # that attacked
    needs_a_full_phase: bool = False  # no phase that restricts attacks would allow it


class Activity(Protocol):
    @property
    def steps(self) -> Sequence[Step]: ...

    @property
    def attacks(self) -> Sequence[Onset]: ...

    def deeds(self, start: int, end: int) -> Sequence[Deed]:
        """Those after `start`, up to `end`, without what changed in a gap between two logs."""

    def marches(self, start: int, end: int) -> Sequence[Deed]:
        """Those deeds that are part of a move that cannot be a retreat or an advance."""


def begins_a_file(activity: Activity, time: int) -> bool:
    """Whether the step that led to a moment is the handover to another file."""
    return activity.steps[time - 1].number == 0
