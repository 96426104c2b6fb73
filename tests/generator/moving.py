"""A movement or exploitation phase, played hex by hex. Every hex is legally stacked between two actions."""

from tests.generator.board import other
from tests.generator.counters import attack_from, defence_of, too_many_guns
from tests.generator.field import around, in_play
from tests.generator.routes import overrun_fee


class Moving:
    def __init__(self, board, exploitation):
        self.board, self.random, self.exploitation = board, board.random, exploitation
        self.starts = {unit: unit.spot for unit in board.of(board.side)}
        self.enemies = board.of(other(board.side))  # as the phase began
        self.overruns = {}  # who took part, by the victim's hex
        for unit in self.starts:
            unit.spent = 0

    def movers(self):
        return [unit for unit in self.board.free_units() if unit.motorized or not self.exploitation]

    def play(self):
        board = self.board
        for turn in range(len(self.movers())):
            if self.random.random() < (0.7 if turn < 6 else 0.1):
                self.try_overrun()
            else:
                self.march(self.random.choice(self.movers()))
            if board.habits.handover == "mid-phase" and self.random.random() < 0.05:
                board.log.catch_up()
                board.log.add("next_file")

    def march(self, unit):
        """Part or all of a move: to the enemy, as far as the MPs go, or just wandering."""
        board, front = self.board, self.board.front()
        reach = front.reach(unit, {unit.spot: unit.spent}, unit.allowance())
        if not unit.spent:  # one hex is always allowed
            reach = {spot: (unit.allowance(), (spot,)) for spot in around(unit.spot) if front.is_open(spot)} | reach
        ends = [spot for spot in board.shuffled(reach) if in_play(spot) and not board.quiet & {*reach[spot][1]}]
        aim = self.random.random()
        if aim < 0.55:
            ends.sort(key=lambda spot: front.held.isdisjoint(around(spot)))
        elif aim < 0.85:
            ends.sort(key=lambda spot: -reach[spot][0])
        if end := next((spot for spot in ends if board.has_room(spot, [unit])), None):
            self.go(unit, *reach[end])

    def go(self, unit, spent, path):
        if path:
            unit.spent, unit.spot = spent, path[-1]
            self.board.log.walk([unit], path)
            self.board.tally.append("exploitation move" if self.exploitation else "move")

    def try_overrun(self, least=10, most=float("inf"), pays=True, stacks=True, tries=3, leader=None):
        """Make an overrun if one is found, and return its hex. Only the defaults make it a legal one."""
        board, front = self.board, self.board.front()
        reach = {}
        targets = [spot for spot in board.shuffled(board.enemy_hexes()) if defence_of(board.at(spot)) <= 5]
        if not stacks:  # only a defender that a legal stack may be too weak for
            targets = [
                spot for spot in targets if defence_of(board.at(spot)) >= (2 if board.field[spot] == "mountain" else 3)
            ]
        for target in targets[:tries]:
            beyond, defence = board.front(without=target), defence_of(board.at(target))
            for common in board.shuffled(around(target)):
                group = []
                for unit in sorted(self.movers(), key=lambda u: (u != leader, -u.attack * self.random.uniform(0.3, 1))):
                    if leader not in (None, unit, *group):
                        break
                    if unit not in reach:
                        reach[unit] = front.reach(unit, {unit.spot: unit.spent}, unit.allowance() - 2 * pays)
                    if common not in reach[unit] or common in board.quiet or too_many_guns([*group, unit]):
                        continue
                    if stacks and not board.fits(target, [*group, unit]):
                        continue
                    ratio = attack_from(board.field, common, target, [*group, unit]) / defence
                    entry = {u: reach[u][common][0] + beyond.step(u, common, target) for u in (*group, unit)}
                    able = [u for u in entry if entry[u] + overrun_fee(u, ratio) <= u.allowance()]
                    if pays and entry[unit] + overrun_fee(unit, 12) > unit.allowance():
                        continue
                    group.append(unit)
                    if least <= ratio < most and (len(able) == len(group), board.fits(target, group)) == (pays, stacks):
                        for each in group:
                            self.go(each, *reach[each][common])
                            each.spent = entry[each] + overrun_fee(each, ratio)
                        self._overrun(group, common, target, must_advance=least < 10 or not pays or not stacks)
                        return target
        return None

    def _overrun(self, group, common, target, must_advance):
        board = self.board
        victims = board.at(target)
        board.units = [unit for unit in board.units if unit not in victims]
        advancing = []
        for unit in group:
            if (must_advance or self.random.random() < 0.7 or not board.fits(common, board.at(common))) and (
                board.has_room(target, [unit])
            ):
                unit.spot = target
                advancing.append(unit)
        board.log.overrun(victims, advancing, target)
        shared = any(unit in earlier for earlier in self.overruns.values() for unit in group)
        board.tally += ["overrun", *["overrun by a unit that made another"] * shared]
        self.overruns[target] = group
