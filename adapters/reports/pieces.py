"""The neutral state, as JSON or a table."""

import json
from collections.abc import Iterator

from vassal_umpire.core.pieces import Face, Piece, Position
from vassal_umpire.core.words import count, printable


def _shown(position: Position) -> Iterator[Piece]:
    return (piece for piece in position.pieces.values() if piece.concealed != "invisible")


def as_json(position: Position, notes: list[str]) -> str:
    pieces = [_piece(piece) for piece in _shown(position)]
    return json.dumps({"schema": 1, "turn": position.turn, "notes": notes, "pieces": pieces})


def _piece(piece: Piece) -> dict[str, object]:
    spot, face = piece.spot, piece.face or Face("")
    return {
        "id": piece.id,
        "name": face.name if piece.face else None,
        "map": spot.map,
        "x": spot.x,
        "y": spot.y,
        "board": spot.board,
        "zone": spot.zone,
        "location": spot.location,
        "properties": face.properties,
        "image": face.image,
        "layers": [{"name": e.name, "level": e.level, "image": e.image, "title": e.title} for e in face.layers],
        "labels": face.labels,
        "prototypes": face.prototypes,
        "tabs": face.tabs,
        "under": piece.under,
        "in_deck": piece.in_deck,
        "concealed": piece.concealed,
    }


def as_text(position: Position, notes: list[str]) -> str:
    rows = sorted((piece.spot.map or "", _where(piece), _label(piece)) for piece in _shown(position))
    widths = [max((len(row[column]) for row in rows), default=0) for column in (0, 1)]
    lines = [f"{name:{widths[0]}}  {location:{widths[1]}}  {label}" for name, location, label in rows]
    summary = count(len(rows), "piece") + (
        f"; the turn tracker shows {' '.join(position.turn)}" if position.turn else ""
    )
    return "\n".join(map(printable, [*lines, summary, *notes]))


def _where(piece: Piece) -> str:
    place, location = piece.place, piece.spot.location
    return str(place) if place and place.name == location else location or "-"


def _label(piece: Piece) -> str:
    if piece.face is None:
        return f"({piece.concealed})"
    return " ".join([piece.name, *(f"[{label}]" for label in piece.face.labels if label and "$" not in label)])
