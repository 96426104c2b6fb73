"""What a block is, from the players' table, its properties, its name and its place in the palette."""

import re
from pathlib import PurePosixPath
from typing import NamedTuple

from vassal_umpire.api import Case, Face, Fact, Row
from vassal_umpire.plugins.sturm import vocabulary
from vassal_umpire.plugins.sturm.vocabulary import NATIONS, SIDES, TYPES, nation_named, rows_of, whole_number, words

_COLUMNS = ("block", "nation", "type", "combat", "steps", "designation", "rebuild")
_COMBAT = re.compile(r"\b([a-d]) ?([0-6])\b")
# A bare number in a name is as often a strength or a serial number.
_DESIGNATION = re.compile(r"\b(\d{1,3})(?:st|nd|rd|th| army| corps)\b")
_STRENGTH = re.compile(r"steps?|strength|current (?:steps|strength)|cv")
_MARKER = re.compile(r"\b(?:markers?|weather|ops|control|devastat\w+|influence|turn|cards?|mpp|fleet|naval|air)\b")
_HITS = {"0": 0, "270": 1, "180": 2, "90": 3}
_TYPE_ORDER = [spellings.split(",")[0] for spellings in vocabulary.TYPE_SPELLINGS]


class Block(NamedTuple):
    """None stands for what the piece does not say."""

    name: str
    type: str
    nation: str | None = None
    side: str | None = None
    quality: str | None = None
    firepower: int | None = None
    steps: int | None = None
    full_strength: int | None = None
    designation: str | None = None
    rebuildable: bool | None = None

    def unknown(self, column: str) -> Fact:
        return Fact("counter", self.name, f"give its {column} in the sturm.blocks table")


def is_marker(face: Face) -> bool:
    return any(_MARKER.search(words(name)) for name in (face.name, *face.tabs[-1:]))


class BlockReader:
    def __init__(self, case: Case) -> None:
        table = case.table("sturm.blocks")
        rows = rows_of(table.rows("block"), *_COLUMNS) if table else ()
        self._listed = {words(row.get("block")): _stated(row) for row in rows}
        self._known: dict[Face, Block | None] = {}

    def __call__(self, face: Face) -> Block | None:
        if face not in self._known:
            self._known[face] = self._read(face)
        return self._known[face]

    def _read(self, face: Face) -> Block | None:
        picture = PurePosixPath(face.image).stem
        names = [words(name) for name in (face.title, face.name, picture) if name]
        listed = next((self._listed[name] for name in names if name in self._listed), {})
        values = {words(key).replace(" ", ""): value for key, value in face.values if value} | listed

        def value(*keys: str) -> str:
            return next((values[key] for key in keys if key in values), "")

        clues = [*names, *face.labels, *face.prototypes, *reversed(face.tabs)]
        typed = [value("type", "unittype"), *([] if is_marker(face) else clues)]
        types = next(filter(None, map(TYPES.within, typed)), None)
        if types is None:
            return None
        rated = [value("combat", "combatvalue") or f"{value('quality')} {value('firepower')}", *names, *face.labels]
        combat = next(filter(None, (_COMBAT.search(words(text)) for text in rated)), None)
        numbered = _DESIGNATION.search(words(face.name))
        rebuild = vocabulary.YES_OR_NO.named(value("rebuild", "costcolor", "costcolour"))
        full = _number(value("maxsteps", "maxstrength", "fullstrength"))
        return Block(
            face.name or face.title or picture,
            min(types, key=_TYPE_ORDER.index),
            nation_named(value("nation", "nationality", "country")) or NATIONS.first(*clues),
            SIDES.named(value("side")),
            combat[1].upper() if combat else None,
            int(combat[2]) if combat else None,
            _steps(face, full),
            full,
            _designation(value("designation")) or (numbered[1] if numbered else None),
            None if rebuild is None else rebuild == "yes",
        )


def _stated(row: Row) -> dict[str, str]:
    """A row of the table, as the properties that a module could have given."""
    if row.get("combat") and not _COMBAT.fullmatch(words(row.get("combat"))):
        raise row.error(f"'{row.get('combat')}' under combat must be a letter from A to D and a number, such as B3")
    steps = whole_number(row, "steps")
    cells = {
        **{column: row.get(column) for column in ("nation", "combat", "designation")},
        "type": TYPES.cell(row, "type"),
        "maxsteps": steps and str(steps),
        "rebuild": vocabulary.YES_OR_NO.cell(row, "rebuild"),
    }
    return {key: cell for key, cell in cells.items() if cell}


def _designation(text: str) -> str:
    return re.sub(r"^0*(\d+)(?:st|nd|rd|th| 0+)?$", r"\1", words(text)).upper()


def _number(text: str) -> int | None:
    found = re.fullmatch(r"\D*(\d)\D*", text)
    return int(found[1]) if found else None


def _steps(face: Face, full: int | None) -> int | None:
    """A layer's level alone says nothing: some modules count up to full strength, and some down from it."""
    shown = [value for key, value in face.values if _STRENGTH.fullmatch(words(key))]
    for layer in face.layers:
        if _STRENGTH.fullmatch(words(layer.name)):
            shown += [layer.title, *re.findall(r"(?:step|strength|cv)s?[ _-]?(\d)\.\w+$", layer.image.casefold())]
    stated = next((number for number in map(_number, shown) if number is not None), None)
    # Each hit turns a block a quarter counter-clockwise; VASSAL counts its degrees clockwise.
    hits = next((_HITS[value] for key, value in face.values if key.endswith("_Degrees") and value in _HITS), None)
    return full - hits if stated is None and full and hits is not None and hits < full else stated
