import csv
import io
import zipfile
from math import sqrt

import pytest
from PIL import Image, ImageDraw

from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.adapters.vassal.module import open_module

PICKER = "VASSAL.build.module.map.boardPicker"
GROUNDS = {"clear": (240, 235, 210), "woods": (60, 150, 70), "sea": (150, 190, 225)}


class Toy:
    """A small module whose map is painted from its own grid, so that the truth is known."""

    def __init__(self, folder, sideways=False, boards=("A",), edge=0, pitch=64, zoned=False, suffix="png"):
        self.folder, self.path = folder, folder / "toy.vmod"
        dx = round(pitch * sqrt(3) / 2)
        size = (8 * pitch, 8 * dx) if sideways else (8 * dx, 8 * pitch)
        names = [board.split("/")[0] for board in boards]
        xml = ""
        for name in names:
            grid = (
                f'<{PICKER}.board.HexGrid dx="{dx}" dy="{pitch}" x0="{dx // 2}" y0="{pitch // 4}" '
                f'sideways="{str(sideways).lower()}"><{PICKER}.board.mapgrid.HexGridNumbering/></{PICKER}.board.HexGrid>'
            )
            if zoned:
                zone = f'{PICKER}.board.mapgrid.Zone name="Land" locationFormat="$gridLocation$"'
                outline = f"0,0;{size[0]},0;{size[0]},{size[1]};0,{size[1]}"
                grid = f'<{zone} path="{outline}">{grid}</{PICKER}.board.mapgrid.Zone>'
                grid = f"<{PICKER}.board.ZonedGrid>{grid}</{PICKER}.board.ZonedGrid>"
            xml += f'<{PICKER}.Board name="{name}" image="{name}.{suffix}" reversible="true">{grid}</{PICKER}.Board>'
        setup = "\t".join(["MainBoardPicker", *(f"{board}\t{n}\t0" for n, board in enumerate(boards))])
        self.xml = (
            f'<VASSAL.build.GameModule name="Toy"><VASSAL.build.module.Map mapName="Main" edgeWidth="{edge}" '
            f'edgeHeight="{edge}"><VASSAL.build.module.map.BoardPicker>{xml}<setup>{setup}</setup>'
            "</VASSAL.build.module.map.BoardPicker></VASSAL.build.module.Map></VASSAL.build.GameModule>"
        )
        self.pack({f"{name}.{suffix}": _png(Image.new("RGB", size)) for name in names})
        layout = Maps(open_module(self.path).atlas, {}).layout("Main")
        self._paint(layout, pitch, suffix)
        (folder / "umpire.toml").write_text('module = "toy.vmod"\n')

    def pack(self, images):
        with zipfile.ZipFile(self.path, "w") as archive:
            archive.writestr("buildFile.xml", self.xml)
            for name, data in images.items():
                archive.writestr(f"images/{name}", data)

    def _paint(self, layout, pitch, suffix):
        def name(place):
            return f"{place.board}:{place.name}" if len(layout.boards) > 1 else place.name

        picture = Image.new("RGB", (3000, 1500), GROUNDS["clear"])
        pen, self.kinds, self.rivers = ImageDraw.Draw(picture), {}, []
        for number, place in enumerate(layout.places):
            kind = self.kinds[name(place)] = list(GROUNDS)[number * number // 7 % 3]
            pen.circle((place.x, place.y), pitch * 0.48, GROUNDS[kind])
        inner = [place for place in layout.places if len(place.neighbours) == 6]
        for place in inner[:: len(inner) // 3 + 1]:
            for other in place.neighbours[:4]:
                a, b = complex(place.x, place.y), complex(other.x, other.y)
                ends = [(a + b) / 2 + (b - a) * turn for turn in (0.29j, -0.29j)]
                pen.line([(end.real, end.imag) for end in ends], (20, 60, 200), pitch // 10)
                self.rivers.append((name(place), name(other)))
        images = {}
        for board in layout.boards:
            part = picture.crop((board.left, board.top, board.left + board.width, board.top + board.height))
            images[f"{board.name}.{suffix}"] = _png(part.rotate(180) if board.reversed else part)
        self.pack(images)

    def of(self, kind):
        return [name for name, each in self.kinds.items() if each == kind]

    def namings(self):
        return [word for kind in GROUNDS for word in ("--is", kind, *self.of(kind)[2:5])]

    def rows(self, name):
        with (self.folder / name).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))


def _png(image):
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


@pytest.fixture
def make_toy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda **options: Toy(tmp_path, **options)


@pytest.fixture
def toy(make_toy):
    return make_toy()
