"""One chat line read as an attack: 'A, B vs C is 4-1 +2', 'Attack 1512 from 1511 at 2:1', '(3:1 -2 = AR)'."""

import re
from typing import NamedTuple

from vassal_umpire.plugins.europa.counters import notation

RESULTS = ("AE", "AH", "AR", "AS", "EX", "HX", "DR", "DH", "DE", "DA")

_NUMBER = r"\d{1,3}(?:[.,]\d{1,2})?"
_ODDS = re.compile(rf"(?<![\w:.-])(?!0\d)({_NUMBER}) ?(:|-| to ) ?(?!0\d)({_NUMBER})(?![\w:]|[.,]\d)")
_MODIFIER = re.compile(r"(?<![\w)])(net |= ?)?([+-]) ?(\d)(?![\d:]|-\d)")
_CODES = "|".join((*RESULTS, "NE"))
_RESULT = re.compile(rf"\b({_CODES})\b(\*{{0,2}})|(?:^|= ?|result:? )(?i:({_CODES}))(\*{{0,2}})[\s.!)]*$")
_AIR = r"(?:def(?:ensive)? air|das|air|gs|ngs|naval(?: gunfire)?|gunfire|ground support|support)"
_SUPPORT = re.compile(
    rf"\+? ?(?<![\w:.-])({_NUMBER}) ?(?:(?:pts?|points?|factors?) )?(?:of )?({_AIR})\b"
    rf"|\b({_AIR})\b(?: ?[:=]? ?({_NUMBER})(?![\w:.-]))?",
    re.IGNORECASE,
)
_TO_TARGET = (
    r"attack(?:s|ing)?|atk|assault(?:s|ing)|overrun(?:s|ning)?|hits?|vs?\.?|versus|against|on|into|onto|to|->|=>|\u2192"
)
_TO_ORIGIN = r"from|with|by|using"
_TURNS = re.compile(rf"(?:(?<!\w)|(?=[-=]>))(?:({_TO_TARGET})|({_TO_ORIGIN}))(?:(?!\w)|(?<=>))", re.IGNORECASE)
_FIGHT = re.compile(r"\b(?:attack\w*|atk|assault\w*|overr[au]n\w*|vs?|versus|against)\b", re.IGNORECASE)
_NOT_NOW = re.compile(
    r"\?|\b(?:not|no attack|cannot|cancel\w*|next turn|last turn|would|could|should|if|never mind)\b|n't", re.IGNORECASE
)


class Line(NamedTuple):
    targets: tuple[str, ...] = ()  # phrases that may name a hex or a unit
    origins: tuple[str, ...] = ()
    fight: bool = True  # it has a word such as 'attack'
    overrun: bool = False
    odds: float | None = None
    modifier: int | None = None
    result: str | None = None
    support: float | None = 0  # None if support is mentioned with no figure
    defensive_support: float = 0


def read_line(text: str) -> Line | None:
    """None for a question, a plan or a denial."""
    text = text[:500].replace("\u2212", "-").replace("\u2013", "-")
    result = _RESULT.search(text)
    if _NOT_NOW.search(text) and not result:
        return None
    support: float | None = 0.0
    defensive = 0.0
    for match in _SUPPORT.finditer(text):
        figure, kind = match[1] or match[4], (match[2] or match[3]).lower()
        if kind.startswith("d"):
            defensive += _number(figure or "0")
        elif not text[: match.start()].lower().endswith(("no ", "without ")):
            support = support + _number(figure) if figure and support is not None else None
    text = _RESULT.sub(" ", _SUPPORT.sub(" ", text))
    ratios = [match for match in _ODDS.finditer(text) if _is_odds(match, text)]
    odds = next(
        (m for m in reversed(ratios) if "1" in (m[1], m[3]) or (m[1], m[3]) == ("3", "2")),
        ratios[-1] if ratios else None,
    )
    modifier = _modifier(" " + text[odds.end() :]) if odds else None
    for match in reversed(ratios):
        if match is odds:  # so that '+3' is not taken for one more attacker
            text = text[: match.end()] + _MODIFIER.sub(" ", " " + text[match.end() :])
        text = f"{text[: match.start()]},{text[match.end() :]}"
    targets, origins = _phrases(text)
    code = result and ((result[1] or result[3]).upper().replace("NE", "AS") + (result[2] or result[4] or ""))
    ratio = _number(odds[1]) / _number(odds[3]) if odds else None
    overrun = bool(re.search(r"\boverr[au]n", text, re.IGNORECASE))
    return Line(targets, origins, bool(_FIGHT.search(text)), overrun, ratio, modifier, code, support, defensive)


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _is_odds(match: re.Match[str], text: str) -> bool:
    """'4-1' is odds, but '7-6', '2-1-10' and '1-4 Inf II' are ratings."""
    left, right = _number(match[1]), _number(match[3])
    if not (left and right):
        return False
    if match[2] != "-":
        return True
    after = text[match.end() :]
    following = notation.read(" ".join(after.split()[:1]))
    is_column = right == 1 or (left == 1 and right <= 4) or (left, right) == (3, 2)
    return is_column and not (re.match(r"-\d|\*", after) or following.types or following.size)


def _modifier(text: str) -> int | None:
    found = [(bool(match[1]), int(match[2] + match[3])) for match in _MODIFIER.finditer(text)]
    net = [value for is_net, value in found if is_net]
    return net[-1] if net else sum(value for _, value in found) if found else None


def _phrases(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """What comes first is the attacker in 'A attacks B', and the defender in 'B attacked from A'."""
    opening, *rest = _TURNS.split(text)
    targets = [phrase for cue, phrase in zip(rest[::3], rest[2::3], strict=True) if cue and re.search(r"\w", phrase)]
    origins = [phrase for cue, phrase in zip(rest[1::3], rest[2::3], strict=True) if cue]
    return ((*targets,), (opening, *origins)) if targets else ((opening,), (*origins,))
