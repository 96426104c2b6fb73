"""The game's calendar: one turn to a season."""

from typing import NamedTuple

from vassal_umpire.core.timeline.spans import Turn
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.vocabulary import SEASONS, year_in


class GameTurn(NamedTuple):
    """None stands for what the players have not said."""

    season: str | None = None
    year: int | None = None

    def __str__(self) -> str:
        return " ".join(str(part).title() for part in (self.season, self.year) if part)

    @property
    def number(self) -> int | None:
        """Later turns have higher numbers."""
        if self.season is None or self.year is None:
            return None
        return self.year * len(charts.SEASONS) + charts.SEASONS.index(self.season)


def turn_named(text: str) -> GameTurn | None:
    season, year = SEASONS.first(text), year_in(text)
    return GameTurn(season, year) if season or year else None


def game_turn(turn: Turn | None) -> GameTurn:
    """A tracker may call a turn by a name that is no date."""
    return turn if isinstance(turn, GameTurn) else GameTurn()


class Seasons:
    """The season and the year each stand until another is given, except that spring begins a new year."""

    def filled_in(self, named: Turn | None, known: Turn | None) -> GameTurn | None:
        first, second = game_turn(named), game_turn(known)
        season, year = first.season or second.season, first.year or second.year
        return GameTurn(season, year) if season or year else None

    def advanced(self, now: Turn | None, named: Turn) -> GameTurn | None:
        season, year = game_turn(now)
        if year and game_turn(named).season == "spring" and season not in (None, "spring"):
            year += 1
        return self.filled_in(named, GameTurn(season, year))

    def is_same_turn(self, one: Turn | None, other: Turn | None) -> bool:
        """Giving the year, or putting it right, begins no new turn."""
        return game_turn(one).season == game_turn(other).season


def season_after(season: str) -> str:
    return charts.SEASONS[(charts.SEASONS.index(season) + 1) % len(charts.SEASONS)]
