import pytest

from tests.europa.field import INFANTRY, PANZER, RIFLES, attack, field

CHART = ["feature,motorized,other,die,armour,weather", "clear,1,1,0,yes,", "woods,2,2,-1,yes,", "clear,2,2,-2,no,mud"]


@pytest.mark.parametrize(
    ("terrain", "rows", "attacker", "modifier"),
    [
        ("clear", [], INFANTRY, -2),
        ("clear", [], PANZER, -2),
        ("woods", [], INFANTRY, -3),
        ("woods", ["woods,3,3,-2,no,mud"], INFANTRY, -2),
        ("woods", ["woods,3,3,-1,no,mud", "mud,,,-1,no,"], INFANTRY, -2),
    ],
)
def test_a_row_for_a_weather_gives_its_modifier(terrain, rows, attacker, modifier):
    def accused(declared):
        game = field(f"1512,{terrain},", weather="mud", tables={"chart": [*CHART, *rows]})
        game.put("1511", attacker), game.put("1512", RIFLES)
        attack(game, f"Attack 1512 at {3 if attacker == PANZER else 2}:1 {declared:+}", 4)
        return game.illegal() + game.doubtful()

    assert accused(modifier) == []
    assert accused(modifier + 1) == [("combat-odds", "1512")]
