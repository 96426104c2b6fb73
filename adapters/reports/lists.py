"""Long lists made short: lines that tell one thing of many pieces are folded into one, and the rest is cut."""

import re
from collections import Counter
from collections.abc import Sequence

from vassal_umpire.core.words import listing

_MOST_LINES = 15
_FEWEST_FOLDED = 5  # lines
_SHORTEST_ENDING = 3  # words; 'to 1512' alone is not the same thing happening
_LONGEST_NAME = 12  # words
_MOST_NAMES, _NAMES_KEPT = 10, 3
_COMMA_OUTSIDE_BRACKETS = re.compile(r", (?![^()]{0,80}\))")


def shortened(lines: Sequence[str], full: bool, most: int = _MOST_LINES) -> list[str]:
    if full or len(lines) <= most + 1:
        return list(lines)
    return [*lines[:most], f"And {len(lines) - most:,} more, which --full lists."]


def folded(lines: Sequence[str], full: bool = False) -> list[str]:
    """Fifty lines such as '121/FB moved within the display' are one, which stands where the first did."""
    if full:
        return list(lines)
    cuts = [_cuts(line) for line in lines]
    shared = Counter(ending for each in cuts for _, ending in each)
    chosen = [next((cut for cut in each if shared[cut[1]] >= _FEWEST_FOLDED), ("", "")) for each in cuts]
    names: dict[str, list[str]] = {}
    for name, ending in chosen:
        names.setdefault(ending, []).append(name)
    waiting = {ending for ending, alike in names.items() if ending and len(alike) >= _FEWEST_FOLDED}
    joined, result = set(waiting), []
    for line, (_, ending) in zip(lines, chosen, strict=True):
        if ending in waiting:
            waiting.remove(ending)
            result.append(f"{listing(names[ending], None)} {ending}")
        elif ending not in joined:
            result.append(line)
    return list(map(_with_fewer_names, result))


def _cuts(line: str) -> list[tuple[str, str]]:
    """Each way to read a line as a name and what happened to it, the shortest name first."""
    words = line.split(" ")
    cuts = []
    for index in range(1, min(_LONGEST_NAME, len(words) - _SHORTEST_ENDING) + 1):
        if words[index - 1].endswith((":", ".")):
            break
        if words[index].isalpha() and words[index].islower():
            cuts.append((" ".join(words[:index]), " ".join(words[index:])))
    return cuts


def _with_fewer_names(line: str) -> str:
    """'A, B, C, 46 others and Z moved'. What follows a colon is arithmetic or a path, and stays whole."""
    names = _COMMA_OUTSIDE_BRACKETS.split(line)
    last = names[-1].partition(" and ")[2]
    if len(names) < _MOST_NAMES or not last or ": " in line:
        return line
    return f"{', '.join(names[:_NAMES_KEPT])}, {len(names) - _NAMES_KEPT:,} others and {last}"
