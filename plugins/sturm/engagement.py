"""How many blocks may fight for each opposing block: by terrain, and across rivers and straits."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Place, Step
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import unknown
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.crossings import crossings
from vassal_umpire.plugins.sturm.forecast import Forecast
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.units import Unit, finding_on, hidden_in

_ENGAGED = Fact("setting", "sturm.engaged", "say which blocks fight and which are reserves: revealed, or present")
_EARLIER = Fact("players", "who attacked, and the losses so far", "check the log of the attack")


class _Commitment(NamedTuple):
    """The blocks that one side has engaged in a place."""

    place: Place
    side: str
    units: Sequence[Unit]
    step: Step | None  # None in a lone save


class _Limit(NamedTuple):
    where: str
    terrain: charts.Terrain
    units: Sequence[Unit]  # that are under it
    missing: tuple[Fact, ...] = ()


def check(case: Case) -> Iterator[Finding]:
    reported: set[tuple[Place, str]] = set()  # one finding serves for as long as the side stays there
    for phase in case.shared(Campaign).phases:
        reported = {(place, side) for place, side in reported if _holds_blocks(phase, place, side)}
        for commitment in _commitments(case, phase):
            own = commitment.units[0]
            enemies = [unit for unit in phase.present(commitment.place) if unit.may_oppose(own)]
            is_a_battle = any(unit.fights and unit.opposes(own) for unit in enemies)
            if not is_a_battle or (commitment.place, commitment.side) in reported:
                continue
            case.coverage.checked["engagement"] += 1
            if finding := _judge(case, phase, commitment, enemies):
                reported.add((commitment.place, commitment.side))
                yield finding


def _holds_blocks(phase: Phase, place: Place, side: str) -> bool:
    return any(unit.side == side for unit in phase.before.get(place, ()))


def _commitments(case: Case, phase: Phase) -> Iterator[_Commitment]:
    """Each side that brought or turned up blocks in a place. Losses alone never put a side over its limit."""
    all_present_fight = case.settings["sturm.engaged"] == "present"
    acts = _acts(case, phase, all_present_fight)
    acted = {unit.id for unit, _ in acts}
    last_steps = {(unit.place, unit.side): step for unit, step in acts if unit.side}
    engaged = _engaged(phase, all_present_fight) if acts else set()
    for (place, side), step in last_steps.items():
        own = [unit for unit in phase.seen[place].values() if unit.side == side and unit.fights]
        units = [unit for unit in own if (unit.id, place) in engaged]
        if any(unit.id in acted for unit in units):
            yield _Commitment(place, side, units, step)


def _acts(case: Case, phase: Phase, all_present_fight: bool) -> list[tuple[Unit, Step | None]]:
    """The blocks that may have joined a battle, and when."""
    if not case.play.steps:
        return [(unit, None) for units in phase.after.values() for unit in units]
    acts: list[tuple[Unit, Step | None]] = [(move.unit, move.step) for move in phase.moves]
    if not all_present_fight:
        acts += phase.reveals
    return acts


def _engaged(phase: Phase, all_present_fight: bool) -> set[tuple[str, Place]]:
    """The id of each block that would fight in a battle, with the place. One that only passed through would not."""
    ended = {(unit.id, place) for place, units in phase.after.items() for unit in units}
    ended |= {(move.unit.id, move.unit.place) for move in phase.moves}  # even if it was then eliminated
    if all_present_fight:
        return ended
    face_up = {(id, place) for place, units in phase.seen.items() for id, unit in units.items() if unit.face_up}
    return (ended & face_up) | {(reveal.unit.id, reveal.unit.place) for reveal in phase.reveals}


def _judge(case: Case, phase: Phase, commitment: _Commitment, enemies: Sequence[Unit]) -> Finding | None:
    place = commitment.place
    # A decoy passes for a block until the battle is joined, so the limit allows for it.
    opposed = len([unit for unit in enemies if unit.block and unit.opposes(commitment.units[0])])
    missing = []
    if opposed < len(enemies):
        missing.append(hidden_in(place))
    if not case.settings["sturm.engaged"]:
        missing.append(_ENGAGED)
    if commitment.step is None:
        missing.append(_EARLIER)
    for limit in _limits(case, phase, commitment):
        most = limit.terrain.engagement * opposed
        if len(limit.units) > most:
            blocks = count(len(limit.units), f"{commitment.side} block")
            message = f"{blocks} face {opposed} in {place}, but at most {most} may engage {limit.where}."
            working = f"{limit.terrain.engagement} for each opposing block x {opposed} = {most}"
            verdict = Verdict("engagement-limit", message, (working,)).doubted(*missing, *limit.missing)
            return finding_on(limit.units, verdict, commitment.step, charts.cite(limit.terrain.section))
    return None


def _limits(case: Case, phase: Phase, commitment: _Commitment) -> Iterator[_Limit]:
    """The sure ones first."""
    place, units = commitment.place, commitment.units
    board, forecast = case.shared(Campaign).board, case.shared(Forecast)
    crossed = case.shared(crossings)[phase]

    def across(border: str, *missing: Fact) -> _Limit:
        over = [unit for unit in units if crossed.get(unit.id) == border]
        return _Limit(f"across a {border}", charts.CROSSINGS[border], over, missing)

    terrain = board[place].terrain
    if terrain in charts.TERRAIN:
        yield _Limit(f"in {terrain} terrain", charts.TERRAIN[terrain], units)
    else:
        yield _Limit("in any terrain", charts.TERRAIN["clear"], units)
    yield across("strait")
    weathers = forecast.possible(phase, place)
    if "snow" not in weathers:
        yield across("river")
    elif len(weathers) > 1:
        yield across("river", forecast.missing(place))
    if terrain is None and board.described:
        yield _Limit("if it is marsh or mountain", charts.TERRAIN["marsh"], units, (unknown("terrain", place),))
