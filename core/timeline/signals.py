"""What the turn tracker, a turn marker, the chat and the options say about turn, side and phase."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from vassal_umpire.core.case import Case
from vassal_umpire.core.errors import unknown
from vassal_umpire.core.events import Changed, Event, Moved, PhaseChanged, Step
from vassal_umpire.core.pieces import Piece
from vassal_umpire.core.places import Place
from vassal_umpire.core.talk import typed_lines
from vassal_umpire.core.timeline.sequence import SequenceOfPlay
from vassal_umpire.core.timeline.spans import Source, Turn

_ANNOUNCING_WORDS = "phase player turn start starts starting begin begins beginning of the now s my on to"
_ANNOUNCING = frozenset(_ANNOUNCING_WORDS.split())
_ENDING = re.compile(r"\b(?:end|ends|done|finished|over|complete)\b", re.IGNORECASE)
_LONGEST_ANNOUNCEMENT = 60
_WORDS_IN_A_DATE = 2


class Calendar(Protocol):
    """For a game whose players name a turn in part, such as a season without its year."""

    def filled_in(self, named: Turn | None, known: Turn | None) -> Turn | None:
        """One name of a turn, with another's word on what it leaves out."""

    def advanced(self, now: Turn | None, named: Turn) -> Turn | None:
        """The turn that a name means while another is in progress."""

    def is_same_turn(self, one: Turn | None, other: Turn | None) -> bool: ...


class TurnNames(NamedTuple):
    """How one game's players name its turns and sides."""

    sequence: SequenceOfPlay
    side_named: Callable[[str], str | None]
    is_turn_marker: Callable[[Piece], bool]
    turn_named: Callable[[str], Turn | None] | None = None  # None where any text may name a turn
    example: str = ""  # of a turn
    # The game's own test of whether a typed line begins a turn or phase, in place of the usual one.
    announces: Callable[[str], bool] | None = None
    calendar: Calendar | None = None  # where a turn may be named in part
    # If not, the chat is heard beside the tracker, and a tracker that never moves does not even give the date.
    trusts_tracker: bool = True


class Signal(NamedTuple):
    """Any part of it may be missing."""

    turn: Turn | None = None
    side: str | None = None
    phase: str | None = None
    source: Source = Source.MOVES

    @property
    def moment(self) -> tuple[Turn | None, str | None, str | None]:
        return self.turn, self.side, self.phase

    def over(self, under: "Signal") -> "Signal":
        """This signal, with the other's word on what it leaves out."""
        if not any(self.moment):
            return under
        return Signal(self.turn or under.turn, self.side or under.side, self.phase or under.phase, self.source)


