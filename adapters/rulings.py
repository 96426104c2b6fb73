"""The findings that the players have agreed to let stand."""

from pathlib import Path

from vassal_umpire.adapters.tables import append_rows, read_table
from vassal_umpire.core.findings import Finding
from vassal_umpire.core.settings import Settings

_COLUMNS = ("id", "reason", "rule", "location", "finding")


def rulings_path(settings: Settings) -> Path:
    return settings.file("rulings") or settings.folder / "rulings.csv"


def read_rulings(settings: Settings) -> dict[str, str]:
    path = rulings_path(settings)
    table = read_table(path) if path.exists() else None
    rows = table.rows("id", "reason") if table and table.lines else []
    return {row.get("id").lower(): row.get("reason") for row in rows if row.get("id")}


def accept(settings: Settings, finding: Finding, reason: str) -> None:
    cells = (finding.id, reason, finding.rule, finding.location or "", finding.message)
    append_rows(rulings_path(settings), _COLUMNS, [dict(zip(_COLUMNS, cells, strict=True))])
