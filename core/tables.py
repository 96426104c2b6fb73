"""A player's table, as rows of text, whatever a spreadsheet did to it."""

import csv
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.words import fold

_FRACTION = re.compile(r"(?:(\d{1,3}) +)?(\d{1,3})/([1-9]\d{0,2})")
_DECIMAL = re.compile(r"[+-]?(?:\d{1,6}(?:[.,]\d*)?|[.,]\d+)(?:[eE][+-]0\d)?")
_DATE = re.compile(r"\d+[-/.]\d+[-/.]\d{4}|\d{4}-\d+-\d|\d[-. ]+[^\W\d]{3}|^[^\W\d]{3}[- ]\d\d$")


class Row(NamedTuple):
    path: Path
    line: int
    cells: Mapping[str, str]  # by column; a blank cell is ''

    def get(self, column: str) -> str:
        return self.cells.get(column, "")

    def error(self, cause: str) -> UmpireError:
        return UmpireError(f"{self.where}: {cause}")

    @property
    def where(self) -> str:
        return f"{self.path}, row {self.line}"

    def number(self, column: str) -> float | None:
        """None if the cell is blank."""
        text = self.get(column)
        value = read_number(text)
        if text and value is None:
            raise self.error(f"'{text}' under {column} is not a number{date_hint(text)}")
        return value


class Table(NamedTuple):
    path: Path
    lines: Sequence[tuple[int, Sequence[str]]]  # each row that is not blank, with its number

    @classmethod
    def shipped(cls, path: Path) -> "Table":
        """A plugin's own plain CSV file."""
        rows = csv.reader(path.read_text("utf-8").splitlines())
        return cls(path, [(number, cells) for number, cells in enumerate(rows, 1) if cells])

    def header(self, *required: str) -> int:
        """The index in `lines` of the first row that names these columns. Rows above it are titles."""
        for index, (_, cells) in enumerate(self.lines):
            if {fold(cell) for cell in cells} >= set(required):
                return index
        raise UmpireError(f"{self.path}: no row names the columns. It needs a row with: {', '.join(required)}")

    def rows(self, *required: str) -> list[Row]:
        """The rows under the header, with columns named in lower case."""
        start = self.header(*required)
        line, names = self.lines[start]
        columns = [fold(name) for name in names]
        if twice := [name for name in columns if name and columns.count(name) > 1]:
            raise UmpireError(f"{self.path}, row {line}: there are two columns called {twice[0]}")
        return [
            Row(self.path, line, dict(zip(columns, cells, strict=False)))
            for line, cells in self.lines[start + 1 :]
            if cells != names
        ]


def date_hint(text: str) -> str:
    """For the end of an error about a cell that was once 1/2 or 7-6."""
    return ". A spreadsheet may have made it a date" if _DATE.search(text) else ""


def read_number(text: str) -> float | None:
    """1.5, 1,5, 3/2, 1 1/2, +1 or a typographer's minus."""
    text = text.replace("\u2212", "-").replace("\u2013", "-").replace("\u00bd", " 1/2").strip()
    if fraction := _FRACTION.fullmatch(text):
        return int(fraction[1] or 0) + int(fraction[2]) / int(fraction[3])
    return float(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else None
