import json
import shutil
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.paths import ROOT
from vassal_umpire.api import UmpireError
from vassal_umpire.plugins.hexgame.gamefile.loading import load

SHIPPED = sorted(path.parent for path in (ROOT / "plugins").rglob("game.toml"))
TITLE = 'title = "Ours"\n'


def written(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "game.toml").write_text(text, "utf-8")
    return folder


def slip_in(folder):
    """What is said of a game file, after its path."""
    with pytest.raises(UmpireError) as error:
        load(folder)
    path, _, slip = str(error.value).partition(": ")
    assert path == str(folder / "game.toml")
    assert "\n" not in slip
    return slip


def test_europa_and_the_games_that_are_data_are_shipped():
    assert {"data", "custom", "longest-day"} <= {folder.name for folder in SHIPPED}


@pytest.mark.parametrize("folder", SHIPPED, ids=lambda folder: folder.name)
def test_a_shipped_game_file_loads_with_its_tables(folder):
    game = load(folder)
    names = (game.rules.terrain.chart, game.rules.terrain.table, game.rules.combat.table)
    assert all(game.table(name).lines for name in filter(None, names))


def test_a_title_is_enough_even_after_a_byte_order_mark(tmp_path):
    rules = load(written(tmp_path, "\ufeff" + TITLE)).rules
    assert (rules.title, [phase.move for phase in rules.phases]) == ("Ours", ["all"])


BASE = """
title = "Base"
aliases = ["b"]
sides = ["Red", "Blue"]
phases = [{ name = "march", move = "all" }, { name = "battle", attack = "all" }]
stacking = { counted-in = "points", limit = 6 }
terrain = { chart = "chart.csv" }
"""


def test_like_merges_sections_and_replaces_lists(tmp_path):
    (written(tmp_path / "base", BASE) / "chart.csv").touch()
    own = 'like = "base"\nstacking.limit = 4\nphases = [{ name = "rush", move = "all" }]'
    rules = load(written(tmp_path / "ours", TITLE + own)).rules
    assert (rules.title, rules.sides, rules.aliases) == ("Ours", ("Red", "Blue"), ())
    assert (rules.stacking.counted_in, rules.stacking.limit) == ("points", 4)
    assert [phase.name for phase in rules.phases] == ["rush"]
    assert load(tmp_path / "base").rules.stacking.limit == 6


def test_a_table_comes_from_the_nearest_game_that_has_it(tmp_path):
    base, middle = written(tmp_path / "base", BASE), written(tmp_path / "middle", 'like = "base"')
    for path in (base / "chart.csv", base / "crt.csv", middle / "chart.csv"):
        path.touch()
    game = load(written(tmp_path / "ours", TITLE + 'like = "middle"'))
    assert [game.find(name) for name in ("chart.csv", "crt.csv", "none.csv")] == [
        middle / "chart.csv",
        base / "crt.csv",
        None,
    ]


def test_like_a_game_that_is_not_there(tmp_path):
    written(tmp_path / "base", BASE)
    assert slip_in(written(tmp_path / "ours", 'like = "bsae"')).endswith("like 'bsae'. Did you mean 'base'?")


@pytest.mark.parametrize("other", ["ours", "theirs"])
def test_a_circle_of_likes_is_refused(tmp_path, other):
    written(tmp_path / "theirs", 'like = "ours"')
    with pytest.raises(UmpireError, match="like 'ours'"):
        load(written(tmp_path / "ours", f'{TITLE}like = "{other}"'))


@pytest.mark.parametrize(
    ("text", "slip"),
    [
        ("stacking.limt = 3", "stacking.limt is not a key of a game file. Did you mean 'limit'?"),
        ('stacking.limit = "six"', "stacking.limit must be a number from 0 to 1000"),
        ("stacking.limit = -1", "stacking.limit must be a number from 0 to 1000"),
        ("stacking = 3", "stacking must be a section"),
        ("stacking.citation = 8", "stacking.citation must be text in quotes"),
        ('zoc.kind = "rigid"', 'zoc.kind must be one of "cost", "stop"'),
        ('combat.two-part = "yes"', "combat.two-part must be true or false"),
        ("combat.advance = 1.5", "combat.advance must be a whole number from 0 to 6"),
        ('sides = "Red"', "sides must be a list in [ ]"),
        ('sides = ["Red", 2]', "sides[2] must be text in quotes"),
        ("phases = []", "phases must be a list in [ ] of 1 to 30"),
        ('phases = [{ name = "a" }, { move = "all" }]', "phases[2].name is missing; it must be text in quotes"),
        ("combat.results.DR.retreat = 7", "combat.results.DR.retreat must be a whole number from 0 to 6"),
        ('classes."big guns".types = "art"', 'classes."big guns".types must be a list in [ ]'),
        ("classes.guns = [{ sizes = [3] }]", "classes.guns[1].sizes[1] must be text in quotes"),
    ],
)
def test_a_slip_in_one_key(tmp_path, text, slip):
    assert slip_in(written(tmp_path, TITLE + text)) == slip


