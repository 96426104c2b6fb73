"""Accuracy, time and memory of `umpire terrain`.

python benchmarks/terrain.py                             the practice map, five draws of ten examples of each kind
python benchmarks/terrain.py MODULE EXAMPLES.csv TEST.csv  any map; TEST.csv lists 'no river' where there is none
"""

import csv
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from vassal_umpire.adapters.terrain_learning.examples import COLUMNS, Examples
from vassal_umpire.adapters.terrain_learning.learning import SURE
from vassal_umpire.adapters.terrain_learning.sheet import Sheet
from vassal_umpire.adapters.terrain_learning.workspace import Workspace, rows_of
from vassal_umpire.cli.terrain import vocabulary

SAMPLES = Path(__file__).resolve().parent.parent / "sample_saves"


class Trial:
    def __init__(self, module: Path, folder: Path) -> None:
        self.command = [sys.executable, "-m", "vassal_umpire", "terrain", module, "--config", folder / "umpire.toml"]
        (folder / "umpire.toml").touch()
        self.workspace = Workspace(module, folder / "umpire.toml")
        self.sheet = Sheet(self.workspace.module, self.workspace.maps, {})
        self.hexes: dict[str, Counter[str]] = defaultdict(Counter)
        self.sides: dict[str, Counter[str]] = defaultdict(Counter)

    def read(self, table: Path) -> Examples:
        """Puts the table in place as the player's own."""
        shutil.copy(table, self.workspace.own)
        return Examples(self.workspace, self.sheet, vocabulary())

    def run(self, examples: Path, truth: Examples) -> None:
        shown = self.read(examples)
        start = time.perf_counter()
        subprocess.run(self.command, check=True, capture_output=True)
        print(f"{time.perf_counter() - start:.1f} s")
        rows = rows_of(self.workspace.learned, *COLUMNS)
        kinds = {shown.hex_in(row): row for row in rows if not row.get("towards")}
        for at in truth.hexes.keys() - shown.hexes.keys():
            right = kinds[at].get("feature") == truth.hexes[at]
            unsure = float(kinds[at].get("confidence")) < SURE
            for kind in (truth.hexes[at], "(all)"):
                self.hexes[kind].update(hexes=1, right=right, unsure=unsure, wrong_and_sure=not right and not unsure)
        lines = {(row.get("feature"), shown.sides_in(row)[0]): row for row in rows if row.get("towards")}
        for feature, sides in truth.sides.items():
            for at in sides.keys() - shown.sides.get(feature, {}).keys():
                row, real = lines.get((feature, at)), sides[at]
                false = bool(row) and not real
                sure = bool(row) and float(row.get("confidence")) >= SURE
                self.sides[feature].update(
                    hexsides=1, real=real, found=real and bool(row), false=false, false_and_sure=false and sure
                )


def practice(trial: Trial, folder: Path) -> None:
    truth, names = trial.read(SAMPLES / "terrain.csv"), trial.sheet.names
    truth.hexes = dict.fromkeys(range(len(names)), "clear") | truth.hexes
    pools = defaultdict(list)
    for at, kind in truth.hexes.items():
        pools[kind].append((names[at], kind, ""))
    for feature, sides in truth.sides.items():
        pools[feature] = [(names[a], feature, names[b]) for a, b in trial.sheet.sides[list(sides)]]
        truth.sides[feature] = dict.fromkeys(range(len(trial.sheet.sides)), False) | sides
    for seed in range(5):
        # A kind with ten or fewer keeps one back, to be tested on.
        drawn = [row for pool in pools.values() for row in random.Random(seed).sample(pool, min(10, len(pool) - 1))]
        with (folder / "examples.csv").open("w", newline="") as file:
            csv.writer(file).writerows([COLUMNS, *drawn])
        trial.run(folder / "examples.csv", truth)


def main(*files: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(files[0] if files else SAMPLES / "Practice.vmod", Path(folder))
        if files:
            trial.run(files[1], trial.read(files[2]))
        else:
            practice(trial, Path(folder))
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"{used.ru_utime + used.ru_stime:.1f} s of CPU in all, {used.ru_maxrss / 1024:.0f} MB at most")
    for name, counts in (*sorted(trial.hexes.items()), *sorted(trial.sides.items())):
        print(f"{name:14}", ", ".join(f"{int(number)} {what.replace('_', ' ')}" for what, number in counts.items()))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
