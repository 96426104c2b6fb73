"""A piece's clues weighed into one reading. Each fact comes from the first clue that has it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from vassal_umpire.plugins.counters import notation
from vassal_umpire.plugins.counters.clues import Clues, Texts, only_nation, says_turned
from vassal_umpire.plugins.counters.notation import BLOCS, NOTHING, Clue

T = TypeVar("T")


class Reading(NamedTuple):
    clue: Clue
    filed_under: str | None  # the nation or side that the module itself puts it with
    turned: bool  # it shows its back
    own_ratings: bool  # from the piece, and not from its tab or prototype


@lru_cache(maxsize=8192)
def gather(face: Texts) -> Reading:
    clues = Clues(face)
    size, types = _size(clues), _types(clues)
    own_ratings = any(clue.ratings for clue in (*clues.own, clues.image))
    turned = _shows_a_cadre(clues) or says_turned(face)
    if turned:
        size, rated = _size_of_the_back(clues, size), _ratings_of_the_back(clues)
    elif own_ratings or size or types:
        rated = _first_rated(clues.every)
    else:
        rated = NOTHING
    filed_under = _filed_under(face)
    clue = Clue(
        nation=_nation(clues, filed_under or _nation_of_the_tabs(face)),
        size=size,
        types=_with_ss(types, clues),
        ratings=rated.ratings,
        self_supported=rated.self_supported,
        service=_service(clues, size, types, is_rated=bool(rated.ratings)),
        supply=max((clue.supply for clue in clues.every), default=0),
        isolated=_isolation(clues),
    )
    return Reading(clue, filed_under=filed_under, turned=turned, own_ratings=own_ratings)


def _size(clues: Clues) -> str | None:
    """One that is written with ratings counts first."""
    return _first(clue.size for clue in clues.every if clue.ratings) or _first(clue.size for clue in clues.every)


def _types(clues: Clues) -> frozenset[str]:
    """Without 'ss', which does not say what sort of unit it is."""
    own = frozenset[str]().union(*(clue.types for clue in clues.own)) - {"ss"}
    return own or _first(clue.types - {"ss"} for clue in clues.every) or frozenset()


def _with_ss(types: frozenset[str], clues: Clues) -> frozenset[str]:
    return types | {"ss"} if any("ss" in clue.types for clue in clues.every) else types


def _shows_a_cadre(clues: Clues) -> bool:
    return _first(clue.size for clue in clues.layers) == "cadre"


def _size_of_the_back(clues: Clues, size: str | None) -> str | None:
    """A division's back is a cadre, unless a layer gives it a size and ratings of its own."""
    is_restated = any(clue.size and clue.ratings for clue in clues.layers)
    if _shows_a_cadre(clues) or (size in ("division", "corps") and not is_restated):
        return "cadre"
    return size


def _ratings_of_the_back(clues: Clues) -> Clue:
    # A layer that only adds '(cadre)' to the name leaves the front's ratings in it.
    cadres = [clue for clue in (clues.name, *clues.properties) if clue.size == "cadre"]
    return _first_rated([*clues.rated_labels, *clues.layers, *cadres])


def _first_rated(clues: Sequence[Clue]) -> Clue:
    return next((clue for clue in clues if clue.ratings), NOTHING)


def _service(clues: Clues, size: str | None, types: frozenset[str], is_rated: bool) -> str | None:
    """The more it looks like a ground unit, the fewer clues may say that it is an air or naval one.

    A tab called 'Navy' may hold marines, and a picture called LC may show light cavalry.
    """
    signs_of_a_ground_unit = sum(map(bool, (size, types, is_rated)))
    if signs_of_a_ground_unit == 3:
        return None
    if signs_of_a_ground_unit == 2:
        telling = clues.own
    elif clues.title.types:
        telling = [clues.title, *clues.palette]
    else:
        telling = clues.every
    return _first(clue.service for clue in telling)


def _isolation(clues: Clues) -> bool | None:
    return next((clue.isolated for clue in clues.every if clue.isolated is not None), None)


def _filed_under(face: Texts) -> str | None:
    sides = [value for name, value in face.values if name.lower() == "side"]
    named = map(only_nation, (*sides, *face.tabs, *face.prototypes))
    return _first(clue.nation for clue in named if not clue.unsure)


def _nation_of_the_tabs(face: Texts) -> str | None:
    return _first(only_nation(tab).nation for tab in face.tabs)


def _nation(clues: Clues, anchor: str | None) -> str | None:
    """The first that is named, passing over an unsure word for a nation on the other side from `anchor`."""
    ranked = [*clues.on_the_piece, *sorted(clues.palette, key=lambda clue: clue.unsure)]
    anchor = anchor or _first(clue.nation for clue in ranked if not clue.unsure and clue.nation not in BLOCS)
    fitting = _nations_that_fit(ranked, anchor)
    return _first(nation for nation in fitting if nation not in BLOCS) or anchor or _first(fitting)


def _nations_that_fit(clues: Sequence[Clue], anchor: str | None) -> list[str]:
    allies = next((nations for nations in notation.WORDS["sides"].values() if anchor in nations), None)
    return [clue.nation for clue in clues if clue.nation and (not clue.unsure or not allies or clue.nation in allies)]


def _first(facts: Iterable[T | None]) -> T | None:
    return next(filter(None, facts), None)
