"""Likely slips in the tables that the players copied from their game. None of them changes a verdict."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from vassal_umpire.api import Case
from vassal_umpire.core.errors import suggestion
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.counters.roster_warnings import roster_warnings
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable, odds_name, shipped_table
from vassal_umpire.plugins.hexgame.game import chart_of
from vassal_umpire.plugins.hexgame.map.chart import Chart, Effects
from vassal_umpire.plugins.hexgame.table_warnings import warnings_about

# From worst to best for the attacker. Tables differ on whether an exchange comes before or after a stalemate.
_WORTH = {"AE": 0, "AH": 1, "AR": 2, "AS": 3, "EX": 3, "HX": 4, "DR": 5, "DH": 6, "DE": 7, "DA": 8}
_DEAREST = 12  # more than any unit's allowance
_WORST_DIE = -4
_ON_HEXSIDES = ("river", "hexside", "causeway", "road", "rail", "canal", "strait")

Cell = tuple[float, int]


def table_warnings(case: Case) -> list[str]:
    warnings = warnings_about(case, "chart", _in_chart(case.shared(chart_of)))
    if "crt" in case.plugins and (own := case.table("crt", "crt.csv")):
        warnings += warnings_about(case, "crt", _in_combat_table(rulebook.read_combat_table(own), case))
    return warnings + roster_warnings(case)


def _in_chart(chart: Chart) -> Iterator[str]:
    for (feature, weather), own in chart.own.items():
        name = feature if weather == "clear" else f"{feature} in {weather}"
        yield from (f"{name} {cause}" for cause in _in_row(chart, feature, weather, own))


def _in_row(chart: Chart, feature: str, weather: str, own: Effects) -> Iterator[str]:
    known = {name for name, _ in chart.shipped}
    if feature not in known and (hint := suggestion(feature, known, likeness=0.87, list_all=False)):
        yield f"may be misspelt. {hint}"
    costs = {column: cost for column, cost in own.costs.items() if cost < inf}
    for column, cost in costs.items():
        if cause := _of_a_cost(chart, feature, weather, column, cost):
            yield f"costs {figure(cost)} under {column}{cause}"
    if not _is_a_hexside(feature) and own.costs.get("motorized", inf) < costs.get("other", 0):
        yield "is cheaper for motorized units than for others; the columns may be swapped"
    if "mountain" in feature and costs.get("mountain", 0) > costs.get("other", inf):
        yield "is dearer for mountain units than for others; the columns may be swapped"
    yield from _of_combat_effects(own)


def _is_a_hexside(feature: str) -> bool:
    return any(word in feature for word in _ON_HEXSIDES)


def _of_a_cost(chart: Chart, feature: str, weather: str, column: str, cost: float) -> str | None:
    """The end of a sentence that says what it costs."""
    if cost > _DEAREST:
        return "; write x if it may not be entered"
    if cost < 1 and not _is_a_hexside(feature):
        return ", which is less than clear terrain"
    in_fair_weather = chart.cost(feature, column) or 0
    if weather in ("mud", "snow") and cost < in_fair_weather < inf:
        may_freeze = feature == "swamp" or _is_a_hexside(feature)
        return None if may_freeze else f", but {figure(in_fair_weather)} in clear weather"
    usual = chart.shipped.get((feature, weather), Effects({})).costs.get(column, cost)
    return None if usual in (cost, inf) else f", where other Europa games have {figure(usual)}"


def _of_combat_effects(own: Effects) -> Iterator[str]:
    if own.die is not None and own.die > 0:
        yield f"adds {own.die:+g} to the die, which helps the attacker; is a minus sign missing?"
    if own.die is not None and own.die < _WORST_DIE:
        yield f"adds {own.die:+g} to the die"
    if own.attack is not None and not 0 <= own.attack <= 1:
        yield f"multiplies the attack by {figure(own.attack)}; write 0.5 for halved"


def _in_combat_table(table: CombatTable, case: Case) -> Iterator[str]:
    cells = {cell: code.rstrip("*") for cell, code in table.cells.items()}
    if table.dice == 1:
        wrong: dict[Cell, str] = {}
        for cell, cause in _against_the_sources(cells, case):
            wrong.setdefault(cell, cause)
        yield from (f"{_named(cell)} is {cells[cell]}, but {cause}" for cell, cause in wrong.items())
        yield from _against_the_reports(table, cells, case.game)
        yield from _out_of_order(table, {cell: code for cell, code in cells.items() if cell not in wrong})
    yield from _gaps(table)


def _gaps(table: CombatTable) -> Iterator[str]:
    for low, high in pairwise(table.rows):
        if high - low > 1:
            yield f"there is no row between {low} and {high}"
    for low_odds, high_odds in pairwise(table.columns):
        if low_odds >= 1 and high_odds - low_odds > 1:
            yield f"there is no column between {odds_name(low_odds)} and {odds_name(high_odds)}"
    blank = [(odds, roll) for odds in table.columns for roll in table.rows if (odds, roll) not in table.cells]
    if 0 < len(blank) < len(table.cells) / 5:
        yield f"nothing is written at {listing(map(_named, blank), 4)}"


def _against_the_sources(cells: dict[Cell, str], case: Case) -> Iterator[tuple[Cell, str]]:
    for cell, code in case.shared(shipped_table).cells.items():
        if cells.get(cell, code) != code:
            yield cell, f"the published column has {code}"
    for fact in rulebook.data("slips")["known"]:
        if case.game in fact["games"] if "games" in fact else rulebook.edition(case).has_the_known_column:
            first, last = fact["rolls"]
            for roll in range(first, last + 1):
                found = cells.get((fact["odds"], roll))
                if found and (found not in fact.get("only", [found]) or found in fact.get("never", ())):
                    yield (fact["odds"], roll), fact["why"]


def _against_the_reports(table: CombatTable, cells: dict[Cell, str], game: str) -> Iterator[str]:
    for odds, modifier, code in rulebook.data("slips")["reported"].get(game, ()):
        rolls = (max(table.rows[0], min(table.rows[-1], die + modifier)) for die in range(1, 7))
        if not {code, None} & {cells.get((odds, roll)) for roll in rolls}:
            yield f"no roll at {odds_name(odds)} {modifier:+} gives {code}, which a game report shows"


def _out_of_order(table: CombatTable, cells: dict[Cell, str]) -> Iterator[str]:
    """Better odds or a higher roll never give the attacker a worse result. One wrong cell gives one line."""
    pairs = list(_falls(table, cells))
    while pairs:
        involved = [cell for pair in pairs for cell in pair]
        suspect = max(involved, key=involved.count)
        others = [one if other == suspect else other for one, other in pairs if suspect in (one, other)]
        beside = listing(f"{cells[cell]} at {_named(cell)}" for cell in others)
        yield f"{_named(suspect)} is {cells[suspect]}, which is out of order with {beside}"
        pairs = [pair for pair in pairs if suspect not in pair]


def _falls(table: CombatTable, cells: dict[Cell, str]) -> Iterator[tuple[Cell, Cell]]:
    """Each cell that is better than the next one down its column or along its row, with that one."""
    columns = [[(odds, roll) for roll in table.rows] for odds in table.columns]
    for line in (*columns, *zip(*columns, strict=True)):
        for one, other in pairwise(cell for cell in line if cells.get(cell) in _WORTH):
            if _WORTH[cells[one]] > _WORTH[cells[other]]:
                yield one, other


def _named(cell: Cell) -> str:
    return f"{odds_name(cell[0])} roll {cell[1]}"
