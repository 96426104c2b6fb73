"""umpire odds"""

import argparse
import json
from pathlib import Path

from vassal_umpire.adapters.checker import Auditor
from vassal_umpire.adapters.vassal.finder import saves_in
from vassal_umpire.cli import options as shared
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.findings import Odds
from vassal_umpire.core.words import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("hex", metavar="HEX", help="the defender's hex or territory")
    parser.add_argument("files", nargs="*", metavar="FILE", help="a save or log; the newest in this folder by default")
    parser.add_argument(
        "--from", dest="origins", action="append", default=[], metavar="HEX", help="attack only from here"
    )
    parser.add_argument("--overrun", action="store_true", help="an overrun, not an attack")
    shared.add_rule_options(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: argparse.Namespace) -> int:
    name, files = options.hex, options.files or [str(path) for path in saves_in(Path())[-1:]]
    if len(options.files) == 1 and Path(name).is_file():  # given as FILE HEX
        name, files = files[0], [name]
    if not files:
        raise UmpireError("this folder has no save or log. Name one: umpire odds HEX FILE")
    request = shared.request(options, files)
    case = Auditor(request.plugins).case(request)
    if case.coverage.failures:
        raise UmpireError(case.coverage.failures[0])
    origins = [case.place(origin.strip()) for names in options.origins for origin in names.split(",")]
    odds: Odds | None = case.ask("umpire_odds", place=case.place(name), origins=origins, overrun=options.overrun)
    if odds is None:
        raise UmpireError(f"the game {case.game} has no odds to work out")
    if options.format == "json":
        print(json.dumps({"schema": 1, "file": files[-1], **odds._asdict()}, indent=1))
    else:
        pasted = ("", "To paste into the chat:", f"  {odds.chat}") if odds.chat else ()
        print("\n".join(map(printable, (f"At the end of {files[-1]}:", *odds.working, *pasted))))
    return 0
