"""Reading one piece of text as players write it: `Ge 5-3-8 mot Art III 457`, `ge_7_6_inf_xx`, `GerPzDiv10-10`."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any, NamedTuple

WORDS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("notation.toml").read_text("utf-8"))
TYPES = tuple(WORDS["types"])
BLOCS = ("Axis", "Allied")

_RATINGS = re.compile(
    r"(?<![\d/.])(?:(?<!\d-)|(?<=\d{3}-))(?P<attack>[0-3]?\d)\*? ?- ?(?:(?P<defence>[0-3]?\d)\*? ?- ?)?"
    r"(?P<movement>[01]?\d|20|r(?![a-z]))(?![\d/]|-\d\d?(?!\d))(?P<supported> ?\*|s(?![a-z]))?"
)
# Without hyphens, numbers are ratings only if the last is a usual movement allowance.
_LOOSE_RATINGS = re.compile(
    r"(?<![\d-])(?<!\d[_.])(?P<attack>1?\d)\*?[_.](?:(?P<defence>1?\d)\*?[_.])?"
    r"(?P<movement>[04568]|10)(?!\d|[_.-]\d\d?(?!\d))(?P<supported>\*|s(?![a-z]))?"
)
_WORD = re.compile(r"\[[xi]+\]|[^\W\d_]+")
_HUMP = re.compile(r"(?<=[a-zäöü])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_ROMAN = re.compile(r"[xi]+")
_AIRCRAFT = re.compile(
    r"(?<![^\W_])(?:\d{1,2}(?:n?h?[fbt]|n?[ad]|r|gt|fb)\d{1,2}(?![^\W_])|(?:bf|me|ju|he|fw|mig|yak|lagg)[ -]?\d)"
)
_SUPPLY = re.compile(r"(?<![a-z])u[- ]?(\d)(?!\d)")
_PHRASES = {
    r"(?:assault|aslt)[- ]guns?": "stug",
    r"anti[- ]?tank|tank[- ]destroyers?|(?:panzer|pz)[- ]j(?:g|ae?ger|äger)": "antitank",
    r"anti[- ]?air\w*": "antiaircraft",
    r"air[- ]landing": "airlanding",
    r"(?:panzer|pz)[- ]gr(?:en\w*)?|arm(?:d|ou?red)?[- ]inf(?:antry)?": "pzg",
    r"(?:lt|light)[- ]arm(?!y)\w*|armou?red[- ]cars?": "arm recon",
    r"stu g": "stug",
    r"fla k": "flak",
    r"red army": "soviet",
    r"united states": "usa",
    r"task force": "naval",
    # These hold the word for a size or type, and are none. III/736 is a battalion's own number.
    r"non[- ]?(?:div|mot)\w*|at[- ]start|(?:army|corps) troops|[xi]+(?=/\w)": "",
}
_PHRASE = re.compile("|".join(rf"(?<![a-z])({pattern})(?![a-z])" for pattern in _PHRASES))
_JOINED = list(_PHRASES.values())


class Ratings(NamedTuple):
    attack: float
    defence: float
    movement: float


class Clue(NamedTuple):
    nation: str | None = None
    size: str | None = None
    types: frozenset[str] = frozenset()
    ratings: Ratings | None = None
    self_supported: bool = False
    service: str | None = None  # 'air' or 'naval'
    supply: int = 0
    isolated: bool | None = None
    unsure: bool = False  # the word for the nation may mean something else


class _Words(NamedTuple):
    leading: list[str]  # before the ratings
    following: list[str]


NOTHING = Clue()


@cache
def vocabulary(section: str) -> dict[str, str]:
    return {word: name for name, words in WORDS[section].items() for word in words.split()}


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(WORDS[name].split())


def spaced(text: str) -> str:
    """In lower case, with `PzDiv` as two words."""
    return _HUMP.sub(" ", text[:200]).lower().replace("\u2013", "-").replace("\u2212", "-")


@lru_cache(maxsize=8192)
def words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(spaced(text)))


@lru_cache(maxsize=8192)
def read(text: str) -> Clue:
    if not text or text.isdigit():
        return NOTHING
    written = spaced(text)
    lowered = _PHRASE.sub(lambda match: _JOINED[(match.lastindex or 1) - 1], written.replace("_", " "))
    found = _RATINGS.search(lowered)
    leading, following = _words_around(found, lowered)
    every = leading + following
    size = _size(leading, following)
    types = _types(leading + _up_to_the_size(following, size)) or _types(following)
    if not found and (size or types):
        found = _LOOSE_RATINGS.search(written)
    service = _service(text, every, size, types, is_rated=bool(found))
    nation_word = _nation_word(every, is_unit=bool(found or (size and types)))
    supply = _turns_out_of_supply(lowered)
    clue = Clue(
        nation=vocabulary("nations").get(nation_word),
        size=size,
        types=_with_ss(types, every),
        service=service,
        supply=supply or 0,
        isolated=_isolation(lowered, every, shows_supply=supply is not None),
        unsure=nation_word in _listed("unsure"),
    )
    return _with_ratings(clue, found)


def without_ratings(text: str) -> str:
    return _RATINGS.sub(" ", text.lower())


def is_descriptive(word: str) -> bool:
    """Whether a word gives a unit's nation, size or type, and is no part of its own name."""
    return any(word in vocabulary(section) for section in ("nations", "sizes", "types"))


