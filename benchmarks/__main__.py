"""Times every command as a whole process, and prints Markdown tables: python -m benchmarks"""

import argparse
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from benchmarks.inputs import SAMPLES, SIZES, Front, largest_save
from benchmarks.limits import EXCESSES, MEMORY_CAP
from benchmarks.measure import COLUMNS, measure, print_table
from benchmarks.peer import peer_python
from vassal_umpire.adapters.vassal.stream import decoded

HERE = Path(__file__).resolve().parent
SHARED = HERE.parent.parent / "shared"
UMPIRE = shutil.which("umpire", path=Path(sys.executable).parent) or "umpire"
REAL_FILES = {
    "Paths of Glory save": "corpus/paths-of-glory/DeluxeHistorical10-8.vsav",
    "Waterloo save": "corpus/cc-napoleonics/GG02-Waterloo.vsav",
    "The Longest Day save": "corpus/longest-day/campaign.sav",
    "campaign turn written by VASSAL": "campaign/campaign-turn.vlog",
}
_MOST_FOR_PEERS = 50 * 10**6  # decoded bytes; they take minutes and gigabytes beyond


class Suite:
    def __init__(self, scratch, options):
        self.scratch, self.options = scratch, options
        self.sizes = [size for size in SIZES if size != "ten times" or not options.quick]
        self.front = cache(lambda size: Front(scratch / size, SIZES[size]))

    def umpire(self, *arguments, **options):
        return measure([UMPIRE, *arguments], self.options.runs, **options)

    def reading(self):
        columns = ("File", "Decoded MB", *COLUMNS, "Floor", "XOR by byte", "Byte at a time", "pywargame")
        print_table("Reading: `umpire pieces`, beside bare decoding", columns, self._readings())

    def _readings(self):
        peer = peer_python(self.options.python312, self.scratch)
        files = {f"{size} turn": self.front(size).moves() for size in self.sizes}
        files |= {name: SHARED / path for name, path in REAL_FILES.items() if (SHARED / path).exists()}
        files |= {} if self.options.quick else {"largest save": largest_save(self.scratch / "largest")}
        for name, path in files.items():
            size = sum(map(len, decoded(path)))
            ours = self.umpire("pieces", path, "--module", next(path.parent.glob("*.vmod")), "--format", "json")
            pythons = dict.fromkeys(("floor", "xorwise", "bytewise"), sys.executable) | {"pywargame": peer}
            if size > _MOST_FOR_PEERS and not self.options.patient:
                pythons |= {"bytewise": None, "pywargame": None}
            others = [
                python and measure([python, HERE / "baselines.py", way, path], self.options.runs, codes=[0])
                for way, python in pythons.items()
            ]
            shown = (
                f"{c.seconds:.2f} s, {c.megabytes:.0f} MB ({c.seconds / ours.seconds:.1f}x)" if c else "not run"
                for c in others
            )
            yield name, f"{size / 10**6:.1f}", *ours.cells, *shown

    def commands(self):
        costs = {size: dict(self._commands(self.front(size))) for size in self.sizes}
        rows = []
        for name in costs["small"]:
            cells = [f"{of[name].seconds:.2f} s, {of[name].megabytes:.0f} MB" for of in costs.values()]
            before, after = (costs[size][name] for size in self.sizes[-2:])
            rows.append(
                (name, *cells, f"{after.seconds / before.seconds:.1f}x, {after.megabytes / before.megabytes:.1f}x")
            )
        print_table("Commands", ("Command", *(f"{size} ({SIZES[size]:,} units)" for size in costs), "Last step"), rows)

    def _commands(self, front):
        save, moves, battles, folder = front.save(), front.moves(), front.battles(), front.folder
        unknown = ("--config", folder / "no-terrain.toml")
        yield "`check`, a save", self.umpire("check", save)
        yield "`check`, a turn of moves", self.umpire("check", moves)
        yield "`check`, moves on unknown terrain", self.umpire("check", moves, *unknown)
        yield "`check`, overruns and attacks", self.umpire("check", battles)
        yield "`check`, battles on unknown terrain", self.umpire("check", battles, *unknown)
        yield "`check --format html`", self.umpire("check", battles, "--format", "html")
        yield "`check --annotate`", self.umpire("check", battles, "--annotate", folder / "annotated.vlog")
        yield "`pieces`", self.umpire("pieces", moves)
        yield "`odds`", self.umpire("odds", front.hex(0, 4), moves)
        yield "`init`", self.umpire("init", folder / "made-up.vmod", save, "--config", folder / "new.toml", codes=[0])
        report = subprocess.run([UMPIRE, "check", moves, "--format", "json"], capture_output=True)
        finding = json.loads(report.stdout)["findings"][0]["id"]
        yield "`accept`", measure([UMPIRE, "accept", finding, moves, "--reason", "agreed"], codes=[0])

    def games(self):
        print_table("Whole games and other commands", ("Command", *COLUMNS), ((n, *c.cells) for n, c in self._games()))

    def _games(self):
        yield "`rules`", self.umpire("rules")
        yield "`demo`", self.umpire("demo")
        yield "`check`, the sample turn", self.umpire("check", SAMPLES / "showcase.vlog")
        for size in self.sizes[:-1]:
            yield f"`check`, 50 logs, {size}", self.umpire("check", *self.front(size).game(50))
        if (turn := SHARED / REAL_FILES["campaign turn written by VASSAL"]).exists():
            yield "`check`, the campaign turn written by VASSAL", self.umpire("check", turn)
            logs = sorted((SHARED / "corpus/longest-day/logs").iterdir())
            yield f"`check`, {len(logs)} logs of The Longest Day", self.umpire("check", *logs)

    def limits(self):
        print_table("Refusals, under a 1 GB cap on memory", ("Too much of", *COLUMNS, "Message"), self._refusals())

    def _refusals(self):
        for name, write in EXCESSES.items():
            (folder := self.scratch / name).mkdir()
            cost = measure([UMPIRE, "pieces", write(folder)], memory_cap=MEMORY_CAP, codes=[2])
            yield name, *cost.cells, cost.error.strip().split(": ", 2)[-1]

    def screen(self):
        self._script("The live screen", "screen", *(self.front(size).moves() for size in self.sizes))

    def reports(self):
        self._script("Reports on the campaign turn, apart from the check", "reports", self.front("campaign").battles())

    def terrain(self):
        self._script("Learning terrain", "terrain")

    def _script(self, title, name, *arguments):
        command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
        text = subprocess.check_output(command, cwd=HERE.parent, text=True).strip()
        print(f"\n## {title}\n\n" + (text if "| ---" in text else f"```\n{text}\n```"), flush=True)


def main():
    parts = ("reading", "commands", "games", "limits", "screen", "reports", "terrain")
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=parts)
    parser.add_argument("--runs", type=int, default=5, help="of each command that takes under 3 s")
    parser.add_argument("--quick", action="store_true", help="leave out the ten-times game and the largest save")
    parser.add_argument("--patient", action="store_true", help="run the slowest decoders on the largest save too")
    parser.add_argument("--python312", metavar="PYTHON", help="for pywargame; found by default")
    options = parser.parse_args()
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}.")
    print(f"Whole processes; the median of {options.runs} runs, or one run if it takes over 3 s.")
    with tempfile.TemporaryDirectory() as scratch:
        # pip compiles what it installs, but an editable checkout may have no bytecode.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
        measure([UMPIRE, "demo"])
        suite = Suite(Path(scratch), options)
        for part in options.only or parts:
            getattr(suite, part)()


if __name__ == "__main__":
    main()
