import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.sturm.players import HOMES, Players
from tests.sturm.table import block, verdicts


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 10_000))
def test_honest_chatty_play_draws_no_finding(seed):
    assert verdicts(Players(seed).play()) == []


def delete(players, army):
    army.steps = 0
    players.game.remove(army.id)


def weaken(players, army):
    army.steps -= 1
    players.game.alter(army.id, army.face)


def jump(players, army):
    army.where = "Oslo"
    players.game.move(army.id, "Force Pool", "Oslo")


def swap(players, army):
    delete(players, army)
    players.game.put("Tripoli", block(army.name, Steps=4))


def add(players, army):
    players.game.put(army.where, block(army.name.replace("th ", "00th "), Steps=4))


@pytest.mark.parametrize("cheat", [delete, weaken, jump, swap, add])
@settings(max_examples=6, deadline=None, derandomize=True)
@given(st.integers(0, 10_000), st.integers(1, 16), st.sampled_from(list(HOMES)))
def test_a_change_to_a_block_behind_the_lines_is_a_finding(cheat, seed, when, side):
    phases = []

    def meddle(players, phase):
        if phase in ("movement", "combat"):
            phases.append(phase)
            if len(phases) == when:
                cheat(players, players.at(HOMES[side], side)[0])

    assert Players(seed, meddle).play().result().findings
