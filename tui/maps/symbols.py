"""The map's signs and colours. Everything that has a colour has a sign too."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from textual.color import Color

ARROWS = {(0, -1): "↑", (1, -1): "↗", (1, 0): "→", (1, 1): "↘", (0, 1): "↓", (-1, 1): "↙", (-1, 0): "←", (-1, -1): "↖"}
PATH_END = "¤"


class TerrainSymbol(NamedTuple):
    sign: str
    colour: Color


class SideSymbol(NamedTuple):
    sign: str
    zone_sign: str
    colour: Color


_CLEAR = TerrainSymbol(" ", Color.parse("#a9a878"))
_UNKNOWN = TerrainSymbol("?", Color.parse("#808080"))
# The first word that a terrain's name holds decides.
_GROUNDS = {
    word: TerrainSymbol(sign, Color.parse(colour))
    for words, sign, colour in (
        (("sea", "lake", "ocean"), "≈", "#2f7fe0"),
        (("fort",), "#", "#b0608a"),
        (("city", "town"), "⌂", "#b0608a"),
        (("mountain",), "▲", "#b4602c"),
        (("wooded",), "♠", "#6f8f1f"),
        (("wood", "forest"), "♣", "#259c45"),
        (("rough", "hill"), "∩", "#d29a35"),
        (("swamp", "marsh"), "~", "#1fa59a"),
    )
    for word in words
}
_SIDES = tuple(
    SideSymbol(sign, zone, Color.parse(colour))
    for sign, zone, colour in (
        ("■", "□", "#9dbbe0"),
        ("●", "○", "#f0b080"),
        ("◆", "◇", "#b5d990"),
        ("▼", "▽", "#d9b0e8"),
    )
)
NO_SIDE = SideSymbol("·", "·", Color.parse("#c4c4c4"))


def ground(terrain: Sequence[str]) -> TerrainSymbol:
    return _shown(terrain)[1]


def legend(terrains: Iterable[Sequence[str]]) -> list[tuple[str, str]]:
    """Each sign that these hexes show, and the terrain that it stands for in them."""
    names: dict[str, set[str]] = {}
    for name, look in map(_shown, terrains):
        names.setdefault(look.sign, set()).add(name)
    return [(sign, "/".join(sorted(alike))) for sign, alike in names.items() if sign.strip()]


def _shown(terrain: Sequence[str]) -> tuple[str, TerrainSymbol]:
    """Which of a hex's kinds of terrain is drawn, and how."""
    if not terrain:
        return "unknown", _UNKNOWN
    known = next(((name, look) for word, look in _GROUNDS.items() for name in terrain if word in name), None)
    return known or (("clear", _CLEAR) if "clear" in terrain else (terrain[0], _CLEAR._replace(sign=terrain[0][:1])))


class SideSymbols:
    """Gives each side a sign, and keeps to it for the whole evening."""

    def __init__(self) -> None:
        self._signs: dict[str, SideSymbol] = {"": NO_SIDE}

    def meet(self, names: Iterable[str]) -> None:
        for name in names:
            self._signs.setdefault(name, _SIDES[(len(self._signs) - 1) % len(_SIDES)])

    def __getitem__(self, name: str) -> SideSymbol:
        return self._signs[name]
