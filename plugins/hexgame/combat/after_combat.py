"""What followed one combat, to be held against any result: losses, retreats and the advance."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from math import inf
from typing import NamedTuple

from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.hexgame.combat import fates
from vassal_umpire.plugins.hexgame.combat.advances import advance_faults
from vassal_umpire.plugins.hexgame.combat.assault import Assault
from vassal_umpire.plugins.hexgame.combat.excesses import Excesses
from vassal_umpire.plugins.hexgame.combat.fates import Fate
from vassal_umpire.plugins.hexgame.combat.faults import breach
from vassal_umpire.plugins.hexgame.combat.results import EVERYTHING, Battle, Demand, Demands, demands
from vassal_umpire.plugins.hexgame.combat.retreat_ways import Flight
from vassal_umpire.plugins.hexgame.combat.retreats import Retreat
from vassal_umpire.plugins.hexgame.combat.shortfalls import Shortfalls
from vassal_umpire.plugins.hexgame.movement.journeys import AwaitingRemoval
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.units import Unit


class Surroundings(NamedTuple):
    """The rest of the phase, as it bears on one combat."""

    awaiting_removal: AwaitingRemoval = {}
    bystanders: Sequence[Unit] = ()  # that retreated in from an earlier attack: they add nothing, and share the result
    until: Mapping[str, int] = {}  # for a unit, when it is next in a combat
    next_attack: float = inf  # its time


class ResultCheck(NamedTuple):
    """One result, held against what was done."""

    battle: Battle
    demands: Demands
    attackers: tuple[Fate, ...]
    defenders: tuple[Fate, ...]
    faults: tuple[Verdict, ...]
    retreats: tuple[Retreat, ...]
    changes: tuple[UnitChange, ...]  # that the result accounts for

    @property
    def is_illegal(self) -> bool:
        return any(fault.is_illegal for fault in self.faults)

    @property
    def badness(self) -> tuple[bool, bool, int]:
        return self.is_illegal, any(fault.missing for fault in self.faults), len(self.faults)

    @property
    def owing(self) -> list[Unit]:
        """The defenders with a retreat left for a later phase."""
        if self.demands.defender.retreat is False:
            return []
        return [f.final for f in self.defenders if f.final and (f.retreat_hidden_in_move or not f.moved)]


class AfterCombat:
    def __init__(self, assault: Assault, pool: Sequence[Unit], surroundings: Surroundings) -> None:
        """`pool` are the units that may have attacked."""
        self.assault = assault
        self._phase = phase = assault.phase
        self._surroundings = surroundings
        # Some players show an attack by dropping the attackers on the defender before they declare it.
        self._on_top = {unit.id for unit in phase.units(assault.target, assault.time)}
        self.attackers = {unit.id: self._attackers_fate(unit) for unit in pool}
        self.defenders = [self._defenders_fate(unit) for unit in (*assault.defenders, *surroundings.bystanders)]
        self._retreats: dict[object, Retreat] = {}

    @property
    def changes(self) -> list[UnitChange]:
        """All that the defenders and possible attackers did in the phase."""
        every = (*self.defenders, *self.attackers.values())
        return [change for fate in every for change in fate.changes if change.time <= self._phase.end]

    @cached_property
    def advanced(self) -> list[Fate]:
        """Into the defender's hex, or where advances are longer, on from it."""
        target, longest = (
            self.assault.target,
            max(each.advance for each in self._phase.game.rules.combat.results.values()),
        )
        found = []
        for fate in self.attackers.values():
            went_on = longest > 1 and fate.moved and fate.unit.hex in target.neighbours and self._is_prompt(fate)
            if fate.place is target or (went_on and fate.place and fate.place.distance(target) <= longest):
                found.append(fate)
        return found

    @property
    def actors(self) -> list[Fate]:
        """The units that advanced, or took a loss or retreated before the next attack."""
        return [fate for fate in self.attackers.values() if self._is_prompt(fate) or fate in self.advanced]

    @property
    def unknowns(self) -> list[Unit]:
        """Concealed or unrecognised pieces that may have carried out part of the result."""
        phase, since = self._phase, self.assault.time
        involved = [fate.unit for fate in (*self.defenders, *self.attackers.values())]
        beside = phase.unknowns({unit.hex: None for unit in involved}, since)
        changed = [piece for piece in beside if phase.history.changes_to(piece.id, since, phase.end)]
        ends = (phase.unit(unit.id, phase.end) for unit in involved)
        return changed + [unit for unit in ends if unit and unit.profile.kind == "concealed"]

    def check(self, battle: Battle) -> ResultCheck:
        """What the defenders did in later phases counts only if the result left them something to do."""
        demanded = demands(battle)
        is_idle = not demanded.defender.costs_anything
        if is_idle or self._phase.is_fitted:
            at_once = self._check(battle, demanded, self._defenders_in_the_phase)
            if is_idle or not at_once.faults:
                return at_once
        return self._check(battle, demanded, self.defenders)

    def retreat(self, fate: Fate, demand: Demand) -> Retreat:
        already_reduced = demand.loss == EVERYTHING
        key = (fate.unit.id, len(fate.changes), demand.hexes, already_reduced)
        if key not in self._retreats:
            since = self.assault.time
            fellows = (each for each in (*self.defenders, *self.attackers.values()) if each.unit.side == fate.unit.side)
            times = (change.time for each in fellows if not each.retreat_hidden_in_move for change in each.changes)
            flight = Flight(self._phase, fate, demand.hexes, since, max(times, default=since), already_reduced)
            self._retreats[key] = Retreat(flight, self._misplaced, self._surroundings.awaiting_removal)
        return self._retreats[key]

    def _attackers_fate(self, unit: Unit) -> Fate:
        phase = self._phase
        since = phase.start if unit.id in self._on_top and phase.is_combat else self.assault.time
        return fates.fate_in_the_phase(phase, unit, since, phase.end)

    def _defenders_fate(self, unit: Unit) -> Fate:
        until = self._surroundings.until.get(unit.id, self._phase.end)
        if until < self._phase.end:
            return fates.fate_in_the_phase(self._phase, unit, self.assault.time, until)
        return fates.fate_until_it_moves(self._phase, unit, self.assault.time)

    @cached_property
    def _defenders_in_the_phase(self) -> list[Fate]:
        return [fates.within_phase(fate, self._phase) for fate in self.defenders]

    @cached_property
    def _misplaced(self) -> list[Unit]:
        """Attackers that were dropped on the defender, or in an overrun were not yet dragged up to him."""
        pool = (fate.unit for fate in self.attackers.values())
        return [unit for unit in pool if unit.id in self._on_top or not self._phase.allows_attacks]

    def _is_prompt(self, fate: Fate) -> bool:
        return fate.time is not None and fate.time <= self._surroundings.next_attack

    def _check(self, battle: Battle, demanded: Demands, defenders: Sequence[Fate]) -> ResultCheck:
        attacker, defender = demanded
        force = [self.attackers[unit.id] for unit in battle.force]
        if (attacker.loss or attacker.steps) and not (battle.overrun or any(fate.lost for fate in force)):
            force = [fates.with_a_late_loss(fate, self._phase) for fate in force]
        judged = [fate for fate in defenders if fate.unit.id not in defender.unjudged]
        advanced = self._advancing(battle, attacker)
        faults = (
            *Shortfalls(self._phase, self._exposed(force, attacker), attacker, attacking=True),
            *Shortfalls(self._phase, judged, defender, attacking=False),
            *Excesses(self.assault, judged, defender, lambda fate: self.retreat(fate, defender)),
            *self._unpaid_escapes(judged, defender),
            *advance_faults(battle, advanced, self._advance_allowed(demanded, defenders)),
        )
        retreats = (
            *self._retreats_of(force if self._phase.is_marked else (), attacker),
            *self._retreats_of(defenders, defender),
        )
        changes = (
            *(change for fate in force for change in _due(fate, attacker)),
            *(change for fate in defenders if not fate.retreat_hidden_in_move for change in fate.changes),
            *(change for fate in advanced for change in fate.changes),
        )
        return ResultCheck(battle, demanded, tuple(force), tuple(defenders), faults, retreats, changes)

    def _unpaid_escapes(self, defenders: Sequence[Fate], demand: Demand) -> Iterator[Verdict]:
        """A retreat that is dragged in one with the next move shows no hex, but it may have had none that was free."""
        for fate in defenders:
            walked_off = fate.retreat_hidden_in_move and demand.retreat is True and not fate.lost
            if walked_off and fate.unit.id not in demand.excused and self.retreat(fate, demand).must_cost_a_loss:
                yield breach(f"{fate.unit} had no hex to retreat to without a loss, and moved on unharmed")

    def _exposed(self, force: Sequence[Fate], demand: Demand) -> list[Fate]:
        """Guns that fire from afar do not share the result."""
        target, ranged = self.assault.target, self._phase.game.rules.combat.ranged
        judged = (fate for fate in force if fate.unit.id not in demand.unjudged)
        return [fate for fate in judged if not ranged or fate.unit.hex.distance(target) <= 1]

    def _retreats_of(self, side: Sequence[Fate], demand: Demand) -> Iterator[Retreat]:
        for fate in side:
            is_plain = fate.moved and not fate.retreat_hidden_in_move and fate.place is not self.assault.target
            if is_plain and demand.retreat is not False:
                yield self.retreat(fate, demand)

    def _advancing(self, battle: Battle, attacker: Demand) -> list[Fate]:
        """One that was next to a later attack, and came only after it, may have retreated from there."""
        if battle.overrun or not self._phase.is_marked:
            return []
        until, target = self._surroundings.until, self.assault.target
        own = (f for f in self.advanced if f.unit in battle.force or (f.time or 0) <= until.get(f.unit.id, inf))
        return [fate for fate in own if fate.place is target or attacker.retreat is False]

    def _advance_allowed(self, demanded: Demands, defenders: Sequence[Fate]) -> int:
        emptied = demanded.defender.retreat is not False or all(fate.gone for fate in defenders)
        return max(demanded.attacker.advance, self._phase.game.rules.combat.advance) if emptied else 0


def _due(attacker: Fate, demand: Demand) -> Iterator[UnitChange]:
    """Those of its changes that the result calls for."""
    for change in attacker.changes:
        is_called_for = demand.retreat is not False if change.is_move else demand.costs_anything
        if is_called_for or attacker.unit.id in demand.unjudged:
            yield change
