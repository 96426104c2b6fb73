"""Rolls that were undone, or left out of the next log."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Record, Rolled, Step
from vassal_umpire.core.play import Handover
from vassal_umpire.plugins.pbem.common import CITATION, rolls_in, shown

_AGREED = (Fact("players", "why the roll was taken back", "accept the finding if both players agreed"),)
Rolls = Sequence[tuple[Step, Rolled]]


def check(case: Case) -> Iterator[Finding]:
    yield from _undone(case.records[0], 0)
    for handover in case.play.handovers:
        # A log that steps through the last one repeats its undos.
        repeated_until = handover.later.played[handover.repeated - 1].number if handover.repeated else 0
        yield from _undone(handover.later, repeated_until)
        yield from _abandoned(handover)


def _undone(record: Record, after: int) -> Iterator[Finding]:
    """One finding for each player in a run of undos, since backing up a turn undoes many rolls at once."""
    undone = record.undone
    if not undone:
        return
    played = record.played
    standing = rolls_in(played)
    numbers = [step.number for step, _ in standing]
    runs: dict[tuple[int, str], list[tuple[Step, Rolled]]] = {}
    for step, roll in rolls_in(record.steps[after:]):
        if step.number in undone:
            runs.setdefault((bisect_right(numbers, undone[step.number]), roll.player), []).append((step, roll))
    for (following, player), run in runs.items():
        lost, again = _unmatched(run, [each for each in standing[following:] if each[1].player == player])
        if not lost:
            continue
        first, whose = lost[0][0], f"{player}'s" if player else "A"
        taken_back = [roll for _, roll in lost]
        what = f"{whose} {shown(taken_back)} {'was' if len(lost) == 1 else 'were'} undone"
        finding = Finding("reroll", "note", "", at=first, citation=CITATION, key=f"{taken_back} {first.number}")
        if not again:
            yield finding._replace(message=f"{what}, and not made again in this log.")
        elif len(run) == 1 and _is_double_click(played, first, again[0][0]):
            yield finding._replace(message=f"{what}. It came straight after another roll, which stands.")
        else:
            message = f"{what}, and followed by the {shown(roll for _, roll in again)} (step {again[0][0].number})."
            yield finding._replace(severity="doubtful", message=message, missing=_AGREED)


def _is_double_click(played: Sequence[Step], extra: Step, next_roll: Step) -> bool:
    """The roll before it stands, and play moved on before anyone rolled again."""
    before = [step for step in played if step.number == extra.number - 1]
    moved_on = any(step.changes for step in played if extra.number < step.number < next_roll.number)
    return bool(rolls_in(before)) and moved_on


def _abandoned(handover: Handover) -> Iterator[Finding]:
    dropped = rolls_in(handover.abandoned)
    own = rolls_in(handover.later.played[handover.repeated :]) if dropped else []
    for player in dict.fromkeys(roll.player for _, roll in dropped):
        lost, again = _unmatched(*([each for each in rolls if each[1].player == player] for rolls in (dropped, own)))
        rollers = {roll.player for _, roll in dropped}
        instead = again or [each for each in own if each[1].player not in rollers][: len(lost)]
        if lost and instead:
            old, new = ([roll for _, roll in rolls] for rolls in (lost, instead))
            whose = f"{player}'s" if player else "the"
            name = handover.later.path.name
            message = f"{name} goes back to before {whose} {shown(old)}, and has the {shown(new)} instead."
            yield Finding(
                "reroll", "doubtful", message, at=handover.step, citation=CITATION, missing=_AGREED, key=str(old)
            )


def _unmatched(old: Rolls, new: Rolls) -> tuple[Rolls, Rolls]:
    """The old rolls that were not simply replayed, and the new ones in their place."""
    same = 0
    while same < min(len(old), len(new)) and old[same][1] == new[same][1]:
        same += 1
    return old[same:], new[same : len(old)]
