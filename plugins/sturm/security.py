"""Security blocks enter a contested territory only in company."""

from collections.abc import Iterator

from vassal_umpire.api import Case, Finding, Place
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.history import History, Move, finding, hidden_in


def check(case: Case) -> Iterator[Finding]:
    history = case.shared(History)
    for scene in history.scenes:
        arrivals: dict[tuple[Place, str | None], list[Move]] = {}
        for move in scene.moves if scene.phase.turn.kind != "setup" else ():
            if move.origin and move.unit.block and move.unit.block.type == "security":
                arrivals.setdefault((move.unit.place, move.unit.side), []).append(move)
        for (place, _), moves in arrivals.items():
            case.coverage.checked["security move"] += len(moves)
            guard = moves[0].unit
            enemies = [unit for unit in scene.before.get(place, ()) if unit.opposes(guard) is not False]
            company = [
                unit
                for unit in scene.present(place)
                if unit.opposes(guard) is not True and (unit.block is None or unit.block.type != "security")
            ]
            escorted = any(unit.block and unit.opposes(guard) is False for unit in company)
            if escorted or not enemies:
                continue
            # Enemy blocks that left in this phase may have gone before it came.
            stayed = {unit.id for unit in scene.after.get(place, ())}
            enemies = [unit for unit in enemies if unit.id in stayed or scene.phase.turn.kind == "movement"]
            if not enemies:
                continue
            contested = any(unit.block and unit.opposes(guard) for unit in enemies)
            units = [move.unit for move in moves]
            names = listing(unit.block.name for unit in units if unit.block)
            message = f"{names} entered {place}, where the enemy is, with no other kind of friendly block in sight."
            missing = [] if contested and not company else [hidden_in(place)]
            yield finding("security-alone", message, units, moves[0].step, cite("3.19"), missing)
