"""The account of what could be read, and of the timeline that was assumed."""

from collections import Counter
from collections.abc import Sequence

from vassal_umpire.api import Case
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.game import HexGame
from vassal_umpire.plugins.hexgame.turns.history import UnitHistory
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit


def account(case: Case) -> None:
    course, coverage = course_of_play(case), case.coverage
    game, history = course.game, course.history
    _count_pieces(game, _as_last_seen(history))
    coverage.names = {piece.face: piece.name for piece in history.every_state() if piece.face}
    for what in game.rules.not_checked:
        coverage.could_not_check(what)
    _note_zones_taken_for_boxes(case, history)
    if not game.weather.is_stated and history.steps and "movement" in case.plugins:
        coverage.notes.append("The weather is not stated. Moves are checked at their cost in clear weather.")
    if "movement" not in case.plugins:
        coverage.moves["unchecked"] += sum(map(_movers, course.phases))
    coverage.timeline += [phase.span.period(history.steps) for phase in course.phases]
    coverage.notes += case.ask("hexgame_table_warnings") or ()


def _count_pieces(game: HexGame, pieces: Sequence[Unit]) -> None:
    coverage = game.case.coverage
    on_map = [piece for piece in pieces if piece.place]
    units = [piece for piece in on_map if piece.profile.kind == "ground"]
    coverage.recognised = len(units)
    coverage.unrecognised = Counter(piece.name for piece in on_map if piece.profile.kind == "unrecognised")
    coverage.unknown_terrain = sorted({str(unit.hex) for unit in units if game.terrain.of(unit.hex) is None})
    if not units:
        coverage.failures.append(_nothing_recognised(game, pieces))
    else:
        coverage.fail_if_few_are_recognised(game.counters.advice)
    coverage.markers = {piece.id for piece in on_map if piece.profile.kind == "marker"}
    _note_what_units_lack(game, units)


def _note_zones_taken_for_boxes(case: Case, history: UnitHistory) -> None:
    off_the_map = (unit for unit in history.everything(len(history.steps)).values() if unit.place is None)
    pieces = (case.play.end.pieces.get(unit.id) for unit in off_the_map if unit.profile.kind == "ground")
    places = (piece.place for piece in pieces if piece and piece.place)
    for zone, units in Counter(place.zone for place in places if case.roles.is_off_by_its_name(place)).items():
        case.coverage.could_not_check(
            f"{count(units, 'unit')} in the zone '{zone}', which its name makes a box. If it is part of the field, "
            f'write roles."{zone}" = "play" in umpire.toml.'
        )


def _as_last_seen(history: UnitHistory) -> list[Unit]:
    """A piece that has left the map counts as it was at the start, too."""
    first, last = history.everything(0), history.everything(len(history.steps))
    gone = (piece for id, piece in first.items() if piece.place and not (id in last and last[id].place))
    return [*last.values(), *gone]


def _nothing_recognised(game: HexGame, pieces: Sequence[Unit]) -> str:
    elsewhere = sum(piece.profile.kind == "ground" for piece in pieces)
    cause = f"{count(elsewhere, 'unit')} stand off the hexes in play" if elsewhere else game.counters.advice
    return f"No unit of {game.rules.title} was recognised on the map, so nothing was checked; {cause}."


def _note_what_units_lack(game: HexGame, units: Sequence[Unit]) -> None:
    lacking = {"side": [unit for unit in units if unit.side is None]}
    if game.setup.stacks_by_size:
        lacking["size"] = [unit for unit in units if unit.profile.size is None]
    if "movement" in game.case.plugins:
        lacking["ratings"] = [unit for unit in units if unit.profile.movement is None]
    for what, those in lacking.items():
        if those:
            text = f"The {what} of {count(len(those), 'unit')} could not be read: {listing(those, 3)}."
            game.case.coverage.could_not_check(text)


def _movers(phase: Phase) -> int:
    return len({change.unit.id for change in phase.logged_changes if change.is_move})
