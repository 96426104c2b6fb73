"""The Ops that a side says it used in a season, against its HQ and natural resources."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Place, Step
from vassal_umpire.plugins.sturm.board import Board, unknown
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.history import History, Scene
from vassal_umpire.plugins.sturm.timeline import chat
from vassal_umpire.plugins.sturm.vocabulary import SIDES, words

_SPENT = re.compile(
    r"\b(?:spen[dt]|us(?:e|ed|ing)|play(?:ed)?)(?:s|ing)? (\d{1,3}) ops?\b|\b(\d{1,3}) ops? (?:used|spent)\b"
)
_NOT_DONE = re.compile(r"\b(?:if|not|t|could|would|might|should|will|ll|you|last|next)\b")
_SEPARATE = Fact("players", "whether these Ops were all separate, and in one season", "accept the finding if not")


class Claim(NamedTuple):
    side: str
    ops: int
    step: Step | None
    total: bool  # a marker shows the season's figure; the chat may give it in parts


def check(case: Case) -> Iterator[Finding]:
    history = case.shared(History)
    for date, group in groupby(history.scenes, lambda scene: scene.phase.turn.date):
        season = list(group)
        claims = [claim for scene in season for claim in _claims(case, scene)]
        so_far = history.scenes[: history.scenes.index(season[-1]) + 1]
        for side in dict.fromkeys(claim.side for claim in claims):
            if all(history.board[p].resources is None and history.board[p].hq is None for p in history.board.places):
                case.coverage.could_not_check("The Ops limit: the sturm.territories table gives no hq or resources.")
                return
            case.coverage.checked["Ops total"] += 1
            yield from _judge(history.board, so_far, season, date, [claim for claim in claims if claim.side == side])
    if not case.coverage.checked.get("Ops total"):
        case.coverage.could_not_check("The Ops limit: no marker or chat line, such as 'Axis spends 3 Ops', gives Ops.")


def _claims(case: Case, scene: Scene) -> Iterator[Claim]:
    for step in scene.phase.steps:
        for text in map(words, chat(step)):
            spent = _SPENT.search(text)
            if spent is None or _NOT_DONE.search(text[: spent.end()]):
                continue
            if side := SIDES.first(text[: spent.start()]) or scene.phase.turn.side:
                yield Claim(side, int(spent[1] or spent[2]), step, False)
    for piece in scene.closing.values():
        face, earlier = piece.face, scene.opening.get(piece.id)
        touched = not case.play.steps or earlier is None or (earlier.face, earlier.place) != (face, piece.place)
        if face and touched and "ops" in words(face.name).split() and "card" not in words(face.name):
            shown = re.fullmatch(r"\D*(\d{1,3})", face.properties.get("Ops") or piece.spot.location or "")
            if shown and (side := SIDES.first(face.name)):
                yield Claim(side, int(shown[1]), scene.last, True)


def _share(board: Board, so_far: Sequence[Scene], season: Sequence[Scene], place: Place, side: str) -> tuple[int, int]:
    """What a territory gives a side as far as the files show, and the most that it could give."""
    territory = board[place]
    statuses = [scene.status.get(board.nation(place) or "") for scene in season]
    owned = any(status and status.side == side for status in statuses)
    # An HQ is devastated by conquest, and works again only for its own nation.
    own_hq = any(not s or s.state == "at war" or (s.side == side and s.state != "conquered") for s in statuses)
    worth = (territory.resources or 0) + (territory.hq or 0) * own_hq
    moments = [units.get(place, []) for scene in season for units in (scene.before, scene.after)]
    if all(
        units and all(u.side not in (None, side) for u in units) and any(u.fights for u in units) for units in moments
    ):
        return 0, 0
    if any(unit.side == side for scene in so_far for unit in scene.seen.get(place, {}).values()):
        return worth, worth
    if territory.control:
        # It may have been taken by a block that passed through.
        nearby = [board.around(place), *board.overland(board.around(place))]
        near = any(unit.side in (None, side) for scene in so_far for p in nearby for unit in scene.present(p))
        return worth * (territory.control == side), worth * (territory.control == side or near)
    shut = all(status and status.closed_to(side) for status in statuses)
    return worth * owned, worth * (not shut)


def _judge(
    board: Board, so_far: Sequence[Scene], season: Sequence[Scene], date: str, claims: Sequence[Claim]
) -> Iterator[Finding]:
    side = claims[0].side
    shares = {p: _share(board, so_far, season, p, side) for p in board.places if board[p].hq or board[p].resources}
    limit, most = (sum(share[index] for share in shares.values()) for index in (0, 1))
    largest = max(claim.ops for claim in claims)
    used = max(largest, sum(claim.ops for claim in claims if not claim.total))
    if used <= limit:
        return
    missing = [_SEPARATE] if largest < used and largest <= most else []
    if used <= most:
        missing += [unknown("control", place) for place, (shown, possible) in shares.items() if possible > shown]
    for column in ("hq", "resources"):
        missing += [unknown(column, p) for p in board.territories if getattr(board[p], column) is None][:5]
    message = f"The {side} claim {used} Ops{f' in {date}' if date else ''}, but their resources allow {limit}."
    parts = " + ".join(f"{place} {shown}" for place, (shown, _) in shares.items() if shown)
    yield Finding(
        "ops-limit",
        "doubtful" if missing else "illegal",
        message,
        at=claims[-1].step,
        citation=cite("1.42", "1.43"),
        working=(f"{parts or 'none'} = {limit}, if all are supplied and none is devastated",),
        missing=tuple(missing),
        key=f"{side} {date}",
    )
