"""Whether the season allows the weather that the players gave."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Piece
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.forecast import Forecast, Report
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.seasons import season_after
from vassal_umpire.plugins.sturm.timeline import WHICH_SEASON
from vassal_umpire.plugins.sturm.vocabulary import SEASONS

_FORGOTTEN = Fact("players", "whether the marker was only left from an earlier season", "set it for this one")


def check(case: Case) -> Iterator[Finding]:
    judged = set()
    for phase, reports in case.shared(Forecast).reports.items():
        for report in reports:
            verdict = _judge(case, phase, report)
            key = f"{phase.turn} {report.theatre} {report.weather}"
            if verdict is None:
                case.coverage.could_not_check("The weather, because the season is not known: give --turn.")
            elif key not in judged:
                judged.add(key)
                case.coverage.checked["weather report"] += 1
                if not verdict.is_legal:
                    place = report.marker.place if report.marker else None
                    citation = charts.cite(charts.THEATRES[report.theatre].section)
                    said = (report.step,) if report.step and not report.marker else ()
                    yield verdict.finding(place, report.step, citation=citation, key=key)._replace(testimony=said)


def _judge(case: Case, phase: Phase, report: Report) -> Verdict | None:
    """None if it turns on a season that nothing shows."""
    phases = case.shared(Campaign).phases
    theatre = charts.THEATRES[report.theatre]
    if report.weather not in theatre.weathers(None):
        return _impossible(report, None, phase, phases)
    stated = report.season or phase.turn.season
    season = stated or SEASONS.first(" ".join(case.play.start.turn))  # on a tracker that may never have been set
    if season is None:
        return None
    if report.weather in theatre.weathers(season):
        return LEGAL
    unsure = () if stated else (WHICH_SEASON,)
    verdict = _impossible(report, season, phase, phases, *unsure)
    if _FORGOTTEN not in verdict.missing and _may_be_for_next_season(report, season, phases[phases.index(phase) :]):
        next_season_came = phases[-1].turn != phase.turn
        return LEGAL if next_season_came else verdict.doubted(WHICH_SEASON)
    return verdict


def _impossible(report: Report, season: str | None, phase: Phase, phases: Sequence[Phase], *missing: Fact) -> Verdict:
    allowed = " or ".join(charts.THEATRES[report.theatre].weathers(season))
    when = f"in {season} it is" if season else "it is always"
    message = f"The weather in {report.theatre} is given as {report.weather}, but {when} {allowed}."
    verdict = Verdict("impossible-weather", message, missing=missing)
    if report.marker and _is_untouched(report.marker, phase, phases):
        return verdict.doubted(_FORGOTTEN)
    return verdict


def _is_untouched(marker: Piece, phase: Phase, phases: Sequence[Phase]) -> bool:
    """Whether a marker shows what it did when the season began."""
    first_of_the_season = next(each for each in phases if each.turn == phase.turn)
    return not first_of_the_season.changed(marker)


def _may_be_for_next_season(report: Report, season: str, phases_left: Sequence[Phase]) -> bool:
    """Whether it names no season, suits the next one, and was given after the last move of this one."""
    if report.season or report.weather not in charts.THEATRES[report.theatre].weathers(season_after(season)):
        return False
    steps = [step for phase in phases_left if phase.turn.season == season for step in phase.steps]
    if report.step is None or report.step not in steps:
        return False
    later = {(step.file, step.number) for step in steps[steps.index(report.step) + 1 :]}
    return not any((move.step.file, move.step.number) in later for phase in phases_left for move in phase.moves)
