"""Rolls that were undone, or left out of the next log."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Record, Rolled, Step
from vassal_umpire.core.play import Handover
from vassal_umpire.plugins.pbem.common import CITATION, LoggedRoll, rolls_in, shown

_AGREED = (Fact("players", "why the roll was taken back", "accept the finding if both players agreed"),)
Rolls = Sequence[LoggedRoll]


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
    runs: dict[tuple[int, str], list[LoggedRoll]] = {}  # by the index of the next roll that stands, and the player
    for each in rolls_in(record.steps[after:]):
        if each.step.number in undone:
            following = bisect_right(numbers, undone[each.step.number])
            runs.setdefault((following, each.roll.player), []).append(each)
    for (following, player), run in runs.items():
        lost, again = _unmatched(run, _made_by(player, standing[following:]))
        if lost:
            double_click = bool(again) and len(run) == 1 and _is_double_click(played, lost[0].step, again[0].step)
            yield _undone_finding(lost, again, double_click)


def _undone_finding(lost: Rolls, again: Rolls, double_click: bool) -> Finding:
    first, taken_back = lost[0], _dice(lost)
    whose = f"{first.roll.player}'s" if first.roll.player else "A"
    what = f"{whose} {shown(taken_back)} {'was' if len(lost) == 1 else 'were'} undone"
    finding = Finding("reroll", "note", "", at=first.step, citation=CITATION, key=f"{taken_back} {first.step.number}")
    if not again:
        return finding._replace(message=f"{what}, and not made again in this log.")
    if double_click:
        return finding._replace(message=f"{what}. It came straight after another roll, which stands.")
    message = f"{what}, and followed by the {shown(_dice(again))} (step {again[0].step.number})."
    return finding._replace(severity="doubtful", message=message, missing=_AGREED)


def _is_double_click(played: Sequence[Step], extra: Step, next_roll: Step) -> bool:
    """The roll before it stands, and play moved on before anyone rolled again."""
    before = [step for step in played if step.number == extra.number - 1]
    moved_on = any(step.changes for step in played if extra.number < step.number < next_roll.number)
    return bool(rolls_in(before)) and moved_on


def _abandoned(handover: Handover) -> Iterator[Finding]:
    dropped = rolls_in(handover.abandoned)
    if not dropped:
        return
    fresh = rolls_in(handover.later.played[handover.repeated :])
    rollers = dict.fromkeys(each.roll.player for each in dropped)
    # The opponent may have gone back and rolled in this player's place.
    by_others = [each for each in fresh if each.roll.player not in rollers]
    for player in rollers:
        lost, again = _unmatched(_made_by(player, dropped), _made_by(player, fresh))
        old, new = _dice(lost), _dice(again or by_others[: len(lost)])
        if old and new:
            whose = f"{player}'s" if player else "the"
            name = handover.later.path.name
            message = f"{name} goes back to before {whose} {shown(old)}, and has the {shown(new)} instead."
            yield Finding(
                "reroll", "doubtful", message, at=handover.step, citation=CITATION, missing=_AGREED, key=str(old)
            )


def _made_by(player: str, rolls: Rolls) -> Rolls:
    return [each for each in rolls if each.roll.player == player]


def _dice(rolls: Rolls) -> list[Rolled]:
    return [each.roll for each in rolls]


def _unmatched(old: Rolls, new: Rolls) -> tuple[Rolls, Rolls]:
    """The old rolls that were not simply replayed, and the new ones in their place."""
    same = 0
    while same < min(len(old), len(new)) and old[same].roll == new[same].roll:
        same += 1
    return old[same:], new[same : len(old)]
