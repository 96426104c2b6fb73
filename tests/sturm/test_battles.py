import pytest

from tests.sturm.table import block, game, missing, several, verdicts
from vassal_umpire.api import UmpireError

OVER = ["illegal engagement-limit"]


def attack(origin, target, attackers, defenders=1, **options):
    scenario = game("movement", **{"engaged": "revealed", **options})
    several(scenario, target, "Russian Infantry C2", defenders)
    scenario.move(several(scenario, origin, "German Infantry C2", attackers), target)
    return scenario


@pytest.mark.parametrize(
    ("origin", "target", "limit", "edit"),
    [
        ("Minsk", "Smolensk", 3, ("", "")),
        ("Minsk", "Smolensk", 3, ("Smolensk,clear", "Smolensk,desert")),
        ("Minsk", "Pripet", 2, ("", "")),
        ("Berlin", "Tyrol", 2, ("", "")),
        ("Crimea", "Sevastopol", 2, ("", "")),
        ("Warsaw", "Minsk", 2, ("", "")),
        ("Rome", "Sicily", 1, ("", "")),
    ],
)
@pytest.mark.parametrize("defenders", [1, 2])
def test_engagement_limits(origin, target, limit, edit, defenders):
    assert verdicts(attack(origin, target, limit * defenders, defenders, edit=edit)) == []
    assert verdicts(attack(origin, target, limit * defenders + 1, defenders, edit=edit)) == OVER


def test_snow_cancels_rivers_but_not_straits():
    assert verdicts(attack("Warsaw", "Minsk", 3, season="Winter 1941")) == []
    assert verdicts(attack("Rome", "Sicily", 2, season="Winter 1941", weather={"Southern Europe": "snow"})) == OVER
    river = {"season": "Winter 1941", "edit": ("Sicily,strait", "Sicily,river")}
    assert missing(attack("Rome", "Sicily", 3, **river)) == ["sturm.weather"]
    assert verdicts(attack("Rome", "Sicily", 3, weather={"Southern Europe": "mud"}, **river)) == OVER


def test_a_river_counts_only_if_every_route_crosses_it():
    scenario = game("movement", engaged="present")
    scenario.put("Kharkov", "Russian Infantry C2")
    scenario.move(several(scenario, "Smolensk", "German Armor A3", 3), "Kiev", "Kharkov")
    assert verdicts(scenario) == []


def test_extra_blocks_may_be_reserves_until_the_settings_say():
    scenario = game("movement")
    scenario.put("Smolensk", "Russian Infantry C2")
    scenario.move(several(scenario, "Minsk", "German Infantry C2", 4), "Smolensk")
    assert missing(scenario) == ["sturm.engaged"]


def test_a_hidden_defender_is_not_an_empty_territory():
    scenario = game("movement", engaged="revealed")
    scenario.put("Smolensk", "Russian Infantry C2")
    scenario.put("Smolensk", "", masked_by="Soviets")
    scenario.move(several(scenario, "Minsk", "German Infantry C2", 4), "Smolensk")
    assert verdicts(scenario) == ["doubtful engagement-limit"]


def test_losses_do_not_break_the_limit():
    scenario = game("movement", engaged="present")
    defenders = several(scenario, "Smolensk", "Russian Infantry C2", 2)
    scenario.move(several(scenario, "Minsk", "German Infantry C2", 6), "Smolensk")
    scenario.phase("Summer 1941", "Axis", "Combat")
    scenario.roll(1, 2)
    scenario.eliminate(defenders[0])
    scenario.phase("Summer 1941", "Axis", "Exploitation")
    assert verdicts(scenario) == []


def test_the_defender_is_limited_by_what_he_reveals():
    scenario = game("combat", engaged="revealed")
    scenario.put("Pripet", "German Infantry C2")
    for hidden in several(scenario, "Pripet", "", 3, masked_by="Soviets"):
        assert verdicts(scenario) == []
        scenario.alter(hidden, block("Russian Infantry C2"))
    assert verdicts(scenario) == OVER


@pytest.mark.parametrize(
    ("production", "blocks", "verdict"),
    [(1, 1, ""), (1, 2, "illegal"), (2, 2, ""), (0, 1, "illegal"), ("", 1, "doubtful")],
)
def test_fortress_capacity(production, blocks, verdict):
    scenario = game(edit=("Crimea,clear,Russia,1", f"Crimea,clear,Russia,{production}"))
    several(scenario, "Sevastopol", "Russian Infantry C2", blocks)
    assert verdicts(scenario) == [f"{verdict} stacking-limit"] * bool(verdict)


