"""From a piece to a unit, a marker or an unknown, by what it says of itself and what the roster says."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from vassal_umpire.api import Case, Face, Piece
from vassal_umpire.core.timeline.calendar import Date
from vassal_umpire.plugins.counters import clues, notation
from vassal_umpire.plugins.counters.clues import Reading, Texts
from vassal_umpire.plugins.counters.roster import Roster
from vassal_umpire.plugins.counters.roster_rows import RATINGS, Facts
from vassal_umpire.plugins.counters.sides import Sides
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules
from vassal_umpire.plugins.hexgame.units import Kind, Profile, Profiles, Unit

_SIZELESS = {"fort", "position", "truck"}
_QUALITIES = {"amphibious", "unsupported", "ss"}  # in the roster, these add to the type that was read
_MARKER_WORDS = {"marker", "markers", "mkr"}
_PLACING = {"place", "add", "drop", "put", "has", "with", "can", "moved"}


class Conventions(NamedTuple):
    """What a game has to say about reading its counters."""

    res: Mapping[str, float] = {}  # by size; 1 for a size that is not here
    sides: Mapping[str, str] = {}  # for a nation that is not on its usual side
    italian_division_res: float | None = None
    is_any_game: bool = False  # so that it may be of another war, and a unit need have neither size nor ratings


class Recogniser:
    advice = "umpire init shows what the counters say"

    def __init__(self, case: Case, rules: GameRules, conventions: Conventions) -> None:
        self._conventions = conventions
        self._any_unit = conventions.is_any_game
        self._shared = Profiles(rules).completed
        self._sides = Sides(case, conventions.sides, conventions.is_any_game)
        self.roster = Roster(case)
        self._has_roster = bool(self.roster)
        self._profiles: dict[object, Profile] = {}
        self._concealed: dict[str | None, Profile] = {}

    def profile(self, piece: Piece) -> Profile:
        if piece.face is not None:
            return self.of_face(piece.face)
        if piece.owner not in self._concealed:
            self._concealed[piece.owner] = self._shared(Profile("concealed", side=self.side_named(piece.owner or "")))
        return self._concealed[piece.owner]

    def of_face(self, face: Face) -> Profile:
        texts = clues.texts(face)
        rows = self.roster.matching(face) if self._has_roster else ()
        key = (texts, rows) if rows else texts
        profile = self._profiles.get(key)
        if profile is None:
            reading = clues.gather(texts)
            stated = self.roster.facts(rows, face, reading.turned)
            profile = self._profiles[key] = self._classify(reading, texts, stated)
        return profile

    def name(self, face: Face, profile: Profile) -> str:
        """A blank counter is called by what it has been made into."""
        title = face.title or clues.stem(face.image)
        if (
            not (face.labels or (not face.name and profile.attack))
            or profile.kind != "ground"
            or notation.read(title).ratings
        ):
            return title
        shown = [label for label in clues.labels(face) if label and not notation.read(label).ratings]
        words = (profile.nation or title, profile.ratings, *sorted(profile.types), profile.size, *shown)
        return " ".join(filter(None, words))

    def cadre(self, face: Face) -> Profile | None:
        """The cadre on a counter's other side, if any setting of one layer shows one."""
        for index, layer in enumerate(face.layers):
            for level in range(1, len(layer.images) + 1):
                layers = (*face.layers[:index], layer._replace(level=level), *face.layers[index + 1 :])
                other = self.of_face(face._replace(layers=layers))
                if other.size == "cadre":
                    return other
        return None

    def can_be_reduced(self, unit: Unit) -> bool:
        return not unit.profile.is_remnant and unit.face is not None and self.cadre(unit.face) is not None

    def designation(self, unit: Unit) -> str:
        words = re.findall(r"[^\W_]+", notation.without_ratings(unit.name))
        return " ".join(word for word in words if not notation.is_descriptive(word))

    def designation_in(self, phrase: str) -> str:
        return notation.without_ratings(phrase)

    def describes(self, phrase: str, profile: Profile) -> bool | None:
        clue = notation.read(phrase)
        if not (clue.types or clue.ratings):
            return None
        return (
            clue.types <= profile.types
            and clue.size in (None, profile.size)
            and (clue.unsure or clue.nation in (None, profile.nation))
            and clue.ratings in (None, (profile.attack, profile.defence, profile.movement))
        )

    def is_unit_word(self, word: str) -> bool:
        clue = notation.read(word)
        return bool(clue.types or clue.size)

    def side_named(self, text: str) -> str | None:
        """The side that a name such as 'Soviet player' stands for."""
        return self._sides.in_text(text)

    def may_have_changed_sides(self, profile: Profile, turn: Date | None) -> bool:
        return self._sides.may_have_changed(profile.nation, turn)

    def _classify(self, reading: Reading, texts: Texts, stated: Facts) -> Profile:
        """`stated` is what the roster says."""
        clue = reading.clue
        named = (texts.title, *(value for _, value in texts.values), texts.image, *texts.prototypes, *texts.tabs[::-1])
        nation = stated.get("nation") or self._sides.stated_nation(named[:1]) or clue.nation
        nation = nation or self._sides.stated_nation(named)
        if "side" in stated:
            side: str | None = self._sides.named(stated["side"])
        else:
            side = self._sides.of(nation, None if "nation" in stated else reading.filed_under, named)
            side = side or self._sides.of(self._sides.stated_nation(named) or clue.nation, reading.filed_under)
        kind, marker = self._kind(reading, texts, stated, side)
        if kind != "ground":
            supply = stated.get("supply") or clue.supply or int(marker == "supply")
            isolated = marker == "isolated" or stated.get("isolated", clue.isolated)
            return self._shared(Profile(kind, nation, side, marker=marker, supply=supply, isolated=isolated))
        types = stated.get("types", frozenset())
        types |= clue.types if types <= _QUALITIES else clue.types & {"ss"}
        size = stated.get("size") or clue.size
        size = "none" if "position" in types or (not size and types & _SIZELESS) else size
        size = "corps" if size == "army" else size
        res = 0 if size == "none" else self._conventions.res.get(size or "battalion", 1)
        if nation == "Italian" and size == "division":
            res = self._conventions.italian_division_res or res
        printed = clue.ratings or (None, None, None)
        attack, defence, movement = (stated.get(name, own) for name, own in zip(RATINGS, printed, strict=True))
        supported, res = stated.get("self_supported", clue.self_supported), stated.get("res", res)
        numbers = (attack, defence, movement, supported, res)
        return self._shared(
            Profile(kind, nation, side, size, types, *numbers, supply=clue.supply, isolated=clue.isolated)
        )

    def _kind(self, reading: Reading, texts: Texts, stated: Facts, side: str | None) -> tuple[Kind, str]:
        clue = reading.clue
        marker = _marker(reading, texts)
        if "kind" in stated:
            return stated["kind"], (stated.get("marker") or marker or "other") if stated["kind"] == "marker" else ""
        rated = "rated" in stated or "movement" in stated
        sized = stated.get("size") and ("types" in stated or not (marker or clue.service))
        if sized or (rated and not (marker or clue.service)):
            return "ground", ""
        if marker or clue.service:
            return ("marker" if marker else "air" if clue.service == "air" else "naval"), marker
        whole = clue.size and (clue.types or clue.size in ("cadre", "headquarters")) and not _is_blank(texts)
        called_unit = self._any_unit and side and _is_called_a_unit(texts)
        return "ground" if clue.ratings or reading.own_ratings or whole or called_unit else "unrecognised", ""


