"""Who stood where and who moved in each phase, as far as the players have shown it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Piece, Place, Rolled, Severity, Step
from vassal_umpire.plugins.sturm.blocks import Block, BlockReader, is_marker
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.politics import Politics, Status
from vassal_umpire.plugins.sturm.timeline import Phase, phases
from vassal_umpire.plugins.sturm.vocabulary import SIDES


class Unit(NamedTuple):
    """A piece on the map at one moment. One that is hidden or not recognised has no block, and could be any."""

    id: str
    place: Place
    block: Block | None
    side: str | None  # a neutral nation is a side of its own
    face_up: bool  # to the opponent
    attacker: str | None = None  # of its nation, while its new side is not known

    def opposes(self, other: "Unit") -> bool | None:
        if self.side and other.side:
            return self.side != other.side
        if (self.attacker and self.attacker == other.side) or (other.attacker and other.attacker == self.side):
            return True
        compatriots = self.block and other.block and self.block.nation and self.block.nation == other.block.nation
        return False if compatriots or self.id == other.id else None

    @property
    def fights(self) -> bool:
        return self.block is not None and self.block.type != "decoy"


class Move(NamedTuple):
    """Where a phase took a block, whatever the drags on the way."""

    unit: Unit  # where it ended
    origin: Place | None  # None if it came from off the map
    step: Step
    after_dice: bool = False  # blocks had moved and dice had been rolled, as in a battle


@dataclass(eq=False)
class Scene:
    phase: Phase
    status: Mapping[str, Status]
    opening: dict[str, Piece]
    closing: dict[str, Piece] = field(default_factory=dict)
    before: dict[Place, list[Unit]] = field(default_factory=dict)
    after: dict[Place, list[Unit]] = field(default_factory=dict)
    seen: dict[Place, dict[str, Unit]] = field(default_factory=dict)  # there at any time
    moves: list[Move] = field(default_factory=list)
    revealed: list[tuple[Unit, Step]] = field(default_factory=list)

    @property
    def last(self) -> Step | None:
        return self.phase.steps[-1] if self.phase.steps else None

    def present(self, place: Place) -> list[Unit]:
        """Everything that was in a place during the phase, or may have been: an invisible piece could be anywhere."""
        unseen = {p.id: p for pieces in (self.opening, self.closing) for p in pieces.values() if p.spot.map is None}
        ghosts = [Unit(id, place, None, SIDES.named(piece.owner or ""), False) for id, piece in unseen.items()]
        return [*self.seen.get(place, {}).values(), *ghosts]


def hidden_in(place: Place) -> Fact:
    return Fact("players", f"what is hidden or not recognised in {place}", "its owner can check with --as SIDE")


def finding(
    rule: str,
    message: str,
    units: Iterable[Unit],
    step: Step | None,
    citation: str,
    missing: Iterable[Fact] = (),
    working: Iterable[str] = (),
) -> Finding:
    """Illegal unless a fact is missing, and placed where the first unit is."""
    shown, facts = [unit for unit in units if unit.block], tuple(dict.fromkeys(missing))
    severity: Severity = "doubtful" if facts else "illegal"
    names, ids = tuple(unit.block.name for unit in shown if unit.block), tuple(unit.id for unit in shown)
    return Finding(rule, severity, message, shown[0].place, step, names, ids, citation, tuple(working), facts)


class History:
    def __init__(self, case: Case) -> None:
        self._case = case
        self.board = Board(case)
        self.read = BlockReader(case)
        self._politics = Politics(case, self.board)
        self._clock = 0  # steps played
        # Showing a block tells what it was until then. What it does once hidden again stays its owner's secret.
        self._shown = {id: (0, piece.face) for id, piece in case.play.start.pieces.items() if piece.face}
        for time, step in enumerate(case.play.steps, 1):
            for before, after in step.changes:
                if after and after.face:
                    self._shown[after.id] = (time, after.face)
                elif before and before.face:
                    self._shown[before.id] = (time - 1, before.face)
        self.scenes: list[Scene] = []
        pieces = dict(case.play.start.pieces)
        for phase in phases(case):
            self.scenes.append(self._play(Scene(phase, self._politics.begin(phase), pieces)))
            pieces = self.scenes[-1].closing

    def unit(self, piece: Piece, status: Mapping[str, Status], time: int | None = None) -> Unit | None:
        """None for a marker, and for anything off the map. Without a time, only a visible face counts."""
        if piece.place is None or piece.in_deck or self._case.roles.of(piece.spot) != "play":
            return None
        block = self.read(piece.face) if piece.face else None
        if piece.face and block is None and is_marker(piece.face):
            return None
        until, face = self._shown.get(piece.id, (-1, None))
        if piece.face is None and face and time is not None and time <= until and (later := self.read(face)):
            block = later._replace(steps=None)
        side, attacker = SIDES.named(piece.owner or ""), None
        if block and (standing := status.get(block.nation or "")):
            side = block.nation if standing.state == "neutral" else standing.side
            attacker = standing.attacker
        elif block:
            side = block.side or side
        face_up = piece.face is not None and piece.owner is None
        return Unit(piece.id, self.board.whole(piece.place), block, side, face_up, attacker)

    def units(
        self, pieces: Mapping[str, Piece], status: Mapping[str, Status], time: int | None = None
    ) -> dict[Place, list[Unit]]:
        found: dict[Place, list[Unit]] = {}
        for piece in pieces.values():
            if unit := self.unit(piece, status, time):
                found.setdefault(unit.place, []).append(unit)
        return found

    def _play(self, scene: Scene) -> Scene:
        scene.before = self.units(scene.opening, scene.status, self._clock)
        scene.seen = {place: {unit.id: unit for unit in units} for place, units in scene.before.items()}
        scene.closing = dict(scene.opening)
        origins = {unit.id: place for place, units in scene.before.items() for unit in units}
        moves: dict[str, Move] = {}
        fought = False
        for step in scene.phase.steps:
            self._clock += 1
            fought |= bool(moves) and any(isinstance(event, Rolled) for event in step.events)
            for before, after in step.changes:
                if after is None:
                    scene.closing.pop(before.id if before else "", None)
                    continue
                scene.closing[after.id] = after
                if unit := self.unit(after, scene.status, self._clock):
                    here = scene.seen.setdefault(unit.place, {})
                    if unit.block or unit.id not in here:
                        here[unit.id] = unit
                    if before is None or before.place != after.place:
                        moves[unit.id] = Move(unit, origins.get(unit.id), step, fought)
                    if before and unit.face_up and (before.face is None or before.owner):
                        scene.revealed.append((unit, step))
        scene.moves = [move for move in moves.values() if move.origin is not move.unit.place]
        scene.after = self.units(scene.closing, scene.status, self._clock)
        for move in scene.moves:
            unit, nation = move.unit, self.board.nation(move.unit.place)
            status = scene.status.get(nation or "")
            foreign = unit.block is None or (unit.fights and unit.block.nation != nation)
            if nation and status and status.closed_to(unit.side) and foreign:
                self._politics.invade(nation, unit.side)
        return scene
