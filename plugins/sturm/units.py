"""A piece on the map as the rules see it: what block it is and whose, as far as the players have shown."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from vassal_umpire.api import Case, Face, Fact, Finding, Piece, Place, Step
from vassal_umpire.core.history import History
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.sturm.blocks import Block, BlockReader, is_marker
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.politics import Stance, Status
from vassal_umpire.plugins.sturm.vocabulary import SIDES

_NAMES_IN_A_MESSAGE = 3


class Unit(NamedTuple):
    """A piece on the map at one moment. One that is hidden or not recognised has no block, and could be any."""

    id: str
    place: Place
    block: Block | None
    side: str | None  # a neutral nation is a side of its own
    face_up: bool  # to the opponent
    attacker: str | None = None  # of its nation, while its new side is not known

    @property
    def name(self) -> str:
        return self.block.name if self.block else "a hidden block"

    @property
    def nation(self) -> str | None:
        return self.block.nation if self.block else None

    @property
    def fights(self) -> bool:
        return self.block is not None and not self.block.is_decoy

    @property
    def may_fight(self) -> bool:
        return self.block is None or self.fights

    @property
    def is_decoy(self) -> bool:
        return self.block is not None and self.block.is_decoy

    def opposes(self, other: "Unit") -> bool:
        """Whether the two are known to be enemies."""
        if self.side and other.side:
            return self.side != other.side
        return self._was_attacked_by(other.side) or other._was_attacked_by(self.side)

    def may_oppose(self, other: "Unit") -> bool:
        """Whether the two are not known to be friends."""
        if self.side and other.side:
            return self.side != other.side
        compatriots = self.nation is not None and self.nation == other.nation
        return self.opposes(other) or not (compatriots or self.id == other.id)

    def _was_attacked_by(self, side: str | None) -> bool:
        return side is not None and self.attacker == side


def hidden_in(place: Place) -> Fact:
    return Fact("players", f"what is hidden or not recognised in {place}", "its owner can check with --as SIDE")


def finding_on(units: Iterable[Unit], verdict: Verdict, step: Step | None, citation: str) -> Finding:
    """It names no hidden block, and is placed where the first named one is, if there is one."""
    units = list(units)
    shown = [unit for unit in units if unit.block]
    return verdict.finding((shown or units)[0].place, step, shown, citation)


def names_of(units: Iterable[Unit]) -> str:
    """To begin a sentence. Hidden blocks are not counted."""
    units = list(units)
    names = [unit.name for unit in units if unit.block]
    if len(names) < len(units):
        names.append("something hidden" if names else "Something hidden")
    return listing(names, _NAMES_IN_A_MESSAGE)


class _Sighting(NamedTuple):
    time: int
    face: Face


class UnitReader:
    def __init__(self, case: Case, board: Board, history: History[Piece]) -> None:
        self._roles = case.roles
        self._board = board
        self.read = case.shared(BlockReader)
        self._last_seen = {id: _Sighting(0, piece.face) for id, piece in history.everything(0).items() if piece.face}
        for change in history.changes(0, len(case.play.steps)):
            if change.after and change.after.face:
                self._last_seen[change.id] = _Sighting(change.time, change.after.face)
            elif change.before and change.before.face:
                self._last_seen[change.id] = _Sighting(change.time - 1, change.before.face)

    def unit(self, piece: Piece, status: Mapping[str, Status], time: int | None = None) -> Unit | None:
        """None for a marker, and for anything off the map. Without a time, only a visible face counts."""
        if piece.place is None or piece.in_deck or self._roles.of(piece.spot) != "play":
            return None
        if piece.face is None:
            block = None if time is None else self._revealed_later(piece, time)
        else:
            block = self.read(piece.face)
            if block is None and is_marker(piece.face):
                return None
        side, attacker = _allegiance(piece, block, status)
        face_up = piece.face is not None and piece.owner is None
        return Unit(piece.id, self._board.whole(piece.place), block, side, face_up, attacker)

    def by_place(
        self, pieces: Mapping[str, Piece], status: Mapping[str, Status], time: int | None = None
    ) -> dict[Place, list[Unit]]:
        found: dict[Place, list[Unit]] = {}
        for piece in pieces.values():
            if unit := self.unit(piece, status, time):
                found.setdefault(unit.place, []).append(unit)
        return found

    def _revealed_later(self, piece: Piece, time: int) -> Block | None:
        """Showing a block tells what it was until then. What it does once hidden again stays its owner's secret."""
        sighting = self._last_seen.get(piece.id)
        block = self.read(sighting.face) if sighting and time <= sighting.time else None
        return block._replace(steps=None) if block else None


def _allegiance(piece: Piece, block: Block | None, statuses: Mapping[str, Status]) -> tuple[str | None, str | None]:
    """Its side, and the side that attacked its nation."""
    if block and (status := statuses.get(block.nation or "")):
        return (block.nation if status.stance is Stance.NEUTRAL else status.side), status.attacker
    if block and block.side:
        return block.side, None
    return SIDES.named(piece.owner or ""), None
