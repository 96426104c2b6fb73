"""What a table says, apart from how it was typed or saved."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from vassal_umpire.core.tables import Table, read_number
from vassal_umpire.core.words import fold

Cells = tuple[tuple[str, str], ...]  # a row: each cell that is filled in, under its heading

_REMARKS = {"note", "notes", "comment", "comments", "remark", "remarks"}
_WORDS_IN_A_REMARK = 3
_ADDING_UP = ("hex", "feature")  # the headings of rows that never replace each other
_SUBJECTS = (("territory", "neighbour"), ("block",), ("name",), ("image",))  # those that say what a row is about
_ODDS = re.compile(r"(\d+(?:[.,]\d+)?) ?(?::|to) ?(\d+(?:[.,]\d+)?)(?::00)?(?: ?[ap]m)?")
_HEX_NUMBER = re.compile(r"[0-9]{1,6}")
_PART_OF_A_DAY = re.compile(r"0[.,]\d{5,}")  # 2:1, taken for a time
_JOINED_WORDS = re.compile(r"(?<=[^\W\d])[-_](?=[^\W\d])")


def content(table: Table, renamed: Mapping[str, str] = {}) -> list[Cells]:
    """Equal for two tables that say the same. `renamed` gives the meaning of headings that the settings explain."""
    lines = [cells for _, cells in table.lines if any(cells)]
    header, *body = lines[_titles(lines) :] or [()]
    names = _headings(header, body)
    kept = {index: name for index, name in names.items() if name not in _REMARKS or name in renamed}
    columns, may_have_remarks = sorted(kept.items(), key=lambda column: column[1]), _width(header) > 1
    rows = [
        tuple([(name, plain(cells[index])) for index, name in columns if index < len(cells) and cells[index]])
        for cells in body
        if cells != header and not (may_have_remarks and _is_a_remark(cells))
    ]
    if any(_ODDS.fullmatch(name) for name in kept.values()):  # a combat table has each roll once
        return sorted(rows)
    # The sort is stable: of two rows that may be about one thing, the later wins.
    last_of_each = list(dict.fromkeys(reversed(rows)))[::-1]
    return sorted(filter(None, last_of_each), key=lambda row: _subject(row, renamed))


@lru_cache(maxsize=32768)
def plain(text: str) -> str:
    """Without the case, the spacing or the number format. A minus sign stays."""
    if _HEX_NUMBER.fullmatch(text):  # most cells of a long table, and quicker told than read
        return str(int(text))
    if (number := read_number(text)) is not None:
        return f"{number + 0:.10g}"
    text = _JOINED_WORDS.sub(" ", " ".join(text.casefold().split()))
    if odds := _ODDS.fullmatch(text):
        return f"{plain(odds[1])}:{plain(odds[2])}"
    return {"true": "yes", "false": "no"}.get(text, text)


def _width(cells: Sequence[str]) -> int:
    return len(cells) - cells.count("")


def _titles(lines: Sequence[Sequence[str]]) -> int:
    """How many rows stand above the header. A title is one cell, or narrower than the row of words beneath it."""
    wide = (index for index, cells in enumerate(lines) if _width(cells) > 1)
    header = next(wide, 0)
    for index in wide:
        are_words = all(cell != "*" and read_number(cell) is None for cell in lines[index])
        if not are_words or _width(lines[index]) <= _width(lines[header]):
            break
        header = index
    return header


def _headings(header: Sequence[str], body: Sequence[Sequence[str]]) -> dict[int, str]:
    """Of the columns that hold anything. A heading that is there again gets a number."""
    names: dict[int, str] = {}
    seen: Counter[str] = Counter()
    filled = {index for cells in (header, *body) for index, cell in enumerate(cells) if cell}
    for index in sorted(filled):
        name = _heading(header[index] if index < len(header) else "")
        seen[name] += 1
        names[index] = name if seen[name] == 1 else f"{name} {seen[name]}"
    return names


def _heading(text: str) -> str:
    if _PART_OF_A_DAY.fullmatch(text):
        hours, minutes = divmod(round(float(text.replace(",", ".")) * 24 * 60), 60)
        text = f"{hours}:{minutes}"
    return fold(plain(text))


def _is_a_remark(cells: Sequence[str]) -> bool:
    return _width(cells) == 1 and len("".join(cells).split()) >= _WORDS_IN_A_REMARK


def _subject(row: Cells, renamed: Mapping[str, str]) -> tuple[str, ...]:
    """Nothing for a row that may be about the same thing as any other, such as a pattern."""
    cells = {renamed.get(heading, heading): cell for heading, cell in row}
    if len(cells) == 1 or (cells.get("hex") != "*" and not cells.keys().isdisjoint(_ADDING_UP)):
        return (repr(row),)
    for headings in _SUBJECTS:
        if headings[0] in cells:
            names = sorted(cells.get(heading, "") for heading in headings)
            return () if "*" in "".join(names) else (headings[0], *names)
    return (cells.get("nation", ""), cells.get("from", "")) if "status" in cells else ()
