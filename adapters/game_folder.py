"""The folder that `umpire init` fills. A file that is already there is added to or left alone, never replaced."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from vassal_umpire.adapters.files import write_atomically
from vassal_umpire.adapters.settings_file import update_settings
from vassal_umpire.adapters.tables import append_rows, read_table, write_table
from vassal_umpire.core.words import count, fold, listing


class GameFolder:
    def __init__(self) -> None:
        self.done: list[str] = []  # a line for each file

    def start(self, path: Path, content: str | Sequence[Sequence[str]], purpose: str) -> None:
        if path.exists():
            self.done.append(f"Kept {path.name}.")
            return
        if isinstance(content, str):
            write_atomically(path, content)
        else:
            write_table(path, content)
        self.done.append(f"Wrote {path.name}: {purpose}.")

    def amend(self, path: Path, values: Mapping[str, object]) -> None:
        """Put what the player asked for into settings that exist."""
        dotted: dict[str, object] = {}
        for name, value in values.items():
            if isinstance(value, dict):
                dotted |= {f"{name}.{key}": each for key, each in value.items()}
            else:
                dotted[name] = value
        if dotted:
            update_settings(path, dotted)
        self.done.append(f"Set {listing(values)} in {path.name}." if values else f"Kept {path.name}.")

    def extend(self, path: Path, columns: Sequence[str], rows: Iterable[Mapping[str, str]], purpose: str) -> None:
        """Start a table, or add the rows that it has the columns for. Each row's first cell is its subject."""
        if not path.exists():
            self.start(path, [columns, *([row.get(name, "") for name in columns] for row in rows)], purpose)
            return
        headings = max(
            ([fold(cell) for cell in cells] for _, cells in read_table(path).lines),
            key=lambda names: len({*names} & {*columns}),
            default=columns,
        )
        present = [name for name in columns if name in headings]
        if fresh := [row for row in rows if next(iter(row)) in present]:
            append_rows(path, present, fresh)
        self.done.append(f"Added {count(len(fresh), 'row')} to {path.name}." if fresh else f"Kept {path.name}.")