def _words_around(ratings: re.Match[str] | None, text: str) -> _Words:
    if not ratings:
        return _Words(leading=[], following=_WORD.findall(text))
    return _Words(leading=_WORD.findall(text[: ratings.start()]), following=_WORD.findall(text[ratings.end() :]))


def _with_ratings(clue: Clue, found: re.Match[str] | None) -> Clue:
    if not found or clue.service:
        return clue
    by_rail_only = found["movement"] == "r"
    ratings = Ratings(
        attack=float(found["attack"]),
        defence=float(found["defence"] or found["attack"]),
        movement=0.0 if by_rail_only else float(found["movement"]),
    )
    return clue._replace(ratings=ratings, self_supported="*" in found.group() or bool(found["supported"]))


def _size(leading: list[str], following: list[str]) -> str | None:
    """The size follows the ratings, and a Roman numeral after the size is the unit's own number."""
    sizes = vocabulary("sizes")
    named = [word for word in (*following, *reversed(leading)) if word in sizes]
    for overriding in ("headquarters", "cadre"):
        if overriding in map(sizes.get, named):
            return overriding
    if len(named) > 1 and _numeral_is_a_name(leading + following):
        named = [word for word in named if not _ROMAN.fullmatch(word)] or named
    return sizes[named[0]] if named else None


def _numeral_is_a_name(every: list[str]) -> bool:
    """In 'II Pz Corps' it is. In 'Art III 5 Army' it is the size, since it comes after the type."""
    sizes = vocabulary("sizes")
    return not _types(takewhile(lambda word: word not in sizes, every))


def _up_to_the_size(following: list[str], size: str | None) -> list[str]:
    sizes = vocabulary("sizes")
    return list(takewhile(lambda word: sizes.get(word, "") != size, following))


def _types(every: Iterable[str]) -> frozenset[str]:
    types = {name for word in every if (name := vocabulary("types").get(word))}
    if types & {"rocket", "siege"}:
        types.add("artillery")
    return frozenset(types)


def _with_ss(types: frozenset[str], every: list[str]) -> frozenset[str]:
    if "ss" in every and {"police", "polizei", "pol"}.isdisjoint(every):
        return types | {"ss"}
    return types


def _service(text: str, every: list[str], size: str | None, types: frozenset[str], is_rated: bool) -> str | None:
    if is_rated and types:
        return None
    if _AIRCRAFT.search(text[:200].lower()):
        return "air"
    if (is_rated and size) or types & {"infantry", "marine", "artillery", "antiaircraft"}:
        return None
    named = [service for word in every if (service := vocabulary("services").get(word))]
    if not named:
        return None
    return "air" if "air" in named else "naval"


def _nation_word(every: list[str], is_unit: bool) -> str:
    """The word that gives the nation, or ''. A nation counts before a bloc, and a sure word before an unsure one."""
    named = _words_for_nations(every, is_unit)
    if not named:
        return ""
    nations = vocabulary("nations")
    if nations[named[0]] in BLOCS:
        named = [word for word in named if nations[word] not in BLOCS] or named
    if named[0] == every[0]:  # a text often begins with its nation
        return named[0]
    return next((word for word in named if word not in _listed("unsure")), named[0])


def _words_for_nations(every: list[str], is_unit: bool) -> list[str]:
    """A word such as 'in' or 'us' counts only at the start, or in the name of a unit."""
    nations, everyday = vocabulary("nations"), _listed("everyday")
    return [word for n, word in enumerate(every) if word in nations and (is_unit or n == 0 or word not in everyday)]


def _turns_out_of_supply(lowered: str) -> int | None:
    found = _SUPPLY.search(lowered)
    return int(found[1]) if found else None


def _isolation(lowered: str, every: list[str], shows_supply: bool) -> bool | None:
    """A supply marker is red for an isolated unit, and black for one that is not."""
    if "isolat" in lowered or (shows_supply and "red" in every):
        return True
    return False if "black" in every else None


@cache
def _marker_pattern() -> re.Pattern[str]:
    kinds = WORDS["markers"].items()
    return re.compile("|".join(f"(?P<{name.replace('-', '_')}>{pattern})" for name, pattern in kinds))


@lru_cache(maxsize=4096)
def marker_named(text: str) -> str:
    """The kind of marker that a name stands for, or ''."""
    if not any(map(str.isalpha, text[:200])):
        return ""
    parts = re.split(r"[\s_]+|-(?!\d)", spaced(text))
    name = " ".join(word for word in parts if word and word not in vocabulary("nations"))
    bare = re.sub(r"^(?:marker|mkr|counter) | (?:marker|mkr|counter)$", "", name)
    found = _marker_pattern().fullmatch(bare) or _marker_pattern().fullmatch(name)
    return (found.lastgroup or "").replace("_", "-") if found else ""
