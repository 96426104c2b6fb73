"""Watching without a screen, for a pipe or a screen reader: the report is printed again at each change."""

from threading import Event

from vassal_umpire.adapters.reports import as_text
from vassal_umpire.core.words import printable
from vassal_umpire.tui.session import LiveVerdict, Session
from vassal_umpire.tui.watcher import POLL_SECONDS, Watcher


def follow(session: Session, stop: Event) -> None:
    changed, shown = Event(), ""
    changed.set()
    watcher = Watcher(session.paths, changed.set)
    watcher.start()
    try:
        while not stop.is_set():
            if changed.wait(POLL_SECONDS / 4) or session.verdict.locked:
                changed.clear()
                if (report := _report(session.refresh())) != shown:
                    print(shown := report, end="\n\n", flush=True)
    finally:
        watcher.stop()


def _report(verdict: LiveVerdict) -> str:
    if verdict.trouble or verdict.result is None:
        return printable(f"umpire: {verdict.trouble}")
    changes = [printable(f"{e.change.capitalize()}: {e.finding.message}") for e in verdict.entries if e.change]
    return "\n".join([f"Read at {verdict.read_at:%H:%M:%S}.", *changes, as_text.render(verdict.result)])
