"""The verdict on an attack: that of whichever reading and force make it look best."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Fact
from vassal_umpire.core.verdict import LEGAL, Verdict, distinct, facts_of
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.after_combat import ResultCheck
from vassal_umpire.plugins.hexgame.combat.attack import SUPPORT, Attack
from vassal_umpire.plugins.hexgame.combat.combat_table import odds_name
from vassal_umpire.plugins.hexgame.combat.faults import RULE as RESULT
from vassal_umpire.plugins.hexgame.combat.forces import Force, ForceSearch
from vassal_umpire.plugins.hexgame.combat.resolution import WHICH_ATTACK, Chances, Resolution
from vassal_umpire.plugins.hexgame.combat.strength import Modifier, net

ODDS = "combat-odds"
FORCES_TRIED = 1500
_WHICH_HEX = facts.players("which hex was attacked, and from where")
_WHICH_PHASE = facts.players("in which phase the attack was made")


class JudgedAttack(NamedTuple):
    attack: Attack
    force: Force
    verdict: Verdict
    check: ResultCheck | None = None

    @property
    def badness(self) -> tuple[bool, int]:
        """A force that gives what was declared is believed before one that would explain the result."""
        return self.verdict.rule not in ("", RESULT), self.verdict.gravity

    @property
    def accounts_for_all(self) -> bool:
        """It is only in doubt, and has every unit that shows a result."""
        is_a_doubt = self.verdict.rule == RESULT and self.verdict.severity == "doubtful"
        return is_a_doubt and {*self.attack.actors} <= {*self.force}

    @property
    def leaves_a_move_unexplained(self) -> bool:
        """Of a possible attacker, in the combat phase, before the next attack."""
        moves = (change for fate in self.attack.after.actors for change in fate.changes[:1] if change.is_move)
        return self.attack.phase.is_combat and not (self.check and set(self.check.changes).issuperset(moves))

    def with_verdict(self, verdict: Verdict) -> "JudgedAttack":
        return self._replace(verdict=verdict)


def kindest(readings: Iterable[Attack]) -> JudgedAttack:
    """Of the readings of one declaration, the likeliest first."""
    judged = []
    for attack in readings:
        judged.append(judge(attack))
        if judged[-1].verdict == LEGAL and not judged[-1].leaves_a_move_unexplained:
            break
    return min(judged, key=lambda each: (each.verdict.gravity, each.leaves_a_move_unexplained))


def unjudged(attack: Attack) -> JudgedAttack:
    """With no combat table in play, an attack only explains what followed it."""
    force = tuple(attack.able)
    return JudgedAttack(attack, force, LEGAL, _resolution(attack, force).of_any_result())


def judge(attack: Attack) -> JudgedAttack:
    search = ForceSearch(FORCES_TRIED)
    best = _best_force(attack, search)
    if best is None:
        strongest = attack.strongest()
        return _fought(attack, strongest) if attack.reaches_its_odds(strongest) else _out_of_reach(attack, strongest)
    if search.capped and best.verdict.is_illegal:
        best = best.with_verdict(best.verdict.doubted(facts.players("which of the many units attacked")))
    return best if best.check else _with_result(best)


def _best_force(attack: Attack, search: ForceSearch) -> JudgedAttack | None:
    best: JudgedAttack | None = None
    for force in attack.forces(search):
        if best and best.accounts_for_all and not {*attack.actors} <= {*force}:
            continue  # to clear a doubt by leaving out a unit that retreated would accuse that unit
        judged = _misdeclared(attack, force) or _fought(attack, force)
        if best is None or judged.badness < best.badness:
            best = judged
        if best.verdict.is_legal or _same_for_any_force(best):
            break
        if best.accounts_for_all and not attack.assault.terrain_is_known:
            break  # no other force can settle a doubt about the terrain
    return best


def _misdeclared(attack: Attack, force: Force) -> JudgedAttack | None:
    verdict = _understated_odds(attack, force) or _wrong_modifier(attack, force)
    if verdict and verdict.is_illegal and not attack.is_sure:
        verdict = verdict.doubted(_WHICH_HEX)
    return JudgedAttack(attack, force, verdict) if verdict else None


def _understated_odds(attack: Attack, force: Force) -> Verdict | None:
    if not attack.declared or attack.phase.game.rules.combat.odds_may_be_lower:
        return None
    lowest, stated = attack.columns(force)[0], attack.terms.modifier
    if attack.declared[-1] >= lowest or attack.may_have_support(defending=True):
        return None
    if stated is not None and stated > net(attack.assault.modifiers(force))[-1]:
        return None  # that is the graver mistake
    message = f"The attack was declared at {odds_name(attack.declared[-1])}, but is at least {odds_name(lowest)}."
    return Verdict(ODDS, message, missing=(SUPPORT,))


def _wrong_modifier(attack: Attack, force: Force) -> Verdict | None:
    stated = attack.terms.modifier
    if stated is None:
        return None
    modifiers = attack.assault.modifiers(force)
    allowed = net(modifiers)
    if stated in allowed:
        return None
    bound = f"at most {allowed[-1]:+}" if stated > allowed[-1] else f"at least {allowed[0]:+}"
    message = f"The attack was declared at {stated:+}, but the modifier is {bound}."
    verdict = Verdict(ODDS, message, tuple(attack.assault.bonuses_missed(force)))
    if stated > allowed[-1] or attack.assault.must_take_its_bonus(modifiers):
        return verdict
    return verdict.doubted(facts.players("where the other modifiers come from"))


def _resolution(attack: Attack, force: Force) -> Resolution:
    return Resolution(attack.after, attack.declaration, force, attack.table)


def _fought(attack: Attack, force: Force) -> JudgedAttack:
    modifiers = attack.assault.modifiers(force)
    verdict, check = _resolution(attack, force).resolved(_chances(attack, force, modifiers))
    if verdict.is_illegal:
        excuses = [facts.counter(piece) for piece in attack.after.unknowns]
        is_unpaid = check and check.demands.attacker.costs_anything and not any(f.lost for f in check.attackers)
        if is_unpaid and attack.may_be_in_another_phase:
            excuses.append(_WHICH_PHASE)
        verdict = verdict.doubted(*excuses) if excuses or attack.is_sure else verdict.doubted(WHICH_ATTACK)
    elif verdict.is_legal and (assumed := distinct(_assumed(attack, force, modifiers))):
        message = f"The attack on {attack.target} is as declared only if the missing facts favour the attacker."
        verdict = Verdict(RESULT, message, missing=assumed)
    return JudgedAttack(attack, force, verdict, check)


def _chances(attack: Attack, force: Force, modifiers: Sequence[Modifier]) -> Chances:
    columns: Sequence[float] = attack.declared
    unknown: list[Fact] = []
    if not columns:
        columns, unknown = attack.columns(force), list(attack.assault.missing(force))
        if attack.may_have_support(defending=False) or attack.may_have_support(defending=True):
            columns, unknown = attack.table.columns, [*unknown, SUPPORT]
    if attack.terms.modifier is not None:
        return Chances(columns, [attack.terms.modifier], distinct(unknown), modifier_is_declared=True)
    return Chances(columns, net(modifiers), distinct((*unknown, *facts_of(modifiers))))


def _assumed(attack: Attack, force: Force, modifiers: Sequence[Modifier]) -> Iterator[Fact]:
    """The missing facts that the declaration takes in the attacker's favour."""
    if attack.declared and attack.declared[0] > attack.columns(force)[0]:
        yield from attack.assault.missing(force)
    stated = attack.terms.modifier
    if stated is not None and stated > sum(each.low if each.fact else each.high for each in modifiers):
        yield from facts_of(modifiers)
    yield from attack.doubts(force)


