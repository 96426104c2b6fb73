"""umpire init"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from vassal_umpire.adapters import first_settings, launcher, settings_file
from vassal_umpire.adapters.checker import evidence_of
from vassal_umpire.adapters.game_folder import GameFolder
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.adapters.tables import read_table
from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.adapters.vassal.finder import SAVE_SUFFIXES, find_module
from vassal_umpire.adapters.vassal.module import Module, open_module
from vassal_umpire.core.case import Case
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Record
from vassal_umpire.core.pieces import Position
from vassal_umpire.core.plugins import Registry
from vassal_umpire.core.runner import open_case
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.words import count, listing, printable
from vassal_umpire.plugins.counters import drafts
from vassal_umpire.plugins.counters.census import Census
from vassal_umpire.plugins.counters.sheet_columns import guess_columns
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.plugins.hexgame.shipped import game_file

_GROUPS_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("module", nargs="?", type=Path, metavar="MODULE", help="the VASSAL module; the one in umpire.toml by default")
    add("save", nargs="?", type=Path, metavar="SAVE", help="a save or log of the game")
    add("--game", metavar="NAME", help="whose rules apply; see umpire rules")
    add("--stacking", type=int, metavar="UNITS", help="a stacking limit of your own")
    add("--sheet", type=Path, metavar="FILE", help="the module author's table of counters, as CSV")
    add("--column", action="append", default=[], metavar="NAME=HEADING", help="one of its columns, such as attack=AF")
    add("--config", type=Path, default=Path(settings_file.NAME), metavar="FILE", help="the settings to write")


def run(options: argparse.Namespace) -> int:
    options.config = settings_file.named_in(options.config.parent, options.config.name) or options.config
    path, registry = options.config, Registry.discover()
    stored = (settings_file.read_settings(path) if path.exists() else Settings(None, path)).overridden()
    module, record = _read(options, stored)
    values = _asked_for(options, stored, module, registry)
    lines = [f"{module.name} {module.version}".strip()]
    if not (stored["game"] or options.game):
        named = registry.game_of_module(module.name) or registry.game_of_module(module.path.stem)
        values["game"] = named.name if named else drafts.likely_game(module.palette.values())
        lines += [f"The game is a guess: {values['game']}. If it is another, run: umpire init --game NAME"] * (
            not named
        )
    settings = stored.overridden(**{key: _merged(stored[key], value) for key, value in values.items()})
    case = open_case(evidence_of(module, [record]), settings, registry)
    census = Census(case) if game_file(registry, case.game) else None
    lines += [f"Rules: {registry.game(case.game).title}.", "", *_roles(case), ""]
    lines += _columns(settings) if "columns" in values else []
    lines += [*_counters(census), *case.ask("hexgame_table_warnings"), ""] if census else []

    # Everything has been read by now, so bad input leaves the folder as it was.
    folder = GameFolder()
    if path.exists():
        folder.amend(path, values)
    else:
        notes = setup(case).settings_notes if census else ""
        text = first_settings.settings_text(case, (game.name for game in registry.games), values, notes)
        folder.start(path, text, "the settings")
    if census:
        purpose = "fill in what the counters do not say"
        folder.extend(_table(case, "roster"), drafts.ROSTER_COLUMNS, drafts.roster_rows(case, census), purpose)
        for setting, rows in drafts.charts(case).items():
            folder.start(_table(case, setting), rows, "copy the blank cells from your game's charts")
    folder.start(path.with_name(launcher.NAME), launcher.script(path.name), "for Windows")
    print("\n".join(map(printable, (*lines, *folder.done, "", _next_step(case, options)))))
    return 0


def _read(options: argparse.Namespace, stored: Settings) -> tuple[Module, Record]:
    if options.module and options.module.suffix.lower() in SAVE_SUFFIXES:
        options.module, options.save = options.save, options.module
    path = options.module or stored.file("module") or (options.save and find_module(options.save))
    if not path:
        raise UmpireError("name the module: umpire init MODULE [SAVE]")
    module, empty = open_module(path), Position({})
    if (own := stored.file("module")) and own.is_file() and open_module(own).name != module.name:
        raise UmpireError(f"{stored.source}: these are the settings of another module. Use a folder for each game")
    if options.save:
        return module, Request((options.save,)).read(options.save, module)
    return module, Record(path, empty, (), empty, Maps(module.atlas, {}))


def _asked_for(options: argparse.Namespace, stored: Settings, module: Module, registry: Registry) -> dict[str, Any]:
    values: dict[str, Any] = {}
    if not ((own := stored.file("module")) and own.is_file()):
        values["module"] = first_settings.relative(module.path, stored.folder)
    if options.game:
        values["game"] = registry.game(options.game).name
    if options.stacking is not None:
        if options.stacking < 1:
            raise UmpireError("--stacking is a number of units, at least 1")
        values["stacking"] = {"regular": options.stacking}
    if options.sheet:
        values["counter-sheet"] = first_settings.relative(options.sheet, stored.folder)
    if options.sheet or options.column:
        if not (sheet := options.sheet or stored.file("counter-sheet")):
            raise UmpireError("--column names a column of the sheet that --sheet FILE gives")
        columns = guess_columns(read_table(sheet), module.palette.values(), options.column, stored["columns"])
        values["columns"] = columns
    return values


def _merged(stored: object, asked: object) -> Any:
    return stored | asked if isinstance(stored, dict) and isinstance(asked, dict) else asked


def _table(case: Case, setting: str) -> Path:
    return case.settings.file(setting) or case.settings.folder / f"{setting}.csv"


def _roles(case: Case) -> Iterator[str]:
    roles = first_settings.guessed_roles(case)
    for role, heading in (("play", "Checked"), ("box", "Holding boxes, not checked"), ("dead", "Dead piles")):
        if names := [name for name, each in roles.items() if each == role]:
            yield f"{heading}: {listing(names, 5)}."


def _columns(settings: Settings) -> list[str]:
    headings = {name: each if isinstance(each, list) else [each] for name, each in settings["columns"].items()}
    pairs = "; ".join(f"{name} = {listing(each)}" for name, each in headings.items())
    return [f"Columns of the sheet: {pairs}.", "Correct one with: umpire init --column NAME=HEADING", ""]


def _counters(census: Census) -> Iterator[str]:
    yield from census.summary()
    if groups := census.groups():
        yield f"{count(len(groups), 'group')} can be settled with one row of the roster{' each' * (len(groups) > 1)}:"
    for group in groups[:_GROUPS_SHOWN]:
        yield f"  {len(group.faces):5,} with the {group.key} '{group.value}' ({group.examples}): {group.lacks}?"


def _next_step(case: Case, options: argparse.Namespace) -> str:
    if case.game.startswith("custom") and case.settings["stacking.regular"] is None:
        return "Next, state how many units may stack in a hex: umpire init --stacking 4"
    found = options.save and settings_file.find_settings(options.save)
    is_found = (
        found.samefile(options.config) if found else not options.save and options.config.name == settings_file.NAME
    )
    config = "" if is_found else f' --config "{options.config}"'
    return f'Next: umpire check "{options.save or "YOUR-SAVE.vsav"}"{config}'
