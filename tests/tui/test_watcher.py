import shutil
from queue import Queue

import pytest

from vassal_umpire.tui import watcher
from vassal_umpire.tui.watcher import Watcher


@pytest.fixture(params=["events", "polling"])
def watched(request, tmp_path, monkeypatch):
    """A file, and a function that waits until the watcher has seen it hold some bytes."""
    if request.param == "events":
        monkeypatch.setattr(watcher, "POLL_SECONDS", 3600)
    else:  # as on a network share
        monkeypatch.setattr(watcher, "POLL_SECONDS", 0.02)
        monkeypatch.setattr(watcher._Alarm, "on_any_event", lambda self, event: None)
    file, seen = tmp_path / "Front de l'été" / "game.vsav", Queue()
    file.parent.mkdir()
    file.write_bytes(b"first")
    watching = Watcher(lambda: [file], lambda: seen.put(file.read_bytes() if file.exists() else None))
    watching.start()

    def wait_for(content):
        assert content in iter(lambda: seen.get(timeout=20), Ellipsis)

    yield file, wait_for
    watching.stop()


def test_a_file_is_followed_through_every_way_of_writing_it(watched):
    file, wait_for = watched
    for content in (b"", b"half", b"half and the rest"):
        file.write_bytes(content)
        wait_for(content)
    for content in (b"renamed over", b"and once more"):
        file.with_suffix(".tmp").write_bytes(content)
        file.with_suffix(".tmp").replace(file)
        wait_for(content)
    file.unlink()
    wait_for(None)
    file.write_bytes(b"back")
    wait_for(b"back")


@pytest.mark.parametrize("watched", ["polling"], indirect=True)
def test_a_folder_may_be_deleted_and_made_again(watched):
    file, wait_for = watched
    shutil.rmtree(file.parent)
    wait_for(None)
    file.parent.mkdir()
    file.write_bytes(b"back")
    wait_for(b"back")
