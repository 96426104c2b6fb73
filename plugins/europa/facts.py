"""The facts that Europa's rules may lack, and how a player supplies each."""

from vassal_umpire.api import Fact, Place
from vassal_umpire.plugins.europa.counters.units import Unit


def terrain(place: Place) -> Fact:
    return Fact("terrain", place.name, "add a row for it to terrain.csv")


def chart(feature: str) -> Fact:
    return Fact("chart", feature, "copy it from your game's terrain chart into chart.csv")


def setting(key: str, example: str) -> Fact:
    return Fact("setting", key, f"state it in umpire.toml, as in {key} = {example}")


def counter(unit: Unit) -> Fact:
    if unit.profile.kind == "concealed":
        return Fact("players", f"the concealed piece in {unit.place}", "its owner can check with --as SIDE")
    return Fact("counter", unit.name, "say what this counter is in roster.csv")


def players(what: str) -> Fact:
    return Fact("players", what, "ask the other player, and accept the finding if you agree")


COMPLETE_MAP = Fact(
    "players", "whether terrain.csv has every road, river, railway and port", "once it does, add the row *,clear"
)
ENEMY_ZOCS = players("which enemy units had a ZOC")
WHY_REMOVED = players("why it was removed")
TURN = setting("turn", '"Jun II 41"')
WEATHER = setting("weather", '"clear"')
PHASES = Fact("players", "where each phase began", "move the turn tracker, or type lines such as 'Axis combat phase'")
