"""Breaches of combat and retreats. Each class cheats once, where it can show that no reading excuses it."""

import re
from dataclasses import replace

from tests.generator import proofs
from tests.generator.counters import defence_of
from tests.generator.field import CHART, COLUMNS, around, column, within
from tests.generator.fighting import Fighting

CHEATS = {}


class Cheat(Fighting):
    planted = None  # the hexes at fault
    expects = "illegal"

    def __init_subclass__(cls):
        CHEATS[re.sub(r"(?<=.)([A-Z])", r" \1", cls.__name__).lower()] = cls

    def play(self):
        self.began = {(unit.spot, unit.side) for unit in self.board.units}
        super().play()

    def plant(self, *spots, settle=True):
        """Unless `settle` is off, nothing more happens nearby, so that no later step can pass for amends."""
        attack = self.attacks[-1]
        self.planted = [attack.target, *attack.origins, *spots]
        if settle:
            self.board.quiet |= within(attack.target, 3)

    def fight(self, attack):
        if self.planted or not self.misdeclare(attack):
            super().fight(attack)
        else:
            self.planted = [attack.target, *attack.origins]
            super().fight(attack)

    def carry_out(self, attack, outcome):
        if self.planted or not self.misapply(attack, outcome):
            super().carry_out(attack, outcome)

    def retreat(self, units):
        plain = units and not self.planted and not self.owed and self.attacks[-1].result in ("DR", "AR")
        culprit = plain and next((unit for unit in units if self.misretreat(unit, units)), None)
        super().retreat([unit for unit in units if unit is not culprit])

    def advance(self, attack):
        if self.planted or not self.misadvance(attack):
            super().advance(attack)

    def misdeclare(self, attack):
        return False

    def misapply(self, attack, outcome):
        return False

    def misretreat(self, unit, units):
        return False

    def misadvance(self, attack):
        return False

    def may_be_repulsed(self, unit):
        """Whether a move could pass for the retreat from an attack that was never declared."""
        held = {spot for spot, side in self.began if side != unit.side}
        return bool(held & {*around(unit.spot)} - {attack.target for attack in self.attacks})

    def has_way_out(self, unit, units):
        """A hex in no ZOC that would hold all who retreat."""
        return any(rank == 0 and self.board.has_room(spot, units) for spot, rank in self.choices(unit, ()).items())


class OddsOverstated(Cheat):
    def misdeclare(self, attack):
        odds = proofs.best_odds(self, attack) + 1
        if odds == len(COLUMNS) or self.retreated & {*attack.defenders}:
            return False
        attack.odds = odds
        return True


class ModifierOverstated(Cheat):
    def misdeclare(self, attack):
        present = [unit for spot in around(attack.target) for unit in self.board.at(spot)]
        if any(unit.motorized for unit in present) or self.retreated & {*attack.defenders}:
            return False
        attack.modifier = CHART[self.board.field[attack.target]][3] + 2 or 1
        return True


class TooManyAttackAMountain(Cheat):
    def plan(self, target):
        origins = {spot: self.ready(spot) for spot in around(target) if self.ready(spot)}
        attack = not self.planted and self.work_out(target, origins)
        return attack if attack and self.misdeclare(attack) else super().plan(target)

    def misdeclare(self, attack):
        return attack.odds > proofs.best_odds(self, attack)


class UnitAttacksTwice(Cheat):
    """It began the phase alone in its hex, and the first attack falls short of its odds without it."""

    def fight(self, attack):
        needed = [spot for spot in attack.origins if spot in self.alone and self._is_needed(attack, spot)]
        super().fight(attack)
        fought = {each.target for each in self.attacks}
        for spot in needed:
            for target in sorted({*around(spot)} & {*self.board.enemy_hexes()} - fought):
                unhurt = [unit for unit in self.board.at(spot) if unit.front == unit.face]
                second = unhurt == attack.origins[spot] and self.work_out(target, {spot: unhurt})
                if second and not self.planted and not self.owed:
                    self.planted = [target, spot, attack.target]
                    super().fight(second)

    def play(self):
        self.alone = {unit.spot for unit in self.board.units if len(self.board.at(unit.spot)) == 1}
        super().play()

    def _is_needed(self, attack, spot):
        others = {each: units for each, units in attack.origins.items() if each != spot}
        return not others or (
            len(others) == 1
            and {*others} <= self.alone
            and proofs.best_odds(self, replace(attack, origins=others)) < attack.odds
        )


class HexAttackedTwice(Cheat):
    def fight(self, attack):
        if self.planted or len(attack.origins) < 2:
            return super().fight(attack)
        head, *rest = attack.origins.items()
        first, second = self.work_out(attack.target, dict([head])), self.work_out(attack.target, dict(rest))
        if not first or not second or first.result != "AS":
            return super().fight(attack)
        self.planted = [attack.target, *attack.origins]
        super().fight(first)
        return super().fight(second)


