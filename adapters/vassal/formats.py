"""A module's text formats: `$name$ $gridLocation$`, or the expression `{name + " " + gridLocation}`."""

import re
from functools import lru_cache

_VARIABLE = re.compile(r"\$(\w+)\$")
_TERM = re.compile(r'\s*+(?:"([^"\\]*+)"|(\w++))\s*+(?:\+|$)')
_INTEGER = re.compile(r"-?[0-9]{1,9}")
_LONGEST = 1000


def fill(template: str, values: dict[str, str], name_unknowns: bool = False) -> str:
    """No expression is run, so one that does more than join names and strings gives the first value that is set."""
    parts = pieces_of(template)
    if parts is None:
        return next(filter(None, values.values()), "")
    if _is_expression(template):  # which takes 0083 for a number
        values = {key: str(int(value)) if _INTEGER.fullmatch(value) else value for key, value in values.items()}
    filled = list(parts)
    filled[1::2] = [values.get(name, name if name_unknowns else "") for name in parts[1::2]]
    return "".join(filled)


def _is_expression(template: str) -> bool:
    return template.lstrip().startswith("{") and template.rstrip().endswith("}")


@lru_cache(maxsize=1024)
def pieces_of(template: str) -> tuple[str, ...] | None:
    """Plain text and the names of variables by turns, with text first and last."""
    template = template[:_LONGEST]
    if not _is_expression(template):
        return tuple(_VARIABLE.split(template))
    expression = template.strip()
    if _TERM.sub("", expression[1:-1]):
        return None
    terms = _TERM.findall(expression[1:-1])
    return tuple(_VARIABLE.split("".join(f"${name}$" if name else text for text, name in terms)))
