"""Notices when files change.

watchdog's events only say when to look; what counts is whether a file's stamp differs. Events come several to a save,
name another file when one is renamed over, are lost when a queue overflows, stop when a folder is deleted, and never
come from a network share. So the watcher also looks once a second.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

from watchdog.events import FileSystemEvent, FileSystemEventHandler
from watchdog.observers import Observer

POLL_SECONDS = 1.0
_SETTLE_SECONDS = 0.015
_MOST_SETTLING = 20


class Stamp(NamedTuple):
    modified: int
    size: int
    inode: int


def stamp(path: Path) -> Stamp | None:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return Stamp(status.st_mtime_ns, status.st_size, status.st_ino)


class _Alarm(FileSystemEventHandler):
    def __init__(self) -> None:
        self.rung = Event()

    def on_any_event(self, event: FileSystemEvent) -> None:
        if event.event_type not in ("opened", "closed_no_write"):  # on Linux, our own reading causes these
            self.rung.set()


class Watcher:
    """Calls `on_change`, from its own thread, when one of the paths comes, goes or changes."""

    def __init__(self, paths: Callable[[], Iterable[Path]], on_change: Callable[[], object]) -> None:
        self._paths = paths
        self._on_change = on_change
        self._alarm = _Alarm()
        self._stopped = Event()
        self._observer = Observer()
        self._folders: set[Path] = set()
        self._stamps: dict[Path, Stamp] = {}
        self._thread = Thread(target=self._run, name="watcher", daemon=True)

    def start(self) -> None:
        self._observer.start()
        self._stamps = self._look()
        self._thread.start()

    def stop(self) -> None:
        self._stopped.set()
        self._alarm.rung.set()
        if self._thread.is_alive():
            self._thread.join()
        if self._observer.is_alive():
            self._observer.stop()
            self._observer.join()

    def _run(self) -> None:
        while not self._stopped.is_set():
            self._alarm.rung.wait(POLL_SECONDS)
            self._alarm.rung.clear()
            stamps = self._look()
            if stamps != self._stamps:
                self._stamps = self._settled(stamps)
                if not self._stopped.is_set():
                    self._on_change()

    def _settled(self, stamps: dict[Path, Stamp]) -> dict[Path, Stamp]:
        """Wait for a pause in the writing, so that most half-written states are never read."""
        for _ in range(_MOST_SETTLING):
            self._stopped.wait(_SETTLE_SECONDS)
            earlier, stamps = stamps, self._look()
            if stamps == earlier:
                break
        return stamps

    def _look(self) -> dict[Path, Stamp]:
        stamps = {}
        for path in self._paths():
            if path.is_dir():
                self._listen_to(path)
            else:
                # A watch on the file itself would stay with the old file when a new one is renamed over it.
                self._listen_to(path.parent)
                stamps[path] = stamp(path)
        return {path: found for path, found in stamps.items() if found}

    def _listen_to(self, folder: Path) -> None:
        if folder not in self._folders:
            self._folders.add(folder)
            with suppress(OSError):  # no such folder, or the system has no watches left
                self._observer.schedule(self._alarm, str(folder.resolve()))
