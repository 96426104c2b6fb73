"""What happens in a log, and the record of one file."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from vassal_umpire.core.pieces import Face, Piece, Position
from vassal_umpire.core.places import Geography


class Moved(NamedTuple):
    before: Piece
    after: Piece


class Changed(NamedTuple):
    """A piece was flipped, relabelled, masked or revealed where it stands."""

    before: Piece
    after: Piece


class Restacked(NamedTuple):
    """Only the piece beneath it changed."""

    before: Piece
    after: Piece


class Entered(NamedTuple):
    before: None
    after: Piece


class Left(NamedTuple):
    before: Piece
    after: None


class Said(NamedTuple):
    text: str
    speaker: str | None = None  # None for the module's own reports


class Rolled(NamedTuple):
    dice: tuple[int, ...]  # a single number if the button reports only the total
    sides: int
    player: str
    number: int = 1  # of dice thrown
    bonus: int = 0  # that the button added to the total

    @property
    def total(self) -> int:
        return sum(self.dice)


class Undone(NamedTuple):
    step: int | None  # the step taken back, if it is in this file


class PhaseChanged(NamedTuple):
    turn: tuple[str, ...]


PieceEvent = Moved | Changed | Restacked | Entered | Left
Event = PieceEvent | Said | Rolled | Undone | PhaseChanged
PIECE_EVENTS = (Moved, Changed, Restacked, Entered, Left)


class Step(NamedTuple):
    """One press of VASSAL's step button. Step 0 is what changed before the file began."""

    file: str
    number: int
    events: tuple[Event, ...]

    @property
    def changes(self) -> list[PieceEvent]:
        return [event for event in self.events if isinstance(event, PIECE_EVENTS)]


class Record(NamedTuple):
    """One save or log."""

    path: Path
    start: Position
    steps: Sequence[Step]
    end: Position
    geography: Geography
    module_version: str = ""  # as the file states it
    extensions: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()  # that players have taken
    skipped: Mapping[str, int] = {}  # commands and traits that were not understood
    viewer: str | None = None  # the side whose concealed pieces were read
    on_missing_maps: int = 0  # how often a piece was put on a map that the module lacks

    @property
    def file(self) -> str:
        return str(self.path)

    @property
    def undone(self) -> dict[int, int]:
        """Each step that was taken back, and the step that did it."""
        return {e.step: s.number for s in self.steps for e in s.events if isinstance(e, Undone) and e.step is not None}

    @property
    def played(self) -> list[Step]:
        """The steps that stand."""
        undone = self.undone
        cancelled = {*undone, *undone.values()}
        return [step for step in self.steps if step.number not in cancelled]

    def position(self, step: int | None) -> Position:
        """The position after a step: 0 is the start, and None the end."""
        return self.end if step is None or step >= len(self.steps) else advance(self.start, self.steps[:step])


class Catalogue(NamedTuple):
    """What a module is, apart from any game played with it."""

    name: str
    version: str
    path: Path
    checksum: str
    sides: tuple[str, ...] = ()
    printed: Mapping[str, Face] = {}  # each palette entry by its slot; slow to read for all
    names: Mapping[str, str] = {}  # what the palette calls each slot


def apply(pieces: dict[str, Piece], event: PieceEvent) -> None:
    if event.after is not None:
        pieces[event.after.id] = event.after
    elif event.before is not None:
        pieces.pop(event.before.id, None)


def advance(position: Position, steps: Iterable[Step]) -> Position:
    pieces, turn = dict(position.pieces), position.turn
    for step in steps:
        for event in step.events:
            if isinstance(event, PIECE_EVENTS):
                apply(pieces, event)
            elif isinstance(event, PhaseChanged):
                turn = event.turn
    return Position(pieces, turn)


def change(before: Piece | None, after: Piece | None) -> PieceEvent | None:
    """The event that takes one state of a piece to the next."""
    if before is None:
        return None if after is None else Entered(None, after)
    if after is None:
        return Left(before, None)
    if before.spot != after.spot:
        return Moved(before, after)
    if before.face != after.face or before.concealed != after.concealed:
        return Changed(before, after)
    return Restacked(before, after) if before != after else None


def difference(old: Position, new: Position) -> tuple[Event, ...]:
    changes = (change(old.pieces.get(id), new.pieces.get(id)) for id in {**old.pieces, **new.pieces})
    events: list[Event] = [event for event in changes if event is not None]
    if old.turn != new.turn:
        events.append(PhaseChanged(new.turn))
    return tuple(events)
