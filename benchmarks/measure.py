"""Time and peak memory of whole processes, and Markdown tables of them. Needs Linux or macOS."""

import json
import subprocess
import sys
from statistics import median
from typing import NamedTuple

# A child starts with its parent's peak memory, so a small process of its own starts each command.
_LAUNCHER = """
import json, resource, subprocess, sys, time
if cap := int(sys.argv[1]):
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
start = time.perf_counter()
done = subprocess.run(sys.argv[2:], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
wall, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps([wall, used.ru_utime + used.ru_stime, peak, done.returncode, done.stderr.decode(errors="replace")]))
"""
_LONG = 3.0  # seconds; a run this long is not repeated


class Cost(NamedTuple):
    seconds: float
    cpu: float
    megabytes: float
    code: int
    error: str

    @property
    def cells(self):
        return f"{self.seconds:.2f}", f"{self.cpu:.2f}", f"{self.megabytes:.0f}"


COLUMNS = ("Seconds", "CPU seconds", "Peak MB")


def measure(command, runs=1, memory_cap=0, codes=(0, 1), folder=None):
    """The median times and the highest peak. An exit code outside `codes` stops the benchmark."""
    costs = []
    while len(costs) < runs and not (costs and costs[-1].seconds > _LONG):
        launch = [sys.executable, "-Sc", _LAUNCHER, str(memory_cap), *map(str, command)]
        costs.append(cost := Cost(*json.loads(subprocess.check_output(launch, cwd=folder))))
        if cost.code not in codes:
            sys.exit(f"{' '.join(map(str, command))}\nexited {cost.code}: {cost.error}")
    seconds, cpu, megabytes, *_ = zip(*costs, strict=True)
    return cost._replace(seconds=median(seconds), cpu=median(cpu), megabytes=max(megabytes))


def print_table(title, columns, rows):
    """Rows are printed as they come, so a slow table shows its progress."""
    print(f"\n## {title}\n\n| {' | '.join(columns)} |\n|{' --- |' * len(columns)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
