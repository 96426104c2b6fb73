"""A search for any way in which some dice, fired block by block, leave a battle as the files show it.

The text gives no combat procedure, so all that it leaves open is allowed: any number of rounds, any order within a
quality, any choice of losses, and dice thrown singly or for several blocks of a side at once.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from vassal_umpire.plugins.sturm import charts


class Shooter(NamedTuple):
    attacking: bool
    side: str | None
    quality: str
    firepower: int  # in this terrain
    steps: int
    left: range  # the steps that it may end with
    doubled: bool = False  # two hits to a step
    may_hold_fire: bool = False
    in_reserve: bool = False  # for the first round
    may_strike: bool = False  # with its artillery


class Dice:
    """The throws of a bout, end to end. A position is a number of dice used."""

    def __init__(self, throws: Sequence[Sequence[int]], sides: Sequence[str | None], stray: Sequence[bool]) -> None:
        self.faces = [face for throw in throws for face in throw]
        self.sides = [side for throw, side in zip(throws, sides, strict=True) for _ in throw]  # whose, if known
        edges = [0, *accumulate(map(len, throws))]
        self.edges = frozenset(edges)
        self.past_stray = {edges[index]: edges[index + 1] for index, is_stray in enumerate(stray) if is_stray}
        self.sizes = {edges[index]: len(throw) for index, throw in enumerate(throws)}


class TooManyReadings(Exception):
    pass


class Budget:
    def __init__(self, readings: int) -> None:
        self._left = readings

    def spend(self) -> None:
        self._left -= 1
        if self._left < 0:
            raise TooManyReadings


class _State(NamedTuple):
    used: int
    steps: tuple[int, ...]
    # Blocks of one quality may fire at the same moment, so at their strength before any of them did.
    steps_before: tuple[int, ...]
    quality: str = ""
    fired: frozenset[int] = frozenset()  # in this round
    struck: frozenset[int] = frozenset()
    half_hit: bool = False  # on a doubled defender
    first_round: bool = True
    attacker_throws: bool | None = None  # in the middle of a throw, whose it is


class Firefight(NamedTuple):
    shooters: Sequence[Shooter]
    dice: Dice
    in_order: bool = True
    hits_count: bool = True

    def endings(self, start: int, budget: Budget) -> Iterator[int]:
        """Each position at which the battle can have ended, if it began at `start`."""
        steps = tuple(shooter.steps for shooter in self.shooters)
        waiting = [_State(start, steps, steps)]
        seen = set(waiting)
        while waiting:
            budget.spend()
            state = waiting.pop()
            if state.used in self.dice.edges and self._is_as_shown(state):
                yield state.used
            for following in self._following(state):
                if following not in seen:
                    seen.add(following)
                    waiting.append(following)

    def _is_as_shown(self, state: _State) -> bool:
        shown = all(steps in shooter.left for shooter, steps in zip(self.shooters, state.steps, strict=True))
        return shown or not self.hits_count

    def _following(self, state: _State) -> Iterator[_State]:
        if state.used in self.dice.past_stray:
            yield state._replace(used=self.dice.past_stray[state.used])
        due = [self.shooters[index].quality for index in range(len(self.shooters)) if self._must_fire(state, index)]
        sides_left = {shooter.attacking for shooter, steps in zip(self.shooters, state.steps, strict=True) if steps}
        if state.fired and not due and state.used in self.dice.edges and len(sides_left) > 1:
            yield state._replace(steps_before=state.steps, quality="", fired=frozenset(), first_round=False)
        for index, shooter in enumerate(self.shooters):
            if shooter.may_strike and index not in state.struck:
                yield from self._strike(state, index)
            is_next = not self.in_order or state.quality <= shooter.quality <= min(due, default=shooter.quality)
            if is_next and index not in state.fired and not (shooter.in_reserve and state.first_round):
                yield from self._fire(state, index)

    def _must_fire(self, state: _State, index: int) -> bool:
        shooter = self.shooters[index]
        excused = shooter.may_hold_fire or shooter.in_reserve or not self.in_order
        may_be_dead = not (state.steps[index] if self.hits_count else shooter.left[0])
        return not (excused or may_be_dead or index in state.fired)

    def _strike(self, state: _State, index: int) -> Iterator[_State]:
        """The text gives its firepower but not its dice, nor whether the block fires as well."""
        strength = state.steps[index]
        for dice in {1, strength} if strength else ():
            for after in self._volley(state._replace(struck=state.struck | {index}), index, dice, strength):
                yield after
                yield after._replace(fired=after.fired | {index})

    def _fire(self, state: _State, index: int) -> Iterator[_State]:
        shooter = self.shooters[index]
        if self.in_order and shooter.quality != state.quality:
            state = state._replace(quality=shooter.quality, steps_before=state.steps)
        strengths = {state.steps[index], state.steps_before[index]} if self.in_order else {state.steps[index]}
        if not self.hits_count:
            strengths = set(range(shooter.left[0], shooter.steps + 1))
        for dice in strengths - {0}:
            yield from self._volley(state._replace(fired=state.fired | {index}), index, dice, shooter.firepower)

    def _volley(self, state: _State, index: int, number: int, firepower: int) -> Iterator[_State]:
        shooter, dice = self.shooters[index], self.dice
        if state.attacker_throws not in (None, shooter.attacking):
            return
        targets = [each for each, other in enumerate(self.shooters) if other.attacking != shooter.attacking]
        # Whether half a hit is kept for the next volley is not in the text.
        outcomes = {(state.steps, state.half_hit), (state.steps, False)}
        end = state.used + number
        for used in range(state.used + 1, min(end, len(dice.faces)) + 1):
            if shooter.side and dice.sides[used - 1] not in (None, shooter.side):
                return
            if self.hits_count and dice.faces[used - 1] <= firepower:
                outcomes = {after for steps, half in outcomes for after in self._hit(steps, half, targets)}
            for steps, half in outcomes:
                # Nobody rolls on when the last enemy is gone.
                if used == end or (used in dice.edges and not any(steps[each] for each in targets)):
                    whose = None if used in dice.edges else shooter.attacking
                    yield state._replace(used=used, steps=steps, half_hit=half, attacker_throws=whose)

    def _hit(
        self, steps: tuple[int, ...], half_hit: bool, targets: Sequence[int]
    ) -> Iterator[tuple[tuple[int, ...], bool]]:
        for index in targets:
            target = self.shooters[index]
            if target.doubled and not half_hit and steps[index]:
                yield steps, True
            elif steps[index] > target.left[0]:
                yield (*steps[:index], steps[index] - 1, *steps[index + 1 :]), half_hit and not target.doubled
        standing = [self.shooters[index] for index in targets if steps[index]]
        if len(standing) < len(targets) and all(target.may_hold_fire or target.in_reserve for target in standing):
            yield steps, half_hit  # those that fought are gone, and the rest may be reserves


class Skirmish(NamedTuple):
    """A battle of which too little is known to follow it. Its losses still need dice that can have hit."""

    dice: Dice
    hits_needed: int
    firepower: int = charts.DIE_SIDES  # the best there
    largest_throw: int | None = None

    def endings(self, start: int, budget: Budget) -> Iterator[int]:
        used, hits = start, 0
        while True:
            budget.spend()
            if hits >= self.hits_needed:
                yield used
            size = self.dice.sizes.get(used)
            if size is None or (size > (self.largest_throw or size) and used not in self.dice.past_stray):
                return
            hits += sum(face <= self.firepower for face in self.dice.faces[used : used + size])
            used += size


class Contest(NamedTuple):
    """One battle, in each way that it can be read."""

    readings: Sequence[Firefight | Skirmish]
    was_fought: bool  # it had losses; any other may have been left alone
    spare_dice: int = 0  # that may have been rolled first, for repulses


def can_explain(dice: Dice, contests: Sequence[Contest], budget: Budget) -> bool:
    """Whether the battles, one after another in some order, use up all the dice."""
    endings: dict[tuple[int, int], set[int]] = {}
    fought = {index for index, contest in enumerate(contests) if contest.was_fought}
    waiting: list[tuple[int, frozenset[int]]] = [(0, frozenset())]
    seen = set(waiting)
    while waiting:
        budget.spend()
        used, done = waiting.pop()
        if used == len(dice.faces) and done >= fought:
            return True
        following = [(dice.past_stray[used], done)] if used in dice.past_stray else []
        for index in set(range(len(contests))) - done:
            if (index, used) not in endings:
                endings[index, used] = _endings(dice, contests[index], used, budget)
            following += [(end, done | {index}) for end in endings[index, used] if end > used or index in fought]
        fresh = sorted((each for each in following if each not in seen), key=lambda each: each[0])
        seen.update(fresh)
        waiting += fresh
    return False


def _endings(dice: Dice, contest: Contest, used: int, budget: Budget) -> set[int]:
    starts = dice.edges.intersection(range(used, used + contest.spare_dice + 1))
    return {end for start in starts for reading in contest.readings for end in reading.endings(start, budget)}
