"""The player's own terrain table: what it says, and adding to it. No row of it is ever changed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from vassal_umpire.adapters.tables import append_rows, read_table
from vassal_umpire.adapters.terrain_learning.sheet import Sheet
from vassal_umpire.adapters.terrain_learning.workspace import TerrainNames, Workspace, rows_of
from vassal_umpire.core.errors import UmpireError, suggestion
from vassal_umpire.core.tables import Row
from vassal_umpire.core.words import fold

COLUMNS = ("hex", "feature", "towards")
BOTH = " + "  # joins the features of a hex that has several, which is then a kind of its own
_DENIAL = "no "
_MISSPELT = 0.8  # a new kind this like a known one is taken for a slip


class Examples:
    def __init__(self, workspace: Workspace, sheet: Sheet, words: TerrainNames) -> None:
        self._workspace = workspace
        self._sheet = sheet
        self._words = words
        self.hexes: dict[int, str] = {}
        self.sides: dict[str, dict[int, bool]] = {}  # for each feature, the hexsides that have it or lack it
        self.default: str | None = None  # the kind in the * row of a complete table
        self._rows: dict[object, Row] = {}
        for row in rows_of(workspace.own, "hex", "feature"):
            self._read(row)

    def _read(self, row: Row) -> None:
        feature, present = self._feature(row.get("feature"))
        if not feature or (self._words.stands_beside(feature) and not row.get("towards")):
            return
        if row.get("hex") == "*":
            self.default = feature
        elif row.get("towards"):
            for side in self.sides_in(row):
                self.sides.setdefault(feature, {})[side] = present
                self._rows[feature, side] = row
        elif present and (at := self.hex_in(row)) is not None:
            features = {feature, *self.hexes.get(at, feature).split(BOTH)}
            self.hexes[at] = BOTH.join(sorted(features - {"clear"})) or "clear"
            self._rows[at] = row

    def hex_in(self, row: Row, name: str = "") -> int | None:
        """None for a hex of another sheet, or of a board with no picture."""
        name = name or row.get("hex")
        try:
            return self._hex(name) if ":" not in name or self._sheet.gazetteer.find(name) else None
        except UmpireError as error:
            raise row.error(str(error)) from None

    def sides_in(self, row: Row) -> list[int]:
        towards, find = row.get("towards"), self._sheet.gazetteer.find
        names = [towards] if find(towards) else re.split(r"[\s,;]+", towards)
        sides = []
        for name in names:
            if (side := self._side(row.get("hex"), name)) is not None:
                sides.append(side)
            elif None not in (self.hex_in(row), self.hex_in(row, name)):
                raise row.error(f"{row.get('hex')} and {name} are not neighbours on the map")
        return sides

    def name(self, namings: Iterable[Sequence[str]]) -> int:
        """Record lists such as (woods, 1226, 1227) or (river, 0724-0725): all, or none. Returns how many are new."""
        rows: list[Mapping[str, object]] = []
        for words in namings:
            words = [part for word in words for part in word.replace("\u2013", "-").split(",") if part.strip()]
            # A kind of two words need not be in quotes.
            start = next((n for n, word in enumerate(words) if n and self._is_place(word)), len(words))
            if start >= len(words):
                raise UmpireError(
                    f"--is {' '.join(words)}: give a kind and then hexes, as in --is woods {self._sheet.names[0]}"
                )
            feature, present = self._feature(" ".join(words[:start]))
            self._check_spelling(feature)
            for word in map(str.strip, words[start:]):
                if "-" in word and not self._sheet.gazetteer.find(word):
                    rows += self._new_side_rows(feature, present, word)
                else:
                    rows += self._new_hex_rows(feature, present, word)
        self.append(rows)
        return len(rows)

    def append(self, rows: Sequence[Mapping[str, object]]) -> None:
        path = self._workspace.own
        if any(row.get("towards") for row in rows) and path.exists() and (table := read_table(path)).lines:
            table.header(*COLUMNS)  # or the hexside would be saved as a hex
        if rows:
            append_rows(path, COLUMNS, rows)

    def _new_side_rows(self, feature: str, present: bool, word: str) -> list[Mapping[str, object]]:
        sides = self.sides.setdefault(feature, {})
        rows: list[Mapping[str, object]] = []
        for side in self._chain(word):
            if sides.get(side, present) != present:
                raise self._clash((feature, side), self._sheet.side_name(side))
            if side not in sides:
                sides[side] = present
                one, other = (self._sheet.names[end] for end in self._sheet.sides[side])
                rows.append({"hex": one, "feature": feature if present else _DENIAL + feature, "towards": other})
        return rows

    def _new_hex_rows(self, feature: str, present: bool, word: str) -> list[Mapping[str, object]]:
        names = self._sheet.names
        if (at := self._hex(word)) is None:
            raise UmpireError(f"{word} is not a hex with a picture to learn from")
        if feature in self._words.hexsides:
            example = f"{names[at]}-{self._sheet.gazetteer.unique_name(self._sheet.hexes[at].neighbours[0])}"
            raise UmpireError(f"a {feature} lies between two hexes. Join them with a hyphen, as in {example}")
        if not present:
            raise UmpireError(f"say what {word} is, not what it is not, as in --is clear {word}")
        if not self._words.stands_beside(feature):
            if feature in self.hexes.get(at, "").split(BOTH):
                return []
            if at in self.hexes:
                raise self._clash(at, names[at])
            self.hexes[at] = feature
        return [{"hex": names[at], "feature": feature}]

    def _clash(self, key: object, name: str) -> UmpireError:
        if row := self._rows.get(key):
            return row.error(f"it already says '{row.get('feature')}' for {name}. Change or delete that row first")
        return UmpireError(f"{name} is named twice, as two different things")

    def _feature(self, written: str) -> tuple[str, bool]:
        name = fold(written)
        return self._words.spell(name.removeprefix(_DENIAL)), not name.startswith(_DENIAL)

    def _check_spelling(self, feature: str) -> None:
        chart = self._workspace.chart
        charted = (
            [self._words.spell(cell) for _, row in read_table(chart).lines for cell in row[:2]]
            if chart.exists()
            else []
        )
        known = {*self._words.known, *self._words.hexsides, *charted, *self.hexes.values(), *self.sides}
        if feature not in known and (hint := suggestion(feature, known, likeness=_MISSPELT, list_all=False)):
            raise UmpireError(f"unknown terrain '{feature}'. {hint} If not, give it a row in {chart}")

    def _is_place(self, word: str) -> bool:
        return bool(self._sheet.gazetteer.find(word)) or any(map(str.isdigit, word))

    def _hex(self, name: str) -> int | None:
        gazetteer = self._sheet.gazetteer
        places = gazetteer.find(name)
        if not places:
            raise UmpireError(f"the map has no hex '{name}'")
        if len(places) > 1:
            sheets = " or ".join(gazetteer.unique_name(place) for place in places[:3])
            raise UmpireError(f"{name} is on more than one map sheet; write {sheets}")
        return self._sheet.index.get(places[0])

    def _side(self, one: str, other: str) -> int | None:
        sheet = self._sheet
        ones, others = ([sheet.index.get(p, -1) for p in sheet.gazetteer.find(name)] for name in (one, other))
        found = {sheet.side_index.get(frozenset((a, b))) for a in ones for b in others} - {None}
        return found.pop() if len(found) == 1 else None

    def _chain(self, word: str) -> list[int]:
        """The hexsides of 2210-2310-2410. A hex's own name may hold a hyphen."""
        names = [""]
        for part in word.split("-"):
            if self._sheet.gazetteer.find(names[-1]) and names[-1]:
                names.append(part)
            else:
                names[-1] += f"-{part}" if names[-1] else part
        sides = [side for pair in pairwise(names) if (side := self._side(*pair)) is not None]
        if not sides or len(sides) < len(names) - 1:
            suspects = names if len(names) > 1 else word.split("-")
            for name in suspects:
                self._hex(name)  # which raises a more exact error, if there is no such hex
            raise UmpireError(f"{word}: these hexes are not neighbours on the map")
        return sides
