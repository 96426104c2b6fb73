"""Each run of dice, with the battles that it can have been rolled for and what became of their blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vassal_umpire.api import Case, Piece, Place, Rolled, Step
from vassal_umpire.core.talk import typed
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.politics import Stance
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit
from vassal_umpire.plugins.sturm.vocabulary import words
from vassal_umpire.plugins.sturm.whereabouts import ELIMINATED, Where, whereabouts

_OTHER_PURPOSE = re.compile(
    r"\b(?:weather|repuls\w+|initiative|influence|diploma\w+|politic\w+|supply|attrition"
    r"|air|airstrikes?|bomb\w*|naval|luftwaffe|stukas?)\b"
)
_FIGHTING = (PhaseKind.MOVEMENT, PhaseKind.COMBAT, PhaseKind.EXPLOITATION, None)


class Throw(NamedTuple):
    roll: Rolled
    step: Step
    time: int
    phase: Phase
    may_be_stray: bool  # rolled for the weather, say

    @property
    def faces(self) -> list[int]:
        """Without what the dice button adds."""
        return [die - self.roll.bonus // len(self.roll.dice) for die in self.roll.dice]


class Fighter(NamedTuple):
    unit: Unit  # as first shown
    left: range  # the steps that it may have had afterwards
    shown: bool  # to the opponent
    withdrew: bool
    first_loss: int | None  # the time at which it was first seen weaker, or gone
    regained: int  # steps that it was seen to lose, and then had again

    @property
    def steps(self) -> int | None:
        return self.unit.block.steps if self.unit.block else None

    @property
    def surely_lost(self) -> int:
        return max(0, (self.steps or 1) - self.left[-1])


class Battle(NamedTuple):
    place: Place
    fighters: Sequence[Fighter]


class Bout(NamedTuple):
    """Dice between which no block moved, except out of a battle, and the turn did not pass."""

    throws: Sequence[Throw]
    battles: Sequence[Battle]
    end: int  # until when losses are put down to these dice
    off_map: frozenset[str]  # blocks that had been lifted to a box, perhaps to fight there

    def covers(self, id: str, time: int) -> bool:
        fought = id in self.off_map or any(each.unit.id == id for battle in self.battles for each in battle.fighters)
        return fought and self.throws[0].time <= time <= self.end


def are_opposed(units: Sequence[Unit]) -> bool:
    """Whether they may not all be friends."""
    return any(unit.may_oppose(units[0]) for unit in units[1:])


def bouts(case: Case) -> list[Bout]:
    return _BoutReader(case).bouts()


class _BoutReader:
    def __init__(self, case: Case) -> None:
        self._case = case
        self._campaign = case.shared(Campaign)
        self._history = self._campaign.history
        self._player_turns = [list(turn) for _, turn in groupby(self._campaign.phases, lambda p: (p.turn, p.side))]

    def bouts(self) -> list[Bout]:
        runs: list[list[Throw]] = []
        for throw in (throw for phase in self._campaign.phases for throw in self._throws(phase)):
            if runs and self._goes_on(runs[-1][-1], throw):
                runs[-1].append(throw)
            else:
                runs.append([throw])
        # A roll for the weather must not come between a battle and the losses that are still owed for it.
        runs = [run for run in runs if not all(self._is_idle(throw) for throw in run)]
        limits = [run[0].time - 1 for run in runs[1:]] + [len(self._case.play.steps)]
        return [self._bout(run, limit) for run, limit in zip(runs, limits, strict=False)]

    def _is_idle(self, throw: Throw) -> bool:
        return throw.may_be_stray and not throw.phase.has_losses

    def _throws(self, phase: Phase) -> Iterator[Throw]:
        if phase.kind not in _FIGHTING:
            return
        said, has_moved = "", False
        remarks: list[tuple[str, list[Throw]]] = []  # each with the dice that it may speak of
        for time, step in enumerate(phase.steps, phase.span.start + 1):
            remark = words(" ".join(typed(step)))
            if remark or step.changes or not said:
                said = remark
                remarks.append((said, []))
            has_moved = has_moved or bool(step.changes)
            for roll in step.events:
                if isinstance(roll, Rolled) and roll.sides == charts.DIE_SIDES:
                    opens_the_turn = phase.kind is not PhaseKind.COMBAT and roll.number == 1 and not has_moved
                    remarks[-1][1].append(Throw(roll, step, time, phase, opens_the_turn))
                    if roll.number > 1:  # only single dice run on, as for each theatre's weather
                        said = ""
        for remark, throws in remarks:
            excused = self._excused(throws) if throws and _OTHER_PURPOSE.search(remark) else []
            yield from (throw._replace(may_be_stray=True) if throw in excused else throw for throw in throws)

    def _excused(self, throws: Sequence[Throw]) -> list[Throw]:
        """Of dice said to be for something else, those that do not look like a volley in a battle on the map."""
        volleys = self._volley_sizes(throws[0])
        singles = sum(throw.roll.number == 1 for throw in throws)
        if volleys and singles >= min(volleys):
            throws = throws[:1]
        return [throw for throw in throws if throw.roll.number not in volleys]

    def _volley_sizes(self, throw: Throw) -> set[int]:
        """The dice of each block that faces an enemy, and of all those of its side there."""
        sizes = set()
        for units in self._campaign.units.by_place(self._history.everything(throw.time), throw.phase.status).values():
            if are_opposed(units):
                for side in {unit.side for unit in units}:
                    steps = [unit.block.steps or 0 for unit in units if unit.block and unit.side == side]
                    sizes |= {*steps, sum(steps)}
        return sizes - {0}

    def _goes_on(self, last: Throw, throw: Throw) -> bool:
        sides = {last.phase.side, throw.phase.side} - {None}
        if last.phase.turn != throw.phase.turn or len(sides) > 1:
            return False
        for time, _, before, after in self._history.changes(last.time, throw.time):
            if after is None or (before and before.place is after.place) or self._stands_in(after, last.time):
                continue
            unit = self._campaign.units.unit(after, throw.phase.status)
            if unit is None:
                continue
            was = self._campaign.units.unit(before, throw.phase.status) if before else None
            retreats = (
                was and last.phase.is_contested(was.place, unit) and not self._faces_enemy(unit, time, throw.phase)
            )
            if not retreats:
                return False
        return True

    def _stands_in(self, piece: Piece, since: int) -> bool:
        """Whether it was swapped for a piece that stood in the same place."""
        there = self._history.at(piece.place, since) if piece.place else []
        return any(self._campaign.successors.get(old.id) == piece.id for old in there)

    def _faces_enemy(self, unit: Unit, time: int, phase: Phase) -> bool:
        there = (self._campaign.units.unit(piece, phase.status) for piece in self._history.at(unit.place, time))
        return any(other and other.may_oppose(unit) for other in there)

    def _bout(self, throws: Sequence[Throw], limit: int) -> Bout:
        # The other player may take his losses in his own turn.
        turn = next(index for index, phases in enumerate(self._player_turns) if throws[-1].phase in phases)
        played = [phases for phases in self._player_turns[turn + 1 :] if any(phase.moves for phase in phases)]
        end = min(limit, played[0][-1].span.end) if played else limit
        first = throws[0]
        position = self._campaign.units.by_place(self._history.everything(first.time), first.phase.status)
        battles = []
        for place, units in position.items():
            fighters = [self._fighter(unit, throws, end) for unit in units] if are_opposed(units) else []
            real = [fighter for fighter in fighters if not fighter.unit.is_decoy]
            if are_opposed([fighter.unit for fighter in real]):
                battles.append(Battle(place, real))
        return Bout(throws, battles, end, self._lifted(self._player_turns[turn][0].span.start, throws[-1].time))

    def _lifted(self, start: int, end: int) -> frozenset[str]:
        return frozenset(
            id
            for _, id, before, after in self._history.changes(start, end)
            if whereabouts(self._case, before) is Where.MAP and whereabouts(self._case, after) is Where.OTHER_BOX
            if before and self._campaign.units.unit(before, {})
        )

    def _fighter(self, unit: Unit, throws: Sequence[Throw], end: int) -> Fighter:
        first, last = throws[0], throws[-1]
        during = [self._history.piece(unit.id, first.time)]
        during += [change.after for change in self._history.changes_to(unit.id, first.time, last.time)]
        faces = [piece for piece in during if piece and piece.face]
        unit = (self._campaign.units.unit(faces[0], first.phase.status) if faces else None) or unit
        shown = any(piece.owner is None for piece in faces)
        after = self._piece(unit.id, min(end, last.phase.span.end))
        withdrew = after is not None and whereabouts(self._case, after) is Where.MAP and after.place is not unit.place
        left, first_loss = self._steps_left(unit, first.time, end), self._first_loss(unit, first.time, end)
        return Fighter(unit, left, shown, withdrew, first_loss, self._regained(unit, first.time, end))

    def _regained(self, unit: Unit, start: int, end: int) -> int:
        blocks = [self._block(change.after) for change in self._history.changes_to(unit.id, start, end)]
        seen = [block.steps for block in (unit.block, *blocks) if block and block.steps is not None]
        return min(seen[0], seen[-1]) - min(seen) if seen else 0

    def _first_loss(self, unit: Unit, start: int, end: int) -> int | None:
        steps = unit.block.steps if unit.block else None
        for change in self._history.changes_to(unit.id, start, end):
            block = self._block(change.after)
            is_weaker = steps and block and block.steps is not None and block.steps < steps
            if is_weaker or whereabouts(self._case, change.after) in ELIMINATED:
                return change.time
        return None

    def _piece(self, id: str, time: int) -> Piece | None:
        """Or the one that it was swapped for."""
        piece, successor = self._history.piece(id, time), self._campaign.successors.get(id)
        if successor and whereabouts(self._case, piece) is not Where.MAP:
            return self._history.piece(successor, time) or piece
        return piece

    def _block(self, piece: Piece | None) -> Block | None:
        return self._campaign.read(piece.face) if piece and piece.face else None

    def _steps_left(self, unit: Unit, start: int, end: int) -> range:
        """A slip that is put right within a phase is no loss. A hidden block may have taken any."""
        most = (unit.block.steps if unit.block else None) or charts.MOST_STEPS
        least = most
        for phase in self._campaign.phases:
            if phase.span.end < start or phase.span.start >= end:
                continue
            until = min(phase.span.end, end)
            changes = self._history.changes_to(unit.id, max(phase.span.start, start), until)
            blocks = [self._block(change.after) for change in changes if change.after and change.after.place]
            seen = [block.steps for block in blocks if block and block.steps is not None]
            piece = self._piece(unit.id, until)
            if whereabouts(self._case, piece) in ELIMINATED:
                status = phase.status_of(unit.nation)
                surrendered = status is not None and status.stance is Stance.CONQUERED
                return range(most + 1 if surrendered else 1)
            if piece and not self._campaign.units.unit(piece, phase.status):  # set aside, perhaps as dead
                least = 0
            block = self._block(piece)
            if block is None or block.steps is None:
                least, most = min(least, 1), min([most, *seen[-1:]])
            else:
                most = min(most, block.steps)
            # Where no phase is shown, steps may have been lost and then produced again, but not under fire.
            now = self._campaign.units.unit(piece, phase.status) if piece else None
            may_be_rebuilt = phase.kind is None and not (now and self._faces_enemy(now, until, phase))
            least = min(least, most, *(seen if may_be_rebuilt else ()))
        return range(least, most + 1)
