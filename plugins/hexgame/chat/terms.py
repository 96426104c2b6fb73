"""The odds, die modifier and support in a line of chat, in every way that the line can be read."""

import re
from collections.abc import Callable, Iterable, Sequence
from math import ceil, floor
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.gamefile.schema import Combat

_NUMBER = r"\d{1,3}(?:[.,]\d{1,2})?"
_RATIO = re.compile(
    rf"(?<![\w:./-])(?!0\d)({_NUMBER}) ?(:|;|-to-|-| to |/| vs?\.? | against ) ?(?!0\d)({_NUMBER})(?![\w/]|[.,:]\d)",
    re.IGNORECASE,
)
_TIME_OF_DAY = re.compile(r"(?:1?\d|2[0-3]):[1-5][05]")
_INTRODUCES_ODDS = re.compile(r"(?:@|=|\bis|\bodds) ?$", re.IGNORECASE)
_ALWAYS_ODDS = (":", ";", "-to-", " to ")
_ENDS_THE_CLAUSE = re.compile(r" *(?:$|[,.!?=(+-]|so\b|is\b)")
_UNSIGNED_MODIFIER = re.compile(r"\bdrm (?=\d\b)", re.IGNORECASE)
_FIGURES = dict(
    zip(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], range(1, 11), strict=True)
)
_FIGURE = "|".join(_FIGURES)
_IN_WORDS = re.compile(
    rf"\b(?:(?:{_FIGURE})[ -]to[ -](?:{_FIGURE})|(?:plus|minus) (?:{_FIGURE}|\d)|(?:{_FIGURE}) (?:points?|factors?))\b",
    re.IGNORECASE,
)
_SIGNED = re.compile(
    r"(?:(?<![\w)-])|(?==))(net:? ?|= ?)?([+-])( ?)(\d)(?![\d/]|[:.-]\d)(?=( ?[^\W\d])?)", re.IGNORECASE
)
_PLAIN_MODIFIER = re.compile(r"[ ,]*(?:and )?[+-]\d|.*[+-]\d drm\b", re.IGNORECASE)
_DENIED = re.compile(r"\b(?:no|without) $", re.IGNORECASE)
_MOST_READINGS = 12


class Terms(NamedTuple):
    """One reading of what was declared."""

    odds: float | None = None
    modifier: int | None = None
    support: float | None = 0  # None if support is mentioned with no figure
    defensive_support: float = 0
    is_plain: bool = False  # its modifier stands right after the odds, or is called one


class StatedTerms(NamedTuple):
    readings: tuple[Terms, ...]  # the likeliest first
    names_a_column: bool  # as '3:1' does, and '14:4' or '10:30' does not
    ratios: int
    ends_the_line: bool  # as a correction does, and a remark seldom does
    rest: str  # the line without them


class _Ratio(NamedTuple):
    start: int
    end: int
    value: float
    is_column: bool
    may_be_ratings: bool  # as '7-6' may; or two units, as '7 vs 3'; or a time, as '10:30'
    is_in_words: bool = False  # '7 vs 3'


class _Signed(NamedTuple):
    value: int
    is_net: bool
    is_bracketed: bool
    is_vague: bool  # it may be one item of several that were not all typed, or no modifier at all


