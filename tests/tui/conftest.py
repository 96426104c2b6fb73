import asyncio
import shutil

import pytest

from tests.paths import SAMPLES, practice_file
from vassal_umpire.adapters.inputs import Request
from vassal_umpire.tui.app import Umpire
from vassal_umpire.tui.session import Session


class Table:
    """A player's folder, with the sample's module and settings in it."""

    def __init__(self, folder):
        self.folder = folder
        self.file = folder / "game.vsav"
        for name in ("Practice.vmod", "umpire.toml", "terrain.csv", "chart.csv", "crt.csv"):
            shutil.copyfile(SAMPLES / name, folder / name)

    def save(self, sample, name="game.vsav"):
        """As VASSAL does: write a draft, and rename it over the file."""
        shutil.copyfile(practice_file(sample), self.folder / "draft.tmp")
        return (self.folder / "draft.tmp").replace(self.folder / name)

    def session(self, *files, **options):
        return Session(Request(files or (self.file,), **options))

    def text(self, name):
        return (self.folder / name).read_text("utf-8-sig")


class Player:
    def __init__(self, pilot):
        self.pilot, self.app, self.panes = pilot, pilot.app, pilot.app.panes

    async def until(self, condition=lambda: True):
        async with asyncio.timeout(30):
            await self.pilot.pause()
            while self.app.is_running and (self.app.busy or not condition()):
                await self.pilot.pause(0.01)
            await self.pilot.pause()

    async def press(self, *keys):
        for key in keys:
            await self.pilot.press(key)
            await self.until()

    async def enter(self, text):
        self.app.focused.value += text
        await self.press("enter")
        await self.until(lambda: not any(worker.is_running for worker in self.app.workers))

    @property
    def screen(self):
        return "\n".join(strip.text.rstrip() for strip in self.app.screen._compositor.render_strips())

    @property
    def listed(self):
        return [(e.finding.rule, e.finding.location, e.change) for e in self.panes.findings.shown]


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


@pytest.fixture
def play():
    """Runs `script(player)` on the live screen of a session."""

    def run(session, script, size=(80, 24)):
        async def main():
            async with Umpire(session).run_test(size=size) as pilot:
                player = Player(pilot)
                await player.until()
                await script(player)

        asyncio.run(main())

    return run
