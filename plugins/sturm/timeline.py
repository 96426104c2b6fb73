"""The play cut into phases, by the turn tracker, else the chat, else the settings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Moved, Period, PhaseChanged, Said, Step
from vassal_umpire.plugins.sturm.vocabulary import SEASONS, SIDES, Vocabulary, words, year_in

_KINDS = Vocabulary(
    (
        "redeployment,strategic redeployment,strategic movement,strategic,sr",
        "exploitation,exploitation movement,exploitation combat,exploit",
        "movement,operational movement,move,moves",
        "combat,battle,battles",
        "production,builds,build",
        "setup,set up,deployment",
    )
)
_TURN_WORDS = "|".join((_KINDS.pattern, SEASONS.pattern, SIDES.pattern, r"\b(?:\d+|phase|turn|begins?|starts?|now)\b"))
WHICH_PHASE = Fact("setting", "phase", "step the turn tracker, type the phase in the chat, or give --phase")
WHICH_SEASON = Fact("setting", "turn", "step the turn tracker, type the season in the chat, or give --turn")


class Turn(NamedTuple):
    season: str | None = None
    year: int | None = None
    side: str | None = None
    kind: str | None = None

    @classmethod
    def read(cls, text: str) -> "Turn":
        return cls(SEASONS.first(text), year_in(text), SIDES.first(text), _KINDS.first(text))

    def then(self, told: "Turn") -> "Turn":
        """The date stands until another is given; the side and the phase end with the season."""
        season = told.season or self.season
        new_year = told.season == "spring" and self.season not in (None, "spring")
        year = told.year or (self.year and self.year + new_year)
        return Turn(season, year, told.side or (self.side if season == self.season else None), told.kind)

    @property
    def date(self) -> str:
        return " ".join(str(part).title() for part in (self.season, self.year) if part)


@dataclass(eq=False)
class Phase:
    turn: Turn
    source: str
    steps: list[Step] = field(default_factory=list)

    @property
    def period(self) -> Period:
        parts = (self.turn.date, self.turn.side, self.turn.kind or "phase unknown")
        steps = self.steps or [None]  # type: ignore[list-item]
        return Period(", ".join(filter(None, parts)), self.source, steps[0], steps[-1])


def chat(step: Step) -> Iterator[str]:
    """What the players typed, apart from their questions."""
    return (e.text for e in step.events if isinstance(e, Said) and e.speaker is not None and "?" not in e.text)


def phases(case: Case) -> list[Phase]:
    steps = case.play.steps
    # A tracker that nobody steps shows the first phase of the game for ever.
    tracked = any(isinstance(event, PhaseChanged) for step in steps for event in step.events)
    stated = _stated(case)
    shown = Turn.read(" ".join(case.play.start.turn)) if tracked else Turn()
    opening = Turn(*(mine or theirs for mine, theirs in zip(stated, shown, strict=True)))  # type: ignore[arg-type]
    found = [Phase(opening, "the settings" if any(stated) else "the turn tracker" if tracked else "nothing")]
    for step in steps:
        now = found[-1]
        ticks = [Turn.read(" ".join(event.turn)) for event in step.events if isinstance(event, PhaseChanged)]
        told = [Turn.read(text) for text in chat(step) if not re.sub(_TURN_WORDS, "", words(text)).strip()]
        if step.number == 0 and any(isinstance(e, Moved) and e.before.place != e.after.place for e in step.events):
            found.append(Phase(now.turn._replace(side=None, kind=None), "play between the files", [step]))
            if ticks:
                found.append(Phase(now.turn.then(ticks[-1]), "the turn tracker"))
            else:
                found.append(Phase(found[-1].turn, "the start of a file"))
            continue
        if ticks:
            found.append(Phase(now.turn.then(ticks[-1]), "the turn tracker"))
        elif told and any(told[-1]):
            found.append(Phase(now.turn.then(told[-1]), "the chat"))
        elif step.number == 0 and (now.turn.kind is None or now.source != "the turn tracker"):
            found.append(Phase(now.turn._replace(side=None, kind=None), "the start of a file"))
        found[-1].steps.append(step)
    return found


def _stated(case: Case) -> Turn:
    turn, side, phase = (case.settings[key] or "" for key in ("turn", "side", "phase"))
    stated = Turn(SEASONS.first(turn), year_in(turn), SIDES.first(side), _KINDS.first(phase))
    if turn and not stated.season:
        raise case.settings.error("turn", "must name a season, such as Summer 1941")
    if side and not stated.side:
        raise case.settings.error("side", "must be Axis, Allies or Soviets")
    if phase and not stated.kind:
        raise case.settings.error("phase", "must be movement, combat, exploitation, redeployment, production or setup")
    return stated
