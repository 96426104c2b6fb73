"""One chat line read as an attack: 'A, B vs C is 4-1 +2', 'Attack 1512 from 1511 at 2:1', '(3:1 -2 = AR)'."""

import re
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.chat.claims import Claim, ClaimReader, Plainness
from vassal_umpire.plugins.hexgame.chat.terms import Terms, TermsReader, in_figures
from vassal_umpire.plugins.hexgame.game import HexGame

_LONGEST_LINE = 500
_TO_TARGET = (
    r"attack(?:s|ing)?|atk|assault(?:s|ing)|hits?|(?:fires?|firing|shoots?) at|vs?\.?|versus|against|on|into|onto|to"
    r"|->|=>|\u2192"
)
_TO_ORIGIN = r"from|with|by|using"
_FIGHT = r"attack\w*|atk|assault\w*|combat|fires?|firing|vs?|versus|against"


class Line(NamedTuple):
    text: str
    readings: tuple[Terms, ...]  # the likeliest first
    claims: tuple[Claim, ...]
    targets: tuple[str, ...]  # phrases that may name a hex or a unit
    origins: tuple[str, ...]
    points_at_its_target: bool  # with a word such as 'vs'
    names_a_column: bool
    times_odds_are_given: int
    ends_with_its_terms: bool
    is_about_a_fight: bool  # it has a word such as 'attack'
    is_about_an_overrun: bool
    is_about_support: bool
    has_a_subject: bool  # it names some hex or unit, whether or not that can be found

    @property
    def has_odds(self) -> bool:
        return self.readings[0].odds is not None

    @property
    def has_a_modifier(self) -> bool:
        return self.readings[0].modifier is not None

    @property
    def states_terms(self) -> bool:
        return self.has_odds or self.has_a_modifier

    @property
    def plainness(self) -> Plainness:
        """Of the plainest result that it names."""
        return max((claim.plainness for claim in self.claims), default=Plainness.MENTION)


class LineReader:
    def __init__(self, game: HexGame, lowest_odds: float) -> None:
        rules = game.rules.combat
        self._terms = TermsReader(rules, lowest_odds, game.counters.is_unit_word)
        self._claims = ClaimReader(game.codes)
        overrun = "|".join(map(re.escape, rules.overrun_words)) or "(?!)"
        self._overrun = re.compile(rf"\b(?:{overrun})\b", re.IGNORECASE)
        self._fight = re.compile(rf"\b(?:{_FIGHT}|{overrun})\b", re.IGNORECASE)
        self._cues = re.compile(
            rf"(?:(?<!\w)|(?=[-=]>))(?:({overrun}|{_TO_TARGET})|({_TO_ORIGIN}))(?:(?!\w)|(?<=>))", re.IGNORECASE
        )

    def read(self, typed: str) -> Line:
        text = typed[:_LONGEST_LINE].replace("\u2212", "-").replace("\u2013", "-")
        is_about_a_fight = bool(self._fight.search(text))
        claims, rest = self._claims.read(in_figures(text))
        terms = self._terms.read(rest, is_about_a_fight)
        opening, targets, origins = self._phrases(terms.rest)
        return Line(
            text,
            terms.readings,
            claims,
            # What comes first is the attacker in 'A attacks B', and the defender in 'B attacked from A'.
            targets=targets or (opening,),
            origins=(opening, *origins) if targets else origins,
            points_at_its_target=bool(targets),
            names_a_column=terms.names_a_column,
            ends_with_its_terms=terms.ends_the_line,
            times_odds_are_given=terms.ratios,
            is_about_a_fight=is_about_a_fight,
            is_about_an_overrun=bool(self._overrun.search(text)),
            is_about_support=self._terms.mentions_support(text),
            has_a_subject=bool(re.search(r"\d\d|\d/|/\d", terms.rest) or (targets and is_about_a_fight)),
        )

    def _phrases(self, text: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        """The opening of a line, the phrases after words such as 'vs', and those after words such as 'from'."""
        cues = list(self._cues.finditer(text))
        ends = [*(cue.start() for cue in cues), len(text)]
        targets, origins = [], []
        for cue, end in zip(cues, ends[1:], strict=True):
            phrase = text[cue.end() : end]
            if not cue[1]:
                origins.append(phrase)
            elif re.search(r"\w", phrase):
                targets.append(phrase)
        return text[: ends[0]], tuple(targets), tuple(origins)
