"""CPU time and size of each report, apart from the check: python benchmarks/reports.py FILE... [--game NAME]"""

import argparse
import gc
import time
from pathlib import Path

from vassal_umpire.adapters.checker import Auditor
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.adapters.reports import as_html, as_log, as_text


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--game")
    options = parser.parse_args()
    gc.set_threshold(200_000, 50, 50)  # as the command does
    result = Auditor().check(Request(tuple(options.files), game=options.game))
    reports = {
        "text": lambda: as_text.render(result).encode(),
        "HTML": lambda: as_html.render(result).encode(),
        "annotated log": lambda: as_log.render(result, result.case.records[-1]),
    }
    for name, render in reports.items():
        start = time.process_time()
        size = len(render())
        print(f"{name}: {(time.process_time() - start) * 1000:.0f} ms, {size / 1000:,.0f} kB")


if __name__ == "__main__":
    main()
