"""umpire check"""

import argparse
from importlib import import_module

from vassal_umpire.adapters.audit import Auditor
from vassal_umpire.cli import options as shared


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="saves or logs, in order of play")
    shared.add_rule_options(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: argparse.Namespace) -> int:
    request = shared.request(options, options.files)
    result = Auditor(request.plugins).check(request)
    print(import_module(f"vassal_umpire.adapters.reports.as_{options.format}").render(result))
    return result.exit_code
