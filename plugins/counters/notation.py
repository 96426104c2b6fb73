"""Reading one piece of text as players write it: `Ge 5-3-8 mot Art III 457`, `ge_7_6_inf_xx`, `GerPzDiv10-10`."""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

WORDS: dict[str, Any] = tomllib.loads(Path(__file__).with_name("notation.toml").read_text("utf-8"))
TYPES = tuple(WORDS["types"])

Ratings = tuple[float, float, float]

_RATINGS = re.compile(
    r"(?<![\d/.])(?:(?<!\d-)|(?<=\d{3}-))([0-3]?\d)(\*?) ?- ?(?:([0-3]?\d)(\*?) ?- ?)?([01]?\d|20|r(?![a-z]))"
    r"(?![\d/]|-\d\d?(?!\d))( ?\*|s(?![a-z]))?"
)
# Without hyphens, numbers are ratings only if the last is a usual movement allowance.
_LOOSE_RATINGS = re.compile(
    r"(?<![\d-])(?<!\d[_.])(1?\d)(\*?)[_.](?:(1?\d)(\*?)[_.])?([04568]|10)(?!\d|[_.-]\d\d?(?!\d))(\*|s(?![a-z]))?"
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
    # The size follows the ratings, and a Roman numeral after the size is the unit's own number.
    before, after = (lowered[: found.start()], lowered[found.end() :]) if found else ("", lowered)
    leading, following = _WORD.findall(before), _WORD.findall(after)
    every = leading + following
    size = _size(leading, following)
    cut = next((index for index, word in enumerate(following) if vocabulary("sizes").get(word, "") == size), None)
    types = _types(leading + following[:cut]) or _types(following)
    if not found and (size or types):
        found = _LOOSE_RATINGS.search(written)
    service = None if found and size else _service(every, bool(found), types)
    if not (found and types) and _AIRCRAFT.search(text[:200].lower()):
        service = "air"
    nation, unsure = _nation(every, bool(found or (size and types)))
    if "ss" in every and not {"police", "polizei", "pol"} & set(every):
        types |= {"ss"}
    supply = _SUPPLY.search(lowered)
    isolated = True if "isolat" in lowered or (supply and "red" in every) else False if "black" in every else None
    ratings, starred = None, False
    if found and not service:
        ratings = (float(found[1]), float(found[3] or found[1]), 0.0 if found[5] == "r" else float(found[5]))
        starred = bool(found[2] or found[4] or found[6])
    return Clue(nation, size, types, ratings, starred, service, int(supply[1]) if supply else 0, isolated, unsure)


def without_ratings(text: str) -> str:
    return _RATINGS.sub(" ", text.lower())


def is_descriptive(word: str) -> bool:
    """Whether a word gives a unit's nation, size or type, and is no part of its own name."""
    return any(word in vocabulary(section) for section in ("nations", "sizes", "types"))


def _size(leading: list[str], following: list[str]) -> str | None:
    sizes = vocabulary("sizes")
    named = [word for word in (*following, *reversed(leading)) if word in sizes]
    for overriding in ("headquarters", "cadre"):
        if overriding in map(sizes.get, named):
            return overriding
    # In 'II Pz Corps' the numeral is a name. In 'Art III 5 Army' it is the size, since it comes after the type.
    every = leading + following
    if len(named) > 1 and (spelled := [word for word in named if not _ROMAN.fullmatch(word)]):
        numeral = next((word for word in every if word in named), "")
        if not _types(every[: every.index(numeral)]):
            named = spelled
    return sizes[named[0]] if named else None


def _types(every: list[str]) -> frozenset[str]:
    types = {name for word in every if (name := vocabulary("types").get(word))}
    if types & {"rocket", "siege"}:
        types.add("artillery")
    return frozenset(types)


def _service(every: list[str], rated: bool, types: frozenset[str]) -> str | None:
    named = [service for word in every if (service := vocabulary("services").get(word))]
    if not named or types & {"infantry", "marine", "artillery", "antiaircraft"} or (rated and types):
        return None
    return "air" if "air" in named else "naval"


def _nation(every: list[str], is_unit: bool) -> tuple[str | None, bool]:
    nations, everyday = vocabulary("nations"), _listed("everyday")
    named = [word for n, word in enumerate(every) if word in nations and (is_unit or not n or word not in everyday)]
    if not named:
        return None, False
    if nations[named[0]] in ("Axis", "Allied"):
        named = [word for word in named if nations[word] not in ("Axis", "Allied")] or named
    sure = [word for word in named if word not in _listed("unsure")]
    word = named[0] if named[0] == every[0] or not sure else sure[0]
    return nations[word], word not in sure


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
