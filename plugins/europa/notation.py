"""Reading one piece of text as players write it: `Ge 5-3-8 mot Art III 457`."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from vassal_umpire.plugins.europa.rulebook import data

_RATINGS = re.compile(
    r"(?<![\d/.])(?<!\d-)(\d{1,2})(\*?) ?- ?(?:(\d{1,2})(\*?)-)?(\d{1,2}|[rR](?![a-zA-Z]))(?![\d/]|-\d)( ?\*|s(?![a-zA-Z]))?"
)
_WORD = re.compile(r"\[[xi]+\]|[^\W\d_]+|\d+[^\W\d_]*")
_AIRCRAFT = re.compile(r"(?<![^\W_])\d{1,2}[A-Z]{1,3}\d{1,2}(?![^\W_])")
_AIR_WORDS = {"air", "aircraft", "fighter", "fighters", "bomber", "bombers"}
_NAVAL_WORDS = {
    "tf",
    "task",
    "nt",
    "lc",
    "naval",
    "navy",
    "fleet",
    "flotilla",
    "ship",
    "ships",
    "bb",
    "dd",
    "submarine",
}
_SUPPLY = re.compile(r"(?<![a-z])u[- ]?(\d)(?!\d)")
_PHRASES = re.compile(
    r"(?:assault|aslt) gun|anti[- ]?(?=tank|air)|air[- ]landing|panzer gren\w*|pz gren\w*|(?:lt|light) arm\w*"
)
_JOINED = {
    "as": "stug",
    "an": "anti",
    "ai": "airlanding",
    "pa": "pzg",
    "pz": "pzg",
    "lt": "arm recon",
    "li": "arm recon",
}
_EVERYDAY = {"in", "it", "us", "be", "can", "de", "po", "gr", "cr"}  # nations only as the first word of a name


class Clue(NamedTuple):
    nation: str | None = None
    size: str | None = None
    types: frozenset[str] = frozenset()
    ratings: tuple[float, float, float] | None = None
    self_supported: bool = False
    service: str | None = None  # 'air' or 'naval'
    supply: int = 0
    isolated: bool | None = None


@cache
def vocabulary(section: str) -> dict[str, str]:
    return {word: name for name, words in data("notation")[section].items() for word in words.split()}


@lru_cache(maxsize=4096)
def read(text: str) -> Clue:
    text = text[:200].replace("_", " ").replace("\u2013", "-").replace("\u2212", "-")
    lowered = _PHRASES.sub(lambda match: _JOINED[match[0][:2]], text.lower())
    found = _RATINGS.search(lowered)
    # The size follows the ratings, and a Roman numeral after the size is the unit's own number.
    before, after = (lowered[: found.start()], lowered[found.end() :]) if found else ("", lowered)
    leading, words = _WORD.findall(before), _WORD.findall(after)
    sizes = [size for word in (*words, *reversed(leading)) if (size := vocabulary("sizes").get(word))]
    size = next((each for each in ("headquarters", "cadre") if each in sizes), sizes[0] if sizes else None)
    cut = next((index for index, word in enumerate(words) if word in vocabulary("sizes")), len(words))
    types = _types(leading + words[:cut]) or _types(words)
    every = leading + words
    nations = (word for index, word in enumerate(every) if index == 0 or word not in _EVERYDAY)
    nation = next(filter(None, map(vocabulary("nations").get, nations)), None)
    if "ss" in every and not {"police", "polizei", "pol"} & set(every):
        types |= {"ss"}
    service = None
    if not (found and size):
        is_air = _AIRCRAFT.search(text) or (not found and _AIR_WORDS.intersection(every))
        service = "air" if is_air else "naval" if not found and _NAVAL_WORDS.intersection(every) else None
    supply = _SUPPLY.search(lowered)
    isolated = True if "isolat" in lowered or (supply and "red" in every) else False if "black" in every else None
    ratings, starred = None, False
    if found and not service:
        ratings = (float(found[1]), float(found[3] or found[1]), 0.0 if found[5] == "r" else float(found[5]))
        starred = bool(found[2] or found[4] or found[6])
    return Clue(nation, size, types, ratings, starred, service, int(supply[1]) if supply else 0, isolated)


def _types(words: list[str]) -> frozenset[str]:
    types = {name for word in words if (name := vocabulary("types").get(word))}
    if types & {"rocket", "siege"}:
        types.add("artillery")
    return frozenset(types)


@cache
def _marker_patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [(name, re.compile(pattern)) for name, pattern in data("notation")["markers"].items()]


def marker_named(text: str) -> str:
    """The kind of marker that a name stands for, or ''."""
    words = text[:200].lower().replace("_", " ").split()
    name = " ".join(word for word in words if word not in vocabulary("nations"))
    bare = re.sub(r" (marker|counter)$", "", name)
    return next(
        (kind for kind, pattern in _marker_patterns() if pattern.fullmatch(bare) or pattern.fullmatch(name)), ""
    )
