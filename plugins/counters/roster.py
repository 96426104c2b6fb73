"""The players' roster: finding the rows that are about a piece, and what they say of the face that it shows."""

from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import NamedTuple

from vassal_umpire.api import Case, Face
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.counters.clues import stem
from vassal_umpire.plugins.counters.roster_rows import KEYS, RATINGS, Entry, Facts, read_roster, read_sheet

_OF_ONE_FACE = (*RATINGS, "self_supported")


class Trait(NamedTuple):
    """Something that a row may name a piece by."""

    key: str  # a column of the roster
    value: str

    @property
    def plain(self) -> "Trait":
        return Trait(self.key, plain(self.key, self.value))


class _Precision(NamedTuple):
    """Of two rows about a piece, the one with the greater is the stronger."""

    names_one_counter: bool
    keys: int
    first_key: int  # higher for a more particular one
    detail: int  # the depth of a tab, or 1 for a property or layer with its value


class Roster:
    def __init__(self, case: Case, with_the_sheet: bool = True) -> None:
        sheet = case.table("counter-sheet") if with_the_sheet else None
        own = case.table("roster", "roster.csv")
        if with_the_sheet and case.settings["columns"] and sheet is None:
            raise case.settings.error("columns", 'are those of a sheet; name it, as in counter-sheet = "units.csv"')
        self.own = list(read_roster(own)) if own else []
        # Weakest first: the author's sheet, then the players' rows from the general to the particular.
        self._entries = _filled_in(read_sheet(sheet, case.settings)) if sheet else []
        self._has_sheet, self._first_own = sheet is not None, len(self._entries)
        self._entries += sorted(_filled_in(self.own), key=_precision)
        self._exact = _index(self._entries)
        self._patterns = [number for number, entry in enumerate(self._entries) if "*" in _first_trait(entry).value]
        self._keys = {key for entry in self._entries for key in entry.keys}
        self._used: set[int] = set()

    def __bool__(self) -> bool:
        return bool(self._entries)

    def matching(self, face: Face) -> tuple[int, ...]:
        """The numbers of the rows about a face, weakest first."""
        has = self._offered(face)
        candidates = set(self._patterns)
        for key, values in has.items():
            for value in values:
                candidates.update(self._exact.get(Trait(key, value), ()))
        numbers = sorted(number for number in candidates if _fits(self._entries[number], has))
        if len(numbers) > 1 and "image" in has:
            numbers = self._by_depth(numbers, has["image"])
        self._used.update(numbers)
        return tuple(numbers)

    def _offered(self, face: Face) -> dict[str, list[str]]:
        """What a face has under each column that the rows use."""
        has = {key: [plain(key, value) for value in offers(face, key)] for key in self._keys}
        if self._patterns and "image" in has:  # 01* must see the zeros
            has["image"] += [fold(stem(image)) for image in offers(face, "image")]
        return has

    def _by_depth(self, numbers: list[int], images: list[str]) -> list[int]:
        """Among the rows of one table for a piece's several images, the one drawn on top is the strongest."""

        def depth(number: int) -> int:
            image = plain("image", self._entries[number].keys.get("image", ""))
            return images.index(image) if image in images else len(images)

        def rank(number: int) -> tuple[object, ...]:
            entry = self._entries[number]
            return number >= self._first_own, _precision(entry), -depth(number)

        return sorted(numbers, key=rank)

    def facts(self, numbers: Sequence[int], face: Face, turned: bool) -> Facts:
        """`turned` is whether the piece itself says that it shows its back."""
        facts: Facts = {}
        for number in numbers:
            entry = self._entries[number]
            facts |= _facts_of_the_back(entry) if _shows_back(entry, face, turned) else entry.front
        return facts

    def unused(self) -> list[Entry]:
        """The players' rows that say something, and have matched no piece so far."""
        unused = (
            self._entries[number] for number in range(self._first_own, len(self._entries)) if number not in self._used
        )
        return sorted(unused, key=lambda entry: entry.row.line)

    @property
    def sheet_is_unused(self) -> bool:
        return self._has_sheet and min(self._used, default=self._first_own) >= self._first_own


