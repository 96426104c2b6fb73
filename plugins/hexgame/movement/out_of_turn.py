"""The verdict on a move in a phase that is not the unit's to move in. Its message follows 'X moved from A to B,'."""

from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.movement.journeys import Journey, MovementPhase
from vassal_umpire.plugins.hexgame.movement.on_foot import TOO_FAR
from vassal_umpire.plugins.hexgame.turns.activity import longest_free_move
from vassal_umpire.plugins.hexgame.turns.phase import Phase


def judge_out_of_turn(journey: Journey, movement: MovementPhase) -> Verdict:
    phase, unit = movement.phase, journey.unit
    period = f"{phase.span.label} phase" if phase.is_marked else phase.span.label.replace("whole turn", "turn")
    verdict = Verdict(TOO_FAR, f"during the {period}, when it may not move", path=(journey.origin, journey.destination))
    hexes = journey.origin.distance(journey.destination)
    if phase.is_fitted:
        fastest = max((mode.times for mode in phase.game.rules.movement.faster), default=1)
        if hexes * movement.costs(unit).cheapest <= movement.allowance(unit).high * fastest:
            return verdict.doubted(phase.game.which_phase, group="were made out of turn, or put an earlier move right")
    elif phase.span.assumed or (not phase.is_marked and hexes <= longest_free_move(phase.game.rules)):
        return verdict.doubted(phase.game.which_phase, group="were made out of turn, unless they are retreats")
    if _is_undone_by(journey, phase.previous):
        return LEGAL
    if _is_undone_by(journey, phase.following):
        return verdict.doubted(facts.players("whether it was only bumped"), because="It was put back a phase later.")
    if journey.from_off_map:
        return verdict.doubted(facts.players(f"where {unit} entered the map"))
    is_own_turn = phase.is_own(unit)
    if is_own_turn and not phase.is_fitted and (phase.is_upkeep or _is_early_for_its_next_phase(journey, phase)):
        return verdict.doubted(phase.game.which_phase, group="were made before the turn tracker was moved on")
    return verdict


def _is_undone_by(journey: Journey, other: Phase | None) -> bool:
    """Whether it went the opposite way in a neighbouring phase, which was the enemy's too."""
    changes = other.changes_by_unit.get(journey.unit.id) if other and other.side != journey.unit.side else None
    if not (other and changes) or (changes[0].origin, changes[-1].destination) != (journey.destination, journey.origin):
        return False
    return not other.has_rolls(other.start, changes[0].time) or other.start >= journey.time


def _is_early_for_its_next_phase(journey: Journey, phase: Phase) -> bool:
    """It may move in the phase that comes next, and did not."""
    name = phase.span.sequence.following(phase.parts[-1])
    may_move_next = any(rule.name == name and journey.unit.is_in(rule.move) for rule in phase.game.rules.phases)
    moved_again = phase.following is not None and journey.unit.id in phase.following.changes_by_unit
    return phase.is_combat and may_move_next and not moved_again
