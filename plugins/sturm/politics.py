"""Each nation's political status, from the players' table, the chat and invasions."""

import re
from typing import NamedTuple

from vassal_umpire.api import Case, Row
from vassal_umpire.plugins.sturm import charts, vocabulary
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.tables import rows_of
from vassal_umpire.plugins.sturm.timeline import Phase, Turn, chat
from vassal_umpire.plugins.sturm.vocabulary import SIDES, Vocabulary, nation_named, words

_STATES = Vocabulary(("aligned,joins,joined,aligns", "inclined,inclines", "conquered", "neutral"))
_HOSTILE = re.compile(r"\b(?:declar\w+ (?:of )?war|dow|violat\w+|invad\w+|surprise attack)\b(.*)")


class Status(NamedTuple):
    state: str  # aligned, inclined, conquered or neutral; 'at war' when attacked, and its new side is not known
    side: str | None = None
    attacker: str | None = None

    @property
    def passive(self) -> bool:
        return self.state in ("neutral", "inclined")

    def closed_to(self, side: str | None) -> bool:
        return self.state == "neutral" or (self.state == "inclined" and side not in (None, self.side))

    def __str__(self) -> str:
        return f"inclined to the {self.side}" if self.state == "inclined" else self.state


_NEUTRAL_IN_1939 = Status("neutral")


class Politics:
    """Follows the game phase by phase. A nation that is missing from `status` has an unknown status."""

    def __init__(self, case: Case, board: Board) -> None:
        self.status = {nation: Status("aligned", side) for nation, side in charts.ALIGNED_IN_1939.items()}
        table = case.table("sturm.nations")
        rows = rows_of(table, ("nation", "status"), ("side", "from"))
        self._pending = sorted(map(_read, rows), key=lambda change: change[0])
        invented = {nation for _, nation, _ in self._pending} | {board[place].nation for place in board.places}
        self._nations = Vocabulary([*filter(None, invented), *vocabulary.NATION_SPELLINGS])

    def begin(self, phase: Phase) -> dict[str, Status]:
        """The statuses for a phase. Players announce a change before or after they act on it."""
        turn = phase.turn
        while self._pending and (not self._pending[0][0] or self._pending[0][0] <= _rank(turn)):
            _, nation, status = self._pending.pop(0)
            self.status[nation] = status
        if turn.year == 1939:
            self.status.setdefault("USA", _NEUTRAL_IN_1939)
        elif self.status.get("USA") is _NEUTRAL_IN_1939:
            del self.status["USA"]
        if not _rank(turn):
            for _, nation, _ in self._pending:  # its status turns on a date that is not known
                self.status.pop(nation, None)
        for step in phase.steps:
            for text in chat(step):
                self._hear(words(text), turn.side)
        return dict(self.status)

    def invade(self, nation: str, attacker: str | None) -> None:
        self.status[nation] = Status("at war", attacker=attacker)

    def _hear(self, text: str, phasing: str | None) -> None:
        told = re.fullmatch(
            rf"({self._nations.pattern}) (?:is |has |now )*({_STATES.pattern})"
            rf"(?: (?:with|to|towards|by|the))*(?: ({SIDES.pattern}))?",
            text,
        )
        if told and (nation := self._nations.named(told[1])) and (state := _STATES.named(told[2])):
            side = SIDES.named(told[3] or "")
            self.status[nation] = Status(state if side or state == "neutral" else "at war", side)
        elif hostile := _HOSTILE.search(text):
            for victim in self._nations.within(hostile[1]):
                if victim in self.status and self.status[victim].passive:
                    attacker = SIDES.first(text[: hostile.start()]) or phasing
                    self.status[victim] = Status("at war", attacker=attacker)


def _rank(turn: Turn) -> int:
    """Seasons in order of play; 0 for no date."""
    return turn.year * 4 + charts.SEASONS.index(turn.season) if turn.year and turn.season else 0


def _read(row: Row) -> tuple[int, str, Status]:
    nation, state, side = nation_named(row.get("nation")), _STATES.cell(row, "status"), SIDES.cell(row, "side")
    if nation is None or state is None:
        raise row.error("a row needs a nation and its status: aligned, inclined, conquered or neutral")
    if state != "neutral" and side is None:
        raise row.error(f"{nation} is {state}, so it needs a side: Axis, Allies or Soviets")
    start = _rank(Turn.read(row.get("from")))
    if row.get("from") and not start:
        raise row.error(f"'{row.get('from')}' under from must be a season and a year, such as Summer 1940")
    return start, nation, Status(state, None if state == "neutral" else side)
