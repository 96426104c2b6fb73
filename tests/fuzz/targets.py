"""The project's own parsers, each as a function of bytes that may raise only a one-line UmpireError.

A target's seeds come from the samples. Saves and modules are fuzzed as the text inside their archives.
"""

import shutil
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from io import StringIO

from lxml import etree

from tests.madeup.games import write_stream
from tests.madeup.modules import write_zip
from tests.paths import PRACTICE, ROOT, SAMPLES
from vassal_umpire.adapters.vassal import stream
from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.adapters.vassal.replay import read_record
from vassal_umpire.cli.main import main
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.timeline import calendar
from vassal_umpire.plugins.counters import notation
from vassal_umpire.plugins.hexgame.chat.lines import LineReader
from vassal_umpire.plugins.hexgame.game import hexgame
from vassal_umpire.testing import Scenario

TABLES = ("terrain.csv", "chart.csv", "crt.csv")
GRIDS = ROOT / "tests/vassal/engine/grids.vmod"
LOGS = ("combat-retreat", "overrun-one-drag", "move-undone", "combat-exchange")
LINES = (
    "Attack 1512 from 1511 at 2:1",
    "A, B vs C is 4-1 +2 (3:1 -2 = AR) with 4 pts air",
    "Ge 5-3-8 mot Art III 7/Pz",
    "Br 2-8* Inf X",
    "Ge Me109F 7F5 1/7",
    "Jun II 41",
)

ROSTER = """name,kind,side,size,type,attack,defence,movement,back attack,back defence,back movement
Ge 7-6 Inf XX 1,ground,Axis,XX,Inf,7,7,6,3,3,6
Su 3-6 Inf XX 1,,Allied,III,mot Art,2,3.5,8,,,
"""
SETTINGS = """game = "second-front"
enable = ["overstack", "stack-zoc", "incremental-odds"]
turn = "Aug I 41"
side = "Axis"
phase = "movement"
arctic = false
frozen = true
weather = { "Aug I 41" = "mud" }
res = { division = 3 }
sides.Italian = "Allied"
roles."Main Map" = "play"
links = { Box = "Corps" }
stacking.regular = 4
movement = { modes = ["rail"], rail-rate = 5, entrain = 1 }
overrun.costs = { "10:1" = [2, 3], "12:1" = [1, 2] }
"""


class Targets:
    NAMES = ("container", "save", "log", "module", "terrain", "chart", "crt", "roster", "settings", "chat", "notation")

    def __init__(self, folder):
        self.folder = folder
        for name in (*TABLES, "Practice.vmod", "umpire.toml"):
            shutil.copyfile(SAMPLES / name, folder / name)
        self.turn = shutil.copyfile(PRACTICE / "combat-retreat.vlog", folder / "turn.vlog")
        self.practice = open_module(folder / "Practice.vmod")

    def run(self, name, data):
        try:
            getattr(self, name)(data)
        except UmpireError as error:
            assert "pw-secret" not in str(error)

    def seeds(self, name):
        logs = [PRACTICE / f"{log}.vlog" for log in LOGS]
        if name == "container":
            return [path.read_bytes() for path in PRACTICE.glob("format-*")]
        if name in ("save", "log"):
            return [b"".join(stream.decoded(path)) for path in (*logs, PRACTICE / "stacking-masked.vsav")]
        if name == "module":
            return [*_cut_down(SAMPLES / "Practice.vmod"), *_cut_down(GRIDS)]
        if name in ("roster", "settings"):
            return [(ROSTER if name == "roster" else SETTINGS).encode()]
        if name in ("chat", "notation"):
            return [line.encode() for line in LINES]
        lines = (SAMPLES / f"{name}.csv").read_bytes().splitlines(True)
        return [b"".join(lines[:12] + lines[12:][-40:])]

    def container(self, data):
        (path := self.folder / "fuzzed").write_bytes(data)
        read_record(path, self.practice)
        open_module(path)

    def save(self, data):
        read_record(self._game(data), self.practice, "Axis")

    def log(self, data):
        self._check(self._game(data))

    def module(self, data):
        module = open_module(write_zip(self.folder / "fuzzed.vmod", {"buildFile.xml": data}))
        list(module.palette.values())
        read_record(self.turn, module)
        maps = Maps(module.atlas, {})
        for name in maps.maps:
            for place in (maps.spot(name, 300, 300).place, *maps.places(name)[:3]):
                assert place is None or place not in place.neighbours

    def terrain(self, data):
        self._check_with("terrain.csv", data)

    def chart(self, data):
        self._check_with("chart.csv", data)

    def crt(self, data):
        self._check_with("crt.csv", data)

    def roster(self, data):
        self._check_with("roster.csv", data)

    def settings(self, data):
        self._check_with("umpire.toml", data)

    def chat(self, data):
        _lines().read(self.practice.chat.read("<Ann> - " + data.decode(errors="replace")).text)
        self.practice.chat.read("*** 1d6 = " + data.decode(errors="replace"))

    def notation(self, data):
        for read in (notation.read, notation.marker_named, calendar.read_date):
            read(data.decode(errors="replace"))

    def _game(self, data):
        return write_stream(self.folder / "fuzzed.vlog", [data], "plain", name=None)

    def _check_with(self, name, data):
        (self.folder / name).write_bytes(data)
        self._check(self.turn)

    def _check(self, path):
        with redirect_stdout(StringIO()) as out, redirect_stderr(StringIO()) as err:
            self.code = main(["check", str(path)])
        assert len(err.getvalue().splitlines()) <= 1, err.getvalue()
        for line in (out.getvalue() + err.getvalue()).splitlines():
            assert "crashed" not in line, line
            assert line.isprintable() or "\x1b" not in line, line


def _cut_down(module):
    """Small modules: one for each of the first maps, with a few slots and no images."""
    with zipfile.ZipFile(module) as archive:
        root = etree.fromstring(archive.read("buildFile.xml"))
    for slot in list(root.iter("VASSAL.build.widget.PieceSlot"))[2:]:
        slot.getparent().remove(slot)
    for board in root.iterfind(".//*[@image]"):
        board.attrib.update({"image": "", "width": "500", "height": "500"})
    maps = root.findall("VASSAL.build.module.Map")
    for kept in maps[:4]:
        root[:] = [kept, *(child for child in root if child not in maps)]
        picker = kept[0]
        picker[:] = picker[:1]
        yield etree.tostring(root)


@cache
def _lines():
    return LineReader(hexgame(Scenario("second-front").case()), lowest_odds=0.25)
