import pytest

from tests.europa.field import INFANTRY, PANZER, RIFLES, attack, begin, doubtful, field, illegal, moved, verdicts


def overstacking():
    game = field(enable=["overstack"], movement={"modes": []})
    game.tracker("Jul II 41", "Allied", "Exploitation")
    return game


def lifted_early(*beneath, above=()):
    game = overstacking()
    units = [game.put("1005", name) for name in beneath]
    marker = game.put("1005", "Overstack")
    for name in above:
        game.put("1005", name)
    return game, marker, *units


@pytest.mark.parametrize(("goal", "expected"), [("1009", []), ("1010", illegal("overstack-action", "1010"))])
def test_a_marker_lifted_in_the_initial_phase_saves_no_mps(goal, expected):
    game, marker, unit = lifted_early(INFANTRY, above=[INFANTRY] * 3)
    begin(game, "Initial")
    game.remove(marker)
    assert verdicts(moved(game, unit, goal)) == expected


def test_nor_does_it_in_an_overrun():
    game, marker, unit = lifted_early(PANZER)
    victim = game.put("1012", "Su 2-6 Inf X")
    begin(game, "Initial")
    game.remove(marker)
    begin(game, "Movement")
    game.move(unit, "1011")
    game.eliminate(victim)
    (finding,) = game.findings("illegal")
    assert (finding.rule, finding.location) == ("overrun-cost", "1012")
    assert "needs 11 MP, has 10: spent before it set out 2, " in finding.working[0]


def test_a_marker_lifted_in_the_combat_phase_saves_no_mps_in_exploitation():
    game, marker, unit = lifted_early(PANZER)
    begin(game, "Combat")
    game.remove(marker)
    begin(game, "Exploitation")
    game.move(unit, "1014")
    assert verdicts(game) == illegal("overstack-action", "1014")


@pytest.mark.parametrize(
    ("lifted_in", "expected"), [("Movement", []), ("Combat", doubtful("overstack-action", "1005"))]
)
def test_infantry_leaves_an_overstack_only_in_the_movement_phase(lifted_in, expected):
    game, marker, _ = lifted_early(INFANTRY)
    for phase in ("Initial", "Movement", "Combat", "Exploitation"):
        begin(game, phase)
        if phase == lifted_in:
            game.remove(marker)
    begin(game, "Movement", "Allied")
    assert verdicts(game) == expected


def test_a_movement_phase_that_the_tracker_passed_over_lets_a_unit_out():
    game, marker, _ = lifted_early(INFANTRY)
    game.put("1006", RIFLES)
    begin(game, "Initial")
    game.remove(marker)
    attack(game, "Attack 1006 at 2:1", 2)
    assert verdicts(game) == []


def declared(line):
    game = overstacking()
    for number in (101, 102, 103):
        game.put("1010", f"{INFANTRY} {number}")
    unit, enemy = game.put("1008", f"{INFANTRY} 104"), game.put("2020", RIFLES)
    begin(game, "Movement")
    game.move(unit, "1010")
    game.say(line)
    begin(game, "Combat")
    return game, unit, enemy


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("104 goes into overstack in 1010", []),
        ("101 is overstacked", []),
        ("Overstack in 1010", doubtful("stacking-limit", "1010")),
        ("that one is over-stacked", doubtful("stacking-limit", "1010")),
        ("should 104 be in the overstack?", doubtful("stacking-limit", "1010")),
        ("Overstack in 1515", illegal("stacking-limit", "1010")),
        ("104 marches", illegal("stacking-limit", "1010")),
    ],
)
def test_an_overstack_may_be_declared_in_the_chat(line, expected):
    game, *_ = declared(line)
    begin(game, "Exploitation")
    begin(game, "Movement", "Allied")
    assert verdicts(game) == expected


def test_a_declared_overstack_costs_two_to_leave():
    game, unit, _ = declared("104 goes into overstack")
    begin(game, "Movement", "Allied")
    (finding,) = moved(game, unit, "1015", turn="Aug II 41").findings("illegal")
    assert finding.rule == "overstack-action"
    assert [event.text for step in finding.testimony for event in step.events] == ["104 goes into overstack"]


def test_a_declared_unit_does_not_attack():
    game = overstacking()
    for number in (101, 102, 103):
        game.put("1010", f"Ge 1-6 Inf XX {number}")
    game.put("1010", f"{INFANTRY} 104"), game.put("1011", RIFLES)
    begin(game, "Movement")
    game.say("104 is in the overstack")
    attack(game, "Attack 1011 at 3:1", 1)
    assert ("combat-odds", "1011") in game.illegal()


def test_the_attacker_may_leave_a_declared_overstack_out_of_the_defence():
    game = overstacking()
    game.put("1009", "Ge 18-6 Inf XX")
    for number in (101, 102, 103, 104):
        game.put("1010", f"{RIFLES} {number}")
    begin(game, "Initial")
    game.say("104 is in the overstack")
    begin(game, "Movement")
    attack(game, "Attack 1010 at 2:1", 2)
    assert game.illegal() == []
