"""Judging the overruns of a phase. One unit's MPs must pay for all that it takes part in."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.verdict import Assume, Verdict, distinct, facts_of
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa.overruns.attempts import Attempt, Attempts
from vassal_umpire.plugins.europa.overruns.breaches import explain, payments
from vassal_umpire.plugins.europa.overruns.judged import ODDS, JudgedOverrun
from vassal_umpire.plugins.europa.overruns.outcomes import outcome
from vassal_umpire.plugins.europa.overruns.overrun import MpSpent, Overrun
from vassal_umpire.plugins.europa.overruns.sharing import Sharing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.forces import ForceSearch


def judge_all(overruns: Sequence[Overrun]) -> list[JudgedOverrun]:
    spent: dict[str, dict[Place, float]] = {}
    every: list[JudgedOverrun] = []
    for overrun in overruns:
        judged = _judge(overrun, spent if overrun.certain else {})
        # Where the terrain is unknown, no other way of sharing the units out can settle a doubt.
        may_do_better = not judged.verdict.is_legal if overrun.assault.terrain_is_known else judged.verdict.is_illegal
        if not overrun.certain:
            judged = _if_it_was_one(judged)
        elif spent and may_do_better:
            judged = _reconsidered(judged, every)
        if overrun.certain and (attempt := judged.attempt):
            ends = (attempt.common, overrun.target)
            spent |= {id: dict.fromkeys(ends, inf if judged.stalled else mps) for id, mps in attempt.spent.items()}
        every.append(judged)
    return every


def _if_it_was_one(judged: JudgedOverrun) -> JudgedOverrun:
    if not judged.verdict.is_illegal:
        return judged
    message = f"{judged.verdict.message} But it may have been an attack that was not declared."
    return judged.with_verdict(judged.verdict._replace(message=message).doubted(judged.overrun.phase.game.which_phase))


def _judge(overrun: Overrun, spent: MpSpent) -> JudgedOverrun:
    """The units seen at the spot are tried first, and with what is certain; then all units, and the kindest reading."""
    tried: list[JudgedOverrun] = []
    for assume in (Assume.WORST, Assume.BEST):
        search = ForceSearch()
        for attempt in _attempts(overrun, spent, assume, search):
            judged = outcome(overrun, attempt)
            if judged.verdict.is_legal:
                judged = _doubted(judged, attempt, spent) if assume is Assume.BEST else judged
                if not _guess_spoils_a_retreat(judged, attempt):
                    return judged
            tried.append(judged)
            if not attempt.term.rolled:
                return min(tried, key=lambda each: each.verdict.gravity)
    judged = min(tried, key=lambda each: each.verdict.gravity) if tried else explain(overrun, spent)
    missing = list(_unknown_helpers(overrun))
    if search.capped:
        missing.append(facts.players("which of the many units took part"))
    return judged.with_verdict(judged.verdict.doubted(*missing)) if judged.verdict.is_illegal else judged


def _attempts(overrun: Overrun, spent: MpSpent, assume: Assume, search: ForceSearch) -> Iterator[Attempt]:
    attempts = Attempts(overrun, assume, search, spent, every_way=overrun.may_be_rolled_for)
    yield from attempts.by_those_seen()
    if assume is Assume.BEST or overrun.assault.terrain_is_known:
        yield from attempts.by_anyone()


def _guess_spoils_a_retreat(judged: JudgedOverrun, attempt: Attempt) -> bool:
    """Where the log does not show the common hex, another may make the retreat right."""
    overrun = judged.overrun
    there = {unit.id for unit in overrun.phase.units(attempt.common, overrun.time)}
    if not judged.check or any(unit.id in there for unit in attempt.force):
        return False
    return any(retreat.verdict.rule for retreat in judged.check.retreats)


def _unknown_helpers(overrun: Overrun) -> Iterator[Fact]:
    phase, target, enemy = overrun.phase, overrun.target, overrun.assault.defenders[0].side
    with_the_victim = {piece.id for piece in phase.history.at(target, phase.start)}
    for place in (target, *target.neighbours):
        for piece in phase.history.ever_at(place, phase.start, phase.end):
            if piece.profile.is_unknown and piece.id not in with_the_victim and (piece.side != enemy or not enemy):
                yield facts.counter(piece)


def _doubted(judged: JudgedOverrun, attempt: Attempt, spent: MpSpent) -> JudgedOverrun:
    overrun, force = judged.overrun, attempt.force
    missing = list(overrun.limits(attempt.common, force).doubts(force))
    if overrun.odds(force, Assume.WORST) < attempt.term.odds or attempt.term.rolled:
        missing += overrun.assault.missing(force)
    unknown = distinct(missing or _unknown_costs(overrun, attempt, spent)) or (facts.ENEMY_ZOCS,)
    message = f"The overrun of {overrun.target} from {attempt.common} is legal only if the missing facts favour it."
    paid = () if missing else payments(overrun, attempt.common, force, attempt.term, spent)
    return judged.with_verdict(Verdict(ODDS, message, (*overrun.working(force), *paid), unknown))


def _unknown_costs(overrun: Overrun, attempt: Attempt, spent: MpSpent) -> Iterator[Fact]:
    movement = overrun.movement
    for unit in attempt.force:
        yield from facts_of([movement.allowance(unit)])
        if account := overrun.account(movement.of(unit), attempt.common, spent):
            for step in pairwise((*account.approach.path, overrun.target, *account.onward.path[1:])):
                yield from movement.costs(unit).unknowns(*step)


def _reconsidered(judged: JudgedOverrun, earlier: Sequence[JudgedOverrun]) -> JudgedOverrun:
    """It failed with the earlier overruns shared out as they were. Try every other way of sharing them out."""
    overrun, verdict = judged.overrun, judged.verdict
    alone = _judge(overrun, {})
    if alone.attempt is None or alone.verdict.severity in ("illegal", verdict.severity):
        return alone
    search = ForceSearch()
    attempts = Attempts(overrun, Assume.BEST, search, every_way=True).by_anyone()
    wanted = {unit.id for attempt in attempts for unit in attempt.force}
    standing = (each for each in earlier if not each.verdict.is_illegal and each.overrun.certain)
    rivals = [each.overrun for each in standing if each.attempt and wanted & each.attempt.spent.keys()]
    sharing = Sharing([*rivals, overrun], [each.overrun for each in earlier if each.stalled])
    if sharing.possible:
        return alone
    if search.capped or sharing.capped:
        message = f"The overrun of {overrun.target} may need units that had spent their MPs on another."
        missing = (facts.players("which units made each overrun"),)
        return judged.with_verdict(verdict._replace(message=message, missing=missing))
    others = f"The same units are needed for the overrun of {listing(each.target for each in rivals)}."
    return judged.with_verdict(verdict._replace(working=(*verdict.working, others)))
