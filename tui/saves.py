"""The run of saves that is being followed. VASSAL overwrites a save, so the earlier ones exist only here."""

from collections.abc import Callable, Sequence
from pathlib import Path

from vassal_umpire.adapters.vassal.finder import saves_in
from vassal_umpire.adapters.vassal.module import Module
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Record
from vassal_umpire.tui.watcher import Stamp, stamp

MOST_SAVES = 6


class Saves:
    def __init__(self, files: Sequence[Path]) -> None:
        *self._earlier, self.target = files
        self.is_folder = self.target.is_dir()
        self.records: list[Record] = []
        self.arrivals = 0  # how many different saves have been read
        self._module: Module | None = None
        self._seen: set[Stamp] = set()

    def present(self) -> list[Path]:
        return saves_in(self.target) if self.is_folder else [self.target]

    def newest(self) -> Path | None:
        return next(reversed(self.present()), None)

    def forget_earlier(self) -> None:
        self.records = self.records[-1:]

    def catch_up(self, read: Callable[[Path], Record], module: Module) -> None:
        """Read what has been saved since the last call. On an error, the records that were good are still there."""
        stamps = {path: stamp(path) for path in self.present()}
        if module is not self._module or not self.records:
            self._begin(read, module, stamps)
            return
        # A save that was only renamed keeps its stamp, and one copied in with an old date still has a new one.
        self._seen &= set(stamps.values())
        waiting = [(path, mark) for path, mark in stamps.items() if mark not in self._seen][-MOST_SAVES:]
        for path, mark in waiting:
            try:
                self._add(read(path))
            except UmpireError:
                if path == waiting[-1][0]:
                    raise
            if mark:
                self._seen.add(mark)
        self._seen = set(filter(None, stamps.values()))

    def _begin(self, read: Callable[[Path], Record], module: Module, stamps: dict[Path, Stamp | None]) -> None:
        """The folder's older files are left out: nothing shows that they are the saves just before the newest."""
        self.records = [read(path) for path in (*self._earlier, *list(stamps)[-1:])]
        self._module, self._seen = module, set(filter(None, stamps.values()))
        self.arrivals += 1

    def _add(self, record: Record) -> None:
        last, kept = self.records[-1], self.records
        if _content(record) == _content(last):
            return
        if not record.start.pieces.keys() & last.end.pieces.keys():  # another game
            kept = []
        elif record.steps and last.steps and record.start == last.start:  # the same log, written again
            kept = kept[:-1]
        else:
            kept = kept[-1:] if record.steps else kept[1 - MOST_SAVES :]
        self.arrivals += 1
        if any(each.path.name.startswith(record.path.name) for each in kept):
            record = _renamed(record, f"{record.path.name} #{self.arrivals}")
        self.records = [*kept, record]


def _content(record: Record) -> object:
    return record.start, [step.events for step in record.steps]


def _renamed(record: Record, name: str) -> Record:
    """The rules tell files apart by name."""
    path = record.path.with_name(name)
    return record._replace(path=path, steps=[step._replace(file=str(path)) for step in record.steps])
