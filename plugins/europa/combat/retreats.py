"""Where a unit may retreat, and what it loses on the way."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Fact, Finding, Place
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.combat.fates import Fate
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.movement.zones_of_control import Front, enemy_stacks
from vassal_umpire.plugins.europa.turns.phase import Phase

CITATION = "Rule 9F (Retreats)"
FREE, FULL, IN_ZOC = 1, 2, 3
_PRIORITY_NAMES = {FREE: "is free", FULL: "is full", IN_ZOC: "is in an enemy ZOC"}
_LONGEST = 4
_FRIENDS = facts.setting("retreat.friends-cancel-zoc", "false")


class Rank(NamedTuple):
    """Lower is better. A house rule may rank hexes within a priority."""

    priority: int
    within: int = 0
    why: str = ""


class Reading(NamedTuple):
    """One way to settle all that the files leave open."""

    front: Front
    friends_cancel: bool


class Retreat:
    """All units retreat at the same moment, so each sees the others where they end and the enemy before any advance."""

    def __init__(
        self, phase: Phase, fate: Fate, since: int, settled: int, already_reduced: bool, astray: Sequence[Unit]
    ) -> None:
        self.phase = phase
        self.fate = fate
        self.unit = fate.unit
        self._already_reduced = already_reduced  # by the result itself
        self._since = since  # when the combat was fought
        self._settled = settled  # when the last of its retreats was over
        self._astray = {unit.id: unit for unit in astray}  # attackers, in the hex that they really attacked from

    @cached_property
    def had_a_way_out(self) -> bool:
        """Whether it could have survived, on every reading."""
        return all(any(not zocs for _, zocs in self._endings(reading)) for reading in self._readings)

    @property
    def could_leave_a_cadre(self) -> bool:
        return self.phase.game.has_cadre(self.unit) and all(
            any(zocs <= 1 for _, zocs in self._endings(reading)) for reading in self._readings
        )

    @property
    def ends_in_zoc(self) -> bool:
        return self.fate.moved and any(self.fate.place in reading.front.zoc for reading in self._readings)

    def findings(self) -> Iterator[Finding]:
        fate = self.fate
        stops = [fate.place] if len(self.phase.parts) == 1 else [hop.destination for hop in fate.hops if hop.is_move]
        verdicts = [[self._judge(stop, reading) for stop in stops if stop] for reading in self._readings]
        faults = [each[0] for each in verdicts if each and all(each)]
        if faults and faults[0]:
            if len(faults) == len(verdicts):
                yield faults[0]
            elif missing := self._doubts(verdicts):
                yield faults[0]._replace(severity="doubtful", missing=missing)

    def _doubts(self, verdicts: list[list[Finding | None]]) -> tuple[Fact, ...]:
        """Nothing, if only the order of losses and retreat matters, or the retreat keeps the rule as recalled."""
        by_unknowns: dict[tuple[bool, bool], bool] = {}
        for reading, each in zip(self._readings, verdicts, strict=True):
            key = (reading.front.lenient, reading.friends_cancel)
            by_unknowns[key] = by_unknowns.get(key, False) or not all(each)
        if all(by_unknowns.values()):
            return ()
        if all(
            by_unknowns[True, cancel] == by_unknowns.get((False, cancel), by_unknowns[True, cancel])
            for _, cancel in by_unknowns
        ):
            return () if by_unknowns[True, False] else (_FRIENDS,)
        return self._unknowns or (facts.TURN,)

    def _judge(self, stop: Place, reading: Reading) -> Finding | None:
        unit, origin = self.unit, self.unit.hex
        crossed = [zocs for place, zocs in self._endings(reading) if place is stop]
        if not crossed:
            ranks = self._ranks(origin, reading, {origin}, self.fate.final or unit)
            best = [place for place, rank in ranks.items() if rank[:2] == min(ranks.values())[:2]]
            working = tuple(f"{place} {_PRIORITY_NAMES[rank.priority]}{rank.why}" for place, rank in ranks.items())
            if stop in best:
                problem = "and stopped there, though the hex is full and it must go on"
            elif stop in ranks:
                problem = (
                    f"which {_PRIORITY_NAMES[ranks[stop].priority]}{ranks[stop].why}, when {listing(best)} came first"
                )
            else:
                problem = "which it may not enter" if stop in origin.neighbours else "further than it had to go"
            return self._finding(
                "retreat-priority", f"{unit} retreated from {origin} to {stop}, {problem}.", stop, working
            )
        owed = min(crossed) + self._already_reduced
        has_cadre = self.phase.game.has_cadre(unit)
        if min(crossed) and not (owed == 1 and self.fate.flipped):
            penalty = "turn to its cadre" if has_cadre and owed == 1 else "be eliminated"
            return self._finding(
                "retreat-loss", f"{unit} retreated into an enemy ZOC at {stop}, and must {penalty}.", stop, ()
            )
        return None

    def _finding(self, rule: str, message: str, stop: Place, working: tuple[str, ...]) -> Finding:
        time = next(hop.time for hop in self.fate.hops if hop.destination is stop)
        unit, explains = self.unit, (("stacking-limit", stop), ("enemy-hex", stop))
        return Finding(
            rule,
            "illegal",
            message,
            stop,
            self.phase.step(time),
            (unit.name,),
            (unit.id,),
            CITATION,
            working,
            path=(unit.hex, stop),
            key=self.phase.key,
            explains=explains,
        )

    def _endings(self, reading: Reading) -> Iterator[tuple[Place, int]]:
        """Each hex where the retreat may end, with the number of ZOCs entered on the way."""
        may_overstack = "overstack" in self.phase.case.plugins
        final = self.fate.final or self.unit
        # A division that turns to its cadre in a ZOC takes a division's room until it gets there.
        starts = [final, self.unit] if self.fate.flipped and not self._already_reduced else [final]
        pending: list[tuple[tuple[Place, ...], int, Unit]] = [((self.unit.hex,), 0, unit) for unit in starts]
        while pending:
            trail, zocs, unit = pending.pop()
            ranks = self._ranks(trail[-1], reading, set(trail), unit)
            for place, rank in ranks.items():
                if rank[:2] == min(ranks.values())[:2]:
                    entered = zocs + (rank.priority == IN_ZOC)
                    now = final if entered else unit
                    stops = may_overstack or self._has_room(place, reading, now, self._settled)
                    if stops:
                        yield from [(place, entered)] * (now is final)
                    # A hex that others leave at the same moment may be counted as full, or as having room.
                    was_full = not (may_overstack or self._has_room(place, reading, now, self._since))
                    if (was_full or not stops) and len(trail) < _LONGEST:
                        pending.append(((*trail, place), entered, now))

    def _ranks(self, origin: Place, reading: Reading, passed: set[Place], unit: Unit) -> dict[Place, Rank]:
        phase, front = self.phase, reading.front
        tariff = phase.game.costs.tariff(unit.profile, phase.date, lenient=True)
        ranks = {}
        for place in origin.neighbours:
            # On the strict reading a hex of unknown terrain may be barred, unless the unit did go there.
            barred = not front.lenient and phase.game.terrain.of(place) is None and place is not self.fate.place
            if place in passed or place in front.occupied or barred or tariff.step(origin, place) == inf:
                continue
            in_zoc = place in front.zoc and not (reading.friends_cancel and self._friends(place, self._since))
            rank = Rank(IN_ZOC if in_zoc else FREE if self._has_room(place, reading, unit, self._settled) else FULL)
            ranks[place] = phase.case.decide(
                "europa_retreat_rank", rank, unit=unit, origin=origin, place=place, phase=phase
            )
        return ranks

    def _friends(self, place: Place, time: int) -> list[Unit]:
        return [
            each for each in self.phase.units(place, time) if each.side == self.unit.side and each.id != self.unit.id
        ]

    def _has_room(self, place: Place, reading: Reading, unit: Unit, time: int) -> bool:
        phase = self.phase
        stack = [*(each for each in self._friends(place, time) if not each.overstacked), unit]
        limits = phase.game.stacking.limits(place, stack, phase.others(place, time), phase.date)
        return limits.may_fit(stack) if reading.front.lenient or place is self.fate.place else not limits.broken(stack)

    @cached_property
    def _around(self) -> list[Place]:
        reach = self.unit.hex.distance(self.fate.place) if self.fate.place else 1
        return self.unit.hex.within(min(reach, _LONGEST) + 2)

    @cached_property
    def _unknowns(self) -> tuple[Fact, ...]:
        hidden = (
            piece for piece in self.phase.unknowns(self._around, self._since) if piece.profile.kind == "concealed"
        )
        unmapped = (place for place in self.unit.hex.neighbours if self.phase.game.terrain.of(place) is None)
        return (*map(facts.counter, hidden), *map(facts.terrain, unmapped))

    @cached_property
    def _readings(self) -> Sequence[Reading]:
        phase, history = self.phase, self.phase.history
        seen = (phase.with_status(unit) for place in self._around for unit in phase.pieces(place, self._since))
        before = list(({unit.id: unit for unit in seen} | self._astray).values())
        # The enemy's own losses may be taken before the retreat or after it.
        survivors = [
            phase.with_status(after._replace(place=unit.place))
            for unit in before
            if (after := history.unit(unit.id, phase.end))
            and after.place
            and phase.ousted.get(unit.id) is not unit.place
        ]
        stated = phase.case.settings["retreat.friends-cancel-zoc"]
        orders = (
            [before]
            if [unit.profile for unit in before] == [unit.profile for unit in survivors]
            else [before, survivors]
        )
        fronts = [
            Front(phase, enemy_stacks(units, self.unit.side, lenient), lenient)
            for lenient, units in product((True, False), orders)
        ]
        return [Reading(*each) for each in product(fronts, (False, True) if stated is None else (stated,))]
