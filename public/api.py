"""What a plugin for any game may import. docs/plugins.md is the manual."""

from vassal_umpire.core.case import Case
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Changed, Entered, Left, Moved, PhaseChanged, Record, Rolled, Said, Step, Undone
from vassal_umpire.core.findings import Description, Fact, Finding, Odds, Period, Severity
from vassal_umpire.core.hookspecs import hookimpl, hookspec
from vassal_umpire.core.pieces import Face, Layer, Piece, Position, beneath, by_place
from vassal_umpire.core.places import Place, Spot
from vassal_umpire.core.plugins import API_VERSION, Game, Plugin
from vassal_umpire.core.settings import Setting
from vassal_umpire.core.tables import Row, Table

__all__ = [
    "API_VERSION",
    "Case",
    "Changed",
    "Description",
    "Entered",
    "Face",
    "Fact",
    "Finding",
    "Game",
    "Layer",
    "Left",
    "Moved",
    "Odds",
    "Period",
    "PhaseChanged",
    "Piece",
    "Place",
    "Plugin",
    "Position",
    "Record",
    "Rolled",
    "Row",
    "Said",
    "Setting",
    "Severity",
    "Spot",
    "Step",
    "Table",
    "UmpireError",
    "Undone",
    "beneath",
    "by_place",
    "hookimpl",
    "hookspec",
]
