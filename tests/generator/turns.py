"""Whole turns from a seed: legal ones, and ones with a single breach."""

from itertools import count
from random import Random
from typing import NamedTuple

from tests.generator import cheats_fighting, cheats_moving
from tests.generator.board import Board
from tests.generator.field import label
from tests.generator.fighting import Fighting
from tests.generator.log import Habits
from tests.generator.moving import Moving
from vassal_umpire.testing import Scenario

BREACHES = (*cheats_moving.CHEATS, *cheats_fighting.CHEATS)
_SETTLED = {"movement": {"halved-at-u1": True}, "retreat": {"friends-cancel-zoc": False}}
_LIKELIEST = {  # for breaches that seldom find an opening
    "too many attack a mountain": "mountains",
    "retreat stops in a full hex": "crowded",
    "two overruns on the same points": "pickets",
}


class Turn(NamedTuple):
    board: Board
    at_fault: list  # the hexes that a finding about the breach may name

    @property
    def fully_stated(self):
        return self.board.habits.fully_stated

    def scenario(self):
        settled = self.board.habits.settled
        game = Scenario(self.board.game, weather="clear", disable=["admin-movement"], **(_SETTLED if settled else {}))
        for setting, rows in self.board.field.tables(settled).items():
            game.table(setting, *rows)
        ids = {}
        for verb, *words in self.board.log.calls:
            if verb == "put":
                ids[words[1]] = game.put(*words)
            elif verb == "mark":
                ids[words[2]] = game.put(*words[:2])
            elif verb == "move":
                game.move([ids[name] for name in words[0]], words[1])
            else:
                getattr(game, verb)(*(ids.get(word, word) for word in words))
        return game


def legal_turn(seed):
    random = Random(seed)
    return _play(Board(random, Habits.pick(random)), None)


def turn_with_breach(seed):
    """The kinds of breach take it in turns, so that each gets an equal share of the seeds."""
    kind = BREACHES[seed % len(BREACHES)]
    for attempt in count():
        random = Random(f"{seed} {attempt}")
        habits = Habits.pick(random)._replace(dated=True)  # some ZOCs and antitank effects go by the date
        if kind in cheats_fighting.CHEATS and not (habits.declares and habits.writes_zero):
            continue  # or other attackers, at another modifier, might excuse it
        if kind in cheats_moving.CHEATS and cheats_moving.CHEATS[kind][2] and habits.phases == "none":
            continue
        if turn := _play(Board(random, habits, _LIKELIEST.get(kind)), kind):
            return kind, turn
    return None


def _play(board, kind):
    """None if the breach found no opening."""
    cheat, phases, _ = cheats_moving.CHEATS.get(kind, (None, [None], None))
    cheating_phase, at_fault = board.random.choice(phases), []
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
            at_fault = cheat(moving) if phase == cheating_phase else at_fault
            board.log.catch_up()
        if at_fault is None:
            return None
    fighting.hand_over()
    return Turn(board, [label(spot) for spot in at_fault])
