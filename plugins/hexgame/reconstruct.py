"""One pass through the phases, which turns the changes on the map into actions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from vassal_umpire.api import Case, Place
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.plugins.hexgame.actions import Explanation, Overruns, PhaseActions
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.chat.terms import Terms
from vassal_umpire.plugins.hexgame.combat.after_combat import ResultCheck
from vassal_umpire.plugins.hexgame.combat.attack import Attack
from vassal_umpire.plugins.hexgame.combat.find_attacks import PlacedAttacks, Site
from vassal_umpire.plugins.hexgame.combat.judge_attack import ODDS, JudgedAttack, judge, kindest, unjudged
from vassal_umpire.plugins.hexgame.combat.repeats import repeats
from vassal_umpire.plugins.hexgame.combat.resolution import NO_ROLL
from vassal_umpire.plugins.hexgame.combat.retreats import Retreat
from vassal_umpire.plugins.hexgame.combat.undeclared import UndeclaredCombat, undeclared_combats
from vassal_umpire.plugins.hexgame.course import CourseOfPlay, course_of_play
from vassal_umpire.plugins.hexgame.gamefile.schema import ALL
from vassal_umpire.plugins.hexgame.movement.journeys import MovementPhase
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit


def actions_by_phase(case: Case) -> Sequence[PhaseActions]:
    return case.shared(_reconstructed)


def _reconstructed(case: Case) -> Sequence[PhaseActions]:
    course = course_of_play(case)
    reconstruction = _Reconstruction(course)
    for phase in course.phases:
        reconstruction.add(phase)
    return tuple(reconstruction.done)


class _Reconstruction:
    """What one phase hands on to the next is kept here, and nowhere else."""

    def __init__(self, course: CourseOfPlay) -> None:
        self._course = course
        self.done: list[PhaseActions] = []
        self._explained: dict[UnitChange, Explanation] = {}
        self._owed_retreats: dict[str, int] = {}  # in hexes
        self._awaiting_removal: dict[str, Place] = {}
        self._advanced: dict[str, Place] = {}  # in this phase, and into which hex

    def add(self, phase: Phase) -> None:
        if not (phase.previous and phase.previous.side == phase.side):
            self._awaiting_removal = {}
        self._advanced = {}
        self._explain((each for each in phase.changes if each.time in phase.history.unlogged), Explanation.GAP)
        attacks, unplaced = self._attacks(phase)
        movement = MovementPhase(phase, dict(self._owed_retreats), dict(self._awaiting_removal))
        overruns = self._overruns(movement)
        undeclared = self._undeclared(phase, attacks)
        checks = [*(each.check for each in attacks if each.check), *(overruns.checks if overruns else ())]
        self._hand_on_retreats(phase, checks)
        awaiting = dict(self._awaiting_removal)
        retreats = (*_retreats_made(phase, checks), *(retreat for each in undeclared for retreat in each.retreats))
        self.done.append(
            PhaseActions(
                phase,
                movement,
                tuple(attacks),
                tuple(unplaced),
                overruns,
                tuple(undeclared),
                tuple(_knowing(retreat, awaiting) for retreat in retreats),
                awaiting,
                {change: self._explained[change] for change in phase.changes if change in self._explained},
            )
        )

    def _explain(self, changes: Iterable[UnitChange], explanation: Explanation) -> None:
        for change in changes:
            self._explained.setdefault(change, explanation)

    def _attacks(self, phase: Phase) -> tuple[list[JudgedAttack], list[Declaration]]:
        declared = [each for each in self._course.declared_in(phase) if not each.is_overrun]
        placed = PlacedAttacks(phase, declared if phase.allows_attacks else ())
        attacks: list[JudgedAttack] = []
        unplaced = []
        for declaration in declared:
            if not placed.sites.get(declaration):
                if _was_fought(declaration, phase):
                    unplaced.append(declaration)
                continue
            judged = self._judged(phase, placed, declaration, attacks)
            if _may_be_talk(declaration, phase) and judged.verdict.rule == ODDS:
                continue  # odds that could not be had, and no sign that they were used
            attacks.append(judged)
            self._explain_what_followed(judged)
        return attacks, unplaced

    def _judged(
        self, phase: Phase, placed: PlacedAttacks, declaration: Declaration, earlier: Sequence[JudgedAttack]
    ) -> JudgedAttack:
        sites = placed.sites[declaration]
        readings = self._readings(placed, declaration, [site for site in sites if not site.needs_proof])
        if "crt" not in phase.case.plugins:
            return unjudged(next(readings))
        judged = kindest(readings)
        if judged.verdict != LEGAL:
            judged = self._as_played(placed, judged) or judged
        if judged.verdict.is_illegal and _may_be_of_another_phase(declaration, phase):
            return judged.with_verdict(judged.verdict.doubted(phase.game.which_phase))
        if phase.game.rules.combat.once_a_phase and not judged.verdict.is_illegal:
            return self._beside_the_others(placed, judged, [*self._of_the_same_phase(phase), *earlier])
        return judged

    def _beside_the_others(
        self, placed: PlacedAttacks, judged: JudgedAttack, others: Sequence[JudgedAttack]
    ) -> JudgedAttack:
        """If it needs another attack's units, some other reading of its odds may not."""
        clash = repeats(judged, others)
        if clash is None:
            return judged
        declaration = judged.attack.declaration
        sites = [site for site in placed.sites[declaration] if site.target is judged.attack.target]
        alternatives = map(judge, self._readings(placed, declaration, sites))
        kinder = (each for each in alternatives if not each.verdict.is_illegal and not repeats(each, others))
        return next(kinder, judged.with_verdict(clash))

    def _of_the_same_phase(self, phase: Phase) -> Iterator[JudgedAttack]:
        """Earlier attacks under the same date and phase, if the tracker has been wound back to it."""
        if phase.date and phase.is_combat and phase.is_certain:
            for actions in reversed(self.done):
                if actions.phase.side != phase.side and actions.movement.journeys:
                    return
                yield from actions.attacks if actions.phase.key == phase.key else ()

    def _as_played(self, placed: PlacedAttacks, judged: JudgedAttack) -> JudgedAttack | None:
        """The players may have put a slip right in words that were not understood. Only the map can prove that."""
        declaration = judged.attack.declaration
        sites = placed.sites[declaration]
        readings = self._readings(placed, declaration, [site for site in sites if site.needs_proof])
        follows_other_odds = judged.check is None
        if judged.verdict.rule == ODDS and (follows_other_odds or declaration.has_unread_figures):
            unstated = judged.attack.terms._replace(odds=None, modifier=None, is_plain=False)
            readings = chain(readings, self._readings(placed, declaration, sites[:1], [unstated]))
        return next((each for each in map(judge, readings) if each.verdict == LEGAL), None)

    def _readings(
        self, placed: PlacedAttacks, declaration: Declaration, sites: Sequence[Site], terms: Sequence[Terms] = ()
    ) -> Iterator[Attack]:
        for site in sites:
            for after in placed.combats(declaration, site, dict(self._awaiting_removal), self._advanced):
                barred = self._barred(after.assault.phase, [fate.unit for fate in after.attackers.values()])
                for each in terms or declaration.readings:
                    yield Attack(declaration, each, after, self._course.table, barred, site.is_sure)

    def _barred(self, phase: Phase, units: Iterable[Unit]) -> dict[str, str]:
        decide = phase.game.house_rules
        reasons = {}
        for unit in units:
            has_advanced = phase.game.rules.combat.once_a_phase and self._advanced.get(unit.id) is unit.place
            standard = "advanced after an attack in this phase" if has_advanced and phase.is_combat else ""
            reasons[unit.id] = decide("barred", standard, unit=unit, phase=phase, earlier=self.done)
        return {id: reason for id, reason in reasons.items() if reason}

    def _explain_what_followed(self, judged: JudgedAttack) -> None:
        if judged.check:
            self._leave_to_the_defender(judged.check)
            self._advanced |= {fate.unit.id: judged.attack.target for fate in judged.attack.after.advanced}
            self._explain(judged.check.changes, _by_the_verdict(judged.verdict))
        if judged.verdict.is_illegal or not judged.check:
            self._explain(judged.attack.after.changes, Explanation.FAULTY_ATTACK)

    def _leave_to_the_defender(self, check: ResultCheck) -> None:
        """The attacker may play on as if the hex were empty, or put off his advance until it is."""
        phase, target = check.battle.assault.phase, check.battle.assault.target
        lingering = phase.enemies(target, phase.end)
        if not (lingering and check.demands.defender.retreat) or any(rule.defender_only for rule in phase.rules):
            return
        self._awaiting_removal |= {unit.id: target for unit in lingering}
        if phase.following and phase.following.side == phase.side:
            later = (each for unit in check.battle.force for each in phase.following.changes_by_unit.get(unit.id, ()))
            self._explain((change for change in later if change.destination is target), Explanation.RESULT)

    def _overruns(self, movement: MovementPhase) -> Overruns | None:
        phase = movement.phase
        if not (phase.side and any(rule.overruns for rule in phase.rules)):
            return None
        declared = [each for each in self._course.declared_in(phase) if each.is_overrun]
        overruns: Overruns = phase.case.ask(
            "hexgame_overruns", movement=movement, declarations=declared, explained=self._explained.keys()
        )
        for check in overruns.checks:
            self._leave_to_the_defender(check)
            self._explain((change for change in check.changes if not change.is_move), Explanation.RESULT)
        self._explain(overruns.explained, Explanation.RESULT)
        return overruns

    def _undeclared(self, phase: Phase, attacks: Sequence[JudgedAttack]) -> list[UndeclaredCombat]:
        if not (phase.side and phase.allows_attacks):
            return []
        found = undeclared_combats(phase, self._explained, {each.attack.target for each in attacks})
        self._explain((change for each in found for change in each.changes), Explanation.UNDECLARED_COMBAT)
        return found

    def _hand_on_retreats(self, phase: Phase, checks: Sequence[ResultCheck]) -> None:
        """A retreat is owed until the unit's own movement phase is over."""
        for check in checks:
            self._owed_retreats |= {unit.id: check.demands.defender.hexes for unit in check.owing}
        if phase.allows_all_moves:
            units = {id: phase.unit(id, phase.start) for id in self._owed_retreats}
            for id in [id for id, unit in units.items() if unit and unit.side == phase.side]:
                del self._owed_retreats[id]


