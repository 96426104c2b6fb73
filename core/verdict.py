"""The one way to be unsure: a result carries the facts that it had to assume, and its severity follows from them."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple, Protocol

from vassal_umpire.core.events import Step
from vassal_umpire.core.findings import Fact, Finding, Severity
from vassal_umpire.core.places import Place

_GRAVITY = {None: 0, "note": 1, "doubtful": 2, "illegal": 3}


class Assume(Enum):
    """How every missing fact is taken to fall, for the player who is being judged.

    What is legal at the worst is legal, and what is illegal at the best is illegal. The rest is doubtful.
    """

    BEST = "best"
    WORST = "worst"

    __hash__ = object.__hash__  # it is a key in the rules' caches, and Enum's own hash is slow

    @property
    def opposite(self) -> "Assume":
        """The same assumption, as his enemy sees it."""
        return Assume.WORST if self is Assume.BEST else Assume.BEST


class Bounds(NamedTuple):
    """A number that is known only within limits, and the fact that would fix it.

    With no fact, the player was free to choose, or the report says that the matter is not checked.
    """

    name: str
    low: float
    high: float
    fact: Fact | None = None

    def benefit(self, assume: Assume) -> float:
        """The value, of something that the player wants more of."""
        return self.high if assume is Assume.BEST else self.low


def facts_of(bounds: Iterable[Bounds]) -> tuple[Fact, ...]:
    return distinct(each.fact for each in bounds if each.fact)


def distinct(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys(facts))


class Named(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class Verdict(NamedTuple):
    """What a rule makes of one action."""

    rule: str = ""  # that was broken, or may have been; empty if the action is legal
    message: str = ""
    working: tuple[str, ...] = ()
    missing: tuple[Fact, ...] = ()  # the facts that might yet clear the player
    path: tuple[Place, ...] = ()
    group: str = ""  # doubts with the same group are reported as one
    owed: bool = False  # nothing is wrong so far, but something is still to be carried out

    @property
    def severity(self) -> Severity | None:
        if not self.rule:
            return None
        if self.missing:
            return "doubtful"
        return "note" if self.owed else "illegal"

    @property
    def is_illegal(self) -> bool:
        return self.severity == "illegal"

    @property
    def is_legal(self) -> bool:
        return self.severity in (None, "note")

    @property
    def gravity(self) -> int:
        """Higher is worse, for choosing the reading that is kindest to the player."""
        return _GRAVITY[self.severity]

    def doubted(self, *missing: Fact, because: str = "", group: str = "") -> "Verdict":
        """The same breach, which these facts might excuse."""
        working = (*self.working, because) if because else self.working
        return self._replace(missing=distinct((*self.missing, *missing)), working=working, group=group)

    def finding(
        self,
        place: Place | None,
        at: Step | None,
        units: Iterable[Named] = (),
        citation: str = "",
        key: str = "",
        explains: Iterable[tuple[str, Place | None]] = (),
    ) -> Finding:
        assert self.severity is not None, "a legal action has no finding"
        units = list(units)
        return Finding(
            self.rule,
            self.severity,
            self.message,
            place,
            at,
            units=tuple(unit.name for unit in units),
            pieces=tuple(unit.id for unit in units),
            citation=citation,
            working=self.working,
            missing=self.missing,
            path=self.path,
            key=key,
            explains=tuple(explains),
        )


LEGAL = Verdict()
