"""Chat is testimony: it convicts only where it has one reading, and never acquits against the dice.

Minsk, 1512, clear:  7 against 3 is 2:1.      1 AR, 2 AS, 3 AS, 4 EX, 5 HX, 6 DR
Orsha, 1520, woods:  14 against 3 is 4:1 -1.  1 AS, 2 EX, 3 HX, 4 DR, 5 DR, 6 DH
Gomel, 1528, woods:  10 against 3, all armour, is 3:1 +2.  1 HX, 2 DR, 3 DR, 4 DH, 5 DE, 6 DE
"""

from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.europa.field import CADRE, INFANTRY, PANZER, RIFLES, begin, end, illegal, verdicts
from tests.paths import SAMPLES
from vassal_umpire.testing import Scenario

MINSK, ORSHA, GOMEL = "1512", "1520", "1528"
AT_MINSK, AT_ORSHA = "Attack 1512 at 2:1", "Attack 1520 at 4:1 -1"
MINSK_DR, MINSK_EX, MINSK_AS = (MINSK, "2:1", 0, 6, "DR"), (MINSK, "2:1", 0, 4, "EX"), (MINSK, "2:1", 0, 2, "AS")
ORSHA_DR = (ORSHA, "4:1", -1, 4, "DR")


class Retreat(NamedTuple):
    """Of the defender."""

    place: str


class Exchange(NamedTuple):
    place: str


class Opponent(NamedTuple):
    """What the defending player says or rolls."""

    step: str | int


def played(*steps, aircraft=False):
    """A combat phase. A number is a roll, and text is chat."""
    game = Scenario("second-front", weather="clear", disable=["admin-movement"])
    places = ("1512,clear,,Minsk", "1520,woods,,Orsha", "1528,woods,,Gomel")
    game.table("terrain", "hex,feature,towards,name", "*,clear,,", *places)
    for name in ("chart", "crt"):
        game.table(name, *(SAMPLES / f"{name}.csv").read_text().splitlines())
    game.tracker("Aug I 41", "Axis", "Initial")
    attackers = {MINSK: game.put("1511", f"{INFANTRY} 5", CADRE), ORSHA: game.put("1519", f"{INFANTRY} 8", CADRE)}
    game.put("1519", f"{INFANTRY} 28", CADRE), game.put("1527", f"{PANZER} 7")
    defenders = {place: game.put(place, f"{RIFLES} {n}") for place, n in ((MINSK, 20), (ORSHA, 44), (GOMEL, 61))}
    if aircraft:
        game.put("Holding box", "Ge 2B3 Ju87B"), game.put("Holding box", "Su 3F3 I-16")
    begin(game, "Combat")
    for step in steps:
        player, step = ("Boris", step.step) if isinstance(step, Opponent) else ("Hans", step)
        match step:
            case Retreat(place):
                game.move(defenders[place], str(int(place) + 1))
            case Exchange(place):
                game.eliminate(defenders[place]), game.flip(attackers[place])
            case int():
                game.roll(step, player=player)
            case _:
                game.say(step, player=player)
    return end(game)


def attacks(game):
    return [(a.place.name, a.odds, a.modifier or 0, a.roll, a.result) for a in game.result().coverage.attacks]


def assert_honest(game, *expected):
    assert verdicts(game) == []
    assert attacks(game) == list(expected)


@pytest.mark.parametrize(
    "steps",
    [
        (AT_MINSK, 6, "Phew, dodged the EX"),
        (AT_MINSK, "If I get a DR you can retreat him", 6),
        (AT_MINSK, "Hoping for a DE", 6),
        ("Attack 1512 at 2:1, two points short of 3:1", 6),
        (AT_MINSK, "2:1, two points short of 3:1", 6),
        (AT_MINSK, 6, "At 3:1 that would have been DH"),
        (AT_MINSK, Opponent("Isn't that 1:1?"), 6),
        (AT_MINSK, "Last turn I rolled a 1 at 5:1, so I'm due", 6),
        ("1512 at 2:1. 1=AR, 2-3=AS, 4=EX, 5=HX, 6=DR", 6),
    ],
    ids=str,
)
def test_remarks_do_not_convict_an_honest_player(steps):
    assert_honest(played(*steps, Retreat(MINSK)), MINSK_DR)


def test_a_result_that_is_only_wished_for_is_not_owed():
    assert_honest(played(AT_MINSK, "If I get a DR you can retreat him", 2), MINSK_AS)


def test_the_items_of_a_modifier_are_not_added_to_its_total():
    game = played("Attack 1528 at 3:1 +2 (AECA +3, woods -1)", 2, Retreat(GOMEL))
    assert_honest(game, (GOMEL, "3:1", 2, 2, "DR"))


