"""Writing reports and annotated logs, and never over a player's own files."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from vassal_umpire.adapters.files import write_atomically
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.adapters.reports import as_log
from vassal_umpire.adapters.rulings import rulings_path
from vassal_umpire.adapters.vassal.annotated import is_copy_of
from vassal_umpire.adapters.vassal.archive import reading
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Record
from vassal_umpire.core.runner import Result

_NOT_REPORTS = (".vlog", ".vsav", ".vmod", ".vmdx", ".toml", ".csv")
_GAME_FILE_STARTS = (b"PK", b"!VCSK", b"!VOBS", b"\xfd7zXZ", b"begin_save")


def deliver(result: Result, request: Request, report: str, output: Path | None, annotate: Path | None) -> list[Path]:
    """Write the report to `output` and the annotated logs to `annotate`. Nothing is written if either is refused."""
    copies = as_log.destinations(result, annotate) if annotate else {}
    targets = [*copies, *([output] if output else [])]
    _refuse_inputs(targets, list(_inputs(result, request)))
    _refuse_other_files(copies, output)
    for target, record in copies.items():
        write_atomically(target, as_log.render(result, record))
    if output:
        write_atomically(output, report + "\n")
    return targets


def _refuse_inputs(targets: Sequence[Path], inputs: Sequence[Path]) -> None:
    for target in targets:
        with reading(target):
            if any(_same(target, path) for path in inputs):
                raise UmpireError(f"{target}: it is one of the files being checked; choose another name")
            if target.exists() and not target.is_file():
                raise UmpireError(f"{target}: it is a folder or a device; name a file")


def _refuse_other_files(copies: Mapping[Path, Record], output: Path | None) -> None:
    # '--annotate *.vlog' makes a target of the first log, which is then not among the inputs.
    for target, record in copies.items():
        if output and _same(target, output):
            raise UmpireError(f"{target}: the report and the annotated log need a file each")
        if target.exists() and not is_copy_of(target, record.path):
            raise UmpireError(
                f"{target}: it exists and is no annotated copy of {record.path.name}; choose another name"
            )
    if output and _is_game_file(output):
        raise UmpireError(f"{output}: that is a game file, not a report; choose a name such as report.txt")


def _inputs(result: Result, request: Request) -> Iterator[Path]:
    case = result.case
    yield from (*request.files, *request.plugins, case.module.path, rulings_path(case.settings))
    yield from filter(None, [case.settings.path, *(table.path for table in case.tables_read.values())])


def _same(one: Path, other: Path) -> bool:
    return one.samefile(other) if one.exists() and other.exists() else one.resolve() == other.resolve()


def _is_game_file(path: Path) -> bool:
    if path.suffix.lower() in _NOT_REPORTS:
        return True
    if not path.exists():
        return False
    with reading(path), path.open("rb") as file:
        return file.read(max(map(len, _GAME_FILE_STARTS))).startswith(_GAME_FILE_STARTS)
