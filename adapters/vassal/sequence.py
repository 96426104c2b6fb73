"""VASSAL's delimited sequences (SequenceEncoder), and the chain of traits in a piece."""

import re
from collections.abc import Iterable
from functools import cache


@cache
def _unescaped(delimiter: str) -> re.Pattern[str]:
    # The delimiter comes first so that the search can skip to it.
    return re.compile(rf"{re.escape(delimiter)}(?<!\\{re.escape(delimiter)})")


def split(text: str, delimiter: str) -> list[str]:
    escaped = "\\" + delimiter
    if "\\" in text and escaped in text:
        tokens = [token.replace(escaped, delimiter) for token in _unescaped(delimiter).split(text)]
    else:
        tokens = text.split(delimiter)
    return [unquote(token) for token in tokens] if "'" in text else tokens


def join(tokens: Iterable[str], delimiter: str) -> str:
    def quoted(token: str) -> str:
        escaped = token.replace(delimiter, "\\" + delimiter)
        return f"'{escaped}'" if token[:1] == "\\" or token[:1] == token[-1:] == "'" else escaped

    return delimiter.join(map(quoted, tokens))


def unquote(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] == token[-1] == "'" else token


def split_chain(text: str) -> list[str]:
    """The links of a type or state, outermost first, with the backslashes of the nesting still on their ends.

    In nested, flat and mixed framing the separators' backslashes never fall in number, so a tab
    with more of them than some later tab is inside a trait.
    """
    parts = text.split("\t")
    links = [[parts.pop()]]
    fewest = len(text)
    for part in reversed(parts):
        depth = len(part) - len(part.rstrip("\\"))
        if depth <= fewest:
            fewest = depth
            links.append([part])
        else:
            links[-1].append(part)
    return ["\t".join(reversed(link)) for link in reversed(links)]
