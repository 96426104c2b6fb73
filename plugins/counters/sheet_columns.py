"""Guessing which columns of a module author's sheet hold what."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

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

Cells = Mapping[str, list[str]]  # those that are filled in, under each of the sheet's headings
Headings = dict[str, list[str]]  # the sheet's, for each column of the roster


class _Match(NamedTuple):
    pieces: int  # that the cells under a heading name
    heading: str


def guess_columns(
    table: Table, faces: Iterable[Face], named: Sequence[str], stated: object
) -> dict[str, str | list[str]]:
    """For each column of the roster that the settings have not `stated`, the sheet's heading.

    `named` are the player's own, such as 'attack=AF' or 'type=Class,Transport'.
    """
    cells = _cells(table)
    chosen = _chosen(named, cells, table)
    kept = _not_to_guess(stated, chosen)
    found = {column: names for column, names in _guesses(cells, list(faces)).items() if column not in kept} | chosen
    if {*KEYS}.isdisjoint({*found, *kept}):
        raise UmpireError(
            f"{table.path}: no column has the names or images of this module's pieces. Name one: --column name=HEADING"
        )
    return _as_settings(found)


def _cells(table: Table) -> Cells:
    if len(table.lines) < 2:
        raise UmpireError(f"{table.path}: it needs a row of headings, and a row for each counter")
    rows = [cells for _, cells in table.lines]
    start = max(range(min(len(rows) - 1, _TITLE_ROWS)), key=lambda n: _worded(rows[n]))
    cells: dict[str, list[str]] = {}
    for index, name in enumerate(rows[start]):
        if name:
            cells.setdefault(name, [row[index] for row in rows[start + 1 :] if index < len(row) and row[index]])
    return cells


def _chosen(named: Sequence[str], cells: Cells, table: Table) -> Headings:
    chosen = {}
    for each in named:
        column, _, headings = each.partition("=")
        if heading(column) not in COLUMNS:
            raise unknown("column of the roster", column, COLUMNS)
        names = [headings] if headings in cells else [name.strip() for name in headings.split(",")]
        for name in names:
            if fold(name) not in map(fold, cells):
                raise unknown("heading", name, cells, str(table.path))
        chosen[heading(column)] = names
    return chosen


def _not_to_guess(stated: object, chosen: Headings) -> set[str]:
    kept = {heading(column) for column in stated} if isinstance(stated, dict) else set()
    if {"name", "image"} & {*kept, *chosen}:
        kept |= {"name", "image"}  # a piece must fit every column that picks it out, so no guess joins the player's
    return kept


def _guesses(cells: Cells, faces: list[Face]) -> Headings:
    found = _keys(cells, faces) | _by_heading(cells)
    taken = {name for names in found.values() for name in names}
    if types := [name for name, texts in cells.items() if name not in taken and _holds_types(texts)]:
        found["type"] = types
    return found


def _by_heading(cells: Cells) -> Headings:
    found = {}
    for column, spellings in _HEADINGS.items():
        for prefix in ("", "back "):
            wanted = {prefix + spelling for spelling in spellings.split(", ")}
            if prefix + column in COLUMNS and (names := [name for name in cells if fold(name) in wanted]):
                found[prefix + column] = names[:1]
    return found


def _as_settings(found: Headings) -> dict[str, str | list[str]]:
    settings: dict[str, str | list[str]] = {}
    for column in COLUMNS:
        if names := found.get(column):
            settings[column.replace(" ", "-")] = names if len(names) > 1 else names[0]
    return settings


def _worded(cells: Iterable[str]) -> int:
    """Headings are words, and seldom leave a gap."""
    return sum(cell[:1].isalpha() for cell in cells)


def _keys(cells: Cells, faces: list[Face]) -> Headings:
    """The column that tells the most pieces apart, and the one with the pictures on their backs."""
    fronts = {plain("image", front_image(face)) for face in faces}
    backs = {plain("image", image) for face in faces for layer in face.layers for image in layer.images} - fronts
    by_image = _best_match(cells, "image", fronts)
    by_name = _best_match(cells, "name", {plain("name", face.name) for face in faces})
    matches = {"image": by_image} if by_image.pieces >= by_name.pieces else {"name": by_name}
    matches["back image"] = _best_match(cells, "image", backs)
    return {column: [match.heading] for column, match in matches.items() if match.heading}


def _best_match(cells: Cells, key: str, offered: set[str]) -> _Match:
    best = _Match(pieces=0, heading="")
    for name, texts in cells.items():
        values = {plain(key, text) for text in texts}
        pieces = len(values & offered)
        if pieces > len(values) * _MOST_CELLS:
            best = max(best, _Match(pieces, name))
    return best


def _holds_types(texts: list[str]) -> bool:
    """Single words such as 'inf' and 'hq', and not a formation's name."""
    clues = [notation.read(text) for text in texts if len(text.split()) < 3 and not any(map(str.isdigit, text))]
    return sum(bool(clue.types or clue.size == "headquarters") for clue in clues) > len(texts) * _MOST_CELLS / 2
