import pytest

from tests.europa.field import INFANTRY, attack, begin, doubtful, field, illegal, verdicts

BUILDER = "Ge 0-1-5 Cons III"


def site(*present, terrain="clear"):
    game = field(f"1010,{terrain},", enable=["minor-forts"])
    game.tracker("Jul II 41", "Axis", "Exploitation")
    pieces = [game.put("1010", name) for name in present]
    begin(game, "Initial")
    return game, *pieces


def start_work(game):
    return [game.put("1010", name) for name in ("Fort", "Hit", "Construction")]


def next_turn(game, turn, last="Aug I 41"):
    begin(game, "Movement", turn=last)
    begin(game, "Initial", turn=turn)


@pytest.mark.parametrize(
    ("terrain", "finished", "expected"),
    [("rough", "Aug II 41", []), ("woods", "Aug II 41", illegal("fort-time", "1010")), ("woods", "Sep I 41", [])],
)
def test_build_time(terrain, finished, expected):
    game, _ = site(BUILDER, terrain=terrain)
    *_, works = start_work(game)
    next_turn(game, finished)
    game.remove(works)
    assert verdicts(game) == expected


@pytest.mark.parametrize(("finished", "expected"), [("Aug I 41", illegal("fort-time", "1010")), ("Aug II 41", [])])
def test_the_upgrade_takes_one_more_turn(finished, expected):
    game, _, _, hit = site(BUILDER, "Fort", "Hit")
    works = game.put("1010", "Construction")
    begin(game, "Movement")
    begin(game, "Initial" if finished != "Aug I 41" else "Combat", turn=finished)
    game.remove(hit), game.remove(works)
    assert verdicts(game) == expected


@pytest.mark.parametrize(
    ("present", "terrain", "rule"),
    [
        ([BUILDER, "Fort"], "clear", "fort-site"),
        ([BUILDER], "fortress", "fort-site"),
        ([INFANTRY], "clear", "fort-builder"),
        ([BUILDER, "U-1"], "clear", "fort-builder"),
    ],
)
def test_where_and_by_whom(present, terrain, rule):
    game, *_ = site(*present, terrain=terrain)
    start_work(game)
    begin(game, "Movement")
    assert verdicts(game) == illegal(rule, "1010")


def test_work_begins_in_the_initial_phase():
    game, _ = site(BUILDER)
    begin(game, "Movement")
    start_work(game)
    assert verdicts(game) == illegal("fort-time", "1010")


@pytest.mark.parametrize(("cleared", "expected"), [(True, []), (False, illegal("fort-builder", "1010"))])
def test_the_builder_leaves(cleared, expected):
    game, builder = site(BUILDER)
    markers = start_work(game)
    begin(game, "Movement")
    game.move(builder, "1011")
    for marker in markers if cleared else ():
        game.remove(marker)
    begin(game, "Combat")
    assert verdicts(game) == expected


def test_t10_work_goes_on_when_supply_is_lost():
    game, _ = site(BUILDER, terrain="woods")
    *_, works = start_work(game)
    next_turn(game, "Aug II 41")
    game.put("1010", "U-1")
    next_turn(game, "Sep I 41", last="Aug II 41")
    game.remove(works)
    assert verdicts(game) == []


def test_a_fort_with_no_construction_marker_may_be_finished_work():
    game, builder = site(BUILDER)
    game.put("1010", "Minor Fort")
    begin(game, "Movement")
    game.move(builder, "1011")
    begin(game, "Combat")
    assert verdicts(game) == []


def test_a_builder_that_has_just_marched_in_cannot_have_begun():
    game = field(enable=["minor-forts"])
    builder = game.put("1008", BUILDER)
    begin(game, "Movement")
    game.move(builder, "1010")
    game.put("1010", "Fort")
    begin(game, "Combat")
    assert verdicts(game) == illegal("fort-time", "1010")


@pytest.mark.parametrize(("first_stays", "expected"), [(True, []), (False, illegal("fort-builder", "1010"))])
def test_another_builder_is_no_relief(first_stays, expected):
    game = field("1010,woods,", enable=["minor-forts"])
    game.tracker("Jul II 41", "Axis", "Exploitation")
    first, relief = game.put("1010", BUILDER), game.put("1009", BUILDER)
    begin(game, "Initial")
    start_work(game)
    begin(game, "Movement")
    game.move(relief, "1010")
    game.move(relief if first_stays else first, "1012")
    begin(game, "Combat")
    assert verdicts(game) == expected


def test_no_work_is_done_from_an_overstack():
    game = field(enable=["minor-forts", "overstack"])
    game.tracker("Jul II 41", "Axis", "Exploitation")
    game.put("1010", BUILDER), game.put("1010", "Overstack")
    begin(game, "Initial")
    start_work(game)
    begin(game, "Movement")
    assert verdicts(game) == illegal("fort-builder", "1010")


def test_no_fort_goes_with_a_fortress_counter():
    game, *_ = site(BUILDER, "Improved Fortress")
    start_work(game)
    assert verdicts(game) == illegal("fort-site", "1010")


def test_supply_is_that_which_the_initial_phase_leaves():
    regained, _, marker = site(BUILDER, "U-1")
    regained.remove(marker)
    lost, _ = site(BUILDER)
    lost.put("1010", "U-1")
    for game in (regained, lost):
        start_work(game)
        begin(game, "Movement")
    assert (verdicts(regained), verdicts(lost)) == ([], illegal("fort-builder", "1010"))


@pytest.mark.parametrize(("upgraded", "expected"), [("Aug II 41", illegal("fort-time", "1010")), ("Sep I 41", [])])
def test_an_unmarked_upgrade_begins_when_the_minor_fort_is_done(upgraded, expected):
    game, _ = site(BUILDER)
    _, hit, works = start_work(game)
    next_turn(game, "Aug II 41")
    game.remove(works)
    begin(game, "Movement", turn="Aug II 41")
    begin(game, "Initial" if upgraded != "Aug II 41" else "Combat", turn=upgraded)
    game.remove(hit)
    assert verdicts(game) == expected


@pytest.mark.parametrize(("finished", "expected"), [("Aug II 41", doubtful("fort-time", "1010")), ("Sep I 41", [])])
def test_a_regular_fort_is_quicker_only_by_quick_construction(finished, expected):
    game, _ = site(BUILDER)
    game.put("1010", "Fort")
    works = game.put("1010", "Construction")
    next_turn(game, finished)
    game.remove(works)
    assert verdicts(game) == expected


def test_an_unfinished_fort_may_give_no_modifier():
    game = field(enable=["minor-forts"])
    game.put("1009", INFANTRY)
    for name in ("Su 3-6* Cons III", "Minor Fort", "Construction"):
        game.put("1010", name)
    attack(game, "Attack 1010 at 2:1 +0", 2)
    assert verdicts(game) == doubtful("combat-result", "1010")
