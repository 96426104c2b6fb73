import random
from types import SimpleNamespace

import pytest

from tests.paths import PRACTICE, SAMPLES
from vassal_umpire.adapters.checker import Auditor
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.api import Finding, Plugin, UmpireError, hookimpl
from vassal_umpire.testing import Scenario

SHOWCASE = SAMPLES / "showcase.vlog"
HEADER = "from vassal_umpire.api import Plugin, hookimpl\n"


def check(umpire, *options):
    run = umpire("check", SHOWCASE, "--format", "json", *options)
    return run.code, [f["severity"] for f in run.json["findings"]], run.json["coverage"]["failures"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def broken(:", "could not be loaded: SyntaxError"),
        ("import no_such_library", "could not be loaded: ModuleNotFoundError"),
        ("raise SystemExit(0)", "could not be loaded: SystemExit"),
        ("PLUGIN = Plugin('mine', api=2)", "plugin API 2"),
        ("@hookimpl\ndef umpire_chek(case): ...", "unknown hook 'umpire_chek'"),
        ("def umpire_check(case): ...", "no function marked @hookimpl"),
        (
            "@hookimpl\ndef umpire_check(case):\n    yield 1 / 0",
            "ZeroDivisionError: division by zero (mine.py, line 4)",
        ),
        ("@hookimpl\ndef umpire_check(case):\n    return 'fine'", "must yield Findings"),
    ],
)
def test_a_broken_plugin_is_named_and_the_others_still_run(umpire, tmp_path, source, cause):
    (tmp_path / "mine.py").write_text(HEADER + source)
    code, severities, (failure,) = check(umpire, "--plugin", tmp_path / "mine.py")
    assert (code, severities) == (2, ["illegal"] * 4)
    assert failure.startswith("The plugin mine ")
    assert cause in failure


def test_a_house_rule_that_crashes_leaves_only_doubts(umpire, tmp_path):
    (tmp_path / "mine.py").write_text(HEADER + "@hookimpl\ndef europa_zoc():\n    raise KeyError('x')")
    code, severities, (failure,) = check(umpire, "--plugin", tmp_path / "mine.py")
    assert (code, severities) == (2, ["doubtful"] * 4)
    assert "The plugin mine crashed" in failure


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--enable", "stak-zoc"), "unknown plugin 'stak-zoc'. Did you mean 'stack-zoc'?"),
        (("--game", "secnd-front"), "Did you mean 'second-front'?"),
        (("--enable", "stack-zoc", "--disable", "zoc"), "stack-zoc changes zoc, which is not in play"),
        (("--enable", "stack-zoc", "--game", "none"), "does not belong to the game none"),
    ],
)
def test_a_wrong_choice_is_one_line(umpire, options, message):
    run = umpire("check", SHOWCASE, *options)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert message in run.err


def test_a_misspelt_setting_suggests_the_right_one():
    with pytest.raises(UmpireError, match=r"Did you mean 'stacking\.edition'"):
        Scenario("second-front", stacking={"editon": "balkan-front"}).result()


def test_a_settings_file_cannot_load_code():
    with pytest.raises(UmpireError, match="never loads code"):
        Scenario("second-front", plugin="evil.py").result()


def test_an_alias_is_the_same_game(umpire):
    assert umpire("check", SHOWCASE, "--game", "Fire in the East", "--format", "json").json["game"] == "scorched-earth"


@pytest.mark.parametrize("log", [SHOWCASE, PRACTICE / "overrun-seven-to-one.vlog", PRACTICE / "retreat-forward.vlog"])
def test_the_order_of_registration_changes_no_verdict(log):
    auditor, shuffler = Auditor(), random.Random(1)
    house = [name for name, plugin in auditor.registry.plugins.items() if plugin.about.needs and "astell" not in name]
    results = []
    for _ in range(4):
        auditor.registry.plugins = dict(
            shuffler.sample(list(auditor.registry.plugins.items()), len(auditor.registry.plugins))
        )
        shuffler.shuffle(house)
        result = auditor.check(Request((log,), SAMPLES / "umpire.toml", enable=tuple(house)))
        results.append((result.findings, result.fingerprint, result.coverage.failures))
    assert results == [(results[0][0], results[0][1], [])] * 4


def test_declared_precedence_beats_the_order_of_names():
    def setting_the_toll(name, toll, **about):
        costs = hookimpl(lambda: [[0] * 3, [toll] * 3, [toll] * 3])
        return SimpleNamespace(PLUGIN=Plugin(name, family="europa", **about), europa_zoc_costs=costs)

    game = Scenario("second-front", [setting_the_toll("a", 0, after=("b",)), setting_the_toll("b", 9)])
    game.table("terrain", "hex,feature", "*,clear")
    game.put("1011", "Su 3-6 Inf XX")
    game.move(game.put("1010", "Ge 7-6 Inf XX"), "1004")
    assert game.illegal() == game.doubtful() == []


def test_a_rule_for_any_module_runs_under_game_none():
    @hookimpl
    def umpire_check(case):
        yield from (Finding("crowd", "illegal", "Too many.", piece.place) for piece in case.play.end.pieces.values())

    game = Scenario("none", [SimpleNamespace(PLUGIN=Plugin("crowd"), umpire_check=umpire_check)])
    game.put("1010", "Dragon")
    assert game.illegal() == [("crowd", "1010")]


def test_a_game_whose_plugin_is_broken_says_so(umpire, tmp_path):
    (tmp_path / "my_game.py").write_text("import no_such_library")
    run = umpire("check", SHOWCASE, "--plugin", tmp_path / "my_game.py", "--game", "my-game")
    assert run.code == 2
    assert "the plugin my-game could not be loaded" in run.err