def _out_of_reach(attack: Attack, force: Force) -> JudgedAttack:
    """No force gives the declared odds."""
    rule, why = _obstacle(attack, force)
    at = f" at {odds_name(attack.declared[0])}" if attack.declared else ""
    verdict = Verdict(
        rule, f"The attack on {attack.target} was declared{at}, but {why}.", missing=attack.may_have_more()
    )
    if not (attack.is_sure and attack.pool):
        verdict = verdict.doubted(_WHICH_HEX)
    judged = JudgedAttack(attack, force or tuple(attack.pool), verdict)
    return _with_result(judged) if judged.force else judged


def _obstacle(attack: Attack, force: Force) -> tuple[str, str]:
    """The rule that stands in the way, and how."""
    why = f"the odds are {odds_name(attack.columns(force)[-1])} at best" if force else "no unit next to it could attack"
    if attack.reaches_its_odds(attack.able):
        limit = next(limits for limits in attack.limits.values() if limits.possible).possible[0].limit
        return "attack-stacking", f"the {limit.name} stacking limit holds for each attacking hex, and then {why}"
    if attack.reaches_its_odds([unit._replace(overstacked=False) for unit in attack.pool]):
        held = (f"{u} {attack.barred.get(u.id, 'is in an overstack')}" for u in attack.pool if u not in attack.able)
        cause = f"{listing(held)} and may not attack"
        return ODDS if attack.barred else "overstack-action", f"{cause}, so {why}" if force else cause
    return ODDS, why


def _with_result(judged: JudgedAttack) -> JudgedAttack:
    """Wrong odds are one mistake, so what followed is read by the result at the odds that were declared."""
    fought = _fought(judged.attack, judged.force)
    return judged._replace(check=None if fought.verdict.is_illegal else fought.check)


def _same_for_any_force(judged: JudgedAttack) -> bool:
    """Whether another choice of attackers could change nothing."""
    attack, check = judged.attack, judged.check
    if not (check and attack.declared) or any(fate.unit not in judged.force for fate in attack.after.advanced):
        return False
    if judged.verdict.rule != RESULT or check.demands.attacker._replace(steps=0).costs_anything:
        return False
    is_fixed = attack.terms.modifier is not None or not attack.assault.fewer_may_roll_otherwise(attack.able)
    return is_fixed and (bool(check.faults) or (len(judged.force) == len(attack.able) and not attack.limits))
