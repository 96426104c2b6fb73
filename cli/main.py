"""The `umpire` command. Each subcommand is a module, imported only when it is run."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from vassal_umpire import __version__
from vassal_umpire.core.errors import PluginError, UmpireError
from vassal_umpire.core.words import printable

_INTERRUPTED = 130  # as shells report Ctrl+C
_GC_THRESHOLDS = (2_000_000, 50, 50)  # reading makes many objects and hardly any garbage

COMMANDS = {
    "check": "referee saves or logs, in order of play",
    "watch": "follow a file or folder on a live screen",
    "odds": "work out the attack or overrun odds on a hex",
    "accept": "let a finding stand, with the players' reason",
    "init": "draft the settings and tables for a module",
    "terrain": "learn the terrain from the module's map",
    "rules": "list the games and plugins, or explain one",
    "pieces": "list the pieces in a save or log",
    "demo": "check the sample turn",
}


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    if not arguments or arguments[0] not in (*COMMANDS, "--version", "--help", "-h"):
        from vassal_umpire.cli.picker import implied_command

        if (implied := implied_command(arguments)) is not None:
            arguments = implied
    parser = argparse.ArgumentParser(
        prog="umpire",
        description="A referee for board wargames played with VASSAL.",
        epilog="With no command, umpire checks the files that it is given, or asks for one.",
    )
    parser.add_argument("--version", action="version", version=f"umpire {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")
        if name in arguments[:1]:
            module = import_module(f"vassal_umpire.cli.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    if not arguments:
        parser.exit(2, parser.format_help())
    return parser.parse_args(arguments)


def main(arguments: Sequence[str]) -> int:
    try:
        options = _parse(arguments)
        code: int = options.run(options)
    except UmpireError as error:
        print(f"umpire: {printable(str(error))}", file=sys.stderr)
        return 2
    except PluginError as error:
        print(f"umpire: the plugin {error.plugin} crashed: {printable(str(error))}", file=sys.stderr)
        return 2
    return code


def run() -> None:
    gc.set_threshold(*_GC_THRESHOLDS)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace")
    try:
        code = main(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        code = 2
    gc.freeze()  # spares the exit a last search for garbage
    sys.exit(code)
