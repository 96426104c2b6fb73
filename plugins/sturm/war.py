"""Declarations of war, surprise attacks and changes of side, as the chat gives them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Step
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.politics import Stance, StatusChange
from vassal_umpire.plugins.sturm.timeline import sentences
from vassal_umpire.plugins.sturm.vocabulary import SIDES, Vocabulary, words

_MEANT = Fact("players", "whether it was meant, and a card allows it", "accept the finding if so")
_FILLER = r"(?: (?:now|hereby|also|then|is|am|are|has|have|launch\w*|makes?|a))*"


class _Power(NamedTuple):
    """A side, or a nation and the side that it is aligned with."""

    name: str
    side: str | None

    @property
    def camp(self) -> str:
        return self.side or self.name


class _Declaration(NamedTuple):
    by: _Power
    on: _Power
    is_surprise: bool  # an attack, with no declaration
    step: Step


def check(case: Case) -> Iterator[Finding]:
    campaign = case.shared(Campaign)
    reader = _Reader(campaign.politics.nations)
    wars: set[frozenset[str]] = set()
    for phase in campaign.phases:
        for declaration in reader.declarations(phase):
            case.coverage.checked["declaration"] += 1
            if not (verdict := _judge(campaign, phase, declaration, wars)).is_legal:
                yield _finding(verdict, declaration.step, f"{declaration.by.name} {declaration.on.name}", "2.4")
            if not declaration.is_surprise:
                wars.add(frozenset((declaration.by.camp, declaration.on.camp)))
    for change in campaign.politics.changes:
        if fault := _fault(change) or _unearned_conquest(campaign, change):
            message, section = fault
            yield _finding(Verdict("political-status", message, missing=(_MEANT,)), change.step, change.nation, section)
        elif change.was != change.now:
            taken = f"{change.nation} is {_standing(change)} from step {change.step.number} of its file."
            case.coverage.sections.setdefault("Politics, on the word of the chat", []).append(taken)


def _finding(verdict: Verdict, step: Step, key: str, section: str) -> Finding:
    return verdict.finding(None, step, citation=charts.cite(section), key=key)._replace(testimony=(step,))


class _Reader:
    """Only a clause that says nothing else counts against its writer."""

    def __init__(self, nations: Vocabulary) -> None:
        self._nations = nations
        self._power = rf"(?:{nations.pattern}|{SIDES.pattern})"
        self._declaration = re.compile(
            rf"(?:(?:the )?(?P<by>{self._power})|i|we)?{_FILLER} ?"
            r"(?:declar\w+ (?:of )?war|dows?|(?P<surprise>surprise attacks?))(?: (?:on|against|upon|vs))?"
            rf"(?P<on>(?:(?: and)?(?: the)? {self._power})+)(?: now| too| as well| this (?:turn|season))?"
        )

    def declarations(self, phase: Phase) -> Iterator[_Declaration]:
        for step in phase.steps:
            for sentence in sentences(step):
                clauses = (sentence, *re.split(r"[,:(]| - ", sentence))
                told = next(filter(None, (self._declaration.fullmatch(words(clause)) for clause in clauses)), None)
                by = told and self._named(told["by"] or phase.side or "", phase)
                if told is None or by is None or "card" in words(sentence).split():
                    continue
                for name in re.findall(self._power, told["on"]):
                    if victim := self._named(name, phase):
                        yield _Declaration(by, victim, bool(told["surprise"]), step)

    def _named(self, name: str, phase: Phase) -> _Power | None:
        if side := SIDES.named(name):
            return _Power(side, side)
        nation = self._nations.named(name)
        status = phase.status_of(nation)
        return _Power(nation, status.side if status and not status.passive else None) if nation else None


def _judge(campaign: Campaign, phase: Phase, declaration: _Declaration, wars: set[frozenset[str]]) -> Verdict:
    by, on = declaration.by, declaration.on
    at_war = frozenset((by.camp, on.camp)) in wars
    # All of a phase's chat counts from its start, so a nation may be declared on and conquered in one phase.
    changed = any(each.nation == on.name and each.step in phase.steps for each in campaign.politics.changes)
    if by.side and by.side == on.side and not changed:
        message = f"The {by.side} declare war on {on.name}, which is on their own side."
    elif declaration.is_surprise and at_war:
        message = f"A surprise attack on {on.name} is announced after war was declared."
    elif by.side and phase.side not in (None, by.side) and not (at_war or _is_attacked(campaign, phase, declaration)):
        message = f"The {by.side} declare war on {on.name} in the {phase.side} turn, and have not been attacked by it."
    else:
        return LEGAL
    return Verdict("war-declaration", message, missing=(_MEANT,))


def _is_attacked(campaign: Campaign, phase: Phase, declaration: _Declaration) -> bool:
    """Whether the side whose turn it is may have begun the war, which is then declared on it by itself."""
    if declaration.on.side != phase.side:
        return False
    turn = [each for each in campaign.phases if each.shares_player_turn(phase)]
    moved = [(each, move.unit) for each in turn for move in each.moves]
    for each, unit in moved:
        status = each.status_of(campaign.board.nation(unit.place))
        if each.is_contested(unit.place, unit) or status is None or status.side != phase.side:
            return True
    return any(each.has_dice for each in turn)


def _standing(change: StatusChange) -> str:
    now = change.now
    link = {Stance.ALIGNED: "with", Stance.CONQUERED: "by"}.get(now.stance)
    return f"{now} {link} the {now.side}" if link else str(now)


def _unearned_conquest(campaign: Campaign, change: StatusChange) -> tuple[str, str] | None:
    """The text asks only for a military defeat, so it is enough that an enemy has reached its land or its army."""
    nation, was, now = change.nation, change.was, change.now
    lost_its_side = now.stance is Stance.AT_WAR and was is not None and was.stance is Stance.ALIGNED
    if not (now.stance is Stance.CONQUERED or lost_its_side) or (was and was.stance is Stance.CONQUERED):
        return None
    told_in = next(index for index, phase in enumerate(campaign.phases) if change.step in phase.steps)
    friends = (None, nation, was.side if was else None)
    has_army = False
    for phase in campaign.phases[: told_in + 1]:
        for place, seen in phase.seen.items():
            units, is_home = seen.values(), campaign.board.nation(place) == nation
            army = [unit for unit in units if unit.nation == nation or (is_home and not unit.block)]
            if (is_home or army) and any(unit.nation != nation and unit.side not in friends for unit in units):
                return None
            has_army = has_army or bool(army)
    message = f"{nation} is said to have fallen or left its side, but no enemy has reached its land or its army."
    return (message, "2.12") if has_army else None


def _fault(change: StatusChange) -> tuple[str, str] | None:
    """The message and the section. Liberation is not in the text, so it is taken on trust."""
    was, now = change.was, change.now
    if was is None or now.stance in (Stance.CONQUERED, Stance.AT_WAR):
        return None
    said = f"{change.nation} is said to be {_standing(change)}"
    if now.side and now.side == (was.side if was.stance is Stance.CONQUERED else was.attacker):
        return f"{said}, but a nation never joins the side that attacked it.", "2.4"
    if was.stance is Stance.ALIGNED and was.side != now.side:
        section = "2.2" if change.nation in charts.ALIGNED_IN_1939 else "2.11"
        return f"{said}, but it is aligned with the {was.side} and has not been conquered.", section
    return None
