"""Whether a turn is still legal after a change to one unit, judged by where the unit begins and ends each phase.

Only the unit's own doings and its stacks are weighed, not what its absence does to the odds or its ZOC to others.
"""

from tests.generator import proofs
from tests.generator.counters import Unit
from tests.generator.field import around, within
from tests.generator.routes import Front
from tests.generator.tampering import position


def is_still_legal(turn, change):
    log = turn.board.log
    tampered = [*log.calls[: change.step], *change.made, *change.later]
    phases = log.phases()
    if change.kind == "swap" and _is_like_for_like(change.name, log.calls[: change.step], change.made):
        return True
    if turn.board.habits.phases == "none":
        return _unmarked_turn_allows(turn, change, tampered)
    was = is_now = position(log.calls[: phases[0].first])
    start = is_now.get(change.name)
    for phase in phases:
        played = was.get(change.name), (was := position(log.calls[: phase.last])).get(change.name)
        is_now = position(tampered[: phase.last + len(change.made) * (change.step <= phase.last)])
        end = is_now.get(change.name)
        if phase == phases[0] and change.kind == "move" and start.side == phase.side and end.spot:
            continue  # he began to move before he moved the tracker, so it counts towards his movement phase
        if (start, end) != played:
            if not _phase_allows(turn, phase, change.name, start, end):
                return False
            if end and end.spot and phase.name != "Initial" and not _stack_fits(turn.board, is_now, end):
                return False
        start = end
    return True


def _is_like_for_like(name, before, made):
    old, new = (position(calls)[name].face.rpartition(" ")[0] for calls in (before, before + made))
    return old == new


def _unit(counter, unsupplied=0):
    return Unit(counter.face.rpartition(" ")[0], "", 0, counter.side, counter.spot, unsupplied)


def _stack_fits(board, counters, counter):
    stack = [each for each in counters.values() if each.where == counter.where]
    friendly = all(each.side == counter.side for each in stack)
    return friendly and board.field[counter.spot] != "sea" and board.fits(counter.spot, [*map(_unit, stack)])


def _phase_allows(turn, phase, name, start, end):
    if phase.name == "Combat":
        return _combat_allows(turn, name, start, end)
    if start == end:
        return True
    if _is_owed_retreat(turn, phase, name, start, end):
        return True
    unannounced = turn.board.habits.phases == "chat" and phase == turn.board.log.phases()[0]  # so anyone's
    own = unannounced or (start or end).side == phase.side
    marched = start and end and start.spot and end.spot and start.spot != end.spot
    if phase.name == "Initial" and not (unannounced and marched):  # reinforcing, rebuilding and disbanding
        return own and not marched
    moving = turn.moves.get(phase.name) if phase.side == turn.board.side else None
    if not own:
        return bool(moving and not end and start.spot) and proofs.may_pass_for_an_overrun(moving, start.spot)
    if not start or not end or start.face != end.face:
        return False
    if None in (start.spot, end.spot):
        return True
    front = proofs.easiest_front(moving) if moving else Front(turn.board.field, [])
    unit = _unit(start, turn.board.unsupplied.get(name, 0))
    ends = proofs.possible_ends(front, unit, start.spot, unit.allowance(strict=False))
    return (unit.motorized or phase.name != "Exploitation") and end.spot in ends


def _is_owed_retreat(turn, phase, name, start, end):
    owed = phase.side != turn.board.side and any(unit.name == name for unit in turn.fighting.owed)
    return owed and _combat_allows(turn, name, start, end)


def _combat_allows(turn, name, start, end):
    """The unit did what its attack's result asks or lets it do, or was in no attack and did nothing."""
    fighting = turn.fighting
    attacks = [each for each in fighting.attacks if name in (unit.name for unit in (*each.attackers, *each.defenders))]
    if not start or not start.spot or not attacks:
        return start == end
    attack, attacks_itself = attacks[-1], start.side == turn.board.side
    outcome, letter = attack.result, "A" if attacks_itself else "D"
    may_be_hit = outcome in ("EX", "HX", f"{letter}H", f"{letter}E")
    if not end:
        return may_be_hit and not start.back
    if end.face != start.face and not (may_be_hit and end.face == start.back):
        return False
    if outcome == f"{letter}E" and end.face == start.face:
        return False
    if name in fighting.ways_out:
        return end.spot in fighting.ways_out[name]
    if any(unit.name == name for unit in fighting.owed):
        return end.spot == start.spot
    won = attacks_itself and outcome not in ("AS", "AR", "AH", "AE")
    return end.spot == start.spot or (won and end.spot == attack.target and end.spot in around(start.spot))


def _unmarked_turn_allows(turn, change, tampered):
    """A side keeps house when it likes, and has a whole turn's movement: its MPs, an advance, and exploitation."""
    board, log = turn.board, turn.board.log
    final = position(tampered)
    start, end = position(log.calls[: log.phases()[0].first]).get(change.name), final.get(change.name)
    if (start, end) == (start, position(log.calls).get(change.name)):
        return True
    if end and end.spot and not _stack_fits(board, final, end):
        return False
    plays = [at for at, call in enumerate(log.calls) if call[0] in ("move", "flip", "remove", "eliminate")]
    in_own_turn = (start or end).side == board.side or not plays or not plays[0] < change.step <= plays[-1]
    if not in_own_turn:
        fought = _combat_allows(turn, change.name, start, end)
        overrun = (
            start and not end and any(proofs.may_pass_for_an_overrun(each, start.spot) for each in turn.moves.values())
        )
        return bool(fought or overrun)
    if not start or not end or not end.spot:
        return True
    unit, empty = _unit(end, board.unsupplied.get(change.name, 0)), Front(board.field, [])
    allowance = max(unit.allowance(strict=False), _unit(start, unit.unsupplied).allowance(strict=False))
    ends = {near for spot in proofs.possible_ends(empty, unit, start.spot, allowance) for near in within(spot, 1)}
    if unit.motorized or _unit(start).motorized:
        ends |= {near for spot in ends for near in around(spot)} | {
            *empty.reach(unit, dict.fromkeys(ends, 0), allowance)
        }
    return end.spot in ends
