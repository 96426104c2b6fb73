"""Moves that no one phase shows whole. A verdict's message follows 'X moved from A to B,'."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.core.words import count, figure
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.books.phase_order import Repeat, repeated_phases
from vassal_umpire.plugins.hexgame.movement.journeys import Journey, MovementPhase
from vassal_umpire.plugins.hexgame.movement.moves import judge_move
from vassal_umpire.plugins.hexgame.movement.on_foot import TOO_FAR
from vassal_umpire.plugins.hexgame.turns.absences import Absence, Way, is_seen
from vassal_umpire.plugins.hexgame.turns.activity import longest_free_move
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

_MOST_FREE_HEXES = 6


class JudgedJourney(NamedTuple):
    phase: Phase
    journey: Journey
    verdict: Verdict


def out_of_sight(absences: Sequence[Absence], every: Sequence[PhaseActions]) -> Iterator[JudgedJourney]:
    """Both ends of each are public, whatever lay between."""
    ends = [actions.phase.end for actions in every]
    judged: set[tuple[str, Place, Place]] = set()
    for absence in absences:
        during = every[bisect_left(ends, absence.left) : bisect_left(ends, absence.back) + 1]
        journey = _journey(absence, during)
        way = (journey.unit.id, journey.origin, journey.destination)
        if way not in judged and journey.origin is not journey.destination and _is_a_move(absence, journey, during):
            judged.add(way)
            verdict = _of_an_absence(absence, journey, during)
            yield JudgedJourney(during[-1].phase, journey, verdict)


def in_repeated_phases(every: Sequence[PhaseActions]) -> Iterator[JudgedJourney]:
    """Those that are legal only with a fresh allowance."""
    for repeat in repeated_phases(every):
        movement = repeat.actions.movement
        for id, journey in movement.journeys.items():
            spent = sum(each.movement.spent_by(id) for each in repeat.earlier)
            if not spent or journey.origin is journey.destination or journey.unit.side != movement.phase.side:
                continue
            verdict = judge_move(journey._replace(spent=journey.spent + spent), movement)
            if verdict.rule and not judge_move(journey, movement).is_illegal:
                yield JudgedJourney(movement.phase, journey, _of_a_repeat(verdict, repeat))


def _of_a_repeat(verdict: Verdict, repeat: Repeat) -> Verdict:
    phase, verdict = repeat.actions.phase, verdict._replace(message=f"on top of an earlier move, {verdict.message}")
    because = f"It had already moved in {repeat.earlier[-1].phase.span.label}, and the other side had no turn since."
    if repeat.is_sure:
        return verdict._replace(working=(*verdict.working, because))
    whether = facts.players("whether a new turn had begun")
    group = f"in {phase.span.label} need a new turn, and the logs do not show the other side's in between"
    return verdict.doubted(whether, because="It is legal if a new turn had begun.", group=group)


def _journey(absence: Absence, during: Sequence[PhaseActions]) -> Journey:
    """With the steps that it took in the open, in the phases in which it left and came back."""
    first, last = during[0].phase, during[-1].phase
    began = _seen(first, absence.before, first.start) if first.allows_moves else absence.before
    ended = _seen(last, absence.after, last.end) if last.allows_moves else absence.after
    unit = max(absence.before, absence.after, key=lambda each: each.profile.movement or 0)
    return Journey(first.with_status(unit)._replace(id=ended.id), began.hex, ended.hex, absence.back)


def _seen(phase: Phase, unit: Unit, time: int) -> Unit:
    then = phase.history.piece(unit.id, time)
    return then if then and is_seen(then) else unit


def _is_a_move(absence: Absence, journey: Journey, during: Sequence[PhaseActions]) -> bool:
    """And not a loss, a breakdown or a gap between logs, nor a move that is judged already."""
    first, last = during[0], during[-1]
    own = last.movement.journeys.get(journey.unit.id)
    if own and (own.origin, own.destination) == (journey.origin, journey.destination):
        return False
    if any(absence.left <= time <= absence.back for time in first.phase.history.unlogged):
        return False
    if absence.way is Way.CONCEALED:
        return True
    departures = (each for each in first.phase.changes_by_unit.get(absence.before.id, ()) if not each.destination)
    if any(departure in first.explained for departure in departures):
        return False
    was_exchanged = absence.before.id in first.movement.replaced
    if absence.way is Way.REDRAWN and first is last:
        return True
    return not was_exchanged and (absence.way is Way.BOXED or first.phase in last.phase.player_turn())


def _of_an_absence(absence: Absence, journey: Journey, during: Sequence[PhaseActions]) -> Verdict:
    unit, last = journey.unit, during[-1].phase
    moving = [each.movement for each in during if each.phase.side in (None, unit.side) and each.movement.reach(unit)]
    fights = sum(each.phase.is_combat or each.phase.side != unit.side for each in during if each.phase.allows_attacks)
    free = fights * longest_free_move(last.game.rules) if absence.way is Way.CONCEALED else 0
    if len(during) == 1 and moving:
        verdict = judge_move(journey, moving[0])
        return verdict._replace(working=(*verdict.working, f"It was {absence.way} on the way."))
    reach, hexes = sum(each.reach(unit) for each in moving), journey.origin.distance(journey.destination)
    if not all(each.phase.is_certain for each in during):
        reach = max(reach, _in_unmarked_turns(unit, absence, during[0].movement))
    if (
        journey.origin.map == journey.destination.map
        and (hexes - free) * during[-1].movement.costs(unit).cheapest <= reach
    ):
        return LEGAL  # as far as can be told, since the enemy may have stood anywhere
    verdict = Verdict(TOO_FAR)
    if moving:
        before_the_last = reach - moving[-1].reach(unit)
        verdict = judge_move(
            journey._replace(spent=-before_the_last, free_hexes=min(free, _MOST_FREE_HEXES)), moving[-1]
        )
    if not verdict.rule:
        return LEGAL
    had = f"it had {figure(reach)} MP in that time" if reach else "it had no phase to move in"
    message = f"which is {count(hexes, 'hex', 'hexes')} away, while it was {absence.way}; {had}"
    verdict = verdict._replace(message=message, working=(), path=(journey.origin, journey.destination))
    if absence.way is not Way.CONCEALED and during[0].phase not in last.player_turn():
        return verdict.doubted(facts.players(f"what let {unit} enter the map there"))
    return verdict if all(each.phase.is_certain for each in during) else verdict.doubted(last.game.which_phase)


def _in_unmarked_turns(unit: Unit, absence: Absence, movement: MovementPhase) -> float:
    """A side that moves only concealed pieces shows no turn, but every other file may be one."""
    phase = movement.phase
    files = {step.file for step in phase.history.steps[absence.left - 1 : absence.back]}
    phases_a_turn = sum(unit.is_in(rule.move) for rule in phase.game.rules.phases)
    return (len(files) + 1) // 2 * phases_a_turn * movement.allowance(unit).high