class DefenderKilledOnARetreat(Cheat):
    def misapply(self, attack, outcome):
        if outcome == "DR" and self.has_way_out(attack.defenders[0], attack.defenders):
            self.plant(settle=False)
            for unit in attack.defenders:
                self.destroy(unit)
        return self.planted


class CadreDenied(Cheat):
    def misapply(self, attack, outcome):
        units = attack.defenders
        if outcome == "DE" and any(unit.cadre for unit in units) and self.has_way_out(units[0], units):
            self.plant(settle=False)
            for unit in units:
                self.destroy(unit)
        return self.planted


class DefenderHitOnAStop(Cheat):
    def misapply(self, attack, outcome):
        if outcome == "AS":
            self.plant()
            self.hit(attack.defenders[0])
        return self.planted


class AttackerStands(Cheat):
    def misapply(self, attack, outcome):
        if outcome in ("AR", "AH", "AE"):
            self.plant()
        return self.planted


class AttackerOnlyRetreats(Cheat):
    def misapply(self, attack, outcome):
        if outcome in ("AH", "AE") and all(self.has_way_out(unit, attack.attackers) for unit in attack.attackers):
            self.plant()
            self.retreat(attack.attackers)
        return self.planted


class DestroyedDefenderRetreats(Cheat):
    """The turn goes on over the hex, so this is no loss left to its owner: DE leaves him no choice."""

    def misapply(self, attack, outcome):
        if outcome == "DE" and self.has_way_out(attack.defenders[0], attack.defenders):
            self.plant()
            self.retreat(attack.defenders)
            self.planted += [unit.spot for unit in attack.defenders]
        return self.planted


class ExchangeUnderpaid(Cheat):
    def fight(self, attack):
        self.defence = defence_of(attack.defenders)
        super().fight(attack)

    def pay(self, units, points):
        least = min(units, key=self.printed)
        if self.planted or least.side != self.board.side:
            return super().pay(units, points)
        self.plant()
        if least.attack < points and column(least.attack, self.defence) < self.attacks[-1].odds:
            self.hit(least)
        return None


class RetreatIntoZocNeedlessly(Cheat):
    def misretreat(self, unit, units):
        spots = [spot for spot, rank in self.choices(unit, ()).items() if rank == 2 and not self.board.at(spot)]
        if len(units) == 1 and spots and unit.cadre and self.has_way_out(unit, units):
            self.plant(spots[0])
            self.shift(unit, spots[0])
            self.hit(unit)
        return self.planted


class RetreatThroughZocUnpaid(Cheat):
    def misretreat(self, unit, units):
        choices = self.choices(unit, ())
        if choices and all(rank == 2 and not self.board.at(spot) for spot, rank in choices.items()):
            self.plant(min(choices))
            self.shift(unit, min(choices))
        return self.planted


class RetreatTooFar(Cheat):
    def misretreat(self, unit, units):
        front, near = self.board.front(unit.side), {s for each in units for s in within(each.spot, 1)}
        spots = [s for s in sorted(within(unit.spot, 2) - near) if front.is_open(s) and not self.board.at(s)]
        spots = [spot for spot in spots if spot not in front.zoc]
        if spots and self.has_way_out(unit, units):
            self.plant(spots[0])
            self.shift(unit, spots[0])
        return self.planted


class RetreatStopsInAFullHex(Cheat):
    def misretreat(self, unit, units):
        if spots := [spot for spot, rank in self.choices(unit, ()).items() if rank == 1 and len(units) == 1]:
            self.plant(spots[0])
            self.shift(unit, spots[0])
        return self.planted


class AdvanceByABystander(Cheat):
    def misadvance(self, attack):
        ring = within(attack.target, 2) - within(attack.target, 1)
        near = [unit for spot in sorted(ring) for unit in self.ready(spot)]
        if units := [unit for unit in near if not unit.motorized and not self.may_be_repulsed(unit)]:
            self.plant()
            self.shift(units[0], attack.target)
        return self.planted


class AdvanceOfTwoHexes(Cheat):
    def misadvance(self, attack):
        front = self.board.front()
        for unit in self.able_to_advance(attack):
            spots = [s for s in around(attack.target) if front.is_open(s) and s not in within(unit.spot, 1)]
            if (
                not (self.planted or unit.motorized or self.may_be_repulsed(unit))
                and spots
                and not self.board.at(spots[0])
            ):
                self.plant(spots[0])
                self.shift(unit, spots[0])
        return self.planted


class AdvanceOverstacks(Cheat):
    def misadvance(self, attack):
        units = self.able_to_advance(attack)
        if not self.board.fits(attack.target, units):
            self.plant()
            for unit in units:
                self.shift(unit, attack.target)
        return self.planted
