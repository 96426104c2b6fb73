"""VASSAL's delimited sequences (SequenceEncoder), and the chain of traits in a piece."""

from collections.abc import Iterable


def split(text: str, delimiter: str) -> list[str]:
    tokens = text.split(delimiter)
    if "\\" in text:
        tokens = _rejoin(tokens, delimiter)
    return [unquote(token) for token in tokens] if "'" in text else tokens


def _rejoin(parts: list[str], delimiter: str) -> list[str]:
    # Pieces are mostly backslashes, which makes a search for the escaped delimiter far slower than this.
    tokens, cut = [], []
    last = parts.pop()
    for part in parts:
        if part[-1:] == "\\":
            cut.append(part[:-1])
        elif cut:
            tokens.append(delimiter.join([*cut, part]))
            cut = []
        else:
            tokens.append(part)
    tokens.append(delimiter.join([*cut, last]))
    return tokens


def join(tokens: Iterable[str], delimiter: str) -> str:
    def quoted(token: str) -> str:
        escaped = token.replace(delimiter, "\\" + delimiter)
        looks_quoted = token.startswith("'") and token.endswith("'")
        return f"'{escaped}'" if token.startswith("\\") or looks_quoted else escaped

    return delimiter.join(map(quoted, tokens))


def unquote(token: str) -> str:
    return token[1:-1] if len(token) > 1 and token[0] == "'" and token[-1] == "'" else token


def split_chain(text: str) -> list[str]:
    """The links of a type or state, outermost first, with the backslashes of the nesting still on their ends.

    In nested, flat and mixed framing the separators' backslashes never fall in number, so a tab
    with more of them than some later tab is inside a trait.
    """
    parts = text.split("\t")
    if len(parts) < 3 or parts[-2].endswith("\\" * (len(parts) - 2)):
        return parts  # nested all the way, with no tab to spare
    links = [parts.pop()]
    inside: list[str] = []  # the earlier parts of the latest link, from the last back
    deeper = None  # one backslash more than the latest separator had
    for part in reversed(parts):
        if deeper and part.endswith(deeper):
            inside.append(part)
            continue
        if inside:
            links[-1] = "\t".join([*reversed(inside), links[-1]])
            inside = []
        links.append(part)
        # Nested framing loses one backslash a link, and checking that is quicker than counting.
        if deeper and len(deeper) > 1 and part.endswith(deeper[2:]):
            deeper = deeper if part.endswith(deeper[1:]) else deeper[1:]
        else:
            deeper = part[len(part.rstrip("\\")) :] + "\\"
    links[-1] = "\t".join([*reversed(inside), links[-1]])
    return links[::-1]
