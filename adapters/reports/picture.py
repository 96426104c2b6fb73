"""A scene drawn as SVG, over the module's own map and counters."""

import html
import math
import re
from collections.abc import Iterable, Iterator, Sequence

from vassal_umpire.adapters.reports.artwork import Artwork
from vassal_umpire.adapters.reports.scene import PictureScene
from vassal_umpire.adapters.vassal.boards import Board
from vassal_umpire.core.findings import Finding
from vassal_umpire.core.pieces import Face, Piece
from vassal_umpire.core.places import Place, Point
from vassal_umpire.core.words import listing, printable

_MOST_FANNED = 6
_MOST_LABELS, _LONGEST_LABEL = 3, 14
_LINES_ACROSS = 200  # a picture is this many strokes wide
_UNDERLAY = 1.1  # a layer so much larger than its counter lies beneath it
# As shares of a hex.
_STACK_OFFSET = 0.07
_BLANK_SIDE = 0.68
_NAME_SIZE, _NAME_ABOVE_HEX, _NAME_BELOW_AREA = 0.2, 0.33, 0.6
_ARROW_GAP = 0.3
# As shares of a blank counter's side.
_LARGEST_TYPE, _ROW_HEIGHT = 0.36, 0.32
_ROW_WIDTH = 1.7  # the type's size times the number of letters
_BASELINE = 0.35  # below the middle of a row, as a share of the type's size


def escape(text: str) -> str:
    return html.escape(printable(text))


def figure(scene: PictureScene, finding: Finding, boards: Sequence[Board], artwork: Artwork) -> str:
    box = scene.box
    line = box.width / _LINES_ACROSS
    words = set(re.findall(r"[\w.:/-]*\w", " ".join((finding.message, *finding.working))))
    words |= {word.rpartition(":")[2] for word in words}  # a hex may be written with its sheet
    cited = (p for p in scene.places if p.name in words or p is scene.focus or p in finding.path)
    named = [place for place in cited if place.numbered]
    layers = [
        *(artwork.board(board, box) for board in boards),
        *(_place(scene, place) for place in scene.places),
        f'<polygon class="focus" stroke-width="{line * 1.4:.1f}" points="{_outline(scene.focus, scene.pitch)}"/>'
        if scene.focus
        else "",
        *_counters(scene, artwork),
        *(_route(route, line, scene.pitch) for route in scene.routes if len(route) > 1),
        *(
            f'<circle class="mark" cx="{x}" cy="{y}" r="{line * 2:.1f}" stroke-width="{line * 0.7:.1f}"/>'
            for x, y in scene.marks
        ),
        *(_label(place, scene) for place in named),
    ]
    caption = " ".join(_caption(scene, finding))
    return (
        f'<figure><svg role="img" aria-label="{escape(caption)}" viewBox="{" ".join(map(str, box))}">'
        f"{''.join(layers)}</svg><figcaption>{escape(caption)}</figcaption></figure>"
    )


def _caption(scene: PictureScene, finding: Finding) -> Iterator[str]:
    yield f"{scene.map}, after step {finding.step}." if finding.step else f"{scene.map}."
    if scene.focus:
        known = scene.descriptions.get(scene.focus)
        terrain = f" ({listing(known.terrain)})" if known and known.terrain else ""
        names = [scene.names[piece.id] for piece in reversed(scene.pieces) if piece.place is scene.focus]
        yield f"Outlined: {scene.focus}{terrain}{f', holding {listing(names)}' if names else ''}."
    if scene.marks:
        yield "Rings mark the pieces in question."
    if scene.gone:
        yield f"Faded: {listing(scene.names[piece.id] for piece in scene.gone)}, no longer on the map."


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{x:.0f},{y:.0f}" for x, y in points)


def _outline(place: Place, pitch: float) -> str:
    if place.outline:
        return _points(place.outline)
    sides = {"hex": 6, "square": 4, "area": 24}[place.kind]
    near = min(place.neighbours, key=lambda other: math.dist((other.x, other.y), (place.x, place.y)), default=None)
    start = math.atan2(near.y - place.y, near.x - place.x) if near else 0
    radius = pitch / 2 / math.cos(math.pi / sides)
    angles = (start + math.tau * (corner + 0.5) / sides for corner in range(sides))
    return _points((place.x + radius * math.cos(angle), place.y + radius * math.sin(angle)) for angle in angles)


