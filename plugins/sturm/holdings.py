"""The Ops and income that the territories give a side."""

from collections.abc import Sequence

from vassal_umpire.api import Place
from vassal_umpire.core.verdict import Bounds
from vassal_umpire.plugins.sturm.board import Board, unknown
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.politics import Stance, Status
from vassal_umpire.plugins.sturm.units import Unit


class Holdings:
    """What the territories give one side in a season."""

    def __init__(self, board: Board, so_far: Sequence[Phase], season: Sequence[Phase], side: str) -> None:
        self._board = board
        self._so_far = so_far
        self._season = season
        self._side = side

    def ops(self) -> list[Bounds]:
        """For each territory, from what the files show to the most that it could give."""
        board = self._board
        return [self._share(place) for place in board.places if board[place].hq or board[place].resources]

    def income(self) -> list[Bounds]:
        """In MPP. A fortress has no production apart from its territory's."""
        return [self._yield(place) for place in self._board.territories if self._board[place].production]

    def _yield(self, place: Place) -> Bounds:
        statuses = [phase.status_of(self._board.nation(place)) for phase in self._season]
        held, may_be_held = self._control(place, statuses)
        worth = self._board[place].production or 0
        if all(status and status.passive for status in statuses) or all(map(self._has_enemy, self._moments(place))):
            worth = 0
        low, high = worth if held else 0, worth if may_be_held else 0
        return Bounds(place.name, low, high, unknown("control", place) if low < high else None)

    def _moments(self, place: Place) -> list[Sequence[Unit]]:
        return [units.get(place, ()) for phase in self._season for units in (phase.before, phase.after)]

    def _has_enemy(self, units: Sequence[Unit]) -> bool:
        return any(unit.fights and unit.side not in (None, self._side) for unit in units)

    def _share(self, place: Place) -> Bounds:
        territory = self._board[place]
        statuses = [phase.status_of(self._board.nation(place)) for phase in self._season]
        worth = territory.resources or 0
        if any(map(self._has_use_of_hq, statuses)):
            worth += territory.hq or 0
        held, may_be_held = self._control(place, statuses)
        low, high = worth if held else 0, worth if may_be_held else 0
        return Bounds(place.name, low, high, unknown("control", place) if low < high else None)

    def _has_use_of_hq(self, status: Status | None) -> bool:
        """An HQ is devastated by conquest, and works again only for its own nation."""
        if status is None or status.stance is Stance.AT_WAR:
            return True
        return status.side == self._side and status.stance is not Stance.CONQUERED

    def _control(self, place: Place, statuses: Sequence[Status | None]) -> tuple[bool, bool]:
        """Whether the files show that the side holds a territory, and whether it might."""
        side = self._side
        if all(map(self._are_enemy_garrison, self._moments(place))):
            return False, False
        if self._has_visited(place):
            return True, True
        if control := self._board[place].control:
            return control == side, control == side or self._may_have_passed_through(place)
        owned = any(status and status.side == side for status in statuses)
        return owned, not all(status and status.closed_to(side) for status in statuses)

    def _are_enemy_garrison(self, units: Sequence[Unit]) -> bool:
        return any(unit.fights for unit in units) and all(unit.side not in (None, self._side) for unit in units)

    def _has_visited(self, place: Place) -> bool:
        return any(unit.side == self._side for phase in self._so_far for unit in phase.seen.get(place, {}).values())

    def _may_have_passed_through(self, place: Place) -> bool:
        territory = self._board.around(place)
        nearby = [territory, *self._board.overland(territory)]
        units = (unit for phase in self._so_far for near in nearby for unit in phase.present(near))
        return any(unit.side in (None, self._side) for unit in units)
