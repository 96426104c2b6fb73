"""The main flows, by key and mouse."""

from pathlib import Path
from threading import Event

import pytest

from tests.paths import CORPUS, SAMPLES, needs_shared
from vassal_umpire.tui import session as session_module


@pytest.fixture
def log(table):
    return table.session(table.save("showcase.vlog", "turn.vlog"))


def test_it_follows_a_save_through_a_half_written_state(table, play):
    async def script(player):
        assert "No breach" in player.screen
        table.file.write_bytes(b"PK half")
        await player.until(lambda: "last good" in player.screen)
        table.save("showcase-after.vsav")
        await player.until(lambda: ("zoc-cost", "1809", "new") in player.listed)
        assert "last good" not in player.screen
        await player.press("b")
        assert player.listed == [("stacking-limit", "0607", "")]

    play(table.session(table.save("showcase-before.vsav")), script)


def test_a_locked_file_is_read_once_it_is_let_go(table, play, monkeypatch):
    locked, open_file = {table.save("stacking-four-divisions.vsav")}, Path.open

    def open_unless_locked(path, *arguments, **options):
        if path in locked:
            raise PermissionError
        return open_file(path, *arguments, **options)

    async def script(player):
        assert "locked by another program" in player.screen
        locked.clear()
        await player.until(lambda: player.listed)
        assert "locked" not in player.screen

    monkeypatch.setattr(Path, "open", open_unless_locked)
    play(table.session(), script)


def test_a_newer_save_cancels_an_older_check(table, play, monkeypatch):
    begun, go_on, finished, judge = Event(), Event(), [], session_module.judge

    def held_up(*arguments):
        begun.set()
        go_on.wait(30)
        finished.append(judge(*arguments))
        return finished[-1]

    async def script(player):
        monkeypatch.setattr(session_module, "judge", held_up)
        table.save("stacking-enemy.vsav")
        while not begun.is_set():
            await player.pilot.pause(0.01)
        assert "checking" in player.screen
        (older,) = player.app.workers
        table.save("stacking-four-divisions.vsav")
        while not older.is_cancelled:
            await player.pilot.pause(0.01)
        go_on.set()
        await player.until()
        assert [[finding.rule for finding in result.findings] for result in finished] == [["stacking-limit"]]

    play(table.session(table.save("stacking-full.vsav")), script)


def test_an_edit_to_the_settings_or_a_table_takes_effect(table, log, play):
    async def script(player):
        (table.folder / "umpire.toml").write_text(table.text("umpire.toml").replace("admin-movement", "stacking"))
        await player.until(lambda: ("stacking-limit", "0607", "resolved") in player.listed)
        (table.folder / "terrain.csv").write_text("hex,feature\n")
        await player.until(lambda: "of unknown terrain" in player.screen)

    play(log, script)


def test_a_crash_in_a_check_leaves_the_screen_up(log, play, monkeypatch):
    async def script(player):
        monkeypatch.setattr(session_module, "judge", None)
        await player.press("r")
        assert "The check crashed" in player.screen
        assert len(player.listed) == 4

    play(log, script)


def test_filter_and_search(log, play):
    async def script(player):
        await player.press("f", "f")
        assert "No finding matches" in player.screen
        await player.press("f", "f", "f", "slash", "p", "z")
        assert player.listed == [("overrun-cost", "1227", "")]
        assert player.panes.map.scene.place.name == "1227"
        await player.press("escape")
        assert len(player.listed) == 4

    play(log, script)


def test_the_timeline_steps_and_jumps(log, play):
    async def script(player):
        keys = {"right": 9, "n": 10, "right_square_bracket": 16, "N": 14, "comma": 13, "G": 21, "g": 0, "left": 0}
        for key, time in keys.items():
            await player.press(key)
            assert player.panes.timeline.time == time
        await player.press("N", "left", "left")
        assert "▸17 Axis player: Attack 1512" in player.screen
        await player.pilot.click("Track", offset=(0, 1))
        await player.until()
        assert player.panes.timeline.time == 0

    play(log, script)