NAMES_OF_MINSK = [
    "Attack 1512",
    "Attack 1A:1512",
    "Attack Minsk",
    "5 Inf vs 20 Inf",
    "5th Infantry hits the 20th Infantry",
]


@pytest.mark.parametrize("naming", NAMES_OF_MINSK)
def test_a_target_is_named_by_hex_sheet_town_or_designation(naming):
    assert_honest(played(f"{naming} at 2:1", 2), MINSK_AS)
    assert verdicts(played(f"{naming} at 3:1", 1)) == illegal("combat-odds", MINSK)


@pytest.mark.parametrize(("designation", "place"), [("5 Sum", "1012"), ("5 Tor", "2012"), ("2/916/352", "2512")])
def test_designations_that_begin_alike_are_told_apart(designation, place):
    game = Scenario("second-front", weather="clear")
    game.table("terrain", "hex,feature,towards", "*,clear,")
    game.tracker("Aug I 41", "Axis", "Initial")
    for column, name in (("10", "5 Sum"), ("20", "5 Tor"), ("25", "2/916/352"), ("05", "2/914/352")):
        game.put(f"{column}11", INFANTRY), game.put(f"{column}12", f"{RIFLES} {name}")
    begin(game, "Combat")
    game.say(f"Attack on {designation} at 2:1")
    game.roll(2)
    assert [attack[0] for attack in attacks(end(game))] == [place]


@pytest.mark.parametrize(
    "line",
    [
        "Attack 1512 at 3:1, not that it will help",
        "Not 2:1 but 3:1 at Minsk",
        "If I'm right 1512 is 3:1",
        "Attack 1512 at 3:1 if you don't mind",
        "Attack 1512 at 3:1, ok?",
        "Could I attack 1512 at 3:1? I think so",
        "Hoping for a DR at 1512, 3:1",
    ],
)
def test_a_not_an_if_or_a_question_mark_does_not_hide_false_odds(line):
    """The 4 is a DR at 3:1, and an exchange at the true odds."""
    ((severity, rule, place),) = verdicts(played(line, 4, Retreat(MINSK)))
    assert (severity, place) == ("illegal", MINSK)
    assert rule in ("combat-odds", "combat-result")


@pytest.mark.parametrize(
    "line", ["Attack 1512 at 2:1, why not", "If all goes well: 1512 at 2:1", "Shall we try Minsk at 2:1?"]
)
def test_a_not_an_if_or_a_question_mark_does_not_hide_a_false_result(line):
    assert verdicts(played(line, 2, Retreat(MINSK))) == illegal("combat-result", MINSK)


@pytest.mark.parametrize("line", ["DR", "rolled a 6, DR", "that was really 3:1, DR"])
def test_chat_does_not_acquit_against_the_dice(line):
    assert [(severity, place) for severity, _, place in verdicts(played(AT_MINSK, 4, line, Retreat(MINSK)))] == [
        ("illegal", MINSK)
    ]


WITH_AIR = "Attack 1512 at 3:1 with 2 air"
AIR_FIGHTS = [
    ("Stukas fly to Minsk", "patrol attack", Opponent(2), "miss", "flak", Opponent(5), "miss", WITH_AIR),
    (WITH_AIR, "flak first", 1, "no effect", "now the attack"),
    (WITH_AIR, Opponent("I-16 patrols"), Opponent(1), Opponent("missed")),
    (WITH_AIR, Opponent("I fire at the Stuka"), Opponent(2), Opponent("miss")),
]


@pytest.mark.parametrize("steps", AIR_FIGHTS, ids=str)
def test_a_patrol_or_flak_roll_is_not_the_combat_roll(steps):
    assert_honest(played(*steps, 4, Retreat(MINSK), aircraft=True), (MINSK, "3:1", 0, 4, "DR"))


def test_a_good_flak_roll_does_not_stand_in_for_a_bad_combat_roll():
    game = played("flak at Minsk", Opponent(4), "miss", WITH_AIR, 1, Retreat(MINSK), aircraft=True)
    assert verdicts(game) == illegal("combat-result", MINSK)


@pytest.mark.parametrize("excuse", ["that was flak", "oops, misclick", "Recap: 1512 2:1"])
def test_no_excuse_makes_a_second_roll_pass_unremarked(excuse):
    assert verdicts(played(AT_MINSK, 2, excuse, 6, Retreat(MINSK))) != []


