"""umpire accept"""

import argparse

from vassal_umpire.adapters import rulings
from vassal_umpire.adapters.checker import Auditor
from vassal_umpire.cli import options as shared
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.words import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="the finding's id, from the report")
    parser.add_argument("files", nargs="+", metavar="FILE", help="the files that were checked")
    parser.add_argument("--reason", required=True, help="why it may stand")
    shared.add_rule_options(parser)


def run(options: argparse.Namespace) -> int:
    request = shared.request(options, options.files)
    auditor = Auditor(request.plugins)
    result = auditor.check(auditor.settled_for_a_ruling(request))
    finding = next((each for each in result.findings if each.id == options.id.strip("[] ").lower()), None)
    if finding is None:
        raise UmpireError(f"no finding in these files has the id {options.id}")
    rulings.accept(result.case.settings, finding, options.reason)
    print(printable(f"Accepted: {finding.message}"))
    print(printable(f"Send {rulings.rulings_path(result.case.settings)} to your opponent, so that you both hold it."))
    return 0
