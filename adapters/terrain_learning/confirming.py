"""Copy the learned table, as the player last saw it, into the player's own."""

from collections import Counter
from collections.abc import Mapping

from vassal_umpire.adapters.terrain_learning.examples import BOTH, COLUMNS, Examples
from vassal_umpire.adapters.terrain_learning.learning import SURE
from vassal_umpire.adapters.terrain_learning.sheet import Sheet
from vassal_umpire.adapters.terrain_learning.workspace import Workspace, rows_of
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.words import count, fold


def confirm(workspace: Workspace, sheet: Sheet, examples: Examples, unsure_too: bool, complete: bool) -> str:
    """Returns what to tell the player."""
    if examples.default is not None:
        return f"{workspace.own} is already complete."
    learned = rows_of(workspace.learned, *COLUMNS, "confidence")
    if not learned and not complete:
        raise UmpireError(f"{workspace.learned}: nothing has been learned yet. Run umpire terrain, and look it over")
    rows: list[Mapping[str, object]] = []
    kinds, unsure = dict(examples.hexes), 0
    for row in learned:
        feature, at = fold(row.get("feature")), None
        if row.get("towards"):
            new = bool(set(examples.sides_in(row)) - examples.sides.get(feature, {}).keys())
        else:
            at = examples.hex_in(row)
            new = at is not None and at not in examples.hexes
        if new and (unsure_too or (row.number("confidence") or 0) >= SURE):
            rows.append(row.cells)
            kinds |= {} if at is None else {at: feature}
        elif new:
            unsure += 1
    said = f"Copied {count(len(rows), 'row')} into {workspace.own}."
    if complete:
        if unsure:
            raise UmpireError(
                f"{workspace.learned}: it has {count(unsure, 'unsure row')}. Name them with --is, or add --unsure-too"
            )
        if len(kinds) < len(sheet.hexes) or not sheet.whole:
            raise UmpireError(f"{workspace.own}: it cannot be complete while some hexes are neither named nor learned")
        commonest = Counter(kinds.values()).most_common(1)[0][0].split(BOTH)[0]
        rows.append({"hex": "*", "feature": "clear" if "clear" in kinds.values() else commonest})
        said += " It is marked complete: a road, railway or port that it does not list does not exist."
    examples.append(rows)
    return said + (f" Left out {count(unsure, 'unsure row')}; --unsure-too copies those as well." if unsure else "")
