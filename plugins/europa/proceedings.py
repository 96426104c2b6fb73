"""Each phase in turn: which hops were combat, which were overruns, and which are left to be judged as moves."""

from dataclasses import dataclass, field

from vassal_umpire.api import Case, Place
from vassal_umpire.plugins.europa.combat import attack_rulings, combats
from vassal_umpire.plugins.europa.combat.aftermath import Outcome
from vassal_umpire.plugins.europa.combat.attack_rulings import Ruling
from vassal_umpire.plugins.europa.combat.results import demands
from vassal_umpire.plugins.europa.combat.retreats import Retreat
from vassal_umpire.plugins.europa.combat.skirmishes import Skirmish, repulses, skirmishes
from vassal_umpire.plugins.europa.game import europa
from vassal_umpire.plugins.europa.movement.journeys import March
from vassal_umpire.plugins.europa.overruns import overrun_rulings
from vassal_umpire.plugins.europa.overruns.incidents import incidents
from vassal_umpire.plugins.europa.overruns.overrun_verdict import OverrunVerdict
from vassal_umpire.plugins.europa.turns.history import Hop
from vassal_umpire.plugins.europa.turns.phase import Phase

_FURTHEST_SHARED_ATTACK = 3  # between two hexes that one unit could attack


@dataclass
class Proceeding:
    phase: Phase
    march: March
    claimed: set[Hop]  # that a combat or overrun, of this phase or an earlier one, accounts for
    attacks: list[Ruling] = field(default_factory=list)
    overruns: list[OverrunVerdict] = field(default_factory=list)
    skirmishes: list[Skirmish] = field(default_factory=list)
    evasions: list[Hop] = field(default_factory=list)  # retreats before an overrun
    removals: list[Hop] = field(default_factory=list)  # of enemy units, with no overrun

    @property
    def outcomes(self) -> list[Outcome]:
        return list(filter(None, (*(each.outcome for each in self.attacks), *(each.outcome for each in self.overruns))))

    @property
    def retreats(self) -> list[Retreat]:
        # An attacker's move that two results would both account for belongs to the later.
        outcomes = self.outcomes
        latest = {hop: outcome for outcome in outcomes for hop in outcome.hops}
        declared = [
            retreat
            for outcome in outcomes
            for retreat in outcome.retreats
            if retreat.unit.side != self.phase.side or latest.get(retreat.fate.hops[-1], outcome) is outcome
        ]
        return declared + [retreat for skirmish in self.skirmishes for retreat in skirmish.retreats]


def proceedings(case: Case) -> list[Proceeding]:
    return case.shared(_hear)


def _hear(case: Case) -> list[Proceeding]:
    claimed: set[Hop] = set()
    owing: set[str] = set()
    heard: list[Proceeding] = []
    for phase in europa(case).phases:
        if phase.previous and phase.previous.side == phase.side:
            phase.ousted.update(phase.previous.ousted)
        march = March(phase, frozenset(owing))
        proceeding = Proceeding(phase, march, claimed)
        claimed.update(hop for hop in phase.hops if hop.time in phase.history.unlogged)
        if "combat" in phase.parts:
            _attacks(proceeding)
        if phase.side and {"movement", "exploitation"} & set(phase.parts):
            _overruns(proceeding)
        if phase.side and "combat" in phase.parts:
            _skirmishes(proceeding)
        for outcome in proceeding.outcomes:
            owing.update(unit.id for unit in outcome.owing)
        if "movement" in phase.parts and owing:
            owing -= {id for id in owing if (unit := phase.unit(id, phase.start)) and unit.side == phase.side}
        phase.game.overruns[phase] = proceeding.overruns
        heard.append(proceeding)
    return heard


def _attacks(proceeding: Proceeding) -> None:
    by_hex: dict[Place, list[Ruling]] = {}
    for attack in combats.declared_attacks(proceeding.phase):
        ruling, target = attack_rulings.judge(attack), attack.assault.target
        if ruling.severity != "illegal":
            nearby = [other for place in target.within(_FURTHEST_SHARED_ATTACK) for other in by_hex.get(place, ())]
            ruling = attack_rulings.repeated(ruling, nearby) or ruling
        by_hex.setdefault(target, []).append(ruling)
        proceeding.attacks.append(ruling)
        if ruling.outcome:
            _leave_to_the_defender(proceeding, ruling.outcome)
        if ruling.outcome and ruling.severity != "illegal":
            proceeding.claimed.update(ruling.outcome.hops)
        else:
            proceeding.claimed.update(attack.aftermath.hops, ruling.outcome.hops if ruling.outcome else ())


def _leave_to_the_defender(proceeding: Proceeding, outcome: Outcome) -> None:
    """The attacker may play on as if the hex were empty, or put off his advance until it is."""
    phase, battle = proceeding.phase, outcome.battle
    target = battle.assault.target
    lingering = [unit for unit in phase.units(target, phase.end) if unit.side != phase.side]
    if lingering and demands(battle).defender.retreat:
        phase.ousted.update((unit.id, target) for unit in lingering)
        if phase.following and phase.following.side == phase.side:
            later = (phase.following.hops_by_unit.get(unit.id, ()) for unit in battle.force)
            proceeding.claimed.update(hop for hops in later for hop in hops if hop.destination is target)


def _skirmishes(proceeding: Proceeding) -> None:
    attacked = {ruling.attack.assault.target for ruling in proceeding.attacks}
    for find in (skirmishes, repulses):
        for skirmish in find(proceeding.phase, proceeding.claimed, attacked):
            proceeding.skirmishes.append(skirmish)
            proceeding.claimed.update(skirmish.hops)


def _overruns(proceeding: Proceeding) -> None:
    found = list(incidents(proceeding.march, proceeding.claimed))
    proceeding.evasions = [hop for incident in found for hop in incident.evasions]
    proceeding.removals = [hop for incident in found for hop in incident.removals]
    proceeding.claimed.update(proceeding.evasions)
    overruns = sorted((each.overrun for each in found if each.overrun), key=lambda overrun: overrun.time)
    proceeding.overruns = overrun_rulings.judge_all(overruns)
    for verdict in proceeding.overruns:
        if verdict.outcome:
            _leave_to_the_defender(proceeding, verdict.outcome)
        hops = (proceeding.phase.hops_by_unit.get(unit.id, ()) for unit in verdict.overrun.assault.defenders)
        proceeding.claimed.update(hop for each in hops for hop in each if hop.time > verdict.overrun.time)
        proceeding.claimed.update(
            hop for hop in (verdict.outcome.hops if verdict.outcome else ()) if hop.time > proceeding.phase.end
        )
