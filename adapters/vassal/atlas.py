"""A module's maps, and the boards that one game has chosen for them."""

from collections.abc import Mapping, Sequence

from vassal_umpire.adapters.vassal.boards import Board
from vassal_umpire.adapters.vassal.elements import Element, children, descendants, flag, kind, number
from vassal_umpire.adapters.vassal.grids import UnplaceableError
from vassal_umpire.adapters.vassal.images import Images
from vassal_umpire.adapters.vassal.layout import Layout
from vassal_umpire.adapters.vassal.limits import MAX_BOARDS, MAX_ZONES
from vassal_umpire.adapters.vassal.sequence import split
from vassal_umpire.adapters.vassal.traits import integer
from vassal_umpire.core.places import Place, Spot

Choice = tuple[str, ...]  # a BoardPicker command's fields: board, column, row, and again
_FIELDS_PER_BOARD = 3
_MAPS = ".//*[@mapName or VASSAL.build.module.map.BoardPicker]"


class Window:
    """A map as the module defines it."""

    def __init__(self, element: Element, default_name: str) -> None:
        self.element = element
        self.name = element.get("mapName") or default_name
        self.private = kind(element) in ("PrivateMap", "PlayerHand") and not flag(element, "visible")
        self.stacks = not any(flag(metrics, "disabled") for metrics in children(element, "StackMetrics"))
        layering = descendants(element, "LayeredPieceCollection")
        self._layer_property = layering[0].get("property", "Layer") if layering else ""
        self._layers = split(layering[0].get("layerOrder", ""), ",") if layering else []
        pickers = [child for child in element if kind(child).endswith("BoardPicker")]
        self.boards = {b.get("name", ""): b for p in pickers for b in p if kind(b).endswith("Board")}
        setup = next((setup.text for picker in pickers for setup in picker.iterchildren("setup")), None)
        only = (*self.boards, "0", "0") if len(self.boards) == 1 else ()
        self.default_choice: Choice = tuple(split(setup, "\t")[1:]) if setup else only

    def layer(self, values: Sequence[tuple[str, str]]) -> str | None:
        """Pieces stack only with others of their own game piece layer."""
        if not self._layers:
            return None
        value = dict(values).get(self._layer_property)
        return value if value in self._layers else None


class Atlas:
    def __init__(self, root: Element, images: Images) -> None:
        self.images = images
        self._layouts: dict[tuple[str, Choice], Layout] = {}
        self.windows: dict[str, Window] = {}  # by name, and by the Map0, Map1 of older files
        for index, element in enumerate(root.xpath(_MAPS)):
            window = Window(element, f"Map{index}")
            self.windows.setdefault(window.name, window)
            self.windows.setdefault(f"Map{index}", window)

    def layout(self, window: Window, choice: Choice) -> Layout:
        if (window.name, choice) not in self._layouts:
            try:
                layout = Layout(window.name, self._arrange(window, choice))
            except UnplaceableError as error:
                layout = Layout(window.name, [], [f"Map '{window.name}' has no places, because {error}."])
            except ValueError:
                layout = Layout(window.name, [], [f"Map '{window.name}' has no places, because its grid is damaged."])
            self._layouts[window.name, choice] = layout
        return self._layouts[window.name, choice]

    def _arrange(self, window: Window, choice: Choice) -> list[Board]:
        """As Map.setBoardBoundaries."""
        if len(choice) > _FIELDS_PER_BOARD * MAX_BOARDS:
            raise UnplaceableError(f"it has more than the limit of {MAX_BOARDS:,} boards")
        placed: dict[tuple[int, int], Board] = {}
        zones = 0
        for entry, column, row in zip(choice[::3], choice[1::3], choice[2::3], strict=False):
            name, *options = [entry] if entry in window.boards else split(entry, "/")
            if name not in window.boards:
                raise UnplaceableError(f"the module has no board '{name}'")
            zones += sum(1 for _ in window.boards[name].iter())
            if zones > MAX_ZONES:
                raise UnplaceableError(f"it has more than the limit of {MAX_ZONES:,} zones, regions and grids")
            placed[integer(column, 0), integer(row, 0)] = Board(window.boards[name], self.images, options == ["rev"])
        left, top = (int(number(window.element, edge, 0)) for edge in ("edgeWidth", "edgeHeight"))
        for (at, line), board in placed.items():
            board.left = left + sum(other.width for (x, y), other in placed.items() if y == line and x < at)
            board.top = top + sum(other.height for (x, y), other in placed.items() if x == at and y < line)
        return list(placed.values())


class Maps:
    """The geography of one game. A map is laid out when it is first asked about."""

    def __init__(self, atlas: Atlas, choices: Mapping[str, Choice]) -> None:
        self._atlas = atlas
        self.images = atlas.images
        self._choices = choices
        self._layouts: dict[str, Layout] = {}

    @property
    def maps(self) -> list[str]:
        return list(dict.fromkeys(window.name for window in self._atlas.windows.values()))

    @property
    def private_maps(self) -> list[str]:
        return [name for name in self.maps if self._atlas.windows[name].private]

    @property
    def problems(self) -> list[str]:
        return [problem for layout in self._layouts.values() for problem in layout.problems]

    def layout(self, map_name: str) -> Layout:
        if map_name not in self._layouts:
            window = self._atlas.windows[map_name]
            self._layouts[map_name] = self._atlas.layout(window, self._choices.get(window.name, window.default_choice))
        return self._layouts[map_name]

    def places(self, map_name: str) -> Sequence[Place]:
        return self.layout(map_name).places

    def spot(self, map_name: str, x: int, y: int) -> Spot:
        return self.layout(map_name).spot(x, y)
