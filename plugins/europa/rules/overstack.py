"""Second Front's advanced rule: any number of units may wait in an overstack.

Checked: the units beneath an Overstack marker do not count against the limit, and those above it do. Units that began
the phase in an overstack pay 2 MP to leave it, may not attack, defend with nothing, give no support and have no ZOC or
armour effects. A retreat or advance into a full hex stops there and forms an overstack. A chat line such as "104 goes
into overstack" does for a marker; one that names no unit is a doubt. Only movement takes a unit out, so a marker that
is lifted in another phase saves no MPs.

Source: Second Front, Rule 43C2.

Legal: five divisions in a hex, two of them beneath the marker.

Illegal: an attack whose odds need a division that is beneath the marker.

Not checked: antiaircraft fire by overstacked units, and their construction work, except under `minor-forts`.
"""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Finding, Plugin, hookimpl
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa.stacks import overstacks
from vassal_umpire.plugins.hexgame.judge_stack import UNMARKED_OVERSTACK
from vassal_umpire.plugins.hexgame.movement.journeys import MovementPhase
from vassal_umpire.plugins.hexgame.movement.moves import judge_move
from vassal_umpire.plugins.hexgame.reconstruct import actions_by_phase
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

_RULE = "overstack-action"
PLUGIN = Plugin("overstack", rules=(_RULE,), family="europa")


@hookimpl
def europa_status(value: Unit, markers: Sequence[Unit]) -> Unit:
    return value._replace(overstacked=any(marker.profile.marker == "overstack" for marker in markers))


@hookimpl
def europa_barred(unit: Unit, phase: Phase) -> str | None:
    held = overstacks.as_it_began(phase).get(unit.id)
    return "was declared to be in an overstack" if held and held.is_sure and phase.is_combat else None


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    for actions in actions_by_phase(case):
        if "movement" in case.plugins:
            yield from _unpaid_departures(actions.movement)
        yield from _unmarked_before_the_enemy(actions.phase)


def _unpaid_departures(movement: MovementPhase) -> Iterator[Finding]:
    phase = movement.phase
    for id, held in overstacks.as_it_began(phase).items():
        journey = movement.journeys.get(id)
        if not (journey and held.is_sure and journey.origin is not journey.destination):
            continue
        unit = journey.unit
        if unit.side != phase.side or not movement.moving_phases(unit):
            continue
        verdict = judge_move(overstacks.paying_to_leave(journey, phase), movement)
        if verdict.gravity > judge_move(journey, movement).gravity:
            why = "It was declared to be in an overstack" if held.declared else "Its marker was lifted before movement"
            message = f"{unit} moved from the overstack in {held.place} to {journey.destination}, {verdict.message}."
            working = (*verdict.working, f"{why}, and only movement takes a unit out of one.")
            told = verdict._replace(rule=_RULE, message=message, working=working)
            finding = told.finding(journey.destination, phase.step(journey.time), [unit], _citation(phase), phase.key)
            yield finding._replace(testimony=(held.declared,) if held.declared else ())


def _unmarked_before_the_enemy(phase: Phase) -> Iterator[Finding]:
    """They would seem to defend, and to have a ZOC."""
    if not phase.allows_all_moves:
        return
    lifted = {id: held.place for id, held in overstacks.as_it_began(phase).items() if not held.declared}
    for place in dict.fromkeys(lifted.values()):
        if units := [unit for unit in phase.enemies(place, phase.start) if unit.id in lifted]:
            message = f"The Overstack marker is gone from {listing(units)}, with no movement phase to leave it in."
            verdict = Verdict(_RULE, message, missing=(UNMARKED_OVERSTACK,))
            yield verdict.finding(place, phase.step(phase.start), units, _citation(phase), phase.key)


def _citation(phase: Phase) -> str:
    return phase.game.citation(_RULE, phase.game.rules.stacking.citation)
