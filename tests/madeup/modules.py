"""Modules and extensions, as VASSAL writes them."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

from PIL import Image

from tests.madeup.games import MAP, NAME, choose_boards, metadata

_BOARD = "module.map.boardPicker.board."
_PACKAGES = {
    "": "GameModule",
    "widget.": "PieceSlot ListWidget TabWidget",
    "module.": "Map PlayerHand PlayerRoster PrototypesContainer PrototypeDefinition PieceWindow DiceButton Chatter "
    "SpecialDiceButton SpecialDie SpecialDieFace ModuleExtension ExtensionElement BasicCommandEncoder GlobalOptions",
    "module.folder.": "ModuleSubFolder",
    "module.turn.": "TurnTracker ListTurnLevel CounterTurnLevel",
    "module.map.": "BoardPicker StackMetrics PieceMover LayeredPieceCollection",
    "module.map.boardPicker.": "Board",
    _BOARD: "HexGrid SquareGrid RegionGrid Region ZonedGrid",
    _BOARD + "mapgrid.": "Zone HexGridNumbering ObliqueHexGridNumbering SquareGridNumbering",
}
CLASSES = {kind: f"VASSAL.build.{package}{kind}" for package, kinds in _PACKAGES.items() for kind in kinds.split()}


def xml(kind, *children, **attributes):
    tag = CLASSES.get(kind, kind)
    values = {key: str(value).lower() if isinstance(value, bool) else str(value) for key, value in attributes.items()}
    return f"<{tag}{''.join(f' {key}={quoteattr(value)}' for key, value in values.items())}>{''.join(children)}</{tag}>"


def hex_grid(kind="HexGridNumbering", *, dx=56, dy=64, x0=40, y0=40, sideways=False, **numbering):
    numbers = [xml(kind, **{"stagger": False, **numbering})] if kind else []
    return xml("HexGrid", *numbers, dx=dx, dy=dy, x0=x0, y0=y0, sideways=sideways)


def square_grid(size=50, **numbering):
    return xml("SquareGrid", xml("SquareGridNumbering", **numbering), dx=size, dy=size, x0=size // 2, y0=size // 2)


def region_grid(**points):
    return xml("RegionGrid", *(xml("Region", name=name, originx=x, originy=y) for name, (x, y) in points.items()))


def zone(name, box, grid="", location="$name$", **attributes):
    left, top, right, bottom = box
    path = f"{left},{top};{right},{top};{right},{bottom};{left},{bottom}"
    return xml("Zone", grid, **{"name": name, "path": path, "locationFormat": location, **attributes})


def board(grid="", name="A", width=560, height=640, **attributes):
    return xml("Board", grid, name=name, width=width, height=height, reversible=True, **attributes)


def game_map(*boards, name=MAP, setup=(), parts="", kind="Map", edge=0):
    default = xml("setup", escape(choose_boards(*setup, on=name))) if setup else ""
    inside = (xml("BoardPicker", default, *boards), parts or xml("StackMetrics"), xml("PieceMover"))
    return xml(kind, *inside, mapName=name, edgeWidth=edge, edgeHeight=edge)


def slot(counter):
    return xml("PieceSlot", escape(counter._replace(id="null").add()), entryName=counter.name, gpid=counter.gpid)


def palette(**tabs):
    lists = (xml("ListWidget", *map(slot, counters), entryName=name) for name, counters in tabs.items())
    return xml("PieceWindow", *lists, name="Counters")


def prototypes(*counters):
    return xml("PrototypesContainer", *(xml("PrototypeDefinition", escape(c.add()), name=c.name) for c in counters))


def tracker(*levels):
    inner = ""
    for names in reversed(levels):
        inner = xml("ListTurnLevel", inner, list=",".join(names), turnFormat="$value$")
    return xml("TurnTracker", inner, name="Turn")


def roster(*sides):
    return xml("PlayerRoster", *(xml("entry", side) for side in sides))


def dice(**attributes):
    return xml("DiceButton", **{"name": "1d6", "nDice": 1, "nSides": 6, **attributes})


def picture(size, format="PNG", **options):
    data = io.BytesIO()
    Image.new("L", size).save(data, format, **options)
    return data.getvalue()


def write_module(path, *components, images=None, name=NAME, version="1"):
    engine = map(xml, ("BasicCommandEncoder", "Chatter", "GlobalOptions"))
    build = xml("GameModule", *engine, *components, name=name, version=version, VassalVersion="3.7.26")
    members = {f"images/{file}": data for file, data in (images or {}).items()}
    return write_zip(path, {"buildFile.xml": build, "moduledata": metadata(name, version), **members})


def write_extension(module, name, *grafts):
    """Each graft is a component, after the path of classes and names to its parent."""
    elements = (
        xml("ExtensionElement", component, target="/".join(f"{CLASSES[kind]}:{title}" for kind, title in target))
        for *target, component in grafts
    )
    folder = module.with_name(module.stem + "_ext")
    folder.mkdir(exist_ok=True)
    return write_zip(folder / name, {"buildFile.xml": xml("ModuleExtension", *elements, module=NAME)})


def write_zip(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path
