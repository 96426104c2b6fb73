"""What only a counter's picture shows is unknown."""

import pytest

from tests.europa.field import INFANTRY, RIFLES, attack, doubtful, end, field, illegal, verdicts
from vassal_umpire.api import Face, Layer

TURNED = (Layer("Flip", 1, ("m2b.png",), ("",)),)
DOUBT, BREACH = doubtful("combat-result", "1512"), illegal("combat-odds", "1512")


@pytest.mark.parametrize(
    ("marker", "expected"),
    [
        (Face("Supply", "m2.png", TURNED), DOUBT),
        (Face("Supply marker", "m2.png"), DOUBT),
        (Face("Out of supply", "m2.png"), DOUBT),
        (Face("U-1", "m2.png", TURNED), DOUBT),
        (Face("m2", "m2.png"), DOUBT),
        (Face("U-1", "m2.png"), BREACH),
        (Face("Supply depot", "m2.png"), BREACH),
    ],
)
def test_a_marker_that_cannot_be_read_may_halve_the_defender(marker, expected):
    game = field()
    game.put("1511", INFANTRY), game.put("1512", RIFLES), game.put("1512", marker)
    attack(game, "Attack 1512 at 4:1", 3)
    assert verdicts(game) == expected


def test_it_may_halve_the_attacker_too():
    game = field()
    game.put("1511", INFANTRY), game.put("1511", Face("Supply", "m2.png", TURNED)), game.put("1512", RIFLES)
    attack(game, "Attack 1512 at 2:1", 2)
    assert verdicts(game) == DOUBT


def test_the_back_of_a_blank_counter_proves_no_cadre():
    game = field()
    sides = Layer("Flip", 1, ("Front.png", "Back.png"), ("", "+_Back"))
    game.put("1511", "Ge 27-6 Inf XX")
    victim = game.put("1512", Face("Su Inf XX", "ussr.png", (sides,), ("3-6",)))
    attack(game, "Attack 1512 at 9:1", 6)
    game.eliminate(victim)
    assert verdicts(end(game)) == []
