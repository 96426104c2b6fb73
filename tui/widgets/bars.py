"""The lines that are always in view: what is being watched, and what was covered."""

from collections import Counter
from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from vassal_umpire.adapters.reports import summary
from vassal_umpire.adapters.reports.summary import switched_off
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import count
from vassal_umpire.tui.look import MUTED, badge, marked, plain, put, standing
from vassal_umpire.tui.session import LiveVerdict


class TitleBar(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self._subject, self._tally, self._state = Static(id="subject"), Static(id="tally"), Static(id="state")

    def compose(self) -> ComposeResult:
        yield from (self._subject, self._tally, self._state)

    def show(self, verdict: LiveVerdict, name: str, game: str) -> None:
        put(
            self._subject,
            Content.assemble(badge("umpire", "primary"), " ", plain(name, "bold"), plain(f"  {game}", MUTED)),
        )
        kinds = Counter(map(standing, verdict.entries))
        tally = [marked(kind, f"{kinds[kind]:,} {kind}") for kind in ("illegal", "doubtful") if kinds[kind]]
        if verdict.result and verdict.result.coverage.failures:
            tally.append(badge("! not fully checked", "error"))
        elif verdict.result and not tally and summary.no_move_was_checked(verdict.result):
            tally.append(badge("! no move checked", "warning"))
        elif verdict.result and not tally and not verdict.trouble:
            tally.append(marked("resolved", "no breach found"))
        put(self._tally, Content("  ").join(tally), layout=True)
        put(self._state, plain(f"read {verdict.read_at:%H:%M:%S}" if verdict.read_at else "nothing read", MUTED))

    def show_progress(self) -> None:
        put(self._state, badge("checking…", "accent"))


class CoverageBar(Static):
    def show(self, result: Result | None) -> None:
        if result is None:
            put(self, plain("Nothing has been checked.", MUTED))
            return
        coverage = result.coverage
        gaps = [plain(f"! {gap}", "$text-warning") for gap in _gaps(result)]
        checked = [count(number, noun) for noun, number in coverage.checked.most_common() if number]
        # What is missing comes first, so that a narrow window cuts off the good news.
        parts = [plain(count(coverage.recognised, "unit") + " read"), *gaps, *(plain(each, MUTED) for each in checked)]
        put(self, Content.assemble(("Coverage ", "bold"), plain(" · ", MUTED).join(parts)))

    async def on_click(self) -> None:
        await self.run_action("app.coverage")


def _gaps(result: Result) -> Iterator[str]:
    coverage = result.coverage
    if coverage.unrecognised:
        yield f"{coverage.unrecognised.total():,} not recognised"
    if coverage.unknown_terrain:
        yield f"{len(coverage.unknown_terrain):,} of unknown terrain"
    if off := switched_off(result.case):
        yield f"{count(len(off), 'rule')} off"
    if coverage.not_checked:
        yield f"{count(len(coverage.not_checked), 'thing')} not checked"
    if coverage.concealed:
        yield f"{coverage.concealed:,} concealed"
