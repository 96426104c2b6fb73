"""umpire watch"""

import argparse
import gc
import sys
from threading import Event

from vassal_umpire.cli import options as shared
from vassal_umpire.tui.session import Session

# A check leaves its whole case as garbage, which the thresholds of the one-shot commands would let pile up.
GC_THRESHOLDS = (50_000, 1, 2)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE|DIR", help="the save, log or folder to follow, after any earlier files"
    )
    shared.add_rule_options(parser)
    parser.add_argument("--light", action="store_true", help="start in the light theme")
    parser.add_argument("--plain", action="store_true", help="print a report at each save, in place of the screen")


def run(options: argparse.Namespace) -> int:
    session = Session(shared.request(options, options.files))
    gc.set_threshold(*GC_THRESHOLDS)
    if options.plain or not sys.stdout.isatty():
        from vassal_umpire.tui.plain import follow

        follow(session, Event())
        return 0
    from vassal_umpire.tui.app import Umpire

    app = Umpire(session, options.light)
    app.run()
    return 2 if app.return_code else 0
