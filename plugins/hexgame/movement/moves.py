"""The verdict on one unit's move in its own movement phase. A verdict's message follows 'X moved from A to B,'."""

from bisect import bisect
from itertools import pairwise

from vassal_umpire.core.verdict import LEGAL, Assume, Verdict
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.movement import transport
from vassal_umpire.plugins.hexgame.movement.journeys import Journey, MovementPhase
from vassal_umpire.plugins.hexgame.movement.on_foot import PROHIBITED, judge_on_foot, within_reach
from vassal_umpire.plugins.hexgame.turns.activity import longest_free_move
from vassal_umpire.plugins.hexgame.units import Unit


def judge_move(journey: Journey, movement: MovementPhase) -> Verdict:
    if verdict := _not_its_phase(journey, movement):
        return _if_its_start_is_known(verdict, journey, movement) if verdict.is_illegal else verdict
    verdict = judge_on_foot(journey, movement)
    if verdict.rule:
        verdict = movement.phase.game.house_rules("move", verdict, journey=journey, march=movement)
    if verdict.rule and transport.goes_by_rail(journey, movement):
        return LEGAL
    return _excused(verdict, journey, movement) if verdict.is_illegal else verdict


def _not_its_phase(journey: Journey, movement: MovementPhase) -> Verdict | None:
    """Some phases let only some units move."""
    phase, unit = movement.phase, journey.unit
    rule = next(rule for rule in phase.rules if rule.move)
    if not movement.moving_phases(unit):
        verdict = Verdict(rule.rule, f"in the {rule.name} phase, but is not {rule.move}")
    elif not any(each.move and each.leave_contact for each in phase.rules) and (enemies := _facing(journey, movement)):
        verdict = Verdict(rule.rule, f"in the {rule.name} phase, but began it next to {listing(enemies, 3)}")
    else:
        return None
    if phase.is_fitted and phase.span.assumed:
        return verdict.doubted(phase.game.which_phase, group=f"were not allowed, if this was the {rule.name} phase")
    return verdict


def _facing(journey: Journey, movement: MovementPhase) -> list[Unit]:
    if journey.from_off_map or journey.free_hexes:
        return []
    occupied = movement.zones().occupied
    return [unit for place in journey.origin.neighbours for unit in occupied.get(place, ())]


def _excused(verdict: Verdict, journey: Journey, movement: MovementPhase) -> Verdict:
    """A breach is only a doubt if the files leave room for another reading."""
    if modes := transport.possible_modes(journey, movement, verdict):
        group = f"need {' or '.join(modes)} movement"
        missing = (fact for each in modes.values() for fact in each)
        return verdict.doubted(*missing, because=f"It may be among the moves that {group}.", group=group)
    return _if_its_start_is_known(verdict, journey, movement)


def _if_its_start_is_known(verdict: Verdict, journey: Journey, movement: MovementPhase) -> Verdict:
    """Both the hex that it set out from, and the turn."""
    phase, span = movement.phase, movement.phase.span
    if journey.from_off_map and verdict.rule != PROHIBITED:
        where = facts.players(f"where {journey.unit} entered the map")
        return verdict.doubted(where, because="It came from off the map.")
    if not phase.is_certain and (span.side is None or _legal_as_several_turns(journey, movement)):
        return verdict.doubted(phase.game.which_phase, because="It is legal if more than one of its turns went by.")
    if span.assumed and _may_be_a_long_retreat(journey, movement):
        return verdict.doubted(phase.game.which_phase, because="It may have retreated past full hexes.")
    if span.side is None and verdict.rule != PROHIBITED and _may_have_fought(journey, movement):
        return verdict.doubted(facts.players("whether it advanced or retreated after combat between the saves"))
    return verdict


def _may_be_a_long_retreat(journey: Journey, movement: MovementPhase) -> bool:
    """Such a move looks like a march, and so like the start of its side's turn, in which nothing else marched."""
    phase, origin = movement.phase, journey.origin
    own = (each for each in movement.journeys.values() if each.unit.side == journey.unit.side)
    if any(each.origin.distance(each.destination) > longest_free_move(phase.game.rules) + 1 for each in own):
        return False
    stacks = [phase.units(place, journey.changes[0].time - 1) for place in origin.neighbours] if journey.changes else []
    sides = {unit.side for stack in stacks for unit in stack}
    return (
        len(sides) > 1 and phase.previous is not None and phase.previous.has_rolls(phase.previous.start, journey.time)
    )


def _may_have_fought(journey: Journey, movement: MovementPhase) -> bool:
    """While both sides played, each player turn can have carried a unit one hex further for nothing."""
    unit, origin, phase = journey.unit, journey.origin, movement.phase
    if origin.distance(journey.destination) > movement.reach(unit) + 2 * phase.span.player_turns:
        return False
    enemies = (other for stack in phase.stacks(phase.start).values() for other in stack if other.side != unit.side)
    return any(other.hex.distance(origin) <= movement.reach(unit) + movement.reach(other) + 1 for other in enemies)


def _legal_as_several_turns(journey: Journey, movement: MovementPhase) -> bool:
    """With nothing to mark the turns, a new file or any enemy move may have begun another."""
    ends = movement.possible_turn_ends
    stops = [
        change.destination
        for change, following in pairwise(journey.changes)
        if change.destination and bisect(ends, change.time) < bisect(ends, following.time)
    ]
    legs = pairwise([journey.origin, *stops, journey.destination])
    return bool(stops) and all(
        start is end or within_reach(journey._replace(origin=start, destination=end), movement, Assume.BEST)
        for start, end in legs
    )
