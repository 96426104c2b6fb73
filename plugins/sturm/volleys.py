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


class _Damage(NamedTuple):
    """Steps that a side has lost, and that are not yet put down to a block. Its dice tell which, when it fires."""

    earlier: int = 0
    fresh: int = 0  # to blocks of the quality now firing, which may all fire at the same moment
    half: bool = False  # the first of two hits

    @property
    def total(self) -> int:
        return self.earlier + self.fresh

    def aged(self) -> "_Damage":
        return _Damage(self.total, 0, self.half)

    def less(self, steps: int) -> "_Damage":
        return _Damage(max(0, self.earlier - steps), min(self.fresh, self.total - steps), self.half)


class _State(NamedTuple):
    used: int
    steps: tuple[int, ...]
    damage: tuple[_Damage, _Damage] = (_Damage(), _Damage())  # of the defender, and of the attacker
    quality: str = ""
    fired: frozenset[int] = frozenset()  # in this round
    struck: frozenset[int] = frozenset()
    first_round: bool = True
    attacker_throws: bool | None = None  # in the middle of a throw, whose it is

    def with_damage(self, attacking: bool, damage: _Damage) -> "_State":
        return self._replace(damage=(self.damage[0], damage) if attacking else (damage, self.damage[1]))

    def at_quality(self, quality: str) -> "_State":
        return self._replace(quality=quality, damage=(self.damage[0].aged(), self.damage[1].aged()))


