"""umpire rules"""

import argparse

from vassal_umpire.adapters.reports import manual
from vassal_umpire.cli import options as shared
from vassal_umpire.core.plugins import Registry


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="a plugin, rule or game to explain")
    shared.add_plugin_option(parser)
    parser.add_argument("--format", choices=("text", "json", "markdown"), default="text", help="markdown: every page")


def run(options: argparse.Namespace) -> int:
    registry = Registry.discover(options.plugin)
    plugins = manual.find(registry, options.name) if options.name else list(registry.plugins.values())
    if options.format == "json":
        print(manual.as_json(registry, plugins))
    elif options.name:
        print("\n\n".join(map(manual.page, plugins)))
    else:
        print(manual.reference(registry) if options.format == "markdown" else manual.index(registry))
    return 2 if registry.broken else 0
