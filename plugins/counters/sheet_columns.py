"""Guessing which columns of a module author's sheet hold what."""

from collections.abc import Iterable, Mapping, Sequence

from vassal_umpire.api import Face, Table, UmpireError
from vassal_umpire.core.errors import unknown
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.counters import notation
from vassal_umpire.plugins.counters.roster import front_image, plain
from vassal_umpire.plugins.counters.roster_rows import COLUMNS, KEYS, heading

_HEADINGS = {
    "side": "side, player, faction",
    "nation": "nation, nat, nationality, country",
    "size": "size, sz, echelon, unit size",
    "ratings": "ratings, rating, factors, stats, values",
    "attack": "attack, att, atk, af, a, o, off, offense, offence, combat, cf, strength, str",
    "defence": "defence, defense, def, df, d",
    "movement": "movement, move, mov, ma, mf, mp, m, mv",
    "res": "res, re, stacking, stacking points, stack, s",
}
_TITLE_ROWS = 20
_MOST_CELLS = 0.5  # of a column, that must fit a guess


def guess_columns(
    table: Table, faces: Iterable[Face], named: Sequence[str], stated: object
) -> dict[str, str | list[str]]:
    """For each column of the roster that the settings have not `stated`, the sheet's heading.

    `named` are the player's own, such as 'attack=AF' or 'type=Class,Transport'.
    """
    if len(table.lines) < 2:
        raise UmpireError(f"{table.path}: it needs a row of headings, and a row for each counter")
    start = max(range(min(len(table.lines) - 1, _TITLE_ROWS)), key=lambda n: _worded(table.lines[n][1]))
    header, rows = table.lines[start][1], [cells for _, cells in table.lines[start + 1 :]]
    cells: dict[str, list[str]] = {}
    for index, name in enumerate(header):
        if name:
            cells.setdefault(name, [row[index] for row in rows if index < len(row) and row[index]])
    found = _keys(cells, list(faces))
    for column, spellings in _HEADINGS.items():
        for prefix in ("", "back "):
            wanted = {prefix + spelling for spelling in spellings.split(", ")}
            if prefix + column in COLUMNS and (names := [name for name in cells if fold(name) in wanted]):
                found[prefix + column] = names[:1]
    taken = {name for names in found.values() for name in names}
    if types := [name for name, texts in cells.items() if name not in taken and _holds_types(texts)]:
        found["type"] = types
    kept = {heading(column) for column in stated} if isinstance(stated, dict) else set()
    if {"name", "image"} & (kept | {heading(each.partition("=")[0]) for each in named}):
        kept |= {"name", "image"}  # a piece must fit every column that picks it out, so no guess joins the player's
    found = {column: names for column, names in found.items() if column not in kept}
    for column, _, headings in (each.partition("=") for each in named):
        names = [headings] if headings in cells else [name.strip() for name in headings.split(",")]
        if heading(column) not in COLUMNS:
            raise unknown("column of the roster", column, COLUMNS)
        for name in names:
            if fold(name) not in map(fold, cells):
                raise unknown("heading", name, cells, str(table.path))
        found[heading(column)] = names
    if {*KEYS}.isdisjoint({*found, *kept}):
        raise UmpireError(
            f"{table.path}: no column has the names or images of this module's pieces. Name one: --column name=HEADING"
        )
    ordered = (column for column in COLUMNS if found.get(column))
    return {column.replace(" ", "-"): found[column] if found[column][1:] else found[column][0] for column in ordered}


def _worded(cells: Iterable[str]) -> int:
    """Headings are words, and seldom leave a gap."""
    return sum(cell[:1].isalpha() for cell in cells)


def _keys(cells: Mapping[str, list[str]], faces: list[Face]) -> dict[str, list[str]]:
    """The column that tells the most pieces apart, and the one with the pictures on their backs."""
    fronts = {plain("image", front_image(face)) for face in faces}
    backs = {plain("image", image) for face in faces for layer in face.layers for image in layer.images} - fronts
    offered = {"image": fronts, "name": {plain("name", face.name) for face in faces}, "back image": backs}

    def best(column: str) -> tuple[int, str]:
        values = {name: {plain(column.split()[-1], text) for text in texts} for name, texts in cells.items()}
        hits = {name: len(each & offered[column]) for name, each in values.items()}
        return max(((n, name) for name, n in hits.items() if n > len(values[name]) * _MOST_CELLS), default=(0, ""))

    key = max(("image", "name"), key=lambda column: best(column)[0])
    return {column: [name] for column in (key, "back image") if (name := best(column)[1])}


def _holds_types(texts: list[str]) -> bool:
    """Single words such as 'inf' and 'hq', and not a formation's name."""
    clues = [notation.read(text) for text in texts if len(text.split()) < 3 and not any(map(str.isdigit, text))]
    return sum(bool(clue.types or clue.size == "headquarters") for clue in clues) > len(texts) * _MOST_CELLS / 2
