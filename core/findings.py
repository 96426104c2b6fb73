"""Findings, and the account of what was and was not checked."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from vassal_umpire.core.events import Step
from vassal_umpire.core.pieces import Face, Piece
from vassal_umpire.core.places import Place
from vassal_umpire.core.words import count

Severity = Literal["illegal", "doubtful", "note"]
SEVERITIES: tuple[Severity, ...] = ("illegal", "doubtful", "note")


class Fact(NamedTuple):
    """Something that the files do not say, and how a player can supply it."""

    kind: Literal["terrain", "setting", "chart", "counter", "players"]
    subject: str  # a hex, a setting's key, a chart's row or a counter's name
    how: str

    def __str__(self) -> str:
        names = {"terrain": "the terrain of {}", "setting": "the setting {}", "chart": "the chart's entry for {}"}
        return ": ".join(filter(None, [names.get(self.kind, "{}").format(self.subject), self.how]))


class Finding(NamedTuple):
    rule: str
    severity: Severity
    message: str
    place: Place | None = None
    at: Step | None = None  # None for the position at the end of the last file
    units: tuple[str, ...] = ()  # names
    pieces: tuple[str, ...] = ()  # ids
    citation: str = ""
    working: tuple[str, ...] = ()  # the arithmetic, a line each
    missing: tuple[Fact, ...] = ()
    path: tuple[Place, ...] = ()  # the move or retreat in question
    key: str = ""  # tells apart findings of one rule on the same pieces and place
    explains: tuple[tuple[str, Place | None], ...] = ()  # the rule and place of others that are the same mistake
    testimony: tuple[Step, ...] = ()  # the steps with the lines of chat that it rests on, for the report to quote
    # The runner fills in the rest.
    id: str = ""
    plugin: str = ""
    phase: str = ""
    accepted: str | None = None  # the players' reason for letting it stand

    @property
    def file(self) -> str:
        return self.at.file if self.at else ""

    @property
    def step(self) -> int | None:
        return (self.at.number or None) if self.at else None

    @property
    def location(self) -> str | None:
        return self.place.name if self.place else None

    @property
    def where(self) -> str:
        """The place as a player should read it, or ''."""
        return str(self.place or "")


class Period(NamedTuple):
    """One phase of the timeline that the rules assumed."""

    label: str
    source: str  # what showed it: the turn tracker, chat, the moves
    first: Step | None  # None if nothing happened in it
    last: Step | None


class FoughtAttack(NamedTuple):
    """One roll on the combat table, or an attack that was settled without one, for the report's list."""

    at: Step  # of the roll
    place: Place | None  # None if nothing shows which hex was attacked
    side: str | None  # that attacked
    odds: str | None  # as declared, such as '3:1'
    modifier: int | None  # net, as declared
    roll: int | None  # the bare die
    result: str | None
    attacker_losses: tuple[str, ...] = ()  # such as 'II/916 reduced'
    defender_losses: tuple[str, ...] = ()


MOVE_VERDICTS = ("legal", "doubtful", "illegal", "unchecked")
_MOST_STRANGERS_FOR_A_UNIT = 3  # a module's markers are not always known as such, and may well outnumber its units


@dataclass
class Coverage:
    recognised: int = 0  # units in play
    unrecognised: Counter[str] = field(default_factory=Counter)  # by name
    concealed: int = 0
    markers: set[str] = field(default_factory=set)  # ids, for the digest to name when they move
    names: dict[Face, str] = field(default_factory=dict)  # what the findings call each counter
    unknown_terrain: list[str] = field(default_factory=list)  # hexes that hold units
    checked: Counter[str] = field(default_factory=Counter)  # by singular noun: 'move', 'attack'
    moves: dict[str, int] = field(default_factory=lambda: dict.fromkeys(MOVE_VERDICTS, 0))  # a unit once a phase
    attacks: list[FoughtAttack] = field(default_factory=list)
    not_checked: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # any of these, and the result is not clean
    timeline: list[Period] = field(default_factory=list)
    sections: dict[str, list[str]] = field(default_factory=dict)  # further headed lists for the report

    def name_of(self, piece: Piece) -> str:
        """As the game calls it: the module may know it only as '2029.svg'."""
        return self.names.get(piece.face, piece.name) if piece.face else piece.name

    def could_not_check(self, what: str) -> None:
        if what not in self.not_checked:
            self.not_checked.append(what)

    def fail_if_few_are_recognised(self, advice: str) -> None:
        strangers = self.unrecognised.total()
        if strangers > _MOST_STRANGERS_FOR_A_UNIT * self.recognised:
            self.failures.append(
                f"Of {count(self.recognised + strangers, 'piece')} on the map that may be units, the umpire recognised "
                f"only {self.recognised:,}, so most of the game was not checked; {advice}."
            )


class Description(NamedTuple):
    """What a game's plugin knows of one place, for a map on the screen."""

    terrain: tuple[str, ...] = ()  # empty if unknown
    units: tuple[tuple[str, str, str], ...] = ()  # full name, a few characters such as '7-6', side
    zones_of_control: tuple[str, ...] = ()  # the sides that exert one here


class Odds(NamedTuple):
    working: tuple[str, ...]
    chat: str  # a line to paste into VASSAL
