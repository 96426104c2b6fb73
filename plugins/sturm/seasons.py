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


def completed(now: Turn | None, named: Turn) -> Turn | None:
    """The turn that the players mean. The season and the year each stand until another is given."""
    if not isinstance(named, GameTurn):
        return now
    if not isinstance(now, GameTurn):
        return named
    year = now.year
    if year and named.season == "spring" and now.season not in (None, "spring"):
        year += 1
    return GameTurn(named.season or now.season, named.year or year)


def season_after(season: str) -> str:
    return charts.SEASONS[(charts.SEASONS.index(season) + 1) % len(charts.SEASONS)]
