"""umpire terrain"""

import argparse
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from vassal_umpire.adapters.terrain_learning.workspace import TerrainNames, Workspace
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.plugins import Registry
from vassal_umpire.core.words import printable
from vassal_umpire.plugins.counters.drafts import LIKELIEST_GAME
from vassal_umpire.plugins.hexgame.map.chart import Chart, feature_named
from vassal_umpire.plugins.hexgame.map.survey import hexside_features, is_tag
from vassal_umpire.plugins.hexgame.shipped import game_file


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

    workspace = Workspace(options.file, options.config, options.module)
    surveyor = Surveyor(workspace, vocabulary(workspace.game), _progress)
    _say(*surveyor.notes)
    if options.namings:
        _say(surveyor.name(options.namings))
    if options.confirm or options.unsure_too or options.complete:
        _say(surveyor.confirm(options.unsure_too, options.complete))
    given = (("", options.file), ("--config ", options.config), ("--module ", options.module))
    _say(*surveyor.survey("umpire terrain" + "".join(f' {flag}"{path}"' for flag, path in given if path)))
    return 0


def vocabulary(game: str | None = None) -> TerrainNames:
    """That of the game, if it has a terrain chart."""
    files = (game_file(Registry.discover(), name) for name in (game, LIKELIEST_GAME) if name)
    file = next(each for each in files if each and each.rules.terrain.chart)
    rules = file.rules
    chart = Chart(rules, file.table(rules.terrain.chart), None)
    return TerrainNames(partial(feature_named, rules), partial(is_tag, rules), hexside_features(rules), chart.features)


def _say(*lines: str) -> None:
    for line in lines:
        print(printable(line), flush=True)


def _progress(step: str) -> None:
    print(printable(f"{step}..."), file=sys.stderr, flush=True)