def test_the_map_is_explored_by_key_and_mouse(log, play):
    async def script(player):
        await player.press("tab", "tab", "right", "down", "down")
        assert player.panes.map.cursor.name == "0808"
        y, line = next((y, line) for y, line in enumerate(player.screen.splitlines()) if "0708" in line)
        await player.pilot.click(offset=(line.index("0708"), y))
        assert player.panes.map.cursor.name == "0708"
        await player.press("m")
        assert "Working" not in player.screen
        assert "Coverage 33 units" in player.screen

    play(log, script)


def test_a_rule_and_the_edition_are_switched_and_written(table, log, play):
    async def script(player):
        await player.press("p")
        player.app.focused.highlighted = player.app.focused.get_option_index("plugin stacking")
        await player.press("space")
        assert ("stacking-limit", "0607", "resolved") in player.listed
        await player.press("e", "up", "space")
        game = player.app.verdict.result.case.game
        assert game != "second-front"
        assert "not written" in player.screen
        await player.press("w")
        assert "not written" not in player.screen
        case = table.session(table.folder / "turn.vlog").refresh().result.case
        assert (case.game, "stacking" in case.plugins) == (game, False)

    play(log, script)


def test_a_game_can_be_chosen_where_the_settings_name_none(table, play):
    async def script(player):
        assert "no game is chosen" in player.screen
        await player.press("a", "d", "c", "right", "n", "z", "e", "space")
        assert player.app.verdict.result

    (table.folder / "umpire.toml").unlink()
    play(table.session(table.save("showcase.vlog")), script)


def test_a_finding_is_accepted_with_a_reason(table, log, play):
    async def script(player):
        await player.press("a")
        await player.enter("[b]agreed[/b] by phone")
        assert "Let stand: [b]agreed[/b]" in player.screen
        assert "3 illegal" in player.screen
        assert "by phone" in table.text("rulings.csv")

    play(log, script)


def test_a_doubt_is_answered_in_place(table, log, play):
    async def script(player):
        await player.press("f", "f", "d")
        hex = player.app.focused.value.removesuffix(" is ")
        await player.enter("mountian")
        assert "Did you mean" in player.screen
        player.app.focused.value = f"{hex} is "
        await player.enter("mountain")
        assert f"{hex},mountain" in table.text("terrain.csv")
        assert hex not in [fact.subject for fact, _ in player.app.verdict.result.questions]

    (table.folder / "terrain.csv").write_text("hex,feature\n")
    play(log, script)


def test_help_coverage_palette_and_theme(log, play):
    async def script(player):
        for key, text in (("question_mark", "only when you save or end a log"), ("c", "Supply lines")):
            await player.press(key)
            assert text in player.screen
            await player.press("escape")
        await player.press("t")
        assert not player.app.current_theme.dark
        await player.pilot.press("ctrl+p")
        player.app.screen.query_one("Input").value = "off stacking"
        await player.until(lambda: "Switch off stacking" in player.screen)
        await player.press("enter")
        await player.until(lambda: "stacking" not in player.app.verdict.result.case.plugins)

    play(log, script)


def test_any_size_of_window_will_do(log, play):
    async def script(player):
        for size in ((20, 5), (3, 2), (45, 12), (250, 70)):
            await player.pilot.resize_terminal(*size)
            await player.press("n")
        assert "4 illegal" in player.screen

    play(log, script)


def test_concealed_pieces_show_only_as_unknown(table, play):
    async def script(player):
        masked = next(p for p in player.app.verdict.result.case.play.end.pieces.values() if p.concealed and p.place)
        player.panes.map.look_at(masked.place)
        await player.until()
        assert "concealed piece" in player.screen
        assert "pw-secret" not in player.screen

    play(table.session(table.save("stacking-masked.vsav")), script, (160, 40))


def test_an_area_game_shows_a_territory_and_its_neighbours(table, play):
    async def script(player):
        place = player.panes.map.scene.place
        assert all(each.name in player.screen for each in (place, *place.neighbours))

    play(table.session(SAMPLES / "sturm/summer-1941.vlog"), script)


@needs_shared
@pytest.mark.parametrize("file", ["longest-day/scenario_4.sav", "vassal-tour/tour.log", "ragnarok/ragnarok-start.vsav"])
def test_other_peoples_games(table, play, file):
    async def script(player):
        await player.press("g", "right", "right_square_bracket", "z", "G")
        assert not player.app.verdict.trouble
        assert "Coverage" in player.screen

    play(table.session(CORPUS / file, game="none", module=(CORPUS / file).with_name("module.vmod")), script)
