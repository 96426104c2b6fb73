"""A stretch of play that is one phase, or several that cannot be told apart."""

from dataclasses import dataclass

from vassal_umpire.plugins.europa.turns.dates import Date

SAVES = "the two saves"
WHOLE_TURN = ("movement", "combat", "exploitation")


@dataclass
class Span:
    """The steps after `start`, up to `end`."""

    start: int
    end: int
    turn: Date | str | None
    side: str | None
    parts: tuple[str, ...]  # the phases that it may include; several where the players did not mark them
    source: str
    closed: bool = True  # the players showed that it ended
    assumed: bool = False  # its side was worked out from the moves
    player_turns: int = 1  # how many each side may have had; more only between two saves

    @property
    def date(self) -> Date | None:
        return self.turn if isinstance(self.turn, Date) else None

    @property
    def label(self) -> str:
        part = "whole turn" if self.parts == WHOLE_TURN else " and ".join(self.parts)
        return " ".join(str(word) for word in (self.turn, self.side, part) if word)
