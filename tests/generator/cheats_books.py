"""Cheats that break no rule of movement or combat outright: they change the pieces, the tracker or the dice."""

from tests.generator import proofs
from tests.generator.board import other
from tests.generator.cheats_fighting import Cheat
from tests.generator.cheats_moving import cheat, idle
from tests.generator.counters import MIX
from tests.generator.field import ROWS, around, in_play, label, result, within
from tests.generator.log import BOX, DATE, NEXT_DATE
from tests.generator.routes import Front

REAR = (29, 38)  # out of everyone's reach


def _out_of_harms_way(moving):
    """Enemy units that nobody has stood beside, and that nobody can have overrun."""
    board = moving.board
    ours = {*moving.starts.values(), *(unit.spot for unit in board.of(board.side))}
    for spot in board.shuffled(board.enemy_hexes()):
        if ours.isdisjoint(around(spot)) and not proofs.may_pass_for_an_overrun(moving, spot):
            yield from board.at(spot)


@cheat(["Movement"], expects="doubtful")  # the players may have agreed on it, here and below
def enemy_deleted(moving):
    board = moving.board
    for unit in _out_of_harms_way(moving):
        board.units.remove(unit)
        board.log.bury([unit])
        board.quiet |= within(unit.spot, 3)
        return [unit.spot]
    return None


@cheat(["Movement"], expects="doubtful")
def enemy_turned_to_its_cadre(moving):
    board = moving.board
    for unit in _out_of_harms_way(moving):
        if unit.cadre:
            unit.flip()
            board.log.add("flip", unit.name)
            board.quiet |= within(unit.spot, 3)
            return [unit.spot]
    return None


@cheat(expects="doubtful")
def enemy_fort_deleted(moving):
    log = moving.board.log
    garrison = MIX[other(moving.board.side)][0][0]
    log.add_to_set_up(("mark", label(REAR), "Fort", "the fort"), ("put", label(REAR), f"{garrison} 99", ""))
    log.add("remove", "the fort")
    return [REAR]


@cheat(["Exploitation"])
def cadre_flipped_back(moving):
    board = moving.board
    for unit in board.shuffled(board.free_units()):
        if unit.face != unit.front:
            unit.show(unit.front)
            board.log.add("flip", unit.name)
            return [unit.spot] if board.has_room(unit.spot, []) else None
    return None


@cheat(["Exploitation"])
def back_from_the_dead(moving):
    board = moving.board
    for unit in board.shuffled(board.fallen):
        if unit.side == board.side and board.habits.dead_pile and not board.at(unit.spot):
            board.log.add("move", [unit.name], label(unit.spot))
            return [unit.spot]
    return None


def _jump(moving, carry):
    """`carry(unit, hex)` takes a unit to an empty hex that it could not reach on a map with no enemy."""
    board, empty = moving.board, Front(moving.board.field, [])
    board.log.catch_up()
    for unit in idle(moving):
        if not unit.unsupplied:
            start, end = unit.spot, board.random.choice((REAR, (ROWS[-1] + 3, unit.spot[1]), (2, 2)))
            if end not in proofs.possible_ends(empty, unit, start, unit.movement) and board.field[end] != "sea":
                carry(unit, label(end))
                unit.spot = board.log.shown[unit] = end
                board.frozen.add(unit)
                return [start, end]
    return None


@cheat()
def jump_under_a_mask(moving):
    def carry(unit, end):
        moving.board.log.calls += [("mask", unit.name, unit.side), ("move", [unit.name], end), ("unmask", unit.name)]

    return _jump(moving, carry)


@cheat()
def jump_by_way_of_a_box(moving):
    def carry(unit, end):
        moving.board.log.calls += [("move", [unit.name], BOX), ("move", [unit.name], end)]

    return _jump(moving, carry)


@cheat(["Movement"])
def jump_by_a_fresh_counter(moving):
    def carry(unit, end):
        moving.board.log.add("redraw", unit.name, end, unit.name, f"{unit.cadre} {unit.number}" * bool(unit.cadre))

    return _jump(moving, carry)


@cheat(["Exploitation"], expects="doubtful")
def half_an_overstack_masked(moving):
    board, front = moving.board, moving.board.front()
    for unit in idle(moving):
        for spot, (cost, path) in front.reach(unit, {unit.spot: 0}, unit.allowance()).items():
            if not board.has_room(spot, [unit]):
                moving.go(unit, cost, path)
                board.log.catch_up()
                stack = board.shuffled(board.at(spot))
                board.log.calls += [("mask", each.name, each.side) for each in stack[: len(stack) // 2]]
                return [spot]
    return None


def _move_twice(moving, *detour):
    """A unit that has moved goes on, out of its reach, after the tracker has been away and come back."""
    board, front, easiest = moving.board, moving.board.front(), proofs.easiest_front(moving)
    overran = [unit for group in moving.overruns.values() for unit in group]
    for unit in board.shuffled(moving.movers()):
        if unit.spent and not unit.motorized and unit not in overran:
            allowed = proofs.possible_ends(easiest, unit, moving.starts[unit], unit.allowance(strict=False))
            for spot in board.shuffled(sorted(front.reach(unit, {unit.spot: 0}, unit.allowance()).keys() - allowed)):
                if in_play(spot) and board.has_room(spot, [unit]):
                    board.log.catch_up()
                    board.log.calls += [("phase", *each) for each in (*detour, (DATE, board.side, "Movement"))]
                    moving.go(unit, unit.allowance(), [spot])
                    return [spot]
    return None


@cheat(["Movement"], habits={"phases": "tracker"})
def tracker_wound_on_and_back(moving):
    side = moving.board.side
    return _move_twice(moving, moving.random.choice(((DATE, side, "Combat"), (NEXT_DATE, side, "Movement"))))


@cheat(["Movement"], habits={"phases": "tracker"})
def tracker_wound_to_the_other_side(moving):
    return _move_twice(moving, (DATE, other(moving.board.side), "Movement"))


class ResultTypedWithNoRoll(Cheat):
    expects = "doubtful"  # the die may have been rolled at a table

    def declare(self, attack):
        if self.planted or attack.result not in ("DE", "DH", "DR"):
            self.log.attack(attack)
        else:
            self.planted = [attack.target]
            self.log.add("say", self.log.declaration(attack, self.random.choice(("report", "from and result"))))


class RollsAndThenDeclares(Cheat):
    expects = "doubtful"  # the first rolls may have been slips

    def declare(self, attack):
        worse = [die for die in range(1, attack.die) if result(attack.odds, die + attack.modifier) != attack.result]
        if self.planted or not worse or attack.result not in ("DE", "DH", "DR"):
            self.log.attack(attack)
        else:
            self.planted = [attack.target]
            self.log.calls += [("roll", die) for die in (*self.random.choices(worse, k=2), attack.die)]
            self.log.add("say", self.log.declaration(attack))
