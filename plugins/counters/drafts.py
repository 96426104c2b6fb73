"""The tables that `umpire init` starts a hex game with."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from vassal_umpire.api import Case, Face, Table
from vassal_umpire.core.words import count
from vassal_umpire.plugins.counters import clues
from vassal_umpire.plugins.counters.census import Census
from vassal_umpire.plugins.counters.readers import roster_of
from vassal_umpire.plugins.counters.reading import gather
from vassal_umpire.plugins.counters.roster import Trait, front_image
from vassal_umpire.plugins.hexgame.combat.combat_table import shipped_table
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.plugins.hexgame.units import Profile

ROSTER_COLUMNS = (
    *("name", "image", "prototype", "tab", "layer", "property", "kind", "side", "size", "type"),
    *("attack", "defence", "movement", "back attack", "back defence", "back movement", "note"),
)
LIKELIEST_GAME = "second-front"  # the later games keep its rules


class _Question(NamedTuple):
    trait: Trait
    note: str


def likely_game(faces: Iterable[Face]) -> str:
    """A Europa game if a good part of the counters have its ratings and sizes."""
    clued = [gather(clues.texts(face)).clue for face in faces]
    europan = sum(bool(clue.ratings and clue.size and clue.nation) for clue in clued)
    return LIKELIEST_GAME if europan > len(clued) / 5 else "custom"


def roster_rows(case: Case, census: Census) -> list[Mapping[str, str]]:
    """Those that the roster lacks. They say nothing until a player fills them in."""
    listed = {Trait(key, value).plain for entry in roster_of(case).own for key, value in entry.keys.items()}
    questions = [*_group_questions(census), *_counter_questions(census)]
    return [
        {each.trait.key: each.trait.value, "note": each.note} for each in questions if each.trait.plain not in listed
    ]


def _group_questions(census: Census) -> Iterator[_Question]:
    for group in census.groups():
        note = f"{count(len(group.faces), 'counter')}: {group.examples}. Needs {group.lacks}"
        yield _Question(Trait(group.key, group.value), note)


def _counter_questions(census: Census) -> list[_Question]:
    """Each names its counter by picture or by name, whichever fewer other counters share."""
    looks = {(face.name, front_image(face)) for face in census.faces}
    names, images = Counter(name for name, _ in looks), Counter(image for _, image in looks)
    notes: dict[Trait, str] = {}
    for face, profile in census.unsettled():
        image = front_image(face)
        by_image = image and (not face.name or images[image] <= names[face.name])
        trait = Trait("image", image) if by_image else Trait("name", face.name)
        notes.setdefault(trait, _note(face, profile, census.lacks(profile)))
    return [_Question(trait, note) for trait, note in notes.items()]


def _note(face: Face, profile: Profile, lacks: str) -> str:
    read = f" Read as {profile.ratings}." if profile.movement is not None else ""
    return f"{face.title or front_image(face)} ({' / '.join(face.tabs[-2:])}).{read} Needs {lacks}"


def charts(case: Case) -> dict[str, list[list[str]]]:
    """By setting: those of the tables in play that the game ships with blank cells, for the player to fill in."""
    file, tables = setup(case).file, {}
    chart, combat = file.table(file.rules.terrain.chart), file.table(file.rules.combat.table)
    if chart and _has_blanks(chart) and {"movement", "crt"} & {*case.plugins}:
        tables["chart"] = _terrain_chart(chart)
    if combat and _has_blanks(combat) and "crt" in case.plugins:
        tables["crt"] = _combat_table(combat, with_results=bool(case.shared(shipped_table).cells))
    return tables


def _terrain_chart(shipped: Table) -> list[list[str]]:
    header, *rows = (list(cells) for _, cells in shipped.lines)
    return [[*header, "attack", "armour", "weather"], *([*row, "", "", ""] for row in rows)]


def _combat_table(shipped: Table, with_results: bool) -> list[list[str]]:
    header, *rows = (list(cells) for _, cells in shipped.lines)
    if not with_results:
        rows = [[roll, *("" for _ in results)] for roll, *results in rows]
    # A spreadsheet keeps 3:2 as a time that can be read back, and makes nonsense of 1.5:1.
    return [["3:2" if name == "1.5:1" else name for name in header], *rows]


def _has_blanks(table: Table) -> bool:
    return not all(cell for _, cells in table.lines for cell in cells)
