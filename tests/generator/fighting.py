"""A combat phase: attacks, losses, retreats and advances. A cheat overrides one of these methods."""

from dataclasses import dataclass

from tests.generator.board import other
from tests.generator.counters import attack_from, defence_of, die_modifier, neutrals_are_unclear, too_many_guns
from tests.generator.field import around, column, result, within


@dataclass
class Attack:
    target: tuple
    origins: dict  # the attackers in each hex
    defenders: list  # with those that retreated into the hex
    odds: int
    modifier: int
    die: int

    @property
    def attackers(self):
        return [unit for units in self.origins.values() for unit in units]

    @property
    def result(self):
        return result(self.odds, self.die + self.modifier)


class Fighting:
    def __init__(self, board):
        self.board, self.random, self.log = board, board.random, board.log
        self.attacks, self.retreated = [], set()
        self.owed = []  # defenders whose retreat is left to their own turn
        self.ways_out = {}  # by name, the hexes that were as good as the one a unit retreated to

    def play(self):
        for target in self.board.shuffled(self.board.enemy_hexes()):
            spared = self.board.quiet | {attack.target for attack in self.attacks}
            if not self.owed and target not in spared and (attack := self.plan(target)):
                self.fight(attack)

    def ready(self, spot):
        used = [unit for attack in self.attacks for unit in attack.attackers]
        return [unit for unit in self.board.free_units() if unit.spot == spot and unit not in used]

    def plan(self, target):
        origins = {}
        for spot in around(target):
            units = []
            for unit in sorted(self.ready(spot), key=lambda unit: unit.artillery):
                wanted = self.random.random() < 0.9 and not too_many_guns([*units, unit])
                if wanted and self.board.fits(target, [*units, unit]):
                    units.append(unit)
            if units and self.random.random() < 0.9:
                origins[spot] = units
        attack = self.work_out(target, origins)
        return attack if attack and (attack.odds > 2 or self.random.random() < 0.3) else None

    def work_out(self, target, origins):
        field, defenders = self.board.field, self.board.at(target)
        fresh = [unit for unit in defenders if unit not in self.retreated]
        if not origins or not fresh:
            return None
        strength = sum(attack_from(field, spot, target, units) for spot, units in origins.items())
        attack = Attack(target, origins, defenders, column(strength, defence_of(fresh)), 0, self.random.randint(1, 6))
        attack.modifier = die_modifier(field[target], attack.attackers, fresh)
        # The texts do not say whether units that have just retreated count towards losses.
        unclear = fresh != defenders and attack.result in ("EX", "HX", "DH")
        if self.board.habits.settled and any(map(neutrals_are_unclear, (attack.attackers, fresh))):
            return None
        return None if attack.odds < 0 or unclear else attack

    def fight(self, attack):
        self.attacks.append(attack)
        self.declare(attack)
        self.board.tally.append(f"attack with {attack.result}")
        self.carry_out(attack, attack.result)
        if not self.board.at(attack.target):
            self.advance(attack)

    def declare(self, attack):
        self.log.attack(attack)

    def carry_out(self, attack, outcome):
        sides = {"A": attack.attackers, "D": attack.defenders}
        printed = {side: sum(map(self.printed, units)) for side, units in sides.items()}
        if outcome == "AS":
            return
        if outcome in ("EX", "HX"):
            loser, winner = "AD" if printed["A"] < printed["D"] else "DA"
            self.lose(sides[loser], printed[loser])
            self.pay(sides[winner], printed[loser] / (2 if outcome == "HX" else 1))
        else:
            loser = outcome[0]
            self.lose(sides[loser], printed[loser] * {"E": 1, "H": 0.5, "R": 0}[outcome[1]])
        survivors = [unit for unit in sides[loser] if unit in self.board.units]
        handover = self.board.habits.handover if loser == "D" and survivors else "none"
        if handover in ("next turn", "unsent") and len(self.attacks) > 1:
            self.owed = survivors
            self.board.quiet |= within(attack.target, 3)
            self.board.tally.append("retreat left to the next turn")
        elif handover == "retreats":
            self.log.add("next_file")
            self.retreat(survivors)
            self.log.add("next_file")
        else:
            self.retreat(survivors)

    def printed(self, unit):
        return unit.attack if unit.side == self.board.side else unit.defence

    def pay(self, units, points):
        self.lose(units, points)

    def lose(self, units, points):
        """Any units that pay enough, with none to spare."""
        losses = self.board.shuffled(units)
        for unit in list(losses):
            if sum(map(self.printed, losses)) - self.printed(unit) >= points:
                losses.remove(unit)
        for unit in losses:
            self.hit(unit)

    def hit(self, unit):
        if unit.cadre:
            unit.flip()
            self.log.add("flip", unit.name)
            self.board.tally.append("cadre")
        else:
            self.destroy(unit)

    def destroy(self, unit):
        self.board.units.remove(unit)
        self.board.fallen.append(unit)
        self.log.bury([unit])

    def choices(self, unit, been):
        """The open hexes around a unit, by priority: 0 is free, 1 full, and 2 or, if also full, 3 in a ZOC."""
        front = self.board.front(unit.side)
        spots = [spot for spot in self.board.shuffled(around(unit.spot)) if front.is_open(spot) and spot not in been]
        return {spot: 2 * (spot in front.zoc) + (not self.board.has_room(spot, [unit])) for spot in spots}

    def retreat(self, units):
        for unit in self.board.shuffled(units):
            self.retreated.add(unit)
            self._fall_back(unit)

    def _fall_back(self, unit):
        been, flips = [unit.spot], False
        while True:
            choices = self.choices(unit, been)
            spot = min(choices, key=choices.get, default=None)
            self.ways_out[unit.name] = {each for each in choices if choices[each] == choices[spot]}
            if spot is None or (choices[spot] >= 2 and not unit.cadre):
                self.board.tally.append("retreat that kills")
                self.destroy(unit)
                return
            if choices[spot] >= 2:
                unit.flip()
                flips = True
            unit.spot = spot
            been.append(spot)
            if self.board.has_room(spot, [unit]):
                break
        flips_first = flips and self.random.random() < 0.5
        self.log.calls += [("flip", unit.name)] * flips_first
        for spot in been[1:] if self.board.habits.drags == "hexes" else been[-1:]:
            self.log.drag([unit], spot)
        self.log.calls += [("flip", unit.name)] * (flips and not flips_first)
        self.board.tally += ["retreat", *["retreat into a ZOC"] * flips, *["retreat past a full hex"] * (len(been) > 2)]

    def able_to_advance(self, attack):
        return [u for u in attack.attackers if u in self.board.free_units() and u not in self.retreated]

    def advance(self, attack):
        for unit in self.able_to_advance(attack):
            if self.random.random() < 0.5 and self.board.has_room(attack.target, [unit]):
                self.shift(unit, attack.target)
                self.board.tally.append("advance")

    def shift(self, unit, spot):
        unit.spot = spot
        self.log.drag([unit], spot)

    def hand_over(self):
        """End the turn, and let the opponent make the retreat that he owes."""
        enemy = other(self.board.side)
        self.log.phase("Initial", enemy)
        if self.owed and self.board.habits.handover == "next turn":
            self.log.add("next_file")
            self.retreat(self.owed)
            self.log.phase("Movement", enemy)
