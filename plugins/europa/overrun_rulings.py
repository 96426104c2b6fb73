"""The verdict on each overrun of a phase. One unit's MPs must pay for all that it takes part in."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, permutations
from typing import NamedTuple

from vassal_umpire.api import Fact, Place, Severity
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa import facts, modifiers
from vassal_umpire.plugins.europa.aftermath import Aftermath, Outcome
from vassal_umpire.plugins.europa.combat_table import combat_table, odds_name
from vassal_umpire.plugins.europa.forces import Force, Search
from vassal_umpire.plugins.europa.overruns import Attempt, Ledger, Overrun
from vassal_umpire.plugins.europa.paths import itemise
from vassal_umpire.plugins.europa.resolution import Resolution, resolve

_LARGEST_REORDERING = 4
_OVERSPEND_SHOWN = 15


class Verdict(NamedTuple):
    overrun: Overrun
    severity: Severity | None
    rule: str = "overrun-odds"
    message: str = ""
    force: Force = ()
    working: tuple[str, ...] = ()
    missing: tuple[Fact, ...] = ()
    attempt: Attempt | None = None
    outcome: Outcome | None = None  # of one that was rolled for
    path: tuple[Place, ...] = ()


def judge_all(overruns: Sequence[Overrun]) -> list[Verdict]:
    ledger: dict[str, dict[Place, float]] = {}
    verdicts: list[Verdict] = []
    for overrun in overruns:
        verdict = _judge(overrun, ledger)
        if verdict.severity in ("illegal", "doubtful") and ledger:
            verdict = _reconsidered(verdict, verdicts)
        elif verdict.attempt:
            ledger |= _charged(overrun, verdict.attempt)
        verdicts.append(verdict)
    return verdicts


def is_plainly_legal(overrun: Overrun) -> bool:
    attempts = overrun.attempts({}, lenient=False, search=Search(200), everyone=False)
    return any(not attempt.term.rolled for attempt in attempts)


def _charged(overrun: Overrun, attempt: Attempt) -> dict[str, dict[Place, float]]:
    return {id: {attempt.common: spent, overrun.target: spent} for id, spent in attempt.spent.items()}


def _judge(overrun: Overrun, ledger: Ledger) -> Verdict:
    best: Verdict | None = None
    capped = False
    for lenient in (False, True):
        search = Search()
        attempts = (
            overrun.attempts(ledger, lenient, search, everyone, overrun.terms[-1].rolled) for everyone in (False, True)
        )
        for attempt in chain.from_iterable(attempts):
            verdict = _carried_out(overrun, attempt)
            if verdict.severity in (None, "note"):
                return _doubted(verdict, attempt, ledger) if lenient else verdict
            if best is None or (best.severity, verdict.severity) == ("illegal", "doubtful"):
                best = verdict
            if not attempt.term.rolled:
                return best
        capped = search.capped
    verdict = best or _breach(overrun)
    phase, target = overrun.phase, overrun.target
    nearby = (
        piece
        for place in (target, *target.neighbours)
        for piece in phase.history.ever_at(place, phase.start, phase.end)
    )
    enemy = overrun.assault.defenders[0].side
    missing = [
        facts.counter(p)
        for p in nearby
        if p.profile.kind in ("concealed", "unrecognised")
        and (p.side != enemy or not p.side)
        and (p.place is not target or p.id not in {each.id for each in phase.history.at(target, phase.start)})
    ]
    missing += [facts.players("which of the many units took part")] * capped
    return (
        verdict._replace(severity="doubtful", missing=tuple(missing))
        if missing and verdict.severity == "illegal"
        else verdict
    )


def _carried_out(overrun: Overrun, attempt: Attempt) -> Verdict:
    verdict = Verdict(overrun, None, force=attempt.force, attempt=attempt)
    phase, assault = overrun.phase, overrun.assault
    if not attempt.term.rolled:
        states = (phase.unit(unit.id, phase.end) for unit in assault.defenders)
        cadres = [
            unit
            for unit, before in zip(states, assault.defenders, strict=True)
            if unit and unit.place and unit.profile is not before.profile
        ]
        message = f"{listing(cadres)} is left from the overrun of {overrun.target}, but an overrun leaves no cadres."
        return verdict._replace(severity="illegal", rule="combat-result", message=message) if cadres else verdict
    table = phase.case.shared(combat_table)
    changes = modifiers.modifiers(assault, attempt.force)
    resolution = Resolution(
        "doubtful", None, "It has to be rolled for, and no roll was found.", (facts.players("the die roll"),)
    )
    if overrun.declaration:
        starts = [phase.unit(unit.id, overrun.time) or unit for unit in attempt.force]
        pool = [start._replace(place=attempt.common) for start in starts]
        column, unknown = (
            table.column(attempt.odds, attempt.term.shift),
            tuple(each.fact for each in changes if each.fact),
        )
        resolution = resolve(
            Aftermath(assault, pool, (), {}), overrun.declaration, pool, [column], modifiers.span(changes), unknown
        )
    message = f"The overrun of {overrun.target} is at {odds_name(attempt.odds)}. {resolution.message}"
    working = (*_strengths(overrun, attempt.force), *([f"Die: {listing(changes)}"] if changes else []))
    verdict = verdict._replace(
        severity=resolution.severity,
        rule="combat-result",
        message=message,
        working=working,
        missing=resolution.missing,
        outcome=resolution.outcome,
    )
    return _halted(verdict, attempt) if resolution.badness < 2 else verdict


def _halted(verdict: Verdict, attempt: Attempt) -> Verdict:
    """Any result but DE ends the movement of those who took part."""
    overrun, result = verdict.overrun, verdict.outcome.battle.result if verdict.outcome else "DE"
    stops = {
        attempt.common,
        overrun.target,
        *(attempt.common.neighbours if result[0] == "A" and result != "AS" else ()),
    }
    for unit in attempt.force if result[:2] not in ("DE", "DA") else ():
        journey = overrun.march.journeys.get(unit.id)
        if journey and journey.destination not in stops:
            message = f"{unit} went on to {journey.destination} after the overrun of {overrun.target}, but {result} ends its movement."
            return verdict._replace(
                severity="illegal", rule="overrun-cost", message=message, path=(attempt.common, journey.destination)
            )
    return verdict


def _doubted(verdict: Verdict, attempt: Attempt, ledger: Ledger) -> Verdict:
    overrun, march = verdict.overrun, verdict.overrun.march
    missing = [*overrun.assault.attack(attempt.force).missing, *overrun.assault.defence.missing]
    missing = missing if overrun.odds(attempt.force, False) < attempt.term.odds or attempt.term.rolled else []
    missing += overrun.limits(attempt.common, attempt.force).doubts(attempt.force)
    for unit in attempt.force if not missing else ():
        bill = overrun.bill(
            march.journeys.get(unit.id) or march.staying(overrun.phase.unit(unit.id, overrun.phase.start) or unit),
            attempt.common,
            ledger,
            True,
        )
        route = (*bill.approach.places, overrun.target, *bill.onward.places[1:]) if bill else ()
        missing += [
            *march.allowance_doubts(unit),
            *(fact for step in pairwise(route) for fact in march.tariff(unit, True).unknowns(*step)),
        ]
    message = f"The overrun of {overrun.target} from {attempt.common} is legal only if the missing facts favour it."
    facts_needed = tuple(dict.fromkeys(missing)) or (facts.players("which enemy units had a ZOC"),)
    return verdict._replace(
        severity="doubtful",
        rule="overrun-odds",
        message=message,
        working=_strengths(overrun, attempt.force),
        missing=facts_needed,
    )


def _strengths(overrun: Overrun, force: Force) -> tuple[str, ...]:
    return f"Attack {overrun.assault.attack(force)}", f"Defence {overrun.assault.defence}"


def _breach(overrun: Overrun) -> Verdict:
    """Say why it fails from the common hex that the players seem to have used."""
    target, least = overrun.target, overrun.terms[-1]
    victims = listing(overrun.assault.defenders)
    options = [(place, journeys) for place in overrun.common_hexes if (journeys := overrun.seen_at(place))]
    if not options:
        message = (
            f"{victims} left {target} in the enemy's {overrun.phase.span.label}, and no overrun can account for it."
        )
        return Verdict(overrun, "doubtful", message=message, missing=(facts.players("why it was removed"),))
    common, journeys = next((each for each in options if each[0] is target), options[0])
    force = tuple(journey.unit._replace(place=common, overstacked=False) for journey in journeys)
    opening = f"{victims} in {target} was overrun" + f" from {common}" * (common is not target)
    verdict = Verdict(overrun, "illegal", force=force, working=_strengths(overrun, force), path=(common, target))
    term = overrun.term_for(overrun.odds(force, True))
    if term is None:
        return verdict._replace(
            message=f"{opening} at {odds_name(overrun.odds(force, True))}; an overrun needs {odds_name(least.odds)}."
        )
    limits = overrun.limits(common, force)
    allowed = max(
        Search().forces(force, limits.may_fit, lambda unit: 0, kind=lambda unit: unit.profile),
        key=lambda each: overrun.odds(each, True),
        default=(),
    )
    if not (term := overrun.term_for(overrun.odds(allowed, True))):
        limit = limits.possible[0].limit
        message = f"{opening}, but its {limit.name} stacking limit admits only enough for {odds_name(overrun.odds(allowed, True))}."
        return verdict._replace(
            rule="overrun-stacking", message=message, working=(*limit.working(force), *_strengths(overrun, allowed))
        )
    lines, short = [], []
    for journey in journeys:
        unit, march = journey.unit, overrun.march
        bill = overrun.bill(journey, common, {}, True, _OVERSPEND_SHOWN)
        if bill is None or bill.spare < term.cost(unit):
            short.append(unit)
        if bill is None or term.cost(unit) > 1000:
            lines.append(
                f"{unit} cannot {'enter ' + target.name + ' from ' + common.name if bill is None else 'overrun at these odds'}"
            )
            continue
        tariff = march.tariff(unit, True)
        legs = (
            itemise(bill.approach, unit.profile, tariff, overrun.front(True)),
            itemise(bill.approach._replace(places=(common, target)), unit.profile, tariff, march.front(True))
            + f" + overrun {figure(term.cost(unit))}",
            itemise(bill.onward, unit.profile, tariff, march.front(True)),
        )
        needs = bill.approach.cost + bill.entry + term.cost(unit) + bill.onward.cost
        lines.append(f"{unit} needs {figure(needs)} MP, has {figure(bill.allowance)}: {', '.join(filter(None, legs))}")
    rest = overrun.odds([unit for unit in force if unit.id not in {each.id for each in short}], True)
    without = f"the others alone have {odds_name(rest)}" if rest else "no other unit could"
    message = (
        f"{opening}, but {listing(short)} could not pay for it, and {without}."
        if short
        else f"{opening} by units that had spent their MPs on other overruns."
    )
    return verdict._replace(rule="overrun-cost", message=message, working=(*lines, *verdict.working))


def _reconsidered(verdict: Verdict, earlier: Sequence[Verdict]) -> Verdict:
    """It failed with the earlier overruns shared out as they were. Try every other way of sharing them out."""
    overrun = verdict.overrun
    alone = _judge(overrun, {})
    if alone.attempt is None or alone.severity in ("illegal", verdict.severity):
        return alone
    search = Search()
    wanted = {unit.id for attempt in overrun.attempts({}, True, search, True, True) for unit in attempt.force}
    rivals = [
        each.overrun
        for each in earlier
        if each.attempt and each.severity != "illegal" and wanted & each.attempt.spent.keys()
    ]
    linked = [*rivals, overrun]
    orders = permutations(linked) if len(linked) <= _LARGEST_REORDERING else [tuple(linked)]
    if any(next(_share_out(order, {}, search), False) for order in orders):
        return alone
    if search.capped or len(linked) > _LARGEST_REORDERING:
        return verdict._replace(
            severity="doubtful", missing=(facts.players("which units made each of these overruns"),)
        )
    return verdict._replace(
        working=(
            *verdict.working,
            f"The same units are needed for the overrun of {listing(each.target for each in rivals)}.",
        )
    )


def _share_out(overruns: Sequence[Overrun], ledger: Ledger, search: Search) -> Iterator[bool]:
    if not overruns:
        yield True
        return
    for attempt in overruns[0].attempts(ledger, True, search, everyone=True, every_way=True):
        yield from _share_out(overruns[1:], {**ledger, **_charged(overruns[0], attempt)}, search)
