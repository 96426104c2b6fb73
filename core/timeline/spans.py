"""A stretch of play that is one phase, or several that cannot be told apart."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from vassal_umpire.core.events import Step
from vassal_umpire.core.findings import Period
from vassal_umpire.core.timeline.sequence import PhaseRule, SequenceOfPlay

Turn = Hashable  # a date, or whatever the turn is called; it is printed in the report


class Source(StrEnum):
    """What showed a phase, in the report's words."""

    TRACKER = "the turn tracker"
    MARKER = "the turn marker"
    CHAT = "the chat"
    OPTIONS = "the options"
    MOVES = "the moves"
    SAVES = "the two saves"
    GAP = "play between the files"
    NEW_FILE = "the start of a file"
    NOTHING = "nothing"


@dataclass(frozen=True)
class Span:
    """The steps after `start`, up to `end`."""

    sequence: SequenceOfPlay
    start: int
    end: int
    turn: Turn | None
    side: str | None  # that acts in it
    parts: tuple[str, ...]  # the phases that it may include; several where the players did not mark them
    source: Source
    closed: bool = True  # the players showed that it ended
    assumed: bool = False  # it was worked out from the moves alone
    kept_up: bool = True  # the play agreed with the source
    player_turns: int = 1  # how many each side may have had; more only between two saves

    @property
    def rules(self) -> list[PhaseRule]:
        return [self.sequence.rules[name] for name in self.parts]

    @property
    def label(self) -> str:
        part = "whole turn" if self.parts == self.sequence.whole_turn else " and ".join(self.parts)
        return " ".join(str(word) for word in (self.turn, self.side, part) if word)

    def period(self, steps: Sequence[Step]) -> Period:
        """As the report shows it."""
        source = str(self.source) if self.kept_up else f"{self.source}, which was not kept up"
        if self.end == self.start:
            return Period(self.label, source, None, None)
        return Period(self.label, source, steps[self.start], steps[self.end - 1])
