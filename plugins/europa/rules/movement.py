"""Each unit ends a phase where its movement allowance can take it.

Checked: the cheapest path from where a unit began the phase to where it ended, by its class, the terrain, roads,
weather and supply; prohibited terrain; the one hex that a unit may always move; exploitation by combat/motorized units
only; and moves out of turn. Drags in between, and the order of moves, do not matter. MPs carry over from file to file
and to the units that replace one. A move that rail, sea or air could explain is a doubt, and all such moves are one.

Source: Rule 6 (Movement). The exploitation phase, the one-hex minimum and the effects of supply are recalled, and
were not checked against a rulebook.

Legal: a 7-6 infantry division dragged about the map, and left six clear hexes from its start.

Illegal: the same division left seven hexes away.

Not checked: rail, port and air capacities and ranges, where reinforcements enter, and concealed units.
"""

from collections.abc import Iterator

from vassal_umpire.api import Case, Finding, Plugin, Setting, hookimpl
from vassal_umpire.core.words import count
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.movement import moves
from vassal_umpire.plugins.europa.movement.journeys import Journey
from vassal_umpire.plugins.europa.movement.moves import Verdict
from vassal_umpire.plugins.europa.movement.transport import MODES
from vassal_umpire.plugins.europa.proceedings import Proceeding, proceedings
from vassal_umpire.plugins.europa.rules.grouping import grouped
from vassal_umpire.plugins.europa.turns.phase import Phase

PLUGIN = Plugin(
    "movement",
    rules=("movement-allowance", "prohibited-terrain", "exploitation-unit"),
    family="europa",
    default=True,
    settings=(
        Setting("movement.modes", list, 'Those of `["rail", "sea", "air"]` that your game has.', MODES, MODES),
        Setting("movement.rail-rate", float, "Hexes of railway for each MP. With it, rail moves are judged."),
        Setting("movement.entrain", float, "MPs to board a train.", 0),
        Setting("movement.halved-at-u1", bool, "Whether combat/motorized units move at half rate at U-1."),
    ),
)
_CITATIONS = {"zoc-cost": "Rules 5 (Zones of Control) and 6A (Movement)"}


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    for proceeding in proceedings(case):
        groups: dict[str, list[tuple[Journey, Verdict]]] = {}
        for journey in proceeding.march.journeys.values():
            if journey.origin is journey.destination:
                continue
            case.coverage.checked["move"] += 1
            verdict = _judge(journey, proceeding)
            if verdict.group:
                groups.setdefault(verdict.group, []).append((journey, verdict))
            elif verdict.severity:
                yield _finding(proceeding.phase, journey, verdict)
        for group, members in groups.items():
            yield (
                _finding(proceeding.phase, *members[0])
                if len(members) == 1
                else _grouped(proceeding.phase, group, members)
            )


def _judge(journey: Journey, proceeding: Proceeding) -> Verdict:
    phase, unit = proceeding.phase, journey.unit
    own_turn = phase.side in (None, unit.side) or unit.side is None
    if own_turn and {"movement", "exploitation"} & set(phase.parts):
        if not proceeding.march.moving_phases(unit) and _accounted_for(journey, proceeding):
            return moves.LEGAL
        return moves.judge(journey, proceeding.march)
    if _accounted_for(journey, proceeding) or (journey.from_off_map and own_turn):
        return moves.LEGAL
    path = (journey.origin, journey.destination)
    period = phase.span.label + " phase" * (len(phase.parts) == 1)
    verdict = Verdict("illegal", reason=f"during the {period}, when it may not move", path=path)
    if phase.span.assumed or (len(phase.parts) > 1 and journey.origin.distance(journey.destination) <= 2):
        return verdict.doubted(facts.PHASES, group="were made out of turn, unless they are retreats")
    if journey.from_off_map:
        return verdict.doubted(facts.players(f"where {unit} entered the map"))
    following = phase.following
    exploits_early = (
        phase.parts == ("combat",)
        and unit.profile.combat_motorized
        and not (following and unit.id in following.hops_by_unit)
    )
    if own_turn and (exploits_early or phase.parts == ("initial",)):
        return verdict.doubted(facts.PHASES, group="were made before the turn tracker was moved on")
    return verdict


def _accounted_for(journey: Journey, proceeding: Proceeding) -> bool:
    return all(hop in proceeding.claimed for hop in journey.hops if hop.is_move)


def _finding(phase: Phase, journey: Journey, verdict: Verdict) -> Finding:
    unit = journey.unit
    assert verdict.severity is not None
    return Finding(
        verdict.rule,
        verdict.severity,
        f"{unit} moved from {journey.origin} to {journey.destination}, {verdict.reason}.",
        journey.destination,
        phase.step(journey.time),
        (unit.name,),
        (unit.id,),
        _CITATIONS.get(verdict.rule, "Rule 6 (Movement)"),
        (
            *verdict.working,
            *([f"It may be among the moves that {verdict.group}."] if verdict.group.startswith("need") else []),
        ),
        verdict.missing,
        verdict.path,
        key=f"{phase.key} {journey.origin}",
    )


def _grouped(phase: Phase, group: str, members: list[tuple[Journey, Verdict]]) -> Finding:
    findings = [_finding(phase, *member)._replace(rule="movement-allowance") for member in members]
    working = [f"{journey.unit} from {journey.origin} to {journey.destination}" for journey, _ in members]
    return grouped(findings, f"{count(len(members), 'move')} {group}.", working)
