"""A decoy is eliminated as soon as the opponent sees it."""

from collections.abc import Iterator

from vassal_umpire.api import Case, Fact, Finding, Step
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.history import History, Unit, finding

_SHOWN = Fact("players", "whether it counts as shown to the opponent", "eliminate it if so, or else hide it")


def check(case: Case) -> Iterator[Finding]:
    scenes = case.shared(History).scenes
    at_end = {unit.id: unit for units in scenes[-1].after.values() for unit in units}
    exposed: dict[str, tuple[Unit, Step | None, bool]] = {}
    for scene in scenes:
        for unit, step in scene.revealed:
            if unit.block and not unit.fights:
                in_battle = any(other.opposes(unit) for other in scene.present(unit.place) if other.id in scene.closing)
                still_up = unit.id in at_end and at_end[unit.id].face_up
                exposed[unit.id] = unit, step, in_battle or still_up
        # One that left the map was eliminated, and may be built again.
        on_map = {unit.id for units in scene.after.values() for unit in units}
        case.coverage.checked.update("revealed decoy" for id in exposed if id not in on_map)
        exposed = {id: seen for id, seen in exposed.items() if id in on_map}
    for unit in at_end.values():
        if unit.block and not unit.fights and unit.face_up:
            in_battle = any(other.opposes(unit) for other in scenes[-1].after[unit.place])
            exposed.setdefault(unit.id, (unit, None, in_battle))
    for unit, when, sure in exposed.values():
        case.coverage.checked["revealed decoy"] += 1
        message = f"A decoy was revealed in {unit.place} and was not eliminated."
        yield finding("decoy-revealed", message, [unit], when, cite("3.16"), [] if sure else [_SHOWN])
