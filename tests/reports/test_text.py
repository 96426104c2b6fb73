from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.paths import CORPUS, PRACTICE, SAMPLES, needs_shared
from vassal_umpire.adapters.reports import as_text, summary
from vassal_umpire.api import Fact, Finding, Period, Plugin, hookimpl
from vassal_umpire.testing import Scenario


def flat(text):
    return " ".join(text.split())


def judged_by(check):
    plugin = SimpleNamespace(__name__="made-up", PLUGIN=Plugin("made-up"), umpire_check=hookimpl(check))
    return Scenario("none", [plugin])


def test_every_finding_has_its_working_citation_and_id_in_order(umpire):
    run = umpire("check", SAMPLES / "showcase.vlog")
    data = umpire("check", SAMPLES / "showcase.vlog", "--format", "json").json
    text, places = flat(run.out), []
    for finding in data["findings"]:
        for part in (finding["message"], *finding["working"], finding["citation"], finding["phase"]):
            assert flat(part) in text
        places.append(text.index(finding["id"]))
    assert places == sorted(places)
    assert run.code == 1
    assert "Rules were broken: 4 illegal." in run.out.splitlines()[:5]
    assert data["fingerprint"] in text
    assert "umpire.toml" in text
    assert "rules in play: pbem, bookkeeping, crt, " in text
    assert "Aug I 41 Axis movement: steps 1-15" in text
    assert all(len(line) <= 72 or " " not in line.strip() for line in run.out.splitlines())


def test_a_failed_check_is_never_clean():
    def crash(case):
        raise ValueError("boom")

    result = judged_by(crash).result()
    text = flat(as_text.render(result))
    assert summary.outcome(result) == "THE CHECK FAILED, so this clears nobody."
    assert "boom" in text
    assert "No breach" not in text


def test_a_clean_result_says_what_it_left_out():
    text = flat(as_text.render(Scenario("none").result()))
    assert "No breach in what was checked." in text
    assert "NOT CHECKED ----------- - The game's own rules" in text


def test_an_accepted_finding_is_listed_apart_with_its_reason(umpire, game):
    log = game / "showcase.vlog"
    first = umpire("check", log, "--format", "json").json["findings"][0]
    umpire("accept", first["id"], log, "--reason", "agreed by phone")
    text = flat(umpire("check", log).out)
    assert "Rules were broken: 3 illegal, 1 accepted." in text
    assert text.index("ACCEPTED BY THE PLAYERS") < text.index(first["message"]) < text.index("Reason: agreed by phone")


def test_the_fact_that_settles_most_comes_first():
    def doubts(case):
        for number, place in enumerate(["0101", "0202", "0202", "0202"]):
            yield Finding("odd", "doubtful", f"Doubt {number}.", missing=(Fact("terrain", place, "add it"),))

    text = as_text.render(judged_by(doubts).result())
    assert "- The terrain of 0202: add it (3 doubts).\n- The terrain of 0101: add it (1 doubt)." in text


def test_hundreds_of_doubts_keep_their_ids_and_accusations_their_working():
    def many(case):
        for number in range(300):
            yield Finding("odd", "illegal" if number < 20 else "doubtful", f"Case {number}.", working=("The sum.",))

    result = judged_by(many).result()
    text = as_text.render(result)
    assert text.count("The sum.") == 20 + 10
    assert all(finding.id in text for finding in result.findings)
    assert "By rule: odd 280." in text
    assert as_text.render(result, full=True).count("The sum.") == 300


def test_fifty_logs_get_a_line_each():
    def phases(case):
        case.coverage.timeline += [Period(f"P{n}", "chat", s, s) for n, s in enumerate(case.play.steps) if s.number]

    game = judged_by(phases)
    unit = game.put("0101", "A")
    for turn in range(50):
        if turn:
            game.next_file()
        game.move(unit, *(f"{row + turn // 25 * 10:02}{turn % 25 + 2:02}" for row in (1, 2, 3)))
    text = as_text.render(game.result())
    assert "Umpire's report on 50 files, file-1 to file-50" in text
    assert "- file-1: P0 to P2 (3 phases)" in text
    assert "- file-50: 1 piece moved." in text
    assert len(text.splitlines()) < 140


def test_doubts_do_not_repeat_a_citation_or_advice_but_accusations_cite_their_rule():
    def findings(case):
        for number, severity in enumerate(["illegal", "illegal", "doubtful", "doubtful"]):
            missing = (Fact("terrain", f"010{number}", "add it to terrain.csv"),) if severity == "doubtful" else ()
            yield Finding("odd", severity, f"Case {number}.", citation="Rule 5", missing=missing)

    result = judged_by(findings).result()
    text = as_text.render(result)
    assert text.count("See: Rule 5") == 3
    assert "To settle: the terrain of 0102: add it to terrain.csv\n" in text
    assert "To settle: the terrain of 0103\n" in text
    assert as_text.render(result, full=True).count("See: Rule 5") == 4


