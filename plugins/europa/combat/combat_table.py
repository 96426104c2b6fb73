"""The combat results table: the player's own, or the few cells that are known."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Table, UmpireError
from vassal_umpire.core.tables import date_hint, read_number
from vassal_umpire.core.words import figure, fold
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.europa.combat.chat import RESULTS

SLACK = 1e-9
# A spreadsheet takes 2:1 for a time, and gives it back as 2:01, 02:01:00 or 2:01:00 AM.
_RATIO = re.compile(r"(\d+(?:[.,]\d+)?) ?(?::|-|to|/) ?(\d+(?:[.,]\d+)?)(?::00)?(?: ?[ap]m)? ?(?:\+|or (?:more|less))?")


class CombatTable(NamedTuple):
    columns: Sequence[float]  # rising
    rows: Sequence[int]  # rising
    cells: Mapping[tuple[float, int], str]  # blank ones are left out
    dice: int = 1

    def column(self, ratio: float, shift: int = 0) -> float:
        """Odds round down, and stop at the last column before any shift. 0 is off the table: an automatic AE."""
        index = bisect_right(self.columns, ratio + SLACK) - 1 + shift
        return self.columns[index] if index >= 0 else 0

    def result(self, column: float, roll: int) -> str | None:
        return self.cells.get((column, max(self.rows[0], min(self.rows[-1], roll)))) if column else "AE"


def odds_name(ratio: float) -> str:
    if ratio > 1000:
        return "12:1"  # against a defence of nothing
    return "nothing" if not ratio else f"{round(ratio, 2):g}:1" if ratio >= 1 else f"1:{figure(round(1 / ratio, 2))}"


def combat_table(case: Case) -> CombatTable:
    own = case.table("crt", "crt.csv")
    table = read_combat_table(own or rulebook.shipped_table("crt"))
    if own is None and not rulebook.edition(case).get("known-column"):
        table = table._replace(cells={})
    return case.decide("europa_combat_table", table)


def read_combat_table(table: Table) -> CombatTable:
    start = next((i for i, (_, cells) in enumerate(table.lines) if sum(map(bool, map(read_ratio, cells))) > 1), None)
    if start is None:
        raise UmpireError(f"{table.path}: no row names the odds. It needs a row such as: die,1:2,1:1,2:1,3:1")
    line, header = table.lines[start]
    margin, columns = _columns(header, f"{table.path}, row {line}")
    cells, rows = {}, []
    for line, row in table.lines[start + 1 :]:
        if sum(map(bool, row)) == 1 and len(max(row, key=len)) > 12:
            continue  # a note under the table
        label = row[margin] if margin < len(row) else ""
        roll = read_number(re.sub(r"^[<>=\u2264\u2265]+|\+$| or \w+$", "", label))
        if roll is None or roll % 1 or roll in rows:
            raise UmpireError(
                f"{table.path}, row {line}: '{label}' is {'there twice' if roll in rows else 'not a die roll'}"
            )
        rows.append(int(roll))
        for index, text in enumerate(row):
            code = text.upper().replace(" ", "").replace("NE", "AS")
            if code and (ratio := columns.get(index)):
                if code.rstrip("*") not in RESULTS:
                    raise UmpireError(
                        f"{table.path}, row {line}: '{text}' under {header[index]} is not one of {' '.join(RESULTS)}"
                    )
                cells[ratio, int(roll)] = code
    if not rows:
        raise UmpireError(f"{table.path}: it has no rows of results")
    two_dice = bool(re.search(r"2 ?d|two|dice", fold(header[margin])) and max(rows) > 8) or max(rows) >= 12
    return CombatTable(sorted(columns.values()), sorted(rows), cells, 2 if two_dice else 1)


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
