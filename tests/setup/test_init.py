"""From a module to a verdict, as docs/getting-started.md goes."""

import io
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from tests.paths import CORPUS, PRACTICE, ROOT, SAMPLES, needs_shared
from vassal_umpire.adapters import launcher
from vassal_umpire.adapters.checker import Auditor
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.adapters.tables import read_table
from vassal_umpire.api import Face
from vassal_umpire.cli.picker import implied_command
from vassal_umpire.plugins.counters import drafts
from vassal_umpire.plugins.counters.census import Census
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.testing import Scenario

MODULE = SAMPLES / "Practice.vmod"
LONGEST_DAY = CORPUS / "longest-day"
OVERSTACKED = PRACTICE / "stacking-four-divisions.vsav"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_first_verdict_needs_no_terrain(umpire):
    shutil.copy(OVERSTACKED, "game.vsav")
    run = umpire("init", MODULE, "game.vsav")
    assert "The game is a guess: second-front" in run.out
    assert "Recognised 1,120 of 1,122 counters" in run.out
    assert run.out.endswith('Next: umpire check "game.vsav"\n')
    assert contents().keys() == {"game.vsav", "umpire.toml", "roster.csv", "chart.csv", "crt.csv", launcher.NAME}
    checked = umpire("check", "game.vsav", "--format", "json")
    assert [each["rule"] for each in checked.json["findings"] if each["severity"] == "illegal"] == ["stacking-limit"]
    assert "Possible slip" not in checked.out


def test_the_drafted_tables_change_no_finding(umpire):
    shutil.copy(SAMPLES / "showcase.vlog", ".")
    check = ("check", "showcase.vlog", "--module", MODULE, "--game", "second-front", "--format", "json")
    before = umpire(*check).json["findings"]
    umpire("init", MODULE)
    assert umpire(*check).json["findings"] == before


def test_every_note_in_the_settings_works_when_put_in_force(umpire):
    umpire("init", MODULE)
    text = re.sub(r"(?m)^# ([\w.]+(?:\"[^\"]*\")? = )", r"\1", Path("umpire.toml").read_text())
    Path("umpire.toml").write_text(text)
    assert tomllib.loads(text)["roles"] == {"Main Map": "play", "Eliminated": "dead"}
    assert umpire("check", OVERSTACKED, "--config", "umpire.toml").code == 0  # with room for four units


def test_only_known_cells_are_written(umpire):
    umpire("init", MODULE, "--game", "Scorched Earth")
    assert not any(cell for _, cells in read_table(Path("crt.csv")).lines[1:] for cell in cells[1:])


def test_a_player_s_edits_are_kept(umpire):
    umpire("init", MODULE)
    Path("roster.csv").write_text("Image;Kind;Mine\nGerman_blank.png;;x\n")
    Path("chart.csv").write_text("feature,motorized,other,die\nswamp,4,3,1\n")
    run = umpire("init")
    assert "Possible slip in chart.csv: swamp adds +1" in run.out
    assert Path("roster.csv").read_text("utf-8-sig") == "Image;Kind;Mine\nGerman_blank.png;;x\nSoviet_blank.png;;\n"
    before = contents()
    assert umpire("init", MODULE).code == 0
    assert contents() == before


def test_options_change_only_their_own_settings(umpire):
    umpire("init", MODULE)
    before = Path("umpire.toml").read_text()
    umpire("init", "--game", "bf")
    assert Path("umpire.toml").read_text() == before.replace('"second-front"', '"balkan-front"')


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "name the module"),
        (("absent.vmod",), "no such file"),
        ((MODULE, "--game", "secnd-front"), "Did you mean 'second-front'"),
        ((MODULE, "--stacking", "0"), "at least 1"),
        ((MODULE, "--sheet", SAMPLES / "chart.csv"), "--column name=HEADING"),
        ((MODULE, "--sheet", SAMPLES / "chart.csv", "--column", "name=featur"), "Did you mean 'feature'"),
    ],
)
def test_bad_input_writes_nothing(umpire, arguments, cause):
    run = umpire("init", *arguments)
    assert (run.code, contents()) == (2, {})
    assert cause in run.err


