"""Breaches of movement and overruns. Each is tried as the phase ends, and returns the hexes at fault if proved."""

from collections.abc import Callable
from typing import NamedTuple

from tests.generator import proofs
from tests.generator.board import other
from tests.generator.field import around, in_play, within
from tests.generator.routes import Front

CHEATS = {}


class MovingCheat(NamedTuple):
    plant: Callable
    phases: tuple
    needs_phases: bool
    habits: dict  # that its player must have
    expects: str  # the least severity of its finding


def cheat(phases=("Movement", "Exploitation"), needs_phases=True, habits=(), expects="illegal"):
    def register(function):
        CHEATS[function.__name__.replace("_", " ")] = MovingCheat(function, phases, needs_phases, dict(habits), expects)
        return function

    return register


def _go(moving, unit, ends, freeze=False):
    board = moving.board
    for spot in board.shuffled(sorted(ends)):
        if in_play(spot) and spot not in board.quiet and board.has_room(spot, [unit]):
            moving.go(unit, unit.allowance(), [spot])
            board.frozen |= {unit} if freeze else set()
            return [spot]
    return None


def idle(moving):
    return [unit for unit in moving.board.shuffled(moving.movers()) if not unit.spent]


def _beyond(moving, units, tempting):
    """Send one unit to a hex that is out of its reach, among those that `tempting(unit)` gives."""
    front = proofs.easiest_front(moving)
    for unit in units:
        ends = proofs.possible_ends(front, unit, moving.starts[unit], unit.allowance(strict=False))
        if found := _go(moving, unit, {spot for spot in tempting(unit) if front.is_open(spot)} - ends):
            return found + [target for target, group in moving.overruns.items() if unit in group]
    return None


@cheat()
def one_point_too_far(moving):
    front = proofs.easiest_front(moving)
    units = moving.board.shuffled(moving.movers())
    return _beyond(moving, units, lambda u: front.reach(u, {moving.starts[u]: 0}, u.allowance(strict=False) + 1))


@cheat()
def zoc_cost_unpaid(moving):
    front = proofs.easiest_front(moving)
    front.zoc = {}
    return _beyond(moving, idle(moving), lambda unit: front.reach(unit, {unit.spot: 0}, unit.allowance()))


@cheat()
def through_an_enemy(moving):
    front = proofs.easiest_front(moving)
    front.held = set()
    return _beyond(moving, idle(moving), lambda unit: front.reach(unit, {unit.spot: 0}, unit.allowance()))


@cheat()
def terrain_cost_unpaid(moving):
    return _beyond(moving, idle(moving), lambda unit: within(unit.spot, int(unit.allowance()) - 2))


@cheat()
def full_speed_out_of_supply(moving):
    front = proofs.easiest_front(moving)
    units = [unit for unit in idle(moving) if unit.unsupplied >= 2]
    return _beyond(moving, units, lambda unit: front.reach(unit, {unit.spot: 0}, unit.movement))


@cheat(["Movement"], needs_phases=False)
def too_far_for_a_whole_turn(moving):
    """It ends where no combat could have put it, and beyond its reach on a map with no enemy."""
    board, empty = moving.board, Front(moving.board.field, [])
    fighting = {spot for enemy in moving.enemies for spot in within(enemy.spot, 3)}
    for unit in idle(moving):
        if not unit.motorized:
            ends = proofs.possible_ends(empty, unit, unit.spot, unit.allowance())
            tempting = empty.reach(unit, {unit.spot: 0}, unit.allowance() + 2)
            if found := _go(moving, unit, tempting.keys() - ends - fighting, freeze=True):
                board.quiet |= {*found}
                return found
    return None


@cheat(needs_phases=False)
def into_the_sea(moving):
    board = moving.board
    for unit in idle(moving):
        if found := _go(moving, unit, [s for s in within(unit.spot, 2) if board.field[s] == "sea"], freeze=True):
            board.quiet |= within(found[0], 3)
            return found
    return None


@cheat()
def onto_an_enemy(moving):
    board = moving.board
    for unit in idle(moving):
        if found := _go(moving, unit, {*around(unit.spot)} & {*board.enemy_hexes()}, freeze=True):
            board.quiet |= within(found[0], 3)
            return found
    return None


@cheat()
def overstacked(moving):
    board, front = moving.board, moving.board.front()
    for unit in idle(moving):
        for spot, (cost, path) in front.reach(unit, {unit.spot: 0}, unit.allowance()).items():
            if not board.has_room(spot, [unit]):
                moving.go(unit, cost, path)
                return [spot]
    return None


@cheat(["Exploitation"])
def infantry_exploits(moving):
    """It ends away from every hex that was fought over, so this is no late advance or retreat."""
    front = moving.board.front()
    for unit in moving.board.shuffled(moving.board.free_units()):
        if not unit.motorized:
            ends = front.reach(unit, {unit.spot: 0}, unit.allowance()).keys() - within(unit.spot, 1)
            if found := _go(moving, unit, ends):
                return found
    return None


@cheat(["Movement"])
def enemy_moves_out_of_turn(moving):
    board = moving.board
    enemy = other(board.side)
    front = board.front(enemy)
    for unit in board.shuffled(board.of(enemy)):
        ends = front.reach(unit, {unit.spot: 0}, 3).keys() - within(unit.spot, 1) - moving.overruns.keys()
        board.log.catch_up()
        if found := _go(moving, unit, ends - {*moving.starts.values()}):
            return found
    return None


def _bad_overrun(moving, **liberties):
    target = moving.try_overrun(tries=6, **liberties)
    if not target or not all(moving.board.has_room(spot, []) for spot in around(target)):
        return None
    only_this = (proofs.no_overrun(moving, each) == (each == target) for each in reversed(moving.overruns))
    return [target] if proofs.every_move_is_in_reach(moving) and all(only_this) else None


@cheat()
def overrun_below_ten_to_one(moving):
    return _bad_overrun(moving, least=moving.random.choice((3, 6, 8)), most=10)


@cheat()
def overrun_without_the_points(moving):
    return _bad_overrun(moving, pays=False)


@cheat(["Movement"])
def overrun_by_too_many(moving):
    return _bad_overrun(moving, stacks=False)


@cheat()
def too_far_after_an_overrun(moving):
    if len(moving.overruns) != 1:
        return None
    ((target, group),) = moving.overruns.items()
    unit, front = group[0], moving.board.front()
    ends = front.reach(unit, {unit.spot: unit.spent}, unit.allowance() + 2)
    found = _go(moving, unit, [spot for spot in ends if ends[spot][0] > unit.allowance()])
    proved = found and proofs.every_move_is_in_reach(moving) and proofs.no_overrun(moving, target)
    return [target, *found] if proved else None


@cheat(["Movement"])
def two_overruns_on_the_same_points(moving):
    if len(moving.overruns) != 1:
        return None
    ((first, group),) = moving.overruns.items()
    group[0].spent = 0
    second = moving.try_overrun(tries=12, leader=group[0])
    if not second or not proofs.every_move_is_in_reach(moving) or group[0] not in moving.overruns[second]:
        return None
    each_alone = not proofs.no_overrun(moving, first) and not proofs.no_overrun(moving, second)
    return [first, second, group[0].spot] if each_alone and proofs.not_both_overruns(moving, first, second) else None
