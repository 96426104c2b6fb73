"""What the turn tracker, a turn marker, the chat and the options say about turn, side and phase."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Changed, Moved, PhaseChanged, Piece, Place, Said, Step
from vassal_umpire.core.errors import unknown
from vassal_umpire.plugins.europa.counters.recognition import Recogniser
from vassal_umpire.plugins.europa.turns.dates import Date, read_date

PHASES = ("initial", "movement", "combat", "exploitation")
_PHASE = re.compile(r"\b(?:(init)\w*|(mov)(?:e|es|ement)|(com)bats?|(exp)l?(?:oit\w*)?|(rea)ction)\b", re.IGNORECASE)
_PHASE_NAMES = {"init": "initial", "mov": "movement", "com": "combat", "exp": "exploitation", "rea": "reaction"}
_FILLER = {
    "phase",
    "player",
    "turn",
    "start",
    "starts",
    "starting",
    "begin",
    "begins",
    "beginning",
    "of",
    "the",
    "now",
    "s",
    "my",
    "on",
    "to",
}
_ENDING = re.compile(r"\b(?:end|ends|done|finished|over|complete)\b", re.IGNORECASE)


class Signal(NamedTuple):
    """Any part of it may be missing."""

    turn: Date | str | None = None  # a name, where the turns are not dates
    side: str | None = None
    phase: str | None = None
    source: str = ""


class Signals:
    def __init__(self, case: Case, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        steps, start = case.play.steps, case.play.start
        tracker = {t: self.of_tracker(e.turn) for t, e in _events(steps) if isinstance(e, PhaseChanged)}
        marker = {
            time: signal
            for time, event in _events(steps)
            if isinstance(event, Moved | Changed) and (signal := self._of_marker(event.after))
        }
        chat = {
            t: s
            for t, e in _events(steps)
            if isinstance(e, Said) and e.speaker is not None and (s := self._of_chat(e.text))
        }
        self.by_time = _in_order_of_trust(tracker, marker, chat)
        shown = self.of_tracker(start.turn)
        # A tracker that never moves in a log may never have been touched, so only its date is taken.
        opening = shown if tracker or not steps else Signal(shown.turn, source=shown.source)
        for signal in filter(None, map(self._of_marker, start.pieces.values())) if not tracker else ():
            opening = _overlaid(opening, signal if marker else Signal(signal.turn, source=signal.source))
        self.opening = _overlaid(opening, self._of_options(case))

    def phase_at(self, time: int) -> str | None:
        """The phase that the players last signalled."""
        latest = max((each for each in self.by_time if each <= time), default=None)
        return (self.opening if latest is None else self.by_time[latest]).phase

    def of_tracker(self, levels: Sequence[str]) -> Signal:
        parts = [self._read(level) for level in levels]
        rest = " ".join(level for level, part in zip(levels, parts, strict=True) if not (part.side or part.phase))
        side, phase = (next(filter(None, each), None) for each in ([p.side for p in parts], [p.phase for p in parts]))
        return Signal(read_date(" ".join(levels)) or rest or None, side, phase, "the turn tracker")

    def _read(self, text: str) -> Signal:
        phase = _PHASE.search(text)
        name = _PHASE_NAMES[phase[phase.lastindex or 0].lower()] if phase else None
        return Signal(read_date(text), self._recogniser.side_named(text), name)

    def _of_marker(self, piece: Piece) -> Signal | None:
        if piece.face is None or self._recogniser.profile(piece).marker != "turn":
            return None
        faces = " ".join(layer.title or layer.image.replace("_", " ") for layer in piece.face.layers)
        signal = self._read(f"{piece.spot.location or ''} {faces} {' '.join(piece.face.labels)}")
        if not any(signal) and "turn" in piece.face.name.lower() and piece.place and _is_a_turn_box(piece.place):
            signal = Signal(piece.place.name if "turn" in piece.place.name.lower() else f"Turn {piece.place}")
        return signal._replace(source="the turn marker") if any(signal) else None

    def _of_chat(self, text: str) -> Signal | None:
        """Only a line that says nothing else: 'Axis combat phase', not 'I will see about combat later'."""
        if len(text) > 60 or "?" in text or not (_PHASE.search(text) or "turn" in text.lower() or read_date(text)):
            return None
        signal = self._read(text)
        words = re.findall(r"[^\W\d]+", _ENDING.sub("", _PHASE.sub("", text)).lower())
        spare = [word for word in words if word not in _FILLER and not self._recogniser.side_named(word)]
        if len(spare) > (2 if signal.turn else 0) or not (
            signal.turn or signal.phase or (signal.side and "turn" in words)
        ):
            return None
        if _ENDING.search(text):
            if signal.phase not in PHASES[:-1]:
                return None
            signal = signal._replace(phase=PHASES[PHASES.index(signal.phase) + 1])
        return signal._replace(source="the chat")

    def _of_options(self, case: Case) -> Signal:
        turn, side, phase = (case.settings[key] for key in ("turn", "side", "phase"))
        signal = Signal(read_date(turn or ""), self._recogniser.side_named(side or ""), self._read(phase or "").phase)
        if turn and not signal.turn:
            raise case.settings.error("turn", f"must be a turn such as Jun II 41, not '{turn}'")
        if side and not signal.side:
            raise unknown("side", side, ("Axis", "Allied"))
        if phase and not signal.phase:
            raise unknown("phase", phase, PHASES)
        return signal._replace(source="the options")


def _events(steps: Sequence[Step]) -> Iterator[tuple[int, object]]:
    return ((time, event) for time, step in enumerate(steps, 1) for event in step.events)


def _is_a_turn_box(place: Place) -> bool:
    """A track whose squares all bear the track's name says nothing of the turn."""
    return place.kind == "area" or (place.kind == "square" and place.numbered and place.name != place.zone)


def _overlaid(under: Signal, over: Signal) -> Signal:
    return (
        Signal(over.turn or under.turn, over.side or under.side, over.phase or under.phase, over.source)
        if any(over[:3])
        else under
    )


def _in_order_of_trust(*sources: dict[int, Signal]) -> dict[int, Signal]:
    """A source is heard only on what the ones before it never tell."""
    heard: dict[int, Signal] = {}
    told: set[str] = set()
    for source in sources:
        for time, signal in source.items():
            news = signal._replace(**dict.fromkeys(told))  # type: ignore[arg-type]
            if any(news[:3]):
                heard[time] = _overlaid(news, heard.get(time, Signal()))
        told |= {part for signal in source.values() for part in ("turn", "side", "phase") if getattr(signal, part)}
    return heard
