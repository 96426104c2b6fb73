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
        for button in self._buttons if len(text) < _LONGEST_ROLL else ():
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
    return Rolled(dice, button.sides, found.get("player") or "", number, number * button.plus + is_total * button.extra)


def _plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup)).strip()


def _read_button(element: Element) -> _Button | None:
    """A pattern made from the button's report format, as DiceButton.formatResult writes it."""
    special = children(element, "SpecialDie")
    parts = pieces_of(html.unescape(element.get("format" if special else "reportFormat", _DEFAULT_FORMAT))) or ()
    pattern, seen = r"\* ?", set()
    for index, part in enumerate(parts):
        name = "player" if part.lower() in ("playername", "playerid", "playerside") else part
        if index % 2 == 0:
            pattern += re.escape(part)
        elif part == "name":
            pattern += re.escape(element.get("name", ""))
        elif name not in seen and re.fullmatch(r"result[0-9]*|numericalTotal", name):
            pattern += rf"(?P<{name}>-?\d{{1,6}}(?:,-?\d{{1,6}})*+)"
        else:
            # The atomic group keeps a format with many variables from taking exponential time.
            rest = re.escape(parts[index + 1]) + ("$" if index == len(parts) - 2 else "")
            pattern += (
                f"(?>(?P<player>.*?)(?={rest}))" if name == "player" and name not in seen else f"(?>.*?(?={rest}))"
            )
        seen.add(name if index % 2 else "")
    if "(?P<result" not in pattern and "(?P<numericalTotal" not in pattern:
        return None
    compiled = re.compile(pattern, re.DOTALL)
    if special:
        return _Button(compiled, len(special[0]), len(special), 0, 0, False)
    number, plus, extra = (integer(element.get(key, ""), 0) for key in ("nDice", "plus", "addToTotal"))
    sides, number = integer(element.get("nSides", ""), 6), 1 if flag(element, "prompt") else number
    return _Button(compiled, sides, number, plus, extra, flag(element, "reportTotal"))