class TermsReader:
    def __init__(self, rules: Combat, lowest_odds: float, is_unit_word: Callable[[str], bool]) -> None:
        self._lowest_odds = lowest_odds
        self._is_unit_word = is_unit_word
        self._defensive = {word.lower() for word in rules.defensive_support_words}
        words = sorted((*rules.support_words, *rules.defensive_support_words), key=len, reverse=True)
        kind = "|".join(map(re.escape, words)) or "(?!)"
        self._support = re.compile(
            rf"\+? ?(?<![\w:.-])({_NUMBER}) ?(?:(?:pts?|points?|factors?) )?(?:of )?({kind})\b"
            rf"|\b({kind})\b(?: ?[:=]? ?({_NUMBER})(?![\w:.-]))?",
            re.IGNORECASE,
        )

    def read(self, text: str, is_about_a_fight: bool) -> StatedTerms:
        support = self._support_in(text)
        text = self._support.sub(" ", text)
        every = [ratio for match in _RATIO.finditer(text) if (ratio := self._ratio(match, text))]
        ratios = [ratio for ratio in every if not ratio.may_be_ratings or ratio.is_in_words]
        is_given_as_odds = not ratios and any(_INTRODUCES_ODDS.search(text[: each.start]) for each in every[-1:])
        if is_given_as_odds or (is_about_a_fight and not ratios):
            ratios = every[-1:]
        plain = _readings(ratios, text)
        readings = [
            each._replace(support=support.support, defensive_support=support.defensive_support) for each in plain
        ]
        if len({each.odds for each in plain}) > 1:  # the support may be what would have made the other odds
            readings += plain
        names_a_column = any(each.is_column and (is_given_as_odds or not each.may_be_ratings) for each in ratios)
        ends_the_line = not ratios or readings[0].is_plain or not re.search(r"[^\W\d]", text[ratios[-1].end :])
        return StatedTerms(fewest(readings), names_a_column, len(ratios), ends_the_line, _without(ratios, text))

    def mentions_support(self, text: str) -> bool:
        return bool(self._support.search(text))

    def _support_in(self, text: str) -> Terms:
        support: float | None = 0.0
        defensive = 0.0
        for match in self._support.finditer(text):
            points, kind = match[1] or match[4], (match[2] or match[3]).lower()
            if kind in self._defensive:
                defensive += _number(points or "0")
            elif not _DENIED.search(text[: match.start()]):
                support = support + _number(points) if points and support is not None else None
        return Terms(support=support, defensive_support=defensive)

    def _ratio(self, match: re.Match[str], text: str) -> _Ratio | None:
        """'4-1' is odds, but '2-1-10' and '1-4 Inf II' are ratings, and '1-6' is below any table."""
        left, right = _number(match[1]), _number(match[3])
        if not (left and right):
            return None
        is_column = 1 in (left, right) or (left, right) == (3, 2)
        ratio = _Ratio(match.start(), match.end(), left / right, is_column, may_be_ratings=False)
        if match[2].lower() in _ALWAYS_ODDS:
            return ratio._replace(may_be_ratings=left < right and bool(_TIME_OF_DAY.fullmatch(match[0])))
        after = text[match.end() :]
        if ratio.value < self._lowest_odds or any(map(self._is_unit_word, after.split()[:1])):
            return None
        if match[2] == "-":
            return None if _goes_on_as_ratings(after) else ratio._replace(may_be_ratings=not is_column)
        if not _ENDS_THE_CLAUSE.match(after) or (match[2] == "/" and not (right == 1 and left < 10)):
            return None
        return ratio._replace(may_be_ratings=True, is_in_words=match[2] != "/")


def _goes_on_as_ratings(after: str) -> bool:
    """'3-1-2' at the end of a clause is odds with a modifier, and elsewhere a unit."""
    return bool(re.match(r"-\d|\*", after)) and not re.match(r"-\d *(?:$|[:,.(])", after)


def in_figures(text: str) -> str:
    """'two to one, minus one' as '2 to 1, -1'."""

    def figures(match: re.Match[str]) -> str:
        words = re.sub(_FIGURE, lambda word: str(_FIGURES[word[0]]), match[0].lower())
        return words.replace("plus ", "+").replace("minus ", "-")

    return _UNSIGNED_MODIFIER.sub("+", _IN_WORDS.sub(figures, text))


