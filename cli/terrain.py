"""umpire terrain"""

import argparse
import sys
from importlib.util import find_spec
from pathlib import Path

from vassal_umpire.adapters.terrain_learning.workspace import TerrainNames, Workspace
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.words import printable
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.europa.field.chart import feature_named
from vassal_umpire.plugins.europa.field.terrain import HEXSIDES, stands_beside


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="a module or a save; the module in umpire.toml by default")
    add(
        "--is",
        dest="namings",
        action="append",
        nargs="+",
        metavar=("KIND", "HEX"),
        help="name examples or corrections: --is woods 1226 1227, --is river 0724-0725, --is no road 2210-2310",
    )
    add("--confirm", action="store_true", help="copy the sure guesses, once looked over, into your own table")
    add("--unsure-too", action="store_true", help="confirm the unsure guesses as well")
    add("--complete", action="store_true", help="confirm, and say that no road, railway or port is missing")
    add("--config", type=Path, metavar="FILE", help="settings; the nearest umpire.toml by default")
    add("--module", type=Path, metavar="FILE", help="the VASSAL module")


def run(options: argparse.Namespace) -> int:
    if not all(map(find_spec, ("numpy", "scipy", "sklearn"))):
        raise UmpireError('learning terrain needs an extra. Install it with: pip install "vassal-umpire[terrain]"')
    from vassal_umpire.adapters.terrain_learning.surveyor import Surveyor

    surveyor = Surveyor(Workspace(options.file, options.config, options.module), vocabulary(), _progress)
    _say(*surveyor.notes)
    if options.namings:
        _say(surveyor.name(options.namings))
    if options.confirm or options.unsure_too or options.complete:
        _say(surveyor.confirm(options.unsure_too, options.complete))
    given = (("", options.file), ("--config ", options.config), ("--module ", options.module))
    _say(*surveyor.survey("umpire terrain" + "".join(f' {flag}"{path}"' for flag, path in given if path)))
    return 0


def vocabulary() -> TerrainNames:
    charted = {feature_named(row.get("feature")) for row in rulebook.shipped_table("chart").rows("feature")}
    return TerrainNames(feature_named, stands_beside, HEXSIDES, charted)


def _say(*lines: str) -> None:
    for line in lines:
        print(printable(line), flush=True)


def _progress(step: str) -> None:
    print(printable(f"{step}..."), file=sys.stderr, flush=True)
