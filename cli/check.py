"""umpire check"""

import argparse
import sys
from importlib import import_module
from pathlib import Path

from vassal_umpire.adapters.checker import Auditor
from vassal_umpire.cli import options as shared
from vassal_umpire.core.words import printable

_FORMATS = {".html": "html", ".htm": "html", ".json": "json"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="saves or logs, in order of play")
    shared.add_rule_options(parser)
    parser.add_argument(
        "--format", choices=("text", "json", "html"), help="text by default, or what --output's name ends in"
    )
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="write the report to a file")
    parser.add_argument(
        "--annotate",
        type=Path,
        metavar="COPY",
        help="write a copy of the last log with the findings in its chat; given a folder, a copy of each log",
    )
    parser.add_argument("--full", action="store_true", help="shorten nothing in a long report")


def run(options: argparse.Namespace) -> int:
    request = shared.request(options, options.files)
    result = Auditor(request.plugins).check(request)
    form = options.format or _FORMATS.get(options.output.suffix.lower() if options.output else "", "text")
    report = import_module(f"vassal_umpire.adapters.reports.as_{form}").render(result, options.full)
    if options.output or options.annotate:
        from vassal_umpire.adapters.reports import delivery, summary

        written = delivery.deliver(result, request, report, options.output, options.annotate)
        if options.output:
            lines = (summary.warning(result), summary.verdict(result), *result.coverage.failures)
            report = "\n".join(printable(line) for line in lines if line)
        # Standard output may be going to a script or into an e-mail.
        print("\n".join(printable(f"Wrote {path}") for path in written), file=sys.stderr)
    print(report)
    return result.exit_code
