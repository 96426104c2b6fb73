"""Copy the learned table, as the player last saw it, into the player's own."""

from collections import Counter
from collections.abc import Mapping, Sequence

from vassal_umpire.adapters.terrain_learning.examples import BOTH, COLUMNS, Examples
from vassal_umpire.adapters.terrain_learning.learning import SURE
from vassal_umpire.adapters.terrain_learning.sheet import Sheet
from vassal_umpire.adapters.terrain_learning.workspace import Workspace, rows_of
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.tables import Row
from vassal_umpire.core.words import count, fold


def confirm(workspace: Workspace, sheet: Sheet, examples: Examples, unsure_too: bool, complete: bool) -> str:
    """Returns what to tell the player."""
    if examples.default is not None:
        return f"{workspace.own} is already complete."
    learned = rows_of(workspace.learned, *COLUMNS, "confidence")
    if not learned and not complete:
        raise UmpireError(f"{workspace.learned}: nothing has been learned yet. Run umpire terrain, and look it over")
    new = [row for row in learned if _is_new(row, examples)]
    taken = [row for row in new if unsure_too or (row.number("confidence") or 0) >= SURE]
    unsure = len(new) - len(taken)
    rows: list[Mapping[str, object]] = [row.cells for row in taken]
    said = f"Copied {count(len(rows), 'row')} into {workspace.own}."
    if complete and unsure:
        raise UmpireError(
            f"{workspace.learned}: it has {count(unsure, 'unsure row')}. Name them with --is, or add --unsure-too"
        )
    if complete:
        rows.append(_star_row(workspace, sheet, examples, taken))
        said += " It is marked complete: a road, railway or port that it does not list does not exist."
    if unsure:
        said += f" Left out {count(unsure, 'unsure row')}; --unsure-too copies those as well."
    examples.append(rows)
    return said


def _is_new(row: Row, examples: Examples) -> bool:
    """Whether a learned row says something that the player has not said since."""
    if row.get("towards"):
        named = examples.sides.get(fold(row.get("feature")), {})
        return any(side not in named for side in examples.sides_in(row))
    at = examples.hex_in(row)
    return at is not None and at not in examples.hexes


def _star_row(workspace: Workspace, sheet: Sheet, examples: Examples, taken: Sequence[Row]) -> Mapping[str, object]:
    """The row that marks a table as complete, which it can be only if every hex has a kind."""
    kinds = dict(examples.hexes)
    for row in taken:
        if not row.get("towards") and (at := examples.hex_in(row)) is not None:
            kinds[at] = fold(row.get("feature"))
    if len(kinds) < len(sheet.hexes) or not sheet.whole:
        raise UmpireError(f"{workspace.own}: it cannot be complete while some hexes are neither named nor learned")
    commonest = Counter(kinds.values()).most_common(1)[0][0].split(BOTH)[0]
    return {"hex": "*", "feature": "clear" if "clear" in kinds.values() else commonest}
