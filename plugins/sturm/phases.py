"""One phase of play: who stood where, who moved, and who was revealed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from vassal_umpire.api import Piece, Place, Rolled, Step
from vassal_umpire.core.timeline.spans import Span
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.politics import Status
from vassal_umpire.plugins.sturm.seasons import GameTurn
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit
from vassal_umpire.plugins.sturm.vocabulary import SIDES
from vassal_umpire.plugins.sturm.whereabouts import Where


class Move(NamedTuple):
    """Where a phase took a block, whatever the drags on the way."""

    unit: Unit  # where it ended
    origin: Place | None  # None if it came from off the map
    step: Step
    after_dice: bool = False  # blocks had moved and dice had been rolled, as in a battle
    move_unspent: bool = False  # it sat out the movement phase in a box, so this may include its ordinary move
    may_be_another: bool = False  # one piece left the map, and another of the same name came on


class Departure(NamedTuple):
    """A block left the map, and did not come back in the same turn."""

    unit: Unit  # where it last stood
    to: Where
    step: Step
    time: int


class Revision(NamedTuple):
    """A block shows other steps or values than it last did."""

    unit: Unit  # as it is now
    was: Block
    step: Step
    time: int
    was_hidden: bool  # when the phase began, so the change may be older

    @property
    def gain(self) -> int:
        """In steps. A loss is negative."""
        steps = self.unit.block.steps if self.unit.block else None
        return 0 if steps is None or self.was.steps is None else steps - self.was.steps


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
    moves: list[Move]
    reveals: Sequence[Reveal]
    departures: list[Departure] = field(default_factory=list)
    revisions: list[Revision] = field(default_factory=list)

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

    @property
    def may_produce(self) -> bool:
        return self.kind in (None, PhaseKind.SETUP, PhaseKind.PRODUCTION)

    @cached_property
    def has_dice(self) -> bool:
        return any(isinstance(event, Rolled) for step in self.steps for event in step.events)

    @property
    def has_losses(self) -> bool:
        return bool(self.departures) or any(revision.gain < 0 for revision in self.revisions)

    @cached_property
    def standing(self) -> dict[str, Unit]:
        """On the map at the end, by id."""
        return {unit.id: unit for units in self.after.values() for unit in units}

    def is_contested(self, place: Place, unit: Unit) -> bool:
        """Whether an enemy of the unit may have been in a place at some time."""
        return any(other.may_oppose(unit) for other in self.present(place))

    def met_enemy(self, unit: Unit) -> bool:
        return any(self.is_contested(place, unit) for place, units in self.seen.items() if unit.id in units)

    def may_have_fought(self, unit: Unit) -> bool:
        return self.has_dice and self.met_enemy(unit)

    def is_foreign(self, unit: Unit) -> bool:
        """Whether a block is known to belong to another player than the one whose phase it is."""
        if self.side is None or self.is_passive(unit):
            return False
        return unit.attacker == self.side or unit.side not in (None, self.side)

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