def test_a_sheet_s_columns_are_guessed_and_corrected(umpire):
    Path("units.csv").write_text("Manifest\nCounter;Punch;MA;Notes\nGe 7-6 Inf XX 5;9;4;\nGe 7-6 Inf XX 19;8;5;\n")
    umpire("init", MODULE, "--sheet", "units.csv")
    umpire("init", "--column", "attack=Punch")
    assert tomllib.loads(Path("umpire.toml").read_text())["columns"] == {
        "name": "Counter",
        "movement": "MA",
        "attack": "Punch",
    }
    assert profiles(OVERSTACKED).of_face(Face("Ge 7-6 Inf XX 5")).ratings == "9-4"


def test_the_unknown_are_grouped_by_what_they_share():
    game = Scenario("second-front")
    for number in range(9):
        tab = "Tanks" if number < 5 else "Foot" if number < 8 else "Odd"
        game.put("1005", Face(f"{number}/2", f"{number}.png", prototypes=("Piece",), tabs=("German", tab)))
    case = game.case()
    census = Census(case)
    assert [(group.value, len(group.faces)) for group in census.groups()] == [("German/Tanks", 5), ("German/Foot", 3)]
    assert len(drafts.roster_rows(case, census)) == 2 + 9


def test_a_game_outside_europa_gets_no_europa_tables(umpire):
    assert umpire("init", MODULE, "--game", "none").code == 0
    assert contents().keys() == {"umpire.toml", launcher.NAME}
    assert umpire("check", PRACTICE / "chain-1.vlog", "--config", "umpire.toml").code == 0


def test_the_demo_finds_its_mistakes_and_succeeds(umpire):
    run = umpire("demo")
    assert (run.code, contents()) == (0, {})
    assert "illegal" in run.out.lower()


def test_the_samples_are_not_copied_over_anything(umpire):
    Path("umpire.toml").write_text("# mine")
    assert (umpire("demo", "--copy", ".").code, contents()) == (2, {"umpire.toml": b"# mine"})


def test_the_getting_started_page(umpire, monkeypatch):
    page = (ROOT / "docs/getting-started.md").read_text("utf-8")
    shutil.copy(MODULE, "MyGame.vmod")
    shutil.copy(OVERSTACKED, "turn1.vsav")
    lines = re.findall(r"(?m)^ *umpire (.*)$", page[page.index("## Your own game") : page.index("## If ")])
    assert [umpire(*shlex.split(line)).code for line in lines] == [0, 1]


def test_dropped_files_are_checked_in_order(umpire):
    assert umpire(SAMPLES / "showcase.vlog").code == 1
    assert implied_command(["--config", "u.toml", "t-10.vlog", "t-2.vlog"]) == [
        *("check", "t-2.vlog", "t-10.vlog", "--config", "u.toml")
    ]
    assert implied_command(["Game.VMOD"]) == ["init", "Game.VMOD"]
    assert implied_command(["chek", "t.vlog"]) is None


def test_the_launcher_runs_nothing_from_the_game_s_folder():
    assert ' -P -m vassal_umpire --config "%~dp0100%%.toml" %*\r\npause' in launcher.script("100%.toml")


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("typed", ["\n", "7\n1\n", '"game.vsav"\n'])
def test_with_no_file_it_offers_the_folder_s(umpire, monkeypatch, typed):
    shutil.copy(OVERSTACKED, "game.vsav")
    umpire("init", MODULE)
    monkeypatch.setattr("sys.stdin", Keyboard(typed))
    run = umpire()
    assert run.code == 1
    assert re.search(r"1 .* game.vsav", run.out)


def test_with_no_keyboard_it_shows_the_commands(umpire, capsys):
    with pytest.raises(SystemExit):
        umpire()
    assert "draft the settings" in capsys.readouterr().err


def profiles(save):
    return setup(Auditor().case(Request((save,), Path("umpire.toml")))).counters


def units_of(save):
    case = Auditor().case(Request((save,), Path("umpire.toml")))
    recogniser = setup(case).counters
    return [(piece.face, recogniser.profile(piece)) for piece in case.play.end.pieces.values()]


@needs_shared
def test_kassala_needs_no_roster(umpire):
    save = CORPUS / "kassala/Default Setup.vsav"
    umpire("init", save, "--stacking", "3")
    units = units_of(save)
    assert len(units) == 23
    assert all(face.name.split("_")[0:3:2] == [unit.side, unit.ratings] for face, unit in units)
    assert umpire("check", save, "--config", "umpire.toml").code == 0


