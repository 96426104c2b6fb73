"""The rows of a roster, or of a module author's own sheet: which pieces each is about, and what it says of them."""

import re
from collections.abc import Iterator, Mapping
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
    start = next((n for n, (_, cells) in enumerate(table.lines) if _is_header(list(map(heading, cells)))), None)
    if start is None:
        raise UmpireError(
            f"{table.path}: no row names the columns. It needs a row such as: name,kind,side,size. "
            "For a sheet with other columns, see umpire init --sheet"
        )
    line, names = table.lines[start]
    names = [heading(name) for name in names]
    for name in names:
        if name not in COLUMNS and (hint := suggestion(name, COLUMNS, likeness=0.8, list_all=False)):
            raise UmpireError(f"{table.path}, row {line}: unknown column '{name}'. {hint}")
    rest = [(number, cells) for number, cells in table.lines[start + 1 :] if cells != table.lines[start][1]]
    for row in table._replace(lines=[(line, names), *rest]).rows():
        entry = _entry(row, strict=True)
        if entry.keys:
            yield entry
        elif entry.front or entry.back:
            raise row.error(f"the row does not say which pieces it is about; fill in one of {', '.join(KEYS)}")


def _is_header(names: list[str]) -> bool:
    return bool({*names} & {*KEYS}) and bool({*names} & {*COLUMNS} - {*KEYS})


def read_sheet(table: Table, settings: Settings) -> Iterator[Entry]:
    """An author's sheet, through the names under [columns]. A cell that cannot be read is passed over."""
    wanted: dict[str, list[str]] = {}
    for column, names in settings["columns"].items():
        if heading(column) not in COLUMNS:
            raise unknown("key under [columns]", column, COLUMNS, settings.source)
        wanted[heading(column)] = [fold(str(name)) for name in (names if isinstance(names, list) else [names])]
    if not _is_header(list(wanted)):
        raise settings.error("columns", 'must name the sheet\'s columns, as in image = "File" and attack = "AF"')
    start = table.header(*dict.fromkeys(name for names in wanted.values() for name in names))
    header = [fold(name) for name in table.lines[start][1]]
    places = {column: [header.index(name) for name in names] for column, names in wanted.items()}
    for column in FACE:  # a heading that is there twice is the front's, then the back's
        name = (wanted.get(f"back {column}") or wanted.get(column) or [""])[0]
        if name and header.count(name) > 1:
            places[f"back {column}"] = [header.index(name, header.index(name) + 1)]
    for line, cells in table.lines[start + 1 :]:
        own = {column: " ".join(cells[n] for n in each if n < len(cells)).strip() for column, each in places.items()}
        if (entry := _entry(Row(table.path, line, own), strict=False)).keys:
            yield entry


def _entry(row: Row, strict: bool) -> Entry:
    front = _face(row, "", strict) | _types(row, strict) | _kind(row, strict)
    written = row.get("nation")
    if nation := notation.read(written).nation or (written if strict or len(written) > 2 else None):
        front["nation"] = nation
    if side := row.get("side"):
        front["side"] = side
    if strict and row.get("property") and not row.get("property").partition("=")[0].strip():
        raise row.error("write a property as its name and value, such as Side=Axis")
    keys = {key: row.get(key) for key in KEYS if row.get(key)}
    return Entry(row, keys, front, _face(row, "back ", strict), row.get("back image"))


def _face(row: Row, prefix: str, strict: bool) -> Facts:
    facts: Facts = {}
    if text := row.get(prefix + "ratings"):
        clue = notation.read(text)
        if clue.ratings and not re.search(r"\d{4}|\b0\d", text):
            facts = dict(zip(RATINGS, clue.ratings, strict=True), self_supported=clue.self_supported)
            facts |= {"size": clue.size} if clue.size else {}
        elif strict or date_hint(text):
            advice = "Write them under attack, defence and movement"
            raise row.error(f"'{text}' is not ratings such as 7-6{date_hint(text)}. {advice}")
    for name in (*RATINGS, "res"):
        if text := row.get(prefix + name).strip("?\u2014").removesuffix("-"):
            by_rail_only = name == "movement" and text.upper() in ("R", "RR")
            number = 0 if by_rail_only else read_number(text.strip("*()"))
            if number is not None and 0 <= number < 1000:
                facts[name] = number
                facts |= {"self_supported": True} if "*" in text else {}
            elif strict:
                raise row.error(f"'{text}' under {prefix}{name} is not a number from 0 to 999{date_hint(text)}")
    if "attack" in facts and not row.get(prefix + "defence"):
        facts.setdefault("defence", facts["attack"])
    if text := row.get(prefix + "size"):
        if size := {"none": "none", "co": "company"}.get(fold(text)) or _size_named(text):
            facts["size"] = size
        elif strict:
            raise unknown("size", text, [*notation.WORDS["sizes"], "none"], row.where)
    return facts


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
    name = fold(text).removesuffix("s").removesuffix(" unit")
    if name in _KINDS or not text:
        return {"kind": _KINDS[name]} if text else {}
    markers = [*notation.WORDS["markers"], "army", "corps"]
    if marker := next((each for each in markers if fold(each) == fold(text).removesuffix(" marker")), None):
        return {"kind": "marker", "marker": marker}
    if marker := notation.marker_named(text):
        clue = notation.read(text)
        shows = {"supply": clue.supply, "isolated": clue.isolated} if clue.supply else {}
        return {"kind": "marker", **({"marker": marker} if marker != "other" else {}), **shows}
    if strict:
        raise unknown("kind", text, ["unit", "air", "naval", "marker", "U-1", *markers], row.where)
    return {}
