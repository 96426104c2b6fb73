import pytest

from tests.europa.field import INFANTRY, RIFLES, attack, begin, end, field, illegal, verdicts
from vassal_umpire.core.verdict import Assume
from vassal_umpire.plugins.europa.api import NONE, REDUCED, STANDARD, europa
from vassal_umpire.plugins.hexgame.movement.zones_of_control import EnemyZones
from vassal_umpire.plugins.hexgame.turns import ownership

MARINES = "Su 2-6 Mar X"


def zoc(*stack, terrain=(), turn="Aug I 41", **settings):
    game = field(*terrain, **{"game": "scorched-earth", "enable": ["stack-zoc"], **settings})
    game.tracker(turn)
    for name in stack:
        game.put("1021", name)
    case = game.case()
    (phase,) = europa(case).phases
    return EnemyZones(phase, phase.stacks(0), Assume.BEST).zoc(case.place("1020"))


@pytest.mark.parametrize(
    ("stack", "expected"),
    [
        (["Ge 3-10 mot Inf III"], REDUCED),
        (["Su 2-6 Inf X"] * 3 + ["Su 3-2-8 Tank X"] * 3 + ["Su 2-6 Art X"] * 2, STANDARD),
        (
            ["Br 2-1-6 Tank II"] * 2
            + ["Br 1-8 AT II", "Br 1-8 Inf II", "Br 1-8 mot Inf II", "Br 2-8 Art X", "Br 2-8 Art X"],
            STANDARD,
        ),
        (["It 0-1-4 Bdr III"], NONE),
        ([MARINES, "U-3", MARINES, "U-2", MARINES, "U-1", MARINES], REDUCED),
        ([MARINES] * 4, STANDARD),
        (["Su 1-6 Inf II"], NONE),
        ([MARINES, "U-2"], NONE),
        ([RIFLES, "U-2"], REDUCED),
        (["Su 8-4-6 Art XX"], NONE),
        (["Su 2-6 Inf X"] * 2 + ["Su 2-6 Art X"] * 3, STANDARD),
        (["Su 3-0 Inf XX"], NONE),
    ],
)
def test_the_proposals_examples_and_table(stack, expected):
    assert zoc(*stack) == expected


def test_an_italian_division_of_two_res_has_a_reduced_zoc():
    assert zoc("It 4-6 Inf XX", game="war-in-the-desert") == REDUCED


def test_soviet_unpreparedness():
    assert zoc(RIFLES, turn="Jul II 41") == zoc(MARINES, turn="Jul II 41") == REDUCED


def test_units_that_may_not_cross_do_not_count():
    stack = [MARINES, "Su 3-2-8 Tank X", "Su 3-2-8 Tank X"]
    assert zoc(*stack, terrain=["1020,mountain,"], weather="winter") == REDUCED
    assert zoc(*stack, terrain=["1020,sea,1021"]) == NONE


@pytest.mark.parametrize(("start", "expected"), [("Holding box", []), ("1515", illegal("retreat-priority", "1513"))])
def test_no_zoc_in_the_turn_of_an_air_drop(start, expected):
    game = field(enable=["stack-zoc"])
    game.put("1511", INFANTRY)
    jumpers, defender = game.put(start, "Ge 3-5* Para III"), game.put("1512", RIFLES)
    begin(game, "Movement")
    game.move(jumpers, "1514")
    attack(game, "Attack 1512 from 1511 at 2:1", 6)
    game.move(defender, "1513")
    assert verdicts(end(game)) == expected


@pytest.mark.parametrize(("unit", "owner"), [("Ge 1-6 Inf II", "Allied"), ("Ge 2-6 Inf III", "Axis")])
def test_a_stack_with_no_zoc_does_not_keep_a_hex(unit, owner):
    game = field("1005,owner Soviet,", enable=["stack-zoc"])
    piece = game.put("1005", unit)
    begin(game, "Movement")
    game.move(piece, "1006")
    case = game.case()
    last = europa(case).phases[-1]
    assert ownership.owner(last, case.place("1005"), last.end) == owner
