import shutil

import pytest

from tests.paths import SAMPLES
from vassal_umpire.adapters.vassal import stream


@pytest.fixture
def game(tmp_path):
    """A player's folder, with the sample turn in it."""
    for file in SAMPLES.iterdir():
        if file.suffix in (".vmod", ".vlog", ".vsav", ".csv", ".toml"):
            shutil.copy(file, tmp_path)
    return tmp_path


@pytest.fixture
def decoded():
    return lambda path: b"".join(stream.decoded(path)).decode()


@pytest.fixture
def marked_up(game, decoded):
    """The sample turn, with markup and a terminal escape in a unit's name and in the chat."""
    text = decoded(game / "showcase.vlog").replace("Ge 7-6 Inf XX 6", "Ge 7-6 Inf XX 6 <img src=x onerror=alert(1)>")
    text = text.replace("at 2:1", 'at 2:1 <script>alert("x")</script> \x07\x9b31m')
    path = game / "markup.vlog"
    path.write_text(text, "utf-8")
    return path
