"""The play as the timeline needs it: who moved when, and which moves were marches."""

from collections.abc import Iterator, Sequence
from math import inf

from vassal_umpire.api import Place
from vassal_umpire.core.history import between
from vassal_umpire.core.timeline.activity import Deed, Onset
from vassal_umpire.plugins.hexgame.gamefile.schema import GameRules
from vassal_umpire.plugins.hexgame.turns.history import UnitChange, UnitHistory

_STEPS_BETWEEN_DRAGS = 2  # drags this close together are one move, or second thoughts
_STEPS_TO_SETTLE_IN = 40


def longest_free_move(rules: GameRules) -> int:
    """The hexes that a result can move a unit, with one more where it must go on from a full hex."""
    effects = rules.combat.results.values()
    hexes = max((max(effect.retreat, effect.advance) for effect in effects), default=1)
    return hexes + 1 if "full" in rules.retreat.avoid else hexes


class UnitActivity:
    def __init__(self, rules: GameRules, history: UnitHistory, attacks: Sequence[Onset]) -> None:
        self.steps = history.steps
        self.attacks = attacks
        self._history = history
        self._longest_free_move = longest_free_move(rules)
        self._advances_go_on = any(effect.advance > 1 for effect in rules.combat.results.values())
        self._changes = [change for change in history.unit_changes if change.time not in history.unlogged]
        self._restricted = [rule for rule in rules.phases if rule.move and rule.by == "opponent"]
        self._deed_of = dict(self._read_deeds())
        self._deeds = list(self._deed_of.values())

    def deeds(self, start: int, end: int) -> Sequence[Deed]:
        return between(self._deeds, start, end)

    def marches(self, start: int, end: int) -> Sequence[Deed]:
        marched = (change for move in self._moves(start, end) if self._is_march(move) for change in move)
        return sorted((self._deed_of[change] for change in marched), key=lambda deed: deed.time)

    def _read_deeds(self) -> Iterator[tuple[UnitChange, Deed]]:
        arrived: dict[str, int] = {}
        last_moved: dict[str, int] = {}
        taken_back = set(self._taken_back())
        for change in self._changes:
            unit, time = change.unit, change.time
            if change.origin is None:
                arrived[unit.id] = time
            is_new = time - arrived.get(unit.id, -inf) <= _STEPS_TO_SETTLE_IN
            sets_out = change.is_move and time - last_moved.get(unit.id, -inf) > _STEPS_TO_SETTLE_IN
            last_moved[unit.id] = time
            is_too_free = sets_out and self._is_too_free(change)
            yield change, Deed(time, unit.id, unit.side, change.is_move, is_new, change in taken_back, is_too_free)

    def _taken_back(self) -> Iterator[UnitChange]:
        last: dict[str, UnitChange] = {}
        for change in self._changes:
            before = last.get(change.unit.id)
            if before and before.origin is change.destination and change.time - before.time <= _STEPS_TO_SETTLE_IN:
                yield from (before, change)
            last[change.unit.id] = change

    def _is_too_free(self, move: UnitChange) -> bool:
        """For any phase in which a side moves during the other's turn."""
        if not self._restricted:
            return False
        unit = move.unit
        near = (other for place in unit.hex.neighbours for other in self._history.at(place, move.time - 1))
        in_contact = any(other.profile.kind == "ground" and other.side != unit.side for other in near)
        return not any(unit.is_in(rule.move) and (rule.leave_contact or not in_contact) for rule in self._restricted)

    def _moves(self, start: int, end: int) -> list[list[UnitChange]]:
        moves: list[list[UnitChange]] = []
        latest: dict[str, list[UnitChange]] = {}
        for change in between(self._changes, start, end):
            if not change.is_move:
                continue
            move = latest.get(change.unit.id)
            if not move or change.time - move[-1].time > _STEPS_BETWEEN_DRAGS:
                move = latest[change.unit.id] = []
                moves.append(move)
            move.append(change)
        return moves

    def _is_march(self, move: Sequence[UnitChange]) -> bool:
        first, origin, destination = move[0], move[0].origin, move[-1].destination
        if not (origin and destination and origin is not destination and first.unit.side):
            return False
        if origin.map != destination.map or origin.distance(destination) > self._longest_free_move:
            return True
        return not any(self._held_by_the_enemy(place, first) for place in (origin, *origin.neighbours))

    def _held_by_the_enemy(self, place: Place, move: UnitChange) -> bool:
        now = move.time - 1
        # Where an advance may go on past the defender's hex, it looks like a march once the defender is gone.
        recent = between(self.attacks, -1, now)[-2:] if self._advances_go_on else ()
        units = self._history.ever_at(place, recent[0].time, now) if recent else self._history.at(place, now)
        return any(unit.profile.kind == "ground" and unit.side != move.unit.side for unit in units)