@pytest.mark.parametrize(
    ("first", "last", "shown"),
    [
        ("June 6 Allied movement", "June 6 Allied mech combat", "Allied mech combat"),
        ("Aug I 41 Axis movement", "Aug I 41 Allied combat", "Allied combat"),
        ("Aug I 41 Axis movement", "Aug II 41 Axis combat", "Aug II 41 Axis combat"),
    ],
)
def test_a_long_timeline_has_a_line_for_each_file_and_each_date_once(first, last, shown):
    def phases(case):
        step = case.play.steps[-1]
        case.coverage.timeline += [Period(label, "chat", step, step) for label in (first, *["Between"] * 48, last)]

    game = judged_by(phases)
    game.move(game.put("0101", "A"), "0102")
    assert f"- file-1: {first} to {shown} (50 phases) - Taken from" in flat(as_text.render(game.result()))


def test_a_phase_that_runs_through_a_file_is_in_its_timeline():
    def phases(case):
        first, last = case.play.steps[0], case.play.steps[-1]
        case.coverage.timeline += [*[Period("Early", "chat", first, first)] * 30, Period("Long", "chat", first, last)]

    game = judged_by(phases)
    unit = game.put("0101", "A")
    game.move(unit, "0102")
    for place in ("0103", "0104"):
        game.next_file()
        game.move(unit, place)
    assert "- file-2: Long\n- file-3: Long\n" in as_text.render(game.result())


def test_a_question_for_the_players_has_its_own_advice():
    def doubts(case):
        for number, subject in enumerate(["why it left", "how it came", "why it left"]):
            yield Finding("odd", "doubtful", f"Case {number}.", missing=(Fact("players", subject, "ask him"),))

    lines = [line.strip() for line in as_text.render(judged_by(doubts).result()).splitlines() if "To settle" in line]
    assert lines == ["To settle: why it left: ask him", "To settle: how it came: ask him", "To settle: why it left"]


def test_the_digest_leaves_out_undone_rolls(umpire):
    log = PRACTICE / "combat-reroll.vlog"
    text = flat(umpire("check", log, "--module", SAMPLES / "Practice.vmod", "--game", "none").out)
    digest = text.partition("WITHOUT UNDOS")[2].partition("NOT CHECKED")[0]
    assert digest.endswith("rolled 6. ")


def test_the_digest_neither_names_nor_counts_concealed_pieces():
    game = Scenario("none")
    seen, lost, masked = game.put("0101", "A"), game.put("0102", "B"), game.put("0103", "C", masked_by="Axis")
    game.move([seen, masked], "0202", "0303")
    game.eliminate(lost, masked)
    assert "- file-1: 1 piece moved, 1 left play.\n    - Left play: B from 0102.\n\n" in as_text.render(game.result())


@pytest.mark.parametrize("form", ["text", "html"])
def test_only_a_private_report_shows_masked_units(umpire, form):
    check = ("check", PRACTICE / "stacking-masked.vsav", "--config", SAMPLES / "umpire.toml", "--format", form)
    public, private = umpire(*check).out, umpire(*check, "--as", "Allied").out
    assert "9-7-8" not in public
    assert "PRIVATE" not in public
    assert "PRIVATE: DO NOT SEND" in private
    assert "pw-secret" not in public + private


@given(st.text())
def test_text_from_a_file_cannot_start_a_line_or_an_escape(name):
    game = judged_by(lambda case: [Finding("odd", "note", f"x {name}", working=(name,))])
    game.say(name)
    body = as_text.render(game.result()).partition("\n1. x")[2].partition("\n\n")[0]
    assert all(line.startswith("   ") for line in body.splitlines()[1:])
    assert not any(ord(character) < 32 for character in body.replace("\n", ""))


@needs_shared
def test_the_report_on_a_real_game(umpire):
    run = umpire("check", *sorted((CORPUS / "longest-day/logs").iterdir()), "--game", "none")
    text = flat(run.out)
    assert run.code == 0
    assert "Nothing is proved illegal: 6 doubtful, 1 note." in text
    for name in (CORPUS / "longest-day/gaps.txt").read_text().split():
        assert f"{name} does not start where" in text
    assert "Each is back as it was at the end of 0607-1.log." in text
    assert "pw-secret" not in text
    assert "Chat:" not in text
    assert "121/FB, 122/FB, 123/FB, 26 others and 50/FB moved within Allied Aircraft Deployment Display" in text
    assert len(run.out.splitlines()) < 180