def _marker(reading: Reading, texts: Texts) -> str:
    clue = reading.clue
    if reading.own_ratings and (clue.size or clue.types):
        return ""
    title = notation.read(texts.title)
    if title.size and title.types - {"ss"} and title.size != "army":
        return ""  # such as 'Construction III'
    pictures = (*(layer.image for layer in texts.layers), texts.image)
    for name in (texts.title, *map(clues.stem, pictures[-1:] if texts.title else pictures)):
        if marker := notation.marker_named(name):
            # 'Status marker' may show what it stands for in a layer.
            shown = (
                notation.marker_named(each) for layer in texts.layers for each in (layer.title, clues.stem(layer.image))
            )
            return next((each for each in shown if each not in ("", "other")), marker) if marker == "other" else marker
    if clue.service or reading.own_ratings:
        return ""
    if clue.size in ("army", "corps") and not clue.ratings and (clue.size == "army" or not clue.types - {"ss"}):
        return clue.size if title.size or "unit" not in _words(*texts.prototypes) else ""
    return "other" if _is_filed_with_markers(texts) and not (clue.size and clue.types) else ""


def _is_filed_with_markers(texts: Texts) -> bool:
    """A unit's prototypes often speak of markers too, since it can place them."""
    if "unit" in _words(*texts.prototypes):
        return False
    tabs = [
        words for words in map(notation.words, texts.tabs) if {"unit", "units", "and", "counters"}.isdisjoint(words)
    ]
    prototypes = [words for words in map(notation.words, texts.prototypes[:1]) if _PLACING.isdisjoint(words)]
    return any(_MARKER_WORDS.intersection(words[-1:]) for words in (*tabs, *prototypes))


def _is_called_a_unit(texts: Texts) -> bool:
    """As in 'unit-warrior' or the prototype 'Unit (German)'."""
    return any(
        "unit" in words[:1] + words[-1:] and len(words) < 3
        for words in map(notation.words, (texts.title, *texts.prototypes[:2]))
    )


def _is_blank(texts: Texts) -> bool:
    """A counter whose ratings are yet to be typed in."""
    return any(not label or notation.read(label).ratings for label in clues.labels(texts))


def _words(*texts: str) -> set[str]:
    return {word for text in texts for word in notation.words(text)}
