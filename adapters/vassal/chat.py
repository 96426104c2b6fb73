"""Chat lines: who said what, and which lines are die rolls."""

import html
import re
from typing import NamedTuple

from vassal_umpire.adapters.vassal.archive import Element, children, flag
from vassal_umpire.adapters.vassal.traits import integer
from vassal_umpire.core.events import Rolled, Said

_SPOKEN = re.compile(r"(?:<|&lt;)(.{0,100}?)(?:>|&gt;) - (.*)", re.DOTALL)
_TAG = re.compile(r"</?(?:a|b|i|u|br|div|em|font|html|img|p|span|strong|table|td|tr)(?:\s[^<>]*)?/?>", re.IGNORECASE)
_DEFAULT_FORMAT = "** $name$ = $result$ *** &lt;$PlayerName$&gt;"
_LONGEST_ROLL = 2000


class _Button(NamedTuple):
    pattern: re.Pattern[str]
    sides: int
    number: int
    bonus: int


class ChatReader:
    def __init__(self, root: Element) -> None:
        tags = (f"VASSAL.build.module.{name}DiceButton" for name in ("", "Special", "Internet"))
        self._buttons = [button for element in root.iter(*tags) if (button := _read_button(element))]

    def read(self, line: str) -> Said | Rolled:
        # Whatever a player types gets his name in front, so he cannot type a roll.
        if spoken := _SPOKEN.match(line):
            return Said(_plain(spoken[2]), spoken[1])
        text = html.unescape(line)
        for button in self._buttons if len(text) < _LONGEST_ROLL else ():
            if match := button.pattern.fullmatch(text):
                found = match.groupdict()
                results = " ".join(value for key, value in found.items() if key.startswith("result"))
                dice = tuple(int(die) for die in re.findall(r"-?\d+", results or found["numericalTotal"]))
                return Rolled(
                    dice, button.sides, found.get("player") or "", max(button.number, len(dice)), button.bonus
                )
        return Said(_plain(line))


def _plain(markup: str) -> str:
    return html.unescape(_TAG.sub("", markup)).strip()


def _read_button(element: Element) -> _Button | None:
    """A pattern made from the button's report format, as DiceButton.formatResult writes it."""
    special = children(element, "SpecialDie")
    template = html.unescape(element.get("format" if special else "reportFormat", _DEFAULT_FORMAT))
    parts = re.split(r"\$(\w+)\$", template)
    pattern, seen = r"\* ?", set()
    for index, part in enumerate(parts):
        name = "player" if part.lower() in ("playername", "playerid", "playerside") else part
        if index % 2 == 0:
            pattern += re.escape(part)
        elif part == "name":
            pattern += re.escape(element.get("name", ""))
        elif name not in seen and re.fullmatch(r"result\d*|numericalTotal", name):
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
        return _Button(compiled, len(special[0]), len(special), 0)
    number, plus, extra = (integer(element.get(key, ""), 0) for key in ("nDice", "plus", "addToTotal"))
    bonus = number * plus + (extra if flag(element, "reportTotal") else 0)
    return _Button(compiled, integer(element.get("nSides", ""), 6), 1 if flag(element, "prompt") else number, bonus)
