"""Judging the overruns of a phase. One unit's MPs must pay for all that it takes part in."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.combat import modifiers
from vassal_umpire.plugins.europa.combat.aftermath import Aftermath, gravity
from vassal_umpire.plugins.europa.combat.combat_table import combat_table, odds_name
from vassal_umpire.plugins.europa.combat.forces import Search
from vassal_umpire.plugins.europa.combat.resolution import Resolution, resolve
from vassal_umpire.plugins.europa.combat.results import demands
from vassal_umpire.plugins.europa.overruns.attempts import Attempt, Ledger, Overrun
from vassal_umpire.plugins.europa.overruns.overrun_breaches import explain
from vassal_umpire.plugins.europa.overruns.overrun_verdict import OverrunVerdict
from vassal_umpire.plugins.europa.overruns.sharing import Sharing

_NO_ROLL = Resolution(
    "doubtful", None, "It must be rolled for, and no roll was found.", (facts.players("the die roll"),)
)


def judge_all(overruns: Sequence[Overrun]) -> list[OverrunVerdict]:
    ledger: dict[str, dict[Place, float]] = {}
    verdicts: list[OverrunVerdict] = []
    for overrun in overruns:
        verdict = _judge(overrun, ledger if overrun.certain else {})
        if not overrun.certain:
            verdict = _if_it_was_one(verdict)
        elif ledger and gravity(verdict.severity) > gravity("note" if overrun.assault.ground.known else "doubtful"):
            verdict = _reconsidered(verdict, verdicts)
        elif verdict.attempt:
            ledger |= _charged(overrun, verdict.attempt)
        verdicts.append(verdict)
    return verdicts


def _if_it_was_one(verdict: OverrunVerdict) -> OverrunVerdict:
    if verdict.severity != "illegal":
        return verdict
    message = f"{verdict.message} But it may have been an attack that was not declared."
    return verdict._replace(severity="doubtful", message=message, missing=(facts.PHASES,))


def _charged(overrun: Overrun, attempt: Attempt) -> dict[str, dict[Place, float]]:
    return {id: {attempt.common: spent, overrun.target: spent} for id, spent in attempt.spent.items()}


def _judge(overrun: Overrun, ledger: Ledger) -> OverrunVerdict:
    """The units seen at the spot are tried first, and with what is certain; then all units, and the kindest reading."""
    best: OverrunVerdict | None = None
    for lenient in (False, True):
        search, rolled = Search(), overrun.terms[-1].rolled
        circles = (False, True) if lenient or overrun.assault.ground.known else (False,)
        attempts = (overrun.attempts(ledger, lenient, search, everyone, every_way=rolled) for everyone in circles)
        for attempt in chain.from_iterable(attempts):
            verdict = _rolled(overrun, attempt) if attempt.term.rolled else _outright(overrun, attempt)
            if verdict.severity in (None, "note"):
                verdict = _doubted(verdict, attempt, ledger) if lenient else verdict
                if not _guess_spoils_a_retreat(verdict, attempt):
                    return verdict
            if best is None or gravity(verdict.severity) < gravity(best.severity):
                best = verdict
            if not attempt.term.rolled:
                return best
    verdict = best or explain(overrun)
    missing = (*_unknown_helpers(overrun), *([facts.players("which of the many units took part")] * search.capped))
    return (
        verdict._replace(severity="doubtful", missing=missing) if missing and verdict.severity == "illegal" else verdict
    )


def _guess_spoils_a_retreat(verdict: OverrunVerdict, attempt: Attempt) -> bool:
    """Where the log does not show the common hex, another may make the retreat right."""
    overrun = verdict.overrun
    there = {unit.id for unit in overrun.phase.units(attempt.common, overrun.time)}
    if not verdict.outcome or any(unit.id in there for unit in attempt.force):
        return False
    return any(any(retreat.findings()) for retreat in verdict.outcome.retreats)


def _unknown_helpers(overrun: Overrun) -> Iterator[Fact]:
    phase, target, enemy = overrun.phase, overrun.target, overrun.assault.defenders[0].side
    with_the_victim = {piece.id for piece in phase.history.at(target, phase.start)}
    for place in (target, *target.neighbours):
        for piece in phase.history.ever_at(place, phase.start, phase.end):
            if piece.profile.is_unknown and piece.id not in with_the_victim and (piece.side != enemy or not enemy):
                yield facts.counter(piece)


def _outright(overrun: Overrun, attempt: Attempt) -> OverrunVerdict:
    verdict = OverrunVerdict(overrun, None, force=attempt.force, attempt=attempt)
    states = (overrun.phase.unit(unit.id, overrun.phase.end) for unit in overrun.assault.defenders)
    if cadres := [unit for unit in states if unit and unit.place and unit.profile.size == "cadre"]:
        message = f"{listing(cadres)} is left from the overrun of {overrun.target}, but an overrun leaves no cadres."
        return verdict._replace(severity="illegal", rule="combat-result", message=message)
    return verdict


def _rolled(overrun: Overrun, attempt: Attempt) -> OverrunVerdict:
    assault, force = overrun.assault, attempt.force
    changes = modifiers.modifiers(assault, force)
    resolution = _NO_ROLL
    if overrun.declaration:
        column = overrun.phase.case.shared(combat_table).column(attempt.odds, attempt.term.shift)
        unknown = tuple(each.fact for each in changes if each.fact)
        aftermath = Aftermath(assault, force, (), {})
        resolution = resolve(aftermath, overrun.declaration, force, [column], modifiers.span(changes), unknown)
    severity, outcome, message, missing = resolution
    message = f"The overrun of {overrun.target} is at {odds_name(attempt.odds)}. {message}"
    working = (*overrun.working(force), *([f"Die: {listing(changes)}"] if changes else []))
    verdict = OverrunVerdict(overrun, severity, "combat-result", message, force, working, missing, attempt, outcome)
    return _halted(verdict, attempt) if severity in (None, "note") else verdict


def _halted(verdict: OverrunVerdict, attempt: Attempt) -> OverrunVerdict:
    """Any result but DE ends the movement of those who took part."""
    overrun = verdict.overrun
    if not (verdict.outcome and verdict.stalled):
        return verdict
    battle = verdict.outcome.battle
    retreats = demands(battle).attacker.retreat is not False
    stops = {attempt.common, overrun.target, *(attempt.common.neighbours if retreats else ())}
    for unit in attempt.force:
        end = overrun.march.of(unit).destination
        if end not in stops:
            message = f"{unit} went on to {end} after overrunning {overrun.target}, but {battle.result} ends its move."
            return verdict._replace(
                severity="illegal", rule="overrun-cost", message=message, path=(attempt.common, end)
            )
    return verdict


def _doubted(verdict: OverrunVerdict, attempt: Attempt, ledger: Ledger) -> OverrunVerdict:
    overrun, march, force = verdict.overrun, verdict.overrun.march, attempt.force
    missing = list(overrun.limits(attempt.common, force).doubts(force))
    if overrun.odds(force, False) < attempt.term.odds or attempt.term.rolled:
        missing += overrun.assault.missing(force)
    for unit in () if missing else force:
        bill = overrun.bill(march.of(unit), attempt.common, ledger, True)
        route = (*bill.approach.places, overrun.target, *bill.onward.places[1:]) if bill else ()
        missing += march.allowance_doubts(unit)
        missing += (fact for step in pairwise(route) for fact in march.tariff(unit, True).unknowns(*step))
    return verdict._replace(
        severity="doubtful",
        rule="overrun-odds",
        message=f"The overrun of {overrun.target} from {attempt.common} is legal only if the missing facts favour it.",
        working=overrun.working(force),
        missing=tuple(dict.fromkeys(missing)) or (facts.ENEMY_ZOCS,),
    )


def _reconsidered(verdict: OverrunVerdict, earlier: Sequence[OverrunVerdict]) -> OverrunVerdict:
    """It failed with the earlier overruns shared out as they were. Try every other way of sharing them out."""
    overrun = verdict.overrun
    alone = _judge(overrun, {})
    if alone.attempt is None or alone.severity in ("illegal", verdict.severity):
        return alone
    search = Search()
    wanted = {unit.id for attempt in overrun.attempts({}, True, search, True, True) for unit in attempt.force}
    standing = (each for each in earlier if each.severity != "illegal" and each.overrun.certain)
    rivals = [each.overrun for each in standing if each.attempt and wanted & each.attempt.spent.keys()]
    sharing = Sharing([*rivals, overrun])
    if sharing.possible:
        return alone
    if search.capped or sharing.capped:
        message = f"The overrun of {overrun.target} may need units that had spent their MPs on another."
        missing = (facts.players("which units made each overrun"),)
        return verdict._replace(severity="doubtful", message=message, missing=missing)
    others = f"The same units are needed for the overrun of {listing(each.target for each in rivals)}."
    return verdict._replace(working=(*verdict.working, others))
