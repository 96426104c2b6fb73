"""The facts that the rules may lack, and how a player supplies each."""

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.timeline.calendar import EXAMPLE
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules
from vassal_umpire.plugins.hexgame.units import Unit


def terrain(place: Place) -> Fact:
    return Fact("terrain", str(place), "add a row for it to terrain.csv")


def chart(feature: str) -> Fact:
    return Fact("chart", feature, "copy it from your game's terrain chart into chart.csv")


def setting(key: str, example: str) -> Fact:
    return Fact("setting", key, f"state it in umpire.toml, as in {key} = {example}")


def counter(unit: Unit) -> Fact:
    if unit.profile.kind == "concealed":
        return concealed(unit.place)
    return Fact("counter", unit.name, "say what this counter is in roster.csv")


def concealed(place: Place | None) -> Fact:
    return Fact("players", f"the concealed piece in {place}", "its owner can check with --as SIDE")


def players(what: str) -> Fact:
    return Fact("players", what, "ask the other player, and accept the finding if you agree")


def phases(rules: GameRules) -> Fact:
    combat = next((phase for phase in reversed(rules.phases) if phase.attack), rules.phases[0])
    example = " ".join((*rules.sides[:1], combat.name, "phase"))
    return Fact("players", "where each phase began", f"move the turn tracker, or type lines such as '{example}'")


COMPLETE_MAP = Fact(
    "players", "whether terrain.csv has every road, river, railway and port", "once it does, add the row *,clear"
)
COSTS = players("what the hexes on the way cost")
DIE_ROLL = players("the die roll")
ENEMY_ZOCS = players("which enemy units had a ZOC")
WHY_REMOVED = players("why it was removed")
TURN = setting("turn", f'"{EXAMPLE}"')
WEATHER = setting("weather", '"clear"')