def _may_be_talk(declaration: Declaration, phase: Phase) -> bool:
    """With no roll and no result, what then happened in its hex may have been an overrun."""
    shows_nothing = not (declaration.is_resolved or declaration.announced)
    return declaration.may_be_talk or (shows_nothing and phase.allows_moves)


def _by_the_verdict(verdict: Verdict) -> Explanation:
    if verdict.is_legal or verdict.group == NO_ROLL:
        return Explanation.RESULT
    return Explanation.FAULTY_ATTACK if verdict.is_illegal else Explanation.DOUBTFUL_ATTACK


def _may_be_of_another_phase(declaration: Declaration, phase: Phase) -> bool:
    """Where the phases were fitted to the play: the attack is not plainly this side's, or may not be so restricted."""
    is_restricted = any(rule.attack != ALL for rule in phase.rules)
    return phase.is_fitted and (declaration.sites.attacker != phase.side or (is_restricted and phase.span.assumed))


def _was_fought(declaration: Declaration, phase: Phase) -> bool:
    """Though nothing shows where."""
    is_rolled_for = declaration.has_odds and bool(declaration.rolls) and declaration.roll_is_sure
    return is_rolled_for and (phase.allows_attacks or not declaration.may_be_talk)


def _retreats_made(phase: Phase, checks: Sequence[ResultCheck]) -> Iterator[Retreat]:
    """An attacker's move that two results would both account for belongs to the later."""
    latest = {change: check for check in checks for change in check.changes}
    for check in checks:
        for retreat in check.retreats:
            if retreat.unit.side != phase.side or latest.get(retreat.flight.fate.changes[-1], check) is check:
                yield retreat


def _knowing(retreat: Retreat, awaiting_removal: dict[str, Place]) -> Retreat:
    """All the results of a phase may be carried out before any of its retreats."""
    return (
        retreat if retreat.awaiting_removal == awaiting_removal else replace(retreat, awaiting_removal=awaiting_removal)
    )
