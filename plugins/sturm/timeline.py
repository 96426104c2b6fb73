"""Sturm Europa's phases, and how its players name them, for the shared timeline."""

import re
from collections.abc import Iterator
from enum import StrEnum

from vassal_umpire.api import Case, Fact, Step
from vassal_umpire.core.talk import typed
from vassal_umpire.core.timeline.cutting import cut_as_signalled
from vassal_umpire.core.timeline.sequence import PhaseRule, SequenceOfPlay
from vassal_umpire.core.timeline.signals import Signals, TurnNames
from vassal_umpire.core.timeline.spans import Span
from vassal_umpire.plugins.sturm import seasons
from vassal_umpire.plugins.sturm.vocabulary import NATIONS, SEASONS, SIDES, words

WHICH_PHASE = Fact("setting", "phase", "step the turn tracker, type the phase in the chat, or give --phase")
WHICH_SEASON = Fact("setting", "turn", "step the turn tracker, type the season in the chat, or give --turn")


class PhaseKind(StrEnum):
    """Of a phase."""

    SETUP = "setup"
    PRODUCTION = "production"
    MOVEMENT = "movement"
    COMBAT = "combat"
    EXPLOITATION = "exploitation"
    REDEPLOYMENT = "redeployment"


class _Phases(SequenceOfPlay):
    def named_in(self, text: str) -> Iterator[str]:
        """Whatever the punctuation, as with all the game's words: a tracker may say 'Axis_Movement'."""
        return super().named_in(words(text))


_SEQUENCE = _Phases(
    (
        PhaseRule(PhaseKind.SETUP, ("set up", "deployment")),
        PhaseRule(PhaseKind.PRODUCTION, ("builds", "build")),
        PhaseRule(PhaseKind.MOVEMENT, ("operational movement", "move", "moves"), moves=True),
        PhaseRule(PhaseKind.COMBAT, ("battle", "battles"), attacks=True),
        PhaseRule(PhaseKind.EXPLOITATION, ("exploitation movement", "exploitation combat", "exploit"), moves=True),
        PhaseRule(
            PhaseKind.REDEPLOYMENT, ("strategic redeployment", "strategic movement", "strategic", "sr"), moves=True
        ),
    ),
    SIDES.names,
)
_ANNOUNCING_WORDS = re.compile(rf"{SEASONS.pattern}|{SIDES.pattern}|\b(?:\d+|phase|turn|begins?|starts?|now)\b")
_SUBJECT_WORDS = re.compile(rf"{NATIONS.pattern}|{_ANNOUNCING_WORDS.pattern}|\b(?:i|we|my|our|the|s|m|am|is|are)\b")


def spans(case: Case) -> list[Span]:
    """The rules at hand give no order of phases and no retreats, so nothing is worked out from the moves."""
    names = TurnNames(
        _SEQUENCE,
        side_named=SIDES.first,
        is_turn_marker=lambda piece: False,
        turn_named=seasons.turn_named,
        example="Summer 1941",
        announces=_announces,
        calendar=seasons.Seasons(),
        trusts_tracker=False,
    )
    return cut_as_signalled(case.play, Signals(case, names))


def statements(step: Step) -> Iterator[str]:
    """What the players typed, apart from their questions."""
    return (text for text in typed(step) if not _is_a_question(text))


def sentences(step: Step) -> Iterator[str]:
    """The same, a sentence at a time, so that a question or a doubt in one does not spoil the next."""
    for text in typed(step):
        yield from (sentence for sentence in re.findall(r"[^.;!?]+\??", text) if not _is_a_question(sentence))


def is_only_a_subject(lead: str) -> bool:
    """Whether the words before a verb say only who and when: 'Germany', not 'I wish Germany'."""
    return not _SUBJECT_WORDS.sub("", lead).strip()


def _is_a_question(text: str) -> bool:
    return "?" in text


def _announces(text: str) -> bool:
    """Only a line that says nothing else: 'Axis movement', not 'my move' or 'movement done'."""
    if _is_a_question(text) or _ANNOUNCING_WORDS.sub("", _SEQUENCE.without_names(words(text))).strip():
        return False
    return bool(seasons.turn_named(text) or SIDES.first(text) or any(_SEQUENCE.named_in(text)))
