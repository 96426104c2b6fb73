"""The weather that the players gave each theatre, and whether its season allows it."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Piece, Place, Step
from vassal_umpire.core.errors import unknown as misspelt
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import unknown
from vassal_umpire.plugins.sturm.history import History, Scene
from vassal_umpire.plugins.sturm.timeline import WHICH_SEASON, Turn, chat
from vassal_umpire.plugins.sturm.vocabulary import SEASONS, THEATRES, WEATHERS, words

_FILLER = rf"{SEASONS.pattern}|\b(?:\d+|weather|is|it|s|in|the|and|for|has|now|roll|rolled|theat(?:er|re))\b"
_FORGOTTEN = Fact("players", "whether the marker was only left from an earlier season", "set it for this one")


class Report(NamedTuple):
    theatre: str
    weather: str
    step: Step | None = None
    piece: Piece | None = None  # the marker that shows it
    season: str | None = None  # that the report itself names


class Forecast:
    def __init__(self, case: Case) -> None:
        history = case.shared(History)
        self._board = history.board
        self.reports: dict[Scene, list[Report]] = {}
        self._known: dict[Scene, dict[str, str]] = {}
        known: dict[str, str] = {}
        for index, scene in enumerate(history.scenes):
            if index and scene.phase.turn.date != history.scenes[index - 1].phase.turn.date:
                known = {}
            # A marker may lag behind the tracker; it counts once blocks move under it.
            markers = list(_on_markers(scene)) if scene.moves or not case.play.steps else []
            said = [report for step in scene.phase.steps for text in chat(step) for report in _in_chat(text, step)]
            reports = [*([] if index else _in_settings(case)), *markers, *said]
            self.reports[scene] = list({report.theatre: report for report in reports}.values())
            known = self._known[scene] = known | {report.theatre: report.weather for report in reports}

    def possible(self, scene: Scene, place: Place) -> Sequence[str]:
        theatre = self._board.theatre(place)
        if theatre is None:
            return charts.WEATHERS
        allowed = charts.THEATRES[theatre].weathers(scene.phase.turn.season)
        stated = self._known[scene].get(theatre)
        return (stated,) if stated in allowed else allowed

    def missing(self, scene: Scene, place: Place) -> Fact:
        if theatre := self._board.theatre(place):
            return Fact("setting", "sturm.weather", f"give the weather in {theatre}, there or in the chat")
        return unknown("theatre", place)


def _in_settings(case: Case) -> Iterator[Report]:
    for name, weather in case.settings["sturm.weather"].items():
        theatre = THEATRES.named(name)
        if theatre is None:
            raise misspelt("theatre in sturm.weather", name, charts.THEATRES, case.settings.source)
        yield Report(theatre, weather)


def _on_markers(scene: Scene) -> Iterator[Report]:
    for piece in scene.closing.values():
        if piece.face and not piece.in_deck:
            shows = " ".join((piece.face.title, *piece.face.labels, piece.spot.location or ""))
            theatres = THEATRES.within(shows)
            weathers = WEATHERS.within(piece.face.properties.get("Weather", "")) or WEATHERS.within(shows)
            if len(theatres) == len(weathers) == 1 and (piece.place or "weather" in words(shows)):
                yield Report(theatres[0], weathers[0], scene.last, piece)


def _in_chat(text: str, step: Step) -> Iterator[Report]:
    """Only a line that says nothing else: 'I hope for snow in Eastern Europe' is no report."""
    if re.sub(f"{THEATRES.pattern}|{WEATHERS.pattern}|{_FILLER}", "", words(text)).strip():
        return
    for clause in [text] if len(WEATHERS.within(text)) == 1 else re.split(r"[,;.]|\band\b", text):
        if len(weathers := WEATHERS.within(clause)) == 1:
            for theatre in THEATRES.within(clause):
                yield Report(theatre, weathers[0], step, season=SEASONS.first(text))


def check(case: Case) -> Iterator[Finding]:
    reports = case.shared(Forecast).reports
    scenes = list(reports)
    judged = set()
    for index, scene in enumerate(scenes):
        turn = scene.phase.turn
        for report in reports[scene]:
            season, missing = report.season or turn.season, []
            if season is None:
                season, missing = Turn.read(" ".join(case.play.start.turn)).season, [WHICH_SEASON]
            theatre = charts.THEATRES[report.theatre]
            if report.weather not in theatre.weathers(None):
                season, missing = None, []
            elif season is None:
                case.coverage.could_not_check("The weather, because the season is not known: give --turn.")
                continue
            if (key := (turn.date, report.theatre, report.weather)) in judged:
                continue
            judged.add(key)
            case.coverage.checked["weather report"] += 1
            allowed = theatre.weathers(season)
            if report.weather in allowed:
                continue
            if report.piece and _is_untouched(report.piece, scenes, turn.date):
                missing = [*missing, _FORGOTTEN]
            elif season and report.step and not report.season and _may_be_early(report, season, scenes[index:]):
                if scenes[-1].phase.turn.date != turn.date:
                    continue
                missing = [WHICH_SEASON]
            message = (
                f"The weather in {report.theatre} is given as {report.weather}, "
                f"but {f'in {season} it is' if season else 'it is always'} {' or '.join(allowed)}."
            )
            yield Finding(
                "impossible-weather",
                "doubtful" if missing else "illegal",
                message,
                report.piece.place if report.piece else None,
                report.step,
                citation=charts.cite(theatre.section),
                missing=tuple(missing),
                key=" ".join(key),
            )


def _is_untouched(marker: Piece, scenes: Sequence[Scene], date: str) -> bool:
    """Whether a marker shows what it did when the season began."""
    earlier = next(scene for scene in scenes if scene.phase.turn.date == date).opening.get(marker.id)
    return earlier is not None and (earlier.face, earlier.place) == (marker.face, marker.place)


def _may_be_early(report: Report, season: str, scenes: Sequence[Scene]) -> bool:
    """Whether it suits the next season, and was given after the last move of this one."""
    following = charts.SEASONS[(charts.SEASONS.index(season) + 1) % len(charts.SEASONS)]
    steps = [step for scene in scenes if scene.phase.turn.season == season for step in scene.phase.steps]
    if report.step not in steps or report.weather not in charts.THEATRES[report.theatre].weathers(following):
        return False
    later = steps[steps.index(report.step) + 1 :]
    return not any(move.step in later for scene in scenes for move in scene.moves)