def test_a_fortress_costs_nothing_to_enter_or_leave():
    scenario = game("movement", side="Soviets")
    leaving, entering = scenario.put("Sevastopol", "Russian Infantry C2"), scenario.put("Kiev", "Russian Infantry C2")
    scenario.move(entering, "Crimea", "Sevastopol")
    scenario.move(leaving, "Crimea", "Rostov")
    assert verdicts(scenario) == []


@pytest.mark.parametrize(
    ("attacker", "hidden", "verdict"),
    [("Infantry", None, "illegal"), ("Infantry", "Soviets", "doubtful"), ("Airborne", None, "")],
)
def test_fortress_entry(attacker, hidden, verdict):
    scenario = game("movement")
    scenario.put("Sevastopol", "Russian Infantry C2")
    outside = scenario.put("Crimea", "Russian Infantry C2", masked_by=hidden)
    scenario.move(scenario.put("Kiev", f"German {attacker} B2"), "Sevastopol")
    assert verdicts(scenario) == [f"{verdict} fortress-entry"] * bool(verdict)
    scenario.eliminate(outside)
    assert "fortress-entry" not in " ".join(verdicts(scenario))


def test_a_fortress_is_open_to_marines_and_to_its_own_side():
    scenario = game("movement")
    scenario.put("Crimea", "Russian Infantry C2")
    scenario.move(scenario.put("Rome", "German Amphibious B2"), "Sevastopol")
    assert verdicts(scenario) == []
    scenario = game("combat")
    scenario.put("Crimea", "German Infantry C2")
    scenario.move(scenario.put("Crimea", "Russian Infantry C2"), "Sevastopol")
    assert verdicts(scenario) == []


@pytest.mark.parametrize(
    ("escort", "hidden", "verdict"),
    [("Security D1", None, "illegal"), ("Infantry C2", None, ""), ("", "Axis", "doubtful")],
)
def test_security(escort, hidden, verdict):
    scenario = game("movement")
    scenario.put("Smolensk", "Russian Infantry C2")
    blocks = scenario.put("Minsk", "German Security D1"), scenario.put("Minsk", f"German {escort}", masked_by=hidden)
    for each in blocks:
        scenario.move(each, "Smolensk")
    assert verdicts(scenario) == [f"{verdict} security-alone"] * bool(verdict)


def test_decoys():
    scenario = game("movement")
    scenario.put("Moscow", "Russian Infantry C2")
    decoy = scenario.put("Tripoli", "", masked_by="Axis")
    scenario.move(decoy, "Moscow")
    scenario.alter(decoy, block("German Decoy"))
    assert verdicts(scenario) == ["illegal decoy-revealed"]
    scenario.eliminate(decoy)
    assert verdicts(scenario) == []


def test_a_decoy_that_was_never_hidden_is_a_doubt():
    scenario = game()
    scenario.put("Berlin", "German Decoy")
    assert verdicts(scenario) == ["doubtful decoy-revealed"]


@pytest.mark.parametrize(
    ("territory", "firepower", "double"),
    [
        ("Minsk", (3, 3, 3), False),
        ("Tripoli", (4, 4, 3), False),
        ("Pripet", (1, 1, 3), True),
        ("Tyrol", (2, 3, 4), True),
        ("Sevastopol", (2, 3, 3), True),
    ],
)
def test_firepower(territory, firepower, double):
    scenario = game()
    scenario.put(territory, block("Russian Armor D3", Steps=1))
    for name in ("Mountain C3", "Armor A3", "Mechanized B3"):
        scenario.put("Berlin", block(f"German {name}", Steps=2))
    odds = scenario.odds(territory, "Berlin")
    assert odds.chat.endswith("attacker 2d A{0} + 2d B{1} + 2d C{2}; defender 1d D{0}".format(*firepower))
    assert f"  {sum(firepower) / 3:.2f} hits expected if all fire at this strength" in odds.working
    assert any("Double defence" in line for line in odds.working) == double


def test_odds_of_special_blocks():
    scenario = game()
    scenario.put("Minsk", "", masked_by="Soviets")
    for name in ("Shock B2", "Security D1", "Decoy"):
        scenario.put("Warsaw", block(f"German {name}", Steps=3))
    text = "\n".join(scenario.odds("Minsk").working)
    for expected in ("strike a season at firepower 3", "only as a reserve", "no combat value", "not counted", "river"):
        assert expected in text
    assert "1.00 hits" in text
    assert "may attack" not in text  # which would count the hidden blocks
    with pytest.raises(UmpireError, match="no overruns"):
        scenario.odds("Minsk", overrun=True)
