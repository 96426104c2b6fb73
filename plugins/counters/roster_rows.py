"""The rows of a roster, or of a module author's own sheet: which pieces each is about, and what it says of them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from vassal_umpire.api import Row, Table, UmpireError
from vassal_umpire.core.errors import suggestion, unknown
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.tables import date_hint, read_number
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.counters import notation

KEYS = ("name", "image", "property", "layer", "prototype", "tab")  # the most particular first
RATINGS = ("attack", "defence", "movement")
FACE = ("size", *RATINGS, "ratings", "res")  # what may differ on the back
COLUMNS = (*KEYS, "kind", "side", "nation", "type", *FACE, "back image", *(f"back {name}" for name in FACE))
_SPELLINGS = {"defense": "defence", "move": "movement", "nationality": "nation", "re": "res", "cadre": "back"}
_KINDS = {"unit": "ground", "ground": "ground", "land": "ground", "air": "air", "naval": "naval", "ignore": "marker"}
_LIKE_A_DATE = re.compile(r"\d{4}|\b0\d")

Facts = dict[str, Any]  # by the field of a Profile


class Entry(NamedTuple):
    row: Row
    keys: Mapping[str, str]  # a piece must have them all
    front: Facts
    back: Facts  # what differs there
    back_image: str


def heading(text: str) -> str:
    name = " ".join(_SPELLINGS.get(word, word) for word in fold(text).split())
    return "back ratings" if name == "back" else name


def read_roster(table: Table) -> Iterator[Entry]:
    if not table.lines:
        return
    start = _header_of_the_roster(table)
    line, header = table.lines[start]
    names = [heading(name) for name in header]
    _refuse_misspelt_columns(names, f"{table.path}, row {line}")
    rest = [(number, cells) for number, cells in table.lines[start + 1 :] if cells != header]
    for row in table._replace(lines=[(line, names), *rest]).rows():
        entry = _entry(row, strict=True)
        if entry.keys:
            yield entry
        elif entry.front or entry.back:
            raise row.error(f"the row does not say which pieces it is about; fill in one of {', '.join(KEYS)}")


def _header_of_the_roster(table: Table) -> int:
    for index, (_, cells) in enumerate(table.lines):
        if _is_header([heading(cell) for cell in cells]):
            return index
    raise UmpireError(
        f"{table.path}: no row names the columns. It needs a row such as: name,kind,side,size. "
        "For a sheet with other columns, see umpire init --sheet"
    )


def _refuse_misspelt_columns(names: Sequence[str], where: str) -> None:
    """A column that is like none of ours is the player's own."""
    for name in names:
        if name not in COLUMNS and (hint := suggestion(name, COLUMNS, likeness=0.8, list_all=False)):
            raise UmpireError(f"{where}: unknown column '{name}'. {hint}")


def _is_header(names: list[str]) -> bool:
    return bool({*names} & {*KEYS}) and bool({*names} & {*COLUMNS} - {*KEYS})


def read_sheet(table: Table, settings: Settings) -> Iterator[Entry]:
    """An author's sheet, through the names under [columns]. A cell that cannot be read is passed over."""
    wanted = _stated_headings(settings)
    start = table.header(*dict.fromkeys(name for names in wanted.values() for name in names))
    _, header = table.lines[start]
    places = _places(wanted, [fold(name) for name in header])
    for line, cells in table.lines[start + 1 :]:
        own = {column: " ".join(cells[n] for n in each if n < len(cells)).strip() for column, each in places.items()}
        entry = _entry(Row(table.path, line, own), strict=False)
        if entry.keys:
            yield entry


def _stated_headings(settings: Settings) -> dict[str, list[str]]:
    """The sheet's headings for each column of the roster."""
    wanted: dict[str, list[str]] = {}
    for column, stated in settings["columns"].items():
        if heading(column) not in COLUMNS:
            raise unknown("key under [columns]", column, COLUMNS, settings.source)
        names = stated if isinstance(stated, list) else [stated]
        wanted[heading(column)] = [fold(str(name)) for name in names]
    if not _is_header(list(wanted)):
        raise settings.error("columns", 'must name the sheet\'s columns, as in image = "File" and attack = "AF"')
    return wanted


def _places(wanted: Mapping[str, list[str]], header: list[str]) -> dict[str, list[int]]:
    """Where each column's cells are in a row. A heading that is there twice is the front's, then the back's."""
    places = {column: [header.index(name) for name in names] for column, names in wanted.items()}
    for column in FACE:
        names = wanted.get(f"back {column}") or wanted.get(column)
        if names and names[0] and header.count(names[0]) > 1:
            front = header.index(names[0])
            places[f"back {column}"] = [header.index(names[0], front + 1)]
    return places


