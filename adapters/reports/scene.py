"""What the picture of a finding shows. Nothing that the reader could not see in VASSAL gets in."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import dist
from typing import NamedTuple

from vassal_umpire.core.case import Case
from vassal_umpire.core.errors import PluginError
from vassal_umpire.core.events import Record
from vassal_umpire.core.findings import Description, Finding
from vassal_umpire.core.pieces import Piece, Position, beneath
from vassal_umpire.core.places import Place, Point

_ASPECT = 4 / 3
_MARGIN = 1.8  # in hexes
_MOST_HEXES_ACROSS = 22  # in a wider picture the counters would be specks
_AREA_PITCH = 72.0  # a counter of the usual size, with room around it


class Box(NamedTuple):
    left: int
    top: int
    width: int
    height: int

    def holds(self, x: float, y: float, margin: float = 0) -> bool:
        return -margin <= x - self.left <= self.width + margin and -margin <= y - self.top <= self.height + margin


class PictureScene(NamedTuple):
    map: str
    box: Box
    pitch: float  # from one hex to the next, in pixels
    focus: Place | None
    routes: Sequence[Sequence[Point]]
    marks: Sequence[Point]  # where the pieces in question stand, in a picture too wide for counters
    places: Sequence[Place] = ()
    pieces: Sequence[Piece] = ()  # from the bottom of each stack up
    gone: Sequence[Piece] = ()  # pieces in question, as they last stood here
    descriptions: Mapping[Place, Description] = {}


def scene_of(case: Case, finding: Finding) -> PictureScene | None:
    record = next((record for record in case.records if record.file == finding.file), None)
    if record is None or finding.at is None:
        return None
    private = case.geography.private_maps
    changes = [e for e in finding.at.changes if (piece := e.before or e.after) and piece.id in finding.pieces]
    focus = finding.place or (finding.path[-1] if finding.path else None)
    touched = [p for e in changes for p in e if p and p.place and p.face and case.roles.of(p.spot) == "play"]
    anchor = focus or next((piece.place for piece in touched if piece.spot.map not in private), None)
    if anchor is None or anchor.map in private:
        return None

    def here(piece: Piece | None) -> bool:
        return piece is not None and piece.spot.map == anchor.map and not piece.in_deck

    routes = [[(place.x, place.y) for place in finding.path if place.map == anchor.map]]
    if len(routes[0]) < 2:
        moves = ((old, new) for old, new in changes if old and new and here(old) and here(new))
        routes = [[_point(old), _point(new)] for old, new in moves if old.place != new.place]
    marks = [] if focus else [_point(p) for e in changes if (p := e.after if here(e.after) else e.before) and here(p)]
    points = [(anchor.x, anchor.y), *anchor.outline, *marks, *(point for route in routes for point in route)]
    pitch = _pitch(anchor)
    scene = PictureScene(anchor.map, _frame(points, pitch * _MARGIN), pitch, focus, routes, marks)
    if scene.box.width > pitch * _MOST_HEXES_ACROSS and not anchor.outline:
        return scene

    def in_view(piece: Piece) -> bool:
        return here(piece) and scene.box.holds(*_point(piece), pitch / 2)

    position = record.position(finding.at.number)
    pieces = _stacked({id: piece for id, piece in position.pieces.items() if in_view(piece)})
    absent = {id for id in finding.pieces if not here(position.pieces.get(id))}
    gone = [piece for piece in _last_seen(record, finding.at.number, absent, anchor.map) if in_view(piece)]
    places = [place for place in case.geography.places(anchor.map) if scene.box.holds(place.x, place.y, pitch / 2)]
    return scene._replace(places=places, pieces=pieces, gone=gone, descriptions=_describe(case, position, places))


def _point(piece: Piece) -> Point:
    return piece.spot.x or 0, piece.spot.y or 0


def _stacked(pieces: Mapping[str, Piece]) -> list[Piece]:
    covered = {piece.under for piece in pieces.values()}
    tops = (piece for piece in pieces.values() if piece.id not in covered)
    return [piece for top in tops for piece in reversed([top, *beneath(top, pieces)])]


def _pitch(place: Place) -> float:
    gaps = [dist((place.x, place.y), (other.x, other.y)) for other in place.neighbours if place.kind != "area"]
    return min(filter(None, gaps), default=_AREA_PITCH)


def _frame(points: Iterable[Point], margin: float) -> Box:
    xs, ys = zip(*points, strict=True)
    width = max(max(xs) - min(xs) + 2 * margin, (max(ys) - min(ys) + 2 * margin) * _ASPECT)
    height = max(max(ys) - min(ys) + 2 * margin, width / 2)
    return Box(int(max(xs) + min(xs) - width) // 2, int(max(ys) + min(ys) - height) // 2, int(width), int(height))


def _last_seen(record: Record, number: int, ids: set[str], map_name: str) -> Iterable[Piece]:
    seen: dict[str, Piece] = {}
    for step in record.steps[:number] if ids else ():
        for before, _ in step.changes:
            if before and before.id in ids and before.spot.map == map_name and not before.in_deck:
                seen[before.id] = before
    return seen.values()


def _describe(case: Case, position: Position, places: Sequence[Place]) -> Mapping[Place, Description]:
    # The verdict is already given, and a picture can do without its captions.
    with suppress(PluginError):
        return case.ask("umpire_describe", position=position, places=places) or {}
    return {}
