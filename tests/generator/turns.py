"""Whole turns from a seed: legal ones, and ones with a single breach."""

from copy import deepcopy
from itertools import count
from random import Random
from typing import NamedTuple

from tests.generator import cheats_books, cheats_fighting, cheats_moving  # noqa: F401 - each registers its cheats
from tests.generator.board import Board
from tests.generator.field import label
from tests.generator.fighting import Fighting
from tests.generator.log import Habits
from tests.generator.moving import Moving
from vassal_umpire.testing import Scenario

BREACHES = cheats_moving.CHEATS | cheats_fighting.CHEATS
_SETTLED = {"movement": {"halved-at-u1": True}, "retreat": {"friends-cancel-zoc": False}}
_LIKELIEST = {  # for breaches that seldom find an opening
    "too many attack a mountain": "mountains",
    "retreat stops in a full hex": "crowded",
    "two overruns on the same points": "pickets",
    "half an overstack masked": "mountains",
}


class Turn(NamedTuple):
    board: Board
    at_fault: list  # the hexes that a finding about the breach may name
    fighting: Fighting
    moves: dict  # a copy of each phase of movement as it ended, if asked for

    @property
    def fully_stated(self):
        return self.board.habits.fully_stated

    def scenario(self, calls=None):
        settled = self.board.habits.settled
        game = Scenario(self.board.game, weather="clear", disable=["admin-movement"], **(_SETTLED if settled else {}))
        for setting, rows in self.board.field.tables(settled).items():
            game.table(setting, *rows)
        ids, masked = {}, {}
        for verb, *words in calls or self.board.log.calls:
            if verb == "put":
                ids[words[1]] = game.put(*words)
            elif verb == "mark":
                ids[words[2]] = game.put(*words[:2])
            elif verb == "redraw":
                game.remove(ids[words[0]])
                ids[words[0]] = game.put(*words[1:])
            elif verb == "mask":
                masked[words[0]] = game.mask(ids[words[0]], words[1])
            elif verb == "unmask":
                game.alter(ids[words[0]], masked[words[0]])
            elif verb == "move":
                game.move([ids[name] for name in words[0]], words[1])
            else:
                getattr(game, verb)(*(ids.get(word, word) for word in words))
        return game


def legal_turn(seed, keep_moves=False):
    random = Random(seed)
    return _play(Board(random, Habits.pick(random)), None, keep_moves)


def turn_with_breach(seed):
    """The kinds of breach take it in turns, so that each gets an equal share of the seeds."""
    kind = [*BREACHES][seed % len(BREACHES)]
    cheat = BREACHES[kind]
    for attempt in count():
        random = Random(f"{seed} {attempt}")
        habits = Habits.pick(random)._replace(dated=True)  # some ZOCs and antitank effects go by the date
        if kind in cheats_fighting.CHEATS and not (habits.declares and habits.writes_zero):
            continue  # or other attackers, at another modifier, might excuse it
        if kind in cheats_moving.CHEATS:
            habits = habits._replace(**cheat.habits)
            if cheat.needs_phases and habits.phases == "none":
                continue
        if cheat.expects == "doubtful" and not habits.fully_stated:
            continue  # or the turn might draw a doubt without it
        if turn := _play(Board(random, habits, _LIKELIEST.get(kind)), kind):
            return kind, turn
    return None


def _play(board, kind, keep_moves=False):
    """None if the breach found no opening."""
    cheat = cheats_moving.CHEATS.get(kind)
    cheating_phase, at_fault, moves = cheat and board.random.choice(cheat.phases), [], {}
    fighting = cheats_fighting.CHEATS.get(kind, Fighting)(board)
    for phase in ("Movement", "Combat", "Exploitation"):
        board.log.phase(phase)
        if phase == "Combat":
            fighting.play()
            at_fault = fighting.planted if kind in cheats_fighting.CHEATS else at_fault
        else:
            moving = Moving(board, phase == "Exploitation")
            if phase != cheating_phase or "overrun" not in kind:
                moving.play()
            elif kind != "overrun by too many":  # the units keep their MPs for the breach
                moving.try_overrun()
            at_fault = cheat.plant(moving) if phase == cheating_phase else at_fault
            board.log.catch_up()
            if keep_moves:
                moves[phase] = deepcopy(moving)
        if at_fault is None:
            return None
    fighting.hand_over()
    return Turn(board, [label(spot) for spot in at_fault], fighting, moves)
