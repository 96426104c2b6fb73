"""Each phase in turn: which hops were combat, which were overruns, and which are left to be judged as moves."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from vassal_umpire.api import Case, Place, Rolled
from vassal_umpire.plugins.europa import attack_rulings, combats, overrun_rulings
from vassal_umpire.plugins.europa.aftermath import Outcome
from vassal_umpire.plugins.europa.attack_rulings import Ruling
from vassal_umpire.plugins.europa.chat import Line
from vassal_umpire.plugins.europa.combats import Skirmish
from vassal_umpire.plugins.europa.declarations import Declaration
from vassal_umpire.plugins.europa.game import europa
from vassal_umpire.plugins.europa.history import Hop
from vassal_umpire.plugins.europa.journeys import March
from vassal_umpire.plugins.europa.overrun_verdict import OverrunVerdict
from vassal_umpire.plugins.europa.overruns import Overrun, terms
from vassal_umpire.plugins.europa.phase import Phase
from vassal_umpire.plugins.europa.retreats import Retreat

_UNSPOKEN_OVERRUN = Line((), (), True, True, None, None, None, 0, 0)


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
        declared = [retreat for outcome in self.outcomes for retreat in outcome.retreats]
        return declared + [retreat for skirmish in self.skirmishes for retreat in skirmish.retreats]


def proceedings(case: Case) -> list[Proceeding]:
    return case.shared(_hear)


def _hear(case: Case) -> list[Proceeding]:
    claimed: set[Hop] = set()
    owing: set[str] = set()
    heard: list[Proceeding] = []
    for phase in europa(case).phases:
        march = March(phase, frozenset(owing))
        proceeding = Proceeding(phase, march, claimed)
        claimed.update(hop for hop in phase.hops if hop.time in march.unlogged)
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
    for attack in combats.declared_attacks(proceeding.phase):
        ruling = attack_rulings.judge(attack)
        if ruling.severity != "illegal":
            ruling = attack_rulings.repeated(ruling, proceeding.attacks) or ruling
        proceeding.attacks.append(ruling)
        if ruling.outcome and ruling.severity != "illegal":
            proceeding.claimed.update(ruling.outcome.hops)
        else:
            proceeding.claimed.update(attack.aftermath.hops, ruling.outcome.hops if ruling.outcome else ())


def _skirmishes(proceeding: Proceeding) -> None:
    attacked = {ruling.attack.assault.target for ruling in proceeding.attacks}
    for find in (combats.skirmishes, combats.repulses):
        for skirmish in find(proceeding.phase, proceeding.claimed, attacked):
            proceeding.skirmishes.append(skirmish)
            proceeding.claimed.update(skirmish.hops)


def _overruns(proceeding: Proceeding) -> None:
    overruns = sorted(_incidents(proceeding), key=lambda overrun: overrun.time)
    proceeding.overruns = overrun_rulings.judge_all(overruns)
    for verdict in proceeding.overruns:
        hops = (proceeding.phase.hops_by_unit.get(unit.id, ()) for unit in verdict.overrun.assault.defenders)
        proceeding.claimed.update(hop for each in hops for hop in each if hop.time > verdict.overrun.time)
        proceeding.claimed.update(
            hop for hop in (verdict.outcome.hops if verdict.outcome else ()) if hop.time > proceeding.phase.end
        )


def _incidents(proceeding: Proceeding) -> Iterator[Overrun]:
    """The enemy hexes whose units were touched while this side moved."""
    phase, march, claimed = proceeding.phase, proceeding.march, proceeding.claimed
    rolled = phase.case.shared(terms)[-1].rolled
    declared = {
        each.target: each for each in phase.game.declarations if each.overrun and phase.start < each.time <= phase.end
    }
    touched: dict[Place, list[Hop]] = {
        place: [] for place, each in declared.items() if place and rolled and each.resolved
    }
    for hop in phase.hops:
        if (
            hop.origin
            and hop.unit.side not in (None, phase.side)
            and hop not in claimed
            and hop.unit.id not in march.replaced
        ):
            touched.setdefault(hop.origin, []).append(hop)
    for place, hops in touched.items():
        time = hops[0].time - 1 if hops else declared[place].time
        declaration = declared.get(place) or (_unspoken(phase, place, time) if rolled else None)
        time = min(time, declaration.time) if declaration and rolled else time
        present = [unit for unit in phase.units(place, time) if unit.side != phase.side]
        by_dice = bool(rolled and declaration and (declaration.rolls or declaration.line.result))
        ends = {unit.id: phase.unit(unit.id, phase.end) for unit in present}
        lost = [
            u
            for u in present
            if not (end := ends[u.id])
            or not end.place
            or (end.profile.size == "cadre" != u.profile.size and end.place is not place)
        ]
        fled = [
            hop
            for hop in hops
            if hop.is_move and (hop.destination in place.neighbours) and hop.unit.id not in {u.id for u in lost}
        ]
        lost = [unit for unit in lost if not (end := ends[unit.id]) or end.profile.kind == "ground"]
        overrun = (
            Overrun(march, place, present if by_dice else lost, time, declaration)
            if present and (by_dice or lost)
            else None
        )
        if "combat" in phase.parts and place not in declared:
            if overrun and len(lost) == len(present) and overrun_rulings.is_plainly_legal(overrun):
                yield overrun
            continue
        if fled and not by_dice and _threatened(phase, place):
            proceeding.evasions += fled
            claimed.update(fled)
        if overrun and (by_dice or len(lost) + len({hop.unit.id for hop in fled}) >= len(present)):
            yield overrun
        elif lost:
            proceeding.removals += [hop for hop in hops if not hop.is_move]


def _threatened(phase: Phase, place: Place) -> bool:
    near = (unit for each in (place, *place.neighbours) for unit in phase.history.ever_at(each, phase.start, phase.end))
    return any(unit.side == phase.side and unit.profile.kind == "ground" for unit in near)


def _unspoken(phase: Phase, place: Place, time: int) -> Declaration | None:
    """A roll just before the victim was touched is evidence, though not proof, that it was for this overrun."""
    for when in range(time, max(phase.start, time - 3), -1):
        for event in phase.history.steps[when - 1].events:
            if isinstance(event, Rolled):
                return Declaration(when, _UNSPOKEN_OVERRUN, place, (), [(when, event)], sure=False)
    return None