def fewest(readings: Iterable[Terms]) -> tuple[Terms, ...]:
    return tuple(dict.fromkeys(readings))[:_MOST_READINGS]


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _readings(ratios: Sequence[_Ratio], text: str) -> list[Terms]:
    """A modifier belongs to the odds before it. '14:4 = 3:1' is one statement of the odds."""
    if not ratios:
        return [Terms(None, modifier) for modifier in _totals(_signed_numbers(text, exact=True))]
    statements = _statements(ratios)
    ends = [*(statement[0].start for statement in statements[1:]), len(text)]
    found: list[tuple[_Ratio, Terms]] = []
    for statement, end in zip(statements, ends, strict=True):
        ratio = next((each for each in reversed(statement) if each.is_column), statement[-1])
        own = _signed_numbers(text[statement[0].end : end])
        modifiers = _totals(own or _signed_numbers(text[: ratios[0].start], exact=True))
        if not own:
            modifiers += _totals(_signed_numbers(text[end:]))
        is_plain = bool(_PLAIN_MODIFIER.match(text[ratio.end : end]))
        found += [(ratio, Terms(ratio.value, modifier, is_plain=is_plain)) for modifier in modifiers]
    # Odds that are only wished for are the higher, and have no modifier of their own.
    stated = next((terms for _, terms in found if terms.is_plain), None)
    found = [(ratio, _with_the_modifier_of(stated, terms)) for ratio, terms in found]
    found.sort(key=lambda pair: (not pair[0].is_column, not pair[1].is_plain, pair[0].value))
    may_be_no_odds = all(ratio.may_be_ratings for ratio in ratios)
    return [terms for _, terms in found] + [terms._replace(odds=None) for _, terms in found if may_be_no_odds]


def _statements(ratios: Sequence[_Ratio]) -> list[list[_Ratio]]:
    """The ratios in a row that come to the same. 1:1 and 1.5:1 round alike, but are two columns."""
    statements: list[list[_Ratio]] = []
    for ratio in ratios:
        last = statements[-1] if statements else []
        other_column = ratio.is_column and any(each.is_column and each.value != ratio.value for each in last)
        if last and _rounded(last[-1].value) == _rounded(ratio.value) and not other_column:
            last.append(ratio)
        else:
            statements.append([ratio])
    return statements


def _with_the_modifier_of(stated: Terms | None, terms: Terms) -> Terms:
    is_a_wish = stated is not None and terms.modifier is None and (terms.odds or 0) > (stated.odds or 0)
    return terms._replace(modifier=stated.modifier) if stated and is_a_wish else terms


def _rounded(odds: float) -> float:
    return floor(odds) if odds >= 1 else 1 / ceil(1 / odds)


def _signed_numbers(text: str, exact: bool = False) -> list[_Signed]:
    """`exact` where '+ 2' is more likely to be one more attacker than a modifier."""
    text, numbers = " " + text, []
    for match in _SIGNED.finditer(text):
        net, sign, gap, digit, label = match.groups()
        before = text[: match.start()]
        if not (exact and gap):
            is_bracketed = before.rfind("(") > before.rfind(")")
            is_in_a_sentence = bool(re.search(r"[^\W\d] ?$", before))
            is_vague = bool(gap or label or is_in_a_sentence) and not net
            numbers.append(_Signed(int(sign + digit), bool(net), is_bracketed, is_vague))
    return numbers


def _totals(numbers: Sequence[_Signed]) -> list[int | None]:
    """What the net modifier may be, the likeliest first. None where it is not stated."""
    if net := [number.value for number in numbers if number.is_net]:
        return [net[-1]]
    outside = [number for number in numbers if not number.is_bracketed]
    main = outside or numbers
    values = [number.value for number in main]
    if not values:
        return [None]
    totals: list[int | None] = [*_sums(values)]
    if all(number.is_vague for number in main):
        totals += [sum(number.value for number in numbers), None]
    return totals


def _sums(values: Sequence[int]) -> list[int]:
    """In '+2: armour +3, woods -1' the first sums up the others."""
    sums_up = [value for value in (values[0], values[-1]) if 2 * value == sum(values)]
    return [*sums_up, sum(values)] if len(values) > 2 else [sum(values), *sums_up]


def _without(ratios: Sequence[_Ratio], text: str) -> str:
    """The modifiers go too, so that '+3' is not taken for one more attacker."""
    if ratios:
        text = text[: ratios[0].end] + _SIGNED.sub(lambda match: " " * len(match[0]), " " + text[ratios[0].end :])[1:]
    for ratio in reversed(ratios):
        text = f"{text[: ratio.start]},{text[ratio.end :]}"
    return text
