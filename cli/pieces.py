"""umpire pieces"""

import argparse

from vassal_umpire.adapters.inputs import version_notes
from vassal_umpire.adapters.reports import pieces
from vassal_umpire.cli import options as shared


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a save or log")
    parser.add_argument("--at", choices=("start", "end"), default="end", help="of a log; end by default")
    shared.add_rule_options(parser)
    parser.add_argument("--format", choices=("text", "json"), default="text")


def run(options: argparse.Namespace) -> int:
    request = shared.request(options, [options.file])
    settings = request.settings()
    module = request.open_module(settings)
    if request.viewer and settings["game"]:
        from vassal_umpire.adapters.checker import Auditor  # the plugins are loaded only when they are needed

        record = Auditor(request.plugins).read(request.files[-1], module, request, settings)
    else:
        record = request.read(request.files[-1], module)
    skipped = [f"Skipped {what}: {number}." for what, number in record.skipped.items()]
    notes = [*module.problems, *version_notes(module, [record]), *record.geography.problems, *skipped]
    render = pieces.as_json if options.format == "json" else pieces.as_text
    print(render(record.start if options.at == "start" else record.end, notes))
    return 0
