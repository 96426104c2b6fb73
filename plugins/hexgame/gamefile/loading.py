"""A game file read, with the one that it is `like` beneath it, and its names checked against each other."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from vassal_umpire.api import Table, UmpireError
from vassal_umpire.core.errors import suggestion, unknown
from vassal_umpire.plugins.hexgame.gamefile.codes import NOTHING, ResultCodes
from vassal_umpire.plugins.hexgame.gamefile.schema import ALL, Combat, Effect, GameRules, Section, Selector, UnitClass
from vassal_umpire.plugins.hexgame.gamefile.validation import read_toml, validated

NAME = "game.toml"


class GameFile(NamedTuple):
    rules: GameRules
    folders: tuple[Path, ...]  # its own, then those of the games that it is like

    def table(self, name: str) -> Table | None:
        """A table that the game ships with."""
        path = self.find(name)
        return Table.shipped(path) if path else None

    def find(self, name: str) -> Path | None:
        return next((folder / name for folder in self.folders if name and (folder / name).is_file()), None)


@cache
def load(folder: Path) -> GameFile:
    """`like` names a folder beside this one."""
    values, folders = _with_likeness(folder, ())
    game = GameFile(validated(values, GameRules, folder / NAME), folders)
    if slip := next(_slips(game), None):
        raise UmpireError(f"{folder / NAME}: {slip}")
    return game


def selectors(rules: GameRules, name: str) -> tuple[Selector, ...]:
    stated = rules.classes[name]
    return (stated,) if isinstance(stated, Selector) else stated


def _with_likeness(folder: Path, seen: tuple[Path, ...]) -> tuple[dict[str, Any], tuple[Path, ...]]:
    values, seen = read_toml(folder / NAME), (*seen, folder)
    if "like" not in values:
        return values, seen
    like = str(values.pop("like"))
    others = {path.parent.name: path.parent for path in folder.parent.glob(f"*/{NAME}") if path.parent not in seen}
    if like not in others:
        raise unknown("game under like", like, others, str(folder / NAME))
    beneath, folders = _with_likeness(others[like], seen)
    beneath.pop("aliases", None)
    return _merged(beneath, values), folders


def _merged(beneath: Mapping[str, Any], own: Mapping[str, Any]) -> dict[str, Any]:
    """Sections are merged key by key; anything else is replaced."""
    merged = dict(beneath)
    for key, value in own.items():
        both_are_sections = isinstance(value, dict) and isinstance(merged.get(key), dict)
        merged[key] = _merged(merged[key], value) if both_are_sections else value
    return merged


def _slips(game: GameFile) -> Iterator[str]:
    """Those that the schema cannot see, since they are between two keys."""
    rules = game.rules
    yield from _unknown_classes(rules)
    columns = [column.name for column in rules.movement.columns]
    named = (*(column.like for column in rules.movement.columns), *(each.column for each in rules.movement.closed))
    yield from _not_among("movement", named, columns, "one of movement.columns")
    yield from _not_among("counters.nations", rules.counters.nations, rules.sides, "one of the sides")
    yield from _not_among("phases", (phase.only_for for phase in rules.phases), rules.sides, "one of the sides")
    if any(phase.by == "opponent" for phase in rules.phases) and not rules.sides:
        yield "sides must be a list of the sides, since a phase is the opponent's"
    if rules.counters.read_from == "sheet" and "image" not in rules.counters.columns:
        yield "counters.columns.image is missing; it must be the sheet's heading for the pictures"
    tables = {"terrain.chart": rules.terrain.chart, "terrain.table": rules.terrain.table}
    for key, name in (tables | {"combat.table": rules.combat.table}).items():
        if name and game.find(name) is None:
            yield f"{key} must be a table in the game's folder, and there is no {name}"
    yield from _slips_in_results(rules.combat)


def _unknown_classes(rules: GameRules) -> Iterator[str]:
    defined = [ALL]
    for name in rules.classes:
        for selector in selectors(rules, name):
            yield from _not_among(f"classes.{name}", (*selector.classes, *selector.unless), defined, "a class above it")
        defined.append(name)
    for key, name in _classes_named(rules, ""):
        yield from _not_among(key, [name], defined, "a key of [classes]")


def _slips_in_results(rules: Combat) -> Iterator[str]:
    for code, effect in rules.results.items():
        if code != code.upper():
            yield f"combat.results.{code} must be in capitals"
        if not (effect.side or effect.exchange or rules.two_part or effect == Effect()):
            yield f'combat.results.{code}.side is missing; it must be "attacker" or "defender"'
    if rules.table and not rules.results:
        yield "combat.results is missing; it must be a section that says what each code of the table does"
    codes = ResultCodes(rules)
    if rules.below_table and codes.tidy(rules.below_table) is None:
        yield "combat.below-table must be one of combat.results"
    for name, code in rules.no_effect.items():
        if code not in rules.results and not (rules.two_part and code == NOTHING):
            yield f"combat.no-effect.{name} must be one of combat.results"


def _not_among(key: str, names: Iterable[str], known: Iterable[str], what: str) -> Iterator[str]:
    for name in names:
        if name and name not in known:
            yield f"{key} has '{name}', which must be {what}. {suggestion(name, known)}".strip()


def _classes_named(section: Section, key: str) -> Iterator[tuple[str, str]]:
    """Each key that names a class of units, with the name."""
    for field, kind in type(section).__annotations__.items():
        value, own_key = getattr(section, field), key + field.replace("_", "-")
        values = value if isinstance(value, tuple) else (value,)
        for number, each in enumerate(values, 1):
            each_key = f"{own_key}[{number}]" if isinstance(value, tuple) else own_key
            if isinstance(each, Section):
                yield from _classes_named(each, f"{each_key}.")
            elif kind in (UnitClass, tuple[UnitClass, ...]):
                yield each_key, each