class Signals:
    def __init__(self, case: Case, names: TurnNames) -> None:
        self._names = names
        self.sequence, self.side_named = names.sequence, names.side_named
        steps = case.play.steps
        tracker = {time: self.of_tracker(e.turn) for time, e in _events(steps) if isinstance(e, PhaseChanged)}
        marker = dict(self._marker_moves(steps))
        # Where the sides take turns within a turn, one missed announcement would misplace all that follows.
        chat = {} if self.sequence.alternates else dict(self._announcements(steps))
        self.by_time = _in_order_of_trust(tracker, marker, chat) if names.trusts_tracker else chat | marker | tracker
        shown = self._shown_at_the_start(case, tracker_moves=bool(tracker), marker_moves=bool(marker))
        self.opening = self._of_options(case).over(shown)
        if names.calendar:
            self._complete_turns(names.calendar, shown.turn)

    @property
    def name_phases(self) -> bool:
        return any(signal.phase for signal in self.by_time.values())

    def phase_at(self, time: int) -> str | None:
        """The phase that the players last signalled."""
        latest = max((each for each in self.by_time if each <= time), default=None)
        return (self.opening if latest is None else self.by_time[latest]).phase

    def of_tracker(self, levels: Sequence[str]) -> Signal:
        parts = [self._read(level, Source.TRACKER) for level in levels]
        side = next((part.side for part in parts if part.side), None)
        phase = next((part.phase for part in parts if part.phase), None)
        rest = " ".join(level for level, part in zip(levels, parts, strict=True) if not (part.side or part.phase))
        return Signal(self._turn_in(" ".join(levels)) or rest or None, side, phase, Source.TRACKER)

    def is_same_turn(self, one: Turn | None, other: Turn | None) -> bool:
        return self._names.calendar.is_same_turn(one, other) if self._names.calendar else one == other

    def _complete_turns(self, calendar: Calendar, shown: Turn | None) -> None:
        turn = calendar.filled_in(self.opening.turn, shown)
        self.opening = self.opening._replace(turn=turn)
        for time, signal in sorted(self.by_time.items()):
            if signal.turn:
                turn = calendar.advanced(turn, signal.turn)
                self.by_time[time] = signal._replace(turn=turn)

    def _shown_at_the_start(self, case: Case, tracker_moves: bool, marker_moves: bool) -> Signal:
        """A tracker or marker that never moves in a log may never have been touched, so only its date is taken."""
        shown = self.of_tracker(case.play.start.turn)
        if tracker_moves:
            return shown
        if not self._names.trusts_tracker:
            shown = Signal()
        elif case.play.steps:
            shown = Signal(shown.turn, source=shown.source)
        for piece in case.play.start.pieces.values():
            if signal := self._of_marker(piece):
                shown = (signal if marker_moves else Signal(signal.turn, source=signal.source)).over(shown)
        return shown

    def _turn_in(self, text: str) -> Turn | None:
        return self._names.turn_named(text) if self._names.turn_named else None

    def _read(self, text: str, source: Source) -> Signal:
        phase = next(self.sequence.named_in(text), None)
        return Signal(self._turn_in(text), self._names.side_named(text), phase, source)

    def _marker_moves(self, steps: Sequence[Step]) -> Iterator[tuple[int, Signal]]:
        for time, event in _events(steps):
            if isinstance(event, Moved | Changed) and (signal := self._of_marker(event.after)):
                yield time, signal

    def _of_marker(self, piece: Piece) -> Signal | None:
        if piece.face is None or not self._names.is_turn_marker(piece):
            return None
        faces = " ".join(layer.title or layer.image.replace("_", " ") for layer in piece.face.layers)
        signal = self._read(f"{piece.spot.location or ''} {faces} {' '.join(piece.face.labels)}", Source.MARKER)
        if any(signal.moment):
            return signal
        box = piece.place
        if "turn" in piece.face.name.lower() and box and _is_a_turn_box(box):
            return Signal(box.name if "turn" in box.name.lower() else f"Turn {box}", source=Source.MARKER)
        return None

    def _announcements(self, steps: Sequence[Step]) -> Iterator[tuple[int, Signal]]:
        announces = self._names.announces
        for time, text in typed_lines(steps):
            if announces is None:
                signal = self._of_chat(text)
            else:
                signal = self._read(text, Source.CHAT) if announces(text) else None
            if signal:
                yield time, signal

    def _of_chat(self, text: str) -> Signal | None:
        """Only a line that says nothing else: 'Axis combat phase', not 'I will see about combat later'."""
        if len(text) > _LONGEST_ANNOUNCEMENT or "?" in text:
            return None
        signal = self._read(text, Source.CHAT)
        words = re.findall(r"[^\W\d]+", _ENDING.sub("", self.sequence.without_names(text)).lower())
        if not (signal.turn or signal.phase or (signal.side and "turn" in words)):
            return None
        spare = [word for word in words if word not in _ANNOUNCING and not self._names.side_named(word)]
        if len(spare) > (_WORDS_IN_A_DATE if signal.turn else 0):
            return None
        if _ENDING.search(text):
            following = self.sequence.following(signal.phase)
            return signal._replace(phase=following) if following else None
        return signal

    def _of_options(self, case: Case) -> Signal:
        turn, side, phase = (case.settings[key] or "" for key in ("turn", "side", "phase"))
        signal = Signal(
            self._turn_in(turn) if self._names.turn_named else turn or None,
            self._names.side_named(side),
            next(self.sequence.named_in(phase), None),
            Source.OPTIONS,
        )
        if turn and not signal.turn:
            raise case.settings.error("turn", f"must be a turn such as {self._names.example}, not '{turn}'")
        if side and not signal.side:
            raise unknown("side", side, self.sequence.sides)
        if phase and not signal.phase:
            raise unknown("phase", phase, self.sequence.order)
        return signal


def _events(steps: Sequence[Step]) -> Iterator[tuple[int, Event]]:
    return ((time, event) for time, step in enumerate(steps, 1) for event in step.events)


def _is_a_turn_box(place: Place) -> bool:
    """A track whose squares all bear the track's name says nothing of the turn."""
    return place.kind == "area" or (place.kind == "square" and place.numbered and place.name != place.zone)


def _in_order_of_trust(*sources: dict[int, Signal]) -> dict[int, Signal]:
    """A source is heard only on what the ones before it never tell."""
    heard: dict[int, Signal] = {}
    turn_told = side_told = phase_told = False
    for source in sources:
        for time, signal in source.items():
            news = Signal(
                None if turn_told else signal.turn,
                None if side_told else signal.side,
                None if phase_told else signal.phase,
                signal.source,
            )
            if any(news.moment):
                heard[time] = heard.get(time, Signal()).over(news)
        turn_told |= any(signal.turn for signal in source.values())
        side_told |= any(signal.side for signal in source.values())
        phase_told |= any(signal.phase for signal in source.values())
    return heard
