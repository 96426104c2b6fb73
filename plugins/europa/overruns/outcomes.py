"""Whether what followed one attempt at an overrun is what the rules call for."""

from vassal_umpire.core.verdict import LEGAL, Verdict, facts_of
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa.overruns.attempts import Attempt
from vassal_umpire.plugins.europa.overruns.judged import COST, JudgedOverrun
from vassal_umpire.plugins.europa.overruns.overrun import Overrun
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.after_combat import AfterCombat, ResultCheck, Surroundings
from vassal_umpire.plugins.hexgame.combat.combat_table import combat_table, odds_name
from vassal_umpire.plugins.hexgame.combat.faults import RULE as RESULT
from vassal_umpire.plugins.hexgame.combat.resolution import Chances, Resolution, Resolved
from vassal_umpire.plugins.hexgame.combat.strength import net

_NO_ROLL = Verdict(RESULT, "It must be rolled for, and no roll was found.", missing=(facts.DIE_ROLL,))


def outcome(overrun: Overrun, attempt: Attempt) -> JudgedOverrun:
    if attempt.term.rolled:
        return _rolled(overrun, attempt)
    return JudgedOverrun(overrun, _outright(overrun), attempt.force, attempt)


def _outright(overrun: Overrun) -> Verdict:
    states = (overrun.phase.unit(unit.id, overrun.phase.end) for unit in overrun.assault.defenders)
    if cadres := [unit for unit in states if unit and unit.place and unit.profile.is_remnant]:
        message = f"{listing(cadres)} is left from the overrun of {overrun.target}, but an overrun leaves no cadres."
        return Verdict(RESULT, message)
    return LEGAL


def _rolled(overrun: Overrun, attempt: Attempt) -> JudgedOverrun:
    assault, force = overrun.assault, attempt.force
    modifiers = assault.modifiers(force)
    verdict, check = Resolved(_NO_ROLL)
    if overrun.declaration:
        table = overrun.phase.case.shared(combat_table)
        after = AfterCombat(assault, force, Surroundings(overrun.movement.awaiting_removal, until=overrun.until))
        chances = Chances([table.column(attempt.odds, attempt.term.shift)], net(modifiers), facts_of(modifiers))
        verdict, check = Resolution(after, overrun.declaration, force, table).resolved(chances)
    verdict = verdict._replace(
        message=f"The overrun of {overrun.target} is at {odds_name(attempt.odds)}. {verdict.message}"
    )
    if check and verdict.is_legal and not check.battle.destroys:
        verdict = _went_on(overrun, attempt, check) or verdict
    working = (*overrun.working(force), f"Die: {listing(modifiers)}") if modifiers else overrun.working(force)
    return JudgedOverrun(overrun, verdict._replace(working=(*working, *verdict.working)), force, attempt, check)


def _went_on(overrun: Overrun, attempt: Attempt, check: ResultCheck) -> Verdict | None:
    """Any result but DE ends the movement of those who took part."""
    stops = {attempt.common, overrun.target}
    if check.demands.attacker.retreat is not False:
        stops.update(attempt.common.neighbours)
    for unit in attempt.force:
        end = overrun.movement.of(unit).destination
        if end not in stops:
            message = (
                f"{unit} went on to {end} after overrunning {overrun.target}, but {check.battle.result} ends its move."
            )
            return Verdict(COST, message, path=(attempt.common, end))
    return None
