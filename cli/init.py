"""umpire init"""

import argparse
from pathlib import Path
from typing import Any

from vassal_umpire.adapters import init_report, settings_file
from vassal_umpire.adapters.checker import evidence_of
from vassal_umpire.adapters.init_files import InitFiles
from vassal_umpire.adapters.init_request import InitRequest
from vassal_umpire.core.plugins import Registry
from vassal_umpire.core.runner import open_case
from vassal_umpire.plugins.counters import drafts
from vassal_umpire.plugins.counters.first_look import first_look, has_fixed_columns
from vassal_umpire.plugins.counters.sheet_columns import guess_columns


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
    registry, request = Registry.discover(), _request(options)
    evidence = evidence_of(request.module, [request.record()])
    game = request.game(registry, guess=drafts.likely_game)
    values = _values(request, game.name, registry)
    settings = request.settings(values)
    case = open_case(evidence, settings, registry)
    look = first_look(case, registry)
    heading = init_report.heading(request.module, game, registry.game(case.game).title)
    roles = list(init_report.roles(case))
    columns = init_report.columns(settings["columns"]) if "columns" in values else ()

    # Everything has been read by now, so bad input leaves the folder as it was.
    files = InitFiles(request.config, case)
    files.write_settings(values, look.settings_notes, registry)
    if look.roster is not None:
        files.write_roster(drafts.ROSTER_COLUMNS, look.roster)
    files.write_charts(look.charts)
    files.write_launcher()
    next_step = look.wanted or f"Next: {request.check_command()}"
    print(init_report.text(heading, roles, columns, look.report, files.done, [next_step]))
    return 0


def _request(options: argparse.Namespace) -> InitRequest:
    return InitRequest(
        options.config,
        module=options.module,
        save=options.save,
        game=options.game,
        stacking=options.stacking,
        sheet=options.sheet,
        columns=options.column,
    )


def _values(request: InitRequest, game: str, registry: Registry) -> dict[str, Any]:
    """The settings to write: those that were asked for, and the guesses."""
    values = request.values(registry)
    if request.is_about_the_sheet and (sheet := request.sheet_to_guess(has_fixed_columns(registry, game))):
        faces = request.module.palette.values()
        values["columns"] = guess_columns(sheet, faces, request.columns, request.stored["columns"])
    if not request.stated_game:
        values["game"] = game
    return values
