"""Player ids and concealed units, looked for in all that each command prints or writes."""

import re
import shutil
import zipfile

import pytest

from tests.madeup import games as g
from tests.madeup.games import MAP, Counter
from tests.paths import SAMPLES
from vassal_umpire.adapters.vassal import stream
from vassal_umpire.cli.main import COMMANDS

SECRETS = re.compile(rb"pw-secret|Classified|47-31|hush")
HEX = {"1005": (MAP, 358, 574), "1006": (MAP, 422, 574), "1007": (MAP, 486, 574), "1020": (MAP, 1318, 574)}
OWNER = "pw-secret-2"


def secret(id, *traits):
    telling = g.marker(Corps="hush"), g.label("hush"), g.layer("hush", ["hush.png"], ["Classified"], 1)
    return Counter(id, "Su 47-31-8 Tank XXX Classified", (*traits, *telling), "hush.png")


def write_log(path, concealed_move="1020", invisible=True, damage=()):
    """Concealed units overstack, move too far and are attacked, beside an open unit that moves too far."""
    ghost = secret(7, g.invisible(OWNER))
    position = [
        g.seat(g.PLAYER, "Axis"),
        g.seat(OWNER, "Allied"),
        f"PNOTE\t{OWNER}\thush",
        f"UNMASK\t{OWNER}\ttrue",
        *(
            Counter(n, f"Ge 7-6 Inf XX {n}", (g.Trait("restrict;Axis;true", g.PLAYER),)).add(HEX["1005"])
            for n in (1, 2)
        ),
        *(secret(n, g.mask(OWNER)).add(HEX["1006"]) for n in range(10, 16)),
        *[ghost.add(HEX["1007"])] * invisible,
        secret(8).add(),
        g.deck(9, HEX["1020"], 8, face_down=True),
        g.set_turn(0, 0, 1),
        *damage,
    ]
    steps = [g.move(2, (MAP, 358, 1358)), g.set_turn(0, 0, 2), g.say("Attack 1006 from 1005 at 2:1"), g.roll(3)]
    steps += [g.set_turn(0, 1, 1), g.move(10, HEX["1007"], player=OWNER), g.move(7, HEX[concealed_move], player=OWNER)]
    return g.write_game(path, position, steps, name="Europa Practice Field", version="1.0")


@pytest.fixture
def game(tmp_path, monkeypatch):
    for name in ("Practice.vmod", "umpire.toml", "terrain.csv", "chart.csv", "crt.csv"):
        shutil.copyfile(SAMPLES / name, tmp_path / name)
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.chdir(tmp_path)
    write_log(tmp_path / "in.vlog")
    write_log(tmp_path / "in-next.vlog", "1005")
    write_log(tmp_path / "in-odd.vlog", damage=[f"M/{OWNER}", f"{OWNER}\t1", secret(3).add((OWNER, 1, 1))])
    g.write_stream(tmp_path / "in-cut.vlog", [b"".join(stream.decoded(tmp_path / "in.vlog"))[:2500]], name=None)
    return tmp_path


LINES = [
    *(f"{command} --format {form}" for command in ("pieces FILE", "odds 1006 FILE") for form in ("text", "json")),
    *(f"check FILE in-next.vlog --full --format {form}" for form in ("text", "json", "html")),
    "check FILE --as Axis --output report.html",
    "check FILE --game none",
    "pieces FILE --at start --as Axis",
    "odds 1007 FILE --overrun",
    "accept 0000 FILE --reason agreed",
    "init Practice.vmod FILE",
    "init Practice.vmod FILE --config new.toml",
    "terrain FILE --is lava 0000",
]


def test_every_command_that_reads_a_game_is_searched():
    assert set(COMMANDS) - {line.split()[0] for line in LINES} == {"watch", "rules", "demo"}


@pytest.mark.parametrize("file", ["in.vlog", "in-odd.vlog", "in-cut.vlog"])
@pytest.mark.parametrize("line", LINES)
def test_no_secret_is_printed_or_written(game, umpire, line, file):
    run = umpire(*line.replace("FILE", file).split())
    assert run.out or run.err
    assert not SECRETS.search((run.out + run.err).encode())
    assert not [path.name for path in game.rglob("*") if path.is_file() and is_telling(path)]


def is_telling(path):
    # Pictures are inlined as base 64, which may spell anything.
    return not zipfile.is_zipfile(path) and SECRETS.search(re.sub(rb"base64,[^\"')]*", b"", path.read_bytes()))


def test_the_owner_does_see_them(game, umpire):
    assert "Classified" in umpire("pieces", "in.vlog", "--as", "Allied").out


def test_accepted_findings_keep_no_secret(game, umpire):
    findings = umpire("check", "in.vlog", "--format", "json").json["findings"]
    assert findings
    for finding in findings:
        assert umpire("accept", finding["id"], "in.vlog", "--reason", "agreed").code == 0
    assert not is_telling(game / "rulings.csv")


def test_an_annotated_log_adds_no_secret(game, umpire):
    umpire("check", "in.vlog", "--annotate", "copy.vlog")
    old, new = ({c.rstrip("\\") for b in stream.commands(game / name) for c in b} for name in ("in.vlog", "copy.vlog"))
    assert new - old
    assert not SECRETS.search("".join(new - old).encode())


def test_the_plain_watcher_prints_no_secret(game, capsys):
    from threading import Event

    from vassal_umpire.adapters.inputs import Request
    from vassal_umpire.tui.plain import follow
    from vassal_umpire.tui.session import Session

    class OneRound(Event):
        def is_set(self):
            was_set = super().is_set()
            self.set()
            return was_set

    follow(Session(Request((game / "in.vlog",))), OneRound())
    printed = capsys.readouterr().out
    assert "Ge 7-6" in printed
    assert not SECRETS.search(printed.encode())


@pytest.mark.parametrize("line", ["pieces in.vlog --format json", "check in.vlog --full", "odds 1007 in.vlog"])
def test_where_an_invisible_piece_went_cannot_be_told(game, umpire, line):
    first = umpire(*line.split())
    write_log(game / "in.vlog", "1005")
    assert umpire(*line.split()) == first
