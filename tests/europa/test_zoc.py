import pytest

from tests.europa.field import INFANTRY, PANZER, RIFLES, field, moved


def furthest(game, unit=INFANTRY, turn="Aug I 41"):
    """How many hexes a unit gets from 1020, heading away from whatever is in 1021."""
    piece = game.put("1020", unit)
    moved(game, piece, "1002", turn=turn)
    (finding,) = game.findings("illegal")
    needs = int(finding.message.split("needs ")[1].split()[0])
    return int(unit.split("-")[-1].split()[0]) - (needs - 18)


def facing(*enemy, terrain=(), **settings):
    game = field(*terrain, **settings)
    for name in enemy:
        game.put("1021", name)
    return game


@pytest.mark.parametrize(
    ("enemy", "settings", "hexes"),
    [
        ([RIFLES], {}, 4),
        (["Su 9-7-8 Tank XXX"], {}, 4),
        (["Su 2-6 Inf X"] * 3, {}, 6),
        (["Su 1-6 Inf Cadre"], {}, 6),
        ([RIFLES, "U-1"], {}, 4),
        ([RIFLES, "U-2"], {}, 6),
        ([RIFLES, "Overstack"], {"enable": ["overstack"]}, 6),
        ([RIFLES], {"disable": ["zoc", "admin-movement"]}, 6),
        ([RIFLES], {"zoc": {"leave": [1, 3]}}, 3),
        (["Su 2-6 Inf X"], {"game": "scorched-earth", "terrain": ["1021,arctic,"]}, 4),
        (["Su 2-6 Inf X"], {"game": "scorched-earth", "terrain": ["1021,weather zone G,"]}, 4),
        (["Su 1-6 Inf II"], {"game": "scorched-earth", "terrain": ["1021,arctic,"]}, 6),
        (["Br 2-8 Inf X"], {"game": "war-in-the-desert"}, 4),
        (["Br 2-3-8 Art X"], {"game": "war-in-the-desert"}, 6),
        ([RIFLES], {"terrain": ["1021,sea,1020"]}, 6),
    ],
)
def test_who_exerts_a_zoc(enemy, settings, hexes):
    assert furthest(facing(*enemy, **settings)) == hexes


def test_german_motorized_units_pay_less():
    assert furthest(facing(RIFLES), PANZER) == 9
    assert furthest(facing(RIFLES), "It 5-10 mot Inf XX") == 8


@pytest.mark.parametrize(("turn", "hexes"), [("Jul II 41", 6), ("Aug I 41", 4)])
def test_soviet_zocs_are_reduced_at_first(turn, hexes):
    assert furthest(facing(RIFLES, game="scorched-earth"), turn=turn) == hexes


def test_the_working_shows_a_zoc_that_the_cheapest_path_goes_round():
    game = field()
    unit = game.put("1005", INFANTRY)
    game.put("1108", RIFLES)
    (finding,) = moved(game, unit, "1011").findings("illegal")
    assert finding.rule == "zoc-cost"
    assert "1008 is in the ZOC of the enemy in 1108" in finding.working
