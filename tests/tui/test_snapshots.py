"""The screen's characters at fixed sizes. UPDATE_SNAPSHOTS=1 writes them anew.

With no colour in them, they also show that colour is never the only signal.
"""

import os
import re
from pathlib import Path

import pytest

HERE = Path(__file__).parent


@pytest.mark.parametrize(
    ("name", "size", "keys"),
    [
        ("small", (80, 24), []),
        ("large", (120, 36), ["down"]),
        ("stepped", (80, 24), ["f", "left"]),
        ("doubt", (80, 24), ["down", "d"]),
        ("accept", (80, 24), ["a"]),
        ("help", (80, 24), ["question_mark"]),
    ],
)
def test_snapshot(table, play, name, size, keys):
    async def script(player):
        await player.press(*keys)
        screen = re.sub(r"read \d\d:\d\d:\d\d", "read 20:15:00", player.screen) + "\n"
        snapshot = HERE / "snapshots" / f"{name}.txt"
        if os.environ.get("UPDATE_SNAPSHOTS"):
            snapshot.write_text(screen, "utf-8")
        assert screen == snapshot.read_text("utf-8")

    log = table.save("showcase.vlog", "turn.vlog")
    play(table.session(log, game="none", disable=("pbem",), plugins=(HERE / "fixed_rules.py",)), script, size)
