"""Pair each undo with the step that it takes back. VASSAL erases nothing: it logs the inverse."""

import re
from functools import cached_property

from vassal_umpire.core.events import PhaseChanged, Restacked, Rolled, Said, Step, Undone
from vassal_umpire.core.pieces import Piece

# '* UNDO: line' in the player's language.
_TAKEN_BACK = re.compile(r"\* ?[^\s:*<&][^:<]{0,30}: (.*)", re.DOTALL)
_LOOK_BACK = 100


class _Heard:
    """A step with its chat. Few are ever compared, so what one did is worked out when asked."""

    def __init__(self, step: Step, lines: list[str]) -> None:
        self.step = step
        self.lines = frozenset(lines)

    @cached_property
    def turns(self) -> bool:
        return any(isinstance(event, PhaseChanged) for event in self.step.events)

    @cached_property
    def changes(self) -> dict[str, tuple[object, object]]:
        return {
            piece.id: (_spot_and_face(event.before), _spot_and_face(event.after))
            for event in self.step.changes
            if not isinstance(event, Restacked) and (piece := event.before or event.after)
        }

    def reverses(self, earlier: "_Heard") -> bool:
        alike = len(self.changes) == len(earlier.changes) and self.turns == earlier.turns
        return alike and all(earlier.changes.get(id) == (new, old) for id, (old, new) in self.changes.items())


class UndoMatcher:
    def __init__(self) -> None:
        self._standing: list[_Heard] = []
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
        latest = _Heard(step, lines)
        if announced or retracted:
            reach = _LOOK_BACK
        elif not lines and latest.changes:
            reach = 1  # old logs do not mark the undo of a silent step; it shows only as the exact inverse of the last
        else:
            reach = 0
        for index in reversed(range(max(0, len(self._standing) - reach), len(self._standing))):
            earlier = self._standing[index]
            same_chat = retracted >= earlier.lines if earlier.lines else not retracted
            if same_chat and latest.reverses(earlier):
                del self._standing[index]
                return _as_undo(step, earlier.step.number)
        if announced:
            return _as_undo(step, None)
        self._standing.append(latest)
        return step


def _as_undo(step: Step, number: int | None) -> Step:
    kept = (event for event in step.events if not isinstance(event, Said | Rolled))
    return step._replace(events=(Undone(number), *kept))


def _spot_and_face(piece: Piece | None) -> object:
    return piece and (piece.spot, piece.face)
