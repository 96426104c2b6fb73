import pytest

from tests.europa.field import INFANTRY, RIFLES, attack, begin, doubtful, end, field, illegal, owed, verdicts

FREE = ("1412", "1513", "1612")  # 1411 and 1611 are in the attacker's ZOC


def beaten(*terrain, friends=(), enemies=(), defenders=(RIFLES,), **settings):
    game = field(*terrain, **settings)
    game.put("1511", f"Ge {7 * len(defenders)}-6 Inf XX")
    for places, name in ((friends, RIFLES), (enemies, INFANTRY)):
        for place in places:
            game.put(place, name)
    units = [game.put("1512", name, back="Su 1-6 Inf Cadre" * (name == RIFLES)) for name in defenders]
    attack(game, "Attack 1512 from 1511 at 2:1", 6)
    return game, *units


def retreat(*route, **scene):
    game, unit = beaten(*scene.pop("terrain", ()), **scene)
    game.move(unit, *route)
    return verdicts(end(game))


def test_a_free_hex_comes_before_a_full_one():
    assert retreat("1513", friends=["1513"] * 3) == illegal("retreat-priority", "1513")
    assert retreat("1514", friends=["1513"] * 3) == illegal("retreat-priority", "1514")


def test_from_a_full_hex_the_unit_goes_on():
    assert retreat("1513", "1514", friends=FREE * 3) == []
    assert retreat("1513", friends=FREE * 3) == illegal("retreat-priority", "1513")
    assert retreat("1411", friends=FREE * 3) == illegal("retreat-priority", "1411")


def test_under_the_advanced_rule_it_forms_an_overstack():
    game, unit = beaten(friends=FREE * 3, enable=["overstack"])
    game.move(unit, "1513")
    assert end(game).illegal() == []


def test_prohibited_terrain_is_not_open():
    sea = [f"{place},sea," for place in FREE]
    assert retreat("1513", terrain=sea) == illegal("retreat-priority", "1513")
    assert retreat("1411", terrain=sea) == illegal("retreat-loss", "1411")


def test_a_unit_with_nowhere_safe_may_be_removed():
    game, unit = beaten(enemies=["1513"], defenders=["Su 3-6* Inf X"])
    game.eliminate(unit)
    assert verdicts(end(game)) == []


@pytest.mark.parametrize(("stated", "expected"), [(None, doubtful), (False, illegal), (True, lambda *_: [])])
def test_whether_friends_cancel_a_zoc_is_a_switch(stated, expected):
    settings = {} if stated is None else {"retreat": {"friends-cancel-zoc": stated}}
    assert retreat("1411", friends=["1411"], **settings) == expected("retreat-priority", "1411")


def test_a_retreat_may_be_left_to_the_next_log():
    game, unit = beaten()
    begin(end(game), "Initial", "Allied")
    assert (verdicts(game), owed(game)) == ([], ["1512"])
    game.next_file()
    game.move(unit, "1513")
    begin(game, "Movement", "Allied")
    game.move(unit, "1519")
    assert verdicts(game) == owed(game) == []


def test_a_retreat_in_the_next_log_is_checked():
    game, unit = beaten()
    begin(end(game), "Initial", "Allied")
    game.next_file()
    game.move(unit, "1411")
    assert verdicts(game) == illegal("retreat-priority", "1411")


def test_a_retreat_and_a_move_may_be_one_drag():
    game, unit = beaten()
    begin(end(game), "Movement", "Allied")
    game.move(unit, "1519")
    assert verdicts(game) == []


def test_a_retreat_that_is_never_made_is_a_breach():
    game, _ = beaten()
    begin(end(game), "Movement", "Allied")
    begin(game, "Combat", "Allied")
    assert verdicts(game) == illegal("combat-result", "1512")


def test_the_attacker_retreats_by_the_same_priorities():
    game = field()
    unit = game.put("1511", INFANTRY)
    game.put("1512", RIFLES)
    attack(game, "Attack 1512 at 2:1", 1)
    game.move(unit, "1411")
    assert verdicts(end(game)) == illegal("retreat-priority", "1411")


@pytest.mark.parametrize("stop", ["1511", "1510"])
def test_a_full_hex_that_another_unit_leaves_may_be_counted_either_way(stop):
    game = field("1410,sea,", "1310,sea,", "1311,sea,", "1312,sea,")
    outer, inner = game.put("1411", INFANTRY), game.put("1511", INFANTRY)
    game.put("1511", "Ge 0-6 Inf XX"), game.put("1511", "Ge 0-6 Inf XX")
    game.put("1512", "Su 7-6* Inf X")
    game.put("1412", "Su 1-6 Inf II")
    attack(game, "Attack 1512 at 2:1", 1)
    game.move(inner, "1510")
    game.move(outer, stop)
    assert end(game).illegal() == []
