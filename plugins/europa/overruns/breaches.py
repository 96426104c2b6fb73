"""Why an overrun that no force can have made fails, told from the common hex that the players seem to have used."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from vassal_umpire.api import Place
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa.overruns.judged import COST, ODDS, JudgedOverrun
from vassal_umpire.plugins.europa.overruns.overrun import MpAccount, MpSpent, Overrun
from vassal_umpire.plugins.europa.overruns.terms import Term
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.combat_table import odds_name
from vassal_umpire.plugins.hexgame.combat.forces import Force, ForceSearch, Wanted
from vassal_umpire.plugins.hexgame.movement.routes import itemise
from vassal_umpire.plugins.hexgame.movement.zones_of_control import EnemyZones
from vassal_umpire.plugins.hexgame.units import Unit

_OVERSPEND_SHOWN = 15


def explain(overrun: Overrun, spent: MpSpent) -> JudgedOverrun:
    target = overrun.target
    seen = {place: journeys for place in overrun.common_hexes if (journeys := overrun.seen_at(place))}
    if not seen:
        return _with_nobody_there(overrun)
    common = target if target in seen else next(iter(seen))
    force = tuple(journey.unit._replace(place=common, overstacked=False) for journey in seen[common])
    verdict = _obstacle(overrun, common, force, spent)
    opening = f"{_victims(overrun)} in {target} {_were(overrun)} overrun"
    message = f"{opening}{'' if common is target else f' from {common}'}{verdict.message}."
    return JudgedOverrun(overrun, verdict._replace(message=message, path=(common, target)), force)


def _victims(overrun: Overrun) -> str:
    return listing(overrun.assault.defenders)


def _were(overrun: Overrun) -> str:
    return "was" if len(overrun.assault.defenders) == 1 else "were"


def _with_nobody_there(overrun: Overrun) -> JudgedOverrun:
    phase, target = overrun.phase, overrun.target
    near = (unit for place in target.neighbours for unit in phase.units(place, phase.start))
    on_foot = tuple(unit for unit in near if unit.side == phase.side and not overrun.movement.moving_phases(unit))
    if on_foot:
        message = f"{target} was overrun, but {listing(on_foot)} may not move in the exploitation phase."
        return JudgedOverrun(overrun, Verdict("exploitation-unit", message), on_foot)
    taken = f"{_victims(overrun)} {_were(overrun)} taken from {target} in the enemy's phase"
    message = f"{taken}, and no overrun can account for it."
    return JudgedOverrun(overrun, Verdict("unit-removed", message, missing=(facts.WHY_REMOVED,)))


def _obstacle(overrun: Overrun, common: Place, force: Force, spent: MpSpent) -> Verdict:
    """Its message follows 'X was overrun from A'."""
    odds = overrun.odds(force)
    if not (odds and overrun.term_for(odds)):
        needs = odds_name(overrun.terms[-1].odds) if overrun.terms[-1].odds else "some attack strength"
        return Verdict(ODDS, f" at {odds_name(odds)}; an overrun needs {needs}", overrun.working(force))
    limits = overrun.limits(common, force)
    allowed = max(ForceSearch().forces(force, Wanted(limits.may_fit, lambda unit: 0)), key=overrun.odds, default=())
    if term := overrun.term_for(overrun.odds(allowed)):
        return _unpaid(overrun, common, force, term, spent)
    limit = limits.possible[0].limit
    message = f", but its {limit.name} stacking limit admits only enough for {odds_name(overrun.odds(allowed))}"
    return Verdict("overrun-stacking", message, (*limit.working(force), *overrun.working(allowed)))


def _unpaid(overrun: Overrun, common: Place, force: Force, term: Term, spent: MpSpent) -> Verdict:
    accounts = ((unit, overrun.account(overrun.movement.of(unit), common, spent)) for unit in force)
    short = {unit.id: unit for unit, account in accounts if account is None or account.spare < term.cost(unit)}
    rest = overrun.odds([unit for unit in force if unit.id not in short])
    others = f"the others alone have {odds_name(rest)}" if rest else "no other unit could"
    message = f", but {listing(short.values())} could not pay for it, and {others}"
    working = (*payments(overrun, common, force, term, spent), *overrun.working(force))
    return Verdict(COST, message if short else " by units with no MPs left for it", working)


def payments(overrun: Overrun, common: Place, force: Force, term: Term, spent: MpSpent) -> list[str]:
    """What each unit needs, at the cheapest, and whose ZOCs it pays for."""
    lines: list[str] = []
    zocs: dict[str, None] = {}
    for unit in force:
        journey = overrun.movement.of(unit)
        account = overrun.account(journey, common, spent, beyond=_OVERSPEND_SHOWN)
        if inf in spent.get(unit.id, {}).values():
            lines.append(f"{unit} was stopped by the result of an earlier overrun, and may spend no more MPs")
        elif account is None:
            lines.append(f"{unit} cannot get to {overrun.target} by way of {common}")
        elif term.cost(unit) == inf:
            lines.append(f"{unit} may not overrun at these odds")
        elif common is not overrun.target:
            before = overrun.origins(journey, spent)[account.approach.path[0]]
            what = "earlier overruns" if unit.id in spent else "spent before it set out"
            legs = (f"{what} {figure(before)}" if before else "", *_legs(overrun, unit, account, term.cost(unit)))
            needs = account.approach.cost + account.entry + term.cost(unit) + account.onward.cost
            has = figure(account.allowance)
            lines.append(f"{unit} needs {figure(needs)} MP, has {has}: {', '.join(filter(None, legs))}")
            zocs |= dict.fromkeys(_zocs_paid_for(overrun, unit, account))
    return [*lines, *zocs]


def _legs(overrun: Overrun, unit: Unit, account: MpAccount, cost: float) -> tuple[str, ...]:
    costs, zones_after = overrun.movement.costs(unit), overrun.movement.zones()
    entry = itemise((account.approach.path[-1], overrun.target), unit.profile, costs, zones_after)
    return (
        itemise(account.approach.path, unit.profile, costs, overrun.zones_before()),
        f"{entry} + overrun {figure(cost)}",
        itemise(account.onward.path, unit.profile, costs, zones_after),
    )


def _zocs_paid_for(overrun: Overrun, unit: Unit, account: MpAccount) -> Iterator[str]:
    before, after = overrun.zones_before(), overrun.movement.zones()
    entry = (account.approach.path[-1], overrun.target)
    for path, zones in ((account.approach.path, before), (entry, after), (account.onward.path, after)):
        tolled = (place for step in pairwise(path) if zones.toll(unit.profile, *step) for place in step)
        for place in filter(zones.zoc, tolled):
            held = (other for other in place.neighbours if other in zones.occupied)
            exerting = [
                f"{listing(zones.occupied[other])} in {other}" for other in held if _reaches(zones, other, place)
            ]
            yield f"{place} is in the ZOC of {listing(exerting)}"


def _reaches(zones: EnemyZones, stack: Place, place: Place) -> bool:
    return bool(EnemyZones(zones.phase, {stack: zones.occupied[stack]}, zones.assume).zoc(place))
