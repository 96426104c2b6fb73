"""CSV files as spreadsheets save them."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

from vassal_umpire.adapters.files import read_text, write_atomically
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.tables import Table, read_number
from vassal_umpire.core.words import fold, printable

_SEPARATORS = "\t;|,"
_LINES_SAMPLED = 200  # to find the separator
_WRAPPED = re.compile(r'="(.*)"|\'(.*)')  # the two ways of keeping a cell text in a spreadsheet
_QUOTED = re.compile(r'"[^"]*"')
_COMMENT = re.compile(r"\s*(?:```|#(?![A-Z/0]+[!?]|N/A))")  # but not a cell that went wrong, such as #REF!
_LIKE_A_DATE = re.compile(r"\d{1,2}([/-])\d{1,2}(?:\1\d{1,4})?")  # a counter called 2/28/8


def read_table(path: Path) -> Table:
    return _parse(path, read_text(path))


@lru_cache(maxsize=8)
def _parse(path: Path, text: str) -> Table:
    text = text.replace("\xa0", " ")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=_separator(text), skipinitialspace=True)
    lines = []
    try:
        for number, row in enumerate(reader, 1):
            cells = [_unwrap(cell.strip()) if cell and cell[0] in "='" else cell.strip() for cell in row]
            if any(cells) and not _COMMENT.match(row[0]):
                lines.append((number, cells))
    except csv.Error as error:
        raise UmpireError(f"{path}, row {reader.line_num}: {error}") from None
    return Table(path, lines)


def _unwrap(cell: str) -> str:
    wrapped = _WRAPPED.fullmatch(cell)
    return (wrapped[1] or wrapped[2] or "") if wrapped else cell


def _separator(text: str) -> str:
    """The one that cuts the most rows into the same number of cells. A title above the header misleads csv.Sniffer."""
    lines = islice(io.StringIO(text, newline=None), _LINES_SAMPLED)
    sample = [_QUOTED.sub("", line) for line in lines if not line.startswith("#")]

    def agreement(separator: str) -> int:
        widths = Counter(line.count(separator) for line in sample)
        return max((rows for width, rows in widths.items() if width), default=0)

    return max(_SEPARATORS, key=agreement) if any(map(agreement, _SEPARATORS)) else ","


def table_text(rows: Iterable[Sequence[object]], separator: str = ",") -> str:
    """CSV in which no cell can be taken for a formula or a date."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([_as_text(printable(str(cell))) for cell in row] for row in rows)
    return text.getvalue()


def _as_text(cell: str) -> str:
    risky = cell.lstrip()[:1] in ("=", "+", "-", "@", "'", "#") and read_number(cell) is None
    return "'" + cell if risky or _LIKE_A_DATE.fullmatch(cell) else cell


def write_table(path: Path, rows: Iterable[Sequence[object]]) -> None:
    write_atomically(path, "\ufeff" + table_text(rows))  # without the mark, Excel misreads accents


def append_rows(path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> None:
    """Add rows to a table in its own separator and order of columns, or start it. It must have the first two."""
    text = read_text(path) if path.exists() else ""
    if not text.strip():
        text = table_text([columns])
    table = _parse(path, text)
    header = [fold(name) for name in table.lines[table.header(*columns[:2])][1]]
    added = table_text(([row.get(name, "") for name in header] for row in rows), _separator(text))
    write_atomically(path, "\ufeff" + text + ("" if text.endswith(("\n", "\r")) else "\r\n") + added)
