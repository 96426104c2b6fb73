"""Likely slips in the roster and the counter sheet. None of them changes a verdict."""

from collections.abc import Iterator

from vassal_umpire.api import Case
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.counters.readers import roster_of
from vassal_umpire.plugins.counters.roster import Roster
from vassal_umpire.plugins.hexgame.table_warnings import warnings_about


def roster_warnings(case: Case) -> list[str]:
    roster = roster_of(case)
    warnings = warnings_about(case, "roster", _unused_rows(case, roster))
    if roster.sheet_is_unused:
        cause = "no row of it is about a piece of this game; check the headings under [columns]"
        warnings += warnings_about(case, "counter-sheet", [cause])
    return warnings


def _unused_rows(case: Case, roster: Roster) -> Iterator[str]:
    if roster.unused():
        for face in case.module.printed.values():  # those not in play yet
            roster.matching(face)
    for entry in roster.unused():
        if not any(key in ("layer", "property") for key in entry.keys):  # these may come with a later state
            keys = listing(f"the {key} '{value}'" for key, value in entry.keys.items())
            yield f"row {entry.row.line} is about no piece, since none has {keys}"
