"""Security blocks enter a contested territory only in company."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Finding, Place
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.phases import Move, Phase
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit, finding_on, hidden_in


def check(case: Case) -> Iterator[Finding]:
    for phase in case.shared(Campaign).phases:
        if phase.kind is PhaseKind.SETUP:
            continue
        arrivals: dict[tuple[Place, str | None], list[Move]] = {}
        for move in phase.moves:
            if move.origin and _is_security(move.unit):
                arrivals.setdefault((move.unit.place, move.unit.side), []).append(move)
        for moves in arrivals.values():
            case.coverage.checked["security move"] += len(moves)
            if finding := _judge(phase, moves):
                yield finding


def _is_security(unit: Unit) -> bool:
    return unit.block is not None and unit.block.type == "security"


def _judge(phase: Phase, moves: Sequence[Move]) -> Finding | None:
    units = [move.unit for move in moves]
    guard, place = units[0], units[0].place
    enemies = _enemies_met(phase, guard)
    escorts = [unit for unit in phase.present(place) if not unit.opposes(guard) and not _is_security(unit)]
    surely_escorted = any(unit.block and not unit.may_oppose(guard) for unit in escorts)
    if surely_escorted or not enemies:
        return None
    names = listing(unit.name for unit in units)
    message = f"{names} entered {place}, where the enemy is, with no other kind of friendly block in sight."
    verdict = Verdict("security-alone", message)
    if escorts or not _surely_contested(enemies, guard):
        verdict = verdict.doubted(hidden_in(place))
    return finding_on(units, verdict, moves[0].step, cite("3.19"))


def _enemies_met(phase: Phase, guard: Unit) -> list[Unit]:
    enemies = [unit for unit in phase.before.get(guard.place, ()) if unit.may_oppose(guard)]
    if phase.kind is PhaseKind.MOVEMENT:
        return enemies
    # In any other phase, those that left may have gone before it came.
    stayed = {unit.id for unit in phase.after.get(guard.place, ())}
    return [unit for unit in enemies if unit.id in stayed]


def _surely_contested(enemies: Sequence[Unit], guard: Unit) -> bool:
    return any(unit.block and unit.opposes(guard) for unit in enemies)
