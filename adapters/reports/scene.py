"""What the picture of a finding shows. Nothing that the reader could not see in VASSAL gets in."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import dist
from typing import NamedTuple, TypeGuard

from vassal_umpire.core.case import Case
from vassal_umpire.core.errors import PluginError
from vassal_umpire.core.events import PieceEvent, Record, Step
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
    names: Mapping[str, str] = {}  # of those pieces, by id, as the findings call them


def scene_of(case: Case, finding: Finding) -> PictureScene | None:
    """None for a finding that has no place which both players may see."""
    record = next((record for record in case.records if record.file == finding.file), None)
    if record is None or finding.at is None:
        return None
    changes = _changes_to(finding.pieces, finding.at)
    focus = finding.place or (finding.path[-1] if finding.path else None)
    anchor = focus or _first_open_place(case, changes)
    if anchor is None or anchor.map in case.geography.private_maps:
        return None
    scene = _framed(anchor, focus, finding.path, changes)
    if scene.box.width > scene.pitch * _MOST_HEXES_ACROSS and not anchor.outline:
        return scene
    return _with_counters(scene, case, record, finding.at.number, finding.pieces)


def _changes_to(ids: Sequence[str], step: Step) -> list[PieceEvent]:
    return [event for event in step.changes if (piece := event.before or event.after) and piece.id in ids]


def _first_open_place(case: Case, changes: Sequence[PieceEvent]) -> Place | None:
    private = case.geography.private_maps
    for event in changes:
        for piece in filter(None, (event.before, event.after)):
            if piece.place and piece.face and case.roles.of(piece.spot) == "play" and piece.spot.map not in private:
                return piece.place
    return None


def _framed(anchor: Place, focus: Place | None, path: Sequence[Place], changes: Sequence[PieceEvent]) -> PictureScene:
    """The arrows and rings, in a box that holds them all."""
    routes = [[(place.x, place.y) for place in path if place.map == anchor.map]]
    if len(routes[0]) < 2:
        routes = _straight_routes(changes, anchor.map)
    marks = [] if focus else _last_points(changes, anchor.map)
    points = [(anchor.x, anchor.y), *anchor.outline, *marks, *(point for route in routes for point in route)]
    pitch = _pitch(anchor)
    return PictureScene(anchor.map, _frame(points, pitch * _MARGIN), pitch, focus, routes, marks)


def _straight_routes(changes: Sequence[PieceEvent], map_name: str) -> list[list[Point]]:
    return [
        [_point(old), _point(new)]
        for old, new in changes
        if _lies_on(old, map_name) and _lies_on(new, map_name) and old.place != new.place
    ]


def _last_points(changes: Sequence[PieceEvent], map_name: str) -> list[Point]:
    """Where each piece ended, or where it was before it left the map."""
    points = []
    for old, new in changes:
        if _lies_on(new, map_name):
            points.append(_point(new))
        elif _lies_on(old, map_name):
            points.append(_point(old))
    return points


def _with_counters(scene: PictureScene, case: Case, record: Record, number: int, ids: Sequence[str]) -> PictureScene:
    """Add what stood in the box after a step. `ids` are those of the pieces in question."""
    margin = scene.pitch / 2

    def in_view(piece: Piece) -> bool:
        return _lies_on(piece, scene.map) and scene.box.holds(*_point(piece), margin)

    position = record.position(number)
    pieces = _stacked({id: piece for id, piece in position.pieces.items() if in_view(piece)})
    absent = {id for id in ids if not _lies_on(position.pieces.get(id), scene.map)}
    gone = [piece for piece in _last_seen(record, number, absent, scene.map) if in_view(piece)]
    places = [place for place in case.geography.places(scene.map) if scene.box.holds(place.x, place.y, margin)]
    names = {piece.id: case.coverage.name_of(piece) for piece in (*pieces, *gone)}
    descriptions = _describe(case, position, places)
    return scene._replace(places=places, pieces=pieces, gone=gone, descriptions=descriptions, names=names)


def _lies_on(piece: Piece | None, map_name: str) -> TypeGuard[Piece]:
    return piece is not None and piece.spot.map == map_name and not piece.in_deck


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
    if not ids:
        return ()
    seen: dict[str, Piece] = {}
    for step in record.steps[:number]:
        for before, _ in step.changes:
            if _lies_on(before, map_name) and before.id in ids:
                seen[before.id] = before
    return seen.values()


def _describe(case: Case, position: Position, places: Sequence[Place]) -> Mapping[Place, Description]:
    # The verdict is already given, and a picture can do without its captions.
    with suppress(PluginError):
        return case.ask("umpire_describe", position=position, places=places) or {}
    return {}
