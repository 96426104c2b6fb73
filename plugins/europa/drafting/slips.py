"""Likely slips in the tables that the players copied from their game. None of them changes a verdict."""

from collections.abc import Iterator
from itertools import pairwise
from math import inf

from vassal_umpire.api import Case, Table
from vassal_umpire.core.errors import suggestion
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.europa.combat.combat_table import CombatTable, odds_name, read_combat_table
from vassal_umpire.plugins.europa.counters.recognition import Recogniser
from vassal_umpire.plugins.europa.field.chart import Chart, Effects

# From worst to best for the attacker. Tables differ on whether an exchange comes before or after a stalemate.
_WORTH = {"AE": 0, "AH": 1, "AR": 2, "AS": 3, "EX": 3, "HX": 4, "DR": 5, "DH": 6, "DE": 7, "DA": 8}
_DEAREST = 12  # more than any unit's allowance
_MOST_SHOWN = 8

Cell = tuple[float, int]


def slips(case: Case) -> list[str]:
    """A line for each, naming the file."""
    found = {
        "chart": _in_chart(case.shared(Chart)),
        "crt": _in_combat_table(read_combat_table(own), case) if (own := _own_combat_table(case)) else (),
        "roster": _in_roster(case),
        "counter-sheet": _in_sheet(case),
    }
    lines = []
    for setting, each in found.items():
        if texts := list(each):
            start = f"Possible slip in {case.tables_read[setting].path.name}"
            lines += [f"{start}: {text}{'.' * (text[-1] != '?')}" for text in texts[:_MOST_SHOWN]]
            lines += [f"{start}: {len(texts) - _MOST_SHOWN} more; correct those first."] * (len(texts) > _MOST_SHOWN)
    return lines


def _own_combat_table(case: Case) -> Table | None:
    return case.table("crt", "crt.csv") if "crt" in case.plugins else None


def _in_roster(case: Case) -> Iterator[str]:
    recogniser = case.shared(Recogniser)
    if recogniser.roster.unused():
        for face in case.module.printed.values():  # those not in play yet
            recogniser.roster.matching(face)
    for entry in recogniser.roster.unused():
        if not any(key in ("layer", "property") for key in entry.keys):  # these may come with a later state
            keys = listing(f"the {key} '{value}'" for key, value in entry.keys.items())
            yield f"row {entry.row.line} is about no piece, since none has {keys}"


def _in_sheet(case: Case) -> Iterator[str]:
    if case.shared(Recogniser).roster.sheet_is_unused:
        yield "no row of it is about a piece of this game; check the headings under [columns]"


def _in_chart(chart: Chart) -> Iterator[str]:
    for (feature, weather), own in chart.own.items():
        name = feature if weather == "clear" else f"{feature} in {weather}"
        yield from (f"{name} {cause}" for cause in _in_row(chart, feature, weather, own))


def _in_row(chart: Chart, feature: str, weather: str, own: Effects) -> Iterator[str]:
    known = {name for name, _ in chart.shipped}
    if feature not in known and (hint := suggestion(feature, known, likeness=0.87, list_all=False)):
        yield f"may be misspelt. {hint}"
    costs = {column: cost for column, cost in own.costs.items() if cost < inf}
    is_hexside = any(word in feature for word in ("river", "hexside", "causeway", "road", "rail", "canal", "strait"))
    usual = chart.shipped.get((feature, weather), Effects({}))
    for column, cost in costs.items():
        costing = f"costs {figure(cost)} under {column}"
        if cost > _DEAREST:
            yield f"{costing}; write x if it may not be entered"
        elif cost < 1 and not is_hexside:
            yield f"{costing}, which is less than clear terrain"
        elif weather in ("mud", "snow") and inf > (fair := chart.cost(feature, column) or 0) > cost:
            if feature != "swamp" and not is_hexside:  # these freeze
                yield f"{costing}, but {figure(fair)} in clear weather"
        elif inf > usual.costs.get(column, cost) != cost:
            yield f"{costing}, where other Europa games have {figure(usual.costs[column])}"
    if not is_hexside and own.costs.get("motorized", inf) < costs.get("other", 0):
        yield "is cheaper for motorized units than for others; the columns may be swapped"
    if "mountain" in feature and costs.get("mountain", 0) > costs.get("other", inf):
        yield "is dearer for mountain units than for others; the columns may be swapped"
    if own.die is not None and (own.die > 0 or own.die < -4):
        yield f"adds {own.die:+g} to the die" + ", which helps the attacker; is a minus sign missing?" * (own.die > 0)
    if own.attack is not None and not 0 <= own.attack <= 1:
        yield f"multiplies the attack by {figure(own.attack)}; write 0.5 for halved"


def _in_combat_table(table: CombatTable, case: Case) -> Iterator[str]:
    cells = {cell: code.rstrip("*") for cell, code in table.cells.items()}
    said: set[Cell] = set()
    if table.dice == 1:
        for cell, cause in _against_the_sources(cells, case):
            if cell not in said:
                said.add(cell)
                yield f"{_named(cell)} is {cells[cell]}, but {cause}"
        yield from _against_the_reports(table, cells, case.game)
        yield from _out_of_order(table, {cell: code for cell, code in cells.items() if cell not in said})
    for low, high in pairwise(table.rows):
        if high - low > 1:
            yield f"there is no row between {low} and {high}"
    for low_odds, high_odds in pairwise(table.columns):
        if low_odds >= 1 and high_odds - low_odds > 1:
            yield f"there is no column between {odds_name(low_odds)} and {odds_name(high_odds)}"
    blank = [(odds, roll) for odds in table.columns for roll in table.rows if (odds, roll) not in cells]
    if 0 < len(blank) < len(cells) / 5:
        yield f"nothing is written at {listing(map(_named, blank), 4)}"


def _against_the_sources(cells: dict[Cell, str], case: Case) -> Iterator[tuple[Cell, str]]:
    standard = rulebook.edition(case).get("known-column")
    if standard:
        for cell, code in read_combat_table(rulebook.shipped_table("crt")).cells.items():
            if cells.get(cell, code) != code:
                yield cell, f"the published column has {code}"
    for fact in rulebook.data("slips")["known"]:
        if case.game in fact["games"] if "games" in fact else standard:
            for roll in range(fact["rolls"][0], fact["rolls"][1] + 1):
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
    lines = [[(odds, roll) for roll in table.rows] for odds in table.columns]
    lines += [[(odds, roll) for odds in table.columns] for roll in table.rows]
    pairs = [
        (one, other)
        for line in lines
        for one, other in pairwise(cell for cell in line if cells.get(cell) in _WORTH)
        if _WORTH[cells[one]] > _WORTH[cells[other]]
    ]
    while pairs:
        involved = [cell for pair in pairs for cell in pair]
        suspect = max(involved, key=involved.count)
        others = [one if other == suspect else other for one, other in pairs if suspect in (one, other)]
        beside = listing(f"{cells[cell]} at {_named(cell)}" for cell in others)
        yield f"{_named(suspect)} is {cells[suspect]}, which is out of order with {beside}"
        pairs = [pair for pair in pairs if suspect not in pair]


def _named(cell: Cell) -> str:
    return f"{odds_name(cell[0])} roll {cell[1]}"
