"""Paints terrain, units, zones of control and a path on a layout."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from textual.color import Color

from vassal_umpire.core.case import Case
from vassal_umpire.core.errors import PluginError, UmpireError
from vassal_umpire.core.findings import Description
from vassal_umpire.core.pieces import Position, by_place
from vassal_umpire.core.places import Place
from vassal_umpire.tui.maps.canvas import Canvas
from vassal_umpire.tui.maps.layout import TileLayout, heading
from vassal_umpire.tui.maps.symbols import ARROWS, PATH_END, SideSymbols, ground

_COUNTER_INK = Color(16, 18, 24)
_PATH = Color.parse("#e8c030")
_SHADES = (0.18, 0.27, 0.36)
# How far one colour is blended towards another.
_MARK_TINT, _PATH_TINT, _NAME_FADE, _SIGN_INK = 0.5, 0.3, 0.35, 0.5


class MapColours(NamedTuple):
    paper: Color
    ink: Color
    mark: Color  # of the place in question


def describe(case: Case, position: Position, places: Sequence[Place]) -> Mapping[Place, Description]:
    """As the game's plugin sees the places; without one, just their pieces."""
    try:
        known = case.ask("umpire_describe", position=position, places=places)
    except (PluginError, UmpireError):
        known = None
    wanted = set(places)
    stacks = by_place(piece for piece in position.pieces.values() if piece.spot.place in wanted and not piece.in_deck)
    described = {}
    for place in places:
        pieces = stacks.get(place, ())
        named = tuple((piece.name, piece.name, "") for piece in pieces if piece.face)
        about = known.get(place, Description()) if known is not None else Description(units=named)
        # A place with a concealed piece must not look empty.
        if any(piece.concealed for piece in pieces) and all(brief != "?" for _, brief, _ in about.units):
            about = about._replace(units=(*about.units, ("concealed pieces", "?", "")))
        described[place] = about
    return described


class Painter(NamedTuple):
    canvas: Canvas
    layout: TileLayout
    palette: MapColours
    sides: SideSymbols

    def paint(self, described: Mapping[Place, Description], marked: Place | None, path: Sequence[Place]) -> None:
        arrows = {place: ARROWS[heading(place, following)] for place, following in pairwise(path)}
        if len(path) > 1:
            arrows[path[-1]] = PATH_END
        for place, about in described.items():
            colour = self.palette.paper.blend(ground(about.terrain).colour, _SHADES[self.layout.shades[place]])
            if place is marked:
                colour = colour.blend(self.palette.mark, _MARK_TINT)
            elif place in arrows:
                colour = colour.blend(_PATH, _PATH_TINT)
            self.canvas.lay(self.layout.tile, *self.layout.corners[place], colour, place)
        for place, about in described.items():
            # Cut off at the pane's edge, 1709 would read as 709.
            if -1 <= self.layout.corners[place][0] <= self.canvas.width - self.layout.tile.width + 1:
                self._heading(place, about, arrows.get(place, ""), place is marked)
                self._units(place, about)

    def _heading(self, place: Place, about: Description, arrow: str, marked: bool) -> None:
        (x, y), width, palette = self.layout.corners[place], self.layout.tile.width, self.palette
        look = ground(about.terrain)
        zones = [self.sides[side] for side in about.zones_of_control[:2]]
        signs = [(look.sign.strip(), look.colour), *((side.zone_sign, side.colour) for side in zones)]
        signs = [(sign, colour) for sign, colour in signs if sign]
        room = width - len(signs) - len(arrow)
        name = place.name if place.numbered else ""
        if len(name) > room:  # the end of a hex's name tells it from its neighbours
            name = name[: room - 1] + "…" if place.kind == "area" else name[-room:]
        x += max(0, min((width - len(name + arrow)) // 2, room - len(name)))
        if marked or arrow:
            paper = palette.mark if marked else _PATH
            self.canvas.write(x, y, name + arrow, paper.get_contrast_text(1), paper, bold=True)
        else:
            strong = place.kind == "area"
            self.canvas.write(x, y, name, palette.ink.blend(palette.paper, 0 if strong else _NAME_FADE), bold=strong)
        for column, (sign, colour) in enumerate(signs, x + len(name + arrow)):
            self.canvas.write(column, y, sign, colour.blend(palette.ink, _SIGN_INK))

    def _units(self, place: Place, about: Description) -> None:
        (x, y), tile = self.layout.corners[place], self.layout.tile
        units = _each_side_first([(brief, side) for _, brief, side in about.units if brief])
        shown = units[: tile.height - 1]
        hidden = len(units) - len(shown)
        for row, (brief, side) in enumerate(shown, 1):
            more = f"+{hidden}" if hidden and row == len(shown) else ""
            counter = (self.sides[side].sign + brief)[: tile.width - 1 if more else tile.width]
            more = more if len(counter + more) <= tile.width else "+"
            left = x + (tile.width - len(counter + more)) // 2
            self.canvas.write(left, y + row, counter, _COUNTER_INK, self.sides[side].colour)
            self.canvas.write(left + len(counter), y + row, more, self.palette.ink, bold=True)


def _each_side_first(units: Sequence[tuple[str, str]]) -> list[tuple[str, str]]:
    """Each side is shown before any shows twice, so that a contested place looks it."""
    firsts: dict[str, tuple[str, str]] = {}
    rest = []
    for brief, side in units:
        if side in firsts:
            rest.append((brief, side))
        else:
            firsts[side] = brief, side
    return [*firsts.values(), *rest]
