"""The verdict on an attack: that of whichever force makes it look best."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Fact, Severity
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.combat import modifiers
from vassal_umpire.plugins.europa.combat.aftermath import Outcome, gravity
from vassal_umpire.plugins.europa.combat.attacks import SUPPORT, Attack
from vassal_umpire.plugins.europa.combat.combat_table import odds_name
from vassal_umpire.plugins.europa.combat.forces import Force, Search
from vassal_umpire.plugins.europa.combat.ground import Modifier
from vassal_umpire.plugins.europa.combat.resolution import resolve

_FORCES_TRIED = 1500


class Ruling(NamedTuple):
    attack: Attack
    force: Force
    severity: Severity | None
    rule: str = "combat-odds"
    message: str = ""
    missing: tuple[Fact, ...] = ()
    outcome: Outcome | None = None

    @property
    def badness(self) -> tuple[bool, int]:
        """A force that gives what was declared is believed before one that would explain the result."""
        return self.rule != "combat-result", gravity(self.severity)


def judge(attack: Attack) -> Ruling:
    search = Search(_FORCES_TRIED)
    best: Ruling | None = None
    for force in attack.forces(search):
        if best and _accounts_for_all(best) and not {*attack.actors} <= {*force}:
            continue  # to clear a doubt by leaving out a unit that retreated would accuse that unit
        ruling = _misdeclared(attack, force) or _fought(attack, force)
        if best is None or ruling.badness < best.badness:
            best = ruling
        if best.severity in (None, "note") or _same_for_any_force(best):
            return best
        if _accounts_for_all(best) and not attack.assault.ground.known:
            return best  # no other force can settle a doubt about the terrain
    if best is None:
        strongest = attack.strongest()
        return _fought(attack, strongest) if attack.reaches_its_odds(strongest) else _out_of_reach(attack, strongest)
    if search.capped and best.severity == "illegal":
        best = best._replace(severity="doubtful", missing=(facts.players("which of the many units attacked"),))
    return best if best.rule == "combat-result" else _with_result(best)


def _accounts_for_all(ruling: Ruling) -> bool:
    return ruling.badness == (False, gravity("doubtful")) and {*ruling.attack.actors} <= {*ruling.force}


def _misdeclared(attack: Attack, force: Force) -> Ruling | None:
    lowest, declared = attack.columns(force)[0], attack.line.modifier
    changes = modifiers.modifiers(attack.assault, force)
    span = modifiers.span(changes)
    understated = attack.declared and attack.declared[-1] < lowest and not attack.may_have_support(defending=True)
    if understated and (declared is None or declared <= span[-1]):
        message = f"The attack was declared at {odds_name(attack.declared[-1])}, but is at least {odds_name(lowest)}."
        return Ruling(attack, force, "doubtful", message=message, missing=(SUPPORT,))
    if declared is None or declared in span:
        return None
    bound = f"at most {span[-1]:+}" if declared > span[-1] else f"at least {span[0]:+}"
    ruling = Ruling(
        attack, force, "illegal", message=f"The attack was declared at {declared:+}, but the modifier is {bound}."
    )
    # Nobody may give up an armour bonus, since required losses go with it.
    gave_up_armour = attack.assault.ground.weather and any(each.name == "armour" and each.low > 0 for each in changes)
    if declared > span[-1] or gave_up_armour:
        return ruling
    return ruling._replace(severity="doubtful", missing=(facts.players("where the other modifiers come from"),))


def _fought(attack: Attack, force: Force) -> Ruling:
    assault, stated = attack.assault, attack.line.modifier
    columns, changes = attack.declared or attack.columns(force), modifiers.modifiers(assault, force)
    about_odds = assault.missing(force)
    unknown = [] if attack.declared else list(about_odds)
    if not attack.declared and (attack.may_have_support(defending=False) or attack.may_have_support(defending=True)):
        columns, unknown = list(attack.table.columns), [*unknown, SUPPORT]
    unknown += [each.fact for each in changes if each.fact and stated is None]
    die = modifiers.span(changes) if stated is None else [stated]
    verdict = resolve(attack.aftermath, attack.declaration, force, columns, die, tuple(dict.fromkeys(unknown)))
    ruling = Ruling(attack, force, verdict.severity, "combat-result", verdict.message, verdict.missing, verdict.outcome)
    if verdict.severity == "illegal" and (hidden := tuple(map(facts.counter, attack.aftermath.unknowns))):
        return ruling._replace(severity="doubtful", missing=hidden)
    assumed = (
        *(about_odds if attack.declared and attack.declared[0] > attack.columns(force)[0] else ()),
        *_assumed_of_the_die(stated, changes),
        *attack.doubts(force),
    )
    if assumed and verdict.severity in (None, "note"):
        message = f"The attack on {assault.target} is as declared only if the missing facts favour the attacker."
        return ruling._replace(severity="doubtful", message=message, missing=tuple(dict.fromkeys(assumed)))
    return ruling


def _assumed_of_the_die(stated: int | None, changes: Sequence[Modifier]) -> Iterator[Fact]:
    if stated is not None and stated > sum(each.low if each.fact else each.high for each in changes):
        yield from (each.fact for each in changes if each.fact)


def _out_of_reach(attack: Attack, force: Force) -> Ruling:
    """No force gives the declared odds. Say which rule stands in the way."""
    target = attack.assault.target
    opening = f"The attack on {target} was declared" + (
        f" at {odds_name(attack.declared[0])}" if attack.declared else ""
    )
    rule = "combat-odds"
    why = f"the odds are {odds_name(attack.columns(force)[-1])} at best" if force else "no unit next to it could attack"
    if attack.reaches_its_odds(attack.able):
        limit = next(limits for limits in attack.limits.values() if limits.possible).possible[0].limit
        rule, why = "attack-stacking", f"the {limit.name} stacking limit holds for each attacking hex, and then {why}"
    elif attack.reaches_its_odds([unit._replace(overstacked=False) for unit in attack.pool]):
        held = (f"{u} {attack.barred.get(u.id, 'is in an overstack')}" for u in attack.pool if u not in attack.able)
        rule = "combat-odds" if attack.barred else "overstack-action"
        why = f"{listing(held)} and may not attack" + (f", so {why}" if force else "")
    ruling = Ruling(attack, force or tuple(attack.pool), "illegal", rule, f"{opening}, but {why}.")
    placed = attack.declaration.sure and attack.pool
    if missing := (
        *attack.may_have_more(),
        *([] if placed else [facts.players("which hex was attacked, and from where")]),
    ):
        ruling = ruling._replace(severity="doubtful", missing=missing)
    return _with_result(ruling) if ruling.force else ruling


def _with_result(ruling: Ruling) -> Ruling:
    """Wrong odds are one mistake, so what followed is read by the result at the odds that were declared."""
    fought = _fought(ruling.attack, ruling.force)
    return ruling._replace(outcome=None if fought.severity == "illegal" else fought.outcome)


def _same_for_any_force(ruling: Ruling) -> bool:
    """Whether another choice of attackers could change nothing."""
    attack, outcome = ruling.attack, ruling.outcome
    if not (outcome and outcome.faults and attack.declared and outcome.battle.result in ("DR", "DH", "DE", "AS")):
        return False
    if any(fate.unit not in ruling.force for fate in attack.aftermath.advanced):
        return False
    return attack.line.modifier is not None or not any(unit.profile.combat_motorized for unit in attack.able)


def repeated(ruling: Ruling, earlier: Sequence[Ruling]) -> Ruling | None:
    """No hex is attacked twice in a phase, and no unit attacks twice."""
    attack, target = ruling.attack, ruling.attack.assault.target
    for other in earlier:
        theirs, search = other.attack.assault.target, Search(_FORCES_TRIED)
        if other.severity == "illegal":
            continue
        if theirs is target and attack.declaration.rolls and other.attack.declaration.rolls:
            message, unknown = f"{target} was attacked twice in one phase.", False
        elif theirs is not target and (shared := _needed_by_both(ruling, other, search)):
            message = f"The attack on {target} needs {listing(shared)}, which attacked {theirs} in this phase."
            unknown = search.capped or bool(attack.may_have_more() or other.attack.may_have_more())
        else:
            continue
        if unknown or attack.phase.span.assumed or not (attack.declaration.sure and other.attack.declaration.sure):
            missing = (facts.players("which units made each attack"),)
            return ruling._replace(severity="doubtful", rule="combat-odds", message=message, missing=missing)
        return ruling._replace(severity="illegal", rule="combat-odds", message=message, missing=())
    return None


def _needed_by_both(ruling: Ruling, other: Ruling, search: Search) -> Force:
    """The units that both attacks count on, if no way of sharing them out gives each its odds."""
    used = {unit.id for unit in other.force}
    shared = tuple(unit for unit in ruling.force if unit.id in used)
    apart = (any(ruling.attack.forces(search, without=theirs)) for theirs in other.attack.forces(search))
    return () if not shared or any(apart) else shared
