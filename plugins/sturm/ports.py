"""How many blocks the ports can ship in one strategic redeployment."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Place
from vassal_umpire.core.search import spread
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.sturm.board import BORDERS_UNCONFIRMED, Board, unknown
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.history import History, Scene, Unit, finding
from vassal_umpire.plugins.sturm.journeys import Journey, closed_to, journeys


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(History).board
    for scene, travelled in case.shared(journeys).items():
        # A block may go over land to any port, so the ports of one stretch of land share its traffic.
        traffic: dict[tuple[str, frozenset[Place], str | None], list[Journey]] = {}
        for journey in travelled:
            if journey.kind != "redeployment" or board.is_sea(journey.goal):
                continue
            side = journey.move.unit.side
            closed = closed_to(board, scene, side, journey.block.nation) - {journey.goal}
            home, abroad = (_land(board, end, closed) for end in (journey.origin, journey.goal))
            if journey.goal not in home:
                case.coverage.checked["sea crossing"] += 1
                traffic.setdefault(("landed", abroad, side), []).append(journey)
                if not board.is_sea(journey.origin):
                    traffic.setdefault(("sailed", home, side), []).append(journey)
        found = [f for (way, land, _), ships in traffic.items() if (f := _judge(board, scene, way, land, ships))]
        reported: set[str] = set()
        for each in sorted(found, key=lambda each: each.severity != "illegal"):
            if not reported >= set(each.pieces):  # too many at both ends is one mistake
                reported |= set(each.pieces)
                yield each


def _land(board: Board, start: Place, closed: set[Place]) -> frozenset[Place]:
    return frozenset(spread([start], lambda place: (other for other in board.overland(place) if other not in closed)))


def _denied(board: Board, scene: Scene, port: Place, shipper: Unit) -> bool:
    """Whether the enemy held a port all through the phase. A fortress's port is shut by any enemy inside it."""

    def enemy_in(place: Place) -> bool:
        moments = (scene.before.get(place, ()), scene.after.get(place, ()))
        return all(any(unit.fights and unit.opposes(shipper) for unit in units) for units in moments)

    if board[port].terrain == "fortress" and scene.present(port):
        return enemy_in(port)
    territory = board.around(port)
    arrivals = {move.unit.id for move in scene.moves if move.unit.place is territory}
    return enemy_in(territory) and all(u.opposes(shipper) for u in scene.present(territory) if u.id not in arrivals)


def _judge(board: Board, scene: Scene, way: str, land: frozenset[Place], ships: Sequence[Journey]) -> Finding | None:
    places = [place for place in board.places if board.around(place) in land]
    shut = [place for place in places if board[place].port and _denied(board, scene, place, ships[0].move.unit)]
    ports = {place: size for place in places if (size := board[place].port) and place not in shut}
    capacity = sum(ports.values())
    if len(ships) <= capacity:
        return None
    missing: list[Fact] = [unknown("port", p) for p in places if board[p].port is None and board.may_be_coastal(p)]
    if not board.confirmed:
        missing.append(BORDERS_UNCONFIRMED)
    ends = listing(dict.fromkeys(str(ship.goal if way == "landed" else ship.origin) for ship in ships))
    verb = "came by sea to" if way == "landed" else "went by sea from"
    message = f"{count(len(ships), 'block')} {verb} {ends}, but the ports within reach by land ship {capacity}."
    working = [
        *(f"{place}: {'major' if size > 1 else 'minor'} port, {size}" for place, size in ports.items()),
        *(f"{place}: held or contested by the enemy, 0" for place in shut),
    ]
    units = [ship.move.unit for ship in ships]
    return finding("port-capacity", message, units, ships[-1].move.step, cite("1.31", "1.32"), missing, working)
