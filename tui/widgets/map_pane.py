"""The map around a place, with a line on what is there and a key to the signs."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.content import Content
from textual.strip import Strip
from textual.visual import Visual
from textual.widget import Widget

from vassal_umpire.core.case import Case
from vassal_umpire.core.findings import Description
from vassal_umpire.core.pieces import Position
from vassal_umpire.core.places import Place
from vassal_umpire.core.words import listing
from vassal_umpire.tui.look import MUTED, plain
from vassal_umpire.tui.maps.canvas import Canvas
from vassal_umpire.tui.maps.layout import lay_out
from vassal_umpire.tui.maps.painter import MapColours, Painter, describe
from vassal_umpire.tui.maps.symbols import PATH_END, SideSymbols, legend

_ROOM_FOR_LARGE_TILES = 26  # lines
_ROOM_FOR_LONG_CAPTION = 18
_LEAN = 0.01  # just enough to break a tie between two neighbours
_LEAST_PROGRESS = 0.1  # the cosine of the widest angle at which a neighbour counts as lying that way


class MapView(NamedTuple):
    case: Case
    position: Position
    place: Place
    path: Sequence[Place] = ()
    colour: str = "primary"  # the theme's name for that of the place


class MapPane(Widget, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "walk(0, -1)", show=False),
        Binding("down", "walk(0, 1)", show=False),
        Binding("left", "walk(-1, 0)", show=False),
        Binding("right", "walk(1, 0)", show=False),
    ]
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.border_title = "Map"
        self.scene: MapView | None = None
        self.cursor: Place | None = None  # where the player has moved the view to
        self._hovered: Place | None = None
        self._large: bool | None = None
        self._sides = SideSymbols()
        self._canvas: Canvas | None = None
        self._described: Mapping[Place, Description] = {}
        self._footer: list[Strip] | None = None

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def show(self, scene: MapView | None) -> None:
        if not (scene and self.scene and scene.place is self.scene.place):
            self.cursor = None
        self.scene, self._hovered = scene, None
        self.redraw()

    def redraw(self) -> None:
        self._canvas = self._footer = None
        centre = self.scene and (self.cursor or self.scene.place)
        self.border_title = plain(f"{centre.map} · {centre}" if centre else "Map")
        self.refresh()

    def look_at(self, place: Place) -> None:
        self.cursor, self._hovered = place, None
        self.redraw()

    def zoom(self) -> None:
        self._large = not self._is_large
        self.redraw()

    @property
    def _is_large(self) -> bool:
        return self.size.height >= _ROOM_FOR_LARGE_TILES if self._large is None else self._large

    @property
    def _footer_height(self) -> int:
        return 2 if self.size.height < _ROOM_FOR_LONG_CAPTION else 3

    def action_walk(self, dx: int, dy: int) -> None:
        if self.scene:
            here = self.cursor or self.scene.place

            def progress(other: Place) -> float:
                x, y = other.x - here.x, other.y - here.y
                # Leaning one way and then the other keeps a walk against the grain of the hexes straight.
                lean = (x * dy + y * dx) * (dx + dy) * (_LEAN if round(here.u) % 2 else -_LEAN)
                return (x * dx + y * dy + lean) / (abs(complex(x, y)) or 1)

            best = max(here.neighbours, key=progress, default=None)
            if best and progress(best) > _LEAST_PROGRESS:
                self.look_at(best)

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        if place := self._place_under(event):
            self.look_at(place)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self._hover(self._place_under(event))

    def on_leave(self) -> None:
        self._hover(None)

    def _hover(self, place: Place | None) -> None:
        if place is not self._hovered:
            self._hovered, self._footer = place, None
            self.refresh()

    def _place_under(self, event: events.MouseEvent) -> Place | None:
        at = event.get_content_offset(self)
        return self._canvas.places.get(at) if self._canvas and at is not None and at.y < self._canvas.height else None

    def render_line(self, y: int) -> Strip:
        if self.scene is None:
            note = "No place to show.".center(self.size.width) if y == self.size.height // 2 else ""
            return self._strips(plain(note, MUTED), 1)[0]
        canvas = self._canvas = self._canvas or self._paint(self.scene)
        if y < canvas.height:
            return canvas.strip(y)
        if self._footer is None:
            caption = self._caption(self._hovered or self.cursor or self.scene.place)
            self._footer = [*self._strips(caption, self._footer_height - 1), *self._strips(self._key(self.scene), 1)]
        return self._footer[min(y - canvas.height, len(self._footer) - 1)]

    def _paint(self, scene: MapView) -> Canvas:
        width, height = self.size.width, max(0, self.size.height - self._footer_height)
        framed = () if self.cursor else scene.path
        layout = lay_out(self.cursor or scene.place, framed, width, height, self._is_large)
        if self._large is None and self._is_large and not layout.shows_all(framed, width, height):
            layout = lay_out(self.cursor or scene.place, framed, width, height, large=False)
        self._described = describe(scene.case, scene.position, list(layout.corners))
        self._sides.meet(scene.case.module.sides)
        self._sides.meet(self._sides_in_view())
        theme = self.app.theme_variables
        palette = MapColours(*(Color.parse(theme[name]) for name in ("background", "foreground", scene.colour)))
        canvas = Canvas(width, height, palette.paper)
        Painter(canvas, layout, palette, self._sides).paint(self._described, scene.place, scene.path)
        if self.cursor in layout.corners and self.cursor:
            x, y = layout.corners[self.cursor]
            for column, bracket in ((x - 1, "["), (x + layout.tile.width, "]")):
                canvas.write(column, y + 1, bracket, palette.ink, bold=True)
        return canvas

    def _sides_in_view(self) -> list[str]:
        sides = ((*about.zones_of_control, *(side for *_, side in about.units)) for about in self._described.values())
        return sorted({side for each in sides for side in each if side})

    def _caption(self, place: Place) -> Content:
        about = self._described.get(place, Description())
        hidden = [str(other) for other in place.neighbours if other not in self._described and place.kind == "area"]
        facts = (
            listing(about.terrain) or "terrain unknown",
            ", ".join(name for name, *_ in about.units),
            about.zones_of_control and f"{listing(about.zones_of_control)} ZOC",
            hidden and f"also borders {listing(hidden)}",
        )
        return Content.assemble(plain(str(place), "bold"), " ", plain(" · ".join(str(fact) for fact in facts if fact)))

    def _key(self, scene: MapView) -> Content:
        abouts = self._described.values()
        key = [(self._sides[side].sign, side) for side in self._sides_in_view()]
        if zones := sorted({self._sides[side].zone_sign for about in abouts for side in about.zones_of_control}):
            key.append(("".join(zones), "ZOC"))
        if len(scene.path) > 1:
            key.append((f"→{PATH_END}", "path"))
        key += legend(about.terrain for about in abouts)
        return Content("  ").join(Content.assemble(plain(sign), plain(f"\u00a0{name}", MUTED)) for sign, name in key)

    def _strips(self, text: Content, height: int) -> list[Strip]:
        width = max(1, self.size.width)
        lines = text.wrap(width) if height > 1 else [text]
        lines[height - 1 :] = [Content(" ").join(lines[height - 1 :]).truncate(width, ellipsis=True)]
        strips = Visual.to_strips(self, Content("\n").join(lines), width, height, self.visual_style, pad=True)
        return strips + [Strip.blank(width, self.rich_style)] * (height - len(strips))
