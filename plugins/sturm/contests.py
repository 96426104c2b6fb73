"""A battle on the terms of the text: who fires with what, who is doubled, and who may stand by."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Place
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.bouts import Battle, Bout, Fighter, are_opposed
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.crossings import crossings
from vassal_umpire.plugins.sturm.firepower import firepower
from vassal_umpire.plugins.sturm.journeys import journeys
from vassal_umpire.plugins.sturm.units import Unit
from vassal_umpire.plugins.sturm.vocabulary import SIDES
from vassal_umpire.plugins.sturm.volleys import Budget, Contest, Dice, Firefight, Shooter, Skirmish, can_explain

_MOST_READINGS = 40_000


class Terms(NamedTuple):
    """The rules in force. Finding the one to waive tells which was broken."""

    strikes_spent: Collection[str] = ()  # by these shock blocks
    security_waits: bool = True
    in_order: bool = True
    hits_count: bool = True
    all_fire: bool = True  # no round is left unfinished
    die_by_die: bool = True
    owing: Collection[str] = ()  # blocks that may yet take more losses


class Contests:
    """The battles of one bout."""

    def __init__(self, case: Case, bout: Bout) -> None:
        campaign = case.shared(Campaign)
        self._board = campaign.board
        self._engaged = case.settings["sturm.engaged"]
        self._bout = bout
        self._phase = bout.throws[0].phase
        self._dice = _dice(bout)
        so_far = campaign.phases[: campaign.phases.index(self._phase) + 1]
        turn = [phase for phase in so_far if phase.shares_player_turn(self._phase)]
        self._assaulting = {
            each.move.unit.id for phase in turn for each in case.shared(journeys)[phase] if each.assault
        }
        self._crossed = {id for phase in turn for id in case.shared(crossings)[phase]}
        self.battles = [battle for battle in map(self._joined, bout.battles) if _may_have_been_fought(battle)]

    def hold(self, terms: Terms) -> bool:
        contests = [self._contest(battle, terms) for battle in self.battles]
        if self._bout.off_map:
            contests.append(Contest([Skirmish(self._dice, 0)], was_fought=False))
        return can_explain(self._dice, contests, Budget(_MOST_READINGS))

    def is_exact(self, battle: Battle) -> bool:
        """Whether enough is known to follow a battle die by die. The text does not say how an assault is fought."""
        units = [fighter.unit for fighter in battle.fighters]
        if self._board[battle.place].terrain is None:
            return False
        if not all(unit.block and unit.block.quality and unit.block.steps for unit in units):
            return False
        if self._assaulting.intersection(unit.id for unit in units):
            return False
        return len({unit.side for unit in units}) == 2 and any(unit.opposes(units[0]) for unit in units)

    def _joined(self, battle: Battle) -> Battle:
        """Without the hidden reserves of a side that has shown the blocks that fight."""
        showing = (
            {fighter.unit.side for fighter in battle.fighters if fighter.shown}
            if self._engaged == "revealed"
            else set()
        )
        return Battle(battle.place, [each for each in battle.fighters if each.shown or each.unit.side not in showing])

    def _contest(self, battle: Battle, terms: Terms) -> Contest:
        readings: list[Firefight | Skirmish] = []
        for attacker in self._attackers(battle):
            if terms.die_by_die and self.is_exact(battle):
                shooters = [self._shooter(battle, fighter, attacker, terms) for fighter in battle.fighters]
                readings.append(Firefight(shooters, self._dice, terms.in_order, terms.hits_count, terms.all_fire))
            else:
                readings.append(self._skirmish(battle, attacker, terms))
        was_fought = any(fighter.surely_lost for fighter in battle.fighters)
        repulses = sum(fighter.unit.id in self._crossed for fighter in battle.fighters)
        return Contest(readings, was_fought, repulses, self._latest_start(battle))

    def _latest_start(self, battle: Battle) -> int | None:
        times = [fighter.first_loss for fighter in battle.fighters if fighter.surely_lost and fighter.first_loss]
        if not times:
            return None
        return sum(len(throw.roll.dice) for throw in self._bout.throws if throw.time <= min(times))

    def _attackers(self, battle: Battle) -> list[str | None]:
        """The side whose turn it is, else either."""
        sides = list(dict.fromkeys(fighter.unit.side for fighter in battle.fighters))
        return [self._phase.side] if self._phase.side and self._phase.side in sides else sides

    def _shooter(self, battle: Battle, fighter: Fighter, attacker: str | None, terms: Terms) -> Shooter:
        unit, block = fighter.unit, fighter.unit.block
        assert block and block.quality and block.steps
        attacking = unit.side == attacker
        return Shooter(
            attacking=attacking,
            side=unit.side,
            quality=block.quality,
            firepower=firepower(block, self._board[battle.place].terrain) or 0,
            steps=block.steps,
            left=range(fighter.left.stop) if unit.id in terms.owing else fighter.left,
            doubled=not attacking and self.is_doubled(battle.place, unit),
            may_hold_fire=fighter.withdrew or unit.id in self._crossed or self._may_have_reserves(battle, unit),
            in_reserve=attacking and block.type == "security" and terms.security_waits,
            may_strike=attacking and block.type == "shock" and unit.id not in terms.strikes_spent,
        )

    def _may_have_reserves(self, battle: Battle, unit: Unit) -> bool:
        friends = sum(fighter.unit.side == unit.side for fighter in battle.fighters)
        if self._engaged is None:
            return friends > 1
        # Losses may bring a side over its limit.
        limit = charts.TERRAIN[self._board[battle.place].terrain or "clear"].engagement
        survivors = [each for each in battle.fighters if each.unit.side != unit.side and each.left[0]]
        return friends > limit * max(len(survivors), 1)

    def is_doubled(self, place: Place, defender: Unit) -> bool:
        terrain = self._board[place].terrain
        if terrain == "fortress":
            return defender.nation == self._board.nation(place)
        return terrain in charts.TERRAIN and charts.TERRAIN[terrain].double_defence

    def _skirmish(self, battle: Battle, attacker: str | None, terms: Terms) -> Skirmish:
        def hits_taken(fighter: Fighter) -> int:
            unit = fighter.unit
            doubled = attacker and unit.side not in (None, attacker) and self.is_doubled(battle.place, unit)
            return fighter.surely_lost * (2 if doubled else 1) if unit.block else 0

        needed = sum(map(hits_taken, battle.fighters)) if terms.hits_count else 0
        blocks = [fighter.unit.block for fighter in battle.fighters if fighter.unit.block]
        is_plain = not self._assaulting.intersection(fighter.unit.id for fighter in battle.fighters)
        if len(blocks) < len(battle.fighters) or not is_plain:
            return Skirmish(self._dice, needed)
        losers = [fighter.unit for fighter in battle.fighters if fighter.surely_lost]
        firers = [each.unit for each in battle.fighters if any(each.unit.may_oppose(loser) for loser in losers)]
        best = max((self._best_firepower(battle.place, unit) for unit in firers), default=charts.DIE_SIDES)
        return Skirmish(self._dice, needed, best, _largest_throw(battle.fighters))

    def _best_firepower(self, place: Place, unit: Unit) -> int:
        terrain = self._board[place].terrain
        if unit.block is None or unit.block.firepower is None:
            return charts.DIE_SIDES
        best = max(firepower(unit.block, each) or 0 for each in ([terrain] if terrain else charts.TERRAIN))
        return max(best, unit.block.steps or charts.MOST_STEPS) if unit.block.type == "shock" else best


def _may_have_been_fought(battle: Battle) -> bool:
    units = [fighter.unit for fighter in battle.fighters]
    is_joined = any(fighter.shown or fighter.surely_lost for fighter in battle.fighters)
    return is_joined and are_opposed(units)


def _largest_throw(fighters: Sequence[Fighter]) -> int:
    """All the dice of one side."""
    return max(
        sum(other.steps or charts.MOST_STEPS for other in fighters if not other.unit.opposes(fighter.unit))
        for fighter in fighters
    )


def _dice(bout: Bout) -> Dice:
    """By e-mail one player rolls for both sides, so a name says whose dice they are only if both sides rolled."""
    sides = [SIDES.first(throw.roll.player) for throw in bout.throws]
    if len(set(sides) - {None}) < 2:
        sides = [None] * len(sides)
    faces = [throw.faces for throw in bout.throws]
    return Dice(faces, sides, [throw.may_be_stray for throw in bout.throws])
