"""The findings that the players have agreed to let stand."""

from pathlib import Path

from vassal_umpire.adapters.tables import append_rows, read_table
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.findings import Finding
from vassal_umpire.core.rulings import Ruling, Rulings
from vassal_umpire.core.settings import Settings

_COLUMNS = ("id", "reason", "rule", "location", "finding")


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
