"""Counters read by their pictures' names from the module author's sheet, in the columns that the game file gives."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from vassal_umpire.api import Case, Face, Piece, Table
from vassal_umpire.core.tables import read_number
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.counters.clues import stem
from vassal_umpire.plugins.counters.roster import Roster, plain
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules
from vassal_umpire.plugins.hexgame.units import Profile, Profiles, Unit

_RATINGS = ("attack", "defence", "movement", "points", "range")
_FROM_THE_ROSTER = ("kind", "marker", "attack", "defence", "movement", "res")
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_IN_THOUSANDS = re.compile(r"\d{1,3}(?:[,.\s]\d{3})+")
_WORD = re.compile(r"[^\W\d_]+")

Cells = Mapping[str, Sequence[str]]  # for each column of the game file, the row's cells under its headings


class _Counter(NamedTuple):
    front: Profile
    back: Profile | None
    back_image: str


class SheetCounters:
    def __init__(self, case: Case, rules: GameRules) -> None:
        self._rules = rules
        self._profiles = Profiles(rules)
        sheet = case.table("counter-sheet")
        self._rows = _rows(sheet, rules) if sheet else {}
        self.roster = Roster(case, with_the_sheet=False)
        self._sides = {fold(nation): side for side, nations in rules.counters.nations.items() for nation in nations}
        self._types: dict[str, set[str]] = {}  # by the players' word
        for name, words in rules.counters.spellings.items():
            for word in words:
                self._types.setdefault(word.lower(), set()).add(name)
        self._by_face: dict[Face, Profile] = {}
        self.advice = "no row of the counter-sheet has this module's pictures"
        if sheet is None:
            self.advice = (
                'name the module author\'s table of counters in umpire.toml, as in counter-sheet = "faces.csv"'
            )

    def profile(self, piece: Piece) -> Profile:
        if piece.face is None:
            return self._profiles.completed(Profile("concealed", side=self.side_named(piece.owner or "")))
        return self.of_face(piece.face)

    def of_face(self, face: Face) -> Profile:
        if face not in self._by_face:
            self._by_face[face] = self._profiles.completed(self._corrected(self._printed(face), face))
        return self._by_face[face]

    def name(self, face: Face, profile: Profile) -> str:
        """A bare number says little, so it gets the unit's type."""
        sort = next((words[0] for name, words in self._rules.counters.spellings.items() if name in profile.types), "")
        says_enough = "/" in face.title or len(_WORD.findall(face.title)) > 1 or sort.lower() in face.title.lower()
        if says_enough or profile.kind != "ground":
            return face.title or stem(face.image)
        return f"{face.title or profile.side or ''} {sort}".strip()

    def can_be_reduced(self, unit: Unit) -> bool:
        return unit.profile.steps > 1

    def side_named(self, text: str) -> str | None:
        """'Allies' is the side Allied, and 'Germans' the side German."""
        words = _WORD.findall(text.lower())
        named = [side for side in self._rules.sides if any(word.startswith(side.lower()[:-1]) for word in words)]
        return named[0] if len(named) == 1 else None

    def designation(self, unit: Unit) -> str:
        return unit.face.title if unit.face else ""

    def designation_in(self, phrase: str) -> str:
        return phrase

    def describes(self, phrase: str, profile: Profile) -> bool | None:
        """Players use these words loosely, so one that does not fit proves nothing."""
        named = (self._types.get(word, ()) for word in _WORD.findall(phrase.lower()))
        return any(not profile.types.isdisjoint(types) for types in named) or None

    def is_unit_word(self, word: str) -> bool:
        return False  # in such a game nobody names a unit by its ratings

    def _printed(self, face: Face) -> Profile:
        shown = [plain("image", image) for image in (*(layer.image for layer in face.layers), face.image) if image]
        counters = [self._counter(self._rows[image], face.title) for image in shown if image in self._rows]
        if not counters:
            return Profile("unrecognised")
        # A layer may show another unit, or only that a gun has fired.
        counter = next((each for each in counters if each.front.kind == "ground"), counters[0])
        return counter.back if counter.back and counter.back_image in shown else counter.front

    def _corrected(self, profile: Profile, face: Face) -> Profile:
        stated = self.roster.facts(self.roster.matching(face), face, turned=False) if self.roster else {}
        changes = {name: stated[name] for name in _FROM_THE_ROSTER if name in stated}
        if profile.kind == "unrecognised" and "movement" in changes:
            changes.setdefault("kind", "ground")
        side = self.side_named(stated.get("side", "")) or profile.side
        return replace(profile, side=side, **changes)

    def _counter(self, cells: Cells, title: str) -> _Counter:
        rules, nation = self._rules.counters, " ".join(cells.get("nation", ()))
        types = frozenset(" ".join(cells.get("type", ())).split())
        side = self._sides.get(fold(nation))
        marker = next((kind for kind, names in rules.markers.items() if {title, *types}.intersection(names)), "")
        if marker or not types.isdisjoint(rules.air_types):
            return _Counter(Profile("marker" if marker else "air", nation, side, marker=marker), None, "")
        blank = Profile("ground", nation, side, " ".join(cells.get("size", ())) or None, types)
        if not any(_cell(cells, name, face=1) for name in _RATINGS):
            return _Counter(_rated(blank, cells, face=0, steps=1), None, "")
        steps = 3 if self._rules.steps.leave_a_remnant in self._profiles.completed(blank).classes else 2
        back_image = _picture(" ".join(cells.get("back-image", ())))
        return _Counter(_rated(blank, cells, 0, steps), _rated(blank, cells, 1, steps - 1), back_image)


def _rows(sheet: Table, rules: GameRules) -> dict[str, Cells]:
    """By the front's picture. Of a heading that is there twice, the fuller is the front's and the other the back's."""
    stated = rules.counters.columns.items()
    headings = {
        column: [fold(each) for each in ([names] if isinstance(names, str) else names)] for column, names in stated
    }
    start = sheet.header(*dict.fromkeys(name for names in headings.values() for name in names))
    header = [fold(name) for name in sheet.lines[start][1]]
    places = {column: [n for n, name in enumerate(header) if name in names] for column, names in headings.items()}
    lines = [[*line, *[""] * (len(header) - len(line))] for _, line in sheet.lines[start + 1 :]]
    for rating in _RATINGS:
        places.get(rating, []).sort(key=lambda n: sum(not line[n] for line in lines))
    rows = ({column: [line[n] for n in each] for column, each in places.items()} for line in lines)
    return {_picture(cells["image"][0]): cells for cells in rows}


def _picture(cell: str) -> str:
    """A spreadsheet may have shown the picture 1234 as 1,234."""
    return plain("image", re.sub(r"\D", "", cell) if _IN_THOUSANDS.fullmatch(cell) else cell)


def _cell(cells: Cells, column: str, face: int) -> str:
    own = cells.get(column, ())
    return own[face] if face < len(own) else ""


def _rated(blank: Profile, cells: Cells, face: int, steps: int) -> Profile:
    attack, defence, movement, points, reach = (_number(_cell(cells, name, face)) for name in _RATINGS)
    return replace(blank, attack=attack, defence=defence, movement=movement, res=points, range=int(reach), steps=steps)


def _number(cell: str) -> float:
    """The largest in a cell such as '[30]' or '7-18'. A blank, a star or a modifier such as '-1' is nothing."""
    if cell.startswith("-"):
        return 0
    return max((abs(read_number(each) or 0) for each in _NUMBER.findall(cell)), default=0)
