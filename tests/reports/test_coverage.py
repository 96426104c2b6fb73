"""Every report says how much was checked, and what was not."""

import json

import pytest

from tests.paths import CORPUS, SAMPLES, needs_shared
from vassal_umpire.adapters.reports import as_html, as_json, as_text, summary
from vassal_umpire.testing import Scenario
from vassal_umpire.tui.widgets.pages import coverage_sections


def field(units, strangers, stranger="Dragon", **settings):
    game = Scenario("second-front", **settings)
    for number, name in enumerate(["Ge 7-6 Inf XX 1"] * units + [stranger] * strangers):
        game.put(f"{number // 30 + 1:02}{number % 30 + 1:02}", name)
    return game.result()


@pytest.mark.parametrize(("units", "strangers", "code"), [(1, 500, 2), (100, 401, 2), (10, 31, 2), (10, 30, 0)])
def test_the_check_fails_if_over_three_quarters_are_not_recognised(units, strangers, code):
    result = field(units, strangers)
    assert result.exit_code == code
    assert f"Not checked: {strangers} unrecognised pieces" in summary.verdict(result)
    assert (f"Of {units + strangers} pieces on the map" in as_text.render(result)) == (code == 2)


def test_markers_that_are_known_as_such_fail_no_check():
    assert field(1, 500, "Control marker").exit_code == 0


@needs_shared
def test_a_real_save_with_more_markers_than_units_is_checked(umpire):
    assert umpire("check", CORPUS / "longest-day/scenario_4.sav").code == 0


@pytest.mark.parametrize("game", ["none", "second-front", "sturm-europa"])
def test_every_game_has_the_section(umpire, game):
    assert "\nNOT CHECKED\n" in umpire("check", SAMPLES / "showcase.vlog", "--game", game).out


def test_rules_that_are_switched_off_are_named_everywhere():
    result = field(1, 0, disable=["stacking", "zoc"])
    line = "Rules that are switched off: stacking and zoc."
    assert "stacking and zoc (switched off)" in summary.verdict(result)
    assert line in as_text.render(result)
    assert line in as_html.render(result)
    assert line in json.loads(as_json.render(result))["coverage"]["not_checked"]
    assert ("", line) in coverage_sections(result)["Not checked"]
    assert "switched off" not in as_text.render(field(1, 0))