def _entry(row: Row, strict: bool) -> Entry:
    front = _face(row, "", strict) | _types(row, strict) | _kind(row, strict) | _allegiance(row, strict)
    if strict and row.get("property") and not row.get("property").partition("=")[0].strip():
        raise row.error("write a property as its name and value, such as Side=Axis")
    keys = {key: row.get(key) for key in KEYS if row.get(key)}
    return Entry(row, keys, front=front, back=_face(row, "back ", strict), back_image=row.get("back image"))


def _allegiance(row: Row, strict: bool) -> Facts:
    facts: Facts = {}
    written = row.get("nation")
    if nation := notation.read(written).nation:
        facts["nation"] = nation
    elif written and (strict or len(written) > 2):  # a sheet's unknown abbreviation names no nation
        facts["nation"] = written
    if side := row.get("side"):
        facts["side"] = side
    return facts


def _face(row: Row, prefix: str, strict: bool) -> Facts:
    """`prefix` is that of the columns for the front or the back."""
    facts = _ratings(row, prefix + "ratings", strict)
    for name in (*RATINGS, "res"):
        facts |= _number(row, prefix, name, strict)
    if "attack" in facts and not row.get(prefix + "defence"):
        facts.setdefault("defence", facts["attack"])
    return facts | _size(row, prefix + "size", strict)


def _ratings(row: Row, column: str, strict: bool) -> Facts:
    text = row.get(column)
    if not text:
        return {}
    clue = notation.read(text)
    if clue.ratings and not _LIKE_A_DATE.search(text):
        facts: Facts = {**clue.ratings._asdict(), "self_supported": clue.self_supported}
        if clue.size:
            facts["size"] = clue.size
        return facts
    if strict or date_hint(text):
        advice = "Write them under attack, defence and movement"
        raise row.error(f"'{text}' is not ratings such as 7-6{date_hint(text)}. {advice}")
    return {}


def _number(row: Row, prefix: str, name: str, strict: bool) -> Facts:
    text = row.get(prefix + name).strip("?\u2014").removesuffix("-")
    if not text:
        return {}
    by_rail_only = name == "movement" and text.upper() in ("R", "RR")
    number = 0 if by_rail_only else read_number(text.strip("*()"))
    if number is not None and 0 <= number < 1000:
        return {name: number, "self_supported": True} if "*" in text else {name: number}
    if strict:
        raise row.error(f"'{text}' under {prefix}{name} is not a number from 0 to 999{date_hint(text)}")
    return {}


def _size(row: Row, column: str, strict: bool) -> Facts:
    text = row.get(column)
    if not text:
        return {}
    if size := {"none": "none", "co": "company"}.get(fold(text)) or _size_named(text):
        return {"size": size}
    if strict:
        raise unknown("size", text, [*notation.WORDS["sizes"], "none"], row.where)
    return {}


def _size_named(text: str) -> str | None:
    return fold(text) if fold(text) in notation.WORDS["sizes"] else notation.read(text).size


def _types(row: Row, strict: bool) -> Facts:
    text = row.get("type")
    clue = notation.read(text)
    facts: Facts = {"types": clue.types} if clue.types else {}
    if clue.size in ("headquarters", "cadre"):
        facts["size"] = clue.size
    elif clue.service and not clue.types and (strict or not row.get("size")):
        facts["kind"] = clue.service
    if strict and text and not facts:
        raise unknown("type", text, notation.WORDS["types"], row.where)
    return facts


def _kind(row: Row, strict: bool) -> Facts:
    text = row.get("kind")
    if not text:
        return {}
    if kind := _KINDS.get(fold(text).removesuffix("s").removesuffix(" unit")):
        return {"kind": kind}
    markers = [*notation.WORDS["markers"], "army", "corps"]
    if marker := next((each for each in markers if fold(each) == fold(text).removesuffix(" marker")), None):
        return {"kind": "marker", "marker": marker}
    if marker := notation.marker_named(text):
        return _marker(marker, notation.read(text))
    if strict:
        raise unknown("kind", text, ["unit", "air", "naval", "marker", "U-1", *markers], row.where)
    return {}


def _marker(marker: str, clue: notation.Clue) -> Facts:
    facts: Facts = {"kind": "marker"}
    if marker != "other":  # which would hide what the piece itself says
        facts["marker"] = marker
    if clue.supply:
        facts |= {"supply": clue.supply, "isolated": clue.isolated}
    return facts
