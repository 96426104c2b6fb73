"""What became of the enemy while a side moved."""

from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.plugins.europa.overruns.disturbed_hex import DisturbedHex
from vassal_umpire.plugins.europa.overruns.judge_overruns import judge_all
from vassal_umpire.plugins.europa.overruns.judged import JudgedOverrun
from vassal_umpire.plugins.europa.overruns.movers import Movers
from vassal_umpire.plugins.europa.overruns.terms import terms
from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.combat.after_combat import ResultCheck
from vassal_umpire.plugins.hexgame.movement.journeys import MovementPhase
from vassal_umpire.plugins.hexgame.turns.history import UnitChange


class PhaseOverruns(NamedTuple):
    judged: tuple[JudgedOverrun, ...] = ()
    evasions: tuple[UnitChange, ...] = ()  # retreats before an overrun
    removals: tuple[UnitChange, ...] = ()  # of enemy units, with no overrun

    @property
    def explained(self) -> list[UnitChange]:
        return [*self.evasions, *self.removals, *(change for each in self.judged for change in _of_the_victims(each))]

    @property
    def checks(self) -> list[ResultCheck]:
        return [each.check for each in self.judged if each.check]

    @property
    def declarations(self) -> list[Declaration]:
        return [each.overrun.declaration for each in self.judged if each.overrun.declaration]


def overruns_of(actions: PhaseActions) -> PhaseOverruns:
    return actions.overruns if isinstance(actions.overruns, PhaseOverruns) else PhaseOverruns()


def overruns_in(
    movement: MovementPhase, declarations: Sequence[Declaration], explained: Container[UnitChange]
) -> PhaseOverruns:
    hexes = list(_disturbed_hexes(movement, declarations, explained))
    overruns = sorted((each.overrun for each in hexes if each.overrun), key=lambda overrun: overrun.time)
    return PhaseOverruns(
        tuple(judge_all(overruns)),
        tuple(change for each in hexes for change in each.evasions),
        tuple(change for each in hexes for change in each.removals),
    )


def _disturbed_hexes(
    movement: MovementPhase, declarations: Sequence[Declaration], explained: Container[UnitChange]
) -> Iterator[DisturbedHex]:
    phase, movers = movement.phase, Movers(movement)
    placed = [each for each in declarations if each.target.is_clear]
    declared = {each.target.places[0]: each for each in placed}
    tries: dict[Place, list[Declaration]] = {}
    if phase.case.shared(terms)[-1].rolled:  # then an overrun may fail, touch nobody, and be tried again
        for each in placed:
            if each.rolls or (each.is_resolved and each is declared[each.target.places[0]]):
                tries.setdefault(each.target.places[0], []).append(each)
    touched: dict[Place, list[UnitChange]] = {place: [] for place, made in tries.items() if made[-1].is_resolved}
    for change in phase.changes:
        is_the_enemys = change.unit.side not in (None, phase.side)
        if change.origin and is_the_enemys and change not in explained and change.unit.id not in movement.replaced:
            touched.setdefault(change.origin, []).append(change)
    for place, changes in touched.items():
        for failed, following in pairwise(tries.get(place, ())):
            own = [change for change in changes if change.time < following.time]
            changes = changes[len(own) :]
            yield DisturbedHex(movers, place, own, failed, placed)
        yield DisturbedHex(movers, place, changes, declared.get(place), placed)


def _of_the_victims(judged: JudgedOverrun) -> Iterator[UnitChange]:
    overrun, phase = judged.overrun, judged.overrun.phase
    for unit in overrun.assault.defenders:
        yield from (change for change in phase.changes_by_unit.get(unit.id, ()) if change.time > overrun.time)
    if judged.check:
        yield from (change for change in judged.check.changes if change.time > phase.end)
