"""The options that the commands share."""

import argparse
import re
from collections.abc import Iterable
from pathlib import Path

from vassal_umpire.adapters.inputs import Request
from vassal_umpire.core.errors import UmpireError

_LONGEST_NUMBER = 20  # digits in a file name that still sort as a number


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="settings; the nearest umpire.toml by default")
    parser.add_argument("--module", type=Path, metavar="FILE", help="the VASSAL module")
    parser.add_argument("--as", dest="viewer", metavar="SIDE", help="show your own side's concealed pieces")


def add_plugin_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--plugin", action="append", type=Path, default=[], metavar="FILE", help="run a Python file's rules"
    )


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    add_reading_options(parser)
    parser.add_argument("--game", metavar="NAME", help="whose rules apply; see umpire rules")
    parser.add_argument("--enable", action="append", default=[], metavar="PLUGIN", help="switch a rule on")
    parser.add_argument("--disable", action="append", default=[], metavar="PLUGIN", help="switch a rule off")
    add_plugin_option(parser)
    parser.add_argument("--turn", help="the turn that the first file starts in, such as 'Jun II 41'")
    parser.add_argument("--side", help="the side whose player turn it is then")
    parser.add_argument("--phase", help="and the phase: movement, combat or exploitation")


def request(options: argparse.Namespace, names: Iterable[str]) -> Request:
    files = tuple(path for name in names for path in expand(name))
    values = {key: getattr(options, key) for key in ("turn", "side", "phase")}
    return Request(
        files,
        config=options.config,
        module=options.module,
        game=options.game,
        enable=tuple(options.enable),
        disable=tuple(options.disable),
        plugins=tuple(options.plugin),
        viewer=options.viewer,
        values=values,
    )


def expand(name: str) -> list[Path]:
    """The files that a name stands for: Windows leaves wildcards to the program. turn-2 comes before turn-10."""
    path = Path(name)
    if not any(wildcard in name for wildcard in "*?") or path.exists():
        return [path]
    found = list(Path(path.anchor).glob(str(path.relative_to(path.anchor)).replace("[", "[[]")))
    if not found:
        raise UmpireError(f"{name}: no file matches")
    return sorted(found, key=natural_order)


def natural_order(path: Path) -> list[str]:
    return [
        part.zfill(_LONGEST_NUMBER) if part.isdigit() else part for part in re.split(r"(\d+)", str(path).casefold())
    ]
