"""Pair each undo with the step that it takes back. VASSAL erases nothing: it logs the inverse."""

import re
from typing import NamedTuple

from vassal_umpire.core.events import PhaseChanged, Restacked, Rolled, Said, Step, Undone
from vassal_umpire.core.pieces import Piece

# '* UNDO: line' in the player's language.
_TAKEN_BACK = re.compile(r"\* ?[^\s:*<&][^:<]{0,30}: (.*)", re.DOTALL)
_LOOK_BACK = 100


class _Standing(NamedTuple):
    step: Step
    lines: frozenset[str]
    changes: int
    turns: bool


class UndoMatcher:
    def __init__(self) -> None:
        self._standing: list[_Standing] = []
        self._lines: list[str] = []
        self._announced = False

    def announce(self) -> None:
        self._announced = True

    def hear(self, line: str) -> None:
        self._lines.append(line)

    def mark(self, step: Step) -> Step:
        """The step, with an Undone event in place of its chat if it is an undo."""
        lines, announced = self._lines, self._announced
        self._lines, self._announced = [], False
        retracted = {match[1] for line in lines if (match := _TAKEN_BACK.fullmatch(line))}
        changes, turns = _changes(step), _turns(step)
        if announced or retracted:
            reach = _LOOK_BACK
        elif changes and not lines:
            reach = 1  # old logs do not mark the undo of a silent step; it shows only as the exact inverse of the last
        else:
            reach = 0
        for index in reversed(range(max(0, len(self._standing) - reach), len(self._standing))):
            earlier = self._standing[index]
            same_chat = retracted >= earlier.lines if earlier.lines else not retracted
            alike = same_chat and earlier.changes == len(changes) and earlier.turns == turns
            if alike and changes == {id: (new, old) for id, (old, new) in _changes(earlier.step).items()}:
                del self._standing[index]
                return _as_undo(step, earlier.step.number)
        if announced:
            return _as_undo(step, None)
        self._standing.append(_Standing(step, frozenset(lines), len(changes), turns))
        return step


def _as_undo(step: Step, number: int | None) -> Step:
    kept = (event for event in step.events if not isinstance(event, Said | Rolled))
    return step._replace(events=(Undone(number), *kept))


def _turns(step: Step) -> bool:
    return any(isinstance(event, PhaseChanged) for event in step.events)


def _changes(step: Step) -> dict[str, tuple[object, object]]:
    return {
        piece.id: (_spot_and_face(event.before), _spot_and_face(event.after))
        for event in step.changes
        if not isinstance(event, Restacked) and (piece := event.before or event.after)
    }


def _spot_and_face(piece: Piece | None) -> object:
    return piece and (piece.spot, piece.face)
