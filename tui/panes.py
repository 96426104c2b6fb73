"""The panes that show a result, kept in step: the selected finding, the moment in the log and the map."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.content import Content

from vassal_umpire.adapters.reports import summary
from vassal_umpire.core.places import Place
from vassal_umpire.tui import keys
from vassal_umpire.tui.course import Course
from vassal_umpire.tui.look import MARKS, MUTED, marked, plain, standing
from vassal_umpire.tui.session import LiveVerdict
from vassal_umpire.tui.widgets.findings import Findings
from vassal_umpire.tui.widgets.map_pane import MapPane, MapView
from vassal_umpire.tui.widgets.rules_panel import RulesPanel
from vassal_umpire.tui.widgets.timeline import Timeline
from vassal_umpire.tui.widgets.working import Working


class Panes(Vertical):
    BINDINGS: ClassVar[list[BindingType]] = [*keys.PANES]

    def __init__(self, rules: RulesPanel) -> None:
        super().__init__()
        self.findings, self.working, self.map, self.timeline = Findings(), Working(), MapPane(), Timeline()
        self.rules = rules
        self._save = 0
        self._stepped = False  # away from the selected finding

    def compose(self) -> ComposeResult:
        self.timeline.border_subtitle = plain("←→ step · [ ] phase · n N finding")
        yield Horizontal(Vertical(self.findings, self.working, id="left"), self.map, self.rules, id="panes")
        yield self.timeline

    def show(self, verdict: LiveVerdict) -> None:
        new_save, self._save = verdict.save != self._save, verdict.save
        if verdict.result:
            self.timeline.load(Course(verdict.result), verdict.entries)
        if new_save:
            self._stepped = False
        self.findings.show(verdict.entries, _when_empty(verdict), new_save)

    @on(Findings.Chosen)
    def _follow_the_list(self, event: Findings.Chosen) -> None:
        entry, course = self.findings.chosen, self.timeline.course
        self.working.show(entry)
        if course is None:
            return
        if self._stepped and not event.by_player:
            self.go_to(self.timeline.time)
            return
        self._stepped = False
        # A log shows the moment of the finding. Saves show the latest position, which is what VASSAL shows.
        in_log = entry and entry.change != "resolved" and entry.finding.step
        time = course.time_of(entry.finding.at) if entry and in_log else course.length
        finding = entry and entry.finding
        if entry and finding and (place := finding.place or next(reversed(finding.path), None)):
            self._draw(course, time, place, finding.path, MARKS[standing(entry)][1], course.empties(time, place))
        else:
            self._draw_step(course, time)

    @on(Timeline.Sought)
    def _seek(self, event: Timeline.Sought) -> None:
        self.go_to(event.moment)

    def go_to(self, time: int) -> None:
        if course := self.timeline.course:
            self._stepped = True
            self._draw_step(course, max(0, min(time, course.length)))

    def action_phase(self, direction: int) -> None:
        if course := self.timeline.course:
            self.go_to(course.neighbour(self.timeline.time, (time for time, _ in course.phases), direction))

    def action_finding(self, direction: int) -> None:
        course, shown, chosen = self.timeline.course, self.findings.shown, self.findings.chosen
        if not (course and chosen):
            return
        if self._stepped:
            times = [course.time_of(entry.finding.at) for entry in shown]
            ahead = [index for index, time in enumerate(times) if (time - self.timeline.time) * direction > 0]
            index = (ahead or range(len(shown)))[0 if direction > 0 else -1]
        else:
            index = (shown.index(chosen) + direction) % len(shown)
        self.findings.choose(index)

    def action_step(self, direction: int) -> None:
        self.go_to(self.timeline.time + direction)

    def action_end(self, last: bool) -> None:
        if course := self.timeline.course:
            self.go_to(course.length if last else 0)

    def action_filter(self, name: str | None = None) -> None:
        self.findings.set_filter(name)

    def action_search(self) -> None:
        self.screen.minimize()
        self.findings.start_search()

    def action_zoom(self) -> None:
        self.map.zoom()

    def action_maximize(self) -> None:
        if self.screen.maximized:
            self.screen.minimize()
        elif self.screen.focused:
            self.screen.maximize(self.screen.focused)

    def _draw_step(self, course: Course, time: int) -> None:
        path = course.action(time)
        place = path[-1] if path else self._resting_place(course, time)
        self._draw(course, time, place, path, "primary")

    def _resting_place(self, course: Course, time: int) -> Place | None:
        """Where the map stays when nothing happens on it; at first, the last move or else the first piece."""
        scene = self.map.scene
        if scene and scene.case.module is course.case.module:
            return scene.place
        moves = (place for earlier in range(time, 0, -1) for place in course.action(earlier)[-1:])
        pieces = (p for p in course.case.play.end.pieces.values() if course.case.roles.of(p.spot) == "play")
        return next(moves, None) or next((piece.place for piece in pieces if piece.place), None)

    def _draw(
        self,
        course: Course,
        time: int,
        place: Place | None,
        path: tuple[Place, ...],
        colour: str,
        just_before: bool = False,
    ) -> None:
        self.timeline.show(time)
        earlier_save = f"as in {course.label(time)}" if time < course.length and not course.has_log else ""
        self.map.border_subtitle = plain("just before this step" if just_before else earlier_save)
        if place is None:
            self.map.show(None)
            return
        position = course.position(time - 1 if just_before else time)
        path = tuple(each for each in path if each.map == place.map)
        self.map.show(MapView(course.case, position, place, path, colour))


def _when_empty(verdict: LiveVerdict) -> Content:
    if verdict.result is None:
        return plain("Nothing has been checked yet.", MUTED)
    if verdict.result.coverage.failures:
        return plain("! This is not a clean bill; see above.", "bold $text-error")
    if summary.no_move_was_checked(verdict.result):
        return plain("! No move was checked, since the rules of movement are off.", "bold $text-warning")
    return marked("resolved", "No breach in what was checked.")