class Firefight:
    def __init__(
        self, shooters: Sequence[Shooter], dice: Dice, in_order: bool, hits_count: bool, all_fire: bool
    ) -> None:
        self._shooters = shooters
        self._dice = dice
        self._in_order = in_order
        self._hits_count = hits_count
        self._all_fire = all_fire
        self._forces = [
            [(index, shooter) for index, shooter in enumerate(shooters) if shooter.attacking == attacking]
            for attacking in (False, True)
        ]

    def endings(self, start: int, budget: Budget) -> Iterator[int]:
        """Each position at which the battle can have ended, if it began at `start`."""
        waiting = [_State(start, tuple(shooter.steps for shooter in self._shooters))]
        seen = set(waiting)
        while waiting:
            budget.spend()
            state = waiting.pop()
            if state.used in self._dice.edges and self._is_as_shown(state) and self._may_end(state):
                yield state.used
            for following in self._following(state):
                if following not in seen:
                    seen.add(following)
                    waiting.append(following)

    def _is_as_shown(self, state: _State) -> bool:
        return not self._hits_count or all(
            damage.total >= sum(max(0, state.steps[index] - shooter.left[-1]) for index, shooter in force)
            for damage, force in zip(state.damage, self._forces, strict=True)
        )

    def _may_end(self, state: _State) -> bool:
        if not (state.fired and self._due(state)) or self._is_over(state):
            return True
        is_one_sided = state.first_round and len({self._shooters[index].attacking for index in state.fired}) == 1
        return not self._all_fire and (is_one_sided or state.used == len(self._dice.faces))

    def _is_over(self, state: _State) -> bool:
        return self._is_wiped_out(state, True) or self._is_wiped_out(state, False)

    def _is_wiped_out(self, state: _State, attacking: bool) -> bool:
        return state.damage[attacking].total >= sum(state.steps[index] for index, _ in self._forces[attacking])

    def _room(self, state: _State, attacking: bool) -> int:
        """The steps that a side may still lose."""
        return sum(state.steps[index] - shooter.left[0] for index, shooter in self._forces[attacking])

    def _due(self, state: _State) -> list[str]:
        """The qualities of the blocks that have still to fire in this round."""
        return [
            shooter.quality
            for index, shooter in enumerate(self._shooters)
            if state.steps[index] and index not in state.fired and not (shooter.may_hold_fire or shooter.in_reserve)
        ]

    def _following(self, state: _State) -> Iterator[_State]:
        if state.used in self._dice.past_stray:
            yield state._replace(used=self._dice.past_stray[state.used])
        due = self._due(state)
        if state.fired and not due and state.used in self._dice.edges and not self._is_over(state):
            yield state.at_quality("")._replace(fired=frozenset(), first_round=False)
        for index, shooter in enumerate(self._shooters):
            if shooter.may_strike and index not in state.struck:
                yield from self._strike(state, index)
            is_next = not self._in_order or state.quality <= shooter.quality <= min(due, default=shooter.quality)
            waits = index in state.fired or (shooter.in_reserve and state.first_round)
            if state.steps[index] and is_next and not waits:
                yield from self._fire(state, index)

    def _strike(self, state: _State, index: int) -> Iterator[_State]:
        """The text gives its firepower but not its dice, nor whether the block fires as well."""
        for ready in self._with_losses(state._replace(struck=state.struck | {index}), index):
            strength = ready.steps[index]
            for dice in {1, strength} if strength else ():
                for after in self._volley(ready, index, dice, strength):
                    yield after
                    yield after._replace(fired=after.fired | {index})

    def _fire(self, state: _State, index: int) -> Iterator[_State]:
        shooter = self._shooters[index]
        if shooter.quality != state.quality:
            state = state.at_quality(shooter.quality)
        may_be_hit = bool(state.fired or state.struck) or not state.first_round
        state = state._replace(fired=state.fired | {index})
        for ready in self._with_losses(state, index):
            strength = ready.steps[index]
            for dice in range(strength + 1) if may_be_hit and not self._hits_count else (strength,):
                yield from self._volley(ready, index, dice, shooter.firepower) if dice else (ready,)

    def _with_losses(self, state: _State, index: int) -> Iterator[_State]:
        """With each share of its side's damage that a block can have taken. It takes what no other can."""
        shooter, steps = self._shooters[index], state.steps
        damage, room = state.damage[shooter.attacking], steps[index] - shooter.left[0]
        least = max(0, damage.earlier - (self._room(state, shooter.attacking) - room))
        for lost in range(least, min(room, damage.total) + 1):
            reduced = state._replace(steps=(*steps[:index], steps[index] - lost, *steps[index + 1 :]))
            yield reduced.with_damage(shooter.attacking, damage.less(lost))

    def _volley(self, state: _State, index: int, number: int, firepower: int) -> Iterator[_State]:
        shooter, dice = self._shooters[index], self._dice
        if state.attacker_throws not in (None, shooter.attacking):
            return
        enemy, end = not shooter.attacking, state.used + number
        # Whether half a hit is kept for the next volley is not in the text.
        outcomes = {state.damage[enemy], state.damage[enemy]._replace(half=False)}
        for used in range(state.used + 1, min(end, len(dice.faces)) + 1):
            if shooter.side and dice.sides[used - 1] not in (None, shooter.side):
                return
            if self._hits_count and dice.faces[used - 1] <= firepower:
                outcomes = {after for damage in outcomes for after in self._hit(state, enemy, damage)}
            whose = None if used in dice.edges else shooter.attacking
            for damage in outcomes if used == end or whose is None else ():
                after = state.with_damage(enemy, damage)._replace(used=used, attacker_throws=whose)
                if used == end or self._is_wiped_out(after, enemy):  # nobody rolls on when the last enemy is gone
                    yield after

    def _hit(self, state: _State, attacking: bool, damage: _Damage) -> Iterator[_Damage]:
        targets = [target for _, target in self._forces[attacking]]
        if not damage.half and any(target.doubled for target in targets):
            yield damage._replace(half=True)
        if not damage.half and all(target.doubled for target in targets):
            return
        survivors = [target for target in targets if target.left[0]]
        if damage.total < self._room(state, attacking):
            yield _Damage(damage.earlier, damage.fresh + 1)
        elif len(survivors) < len(targets) and all(each.may_hold_fire or each.in_reserve for each in survivors):
            yield damage  # those that fought are gone, and the rest may be reserves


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
    latest_start: int | None = None  # its dice began before its first loss was taken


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
                endings[index, used] = set()
                for end in _endings(dice, contests[index], used, budget):
                    if end == len(dice.faces) and done | {index} >= fought:
                        return True
                    endings[index, used].add(end)
            following += [(end, done | {index}) for end in endings[index, used] if end > used or index in fought]
        fresh = sorted((each for each in following if each not in seen), key=lambda each: each[0])
        seen.update(fresh)
        waiting += fresh
    return False


def _endings(dice: Dice, contest: Contest, used: int, budget: Budget) -> Iterator[int]:
    if contest.latest_start is None or used <= contest.latest_start:
        for start in dice.edges.intersection(range(used, used + contest.spare_dice + 1)):
            for reading in contest.readings:
                yield from reading.endings(start, budget)
