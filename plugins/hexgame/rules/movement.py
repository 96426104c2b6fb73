"""Each unit ends a phase where its movement allowance can take it.

Checked: the cheapest path from where a unit began the phase to where it ended, by its class, the terrain, roads,
weather and supply; prohibited terrain; the one hex that a unit may always move; phases in which only some units move,
such as Europa's exploitation phase; and moves out of turn. Drags in between, and the order of moves, do not matter. MPs
carry over from file to file and to the units that replace one. A move that rail, sea or air could explain is a doubt,
and all such moves are one.

Source: the game's terrain chart, and in Europa Rule 6 (Movement). Its exploitation phase, one-hex minimum and effects
of supply are recalled, and were not checked against a rulebook.

Legal: a 7-6 infantry division dragged about the map, and left six clear hexes from its start.

Illegal: the same division left seven hexes away.

Not checked: rail, port and air capacities and ranges, where reinforcements enter, and concealed units.
"""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Finding, Plugin, Setting, hookimpl
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.core.words import count
from vassal_umpire.plugins.hexgame.actions import Explanation, PhaseActions
from vassal_umpire.plugins.hexgame.books.across_phases import JudgedJourney, in_repeated_phases, out_of_sight
from vassal_umpire.plugins.hexgame.books.phase_order import OUT_OF_ORDER
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.movement.journeys import Journey
from vassal_umpire.plugins.hexgame.movement.moves import judge_move
from vassal_umpire.plugins.hexgame.movement.on_foot import TOO_FAR, ZOC_COST, in_one_phase
from vassal_umpire.plugins.hexgame.movement.out_of_turn import judge_out_of_turn
from vassal_umpire.plugins.hexgame.movement.transport import MODES
from vassal_umpire.plugins.hexgame.plugin import ENGINE
from vassal_umpire.plugins.hexgame.reconstruct import actions_by_phase
from vassal_umpire.plugins.hexgame.rules.grouping import grouped
from vassal_umpire.plugins.hexgame.turns.phase import Phase

PLUGIN = Plugin(
    "movement",
    rules=("movement-allowance", "prohibited-terrain", "exploitation-unit", "restricted-movement"),
    family=ENGINE,
    default=True,
    settings=(
        Setting("movement.modes", list, 'Those of `["rail", "sea", "air"]` that your game has.', MODES, MODES),
        Setting("movement.rail-rate", float, "Hexes of railway for each MP. With it, rail moves are judged."),
        Setting("movement.entrain", float, "MPs to board a train.", 0),
    ),
)


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    every = actions_by_phase(case)
    judged = [each for actions in every for each in _of_one_phase(actions)]
    judged += (*out_of_sight(course_of_play(case).absences, every), *in_repeated_phases(every))
    groups: dict[tuple[Phase, str], list[tuple[Journey, Verdict]]] = {}
    for phase, journey, verdict in judged:
        if verdict.group:
            groups.setdefault((phase, verdict.group), []).append((journey, verdict))
        elif verdict.rule:
            yield _finding(phase, journey, verdict)
    for (phase, group), members in groups.items():
        yield _as_one(phase, group, members)


def _of_one_phase(actions: PhaseActions) -> Iterator[JudgedJourney]:
    coverage = actions.phase.case.coverage
    for journey in actions.movement.journeys.values():
        if journey.origin is not journey.destination:
            verdict = _verdict(journey, actions)
            coverage.checked["move"] += 1
            coverage.moves[_counted_as(verdict, journey, actions)] += 1
            if verdict and verdict.rule:
                yield JudgedJourney(actions.phase, journey, verdict)


def _verdict(journey: Journey, actions: PhaseActions) -> Verdict | None:
    """None if it is not this rule's to judge."""
    phase, unit = actions.phase, journey.unit
    is_own_turn = phase.is_own(unit)
    if is_own_turn and actions.movement.moving_phases(unit):
        verdict = judge_move(journey, actions.movement)
        return LEGAL if verdict.is_illegal and _is_legal_around_a_result(journey, actions) else verdict
    if _explanations(journey, actions):
        return None
    if is_own_turn and phase.allows_moves:
        return judge_move(journey, actions.movement)
    return None if journey.from_off_map and is_own_turn else judge_out_of_turn(journey, actions.movement)


def _is_legal_around_a_result(journey: Journey, actions: PhaseActions) -> bool:
    """Where the phases are not marked, a free retreat may lie between a unit's two moves."""
    movement = actions.movement
    free = [each for each in journey.changes if each.is_move and actions.explained.get(each) is Explanation.RESULT]
    left, reached = (free[0].origin, free[-1].destination) if free else (None, None)
    if not (left and reached and movement.moving_phases(journey.unit) > 1):
        return False
    onward = journey._replace(origin=reached, spent=0, free_hexes=0)
    return in_one_phase(journey, left, movement) and in_one_phase(onward, journey.destination, movement)


def _explanations(journey: Journey, actions: PhaseActions) -> set[Explanation]:
    """Empty unless combat accounts for all of it."""
    moves = [change for change in journey.changes if change.origin is not change.destination]
    return {actions.explained[move] for move in moves} if all(move in actions.explained for move in moves) else set()


def _counted_as(verdict: Verdict | None, journey: Journey, actions: PhaseActions) -> str:
    if verdict is None and _explanations(journey, actions) == {Explanation.RESULT}:
        retreats = (each for each in actions.retreats if journey.changes[-1] in each.flight.fate.changes)
        verdict = next((retreat.verdict for retreat in retreats), LEGAL)
    if verdict is None:
        return "unchecked"
    return "legal" if verdict.is_legal else str(verdict.severity)


def _finding(phase: Phase, journey: Journey, verdict: Verdict) -> Finding:
    unit, rules = journey.unit, phase.game.rules
    told = verdict._replace(message=f"{unit} moved from {journey.origin} to {journey.destination}, {verdict.message}.")
    citation = phase.game.citation(verdict.rule, (rules.zoc if verdict.rule == ZOC_COST else rules.movement).citation)
    key = f"{phase.key} {journey.origin.name}"
    return told.finding(journey.destination, phase.step(journey.time), [unit], citation, key, [(OUT_OF_ORDER, None)])


def _as_one(phase: Phase, group: str, members: Sequence[tuple[Journey, Verdict]]) -> Finding:
    findings = [_finding(phase, journey, verdict) for journey, verdict in members]
    if len(findings) == 1:
        return findings[0]
    working = [f"{journey.unit} from {journey.origin} to {journey.destination}" for journey, _ in members]
    return grouped(findings, f"{count(len(members), 'move')} {group}.", working)._replace(rule=TOO_FAR)
