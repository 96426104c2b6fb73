"""Who would fight in a territory, and on what terms, for `umpire odds`."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Odds, Place, UmpireError
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.crossings import crossings
from vassal_umpire.plugins.sturm.firepower import Fire, fire
from vassal_umpire.plugins.sturm.forecast import Forecast
from vassal_umpire.plugins.sturm.units import Unit


class _Battle(NamedTuple):
    place: Place
    attackers: Sequence[Unit]
    defenders: Sequence[Unit]

    def limit(self, terrain: charts.Terrain) -> str:
        each = f"{terrain.engagement} for each opposing block"
        if all(unit.block for unit in self.defenders):  # a total would count hidden blocks
            return f"{each}, so {terrain.engagement * len(self.defenders)} may attack"
        return each


def odds(case: Case, place: Place, origins: Sequence[Place]) -> Odds:
    campaign = case.shared(Campaign)
    board = campaign.board
    place, origins = board.whole(place), [board.whole(origin) for origin in origins]
    if board.is_sea(place):
        raise UmpireError(f"{place} is a sea; blocks fight only on land")
    battle = _battle(campaign, campaign.in_sight(case.play.end.pieces), place, origins)
    terrain = board[place].terrain
    attack, defence = fire(battle.attackers, terrain, attacking=True), fire(battle.defenders, terrain, attacking=False)
    working = (
        f"{place}: {terrain or 'terrain not known, so its effects are left out'}",
        *_force("Attacker", battle.attackers, attack),
        *_force("Defender", battle.defenders, defence),
        *_terrain_effects(board, battle),
        *_crossing_effects(case, battle),
    )
    # Under --as, the player's own hidden blocks are in the working, and must not reach the opponent.
    if any(unit.block and not unit.face_up for unit in (*battle.attackers, *battle.defenders)):
        return Odds(working, "")
    chat = f"{place} ({terrain or 'terrain not known'}): attacker {attack.brief}; defender {defence.brief}"
    return Odds(working, chat)


def _battle(
    campaign: Campaign, units: Mapping[Place, Sequence[Unit]], place: Place, origins: Sequence[Place]
) -> _Battle:
    here = units.get(place)
    if not here:
        raise UmpireError(f"no block is to be seen in {place}")
    holder = _holder(campaign, place, here, _units_in(units, origins))
    attackers = [unit for unit in here if unit.opposes(holder)]
    defenders = [unit for unit in here if not unit.opposes(holder)]
    if not origins and not attackers:
        origins = _approaches(campaign.board, place)
    for unit in _units_in(units, origins):
        if unit.place is not place and unit.may_oppose(holder) and not campaign.phases[-1].is_passive(unit):
            attackers.append(unit)
    if not attackers:
        raise UmpireError(f"no enemy block is to be seen in or next to {place}; name its territory with --from")
    return _Battle(place, attackers, defenders)


def _units_in(units: Mapping[Place, Sequence[Unit]], places: Sequence[Place]) -> list[Unit]:
    return [unit for place in dict.fromkeys(places) for unit in units.get(place, ())]


def _approaches(board: Board, place: Place) -> list[Place]:
    """A fortress is attacked only from the territory around it."""
    territory = board.around(place)
    return board.overland(place) if territory is place else [territory]


def _holder(campaign: Campaign, place: Place, here: Sequence[Unit], named: Sequence[Unit]) -> Unit:
    """A block of the defender: not of the side named as attacker, else there first, else at home."""
    arrival = {move.unit.id: index for index, phase in enumerate(campaign.phases, 1) for move in phase.moves}
    home = campaign.phases[-1].status_of(campaign.board.nation(place))
    named_sides = {unit.side for unit in named}

    def unlikeliness(unit: Unit) -> tuple[bool, bool, int, bool]:
        is_abroad = home is None or unit.side != home.side
        return unit.side is None, named_sides == {unit.side}, arrival.get(unit.id, 0), is_abroad

    return min(here, key=unlikeliness)


def _force(role: str, units: Sequence[Unit], their_fire: Fire) -> list[str]:
    sides = listing(dict.fromkeys(unit.side or "side not known" for unit in units))
    return [f"{role}, {sides}:", *(f"  {line}" for line in their_fire.working)]


def _terrain_effects(board: Board, battle: _Battle) -> Iterator[str]:
    name = board[battle.place].terrain
    terrain = charts.TERRAIN.get(name or "")
    if terrain is None:
        return
    yield f"Engagement limit ({terrain.section}): {battle.limit(terrain)}"
    if name == "fortress":
        nation = board.nation(battle.place)
        natives = listing(unit.name for unit in battle.defenders if unit.fights and unit.nation == nation)
        whom = (natives or "none in sight") if nation else "its nation is not known"
        yield f"Double defence, two hits to a step, for defenders in their home territory (1.31): {whom}"
    elif terrain.double_defence:
        yield f"Double defence ({terrain.section}): the defender loses a step for every two hits"


def _crossing_effects(case: Case, battle: _Battle) -> Iterator[str]:
    campaign = case.shared(Campaign)
    phase = campaign.phases[-1]
    already_crossed = case.shared(crossings)[phase]
    weathers = case.shared(Forecast).possible(phase, battle.place)

    def border_of(unit: Unit) -> str | None:
        return campaign.board.border(unit.place, battle.place) or already_crossed.get(unit.id)

    for border, crossing in charts.CROSSINGS.items():
        over = [unit.name for unit in battle.attackers if unit.block and border_of(unit) == border]
        if not over:
            continue
        may_be_frozen = border == "river" and "snow" in weathers
        if may_be_frozen and len(weathers) == 1:
            yield "Snow cancels the river (1.23)"
        else:
            across = f"Across a {border}{' unless it snows' if may_be_frozen else ''}"
            yield f"{across} ({crossing.section}): {battle.limit(crossing)}; {listing(over)} may be repulsed"
