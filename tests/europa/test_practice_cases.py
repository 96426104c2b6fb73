import json

import pytest

from tests.paths import PRACTICE, SAMPLES, SHARED, needs_shared, practice_file

CASES = [json.loads(line) for line in (PRACTICE / "cases.jsonl").read_text().splitlines()]


def assert_agrees(run, case):
    findings = run.json["findings"]
    for expected in case["expect"]:
        assert any(
            finding["rule"] in expected["rule"]
            and (not expected["at"] or finding["location"] in expected["at"])
            and expected["severity"] in ("any", finding["severity"])
            for finding in findings
        ), expected
    accused = [finding["location"] for finding in findings if finding["severity"] == "illegal"]
    assert set(accused) <= {*case.get("allow", []), *(place for each in case["expect"] for place in each["at"])}
    if "allow" not in case:
        assert len(accused) == sum(each["severity"] == "illegal" for each in case["expect"])
    assert run.code == bool(accused)
    assert not any(secret in run.out for secret in ("pw-secret", *case.get("secret", [])))


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["files"] + case.get("args", [])))
def test_practice_case(umpire, case):
    options = ("--config", SAMPLES / "umpire.toml", "--format", "json", *case.get("args", []))
    assert_agrees(umpire("check", *map(practice_file, case["files"]), *options), case)


@needs_shared
def test_campaign_turn(umpire):
    case = json.loads((SHARED / "campaign/cases.jsonl").read_text())
    assert_agrees(umpire("check", SHARED / "campaign" / case["files"][0], "--format", "json"), case)


def test_two_saves_prove_the_stacking_and_the_overlong_move(umpire):
    run = umpire("check", SAMPLES / "showcase-before.vsav", SAMPLES / "showcase-after.vsav", "--format", "json")
    accused = {(f["rule"], f["location"]) for f in run.json["findings"] if f["severity"] == "illegal"}
    assert accused == {("stacking-limit", "0607"), ("zoc-cost", "1809")}


def test_odds_command_gives_the_working_and_a_line_for_the_chat(umpire):
    run = umpire("odds", "1512", SAMPLES / "showcase-before.vsav")
    assert run.code == 0
    assert "Attack 7: 7 (Ge 7-6 Inf XX 7)" in run.out
    assert "Results: 1 AR, 2 AS, 3 AS, 4 EX, 5 HX, 6 DR" in run.out
    assert run.out.endswith("Attack 1512 from 1511 at 2:1\n")


def test_odds_on_a_masked_stack_are_refused(umpire):
    config = ("--config", SAMPLES / "umpire.toml")
    pieces = umpire("pieces", PRACTICE / "stacking-masked.vsav", *config, "--format", "json").json["pieces"]
    place = next(piece["location"] for piece in pieces if piece["concealed"])
    run = umpire("odds", place, PRACTICE / "stacking-masked.vsav", *config)
    assert (run.code, run.out) == (2, "")
    assert "concealed" in run.err


@pytest.mark.parametrize(("side", "code"), [("Allied", 1), ("Axis", 0)])
def test_masked_units_are_judged_only_for_their_own_side(umpire, side, code):
    options = (PRACTICE / "stacking-masked.vsav", "--config", SAMPLES / "umpire.toml", "--as", side)
    assert umpire("check", *options).code == code
    assert ("Tank XXX" in umpire("pieces", *options).out) == bool(code)
