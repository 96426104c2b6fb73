"""The combat results that a line of chat names, and how plainly it announces each."""

import re
from enum import IntEnum
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.gamefile.codes import ResultCodes

_CLAUSE_BREAK = re.compile(r"[,;.!()=]|:(?!\d)| -+ ")
_NO_WORDS = re.compile(r"[\W\d]*(?:result\W*)?", re.IGNORECASE)
_AFTER_A_SUM = re.compile(r"(?:=|\d[:-]\d+(?: ?[+-]\d)?) *$")


class Plainness(IntEnum):
    MENTION = 0  # 'Phew, dodged the EX'
    CLAUSE = 1  # 'DR, back you go'
    BARE = 2  # 'DR', or '(3:1 -2 = AR)'


class Claim(NamedTuple):
    result: str
    plainness: Plainness


class ClaimReader:
    def __init__(self, codes: ResultCodes) -> None:
        self._codes = codes
        self._in_any_case = re.compile(rf"(?<![\w/]){codes.pattern}(?![\w/'])", re.IGNORECASE)
        self._in_capitals = re.compile(codes.pattern)

    def read(self, text: str) -> tuple[tuple[Claim, ...], str]:
        """With the line as it is without them."""
        claims, rest = [], text
        for match in self._in_any_case.finditer(text):
            plainness = _plainness(text[: match.start()], text[match.end() :])
            result = self._codes.tidy(match[0])
            # In small letters a code is as likely to be a word, such as 'as' or 'de'.
            if result and (plainness > Plainness.MENTION or self._in_capitals.fullmatch(match[0])):
                claims.append(Claim(result, plainness))
                rest = rest[: match.start()] + " " * len(match[0]) + rest[match.end() :]
        return tuple(claims), rest


def _plainness(before: str, after: str) -> Plainness:
    own_before, own_after = _CLAUSE_BREAK.split(before)[-1], _CLAUSE_BREAK.split(after)[0]
    follows_a_sum = bool(_AFTER_A_SUM.search(before))
    if own_after.strip() or not (follows_a_sum or _NO_WORDS.fullmatch(own_before)):
        return Plainness.MENTION
    ends_the_line = not re.search(r"[\w?]", after)
    return Plainness.BARE if ends_the_line and (follows_a_sum or _NO_WORDS.fullmatch(before)) else Plainness.CLAUSE
