"""One phase of play: who stood where, who moved, and who was revealed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from vassal_umpire.api import Piece, Place, Step
from vassal_umpire.core.timeline.spans import Span
from vassal_umpire.plugins.sturm.politics import Status
from vassal_umpire.plugins.sturm.seasons import GameTurn
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit
from vassal_umpire.plugins.sturm.vocabulary import SIDES


class Move(NamedTuple):
    """Where a phase took a block, whatever the drags on the way."""

    unit: Unit  # where it ended
    origin: Place | None  # None if it came from off the map
    step: Step
    after_dice: bool = False  # blocks had moved and dice had been rolled, as in a battle


class Reveal(NamedTuple):
    unit: Unit
    step: Step


@dataclass(eq=False)
class Phase:
    span: Span
    turn: GameTurn
    steps: Sequence[Step]
    status: Mapping[str, Status]  # by nation
    opening: Mapping[str, Piece]  # every piece, on the map or off it
    closing: Mapping[str, Piece]
    before: Mapping[Place, Sequence[Unit]]
    after: Mapping[Place, Sequence[Unit]]
    seen: Mapping[Place, Mapping[str, Unit]]  # there at any time
    moves: Sequence[Move]
    reveals: Sequence[Reveal]

    @property
    def side(self) -> str | None:
        return self.span.side

    @cached_property
    def kind(self) -> PhaseKind | None:
        """None where the players have not shown it."""
        return PhaseKind(self.span.parts[0]) if len(self.span.parts) == 1 else None

    @property
    def last_step(self) -> Step | None:
        return self.steps[-1] if self.steps else None

    def shares_player_turn(self, other: "Phase | None") -> bool:
        return other is not None and (self.turn, self.side) == (other.turn, other.side)

    def status_of(self, nation: str | None) -> Status | None:
        return self.status.get(nation) if nation else None

    def is_passive(self, unit: Unit) -> bool:
        status = self.status_of(unit.nation)
        return status is not None and status.passive

    def changed(self, piece: Piece) -> bool:
        """Whether a piece is new, or has another face or place than when the phase began."""
        earlier = self.opening.get(piece.id)
        return earlier is None or (earlier.face, earlier.place) != (piece.face, piece.place)

    def present(self, place: Place) -> list[Unit]:
        """Everything that was in a place during the phase, or may have been: an invisible piece could be anywhere."""
        invisible = [Unit(id, place, None, side, face_up=False) for id, side in self._invisible_sides.items()]
        return [*self.seen.get(place, {}).values(), *invisible]

    @cached_property
    def _invisible_sides(self) -> dict[str, str | None]:
        pieces = (*self.opening.values(), *self.closing.values())
        return {piece.id: SIDES.named(piece.owner or "") for piece in pieces if piece.spot.map is None}
