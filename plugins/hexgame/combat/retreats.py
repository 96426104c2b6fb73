"""One unit's retreat, held against every reading of what the files leave open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.verdict import LEGAL, Assume, Verdict
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.retreat_ways import (
    MOST_HEXES_ON,
    PRIORITY_NAMES,
    Flight,
    RetreatWays,
    best_of,
)
from vassal_umpire.plugins.hexgame.movement.journeys import AwaitingRemoval
from vassal_umpire.plugins.hexgame.movement.zones_of_control import EnemyZones, enemy_stacks
from vassal_umpire.plugins.hexgame.units import Unit

WRONG_HEX, UNPAID = "retreat-priority", "retreat-loss"
_FRIENDS = facts.setting("retreat.friends-cancel-zoc", "false")


@dataclass(frozen=True, eq=False)
class Retreat:
    flight: Flight
    misplaced: Sequence[Unit]  # attackers that stand elsewhere, in the hex that they really attacked from
    awaiting_removal: AwaitingRemoval

    @property
    def unit(self) -> Unit:
        return self.flight.fate.unit

    @cached_property
    def had_a_way_out(self) -> bool:
        """Whether it could have survived, on every reading."""
        return all(any(not ending.zocs for ending in ways.endings) for ways in self._readings)

    @property
    def must_cost_a_loss(self) -> bool:
        return not any(not ending.zocs for ways in self._readings for ending in ways.endings)

    @property
    def could_leave_a_remnant(self) -> bool:
        can_be_reduced = self.flight.phase.game.counters.can_be_reduced(self.unit)
        return can_be_reduced and all(any(ending.zocs <= 1 for ending in ways.endings) for ways in self._readings)

    @property
    def ends_in_zoc(self) -> bool:
        fate = self.flight.fate
        costs_a_loss = "zoc" in self.flight.phase.game.rules.retreat.avoid
        return costs_a_loss and fate.moved and any(fate.place and ways.zones.zoc(fate.place) for ways in self._readings)

    @cached_property
    def verdict(self) -> Verdict:
        """Its path ends where the unit stopped."""
        verdicts = [self._on_one_reading(ways) for ways in self._readings]
        breach = next((verdict for verdict in verdicts if verdict.rule), None)
        if breach is None:
            return LEGAL
        if not all(verdict.rule for verdict in verdicts):
            missing = self._what_it_turns_on(verdicts)
            return breach.doubted(*missing) if missing else LEGAL
        unsure = self.flight.phase.game.rules.retreat.unsure
        return breach.doubted(facts.players(unsure)) if unsure else breach

    def _on_one_reading(self, ways: RetreatWays) -> Verdict:
        """Where the phases are not marked, any of the unit's stops may have been the end of its retreat."""
        fate = self.flight.fate
        stops = [fate.place] if self.flight.phase.is_marked else [c.destination for c in fate.changes if c.is_move]
        verdicts = [self._of_stop(stop, ways) for stop in stops if stop]
        return verdicts[0] if verdicts and all(verdict.rule for verdict in verdicts) else LEGAL

    def _what_it_turns_on(self, verdicts: Sequence[Verdict]) -> tuple[Fact, ...]:
        """Nothing, if only the order of losses and retreat matters, or the retreat keeps the rule as recalled."""
        is_legal: dict[tuple[Assume, bool], bool] = {}
        for ways, verdict in zip(self._readings, verdicts, strict=True):
            key = (ways.zones.assume, ways.friends_cancel_zoc)
            is_legal[key] = is_legal.get(key, False) or not verdict.rule
        if all(is_legal.values()):
            return ()
        if all(is_legal[Assume.BEST, cancel] == is_legal[Assume.WORST, cancel] for _, cancel in is_legal):
            return () if is_legal[Assume.BEST, False] else (_FRIENDS,)
        return self._unknowns() or (facts.TURN,)

    def _of_stop(self, stop: Place, ways: RetreatWays) -> Verdict:
        unit, flight = self.unit, self.flight
        zocs = min((ending.zocs for ending in ways.endings if ending.place is stop), default=None)
        if zocs is None:
            problem, working = self._why_not(stop, ways)
            message = f"{unit} retreated from {unit.hex} to {stop}, {problem}."
            whose = ways.zones.whose([stop]) if "zoc" in flight.phase.game.rules.retreat.avoid else ()
            return Verdict(WRONG_HEX, message, (*working, *whose), path=(unit.hex, stop))
        losses = zocs + flight.already_reduced
        if not zocs or (losses == 1 and flight.fate.reduced):
            return LEGAL
        game = flight.phase.game
        survives = losses == 1 and game.counters.can_be_reduced(unit)
        penalty = f"turn to its {game.rules.steps.remnant}" if survives else "be eliminated"
        message = f"{unit} retreated into an enemy ZOC at {stop}, and must {penalty}."
        return Verdict(UNPAID, message, tuple(ways.zones.whose([stop])), path=(unit.hex, stop))

    def _why_not(self, stop: Place, ways: RetreatWays) -> tuple[str, tuple[str, ...]]:
        origin, hexes = self.unit.hex, self.flight.hexes
        if hexes > 1:
            ends = sorted({str(ending.place) for ending in ways.endings})
            working = f"It could have ended in {listing(ends, 12)}" if ends else "It had no way to go so far"
            if origin.distance(stop) != hexes:
                return f"which is {count(origin.distance(stop), 'hex', 'hexes')} away, and not {hexes}", (working,)
            return "by a way that is barred, or nearer to the enemy than it had to be", (working,)
        ranks = ways.first_steps()
        words = {place: f"{PRIORITY_NAMES[rank.priority]}{rank.why}" for place, rank in ranks.items()}
        if stop in best_of(ranks):
            problem = "and stopped there, though the hex is full and it must go on"
        elif stop in ranks:
            problem = f"which {words[stop]}, when {listing(best_of(ranks))} came first"
        else:
            problem = "which it may not enter" if stop in origin.neighbours else "further than it had to go"
        return problem, tuple(f"{place} {each}" for place, each in words.items())

    def _unknowns(self) -> tuple[Fact, ...]:
        phase = self.flight.phase
        hidden = [each for each in phase.unknowns(self._around, self.flight.since) if each.profile.kind == "concealed"]
        unmapped = [place for place in self.unit.hex.neighbours if phase.game.terrain.of(place) is None]
        return (*map(facts.counter, hidden), *map(facts.terrain, unmapped))

    @cached_property
    def _around(self) -> list[Place]:
        flight, origin = self.flight, self.unit.hex
        gone = origin.distance(flight.fate.place) if flight.fate.place else 1
        return origin.within(max(min(gone, flight.hexes + MOST_HEXES_ON), flight.hexes) + 2)

    @cached_property
    def _readings(self) -> list[RetreatWays]:
        phase = self.flight.phase
        stated = phase.case.settings["retreat.friends-cancel-zoc"]
        zocs_matter = "zoc" in phase.game.rules.retreat.avoid
        cancels = (False, True) if stated is None and zocs_matter else (bool(stated),)
        moments = self._enemy_before_and_after_his_losses()
        every_zones = [
            EnemyZones(phase, enemy_stacks(units, self.unit.side, assume), assume)
            for assume in Assume
            for units in moments
        ]
        return [RetreatWays(self.flight, zones, cancel) for zones in every_zones for cancel in cancels]

    def _enemy_before_and_after_his_losses(self) -> list[list[Unit]]:
        phase = self.flight.phase
        seen = (phase.with_status(unit) for place in self._around for unit in phase.pieces(place, self.flight.since))
        before = list({unit.id: unit for unit in (*seen, *self.misplaced)}.values())
        after = []
        for unit in before:
            later = phase.history.piece(unit.id, phase.end)
            if later and later.place and self.awaiting_removal.get(unit.id) is not unit.place:
                after.append(phase.with_status(later._replace(place=unit.place)))
        unchanged = [unit.profile for unit in before] == [unit.profile for unit in after]
        return [before] if unchanged else [before, after]
