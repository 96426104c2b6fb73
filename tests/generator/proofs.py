"""Brute force to show that a breach has no legal reading. Wherever it guesses, it guesses for the player."""

import math
from copy import copy

from tests.generator.counters import attack_from, defence_of
from tests.generator.field import around, column
from tests.generator.routes import Front, overrun_fee


def stacks(board, spot, units, enough=lambda group: False, chosen=()):
    """Every group of the units that may stand in a hex. Nothing is added to one that is enough."""
    for index, unit in enumerate(units):
        if board.fits(spot, group := [*chosen, unit]):
            yield from () if enough(group) else stacks(board, spot, units[index + 1 :], enough, group)
            yield group


def easiest_front(moving, standing=()):
    """The enemy with every overrun already made, but for those on the `standing` hexes."""
    enemies = [unit for unit in moving.enemies if unit.spot not in moving.overruns or unit.spot in standing]
    return Front(moving.board.field, enemies)


def possible_ends(front, unit, start, allowance):
    return {*front.reach(unit, {start: 0}, allowance), *filter(front.is_open, around(start))}


def every_move_is_in_reach(moving):
    front = easiest_front(moving)
    moved = [(unit, start) for unit, start in moving.starts.items() if unit.spot != start]
    return all(unit.spot in possible_ends(front, unit, start, unit.allowance()) for unit, start in moved)


def can_afford(moving, unit, plan):
    """Whether a unit can make some overruns in order, each (target, common hexes, ratio), and end where it did."""
    spent, limit = {moving.starts[unit]: 0}, unit.allowance(strict=False)
    for index, (target, commons, ratio) in enumerate(plan):
        standing = [each[0] for each in plan[index:]]
        reach, beyond = easiest_front(moving, standing).reach(unit, spent, limit), easiest_front(moving, standing[1:])
        fee = overrun_fee(unit, ratio)
        spent = {c: reach[c][0] + beyond.step(unit, c, target) + fee for c in commons if c in reach}
        spent[target] = min(spent.values(), default=math.inf)
    return unit.spot in easiest_front(moving).reach(unit, spent, limit)


def ways_to_overrun(moving, target):
    """Every common hex, ratio and group that could have made this overrun, were it the group's only one."""
    board, defence = moving.board, defence_of([unit for unit in moving.enemies if unit.spot == target])
    movers = [unit for unit in moving.starts if unit.motorized or not moving.exploitation]
    near = [unit for unit in movers if can_afford(moving, unit, [(target, around(target), 12)])]
    for common in around(target):
        for ratio in (12, 10):
            able = [unit for unit in near if can_afford(moving, unit, [(target, [common], ratio)])]

            def enough(group, common=common, ratio=ratio):
                return attack_from(board.field, common, target, group) >= ratio * defence

            for group in filter(enough, stacks(board, target, able, enough)) if enough(able) else ():
                yield common, ratio, group


def no_overrun(moving, target):
    return next(ways_to_overrun(moving, target), None) is None


def may_pass_for_an_overrun(moving, target):
    """Whether the loss of a hex that was not overrun could be read as an overrun."""
    supposed = copy(moving)
    supposed.overruns = {target: []} | moving.overruns
    return not no_overrun(supposed, target)


def not_both_overruns(moving, first, second):
    """Whichever groups made them, in whichever order, some unit of both lacks the MPs."""
    known = {}

    def affords(unit, *plan):
        if (unit, plan) not in known:
            known[unit, plan] = can_afford(moving, unit, plan)
        return known[unit, plan]

    later = list(ways_to_overrun(moving, second))
    for common, ratio, group in ways_to_overrun(moving, first):
        for next_common, next_ratio, next_group in later:
            plan = (first, (common,), ratio), (second, (next_common,), next_ratio)
            shared = [unit for unit in group if unit in next_group]
            if any(all(affords(unit, *order) for unit in shared) for order in (plan, plan[::-1])):
                return False
    return True


def best_odds(fighting, attack):
    """The highest column that units in the declared hexes reach, with no limit on their artillery."""
    board, strength = fighting.board, 0
    for spot in attack.origins:
        groups = stacks(board, attack.target, board.at(spot))
        strength += max(attack_from(board.field, spot, attack.target, group) for group in groups)
        strength += sum(unit.attack for unit in board.at(spot) if unit.artillery)
    return column(strength, defence_of([unit for unit in attack.defenders if unit not in fighting.retreated]))
