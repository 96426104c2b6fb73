"""Reading the players' tables."""

from vassal_umpire.api import Row, Table
from vassal_umpire.plugins.sturm.vocabulary import words

_LIKENESS_OF_A_SLIP = 0.8


def rows_of(table: Table | None, required: tuple[str, ...], optional: tuple[str, ...]) -> list[Row]:
    """The rows, unless a column's name is so near a known one that it must be a slip. Other columns are notes."""
    import difflib

    rows = table.rows(*required) if table else []
    known = {*required, *optional}
    for name in sorted({name for row in rows for name in row.cells} - known):
        absent = known - rows[0].cells.keys()
        if meant := difflib.get_close_matches(name, absent, n=1, cutoff=_LIKENESS_OF_A_SLIP):
            raise rows[0].error(f"the column '{name}' is not known. Did you mean '{meant[0]}'?")
    return rows


def whole_number(row: Row, column: str) -> int | None:
    """None if the cell is blank."""
    number = row.number(column) if words(row.get(column)) else None
    if number is None:
        return None
    if number < 0 or number % 1:
        raise row.error(f"'{row.get(column)}' under {column} must be a whole number, zero or more")
    return int(number)
