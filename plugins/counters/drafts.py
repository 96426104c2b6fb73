"""The tables that `umpire init` starts a hex game with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from vassal_umpire.api import Case, Face, Table
from vassal_umpire.core.words import count
from vassal_umpire.plugins.counters import clues
from vassal_umpire.plugins.counters.census import Census
from vassal_umpire.plugins.counters.roster import front_image, plain
from vassal_umpire.plugins.counters.roster_rows import KEYS
from vassal_umpire.plugins.counters.roster_warnings import roster_of
from vassal_umpire.plugins.hexgame.combat.combat_table import shipped_table
from vassal_umpire.plugins.hexgame.game import setup

ROSTER_COLUMNS = (
    *("name", "image", "prototype", "tab", "layer", "property", "kind", "side", "size", "type"),
    *("attack", "defence", "movement", "back attack", "back defence", "back movement", "note"),
)
LIKELIEST_GAME = "second-front"  # the later games keep its rules


def likely_game(faces: Iterable[Face]) -> str:
    """A Europa game if a good part of the counters have its ratings and sizes."""
    clued = [clues.gather(clues.texts(face)).clue for face in faces]
    europan = sum(bool(clue.ratings and clue.size and clue.nation) for clue in clued)
    return LIKELIEST_GAME if europan > len(clued) / 5 else "custom"


def roster_rows(case: Case, census: Census) -> list[Mapping[str, str]]:
    """Those that the roster lacks. They say nothing until a player fills them in."""
    listed = {(key, plain(key, value)) for entry in roster_of(case).own for key, value in entry.keys.items()}
    return [
        row
        for row in _questions(census)
        if not any((key, plain(key, row[key])) in listed for key in row.keys() & {*KEYS})
    ]


def _questions(census: Census) -> Iterator[Mapping[str, str]]:
    """A row for each group, then one for each counter."""
    for group in census.groups():
        yield {
            group.key: group.value,
            "note": f"{count(len(group.faces), 'counter')}: {group.examples}. Needs {group.lacks}",
        }
    wanting: dict[tuple[str, str], str] = {}
    names = _kinds_by(census, "name")
    images = _kinds_by(census, "image")
    for face, profile in census.unsettled():
        image = front_image(face)
        by_image = image and (not face.name or images[image] <= names[face.name])
        key = ("image", image) if by_image else ("name", face.name)
        needs = "kind" if profile.kind != "ground" else census.lacks(profile)
        read = f" Read as {profile.ratings}." if profile.movement is not None else ""
        wanting.setdefault(key, f"{face.title or image} ({' / '.join(face.tabs[-2:])}).{read} Needs {needs}")
    for (column, value), note in wanting.items():
        yield {column: value, "note": note}


def _kinds_by(census: Census, key: str) -> Counter[str]:
    """How many different counters go by each name or image."""
    looks = {(face.name, front_image(face)) for face in census.faces}
    return Counter(name if key == "name" else image for name, image in looks)


def charts(case: Case) -> dict[str, list[list[str]]]:
    """By setting: those of the tables in play that the game ships with blank cells, for the player to fill in."""
    file, tables = setup(case).file, {}
    chart, combat = file.table(file.rules.terrain.chart), file.table(file.rules.combat.table)
    if chart and _has_blanks(chart) and {"movement", "crt"} & {*case.plugins}:
        header, *rows = (list(cells) for _, cells in chart.lines)
        tables["chart"] = [[*header, "attack", "armour", "weather"], *([*row, "", "", ""] for row in rows)]
    if combat and _has_blanks(combat) and "crt" in case.plugins:
        header, *rows = (list(cells) for _, cells in combat.lines)
        if not case.shared(shipped_table).cells:
            rows = [[roll, *("" for _ in results)] for roll, *results in rows]
        # A spreadsheet keeps 3:2 as a time that can be read back, and makes nonsense of 1.5:1.
        tables["crt"] = [["3:2" if name == "1.5:1" else name for name in header], *rows]
    return tables


def _has_blanks(table: Table) -> bool:
    return not all(cell for _, cells in table.lines for cell in cells)
