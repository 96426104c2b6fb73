"""Whether a result was carried out: losses, cadres, retreats and the advance."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Severity
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa.combat import fates
from vassal_umpire.plugins.europa.combat.fates import Fate
from vassal_umpire.plugins.europa.combat.results import EVERYTHING, Battle, Demand, demands, printed
from vassal_umpire.plugins.europa.combat.retreats import Retreat
from vassal_umpire.plugins.europa.combat.strength import Assault
from vassal_umpire.plugins.europa.counters.units import Unit, res
from vassal_umpire.plugins.europa.turns.history import Hop


def gravity(severity: Severity | None) -> int:
    return (None, "note", "doubtful", "illegal").index(severity)


class Fault(NamedTuple):
    severity: Severity  # a note is something still owed
    text: str


@dataclass
class Outcome:
    battle: Battle
    faults: list[Fault] = field(default_factory=list)
    retreats: list[Retreat] = field(default_factory=list)
    hops: list[Hop] = field(default_factory=list)  # that the result accounts for
    owing: list[Unit] = field(default_factory=list)  # with a retreat left for a later phase

    @property
    def badness(self) -> tuple[bool, bool, int]:
        severities = [fault.severity for fault in self.faults]
        return "illegal" in severities, "doubtful" in severities, len(severities)


class Aftermath:
    """What followed one combat, to be held against any result."""

    def __init__(
        self, assault: Assault, pool: Sequence[Unit], bystanders: Sequence[Unit], until: Mapping[str, int]
    ) -> None:
        self.assault = assault
        phase = self._phase = assault.phase
        since = assault.time
        self._until = until
        self._marked = len(phase.parts) == 1
        # Some players show an attack by dropping the attackers on the defender before they declare it.
        self._on_top = {unit.id for unit in phase.units(assault.target, since)}
        early = self._on_top if phase.parts == ("combat",) else ()
        self.attackers = {
            unit.id: fates.fate(phase, unit, phase.start if unit.id in early else since, phase.end, phasing=True)
            for unit in pool
        }
        self.defenders = [
            fates.fate(phase, unit, since, until.get(unit.id, phase.end), phasing=False)
            for unit in (*assault.defenders, *bystanders)
        ]
        self._retreats: dict[object, Retreat] = {}

    @property
    def hops(self) -> list[Hop]:
        """All that the defenders and possible attackers did in the phase."""
        every = (*self.defenders, *self.attackers.values())
        return [hop for fate in every for hop in fate.hops if hop.time <= self._phase.end]

    @property
    def advanced(self) -> list[Fate]:
        return [fate for fate in self.attackers.values() if fate.place is self.assault.target]

    @property
    def unknowns(self) -> list[Unit]:
        """Concealed or unrecognised pieces that may have carried out part of the result."""
        phase, since = self._phase, self.assault.time
        involved = [fate.unit for fate in (*self.defenders, *self.attackers.values())]
        beside = phase.unknowns({unit.hex: None for unit in involved}, since)
        changed = [piece for piece in beside if any(phase.history.states(piece.id, since, phase.end))]
        ends = (phase.unit(unit.id, phase.end) for unit in involved)
        return changed + [unit for unit in ends if unit and unit.profile.kind == "concealed"]

    def outcome(self, battle: Battle) -> Outcome:
        outcome, (attacker, defender) = Outcome(battle), demands(battle)
        force = [self.attackers[unit.id] for unit in battle.force]
        idle = defender == Demand()
        defenders = [fates.within_phase(fate, self._phase) if idle else fate for fate in self.defenders]
        self._side(outcome, force, attacker, attacking=True)
        self._side(outcome, defenders, defender, attacking=False)
        if self._marked and not battle.overrun:
            self._advance(outcome, defenders, defender)
        return outcome

    def retreat(self, fate: Fate, already_reduced: bool = False) -> Retreat:
        key = (fate.unit.id, len(fate.hops), already_reduced)
        if key not in self._retreats:
            together = (
                each for each in (*self.defenders, *self.attackers.values()) if each.unit.side == fate.unit.side
            )
            settled = max(
                (hop.time for each in together if not each.merged for hop in each.hops), default=self.assault.time
            )
            self._retreats[key] = Retreat(self._phase, fate, self.assault.time, settled, already_reduced, self._astray)
        return self._retreats[key]

    @property
    def _astray(self) -> list[Unit]:
        """Attackers that were dropped on the defender, or in an overrun were not yet dragged up to him."""
        pool = (fate.unit for fate in self.attackers.values())
        return [unit for unit in pool if unit.id in self._on_top or "combat" not in self._phase.parts]

    def _side(self, outcome: Outcome, side: list[Fate], demand: Demand, attacking: bool) -> None:
        judged = [fate for fate in side if fate.unit.id not in demand.unjudged]
        who = "the attacker" if attacking else "the defender"
        outcome.faults += self._shortfalls(judged, demand, attacking, who)
        if not attacking:
            outcome.faults += self._excesses(judged, demand)
        takes_losses = bool(demand.loss or demand.perhaps or demand.attrition or demand.retreat is not False)
        for fate in side:
            open_ended = fate.unit.id in demand.unjudged or not attacking
            kept = [
                hop for hop in fate.hops if open_ended or (demand.retreat is not False if hop.is_move else takes_losses)
            ]
            outcome.hops += [] if fate.merged else kept
            if demand.retreat is not False and not fate.gone:
                if not attacking and (fate.merged or not fate.moved):
                    outcome.owing.append(fate.unit)
                elif fate.moved and (self._marked or not attacking) and fate.place is not self.assault.target:
                    outcome.retreats.append(self.retreat(fate, already_reduced=demand.loss == EVERYTHING))

    def _shortfalls(self, side: list[Fate], demand: Demand, attacking: bool, who: str) -> Iterator[Fault]:
        due: Severity = "illegal" if all(fate.overdue for fate in side) else "note"
        lost = [fate.unit for fate in side if fate.lost]
        paid = printed(lost, attacking)
        intact = [fate for fate in side if not (fate.lost if demand.cadres is not False else fate.gone)]
        if demand.loss == EVERYTHING and intact:
            escaped = any(fate.moved and not fate.merged for fate in intact)
            yield Fault("illegal" if escaped else due, f"{listing(fate.unit for fate in intact)} must be eliminated")
            return
        if intact and paid < demand.loss:
            yield Fault(due, f"{who} must lose {figure(demand.loss)} strength points, and has lost {figure(paid)}")
        elif intact and paid < demand.perhaps:
            yield Fault(
                "doubtful",
                f"{who} may have to lose {figure(demand.perhaps)} strength points, and has lost {figure(paid)}",
            )
        elif res(lost) < demand.attrition and any(
            paid + printed([fate.unit], attacking) <= demand.attrition_cap for fate in intact
        ):
            yield Fault(due, f"{who} must also lose {figure(demand.attrition)} REs, or turn a division to its cadre")
        spared = [fate.unit for fate in intact if fate.unit.id in demand.first]
        if spared and printed((unit for unit in lost if unit.id in demand.first), attacking) < demand.loss <= paid:
            yield Fault("illegal", f"the losses must first be taken from {listing(spared)}")
        stayed = [
            f.unit
            for f in side
            if not (f.gone or f.moved or f.unit.id in demand.excused or (not self._marked and f.hops))
        ]
        if demand.retreat and stayed:
            yield Fault(due, f"{listing(stayed)} must retreat")

    def _excesses(self, defenders: list[Fate], demand: Demand) -> Iterator[Fault]:
        """What was done to the defender that the result did not call for."""
        sure: Severity = "illegal" if self._marked or not self._could_be_overrun() else "doubtful"
        if moved := [fate.unit for fate in defenders if fate.moved and demand.retreat is False and not fate.merged]:
            yield Fault(
                "doubtful" if self._phase.span.assumed else "illegal", f"{listing(moved)} had no retreat to make"
            )
        in_phase = [fate for fate in defenders if fate.lost and (fate.time or 0) <= self._phase.end]
        if demand.loss == EVERYTHING:
            in_phase = [fate for fate in in_phase if fate.gone and self._phase.game.has_cadre(fate.unit)]
        elif demand == Demand(retreat=True) and (spared := [f.unit for f in in_phase if self._lost_its_cadre_too(f)]):
            yield Fault(sure, f"{listing(spared)} could have retreated into the ZOC as a cadre")
        unforced = [fate for fate in in_phase if not self._lost_retreating(fate, demand)]
        if demand.loss == EVERYTHING:
            if demand.cadres and unforced:
                yield Fault(sure, f"{listing(fate.unit for fate in unforced)} should have left a cadre")
        elif unforced and not (demand.loss or demand.attrition or demand.perhaps):
            yield Fault(
                sure,
                f"{listing(fate.unit for fate in unforced)} should have taken no loss",
            )
        elif unforced and not demand.attrition:
            losses = [printed([fate.unit], False) for fate in unforced]
            if min(losses) and sum(losses) - min(losses) >= max(demand.loss, demand.perhaps):
                yield Fault(
                    "doubtful",
                    f"the defender lost {figure(sum(losses))} strength points where {figure(demand.loss)} were due",
                )

    def _lost_retreating(self, fate: Fate, demand: Demand) -> bool:
        """If it paid for a ZOC that it need not have entered, the mistake is the retreat."""
        retreat = self.retreat(fate)
        return demand.retreat is not False and (not retreat.had_a_way_out or retreat.ends_in_zoc)

    def _lost_its_cadre_too(self, fate: Fate) -> bool:
        retreat = self.retreat(fate)
        return fate.gone and not retreat.had_a_way_out and retreat.could_leave_a_cadre

    def _could_be_overrun(self) -> bool:
        target, side = self.assault.target, self.assault.defenders[0].side
        units = self._phase.history.everything(self.assault.time).values()
        fast = (unit for unit in units if unit.profile.combat_motorized and unit.side != side and unit.place)
        return any(unit.hex.distance(target) <= (unit.profile.movement or 0) for unit in fast)

    def _advance(self, outcome: Outcome, defenders: list[Fate], demand: Demand) -> None:
        # One that was next to a later attack, and came only after it, may have retreated from there.
        advanced = [
            fate
            for fate in self.advanced
            if fate.unit in outcome.battle.force or (fate.time or 0) <= self._until.get(fate.unit.id, inf)
        ]
        outcome.hops += [hop for fate in advanced for hop in fate.hops]
        emptied = demand.retreat is not False or all(fate.gone for fate in defenders)
        if advanced and not emptied:
            outcome.faults.append(Fault("illegal", f"{listing(fate.unit for fate in advanced)} may not advance"))
        elif strangers := [fate.unit for fate in advanced if fate.unit not in outcome.battle.force]:
            outcome.faults.append(Fault("illegal", f"{listing(strangers)} advanced without having attacked"))
