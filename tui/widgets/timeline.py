"""The log as a track to step along, with the chat beside it."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from vassal_umpire.tui.course import ChatRow, Course
from vassal_umpire.tui.look import MARKS, MUTED, marked, plain, standing
from vassal_umpire.tui.session import ListedFinding

_BAR_LINES = 2  # the findings' signs, and the bar itself


class Timeline(Horizontal, can_focus=True):
    @dataclass
    class Sought(Message):
        moment: int

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.course: Course | None = None
        self.time = 0
        self.marks: list[tuple[int, str]] = []

    def compose(self) -> ComposeResult:
        yield from (Track(self), Chat(self))

    def load(self, course: Course, entries: Sequence[ListedFinding]) -> None:
        self.course = course
        self.set_class(course.length > 0, "-steps")
        self.set_class(not course.has_log, "-saves")
        self.marks = [(course.time_of(e.finding.at), standing(e)) for e in entries if e.change != "resolved"]

    def show(self, time: int) -> None:
        if course := self.course:
            self.time = time
            phase = course.phase_at(time)
            self.border_title = plain(course.label(time) + (f" · {course.phases[phase][1]}" if phase >= 0 else ""))
            for child in self.children:
                child.refresh()

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Sought(self.time + 1))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Sought(self.time - 1))


class _Part(Widget):
    ALLOW_SELECT = False

    def __init__(self, timeline: Timeline) -> None:
        super().__init__()
        self.timeline = timeline
        self.times: dict[int, int] = {}  # that a click on each line leads to

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at is not None and (time := self.time_at(at.x, at.y)) is not None:
            self.post_message(Timeline.Sought(time))

    def time_at(self, x: int, y: int) -> int | None:
        return self.times.get(y)


class Track(_Part):
    """The findings above a bar, and as many of the phases below it as fit."""

    def render(self) -> Content:
        course, now, width = self.timeline.course, self.timeline.time, self.size.width
        if course is None or not course.length or width < 2:
            return Content("")

        def column(time: int) -> int:
            return round(time / course.length * (width - 1))

        gravest_last = sorted(self.timeline.marks, key=lambda mark: -list(MARKS).index(mark[1]))
        marks = {column(time): marked(kind) for time, kind in gravest_last}
        starts, here = {column(time) for time, _ in course.phases}, column(now)
        bar = "".join("┿" if x in starts else "━" for x in range(here))
        rest = "".join("┼" if x in starts else "─" for x in range(here + 1, width))
        lines = [
            Content("").join(marks.get(x, " ") for x in range(width)),
            Content.assemble((bar, "$primary"), ("●", "bold $accent"), (rest, "$foreground 35%")),
        ]
        current, room = course.phase_at(now), max(0, self.size.height - _BAR_LINES)
        first = max(0, min(current - room // 2, len(course.phases) - room))
        self.times = {}
        for index, (time, label) in enumerate(course.phases[first : first + room], first):
            self.times[len(lines)] = time
            lines.append(plain(f"▸ {label}", "bold") if index == current else plain(f"  {label}", MUTED))
        return Content("\n").join(lines)

    def time_at(self, x: int, y: int) -> int | None:
        if y < _BAR_LINES and self.timeline.course:
            return round(x / max(1, self.size.width - 1) * self.timeline.course.length)
        return super().time_at(x, y)


class Chat(_Part):
    """The lines up to the present step, and a few after it."""

    def render(self) -> Content:
        course, now, room = self.timeline.course, self.timeline.time, self.size.height
        if course is None or not course.chat:
            return plain("Nothing was said.", MUTED)
        said = bisect_right(course.chat, now, key=lambda line: line.time)
        first = max(0, min(said + room // 3, len(course.chat)) - room)
        lines = course.chat[first : first + room]
        self.times = {y: line.time for y, line in enumerate(lines)}
        digits = max((len(line.label) for line in lines), default=0)
        return Content("\n").join(_chat_line(line, now, digits) for line in lines)


def _chat_line(line: ChatRow, now: int, digits: int) -> Content:
    if line.time == now:
        style = "bold"
    elif line.time > now:
        style = "$foreground 45%"
    else:
        style = "" if line.speaker else MUTED
    return Content.assemble(
        ("▸" if line.time == now else " ", "$accent"),
        plain(f"{line.label:>{digits}} ", MUTED),
        plain(f"{line.speaker}: " if line.speaker else "", style if line.time > now else "$text-primary"),
        plain(line.text, style),
    )
