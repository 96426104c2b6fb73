"""How many blocks may fight for each opposing block: by terrain, and across rivers and straits."""

from collections.abc import Iterator, Mapping, Sequence

from vassal_umpire.api import Case, Fact, Finding, Place, Step
from vassal_umpire.core.words import count
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import Board, unknown
from vassal_umpire.plugins.sturm.history import History, Scene, Unit, finding, hidden_in
from vassal_umpire.plugins.sturm.journeys import Journey, journeys
from vassal_umpire.plugins.sturm.weather import Forecast

_ENGAGED = Fact("setting", "sturm.engaged", "say which blocks fight and which are reserves: revealed, or present")
_EARLIER = Fact("players", "who attacked, and the losses so far", "check the log of the attack")


def crossings(case: Case) -> dict[Scene, dict[str, str]]:
    """For each phase, the blocks that came to where they stand this turn across a river or a strait on every route."""
    board = case.shared(History).board
    found: dict[Scene, dict[str, str]] = {}
    crossed: dict[str, str] = {}
    previous = None
    for scene, travelled in case.shared(journeys).items():
        turn = scene.phase.turn
        carried = turn[:3] == previous and turn.kind == "combat"
        moved = {move.unit.id for move in scene.moves}
        crossed = {id: kind for id, kind in crossed.items() if carried and id not in moved}
        crossed |= {journey.move.unit.id: kind for journey in travelled if (kind := _crossing(board, journey))}
        found[scene], previous = crossed, turn[:3]
    return found


def _crossing(board: Board, journey: Journey) -> str | None:
    if journey.assault or journey.move.unit.place is not journey.goal:
        return None
    ways = [route for route in journey.routes if route.trespasses == journey.routes[0].trespasses]
    # Without a phase, the long way round is within a whole turn's allowance, and the direct way is not certain.
    kinds = {board.border(route.path[-2], journey.goal) for route in ways}
    return None if not kinds or "land" in kinds else "river" if "river" in kinds else "strait"


def check(case: Case) -> Iterator[Finding]:
    history = case.shared(History)
    reported: set[tuple[Place, str | None]] = set()
    for scene in history.scenes:
        reported = {
            (place, side) for place, side in reported if any(u.side == side for u in scene.before.get(place, ()))
        }
        for (place, side), (engaged, step) in _commitments(case, scene).items():
            enemies = [unit for unit in scene.present(place) if unit.opposes(engaged[0]) is not False]
            if (place, side) in reported or not any(unit.fights and unit.opposes(engaged[0]) for unit in enemies):
                continue
            case.coverage.checked["engagement"] += 1
            if found := _judge(case, scene, engaged, enemies, step):
                reported.add((place, side))
                yield found


def _commitments(case: Case, scene: Scene) -> dict[tuple[Place, str | None], tuple[list[Unit], Step | None]]:
    """Each side that brought or turned up blocks in a place. Losses alone never put a side over its limit."""
    everyone = case.settings["sturm.engaged"] == "present"
    acts: list[tuple[Unit, Step | None]] = [(move.unit, move.step) for move in scene.moves]
    acts += [] if everyone else scene.revealed
    if not case.play.steps:
        acts = [(unit, None) for units in scene.after.values() for unit in units]
    acted = {unit.id for unit, _ in acts}
    last_place = {move.unit.id: move.unit.place for move in scene.moves}
    turned_up = {(unit.id, unit.place) for unit, _ in scene.revealed if not everyone}
    found: dict[tuple[Place, str | None], tuple[list[Unit], Step | None]] = {}
    for (place, side), step in {(unit.place, unit.side): step for unit, step in acts if unit.side}.items():
        stayed = {unit.id for unit in scene.after.get(place, ())}
        engaged = [
            unit
            for unit in scene.seen[place].values()
            if unit.side == side and unit.fights
            if (unit.id, place) in turned_up
            or ((everyone or unit.face_up) and (unit.id in stayed or last_place.get(unit.id) is place))
        ]
        if any(unit.id in acted for unit in engaged):
            found[place, side] = engaged, step
    return found


def _judge(case: Case, scene: Scene, engaged: list[Unit], enemies: list[Unit], step: Step | None) -> Finding | None:
    place = engaged[0].place
    # A decoy passes for a block until the battle is joined, so the limit allows for it.
    opposed = sum(bool(unit.block and unit.opposes(engaged[0])) for unit in enemies)
    missing = [hidden_in(place)] if opposed < len(enemies) else []
    missing += [] if case.settings["sturm.engaged"] else [_ENGAGED]
    missing += [] if step else [_EARLIER]
    for where, limit, units, doubts in _limits(case, scene, engaged, case.shared(crossings)[scene]):
        if len(units) > limit.engagement * opposed:
            message = (
                f"{count(len(units), f'{units[0].side} block')} face {opposed} in {place}, "
                f"but at most {limit.engagement * opposed} may engage {where}."
            )
            working = [f"{limit.engagement} for each opposing block x {opposed} = {limit.engagement * opposed}"]
            citation = charts.cite(limit.section)
            return finding("engagement-limit", message, units, step, citation, [*missing, *doubts], working)
    return None


def _limits(
    case: Case, scene: Scene, engaged: list[Unit], crossed: Mapping[str, str]
) -> Iterator[tuple[str, charts.Terrain, Sequence[Unit], list[Fact]]]:
    """Each limit, the blocks under it and the facts that it lacks; the sure ones first."""
    place = engaged[0].place
    board = case.shared(History).board
    terrain = board[place].terrain
    if terrain in charts.TERRAIN:
        yield f"in {terrain} terrain", charts.TERRAIN[terrain], engaged, []
    else:
        yield "in any terrain", charts.TERRAIN["clear"], engaged, []
    yield "across a strait", charts.CROSSINGS["strait"], [u for u in engaged if crossed.get(u.id) == "strait"], []
    forecast = case.shared(Forecast)
    weathers = forecast.possible(scene, place)
    if weathers != ("snow",):
        doubts = [forecast.missing(scene, place)] if "snow" in weathers else []
        yield "across a river", charts.CROSSINGS["river"], [u for u in engaged if crossed.get(u.id) == "river"], doubts
    if terrain is None and board.described:
        yield "if it is marsh or mountain", charts.TERRAIN["marsh"], engaged, [unknown("terrain", place)]
