"""The time of each action on the live screen, and its memory over many saves.

python benchmarks/screen.py sample_saves/showcase.vlog CAMPAIGN.vlog [--saves 1000]

Each log is copied with its folder, and cut into saves that are renamed over one file. Times run from the rename or the
key to the screen's first repaint and to its last, in a headless 120x40 terminal.
"""

import argparse
import asyncio
import gc
import inspect
import shutil
import statistics
import tempfile
import time
import zipfile
from itertools import cycle, islice
from pathlib import Path

from textual import events

from vassal_umpire.adapters.inputs import Request
from vassal_umpire.adapters.vassal import stream
from vassal_umpire.cli.watch import GC_THRESHOLDS
from vassal_umpire.tui.app import Umpire
from vassal_umpire.tui.session import Session

REPEATS = 9
KEYS = {
    "step": ["left"],
    "jump by phase": ["left_square_bracket", "right_square_bracket"],
    "next finding": ["n"],
    "filter": ["f"],
    "zoom": ["z"],
    "light or dark": ["t"],
}


def cut(log: Path, share: float, as_save: bool, to: Path) -> Path:
    """A share of the log's steps, as a log or as the save made at that point."""
    commands = "".join(stream.batches(log)).split(stream.ESCAPE)[1:]
    starts = [index for index, command in enumerate(commands) if command.startswith("LOG\t")] + [len(commands)]
    kept = commands[: starts[round(share * (len(starts) - 1))]]
    text = stream.ESCAPE.join(command.removeprefix("LOG\t") if as_save else command for command in kept)
    with zipfile.ZipFile(log) as original, zipfile.ZipFile(to, "w", zipfile.ZIP_DEFLATED) as copy:
        copy.writestr("savedGame", "!VCSK00" + text.encode().hex())
        for name in set(original.namelist()) - {"savedGame"}:
            copy.writestr(name, original.read(name))
    return to


class Timed(Umpire):
    CSS_PATH = Path(inspect.getfile(Umpire)).with_name("app.tcss")
    painted = judged = cpu = 0.0

    def _show_trouble(self):
        """Every result passes through here on its way to the screen."""
        self.judged = time.perf_counter()
        super()._show_trouble()

    @property
    def _since_painted(self):
        return time.perf_counter() - self.painted

    def _display(self, screen, renderable):
        if renderable is not None:
            renderable.render_segments(self.console)  # which a headless app would skip
            self.painted, self.cpu = time.perf_counter(), time.process_time()
        super()._display(screen, renderable)

    async def seconds(self, act, done=lambda: True, rest=0.15):
        """To the first repaint after the action and to the last, and the CPU time of all threads up to the last."""
        start, cpu, first = time.perf_counter(), time.process_time(), 0.0
        act()
        async with asyncio.timeout(15):
            while self.busy or not done() or self.painted < max(start, self.judged) or self._since_painted < rest:
                await asyncio.sleep(0.002)
                first = first or max(0.0, self.painted - start)
        return first, self.painted - start, self.cpu - cpu

    async def save(self, source: Path, rest=0.15):
        target, count = self.session.saves.target, self.verdict.save
        draft = shutil.copyfile(source, target.with_suffix(".tmp"))
        return await self.seconds(lambda: draft.replace(target), lambda: self.verdict.save > count, rest)

    async def key(self, name: str):
        return await self.seconds(lambda: self.post_message(events.Key(name, None)))


def report(action: str, times: list[tuple[float, ...]]) -> None:
    print(f"  {action:<26}" + "".join(f"{1000 * statistics.median(each):>8.0f}" for each in zip(*times, strict=True)))


def resident_megabytes() -> float:
    status = dict(line.split(":") for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmRSS"].split()[0]) / 1024


async def measure(log: Path, folder: Path, saves: int) -> None:
    shutil.copytree(log.parent, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
    folder.chmod(0o700)
    print(f"{log.name:<28}{'first':>8}{'done':>8}{'CPU':>8}  (median ms)")
    logs = [cut(log, share, False, folder / f"{share}.log-draft") for share in (0.9, 1)]
    app = Timed(Session(Request((shutil.copyfile(log, folder / "watched.vlog"),))))
    async with app.run_test(size=(120, 40)):
        await app.seconds(app.refresh)
        report("a new log", [await app.save(each) for each in islice(cycle(logs), REPEATS)])
        for action, keys in KEYS.items():
            report(action, [await app.key(key) for key in islice(cycle(keys), 10)])
        await app.key("p")
        report("switch a plugin", [await app.key("space") for _ in range(REPEATS)])
    cuts = [cut(log, tenth / 10, True, folder / f"{tenth}.save-draft") for tenth in range(11)]
    app = Timed(Session(Request((shutil.copyfile(cuts[0], folder / "watched.vsav"),))))
    async with app.run_test(size=(120, 40)):
        await app.seconds(app.refresh)
        report("a new save", [await app.save(each) for each in cuts[1:]])
        memory = []
        for each in islice(cycle([*cuts[-2::-1], *cuts[1:]]), saves):
            await app.save(each, rest=0)
            memory.append(resident_megabytes())
        if saves >= 5:
            peaks = (max(memory[fifth * saves // 5 : (fifth + 1) * saves // 5]) for fifth in range(5))
            print(f"  peak MB in each fifth of {saves:,} saves:", *(f"{peak:.0f}" for peak in peaks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("logs", nargs="+", type=Path, metavar="LOG", help="with its module and settings beside it")
    parser.add_argument("--saves", type=int, default=0, help="measure memory over this many saves (Linux only)")
    options = parser.parse_args()
    gc.set_threshold(*GC_THRESHOLDS)
    for log in options.logs:
        with tempfile.TemporaryDirectory() as folder:
            asyncio.run(measure(log, Path(folder), options.saves))


if __name__ == "__main__":
    main()
