"""How many blocks the ports can ship in one strategic redeployment."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Place
from vassal_umpire.core.search import spread
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import BORDERS_UNCONFIRMED, Board, unknown
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.journeys import Journey, closed_to, journeys
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit, finding_on

_PORT_SIZES = {blocks: size for size, blocks in charts.PORTS.items()}


class _Traffic(NamedTuple):
    """A block may go over land to any port, so the ports of one stretch of land share a side's traffic."""

    land: frozenset[Place]
    side: str | None
    inbound: bool


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(Campaign).board
    for phase, travelled in case.shared(journeys).items():
        findings = []
        for traffic, voyages in _voyages(board, phase, travelled).items():
            if traffic.inbound:
                case.coverage.checked["sea crossing"] += len(voyages)
            if finding := _judge(board, phase, traffic, voyages):
                findings.append(finding)
        reported: set[str] = set()
        for finding in sorted(findings, key=lambda finding: finding.severity != "illegal"):
            if not reported.issuperset(finding.pieces):  # too many at both ends is one mistake
                reported.update(finding.pieces)
                yield finding


def _voyages(board: Board, phase: Phase, travelled: Sequence[Journey]) -> dict[_Traffic, list[Journey]]:
    """The redeployments that had to go by sea, each at both its ends."""
    voyages: dict[_Traffic, list[Journey]] = {}
    for journey in travelled:
        if journey.kind is not PhaseKind.REDEPLOYMENT or board.is_sea(journey.goal):
            continue
        side = journey.move.unit.side
        closed = closed_to(board, phase, side, journey.block.nation) - {journey.goal}
        home = _land(board, journey.origin, closed)
        if journey.goal in home:
            continue
        abroad = _land(board, journey.goal, closed)
        voyages.setdefault(_Traffic(abroad, side, inbound=True), []).append(journey)
        if not board.is_sea(journey.origin):
            voyages.setdefault(_Traffic(home, side, inbound=False), []).append(journey)
    return voyages


def _land(board: Board, start: Place, closed: Collection[Place]) -> frozenset[Place]:
    return frozenset(spread([start], lambda place: (other for other in board.overland(place) if other not in closed)))


def _is_shut(board: Board, phase: Phase, port: Place, shipper: Unit) -> bool:
    """Whether the enemy held a port all through the phase. A fortress's port is shut by any enemy inside it."""

    def enemy_in(place: Place) -> bool:
        moments = (phase.before.get(place, ()), phase.after.get(place, ()))
        return all(any(unit.fights and unit.opposes(shipper) for unit in units) for units in moments)

    if board[port].terrain == "fortress" and phase.present(port):
        return enemy_in(port)
    territory = board.around(port)
    arrivals = {move.unit.id for move in phase.moves if move.unit.place is territory}
    already_there = [unit for unit in phase.present(territory) if unit.id not in arrivals]
    return enemy_in(territory) and all(unit.opposes(shipper) for unit in already_there)


def _judge(board: Board, phase: Phase, traffic: _Traffic, voyages: Sequence[Journey]) -> Finding | None:
    units = [voyage.move.unit for voyage in voyages]
    places = [place for place in board.places if board.around(place) in traffic.land]
    shut = [place for place in places if board[place].port and _is_shut(board, phase, place, units[0])]
    ports = {place: blocks for place in places if (blocks := board[place].port) and place not in shut}
    capacity = sum(ports.values())
    if len(voyages) <= capacity:
        return None
    message = f"{_shipped(traffic, voyages)}, but the ports within reach by land ship {capacity}."
    working = (
        *(f"{place}: {_PORT_SIZES[blocks]} port, {blocks}" for place, blocks in ports.items()),
        *(f"{place}: held or contested by the enemy, 0" for place in shut),
    )
    verdict = Verdict("port-capacity", message, working).doubted(*_gaps_in_the_tables(board, places))
    return finding_on(units, verdict, voyages[-1].move.step, charts.cite("1.31", "1.32"))


def _shipped(traffic: _Traffic, voyages: Sequence[Journey]) -> str:
    ends = listing(dict.fromkeys(str(voyage.goal if traffic.inbound else voyage.origin) for voyage in voyages))
    return f"{count(len(voyages), 'block')} {'came by sea to' if traffic.inbound else 'went by sea from'} {ends}"


def _gaps_in_the_tables(board: Board, places: Sequence[Place]) -> Iterator[Fact]:
    for place in places:
        if board[place].port is None and board.may_be_coastal(place):
            yield unknown("port", place)
    if not board.confirmed:
        yield BORDERS_UNCONFIRMED
