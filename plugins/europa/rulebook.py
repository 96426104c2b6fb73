"""The shipped rules and tables, with the player's overrides."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from vassal_umpire.api import Case, Table
from vassal_umpire.core.errors import unknown
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.hexgame.combat import combat_table
from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable
from vassal_umpire.plugins.hexgame.gamefile.loading import GameFile, load
from vassal_umpire.plugins.hexgame.gamefile.schema import Section, Words
from vassal_umpire.plugins.hexgame.gamefile.validation import read_toml, validated

DATA = Path(__file__).with_name("data")


class Edition(Section, frozen=True):
    """What one Europa game has of its own. editions.toml explains the keys."""

    title: str
    aliases: Words = ()
    without: Words = ()
    sides: dict[str, str] = {}
    stacking: str | None = None
    attackers_hex_limits_the_attack: bool = False
    small_zocs: Words = ()
    soviets_unprepared: Words = ()
    zocs_perhaps_as: str = ""
    surprise_turn: str = ""
    excess_artillery_may_be_one: bool = False
    cadres_supported: bool = False
    has_the_known_column: bool = False
    infantry_antitank: dict[str, str] = {}
    italian_division_res: float | None = None
    greek_mountain_bonus: bool = False


def game_file() -> GameFile:
    return load(DATA)


@cache
def editions() -> dict[str, Edition]:
    path = DATA / "editions.toml"
    return validated(read_toml(path), dict[str, Edition], path)


def edition(case: Case) -> Edition:
    return editions()[case.game]


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


def read_combat_table(table: Table) -> CombatTable:
    """Of Europa's results."""
    return combat_table.read_combat_table(table, game_file().rules.combat)


def section(case: Case, name: str) -> dict[str, Any]:
    """A section of the standard tables under the settings' section of that name. Each entry keeps its shape."""
    merged = dict(data("standard")[name])
    for key, value in (case.settings[name] or {}).items():
        key = fold(key).replace(" ", "-")
        if key not in merged:
            raise unknown("setting", f"{name}.{key}", (f"{name}.{known}" for known in merged), case.settings.source)
        standard = merged[key]
        if isinstance(standard, list):
            merged[key] = numbers(case, f"{name}.{key}", value, len(standard))
        elif isinstance(standard, dict):
            if not isinstance(value, dict):
                raise case.settings.error(f"{name}.{key}", "must be a section")
            merged[key] = value
        else:
            merged[key] = case.settings.number(f"{name}.{key}", value)
    return merged


def numbers(case: Case, key: str, value: object, length: int) -> list[float]:
    """A list of numbers; a single number stands for all of them."""
    listed: list[Any] = value if isinstance(value, list) else [value] * length
    lowest = -20 if key.startswith("armour") else 0
    if len(listed) != length or not all(isinstance(each, int | float) and lowest <= each < 1000 for each in listed):
        raise case.settings.error(key, f"must be a list of {length} numbers")
    return listed