def _place(scene: PictureScene, place: Place) -> str:
    if place.kind == "area" and not place.outline:
        return ""
    known = scene.descriptions.get(place)
    facts = [*known.terrain, *(f"{side} ZOC" for side in known.zones_of_control)] if known else []
    tip = escape(", ".join([str(place), *facts]))
    return f'<polygon class="place" points="{_outline(place, scene.pitch)}"><title>{tip}</title></polygon>'


def _label(place: Place, scene: PictureScene) -> str:
    """The map itself may print no names, or have them under counters."""
    pitch, height = scene.pitch, sum(piece.place is place for piece in scene.pieces)
    above = _NAME_ABOVE_HEX + _STACK_OFFSET * min(max(height - 1, 0), _MOST_FANNED)
    where = f'x="{place.x:.0f}" y="{place.y + pitch * (_NAME_BELOW_AREA if place.outline else -above):.0f}"'
    return f'<text {where} font-size="{pitch * _NAME_SIZE:.1f}">{escape(place.name)}</text>'


def _route(route: Sequence[Point], line: float, pitch: float) -> str:
    """The arrow stops short, so that the counter at its end can be read."""
    (x1, y1), (x2, y2) = route[-2:]
    length = math.dist(*route[-2:]) or 1
    dx, dy, head = (x2 - x1) / length, (y2 - y1) / length, line * 4.5
    short = min(pitch * _ARROW_GAP, length / 3)
    x, y = x2 - dx * (short + head), y2 - dy * (short + head)
    shaft = _points([*route[:-1], (x, y)])
    tip = _points([(x + dx * head, y + dy * head), *((x - s * dy * head, y + s * dx * head) for s in (-0.55, 0.55))])
    return (
        f'<polyline class="halo" stroke-width="{line * 1.9:.1f}" points="{shaft}"/>'
        f'<polygon class="tip" stroke-width="{line * 0.4:.1f}" points="{tip}"/>'
        f'<polyline class="route" stroke-width="{line:.1f}" points="{shaft}"/>'
    )


def _counters(scene: PictureScene, artwork: Artwork) -> Iterator[str]:
    briefs = {name: brief for known in scene.descriptions.values() for name, brief, _ in known.units}
    heights: dict[tuple[int, int], int] = {}
    for kind, pieces in (("gone", scene.gone), ("counter", scene.pieces)):
        for piece in pieces:
            x, y = piece.spot.x or 0, piece.spot.y or 0
            height = heights[x, y] = heights.get((x, y), -1) + 1
            shift = min(height, _MOST_FANNED) * _STACK_OFFSET * scene.pitch
            drawing = _face(piece, briefs.get(scene.names[piece.id], ""), scene.pitch, artwork)
            where = f"translate({x + shift:.0f} {y - shift:.0f})"
            yield f'<g class="{kind}" transform="{where}"><title>{escape(scene.names[piece.id])}</title>{drawing}</g>'


def _face(piece: Piece, brief: str, pitch: float, artwork: Artwork) -> str:
    face, side = piece.face, pitch * _BLANK_SIDE
    if face is None:
        return _blank(side) + _lettering(["?"], side)
    # A label with a variable, an expression or markup in it would show as its source.
    labels = [label for label in face.labels if label and "$" not in label and label[0] not in "{<"]
    if images := _images(face, artwork):
        return images + _lettering(labels, side)
    return _blank(side) + _lettering(labels or [brief or piece.name], side)


def _images(face: Face, artwork: Artwork) -> str:
    names = (face.image, *(layer.image for layer in reversed(face.layers)))
    arts = [art for name in names if (art := artwork.art(name))]
    if not arts:
        return ""
    # The neutral state does not say which layers lie underneath; one that would hide the whole counter must.
    width, height = _UNDERLAY * arts[0].width, _UNDERLAY * arts[0].height
    arts.sort(key=lambda art: art.width <= width or art.height <= height)
    return "".join(f'<use href="#{art.id}" x="{-art.width / 2:g}" y="{-art.height / 2:g}"/>' for art in arts)


def _blank(side: float) -> str:
    return f'<rect class="blank" x="{-side / 2:.0f}" y="{-side / 2:.0f}" width="{side:.0f}" height="{side:.0f}"/>'


def _lettering(labels: Sequence[str], side: float) -> str:
    rows = [label[:_LONGEST_LABEL] for label in labels[:_MOST_LABELS]]
    parts = []
    for index, row in enumerate(rows):
        size = min(side * _LARGEST_TYPE, side * _ROW_WIDTH / len(row))
        y = (index - (len(rows) - 1) / 2) * side * _ROW_HEIGHT + size * _BASELINE
        parts.append(f'<text y="{y:.1f}" font-size="{size:.1f}">{escape(row)}</text>')
    return "".join(parts)
