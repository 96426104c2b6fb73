"""The terrain effects chart: the game's own cells under the player's."""

from math import inf
from typing import NamedTuple

from vassal_umpire.api import Row, Table
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules

_PROHIBITED = {"x", "p", "no", "prohibited", "not allowed"}
_NO_ENTRY = {"-", "\u2013", "\u2014", "?", "n/a", "na"}  # on a printed chart a dash may mean free or forbidden
_NO_EFFECT = {"ne", "none", "no effect"}
_HEADINGS = {"terrain": "feature", "drm": "die", "die modifier": "die", "armor": "armour"}


def feature_named(rules: GameRules, text: str) -> str:
    name = fold(text)
    return rules.terrain.spellings.get(name, name)


class Effects(NamedTuple):
    costs: dict[str, float]  # by column; infinite if prohibited, absent if unknown
    die: float | None = None
    attack: float | None = None  # what the attacker's strength is multiplied by
    armour: bool | None = None  # whether armour effects apply


class Chart:
    def __init__(self, rules: GameRules, shipped: Table | None, own: Table | None) -> None:
        self.shipped = read_chart(shipped, rules) if shipped else {}
        self.own = read_chart(own, rules) if own else {}
        self._stand_ins = {column.name: column.like for column in rules.movement.columns}
        self._effects = dict(self.shipped)
        for key, stated in self.own.items():
            beneath = self.effects(*key)
            die = beneath.die if stated.die is None else stated.die
            self._effects[key] = stated._replace(costs=beneath.costs | stated.costs, die=die)
        self.features = {feature for feature, _ in self._effects}
        in_clear = (self.effects(feature).costs.values() for feature in self.features)
        self.dearest = max((cost for costs in in_clear for cost in costs if cost < inf), default=1)

    def effects(self, feature: str, weather: str = "clear") -> Effects:
        return self._effects.get((feature, weather)) or Effects({})

    def cost(self, feature: str, column: str, weather: str = "clear") -> float | None:
        costs = self.effects(feature, weather).costs
        return costs.get(column, costs.get(self._stand_ins[column]))


def read_chart(table: Table, rules: GameRules) -> dict[tuple[str, str], Effects]:
    """By feature and weather."""
    columns = rules.movement.columns
    headings = _HEADINGS | {spelling: column.name for column in columns for spelling in column.spellings}
    lines = [(number, [headings.get(fold(cell), cell) for cell in cells]) for number, cells in table.lines]
    chart: dict[tuple[str, str], Effects] = {}
    for row in table._replace(lines=lines).rows("feature", *(each.name for each in columns if not each.optional)):
        row = row._replace(cells={column: _plain(column, text) for column, text in row.cells.items()})
        feature, weather, own = feature_named(rules, row.get("feature")), _weather(row, rules), _effects(row, rules)
        if chart.setdefault((feature, weather), own) != own:
            raise row.error(f"{feature} is in the chart twice, with different values")
    return chart


def _weather(row: Row, rules: GameRules) -> str:
    weather, weathers = fold(row.get("weather")) or "clear", ("clear", *rules.weather.kinds)
    if weather not in weathers:
        raise row.error(f"'{row.get('weather')}' is not a weather; write one of {', '.join(weathers)}")
    return weather


def _effects(row: Row, rules: GameRules) -> Effects:
    costs = {each.name: cost for each in rules.movement.columns if (cost := _cost(row, each.name)) is not None}
    effects = Effects(costs, row.number("die"), row.number("attack"), _yes_or_no(row, "armour"))
    if not row.get("feature") and (costs or effects.die is not None):
        raise row.error("the row names no feature")
    return effects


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
