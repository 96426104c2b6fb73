"""The terrain effects chart: the shipped cells under the player's own."""

from math import inf
from typing import NamedTuple

from vassal_umpire.api import Case, Row, Table
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.europa import rulebook

COLUMNS = ("motorized", "mountain", "cavalry", "other")
WEATHERS = ("clear", "mud", "frost", "winter", "snow")
_PROHIBITED = {"x", "p", "no", "prohibited", "not allowed"}
_NO_ENTRY = {"-", "\u2013", "\u2014", "?", "n/a", "na"}  # on a printed chart a dash may mean free or forbidden
_NO_EFFECT = {"ne", "none", "no effect"}
_HEADINGS = {"motorised": "motorized", "c/m": "motorized", "terrain": "feature", "others": "other", "drm": "die"}
_HEADINGS |= {"armor": "armour", "die modifier": "die"}
_SPELLINGS = {
    "mountains": "mountain",
    "mtn": "mountain",
    "wood": "woods",
    "marsh": "swamp",
    "ocean": "sea",
    "all sea": "sea",
    "full city": "major city",
    "full hex city": "major city",
    "partial hex city": "partial city",
    "improved fortress": "fortress",
    "railway": "rail",
    "railroad": "rail",
    "roads": "road",
    "minor river": "river",
}


def feature_named(text: str) -> str:
    name = fold(text)
    return _SPELLINGS.get(name, name)


class Effects(NamedTuple):
    costs: dict[str, float]  # by column; infinite if prohibited, absent if unknown
    die: float | None = None
    attack: float | None = None  # what the attacker's strength is multiplied by
    armour: bool | None = None  # whether armour effects apply


class Chart:
    def __init__(self, case: Case) -> None:
        own = case.table("chart", "chart.csv")
        self.shipped = read_chart(rulebook.shipped_table("chart"))
        self.own = read_chart(own) if own else {}
        self._effects = dict(self.shipped)
        for key, stated in self.own.items():
            shipped = self.effects(*key)
            die = shipped.die if stated.die is None else stated.die
            self._effects[key] = stated._replace(costs=shipped.costs | stated.costs, die=die)
        self.features = {feature for feature, _ in self._effects}
        clear = [cost for (_, w), each in self._effects.items() if w == "clear" for cost in each.costs.values()]
        self.dearest = max(cost for cost in clear if cost < inf)

    def effects(self, feature: str, weather: str = "clear") -> Effects:
        return self._effects.get((feature, weather)) or Effects({})

    def cost(self, feature: str, column: str, weather: str = "clear") -> float | None:
        costs = self.effects(feature, weather).costs
        return costs.get(column, costs.get("other") if column == "cavalry" else None)


def read_chart(table: Table) -> dict[tuple[str, str], Effects]:
    """By feature and weather."""
    lines = [(n, [_HEADINGS.get(fold(cell), cell) for cell in cells]) for n, cells in table.lines]
    chart: dict[tuple[str, str], Effects] = {}
    for row in table._replace(lines=lines).rows("feature", "motorized", "other"):
        row = row._replace(cells={column: _plain(column, text) for column, text in row.cells.items()})
        key = feature_named(row.get("feature")), fold(row.get("weather")) or "clear"
        if key[1] not in WEATHERS:
            raise row.error(f"'{row.get('weather')}' is not a weather; write one of {', '.join(WEATHERS)}")
        costs = {column: cost for column in COLUMNS if (cost := _cost(row, column)) is not None}
        own = Effects(costs, row.number("die"), row.number("attack"), _yes_or_no(row, "armour"))
        if not key[0] and (costs or own.die is not None):
            raise row.error("the row names no feature")
        if chart.setdefault(key, own) != own:
            raise row.error(f"{key[0]} is in the chart twice, with different values")
    return chart


def _plain(column: str, text: str) -> str:
    """A cell in the words of the printed chart, as a number."""
    word = text.lower()
    if word in _NO_ENTRY:
        return ""
    if column == "attack":
        return "1" if word in _NO_EFFECT else {"halved": "0.5", "quartered": "0.25"}.get(word, word.lstrip("x\xd7"))
    return "0" if column == "die" and word in _NO_EFFECT else text


def _yes_or_no(row: Row, column: str) -> bool | None:
    answer = row.get(column).lower()
    if answer not in ("", "yes", "y", "true", "no", "n", "false"):
        raise row.error(f"write yes or no under {column}")
    return answer[0] in "yt" if answer else None


def _cost(row: Row, column: str) -> float | None:
    if row.get(column).lower() in _PROHIBITED:
        return inf
    cost = row.number(column)
    if cost is not None and cost < 0:
        raise row.error(f"the cost under {column} is less than nothing")
    return cost
