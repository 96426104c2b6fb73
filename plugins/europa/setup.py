"""The game file and counters of one Europa game, for the engine."""

from msgspec.structs import replace

from vassal_umpire.api import Case
from vassal_umpire.plugins.counters.recognition import Conventions, Recogniser
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.europa.stacks.editions import stacking_rule
from vassal_umpire.plugins.hexgame.game import Setup

_SETTINGS_NOTES = """
# The weather: clear, mud, frost, winter or snow. Until it is stated, moves are checked at their cost in clear weather.
# weather = "clear"

# Write this if the map has no Arctic hexes, where fewer units may stack.
# arctic = false

# A nation that fights on another side than usual, or any word on a counter that tells its side.
# sides.Italian = "Allied"

# A stacking limit of your own, in units to a hex.
# stacking.regular = 4

# Tables are found beside this file by their names: roster.csv, chart.csv, crt.csv and terrain.csv.
"""


def europa_setup(case: Case) -> Setup:
    edition, shared, stacking = rulebook.edition(case), rulebook.game_file(), case.shared(stacking_rule)
    rules = replace(
        shared.rules,
        title=edition.title,
        stacking=replace(shared.rules.stacking, citation=stacking.citation),
        combat=replace(shared.rules.combat, stacking_limit_of=stacking.limits_attacks_by),
    )
    has_own_war = edition.stacking == ""
    conventions = Conventions(rulebook.section(case, "res"), edition.sides, edition.italian_division_res, has_own_war)
    counters = Recogniser(case, rules, conventions)
    return Setup(shared._replace(rules=rules), counters, "europa", _SETTINGS_NOTES, stacking.tells_sizes_apart)
