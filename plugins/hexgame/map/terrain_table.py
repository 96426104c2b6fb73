"""Reading a table of terrain: `hex,feature,towards,name`."""

import re
from collections.abc import Sequence

from vassal_umpire.api import Case, Place, Row, Table
from vassal_umpire.core.errors import suggestion
from vassal_umpire.core.words import fold, listing
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules
from vassal_umpire.plugins.hexgame.map.chart import Chart, feature_named
from vassal_umpire.plugins.hexgame.map.survey import Survey, hexside_features, is_tag

_EVERY_OTHER_HEX = "*"
_BETWEEN_NAMES = re.compile(r"[\s,;]+")


class TerrainTableReader:
    def __init__(self, case: Case, rules: GameRules, chart: Chart) -> None:
        self._case = case
        self._rules = rules
        self._chart = chart
        self._hexsides = hexside_features(rules)
        self._spelled: dict[str, str] = {}

    def read(self, table: Table, other_boards: bool = False) -> Survey:
        """`other_boards` if the table may cover boards that this game leaves out."""
        survey, strays = Survey(), []
        find = self._case.gazetteer.find
        for row in table.rows("hex", "feature"):
            name, written = row.get("hex"), row.get("feature")
            if name == _EVERY_OTHER_HEX and written:
                survey.default = frozenset({self._feature(written, row)})
            elif not (places := find(name)):
                if written:
                    strays.append(row)
            elif not row.get("towards"):
                self._add_hex(survey, row, places, written)
            elif written:
                self._add_hexsides(survey, row, places, other_boards)
        if not other_boards:
            self._report(table, strays)
        return survey

    def _add_hex(self, survey: Survey, row: Row, places: Sequence[Place], written: str) -> None:
        if len(places) > 1 and written:
            sheets = " or ".join(self._case.gazetteer.unique_name(place) for place in places[:3])
            raise row.error(f"{row.get('hex')} is on more than one map sheet; write {sheets}")
        if name := row.get("name"):
            survey.names.setdefault(fold(name), []).extend(places)
        if not written:
            return
        feature = self._feature(written, row)
        if feature in self._hexsides:
            raise row.error(f"a {feature} needs the next hex in the column 'towards'")
        if feature not in self._chart.features and is_tag(self._rules, feature):
            survey.add_tag(places[0], feature)
        else:
            survey.add(places[0], feature)

    def _add_hexsides(self, survey: Survey, row: Row, places: Sequence[Place], other_boards: bool) -> None:
        find, towards, written = self._case.gazetteer.find, row.get("towards"), row.get("feature")
        names = _BETWEEN_NAMES.split(towards)
        if len(names) > 1 and not all(map(find, names)) and find(towards):
            names = [towards]  # one name with a space in it
        is_denial = written[:3].lower() in ("no ", "no-", "no_")
        for name in names:
            pairs = [(one, other) for one in places for other in find(name) if other in one.neighbours]
            if is_denial:
                survey.denied += [(*pair, feature_named(self._rules, written[3:])) for pair in pairs]
            elif len(pairs) == 1:
                survey.add_side(*pairs[0], self._feature(written, row))
            elif not other_boards:
                cause = "on more than one map sheet; write SHEET:HEX" if pairs else "not neighbours on the map"
                raise row.error(f"{row.get('hex')} and {towards} are {cause}")

    def _feature(self, written: str, row: Row) -> str:
        if written not in self._spelled:
            feature = feature_named(self._rules, written).removeprefix("weather ")
            known = {*self._chart.features, *self._hexsides, *self._rules.terrain.tags}
            if feature not in known and not is_tag(self._rules, feature):
                if hint := suggestion(feature, known, likeness=0.8, list_all=False):
                    raise row.error(f"unknown terrain '{written}'. {hint} If not, give it a row in the terrain chart")
                if "movement" in self._case.plugins or "crt" in self._case.plugins:
                    self._case.coverage.could_not_check(f"The terrain chart has no row for {feature}.")
            self._spelled[written] = feature
        return self._spelled[written]

    def _report(self, table: Table, strays: Sequence[Row]) -> None:
        """A table may cover sheets that this scenario leaves out; a stray row on the only sheet is a slip."""
        if slip := next((row for row in strays if ":" not in row.get("hex")), None):
            raise slip.error(f"the map has no hex '{slip.get('hex')}'")
        if strays:
            hexes = listing((row.get("hex") for row in strays), 3)
            self._case.coverage.notes.append(f"{table.path.name} names hexes that are not on the map: {hexes}.")
