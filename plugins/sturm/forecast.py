"""The weather that the players gave each theatre: in the settings, on markers and in the chat."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Piece, Place, Step
from vassal_umpire.core.errors import unknown as misspelt
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import unknown
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.timeline import statements
from vassal_umpire.plugins.sturm.vocabulary import SEASONS, THEATRES, WEATHERS, words

_FILLER = (
    rf"{SEASONS.pattern}|\b(?:\d+|weather|is|it|s|in|the|and|for|has|have|now|theat(?:er|re)|this|season|turn"
    r"|roll(?:s|ed)?|die|result|comes|up|gets?|stays|so|a|of|we|i|ok|okay)\b"
)


class Report(NamedTuple):
    theatre: str
    weather: str
    step: Step | None = None
    marker: Piece | None = None  # that shows it
    season: str | None = None  # that the report itself names


class Forecast:
    def __init__(self, case: Case) -> None:
        campaign = case.shared(Campaign)
        self._board = campaign.board
        self.reports: dict[Phase, list[Report]] = {}  # the last word on each theatre
        self._known: dict[Phase, dict[str, str]] = {}
        previous: Phase | None = None
        for phase in campaign.phases:
            given = [] if previous else list(_in_settings(case))
            latest = {report.theatre: report for report in (*given, *_in_play(case, phase))}
            self.reports[phase] = list(latest.values())
            carried = self._known[previous] if previous and previous.turn == phase.turn else {}
            self._known[phase] = carried | {theatre: report.weather for theatre, report in latest.items()}
            previous = phase

    def possible(self, phase: Phase, place: Place) -> Sequence[str]:
        theatre = self._board.theatre(place)
        if theatre is None:
            return charts.WEATHERS
        allowed = charts.THEATRES[theatre].weathers(phase.turn.season)
        stated = self._known[phase].get(theatre)
        return (stated,) if stated in allowed else allowed

    def missing(self, place: Place) -> Fact:
        if theatre := self._board.theatre(place):
            return Fact("setting", "sturm.weather", f"give the weather in {theatre}, there or in the chat")
        return unknown("theatre", place)


def _in_settings(case: Case) -> Iterator[Report]:
    for name, weather in case.settings["sturm.weather"].items():
        theatre = THEATRES.named(name)
        if theatre is None:
            raise misspelt("theatre in sturm.weather", name, charts.THEATRES, case.settings.source)
        yield Report(theatre, weather)


def _in_play(case: Case, phase: Phase) -> Iterator[Report]:
    # A marker may lag behind the tracker, so it counts only in a phase in which blocks move.
    if phase.moves or not case.play.steps:
        yield from _on_markers(phase)
    for step in phase.steps:
        for text in statements(step):
            yield from _in_chat(text, step)


def _on_markers(phase: Phase) -> Iterator[Report]:
    for piece in phase.closing.values():
        if piece.face is None or piece.in_deck:
            continue
        shows = " ".join((piece.face.title, *piece.face.labels, piece.spot.location or ""))
        theatres = THEATRES.within(shows)
        if len(theatres) != 1:
            continue
        weathers = WEATHERS.within(piece.face.properties.get("Weather", "")) or WEATHERS.within(shows)
        if len(weathers) == 1 and (piece.place or "weather" in words(shows)):
            yield Report(theatres[0], weathers[0], phase.last_step, piece)


def _in_chat(text: str, step: Step) -> Iterator[Report]:
    """Only a line that says nothing else: 'I hope for snow in Eastern Europe' is no report."""
    if re.sub(f"{THEATRES.pattern}|{WEATHERS.pattern}|{_FILLER}", "", words(text)).strip():
        return
    clauses = [text] if len(WEATHERS.within(text)) == 1 else re.split(r"[,;.]|\band\b", text)
    for clause in clauses:
        weathers = WEATHERS.within(clause)
        if len(weathers) == 1:
            for theatre in THEATRES.within(clause):
                yield Report(theatre, weathers[0], step, season=SEASONS.first(text))
