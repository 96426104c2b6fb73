"""From a piece to a unit, a marker or an unknown, by what it says of itself and what the roster says."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from vassal_umpire.api import Case, Face, Layer, Piece
from vassal_umpire.core.timeline.calendar import Date
from vassal_umpire.plugins.counters import clues, kinds, notation
from vassal_umpire.plugins.counters.clues import Texts
from vassal_umpire.plugins.counters.notation import Clue
from vassal_umpire.plugins.counters.reading import Reading, gather
from vassal_umpire.plugins.counters.roster import Roster
from vassal_umpire.plugins.counters.roster_rows import Facts
from vassal_umpire.plugins.counters.sides import Sides
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules
from vassal_umpire.plugins.hexgame.units import Profile, Profiles, Unit

_SIZELESS = {"fort", "position", "truck"}
_OF_SUPPLY = re.compile(r"((out of|no|supply) )?(supply|status|state|unsupplied|oos)( marker| mkr)?s?( \d+)?")
_QUALITIES = {"amphibious", "unsupported", "ss"}  # in the roster, these add to the type that was read


class Conventions(NamedTuple):
    """What a game has to say about reading its counters."""

    res: Mapping[str, float] = {}  # by size; 1 for a size that is not here
    sides: Mapping[str, str] = {}  # for a nation that is not on its usual side
    italian_division_res: float | None = None
    is_any_game: bool = False  # so that it may be of another war, and a unit need have neither size nor ratings


class Recogniser:
    advice = "umpire init shows what the counters say"

    def __init__(self, case: Case, rules: GameRules, conventions: Conventions) -> None:
        self._conventions, self._coverage = conventions, case.coverage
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
            reading = gather(texts)
            stated = self.roster.facts(rows, face, reading.turned)
            profile = self._profiles[key] = self._classify(reading, texts, stated)
        return profile

    def name(self, face: Face, profile: Profile) -> str:
        """A blank counter is called by what it has been made into."""
        title = face.title or clues.stem(face.image)
        is_made_up = face.labels or (not face.name and profile.attack)
        if not is_made_up or profile.kind != "ground" or notation.read(title).ratings:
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
        cadre = self.cadre(unit.face) if unit.face and not unit.profile.is_remnant else None
        if cadre and cadre.attack is not None and cadre.ratings == unit.profile.ratings:
            # Every blank counter has a back, whether or not the unit that it was made into has a cadre.
            self._coverage.could_not_check(
                "Whether units had a cadre to leave, where a back shows the front's ratings."
            )
            return False
        return cadre is not None

    def hides_its_supply(self, marker: Unit) -> bool:
        """Whether a marker may stand for more turns out of supply than could be read: the rest is in its picture."""
        face, profile = marker.face, marker.profile
        if face is None or profile.marker not in ("supply", "other") or profile.supply >= 2:
            return False
        if profile.marker == "supply" and any(map(_covers_the_front, face.layers)):
            front = self.of_face(face._replace(layers=()))
            return (front.supply, front.isolated) == (profile.supply, profile.isolated)
        stated = self.roster.facts(self.roster.matching(face), face, turned=False) if self._has_roster else {}
        is_read = stated.get("supply") or gather(clues.texts(face)).clue.supply
        return not is_read and bool(_OF_SUPPLY.fullmatch(" ".join(notation.words(face.name))))

    def designation(self, unit: Unit) -> str:
        words = re.findall(r"[^\W_]+(?:/[^\W_]+)*", notation.without_ratings(unit.name))
        return " ".join(word for word in words if _is_numbered_part(word) or not notation.is_descriptive(word))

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
        names = (*(value for _, value in texts.values), texts.image, *texts.prototypes, *reversed(texts.tabs))
        nation = stated.get("nation") or self._nation(clue, texts.title, names)
        side = self._side(reading, stated, nation, (texts.title, *names))
        marker = kinds.marker_of(reading, texts)
        needs_no_ratings = self._conventions.is_any_game and bool(side)
        kind = kinds.kind_of(reading, texts, stated, marker, needs_no_ratings)
        blank = Profile(kind, nation=nation, side=side)
        if kind == "ground":
            return self._shared(self._as_ground_unit(blank, clue, stated))
        marker = (stated.get("marker") or marker or "other") if kind == "marker" else ""
        return self._shared(_with_status(replace(blank, marker=marker), clue, stated))

    def _nation(self, clue: Clue, title: str, other_names: Sequence[str]) -> str | None:
        return self._sides.stated_nation([title]) or clue.nation or self._sides.stated_nation(other_names)

    def _side(self, reading: Reading, stated: Facts, nation: str | None, names: Sequence[str]) -> str | None:
        if "side" in stated:
            return self._sides.named(stated["side"])
        filed_under = None if "nation" in stated else reading.filed_under
        if side := self._sides.of(nation, filed_under, names):
            return side
        return self._sides.of(self._sides.stated_nation(names) or reading.clue.nation, reading.filed_under)

    def _as_ground_unit(self, blank: Profile, clue: Clue, stated: Facts) -> Profile:
        types = _types(clue, stated)
        size = _size(stated.get("size") or clue.size, types)
        printed = clue.ratings._asdict() if clue.ratings else {}
        return replace(
            blank,
            size=size,
            types=types,
            attack=stated.get("attack", printed.get("attack")),
            defence=stated.get("defence", printed.get("defence")),
            movement=stated.get("movement", printed.get("movement")),
            self_supported=stated.get("self_supported", clue.self_supported),
            res=stated.get("res", self._res(blank.nation, size)),
            supply=clue.supply,
            isolated=clue.isolated,
        )

    def _res(self, nation: str | None, size: str | None) -> float:
        if size == "none":
            return 0
        if nation == "Italian" and size == "division" and self._conventions.italian_division_res:
            return self._conventions.italian_division_res
        return self._conventions.res.get(size or "battalion", 1)


def _covers_the_front(layer: Layer) -> bool:
    is_turned_on = layer.level > 1 or len(layer.images) == 1
    return bool(layer.image) and is_turned_on and not notation.read(f"{layer.title} {clues.stem(layer.image)}").supply


def _with_status(profile: Profile, clue: Clue, stated: Facts) -> Profile:
    """With the supply and isolation that a piece shows, where it is no ground unit."""
    least_supply = 1 if profile.marker == "supply" else 0
    return replace(
        profile,
        supply=stated.get("supply") or clue.supply or least_supply,
        isolated=profile.marker == "isolated" or stated.get("isolated", clue.isolated),
    )


def _types(clue: Clue, stated: Facts) -> frozenset[str]:
    listed: frozenset[str] = stated.get("types", frozenset())
    if listed <= _QUALITIES:
        return listed | clue.types
    return listed | (clue.types & {"ss"})


def _size(written: str | None, types: frozenset[str]) -> str | None:
    if "position" in types or (not written and types & _SIZELESS):
        return "none"
    return "corps" if written == "army" else written


def _is_numbered_part(word: str) -> bool:
    """In 'III/916' the numeral is a battalion's number, and no size."""
    return bool(re.search(r"/\d", word))
