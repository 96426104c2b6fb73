import pytest

from tests.sturm.table import block, game, verdicts

HITS, DICE = ["doubtful combat-hits"], ["doubtful combat-dice"]
UNANSWERED = "note combat-dice"


class Fight:
    """Germans against Russians. A block is its type and combat value, and its steps."""

    def __init__(self, attackers, defenders, where="Smolensk", **options):
        self.game = game("combat", **{"engaged": "revealed", **options})
        self.names = [f"German {name}" for name, _ in attackers] + [f"Russian {name}" for name, _ in defenders]
        steps = [steps for _, steps in (*attackers, *defenders)]
        self.ids = [self.game.put(where, block(name, Steps=n)) for name, n in zip(self.names, steps, strict=True)]

    def roll(self, *throws):
        for throw in throws:
            self.game.roll(*map(int, throw))
        return self

    def leave(self, index, steps):
        if steps:
            self.game.alter(self.ids[index], block(self.names[index], Steps=steps))
        else:
            self.game.eliminate(self.ids[index])
        return self

    def end(self):
        self.game.phase("Summer 1941", "Axis", "Exploitation")
        return [verdict for verdict in verdicts(self.game) if verdict != UNANSWERED]


def duel(attacker="Armor A3", **options):
    return Fight([(attacker, 2)], [("Infantry C2", 3)], **options)


@pytest.mark.parametrize("throws", [("25", "66"), ("2", "5", "6", "6"), ("25",), ("56", "666", "34", "66")])
def test_a_hit_takes_a_step(throws):
    assert duel().roll(*throws).leave(1, 2).end() == []
    assert duel().roll(*throws).leave(1, 1).end() == HITS
    assert duel().roll(*throws).end() == HITS


@pytest.mark.parametrize("throws", [("255",), ("56", "6661"), ("2",), ("56", "56", "15")])
def test_a_die_for_each_step(throws):
    (verdict,) = duel().roll(*throws).leave(1, 2).end()
    assert verdict in (*DICE, *HITS, "doubtful firing-order")


def test_a_block_that_was_hit_fires_with_fewer_dice():
    assert duel().roll("11", "1").leave(1, 1).leave(0, 1).end() == []
    assert duel().roll("11", "661").leave(1, 1).leave(0, 1).end() != []


@pytest.mark.parametrize(
    ("attacker", "where", "throw", "left"),
    [
        ("Armor A3", "Tripoli", "45", 2),
        ("Mechanized B3", "Tripoli", "44", 1),
        ("Infantry B3", "Tripoli", "44", 3),
        ("Armor A3", "Pripet", "12", 3),
        ("Mechanized B3", "Pripet", "11", 2),
        ("Armor A3", "Tyrol", "23", 3),
        ("Mountain B2", "Tyrol", "33", 2),
        ("Armor A3", "Sevastopol", "23", 3),
        ("Armor A3", "Sevastopol", "22", 2),
    ],
)
def test_terrain(attacker, where, throw, left):
    options = {"where": where, "edit": ("Crimea,clear,Russia,1", "Crimea,clear,Russia,4")}
    for steps in range(4):
        assert duel(attacker, **options).roll(throw).leave(1, steps).end() == ([] if steps == left else HITS)


def test_a_fortress_doubles_only_its_own_nation():
    abroad = {"where": "Sevastopol", "edit": ("fortress,Russia", "fortress,Latvia")}
    assert duel(**abroad).roll("22").leave(1, 1).end() == []


def test_firing_order():
    fight = Fight([("Infantry C2", 3)], [("Armor A3", 1)]).roll("166").leave(1, 0)
    assert fight.end() == ["doubtful firing-order"]
    assert Fight([("Infantry C2", 3)], [("Armor A3", 1)]).roll("6", "166").leave(1, 0).end() == []


def test_blocks_of_one_quality_may_fire_at_once():
    assert Fight([("Infantry C2", 1)], [("Infantry C2", 1)]).roll("1", "2").leave(0, 0).leave(1, 0).end() == []


def test_one_artillery_strike_a_season():
    fight = Fight([("Shock D1", 3)], [("Infantry C2", 4)]).roll("366", "666", "666").leave(1, 3)
    assert verdicts(fight.game) == []
    fight.game.phase("Summer 1941", "Allies", "Movement")
    fight.game.say("Allies combat")
    fight.game.move(fight.ids[0], "Minsk", "Smolensk")
    fight.game.phase("Summer 1941", "Axis", "Combat")
    assert fight.roll("366", "66", "666").leave(1, 2).end() == ["doubtful artillery-strike"]


def test_security_attacks_only_as_a_reserve():
    def fight():
        return Fight([("Infantry B2", 1), ("Security D1", 3)], [("Infantry C2", 2)])

    assert fight().roll("6", "66", "166").leave(2, 1).end() == ["doubtful security-attack"]
    assert fight().roll("6", "66", "6", "66", "166").leave(2, 1).end() == []


def test_the_other_player_may_choose_his_losses_in_his_own_log():
    fight = Fight([("Armor A3", 2)], [("Infantry C2", 3), ("Infantry D1", 2)]).roll("16", "666", "6")
    assert verdicts(fight.game) == fight.end() == ["note combat-hits"]
    fight.game.next_file()
    fight.game.phase("Summer 1941", "Soviets", "Movement")
    assert verdicts(fight.leave(2, 1).game) == []


def test_blocks_of_unknown_strength_still_need_a_hit():
    for throw, expected in (("25", []), ("45", HITS), ("11111", DICE)):
        assert Fight([("Armor A3", "")], [("Infantry C2", "")]).roll(throw).leave(1, 0).end() == expected


def test_a_roll_for_the_weather_is_no_volley():
    fight = duel()
    fight.game.say("rolling for the weather first")
    fight.roll("1").game.say("now Smolensk")
    assert fight.roll("25").leave(1, 2).end() == []


def test_a_defender_who_was_given_no_dice_is_noted():
    assert verdicts(duel().roll("25").leave(1, 2).game) == [UNANSWERED]
    assert verdicts(duel().roll("25", "66").leave(1, 2).game) == []


def test_a_loss_may_be_shown_by_swapping_the_piece():
    fight = duel().roll("25")
    fight.game.remove(fight.ids[1])
    fight.game.put("Smolensk", block("Russian Infantry C2", Steps=2))
    assert verdicts(fight.roll("66").game) == []


def test_a_decoy_scores_no_hit():
    fight = Fight([("Armor A3", 2)], [("Decoy", 1)]).roll("1").leave(0, 1).leave(1, 0)
    assert fight.end() == ["doubtful unexplained-loss"]


def test_a_word_in_the_chat_excuses_no_second_try():
    fight = duel()
    fight.game.say("lovely weather")
    assert fight.roll("56", "56", "56", "11").leave(1, 1).end() != []


def test_a_loss_needs_dice():
    assert duel().leave(1, 2).end() == duel().leave(1, 0).end() == ["doubtful unexplained-loss"]


def test_the_working_can_be_checked_by_hand():
    fight = duel(where="Pripet").roll("23").leave(1, 2)
    fight.end()
    assert fight.game.result().findings[0].working == (
        "thrown: 2-3",
        "2-3: 1 hit at firepower 2, or 0 hits at firepower 1",
        "Pripet, A: German Armor A3, 2 dice, hitting on 1 or less; it lost 0 steps",
        "Pripet, C: Russian Infantry C2, 3 dice, hitting on 2 or less; it lost 1 step",
        "Pripet, steps seen to be lost: Axis 0, Soviets 1",
        "Pripet, marsh: a defender loses a step for every two hits",
    )