@needs_shared
def test_ragnarok_is_settled_by_two_answers(umpire):
    save = CORPUS / "ragnarok/ragnarok-start.vsav"
    assert "12 with the name 'hero *'" in umpire("init", save, "--stacking", "3").out
    roster = Path("roster.csv").read_text("utf-8-sig")
    Path("roster.csv").write_text(
        roster.replace("hero *,,,,,,", "hero *,,,,,,unit").replace("en *,,,,,,", "en *,,,,,,marker")
    )
    assert "In the saved game: 99 of 99 counters" in umpire("init", save).out
    assert all(unit.side == face.properties["Side"] for face, unit in units_of(save) if unit.kind == "ground")


def printed_faces(sheet):
    """The side and ratings of each face in The Longest Day's sheet, by the number of its picture."""
    fronts, backs = {}, {}
    for _, row in read_table(sheet).lines[1:]:
        side = "Allied" if row[0] in ("US", "UK") else "Axis"
        fronts[int(row[20])] = side, row[4:7]
        if row[21]:
            backs[int(row[21])] = side, row[9:12]
    return fronts | backs


@needs_shared
def test_the_longest_day_with_its_author_s_sheet(umpire):
    game = LONGEST_DAY
    log = game / "logs/0607-1.log"
    umpire("init", game / "module.vmod", "--sheet", game / "faces.csv", "--stacking", "3", "--game", "custom")
    assert len(re.findall(r"(?m)^[^#\n]", Path("umpire.toml").read_text())) <= 15
    printed = printed_faces(game / "faces.csv")
    compared = 0
    for face, unit in units_of(log):
        picture = next((layer.image for layer in face.layers if layer.image), face.image)
        side, ratings = printed[int(picture[:4])]
        if unit.kind == "ground" and all(map(str.isdigit, ratings)):
            compared += 1
            assert [unit.attack, unit.defence, unit.movement] == list(map(int, ratings))
            assert unit.side == side
    assert compared > 1800
    findings = umpire("check", log, "--config", "umpire.toml", "--format", "json").json["findings"]
    assert "stacking-limit" in {each["rule"] for each in findings}


@needs_shared
def test_a_game_that_knows_its_sheet_s_columns_gets_no_guess(umpire):
    run = umpire("init", LONGEST_DAY / "module.vmod", "--sheet", LONGEST_DAY / "faces.csv")
    assert "Columns of the sheet" not in run.out
    assert tomllib.loads(Path("umpire.toml").read_text()).keys() == {"module", "game", "counter-sheet"}
    check = ("check", LONGEST_DAY / "logs/0607-1.log", "--format", "json", "--config")
    drafted, given = umpire(*check, "umpire.toml"), umpire(*check, LONGEST_DAY / "umpire.toml")
    assert drafted.code in (0, 1)
    assert drafted.json["coverage"]["moves"]["legal"] > 0
    assert drafted.json["findings"] == given.json["findings"]


@needs_shared
def test_a_game_that_needs_its_sheet_asks_for_it_and_drafts_no_roster(umpire):
    run = umpire("init", LONGEST_DAY / "module.vmod")
    (asking,) = [line for line in run.out.splitlines() if "sheet" in line]
    assert "needs its counter sheet" in asking
    assert 'counter-sheet = "faces.csv"' in asking
    assert (run.code, "roster.csv" in contents()) == (0, False)
    assert "needs its counter sheet" not in umpire("init", "--sheet", LONGEST_DAY / "faces.csv").out
    assert "columns" not in tomllib.loads(Path("umpire.toml").read_text())
    assert len(read_table(Path("roster.csv")).lines) < 200


@pytest.mark.parametrize(("arguments", "cause"), [(("--column", "attack=AF"), "leave out --column"), ((), "chart.csv")])
def test_a_game_that_knows_its_sheet_s_columns_refuses_others(umpire, arguments, cause):
    run = umpire("init", MODULE, "--game", "longest-day", "--sheet", SAMPLES / "chart.csv", *arguments)
    assert (run.code, contents()) == (2, {})
    assert cause in run.err


@pytest.mark.parametrize("game", ["custom", "custom-europa"])
def test_a_game_with_no_stacking_limit_asks_for_one(umpire, game):
    assert umpire("init", MODULE, "--game", game).out.endswith("umpire init --stacking 4\n")
    assert "Next: umpire check" in umpire("init", "--stacking", "4").out
