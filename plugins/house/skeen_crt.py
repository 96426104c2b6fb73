"""Bradley Skeen's combat table, with attrition and the DA result.

Checked: results come from his table in place of yours. With `*` the attacker also loses 3 REs or turns a division to
its cadre, but never more than the defender's printed strength. With `**` the defender does, unless every attacker is
unsupplied or unsupported. Neither applies in weather zones A and G. DA leaves no cadres, and the survivors of an AH
need not retreat.

Source: Bradley Skeen's optional table for the Lost Victories scenario, The Europa Magazine 58.

Legal: 5:1 with a modified 5 is DE*; the defender is eliminated and an attacking division turns to its cadre.

Illegal: the same, against a defender as strong as that division, with no loss to the attacker.

Not checked: the scenario's other rules.
"""

from pathlib import Path

from vassal_umpire.api import Plugin, Table, hookimpl
from vassal_umpire.plugins.europa.api import (
    Battle,
    CombatTable,
    Demand,
    Demands,
    is_unsupported,
    printed,
    read_combat_table,
)

PLUGIN = Plugin("skeen-crt", family="europa", needs=("crt",))
_ATTRITION_RES = 3


@hookimpl
def europa_combat_table() -> CombatTable:
    return read_combat_table(Table.shipped(Path(__file__).with_name("skeen.csv")))


@hookimpl
def europa_demands(value: Demands, battle: Battle) -> Demands:
    attacker, defender = value
    assault = battle.assault
    marks = battle.result.count("*") if assault.phase.game.terrain.weather_zone(assault.target) not in ("A", "G") else 0
    if battle.result.startswith("AH"):
        attacker = attacker._replace(retreat=None)
    if marks == 1:
        attacker = _with_attrition(attacker)._replace(attrition_cap=printed(assault.defenders, attacking=False))
    shares = assault.attack(battle.force).shares
    if marks == 2 and not all(s.unit.supply or is_unsupported(s) for s in shares):
        defender = _with_attrition(defender)
    return Demands(attacker, defender)


def _with_attrition(demand: Demand) -> Demand:
    in_words = f"{_ATTRITION_RES} REs, or turn a division to its cadre"
    return demand._replace(attrition=_ATTRITION_RES, attrition_in_words=in_words)