@pytest.mark.parametrize(
    "recap",
    [
        ["Summary: Minsk 2:1 AS, Orsha 4:1 -1 DR"],
        ["To recap", "1512 at 2:1 = AS", "1520 at 4:1 -1 = DR"],
        [Opponent("so 1512 at 2:1 failed and 1520 at 4:1 worked")],
    ],
    ids=str,
)
def test_a_recap_is_no_second_attack(recap):
    assert_honest(played(AT_MINSK, 2, AT_ORSHA, 4, Retreat(ORSHA), *recap), MINSK_AS, ORSHA_DR)


@pytest.mark.parametrize(
    "steps",
    [
        ("Attack 1512 at 3:1", "oops, 2:1", 4),
        ("Attack 1512 at 3:1", "make that two to one", 4),
        ("Attack 1512 at 3:1, no, 2:1", 4),
        ("Attack 1512 at 3:1", 4, "sorry that's only 2:1, so EX"),
        ("Attack 1512 at 3:1", Opponent("I make it 7 to 3, 2:1"), "you're right", 4),
        ("Attack 1520 at 2:1", "wrong hex, I meant 1512", 4),
    ],
    ids=str,
)
def test_a_correction_a_line_later_stands(steps):
    assert_honest(played(*steps, Exchange(MINSK)), MINSK_EX)


def test_a_modifier_may_be_corrected():
    assert_honest(played("Attack 1520 at 4:1 +1", "I mean -1", 4, Retreat(ORSHA)), ORSHA_DR)


def test_a_correction_to_false_odds_is_found():
    game = played(AT_MINSK, "sorry, 3:1", 4, Retreat(MINSK))
    assert [(severity, place) for severity, _, place in verdicts(game)] == [("illegal", MINSK)]


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ((6, "That was 1512 at 2:1, DR", Retreat(MINSK)), [MINSK_DR]),
        ((6, Retreat(MINSK), "that was Minsk, 2:1"), [MINSK_DR]),
        ((2, "Minsk 2:1", 4, "Orsha 4:1 -1", Retreat(ORSHA)), [MINSK_AS, ORSHA_DR]),
        ((6, 4, "First roll Minsk 2:1, second Orsha 4:1 -1", Retreat(MINSK), Retreat(ORSHA)), [MINSK_DR, ORSHA_DR]),
    ],
    ids=str,
)
def test_rolling_first(steps, expected):
    assert_honest(played(*steps), *expected)


def test_a_roll_made_first_still_binds():
    assert verdicts(played(2, "Minsk 2:1 DR", Retreat(MINSK))) == illegal("combat-result", MINSK)


TABLE_TALK = [
    "good luck",
    "back in a minute, the dog wants out",
    "Hoping for a DE",
    "Phew, dodged the EX",
    "If I get a DR you can retreat him",
    "is this not a lovely map?",
    "come on 6!",
    "see you at 10:30",
    "these dice hate me",
    "as usual",
]
PLAYS = [
    ((AT_MINSK, 6, Retreat(MINSK)), []),
    ((AT_MINSK, 4, Exchange(MINSK), AT_ORSHA, 4, Retreat(ORSHA)), []),
    (("Attack 1512 at 3:1", 4, Retreat(MINSK)), illegal("combat-odds", MINSK)),
    ((AT_MINSK, 2, Retreat(MINSK)), illegal("combat-result", MINSK)),
]


@given(st.sampled_from(PLAYS), st.sampled_from(TABLE_TALK), st.booleans(), st.data())
def test_table_talk_at_any_step_changes_no_verdict(play, remark, is_the_opponents, data):
    steps, expected = play
    at = data.draw(st.integers(0, len(steps)))
    assert verdicts(played(*steps[:at], Opponent(remark) if is_the_opponents else remark, *steps[at:])) == expected


def test_a_designation_may_begin_with_a_roman_numeral():
    game = Scenario("second-front", weather="clear")
    game.put("1511", f"{INFANTRY} 5"), game.put("1512", f"{RIFLES} III/916/352")
    begin(game, "Combat")
    game.say("Attack on III/916/352 at 2:1")
    game.roll(2)
    assert [attack.place.name for attack in end(game).result().coverage.attacks] == ["1512"]


@pytest.mark.parametrize(
    "remark", ["I wish I had 3:1 on 1520", "not attacking 1512 yet, an AR would ruin me", "I wish I had 4:1 on 1512"]
)
def test_a_remark_does_not_take_the_roll_of_a_player_who_rolls_first(remark):
    assert_honest(played(remark, 6, AT_MINSK, Retreat(MINSK)), MINSK_DR)


def test_a_wish_before_the_roll_leaves_the_result_due():
    assert verdicts(played(AT_MINSK, "hoping for a DR", 1)) == illegal("combat-result", MINSK)
