"""The combat results table: the player's own, or the one that the game ships with."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Table, UmpireError
from vassal_umpire.core.tables import date_hint, read_number
from vassal_umpire.core.words import figure, fold
from vassal_umpire.plugins.hexgame.game import hexgame, setup
from vassal_umpire.plugins.hexgame.gamefile.codes import ResultCodes
from vassal_umpire.plugins.hexgame.gamefile.schema import Combat

_SLACK = 1e-9
_LONGEST_LABEL = 12
# A spreadsheet takes 2:1 for a time, and gives it back as 2:01, 02:01:00 or 2:01:00 AM.
_RATIO = re.compile(r"(\d+(?:[.,]\d+)?) ?(?::|-|to|/) ?(\d+(?:[.,]\d+)?)(?::00)?(?: ?[ap]m)? ?(?:\+|or (?:more|less))?")
_AROUND_A_ROLL = re.compile(r"^[<>=\u2264\u2265]+|\+$| or \w+$")


class CombatTable(NamedTuple):
    columns: Sequence[float]  # rising
    rows: Sequence[int]  # rising
    cells: Mapping[tuple[float, int], str]  # blank ones are left out
    dice: int = 1
    below: str = ""  # the result of odds that are off the table

    def column(self, ratio: float, shift: int = 0) -> float:
        """Odds round down, and stop at the last column before any shift. 0 is off the table."""
        index = bisect_right(self.columns, ratio + _SLACK) - 1 + shift
        return self.columns[index] if index >= 0 else 0

    def result(self, column: float, roll: int) -> str | None:
        if not column:
            return self.below or None
        return self.cells.get((column, max(self.rows[0], min(self.rows[-1], roll))))


def odds_name(ratio: float) -> str:
    if not ratio:
        return "nothing"
    if ratio > 1000:
        return "12:1"  # against a defence of nothing
    return f"{round(ratio, 2):g}:1" if ratio >= 1 else f"1:{figure(round(1 / ratio, 2))}"


def shipped_table(case: Case) -> CombatTable:
    file = setup(case).file
    table = file.table(file.rules.combat.table)
    shipped = read_combat_table(table, file.rules.combat) if table else CombatTable((1,), (1,), {})
    return case.decide("hexgame_shipped_table", shipped)


def combat_table(case: Case) -> CombatTable:
    game, own = hexgame(case), case.table("crt", "crt.csv")
    table = read_combat_table(own, game.rules.combat) if own else case.shared(shipped_table)
    return game.house_rules("combat_table", table)._replace(below=game.rules.combat.below_table)


def read_combat_table(table: Table, rules: Combat) -> CombatTable:
    start = next((i for i, (_, cells) in enumerate(table.lines) if sum(map(bool, map(read_ratio, cells))) > 1), None)
    if start is None:
        raise UmpireError(f"{table.path}: no row names the odds. It needs a row such as: die,1:2,1:1,2:1,3:1")
    line, header = table.lines[start]
    margin, columns = _columns(header, f"{table.path}, row {line}")
    codes = ResultCodes(rules)
    cells: dict[tuple[float, int], str] = {}
    rows: list[int] = []
    for line, row in table.lines[start + 1 :]:
        if _is_a_note(row):
            continue
        where = f"{table.path}, row {line}"
        rows.append(_roll(row[margin] if margin < len(row) else "", rows, where))
        for index, text in enumerate(row):
            if text.strip() and index in columns:
                result = codes.tidy(text.replace(" ", ""))
                if result is None:
                    known = " ".join(rules.results)
                    raise UmpireError(f"{where}: '{text}' under {header[index]} is not one of {known}")
                cells[columns[index], rows[-1]] = result
    if not rows:
        raise UmpireError(f"{table.path}: it has no rows of results")
    return CombatTable(sorted(columns.values()), sorted(rows), cells, _dice(header[margin], rows), rules.below_table)


def _is_a_note(row: Sequence[str]) -> bool:
    texts = [cell for cell in row if cell]
    return len(texts) == 1 and len(texts[0]) > _LONGEST_LABEL


def _roll(label: str, earlier: Sequence[int], where: str) -> int:
    roll = read_number(_AROUND_A_ROLL.sub("", label))
    if roll is None or roll % 1:
        raise UmpireError(f"{where}: '{label}' is not a die roll")
    if roll in earlier:
        raise UmpireError(f"{where}: '{label}' is there twice")
    return int(roll)


def _dice(heading: str, rows: Sequence[int]) -> int:
    says_two = re.search(r"2 ?d|two|dice", fold(heading))
    return 2 if max(rows) >= 12 or (says_two and max(rows) > 8) else 1


def _columns(header: Sequence[str], where: str) -> tuple[int, dict[int, float]]:
    """The index of the die rolls, and the odds at each other index. A column of remarks is passed over."""
    columns = {index: ratio for index, name in enumerate(header) if (ratio := read_ratio(name))}
    rolls = [index for index, name in enumerate(header) if re.search(r"\b(?:die|dice|roll|dr|\d?d6)\b", fold(name))]
    margin = rolls[0] if rolls else max(min(columns) - 1, 0)
    for index, name in enumerate(header):
        if list(columns.values()).count(columns.get(index, 0)) > 1:
            raise UmpireError(f"{where}: the column '{name}' is there twice")
        if index not in (*columns, *rolls) and (index or margin) and re.search(r"\d", name):
            raise UmpireError(f"{where}: the column '{name}' is not odds such as 3:1{date_hint(name)}")
    return margin, columns


def read_ratio(text: str) -> float | None:
    if re.fullmatch(r"0[.,]\d{5,}", text):  # a time, as a fraction of a day
        hours, minutes = divmod(round(float(text.replace(",", ".")) * 1440), 60)
        text = f"{hours}:{minutes}"
    match = _RATIO.fullmatch(text.lower())
    left, right = (read_number(match[1]), read_number(match[2])) if match else (None, None)
    return left / right if left and right else None