def offers(face: Face, key: str) -> Iterator[str]:
    """What a piece has that a row may name."""
    if key == "name":
        yield from {face.name, face.title}
    elif key == "image":
        yield from filter(None, (*(layer.image for layer in face.layers), face.image, front_image(face)))
    elif key == "property":
        yield from (text for name, value in face.values for text in (name, f"{name}={value}"))
    elif key == "layer":
        for layer in face.layers:
            yield from (layer.name, f"{layer.name}={max(layer.level, 0)}")
    elif key == "prototype":
        yield from face.prototypes
    else:
        yield from ("/".join(face.tabs[start:end]) for end in range(len(face.tabs) + 1) for start in range(end))


def front_image(face: Face) -> str:
    """The picture that a counter is known by. Some have none of their own, and keep both faces in one layer."""
    two_faces = (layer.images[0] for layer in reversed(face.layers) if len(layer.images) == 2 and layer.level > 0)
    return (
        face.image.strip()
        or next(two_faces, "")
        or next((layer.image for layer in reversed(face.layers) if layer.image), "")
    )


@lru_cache(maxsize=32768)
def plain(key: str, value: str) -> str:
    """Without what typing and spreadsheets change: 0141.svg is also 141."""
    if key in ("property", "layer", "tab"):
        separator = "/" if key == "tab" else "="
        return separator.join(map(fold, value.split(separator)))
    text = fold(stem(value) if key == "image" else value)
    number = text.removesuffix(".0")
    if number.isdigit():
        return number.lstrip("0") or "0"
    return text


def _filled_in(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.front or entry.back]


def _first_trait(entry: Entry) -> Trait:
    """The most particular of those that a row names."""
    key, value = next(iter(entry.keys.items()))
    return Trait(key, value)


def _index(entries: Sequence[Entry]) -> dict[Trait, list[int]]:
    """The rows' numbers, by a trait that a piece must have to fit them."""
    numbers: dict[Trait, list[int]] = {}
    for number, entry in enumerate(entries):
        trait = _first_trait(entry)
        numbers.setdefault(trait.plain, []).append(number)
        if entry.back_image and trait.key == "image":
            numbers.setdefault(Trait("image", entry.back_image).plain, []).append(number)
    return numbers


def _fits(entry: Entry, has: dict[str, list[str]]) -> bool:
    def fits(key: str, value: str) -> bool:
        wanted = plain(key, value)
        if wanted in has[key] or "*" not in wanted:
            return wanted in has[key]
        before_the_star, _, _ = wanted.partition("*")
        if key == "name" and before_the_star[-1:].isdigit() and not wanted.endswith("*"):
            return False  # the star of '2-8* Inf X' is part of the name
        return any(fnmatchcase(each, wanted.replace("[", "[[]").replace("?", "[?]")) for each in has[key])

    return all(
        fits(key, value) or (key == "image" and entry.back_image and fits(key, entry.back_image))
        for key, value in entry.keys.items()
    )


def _shows_back(entry: Entry, face: Face, turned: bool) -> bool:
    on_top = [plain("image", layer.image) for layer in face.layers if layer.image]
    if entry.back_image:
        return plain("image", entry.back_image) in (*on_top, plain("image", face.image))
    if plain("image", entry.keys.get("image", "")) in on_top or "=" in entry.keys.get("layer", ""):
        return False  # the row is about this very picture
    if turned:
        return not _is_about_the_new_name(entry, face)
    return bool(entry.back) and _only_layer_covers_the_front(face)


def _is_about_the_new_name(entry: Entry, face: Face) -> bool:
    return face.title != face.name and plain("name", entry.keys.get("name", "")) == plain("name", face.title)


def _only_layer_covers_the_front(face: Face) -> bool:
    pictured = [layer for layer in face.layers if any(layer.images)]
    if len(pictured) != 1:
        return False
    (layer,) = pictured
    if len(layer.images) == 1:
        return layer.level == 1 and bool(face.image)
    return len(layer.images) == 2 and layer.level == 2


def _facts_of_the_back(entry: Entry) -> Facts:
    facts = {name: value for name, value in entry.front.items() if name not in _OF_ONE_FACE}
    if facts.get("size") in ("division", "corps"):
        facts["size"] = "cadre"
        facts.pop("res", None)
    if entry.front.keys() & {*RATINGS}:
        facts.setdefault("rated", True)
    return facts | entry.back


def _precision(entry: Entry) -> _Precision:
    key, value = _first_trait(entry)
    return _Precision(
        names_one_counter=key in ("name", "image") and "*" not in value,
        keys=len(entry.keys),
        first_key=-KEYS.index(key),
        detail=value.count("/") if key == "tab" else int("=" in value),
    )
