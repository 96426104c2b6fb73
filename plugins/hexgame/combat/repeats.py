"""No hex is attacked twice in a phase, and no unit attacks twice."""

from collections.abc import Sequence

from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.forces import Force, ForceSearch
from vassal_umpire.plugins.hexgame.combat.judge_attack import FORCES_TRIED, ODDS, JudgedAttack

_FURTHEST_SHARED_ATTACK = 3  # between two hexes that one unit could attack
_WHICH_UNITS = facts.players("which units made each attack")


def repeats(judged: JudgedAttack, earlier: Sequence[JudgedAttack]) -> Verdict | None:
    attack = judged.attack
    within_reach = set(attack.target.within(_FURTHEST_SHARED_ATTACK))
    nearby = [each for each in earlier if each.attack.target in within_reach]
    for other in sorted(nearby, key=lambda each: each.attack.target.distance(attack.target)):
        if not other.verdict.is_illegal and (verdict := _clash(judged, other)):
            is_sure = attack.is_sure and other.attack.is_sure and not attack.phase.span.assumed
            return verdict if is_sure else verdict.doubted(_WHICH_UNITS)
    return None


def _clash(judged: JudgedAttack, other: JudgedAttack) -> Verdict | None:
    ours, theirs = judged.attack, other.attack
    if ours.target is theirs.target:
        both_rolled = ours.declaration.rolls and theirs.declaration.rolls
        return Verdict(ODDS, f"{ours.target} was attacked twice in one phase.") if both_rolled else None
    search = ForceSearch(FORCES_TRIED)
    shared = _needed_by_both(judged, other, search)
    if not shared:
        return None
    message = f"The attack on {ours.target} needs {listing(shared)}, which attacked {theirs.target} in this phase."
    may_need_less = any((terms.odds or 0) < (theirs.terms.odds or 0) for terms in theirs.declaration.readings)
    may_be_wrong = search.capped or may_need_less or ours.may_have_more() or theirs.may_have_more()
    return Verdict(ODDS, message, missing=(_WHICH_UNITS,) if may_be_wrong else ())


def _needed_by_both(judged: JudgedAttack, other: JudgedAttack, search: ForceSearch) -> Force:
    """The units that both attacks count on, if no way of sharing them out gives each its odds."""
    used = {unit.id for unit in other.force}
    shared = tuple(unit for unit in judged.force if unit.id in used)
    apart = (any(judged.attack.forces(search, without=theirs)) for theirs in other.attack.forces(search))
    return () if not shared or any(apart) else shared
