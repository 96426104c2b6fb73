"""A module's text formats: `$name$ $gridLocation$`, or the expression `{name + " " + gridLocation}`."""

import re
from functools import lru_cache

_VARIABLE = re.compile(r"\$(\w+)\$")
_TERM = re.compile(r'\s*+(?:"([^"\\]*+)"|(\w++))\s*+(?:\+|$)')
_LONGEST = 1000


def fill(template: str, **values: str) -> str:
    """No expression is run, so one that does more than join names and strings gives the first value that is set."""
    parts = pieces_of(template)
    if parts is None:
        return next(filter(None, values.values()), "")
    return "".join([values.get(part, "") if index % 2 else part for index, part in enumerate(parts)])


@lru_cache(maxsize=1024)
def pieces_of(template: str) -> tuple[str, ...] | None:
    """Plain text and the names of variables by turns, with text first and last."""
    template = template[:_LONGEST]
    expression = template.strip()
    if expression[:1] + expression[-1:] != "{}":
        return tuple(_VARIABLE.split(template))
    if _TERM.sub("", expression[1:-1]):
        return None
    terms = _TERM.findall(expression[1:-1])
    return tuple(_VARIABLE.split("".join(f"${name}$" if name else text for text, name in terms)))
