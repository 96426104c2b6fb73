"""Each nation's political status, from the players' table, the chat and invasions."""

import re
from collections import deque
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from vassal_umpire.api import Case, Row, Step
from vassal_umpire.plugins.sturm import charts, vocabulary
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.seasons import GameTurn, turn_named
from vassal_umpire.plugins.sturm.tables import rows_of
from vassal_umpire.plugins.sturm.timeline import sentences
from vassal_umpire.plugins.sturm.vocabulary import SIDES, Vocabulary, nation_named, words

_STANCES = Vocabulary(("aligned,joins,joined,aligns", "inclined,inclines", "conquered", "neutral"))
_HOSTILE = re.compile(r"\b(?:declar\w+ (?:of )?war|dow|violat\w+|invad\w+|surprise attack)\b(?P<victims>.*)")
# Talk of a war that is not being begun.
_MUSING = re.compile(r"\b(?:if|not|no|t|never|could|would|might|may|maybe|should|next|later|tempt\w+|think\w*)\b")
_FROM_THE_START = 0  # before any turn's number


class Stance(StrEnum):
    ALIGNED = "aligned"
    INCLINED = "inclined"
    CONQUERED = "conquered"
    NEUTRAL = "neutral"
    AT_WAR = "at war"  # it was attacked, and its new side is not known


class Status(NamedTuple):
    stance: Stance
    side: str | None = None
    attacker: str | None = None

    @property
    def passive(self) -> bool:
        return self.stance in (Stance.NEUTRAL, Stance.INCLINED)

    def closed_to(self, side: str | None) -> bool:
        return self.stance is Stance.NEUTRAL or (self.stance is Stance.INCLINED and side not in (None, self.side))

    def __str__(self) -> str:
        return f"inclined to the {self.side}" if self.stance is Stance.INCLINED else self.stance.value


class StatusChange(NamedTuple):
    """A nation's new status, as the chat gives it."""

    nation: str
    was: Status | None
    now: Status
    step: Step


class _Listed(NamedTuple):
    """A row of the players' table."""

    from_turn: int
    nation: str
    status: Status


# Told by its identity from a neutrality that the players state, which does not lapse.
_NEUTRAL_IN_1939 = Status(Stance.NEUTRAL)


class Politics:
    """Follows the game phase by phase. A nation that is missing from the statuses has an unknown status."""

    def __init__(self, case: Case, board: Board) -> None:
        self._status = {nation: Status(Stance.ALIGNED, side) for nation, side in charts.ALIGNED_IN_1939.items()}
        rows = rows_of(case.table("sturm.nations"), ("nation", "status"), ("side", "from"))
        self._pending = deque(sorted(map(_read, rows), key=lambda listed: listed.from_turn))
        in_tables = {listed.nation for listed in self._pending} | {board[place].nation for place in board.places}
        self.nations = Vocabulary([*filter(None, in_tables), *vocabulary.NATION_SPELLINGS])
        self.changes: list[StatusChange] = []
        self._new_status = re.compile(
            rf"(?P<nation>{self.nations.pattern}) (?:is |has |now )*(?P<stance>{_STANCES.pattern})"
            rf"(?: (?:with|to|towards|by|the))*(?: (?P<side>{SIDES.pattern}))?"
        )

    def begin(self, turn: GameTurn, side: str | None, steps: Iterable[Step]) -> dict[str, Status]:
        """The statuses for a phase. All its chat counts, since players announce a change before or after they act."""
        self._follow_calendar(turn)
        for step in steps:
            for sentence in sentences(step):
                self._hear(words(sentence), side, step)
        return dict(self._status)

    def invade(self, nation: str, attacker: str | None) -> None:
        self._status[nation] = Status(Stance.AT_WAR, attacker=attacker)

    def _follow_calendar(self, turn: GameTurn) -> None:
        while self._pending and self._pending[0].from_turn <= (turn.number or _FROM_THE_START):
            listed = self._pending.popleft()
            self._status[listed.nation] = listed.status
        if turn.year == charts.FIRST_YEAR:
            self._status.setdefault("USA", _NEUTRAL_IN_1939)
        elif self._status.get("USA") is _NEUTRAL_IN_1939:
            del self._status["USA"]
        if turn.number is None:
            for listed in self._pending:  # its status turns on a date that is not known
                self._status.pop(listed.nation, None)

    def _hear(self, text: str, phasing: str | None, step: Step) -> None:
        told = self._new_status.fullmatch(text)
        if told and (nation := self.nations.named(told["nation"])):
            stance, side = Stance(_STANCES.named(told["stance"]) or ""), SIDES.named(told["side"] or "")
            status = Status(stance if side or stance is Stance.NEUTRAL else Stance.AT_WAR, side)
            self._change(nation, status, step)
        elif (hostile := _HOSTILE.search(text)) and not _MUSING.search(text[: hostile.start()]):
            for victim in self.nations.within(hostile["victims"]):
                if victim in self._status and self._status[victim].passive:
                    attacker = self._side_in(text[: hostile.start()]) or phasing
                    self._change(victim, Status(Stance.AT_WAR, attacker=attacker), step)

    def _side_in(self, text: str) -> str | None:
        status = self._status.get(self.nations.first(text) or "")
        return SIDES.first(text) or (status.side if status else None)

    def _change(self, nation: str, status: Status, step: Step) -> None:
        self.changes.append(StatusChange(nation, self._status.get(nation), status, step))
        self._status[nation] = status


def _read(row: Row) -> _Listed:
    nation, stance, side = nation_named(row.get("nation")), _STANCES.cell(row, "status"), SIDES.cell(row, "side")
    if nation is None or stance is None:
        raise row.error("a row needs a nation and its status: aligned, inclined, conquered or neutral")
    if stance == Stance.NEUTRAL:
        side = None
    elif side is None:
        raise row.error(f"{nation} is {stance}, so it needs a side: Axis, Allies or Soviets")
    return _Listed(_from_turn(row), nation, Status(Stance(stance), side))


def _from_turn(row: Row) -> int:
    text = row.get("from")
    if not text:
        return _FROM_THE_START
    turn = turn_named(text)
    if turn is None or turn.number is None:
        raise row.error(f"'{text}' under from must be a season and a year, such as Summer 1940")
    return turn.number
