"""What a block is, from the players' table, its properties, its name and its place in the palette."""

import re
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from vassal_umpire.api import Case, Face, Fact, Row
from vassal_umpire.plugins.sturm import vocabulary
from vassal_umpire.plugins.sturm.tables import rows_of, whole_number
from vassal_umpire.plugins.sturm.vocabulary import NATIONS, SIDES, TYPES, Vocabulary, nation_named, words

_OPTIONAL_COLUMNS = ("nation", "type", "combat", "steps", "designation", "rebuild", "cost")
_COMBAT = re.compile(r"\b(?P<quality>[a-d]) ?(?P<firepower>[0-6])\b")
# A bare number in a name is as often a strength or a serial number.
_DESIGNATION = re.compile(r"\b(\d{1,3})(?:st|nd|rd|th| army| corps)\b")
# These were numbered apart from the rest of their army.
_SERIES = Vocabulary(("Guards,guard,gds,gd", "SS", "NKVD", "Luftwaffe", "Reserve", "Colonial"))
_PLAIN_WORDS = re.compile(rf"{NATIONS.pattern}|{TYPES.pattern}|{_SERIES.pattern}|\b(?:\w*\d\w*|army|corps|[a-d])\b")
_STRENGTH = re.compile(r"steps?|strength|current (?:steps|strength)|cv")
_STRENGTH_IN_PICTURE = re.compile(r"(?:step|strength|cv)s?[ _-]?(\d)\.\w+$")
_MARKER = re.compile(r"\b(?:markers?|weather|ops|control|devastat\w+|influence|turn|cards?|mpp|fleet|naval|air)\b")
# Each hit turns a block a quarter counter-clockwise; VASSAL counts its degrees clockwise.
_HITS_BY_DEGREES = {"0": 0, "270": 1, "180": 2, "90": 3}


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
    cost: int | None = None  # in MPP, of each step

    @property
    def printed(self) -> str:
        """What only a new version of the block can change."""
        combat = f"{self.quality}{self.firepower}" if self.quality else None
        return " ".join(filter(None, (self.nation, self.type, combat)))

    @property
    def is_decoy(self) -> bool:
        return self.type == "decoy"

    @property
    def epithet(self) -> str:
        """The words of its name that give no nation, type, number or value."""
        return " ".join(_PLAIN_WORDS.sub("", words(self.name)).split())

    def unknown(self, column: str) -> Fact:
        return Fact("counter", self.name, f"give its {column} in the sturm.blocks table")


def is_marker(face: Face) -> bool:
    return any(_MARKER.search(words(name)) for name in (face.name, *face.tabs[-1:]))


class BlockReader:
    def __init__(self, case: Case) -> None:
        rows = rows_of(case.table("sturm.blocks"), ("block",), _OPTIONAL_COLUMNS)
        self._listed = {words(row.get("block")): _stated(row) for row in rows}
        self._known: dict[Face, Block | None] = {}

    def __call__(self, face: Face) -> Block | None:
        if face not in self._known:
            self._known[face] = self._read(face)
        return self._known[face]

    def _read(self, face: Face) -> Block | None:
        picture = PurePosixPath(face.image).stem
        names = [words(name) for name in (face.title, face.name, picture) if name]
        values = self._properties(face, names)
        clues = [*names, *face.labels, *face.prototypes, *reversed(face.tabs)]
        kind = _type(values, [] if is_marker(face) else clues)
        if kind is None:
            return None
        quality, firepower = _combat_value(values, [*names, *face.labels])
        rebuild = vocabulary.YES_OR_NO.named(_first(values, "rebuild", "costcolor", "costcolour"))
        full_strength = _number(_first(values, "maxsteps", "maxstrength", "fullstrength"))
        cost = re.search(r"\d{1,3}", _first(values, "cost", "stepcost"))
        return Block(
            name=face.name or face.title or picture,
            type=kind,
            nation=nation_named(_first(values, "nation", "nationality", "country")) or NATIONS.first(*clues),
            side=SIDES.named(_first(values, "side")),
            quality=quality,
            firepower=firepower,
            steps=_steps(face, full_strength),
            full_strength=full_strength,
            designation=_designation(values, face),
            rebuildable=None if rebuild is None else rebuild == "yes",
            cost=int(cost[0]) if cost else None,
        )

    def _properties(self, face: Face, names: Sequence[str]) -> dict[str, str]:
        """The module's properties, with the players' table on top."""
        listed = next((self._listed[name] for name in names if name in self._listed), {})
        return {words(key).replace(" ", ""): value for key, value in face.values if value} | listed


def _stated(row: Row) -> dict[str, str]:
    """A row of the table, as the properties that a module could have given."""
    if row.get("combat") and not _COMBAT.fullmatch(words(row.get("combat"))):
        raise row.error(f"'{row.get('combat')}' under combat must be a letter from A to D and a number, such as B3")
    steps, cost = whole_number(row, "steps"), whole_number(row, "cost")
    cells = {
        **{column: row.get(column) for column in ("nation", "combat", "designation")},
        "type": TYPES.cell(row, "type"),
        "maxsteps": str(steps) if steps else "",
        "cost": "" if cost is None else str(cost),
        "rebuild": vocabulary.YES_OR_NO.cell(row, "rebuild"),
    }
    return {key: cell for key, cell in cells.items() if cell}


def _first(values: Mapping[str, str], *keys: str) -> str:
    return next((values[key] for key in keys if key in values), "")


def _type(values: Mapping[str, str], clues: Sequence[str]) -> str | None:
    for text in (_first(values, "type", "unittype"), *clues):
        if types := TYPES.within(text):
            return min(types, key=TYPES.names.index)
    return None


def _combat_value(values: Mapping[str, str], clues: Sequence[str]) -> tuple[str | None, int | None]:
    """The quality and the firepower."""
    stated = _first(values, "combat", "combatvalue") or f"{_first(values, 'quality')} {_first(values, 'firepower')}"
    for text in (stated, *clues):
        if found := _COMBAT.search(words(text)):
            return found["quality"].upper(), int(found["firepower"])
    return None, None


def _designation(values: Mapping[str, str], face: Face) -> str | None:
    # 6, 06, 6th and a spreadsheet's 6.0 are one designation.
    stated = re.sub(r"^0*(\d+)(?:st|nd|rd|th| 0+)?$", r"\1", words(_first(values, "designation")))
    if stated and not stated.isdigit():
        return stated.upper()
    numbered = _DESIGNATION.search(words(face.name))
    number = stated or (numbered[1] if numbered else None)
    return " ".join((number, *_SERIES.within(face.name))) if number else None


def _number(text: str) -> int | None:
    found = re.fullmatch(r"\D*(\d)\D*", text)
    return int(found[1]) if found else None


def _steps(face: Face, full_strength: int | None) -> int | None:
    stated = _stated_steps(face)
    if stated is not None or not full_strength:
        return stated
    turned = (value for key, value in face.values if key.endswith("_Degrees") and value in _HITS_BY_DEGREES)
    hits = _HITS_BY_DEGREES.get(next(turned, ""))
    return full_strength - hits if hits is not None and hits < full_strength else None


def _stated_steps(face: Face) -> int | None:
    """A layer's level alone says nothing: some modules count up to full strength, and some down from it."""
    shown = [value for key, value in face.values if _STRENGTH.fullmatch(words(key))]
    for layer in face.layers:
        if _STRENGTH.fullmatch(words(layer.name)):
            shown += [layer.title, *_STRENGTH_IN_PICTURE.findall(layer.image.casefold())]
    return next((number for number in map(_number, shown) if number is not None), None)
