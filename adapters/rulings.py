"""The findings that the players have agreed to let stand."""

from pathlib import Path

from vassal_umpire.adapters.files import read_text, write_atomically
from vassal_umpire.adapters.tables import append_rows, read_table
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.findings import Finding
from vassal_umpire.core.rulings import Ruling, Rulings, digest
from vassal_umpire.core.settings import Settings

_COLUMNS = ("id", "reason", "rule", "location", "finding")
_SEALS = ".umpire-accepted"  # a line for each ruling that was made in this folder: its id and its seal


def rulings_path(settings: Settings) -> Path:
    return settings.file("rulings") or settings.folder / "rulings.csv"


def read_rulings(settings: Settings) -> Rulings:
    path = rulings_path(settings)
    table = read_table(path) if path.exists() else None
    rows = [row for row in table.rows("id", "reason") if row.get("id")] if table and table.lines else []
    return Rulings({row.get("id").lower(): Ruling(row.get("reason"), row.get("finding")) for row in rows}, path)


def accept(settings: Settings, finding: Finding, reason: str) -> None:
    if not reason.strip():
        raise UmpireError("a ruling needs a reason, so that your opponent can see why the finding stands")
    cells = (finding.id, reason, finding.rule, finding.location or "", finding.message)
    append_rows(rulings_path(settings), _COLUMNS, [dict(zip(_COLUMNS, cells, strict=True))])
    lines = (f"{id} {_seal(settings, id)}\n" for id in sorted({*accepted_here(settings), finding.id}))
    write_atomically(_seals_path(settings), "".join(lines))


def accepted_here(settings: Settings) -> set[str]:
    """The ids of the rulings that the player made himself, as against those that came in a copy of a folder."""
    try:
        seals = dict(line.partition(" ")[::2] for line in read_text(_seals_path(settings)).splitlines())
    except UmpireError:
        return set()
    return {id for id, seal in seals.items() if seal == _seal(settings, id)}


def _seals_path(settings: Settings) -> Path:
    return rulings_path(settings).with_name(_SEALS)


def _seal(settings: Settings, id: str) -> str:
    """Neither a folder's path nor the disk's number for it travels in a zip."""
    return digest(id, str(settings.folder.resolve()), settings.folder.stat().st_ino)
