"""From a request to a result: the one path that the commands and the live screen share."""

from collections.abc import Callable
from pathlib import Path

from vassal_umpire.adapters.inputs import Request, version_notes
from vassal_umpire.adapters.own_files import note_what_came_with_the_files, settings_around
from vassal_umpire.adapters.rival_settings import Rivals
from vassal_umpire.adapters.rulings import read_rulings
from vassal_umpire.adapters.tables import read_table
from vassal_umpire.adapters.vassal.archive import reading
from vassal_umpire.adapters.vassal.module import Module
from vassal_umpire.core.case import Case, Evidence
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Record
from vassal_umpire.core.plugins import Registry
from vassal_umpire.core.runner import Result, judge, open_case
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.words import listing


class Auditor:
    """Keeps the files of the last request, so that a repeat reads only what has changed."""

    def __init__(self, plugin_files: tuple[Path, ...] = ()) -> None:
        self.registry = Registry.discover(plugin_files)
        self._records: dict[object, Record] = {}

    def check(self, request: Request) -> Result:
        settled = self.settled(request)
        settings = settled.settings()
        result = judge(self.evidence(settled, settings), settings, self.registry, read_rulings(settings))
        self.note_unused_files(result.case, settled)
        # A log may claim any module, and so slip past the player's settings.
        if not request.config and (foreign := {*settings_around(request.files)} - {*request.candidates()}):
            paths = listing(path.absolute() for path in sorted(foreign))
            result.coverage.notes.append(f"Not used, since these files are of another module: {paths}.")
        return result

    def case(self, request: Request) -> Case:
        request = self.settled(request)
        settings = request.settings()
        return open_case(self.evidence(request, settings), settings, self.registry)

    def settled(self, request: Request) -> Request:
        """With its settings file named."""
        return self._with_settings(request, Rivals.winner)

    def settled_for_a_ruling(self, request: Request) -> Request:
        return self._with_settings(request, Rivals.keeper_of_rulings)

    def _with_settings(self, request: Request, choose: Callable[[Rivals], Path]) -> Request:
        candidates = request.candidates()
        if len(candidates) < 2:
            return request._replace(config=candidates[0]) if candidates else request
        outcomes: dict[Path, Result | UmpireError] = {}
        for path in reversed(candidates):
            try:
                outcomes[path] = self.check(request._replace(config=path))
            except UmpireError as error:
                outcomes[path] = error
        return request._replace(config=choose(Rivals(outcomes)))

    def note_unused_files(self, case: Case, request: Request) -> None:
        tables = [setting.key for setting in self.registry.settings if setting.kind is Path]
        note_what_came_with_the_files(case, tables, bool(request.module or case.settings["module"]))

    def evidence(self, request: Request, settings: Settings) -> Evidence:
        module = request.open_module(settings)
        keys = [(path, _stamp(path), module, request.viewer) for path in request.files]
        known = self._records
        self._records = {key: known.get(key) or self.read(key[0], module, request, settings) for key in keys}
        records = [self._records[key] for key in keys]
        return evidence_of(module, records)

    def read(self, path: Path, module: Module, request: Request, settings: Settings) -> Record:
        """If the viewer's pieces cannot be told by who concealed them, the game tells them by what they are."""
        record = request.read(path, module)
        pieces = (piece for position in (record.start, record.end) for piece in position.pieces.values())
        if not request.viewer or not any(p.concealed in ("masked", "invisible") and not p.owner for p in pieces):
            return record
        case = open_case(evidence_of(module, [record]), settings, self.registry)
        return request.read(path, module, lambda face: bool(case.ask("umpire_belongs", face=face, side=request.viewer)))


def evidence_of(module: Module, records: list[Record]) -> Evidence:
    return Evidence(module.catalogue, records, read_table, [*module.problems, *version_notes(module, records)])


def _stamp(path: Path) -> tuple[int, ...]:
    with reading(path):
        status = path.stat()
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
