"""An evening's watching: each look at the files gives a verdict, and what changed since the save before."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Literal, NamedTuple

from vassal_umpire.adapters.checker import Auditor, evidence_of
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.adapters.own_files import settings_around
from vassal_umpire.adapters.rulings import read_rulings
from vassal_umpire.adapters.settings_file import NAME
from vassal_umpire.core.case import Evidence
from vassal_umpire.core.errors import LockedFileError, UmpireError
from vassal_umpire.core.findings import Finding
from vassal_umpire.core.runner import Result, judge
from vassal_umpire.core.settings import CORE_SETTINGS, Settings
from vassal_umpire.tui.saves import Saves


class ListedFinding(NamedTuple):
    finding: Finding
    change: Literal["", "new", "resolved"] = ""


class LiveVerdict(NamedTuple):
    result: Result | None = None  # the last good one
    entries: Sequence[ListedFinding] = ()
    save: int = 0  # counts the saves read
    read_at: datetime | None = None
    trouble: str = ""  # why the result is not of the files as they are now
    expired: int = 0  # findings that this save pushed out of the run of saves
    locked: bool = False  # whether the trouble is a file that could not be opened just now


class Session:
    def __init__(self, request: Request) -> None:
        for path in request.files:
            if not path.exists():
                raise UmpireError(f"{path}: no such file or folder")
        self.request = request  # with the rules that the player has switched
        self._auditor = Auditor(request.plugins)
        self.registry = self._auditor.registry
        self.saves = Saves(request.files)
        self.verdict = LiveVerdict()
        self._before: Sequence[Finding] = ()  # as they stood when the latest save arrived
        self._evidence: Evidence | None = None
        self._inputs: list[Path] = []
        self._settings_folder = self.saves.target if self.saves.is_folder else self.saves.target.parent
        self._lock = Lock()
        with suppress(UmpireError):
            self._settings()

    def paths(self) -> Iterator[Path]:
        """All that the verdict depends on. A table that does not exist yet is noticed when it appears."""
        yield self.saves.target
        yield from self._inputs
        with suppress(UmpireError, OSError):
            yield from self.saves.present()
            yield from self._settings_folder.glob("*.csv")

    def refresh(self, checkpoint: Callable[[], None] = lambda: None, afresh: bool = False) -> LiveVerdict:
        """Read whatever has changed, and judge it. `checkpoint` may raise to abandon the work."""
        with self._lock:
            if afresh:
                self.saves.forget_earlier()
            checkpoint()
            try:
                self._settle()
                settings = self._settings()
                trouble = self._read(settings)
                if self._evidence:
                    result = judge(self._evidence, settings, self.registry, read_rulings(settings), checkpoint)
                    self._auditor.note_unused_files(result.case, self.request)
                    self.verdict = self._compared(result, afresh)
            except UmpireError as error:
                trouble = error
            locked = isinstance(trouble, LockedFileError)
            self.verdict = self.verdict._replace(trouble=str(trouble or ""), locked=locked)
            return self.verdict

    def trial(self, settings: Settings) -> Result:
        """What the files would give under other settings."""
        with self._lock:
            assert self._evidence
            return judge(self._evidence, settings, self.registry)

    def _settle(self) -> None:
        """Keep to the settings that were first used, whatever arrives with a later log."""
        if self.request.config or not (newest := self.saves.newest()):
            return
        files = (*self.request.files[:-1], newest)
        self._inputs = list(dict.fromkeys([*self._inputs, *settings_around(files)]))
        config = self._auditor.settled(self.request._replace(files=files)).config
        self.request = self.request._replace(config=config)

    def _settings(self) -> Settings:
        request = self.request
        nearest = [folder / NAME for folder in (self._settings_folder, *request.files[:1], request.files[0].parent)]
        given = [path for path in (request.config, request.module) if path]
        self._inputs = list(dict.fromkeys([*self._inputs, *nearest, *given]))
        settings = request.settings()
        self._settings_folder = settings.folder
        declared = self.registry.settings
        valid = settings.validated(declared, lenient=True)
        named = [valid.file(each.key) for each in (*CORE_SETTINGS, *declared) if each.kind is Path]
        self._inputs = list(dict.fromkeys([*self._inputs, *filter(None, (settings.path, *named))]))
        return settings

    def _read(self, settings: Settings) -> UmpireError | None:
        """Bring the evidence up to date, or say why not. The saves in hand are judged all the same."""
        try:
            newest = self.saves.newest()
            if newest is None:
                return UmpireError("There is no save or log in this folder yet")
            held = self._evidence.module.path if self._evidence else None
            request = self.request._replace(files=(newest,))
            if not (request.module or settings["module"] or self.saves.is_folder):
                request = request._replace(module=held)
            module = request.open_module(settings)
            self._inputs = list(dict.fromkeys([*self._inputs, module.path]))
            try:
                self.saves.catch_up(lambda path: self._auditor.read(path, module, request, settings), module)
            finally:
                if self.saves.records and not (self._evidence and self._evidence.records is self.saves.records):
                    self._evidence = evidence_of(module, self.saves.records)
        except UmpireError as error:
            return error
        return None

    def _compared(self, result: Result, afresh: bool) -> LiveVerdict:
        old, read_at, expired = self.verdict, self.verdict.read_at, 0
        now = {finding.id for finding in result.findings}
        if old.result is None or afresh:
            self._before = result.findings
        elif old.save != self.saves.arrivals:
            self._before = [f for f in old.result.findings if f.id in now or _still_in_view(f, old.result, result)]
            expired = len(old.result.findings) - len(self._before)
        if old.save != self.saves.arrivals:
            read_at = datetime.now()
        known = {finding.id for finding in self._before}
        entries = [ListedFinding(finding, "" if finding.id in known else "new") for finding in result.findings]
        entries += [ListedFinding(finding, "resolved") for finding in self._before if finding.id not in now]
        return LiveVerdict(result, entries, self.saves.arrivals, read_at, expired=expired)


def _still_in_view(finding: Finding, old: Result, new: Result) -> bool:
    """A finding that is gone was resolved only if the new check could have found it."""
    files = [record.file for record in new.case.records]
    if files[0] == old.case.records[0].file:
        first = old.case.records[0]
        if not first.start.pieces.keys().isdisjoint(new.case.records[0].start.pieces):
            return True
    if finding.file in (files if finding.step else files[1:]):
        return True
    before, after = old.case.play.end.pieces, new.case.play.end.pieces
    return not finding.path and any(id in after and before.get(id) != after[id] for id in finding.pieces)
