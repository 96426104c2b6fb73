"""The Ops that a side says it used in a season, against its HQ and natural resources."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Piece, Step
from vassal_umpire.core.verdict import Bounds, Verdict, facts_of
from vassal_umpire.plugins.sturm.board import Board, unknown
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.holdings import Holdings
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.timeline import is_only_a_subject, statements
from vassal_umpire.plugins.sturm.vocabulary import NOT_DONE, SIDES, words

_SPENT = re.compile(
    r"\b(?:spen[dt]|us(?:e|ed|ing)|play(?:ed)?)(?:s|ing)? (\d{1,3}) ops?\b|\b(\d{1,3}) ops? (?:used|spent)\b"
)
_SEPARATE = Fact("players", "whether these Ops were all separate, and in one season", "accept the finding if not")
_MEANT = Fact("players", "whether these Ops were really spent", "accept the finding if not")
_BLANKS_ASKED_FOR = 5  # in each column of the table


class _Claim(NamedTuple):
    side: str
    ops: int
    step: Step | None
    is_total: bool  # a marker shows the season's figure; the chat may give it in parts
    is_plain: bool = True  # nothing leads up to it, as 'I wish' would


def check(case: Case) -> Iterator[Finding]:
    campaign = case.shared(Campaign)
    board = campaign.board
    has_resources = any(board[place].resources is not None or board[place].hq is not None for place in board.places)
    so_far: list[Phase] = []
    for _, phases in groupby(campaign.phases, lambda phase: phase.turn):
        season = list(phases)
        so_far += season
        for side, claims in _claims_by_side(case, season).items():
            if not has_resources:
                case.coverage.could_not_check("The Ops limit: the sturm.territories table gives no hq or resources.")
                return
            case.coverage.checked["Ops total"] += 1
            yield from _judge(board, season[0], claims, Holdings(board, so_far, season, side).ops())
    if not case.coverage.checked.get("Ops total"):
        case.coverage.could_not_check("The Ops limit: no marker or chat line, such as 'Axis spends 3 Ops', gives Ops.")


def _claims_by_side(case: Case, season: Sequence[Phase]) -> dict[str, list[_Claim]]:
    steps = [step for phase in season for step in phase.steps]
    claims: dict[str, list[_Claim]] = {}
    for phase in season:
        for claim in _in_chat(phase):
            earlier = claims.setdefault(claim.side, [])
            if replaced := _replaced_by(claim, earlier, steps):
                del earlier[-replaced:]
                case.coverage.could_not_check("Whether Ops that read as a correction or a total were further Ops.")
            earlier.append(claim)
    for claim in (claim for phase in season for claim in _on_markers(case, phase)):
        claims.setdefault(claim.side, []).append(claim)
    return claims


def _replaced_by(claim: _Claim, earlier: Sequence[_Claim], steps: Sequence[Step | None]) -> int:
    """How many of the latest figures it sums up or corrects."""
    if not earlier:
        return 0
    last, now = steps.index(earlier[-1].step), steps.index(claim.step)
    between = [step for step in steps[last + 1 : now] if step]
    play_follows = any(step.changes for step in steps[now + 1 :] if step)
    if claim.ops == sum(each.ops for each in earlier) and (len(earlier) > 1 or not play_follows):
        return len(earlier)
    # Second thoughts come with some remark, and before any block has used the Ops.
    has_remark = not claim.is_plain or any(text for step in between for text in statements(step))
    return int(has_remark and not any(step.changes for step in between))


def _in_chat(phase: Phase) -> Iterator[_Claim]:
    for step in phase.steps:
        for text in map(words, statements(step)):
            spent = _SPENT.search(text)
            if spent is None or NOT_DONE.search(text[: spent.end()]):
                continue
            lead = text[: spent.start()]
            if side := SIDES.first(lead) or phase.side:
                yield _Claim(side, int(spent[1] or spent[2]), step, is_total=False, is_plain=is_only_a_subject(lead))


def _on_markers(case: Case, phase: Phase) -> Iterator[_Claim]:
    """In a log, a marker that nobody touched may still show an earlier season's figure."""
    for piece in phase.closing.values():
        if (not case.play.steps or phase.changed(piece)) and (claim := _on_marker(piece, phase.last_step)):
            yield claim


def _on_marker(piece: Piece, step: Step | None) -> _Claim | None:
    if piece.face is None:
        return None
    name = words(piece.face.name)
    if "ops" not in name.split() or "card" in name:
        return None
    shown = re.fullmatch(r"\D*(\d{1,3})", piece.face.properties.get("Ops") or piece.spot.location or "")
    side = SIDES.first(name)
    return _Claim(side, int(shown[1]), step, is_total=True) if shown and side else None


def _judge(board: Board, phase: Phase, claims: Sequence[_Claim], shares: Sequence[Bounds]) -> Iterator[Finding]:
    limit, most = sum(share.low for share in shares), sum(share.high for share in shares)
    largest = max(claim.ops for claim in claims)
    used = max(largest, sum(claim.ops for claim in claims if not claim.is_total))
    if used <= limit:
        return
    side, date = claims[0].side, str(phase.turn)
    message = f"The {side} claim {used} Ops{f' in {date}' if date else ''}, but their resources allow {limit}."
    verdict = Verdict(
        "ops-limit", message, (f"{_sum_of(shares)} = {limit}, if all are supplied and none is devastated",)
    )
    if largest < used and largest <= most:
        verdict = verdict.doubted(_SEPARATE)
    if largest > most and not any(claim.is_plain and claim.ops > most for claim in claims):
        verdict = verdict.doubted(_MEANT)
    if used <= most:
        verdict = verdict.doubted(*facts_of(shares))
    verdict = verdict.doubted(*_blanks(board))
    finding = verdict.finding(None, claims[-1].step, citation=cite("1.42", "1.43"), key=f"{side} {date}")
    yield finding._replace(testimony=tuple(claim.step for claim in claims if claim.step and not claim.is_total))


def _sum_of(shares: Sequence[Bounds]) -> str:
    return " + ".join(f"{share.name} {share.low}" for share in shares if share.low) or "none"


def _blanks(board: Board) -> list[Fact]:
    hq = [unknown("hq", place) for place in board.territories if board[place].hq is None]
    resources = [unknown("resources", place) for place in board.territories if board[place].resources is None]
    return hq[:_BLANKS_ASKED_FOR] + resources[:_BLANKS_ASKED_FOR]
