"""Dice, hits and firing order: whether the throws of a battle account for its losses."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from vassal_umpire.api import Case, Fact, Finding
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.bouts import Battle, Bout, Fighter, bouts
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.contests import Contests, Terms
from vassal_umpire.plugins.sturm.firepower import firepower
from vassal_umpire.plugins.sturm.seasons import GameTurn
from vassal_umpire.plugins.sturm.units import finding_on
from vassal_umpire.plugins.sturm.volleys import TooManyReadings

_LATER_RULE = Fact(
    "players", "whether a card, aircraft, the weather or a slip explains the dice", "accept the finding if so"
)
_SECTIONS = {"artillery-strike": ("3.20",), "security-attack": ("3.19",), "firing-order": ("3.5",)}
_THROWS_LISTED = 40
_THROWS_SCORED = 8  # one by one; more are scored together


def check(case: Case) -> Iterator[Finding]:
    strikes: dict[GameTurn, set[str]] = {}
    for bout in case.shared(bouts):
        contests = Contests(case, bout)
        when = f"step {bout.throws[0].step.number}"
        if any(throw.roll.number > len(throw.roll.dice) for throw in bout.throws):
            case.coverage.could_not_check("Hits, where the module's dice button reports only the total.")
        elif not contests.battles:
            case.coverage.could_not_check("Dice that were rolled while no battle was to be seen on the map.")
        else:
            turn = bout.throws[0].phase.turn
            spent = strikes.setdefault(turn, set()) if turn.season else set()
            try:
                verdict = _judge(case, bout, contests, spent)
            except TooManyReadings:
                case.coverage.could_not_check(f"The dice from {when} on: they can be shared out in too many ways.")
                verdict = _judge_roughly(contests)
            else:
                _cover(case, bout, contests)
            if verdict.rule:
                yield _finding(case, bout, contests, verdict)


def _cover(case: Case, bout: Bout, contests: Contests) -> None:
    exact = [battle for battle in contests.battles if contests.is_exact(battle)]
    case.coverage.checked["battle"] += len(exact)
    if len(exact) < len(contests.battles) or bout.off_map:
        case.coverage.could_not_check(
            "Firing order and hits not taken, in battles with an assault, three sides, or blocks that "
            "are hidden, lifted to a box or of unknown strength."
        )


def _judge(case: Case, bout: Bout, contests: Contests, spent: set[str]) -> Verdict:
    """Adds to `spent` each shock block without whose strike the dice make no sense."""
    terms = Terms(strikes_spent=tuple(spent))
    where = listing(battle.place for battle in _at_issue(contests))
    verdict = LEGAL
    if not contests.hold(terms):
        terms = terms._replace(all_fire=False)
        if not contests.hold(terms):
            return _fault(contests, terms, _owing(case, bout, contests), where)
        # By e-mail, the other player may roll his own dice.
        verdict = Verdict("combat-dice", f"Some blocks in {where} have not fired.", owed=True)
    shock = {each.unit.id for each in _fighters(contests) if each.unit.block and each.unit.block.type == "shock"}
    spent |= {id for id in shock - spent if not contests.hold(terms._replace(strikes_spent={*spent, id}))}
    return verdict


def _judge_roughly(contests: Contests) -> Verdict:
    with suppress(TooManyReadings):
        if not contests.hold(Terms(die_by_die=False)):
            where = listing(battle.place for battle in _at_issue(contests))
            message = f"The dice rolled for {where} cannot give the losses that were taken."
            return Verdict("combat-hits", message, missing=(_LATER_RULE,))
    return LEGAL


def _fault(contests: Contests, terms: Terms, owing: Collection[str], where: str) -> Verdict:
    if owing and contests.hold(terms._replace(owing=owing)):
        return Verdict("combat-hits", f"Hits are still to be taken in {where}.", owed=True)
    waivers = [(terms._replace(strikes_spent=()), "artillery-strike", "need a shock block's second strike this season")]
    if any(each.unit.block and each.unit.block.type == "security" for each in _fighters(contests)):
        waivers += [
            (terms._replace(security_waits=False), "security-attack", "need a security block to attack at once")
        ]
    waivers += [
        (terms._replace(hits_count=False), "combat-hits", "do not, in firing order, give the losses that were taken"),
        (terms._replace(in_order=False), "firing-order", "fit only if blocks fired out of turn"),
    ]
    with suppress(TooManyReadings):  # the dice are known not to fit; only the reason is not
        for waived, rule, fault in waivers:
            if waived != terms and contests.hold(waived):
                return Verdict(rule, f"The dice rolled for {where} {fault}.", missing=(_LATER_RULE,))
    message = f"The dice rolled for {where} do not fit the blocks there: a die for each step, in firing order."
    return Verdict("combat-dice", message, missing=(_LATER_RULE,))


def _fighters(contests: Contests) -> list[Fighter]:
    return [fighter for battle in contests.battles for fighter in battle.fighters]


def _at_issue(contests: Contests) -> list[Battle]:
    """Those with losses first."""
    return sorted(contests.battles, key=lambda battle: not any(each.surely_lost for each in battle.fighters))


def _owing(case: Case, bout: Bout, contests: Contests) -> Collection[str]:
    """Any block while the phase goes on. After it, those among which the other player has yet to choose."""
    phases = case.shared(Campaign).phases
    last = bout.throws[-1].phase
    later = phases[phases.index(last) + 1 :]
    if not later:
        # One that was turned down and up again is not still waiting to take its hit.
        return {fighter.unit.id for fighter in _fighters(contests) if not fighter.regained}
    if any(phase.moves and not phase.shares_player_turn(last) for phase in later):
        return ()
    theirs = ([each.unit.id for each in battle.fighters if last.is_foreign(each.unit)] for battle in contests.battles)
    return {id for ids in theirs if len(ids) > 1 for id in ids}


def _finding(case: Case, bout: Bout, contests: Contests, verdict: Verdict) -> Finding:
    board = case.shared(Campaign).board
    throws = listing(("-".join(map(str, throw.roll.dice)) for throw in bout.throws), _THROWS_LISTED)
    working = [f"thrown: {throws}"]
    if verdict.rule == "combat-hits":
        working += _scores(board, bout, contests.battles)
    sections = list(_SECTIONS.get(verdict.rule, ("3.3", "3.5")))
    for battle in _at_issue(contests):
        terrain = board[battle.place].terrain
        working += sorted(_account(battle, fighter, terrain) for fighter in battle.fighters if fighter.unit.block)
        if verdict.rule == "combat-hits":
            working.append(_toll(battle))
        effects = charts.TERRAIN.get(terrain or "")
        if effects and (effects.firepower or effects.double_defence):
            sections.append(effects.section)
        if effects and effects.double_defence:
            whom = "a defender in its home territory" if terrain == "fortress" else "a defender"
            working.append(f"{battle.place}, {terrain}: {whom} loses a step for every two hits")
    units = [fighter.unit for battle in _at_issue(contests) for fighter in battle.fighters]
    citation = charts.cite(*dict.fromkeys(sections))
    return finding_on(units, verdict._replace(working=tuple(working)), bout.throws[-1].step, citation)


def _scores(board: Board, bout: Bout, battles: Sequence[Battle]) -> Iterator[str]:
    """A log does not say whose a throw is, so its hits are counted for each firepower in the battles."""
    blocks = [(each.unit.block, board[battle.place].terrain) for battle in battles for each in battle.fighters]
    powers = sorted({firepower(block, terrain) or 0 for block, terrain in blocks if block} - {0}, reverse=True)
    throws = [("-".join(map(str, throw.roll.dice)), throw.faces) for throw in bout.throws]
    if len(throws) > _THROWS_SCORED:
        throws = [("all the dice", [face for _, faces in throws for face in faces])]
    for name, faces in throws if powers else ():
        hits = (f"{count(sum(face <= power for face in faces), 'hit')} at firepower {power}" for power in powers)
        yield f"{name}: {', or '.join(hits)}"


def _toll(battle: Battle) -> str:
    lost: dict[str, int] = {}
    for fighter in battle.fighters:
        if fighter.unit.block:
            whose = fighter.unit.side or fighter.unit.nation or "side not known"
            lost[whose] = lost.get(whose, 0) + fighter.surely_lost
    tolls = ", ".join(f"{whose} {steps}" for whose, steps in sorted(lost.items()))
    return f"{battle.place}, steps seen to be lost: {tolls or 'none'}"


def _account(battle: Battle, fighter: Fighter, terrain: str | None) -> str:
    block = fighter.unit.block
    assert block
    power = firepower(block, terrain)
    dice = "steps not known" if fighter.steps is None else count(fighter.steps, "die", "dice")
    hitting = "" if power is None else f", hitting on {power} or less"
    lost = count(fighter.surely_lost, "step") + (" or more" if len(fighter.left) > 1 else "")
    fate = "was eliminated" if fighter.left[-1] == 0 else f"lost {lost}"
    if fighter.regained and fighter.left[-1] and len(fighter.left) == 1:
        fate = f"lost {count(fighter.surely_lost + fighter.regained, 'step')} and regained {fighter.regained}"
    return f"{battle.place}, {block.quality or 'quality not known'}: {block.name}, {dice}{hitting}; it {fate}"
