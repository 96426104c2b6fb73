"""Chat lines: who said what, and which lines are die rolls."""

import html
import re
from itertools import islice
from typing import NamedTuple

from vassal_umpire.adapters.vassal.elements import Element, children, flag
from vassal_umpire.adapters.vassal.formats import pieces_of
from vassal_umpire.adapters.vassal.limits import MAX_DICE_BUTTONS
from vassal_umpire.adapters.vassal.traits import integer
from vassal_umpire.core.events import Rolled, Said

_SPOKEN = re.compile(r"(?:<|&lt;)(.{0,100}?)(?:>|&gt;) - (.*)", re.DOTALL)
_TAG = re.compile(r"</?(?:a|b|i|u|br|div|em|font|html|img|p|span|strong|table|td|tr)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_DEFAULT_FORMAT = "** $name$ = $result$ *** &lt;$PlayerName$&gt;"
_LONGEST_ROLL = 2000
_PLAYER_VARIABLES = ("playername", "playerid", "playerside")
_RESULT_VARIABLE = re.compile(r"result[0-9]*|numericalTotal")
# The umpire's own lines in an annotated log, and their undos, are no part of play. No player can type one.
UMPIRE = "[Umpire] "
is_umpires = re.compile(rf"CHAT(?:\* ?[^:<&]{{1,31}}: )?{re.escape(UMPIRE)}").match


class _Button(NamedTuple):
    pattern: re.Pattern[str]
    sides: int
    number: int
    plus: int  # on each die
    extra: int  # on their total
    totals: bool  # whether $result$ is the total


class ChatReader:
    def __init__(self, root: Element) -> None:
        tags = (f"VASSAL.build.module.{name}DiceButton" for name in ("", "Special", "Internet"))
        elements = islice(root.iter(*tags), MAX_DICE_BUTTONS)
        self._buttons = [button for element in elements if (button := _read_button(element))]
        self.buttons = len(self._buttons)

    def read(self, line: str) -> Said | Rolled:
        # Whatever a player types gets his name in front, so he cannot type a roll.
        if spoken := _SPOKEN.match(line):
            return Said(_plain(spoken[2]), spoken[1])
        text = html.unescape(line)
        if len(text) < _LONGEST_ROLL:
            for button in self._buttons:
                if match := button.pattern.fullmatch(text):
                    return _roll(button, match.groupdict())
        return Said(_plain(line))


def _roll(button: _Button, found: dict[str, str]) -> Rolled:
    """A format may show one throw in several ways: `$result1$ + $result2$ = $numericalTotal$`."""
    singles = [value for key, value in found.items() if key.startswith("result") and key != "result"]
    whole = found.get("result") or found.get("numericalTotal")
    if singles and (len(singles) >= button.number or not whole):
        shown, is_total = ",".join(singles), False
    else:
        shown, is_total = whole or "", button.totals or "result" not in found
    dice = tuple(map(int, shown.split(",")))
    number = max(button.number, len(dice))
    bonus = number * button.plus + (button.extra if is_total else 0)
    return Rolled(dice, button.sides, found.get("player") or "", number, bonus)


def _plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup)).strip()


def _read_button(element: Element) -> _Button | None:
    """None for a button whose report does not show the dice."""
    special_dice = children(element, "SpecialDie")
    template = element.get("format" if special_dice else "reportFormat", _DEFAULT_FORMAT)
    pattern = _report_pattern(html.unescape(template), element.get("name", ""))
    if pattern is None:
        return None
    if special_dice:
        return _Button(pattern, sides=len(special_dice[0]), number=len(special_dice), plus=0, extra=0, totals=False)
    return _Button(
        pattern,
        sides=integer(element.get("nSides", ""), 6),
        number=1 if flag(element, "prompt") else integer(element.get("nDice", ""), 0),
        plus=integer(element.get("plus", ""), 0),
        extra=integer(element.get("addToTotal", ""), 0),
        totals=flag(element, "reportTotal"),
    )


def _report_pattern(template: str, button_name: str) -> re.Pattern[str] | None:
    """Matches the lines that DiceButton.formatResult writes from a report format."""
    parts = pieces_of(template)
    if parts is None:
        return None
    texts, variables = parts[::2], parts[1::2]
    pattern = r"\* ?" + re.escape(texts[0])
    captured: set[str] = set()
    for number, variable in enumerate(variables, 1):
        text_after = re.escape(texts[number])
        # An atomic group that stops at the next text keeps a format with many variables from taking exponential time.
        stop = f"(?={text_after}$)" if number == len(variables) else f"(?={text_after})"
        if variable == "name":
            pattern += re.escape(button_name)
        elif _RESULT_VARIABLE.fullmatch(variable) and variable not in captured:
            pattern += rf"(?P<{variable}>-?\d{{1,6}}(?:,-?\d{{1,6}})*+)"
            captured.add(variable)
        elif (variable == "player" or variable.lower() in _PLAYER_VARIABLES) and "player" not in captured:
            pattern += f"(?>(?P<player>.*?){stop})"
            captured.add("player")
        else:
            pattern += f"(?>.*?{stop})"
        pattern += text_after
    shows_dice = bool(captured - {"player"})
    return re.compile(pattern, re.DOTALL) if shows_dice else None