@pytest.mark.parametrize(
    ("text", "key", "should_be"),
    [
        ('classes.tank = {}\nzoc.units = "tanks"', "zoc.units", "a key of [classes]. Did you mean 'tank'?"),
        ('phases = [{ name = "a", move = "horse" }]', "phases[1].move", "a key of [classes]"),
        ('combat.bonuses = [{ name = "a", die = 1, together = ["x"] }]', "combat.bonuses[1].together[1]", "[classes]"),
        ('classes.a.unless = ["b"]\nclasses.b = {}', "classes.a", "a class above it"),
        ('movement.columns = [{ name = "foot", like = "hoof" }]', "movement", "one of movement.columns"),
        ('sides = ["Red"]\ncounters.nations.Blue = ["B"]', "counters.nations", "one of the sides"),
        ('sides = ["Red"]\nphases = [{ name = "a", only-for = "Blue" }]', "phases", "one of the sides"),
        ('phases = [{ name = "a", by = "opponent" }]', "sides", "a list of the sides"),
        ('counters.read-from = "sheet"', "counters.columns.image", "the sheet's heading"),
        ('terrain.chart = "chart.csv"', "terrain.chart", "a table in the game's folder"),
        ('combat.table = "crt.csv"', "combat.results", "what each code of the table does"),
        ("combat.results.dr = {}", "combat.results.dr", "in capitals"),
        ("combat.results.DR.retreat = 1", "combat.results.DR.side", '"attacker" or "defender"'),
        ('combat.below-table = "AE"', "combat.below-table", "one of combat.results"),
        ('combat.no-effect.NE = "AS"', "combat.no-effect.NE", "one of combat.results"),
    ],
)
def test_a_slip_between_two_keys(tmp_path, text, key, should_be):
    (tmp_path / "crt.csv").touch()
    slip = slip_in(written(tmp_path, TITLE + text))
    assert slip.startswith(f"{key} ")
    assert should_be in slip


def test_a_file_with_no_title(tmp_path):
    assert slip_in(written(tmp_path, "")) == "title is missing; it must be text in quotes"


def test_a_file_that_is_not_toml_or_is_not_there(tmp_path):
    assert "line 2" in slip_in(written(tmp_path / "broken", TITLE + "sides = Red\n"))
    assert "cannot be read" in slip_in(tmp_path / "absent")


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value)


def entries(value):
    """Each section or list within a value, once for each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from entries(value[key])


LEFT_OUT = None
OTHER_VALUES = [LEFT_OUT, True, -1, 0, 2.5, 10**6, "", "nonsense", "(", [], ["nonsense"], [1], [{}], {}, {"x": 1}]


@pytest.fixture(scope="module", params=SHIPPED, ids=lambda folder: folder.name)
def copy(request, tmp_path_factory):
    """A shipped game's text, and a folder with its tables."""
    folder = shutil.copytree(request.param, tmp_path_factory.mktemp("games") / "ours")
    return (folder / "game.toml").read_text("utf-8"), folder


@given(data=st.data())
def test_with_any_one_key_changed_a_game_file_loads_or_gets_one_line(copy, data):
    text, folder = copy
    values = tomllib.loads(text)
    places = list(entries(values))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[key] = data.draw(st.sampled_from(OTHER_VALUES))
    if holder[key] is LEFT_OUT:
        del holder[key]
    written(folder, "\n".join(f"{name} = {as_toml(value)}" for name, value in values.items()))
    load.cache_clear()
    try:
        load(folder)
    except UmpireError:
        slip = slip_in(folder)
        assert " must be " in slip or " is not a key of a game file" in slip
        assert "`" not in slip  # as in the schema library's own messages
