"""The shipped tables, with the player's overrides."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from vassal_umpire.api import Case, Table
from vassal_umpire.core.errors import unknown
from vassal_umpire.core.words import fold

DATA = Path(__file__).with_name("data")


@cache
def data(name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / f"{name}.toml").read_text("utf-8"))


def shipped_table(name: str) -> Table:
    return Table.shipped(DATA / f"{name}.csv")


def edition(case: Case) -> dict[str, Any]:
    game: dict[str, Any] = data("games")[case.game]
    return game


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
