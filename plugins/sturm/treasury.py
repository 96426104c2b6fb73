"""What a side's builds cost in a season, against its income and what it says it paid."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Step
from vassal_umpire.core.verdict import Bounds, Verdict
from vassal_umpire.core.words import count
from vassal_umpire.plugins.sturm.board import unknown
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.holdings import Holdings
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.production import Build, builds
from vassal_umpire.plugins.sturm.timeline import is_only_a_subject, sentences
from vassal_umpire.plugins.sturm.vocabulary import NATIONS, NOT_DONE, SIDES, words

_AMOUNT = r"(?: (?:is|of|a|total))* (\d{1,3}) mpps?\b"
_PAID = re.compile(rf"\b(?:spen[dt]s?|spending|pa(?:ys?|id|ying)|costs?|for){_AMOUNT}")
_COLLECTED = re.compile(rf"\b(?:collect(?:s|ed|ing)?|income){_AMOUNT}")
_SAVINGS = Fact("players", "whether savings or a card paid the rest", "accept the finding if so")
_ALL_TOLD = Fact("players", "whether that was all that was paid", "give the whole sum in the chat")
_TAKEN = Fact("players", "whether that much was really collected", "give the right sum in the chat")
_BLANKS_ASKED_FOR = 5


class _Sum(NamedTuple):
    mpp: int
    step: Step
    is_plain: bool  # nothing in its clause leads up to it, as 'I wish' would


def check(case: Case) -> Iterator[Finding]:
    campaign = case.shared(Campaign)
    so_far: list[Phase] = []
    for _, phases in groupby(campaign.phases, lambda phase: phase.turn):
        season = list(phases)
        so_far += season
        made = [build for phase in season if phase.may_produce for build in case.shared(builds)[phase]]
        if any(build.unit.block is None or build.unit.block.cost is None for build in made):
            case.coverage.could_not_check("The cost of hidden blocks, and of those with no cost in sturm.blocks.")
        for side in SIDES.names:
            own = [build for build in made if build.unit.side == side and _cost(build)]
            collected = [each for each in _sums(_COLLECTED, season, side) if each.is_plain]
            if own or collected:
                case.coverage.checked["budget"] += 1
                income = Holdings(campaign.board, so_far, season, side).income()
                yield from _judge(case, season, side, own, collected, income)


def _cost(build: Build) -> int:
    block = build.unit.block
    return build.steps * block.cost if block and block.cost else 0


def _sums(pattern: re.Pattern[str], season: Sequence[Phase], side: str) -> list[_Sum]:
    found = []
    for phase in season:
        said = [(step, sentence) for step in phase.steps for sentence in sentences(step)]
        for step, sentence in said:
            text = words(sentence)
            for told in pattern.finditer(text):
                lead = text[: told.start()]
                status = phase.status_of(NATIONS.first(lead))
                whose = SIDES.first(lead) or (status.side if status else phase.side)
                if whose == side and not NOT_DONE.search(lead):
                    clauses = (words(clause).partition(told[0]) for clause in (sentence, *re.split("[,:]", sentence)))
                    is_plain = any(sum_ and is_only_a_subject(before) for before, sum_, _ in clauses)
                    found.append(_Sum(int(told[1]), step, is_plain))
    return found


def _judge(
    case: Case,
    season: Sequence[Phase],
    side: str,
    made: Sequence[Build],
    collected: Sequence[_Sum],
    income: Sequence[Bounds],
) -> Iterator[Finding]:
    board = case.shared(Campaign).board
    blanks = [unknown("production", place) for place in board.territories if board[place].production is None]
    most, cost = int(sum(share.high for share in income)), sum(map(_cost, made))
    earned = " + ".join(f"{share.name} {share.high}" for share in income if share.high) or "none"
    earnings = f"income at most: {earned} = {most}"
    bill = [f"{build.unit.name}: {count(build.steps, 'step')}, {_cost(build)} MPP" for build in made]
    key, paid = f"{side} {season[0].turn}", _sums(_PAID, season, side)
    if blanks and not any(board[place].production for place in board.territories):
        case.coverage.could_not_check("Income: the sturm.territories table gives no production values.")
    elif collected and collected[-1].mpp > most:  # a later figure corrects an earlier one
        message = f"The {side} collect {collected[-1].mpp} MPP, but their uncontested territories give {most} at most."
        verdict = Verdict("income-limit", message, (earnings,), tuple(blanks[:_BLANKS_ASKED_FOR]))
        if cost <= most:  # nothing that was built needs the money, so there is only talk
            verdict = verdict.doubted(_TAKEN)
        step = collected[-1].step
        yield verdict.finding(None, step, citation=cite("1.41"), key=key)._replace(testimony=(step,))
    elif cost > most:
        message = f"The {side} built steps for {cost} MPP, but a season's income is {most} at most."
        verdict = Verdict("production-cost", message, (*bill, earnings), (_SAVINGS, *blanks[:_BLANKS_ASKED_FOR]))
        yield verdict.finding(None, made[-1].step, citation=cite("1.41", "3.4"), key=key)
        return
    if paid and cost > (total := sum(each.mpp for each in paid)):
        message = f"The {side} built steps for {cost} MPP, but say that they paid {total}."
        finding = Verdict("production-cost", message, tuple(bill), (_ALL_TOLD,)).finding(
            None, made[-1].step, citation=cite("3.4"), key=key
        )
        yield finding._replace(testimony=tuple(each.step for each in paid))
