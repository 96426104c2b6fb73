"""Why an overrun that no force can have made fails, told from the common hex that the players seem to have used."""

from collections.abc import Sequence
from math import inf

from vassal_umpire.api import Place
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.combat.combat_table import odds_name
from vassal_umpire.plugins.europa.combat.forces import Force, Search, alike
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.movement.journeys import Journey
from vassal_umpire.plugins.europa.movement.paths import itemise
from vassal_umpire.plugins.europa.overruns.attempts import Bill, Overrun, Term
from vassal_umpire.plugins.europa.overruns.overrun_verdict import OverrunVerdict

_OVERSPEND_SHOWN = 15


def explain(overrun: Overrun) -> OverrunVerdict:
    target, victims = overrun.target, listing(overrun.assault.defenders)
    were = "was" if len(overrun.assault.defenders) == 1 else "were"
    seen = {place: journeys for place in overrun.common_hexes if (journeys := overrun.seen_at(place))}
    if not seen and (on_foot := _not_exploiting(overrun)):
        message = f"{target} was overrun, but {listing(on_foot)} may not move in the exploitation phase."
        return OverrunVerdict(overrun, "illegal", "exploitation-unit", message, on_foot)
    if not seen:
        message = f"{victims} {were} taken from {target} in the enemy's phase, and no overrun can account for it."
        return OverrunVerdict(overrun, "doubtful", "unit-removed", message, missing=(facts.WHY_REMOVED,))
    common = target if target in seen else next(iter(seen))
    force = tuple(journey.unit._replace(place=common, overstacked=False) for journey in seen[common])
    opening = f"{victims} in {target} {were} overrun" + ("" if common is target else f" from {common}")
    verdict = OverrunVerdict(overrun, "illegal", force=force, working=overrun.working(force), path=(common, target))
    odds = overrun.odds(force, True)
    if not (odds and overrun.term_for(odds)):
        needs = odds_name(overrun.terms[-1].odds) if overrun.terms[-1].odds else "some attack strength"
        return verdict._replace(message=f"{opening} at {odds_name(odds)}; an overrun needs {needs}.")
    limits = overrun.limits(common, force)
    fitting = Search().forces(force, limits.may_fit, lambda unit: 0, kind=alike)
    allowed = max(fitting, key=lambda each: overrun.odds(each, True), default=())
    odds = overrun.odds(allowed, True)
    if term := overrun.term_for(odds):
        return _unpaid(verdict, opening, common, seen[common], term)
    limit = limits.possible[0].limit
    message = f"{opening}, but its {limit.name} stacking limit admits only enough for {odds_name(odds)}."
    working = (*limit.working(force), *overrun.working(allowed))
    return verdict._replace(rule="overrun-stacking", message=message, working=working)


def _not_exploiting(overrun: Overrun) -> Force:
    phase = overrun.phase
    near = (unit for place in overrun.target.neighbours for unit in phase.units(place, phase.start))
    return tuple(unit for unit in near if unit.side == phase.side and not overrun.march.moving_phases(unit))


def _unpaid(
    verdict: OverrunVerdict, opening: str, common: Place, journeys: Sequence[Journey], term: Term
) -> OverrunVerdict:
    overrun = verdict.overrun
    bills = [(journey.unit, overrun.bill(journey, common, {}, True, _OVERSPEND_SHOWN)) for journey in journeys]
    short = [unit for unit, bill in bills if bill is None or bill.spare < term.cost(unit)]
    rest = overrun.odds([unit for unit in verdict.force if all(unit.id != each.id for each in short)], True)
    others = f"the others alone have {odds_name(rest)}" if rest else "no other unit could"
    why = f", but {listing(short)} could not pay for it, and {others}" if short else " by units with no MPs left for it"
    lines = (_itemised(overrun, unit, common, bill, term.cost(unit)) for unit, bill in bills)
    return verdict._replace(rule="overrun-cost", message=f"{opening}{why}.", working=(*lines, *verdict.working))


def _itemised(overrun: Overrun, unit: Unit, common: Place, bill: Bill | None, cost: float) -> str:
    if bill is None:
        return f"{unit} cannot get to {overrun.target} by way of {common}"
    if cost == inf:
        return f"{unit} may not overrun at these odds"
    tariff, after = overrun.march.tariff(unit, True), overrun.march.front(True)
    entry = bill.approach._replace(places=(common, overrun.target))
    legs = (
        itemise(bill.approach, unit.profile, tariff, overrun.front(True)),
        f"{itemise(entry, unit.profile, tariff, after)} + overrun {figure(cost)}",
        itemise(bill.onward, unit.profile, tariff, after),
    )
    needs = bill.approach.cost + bill.entry + cost + bill.onward.cost
    return f"{unit} needs {figure(needs)} MP, has {figure(bill.allowance)}: {', '.join(filter(None, legs))}"
