"""The dice and firepower of both sides in a territory, for `umpire odds`."""

from collections.abc import Iterator, Mapping, Sequence

from vassal_umpire.api import Case, Odds, Place, UmpireError
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.engagement import crossings
from vassal_umpire.plugins.sturm.history import History, Unit
from vassal_umpire.plugins.sturm.weather import Forecast


def firepower(block: Block, terrain: str | None) -> int | None:
    effects = charts.TERRAIN.get(terrain or "")
    if block.firepower is None or effects is None:
        return block.firepower
    modified = block.firepower + effects.firepower.get(block.type, 0)
    return max(0, min(modified, effects.ceiling.get(block.type, 6)))


def odds(case: Case, place: Place, origins: Sequence[Place]) -> Odds:
    history = case.shared(History)
    board, scene = history.board, history.scenes[-1]
    place, origins = board.whole(place), [board.whole(origin) for origin in origins]
    if board.is_sea(place):
        raise UmpireError(f"{place} is a sea; blocks fight only on land")
    units = history.units(case.play.end.pieces, scene.status)
    here = units.get(place, [])
    if not here:
        raise UmpireError(f"no block is to be seen in {place}")
    holder = _holder(history, place, here, [unit for origin in origins for unit in units.get(origin, ())])
    attackers = [unit for unit in here if unit.opposes(holder)]
    defenders = [unit for unit in here if unit not in attackers]
    if not origins and not attackers:
        origins = board.overland(place) if board.around(place) is place else [board.around(place)]
    outside = [unit for origin in dict.fromkeys(origins) if origin is not place for unit in units.get(origin, ())]
    attackers += [unit for unit in outside if unit.opposes(holder) is not False and not _passive(history, unit)]
    if not attackers:
        raise UmpireError(f"no enemy block is to be seen in or next to {place}; name its territory with --from")
    crossed = {u.id: board.border(u.place, place) or case.shared(crossings)[scene].get(u.id, "") for u in attackers}
    terrain = board[place].terrain
    lines = [f"{place}: {terrain or 'terrain not known, so its effects are left out'}"]
    summaries = []
    for role, force in (("Attacker", attackers), ("Defender", defenders)):
        working, summary = _fire(force, terrain, role == "Attacker")
        lines += [f"{role}, {listing(dict.fromkeys(unit.side or 'side not known' for unit in force))}:", *working]
        summaries.append(summary)
    lines += _effects(case, place, attackers, defenders, crossed)
    # Under --as, the player's own hidden blocks are in the working, and must not reach the opponent.
    secret = any(unit.block and not unit.face_up for unit in (*attackers, *defenders))
    pasted = f"{place} ({terrain or 'terrain not known'}): attacker {summaries[0]}; defender {summaries[1]}"
    return Odds(tuple(lines), "" if secret else pasted)


def _passive(history: History, unit: Unit) -> bool:
    status = history.scenes[-1].status.get(unit.block.nation or "") if unit.block else None
    return status is not None and status.passive


def _holder(history: History, place: Place, here: Sequence[Unit], named: Sequence[Unit]) -> Unit:
    """A block of the defender: not of the side named as attacker, else there first, else at home."""
    arrival = {move.unit.id: index for index, scene in enumerate(history.scenes, 1) for move in scene.moves}
    home = history.scenes[-1].status.get(history.board.nation(place) or "")
    sides = {unit.side for unit in named}

    def claim(unit: Unit) -> tuple[bool, bool, int, bool]:
        attacking = len(sides) == 1 and unit.side in sides
        return unit.side is None, attacking, arrival.get(unit.id, 0), not home or unit.side != home.side

    return min(here, key=claim)


def _fire(force: Sequence[Unit], terrain: str | None, attacking: bool) -> tuple[list[str], str]:
    """A line for each block in firing order, and the same in brief."""
    lines, volleys, expected, partial = [], [], 0.0, False
    for block in sorted((unit.block for unit in force if unit.block), key=lambda b: (b.quality or "E", b.name)):
        power = firepower(block, terrain)
        if block.type == "decoy":
            lines.append(f"{block.name}: no combat value; eliminated once revealed")
        elif block.type == "security" and attacking:
            lines.append(f"{block.name}: attacks only as a reserve")
        elif power is None:
            lines.append(f"{block.name}: combat value not known; give it in the sturm.blocks table")
            partial = True
        else:
            dice = "steps not known" if block.steps is None else count(block.steps, "die", "dice")
            change = f" ({block.firepower} printed; {block.type} in {terrain})" if power != block.firepower else ""
            strike = block.type == "shock" and attacking and block.steps
            artillery = f"; one artillery strike a season at firepower {block.steps}" if strike else ""
            lines.append(f"{block.name}: fires at {block.quality}, {dice}, firepower {power}{change}{artillery}")
            volleys.append(f"{'?' if block.steps is None else block.steps}d {block.quality}{power}")
            expected += (block.steps or 0) * power / 6
            partial |= block.steps is None
    if any(unit.block is None for unit in force):
        lines.append("hidden or unrecognised blocks, which are not counted")
        volleys.append("hidden blocks")
        partial = True
    if expected or not partial:
        lines.append(f"{'at least ' * partial}{expected:.2f} hits expected if all fire at this strength")
    return [f"  {line}" for line in lines], " + ".join(volleys) or "no dice"


def _effects(
    case: Case, place: Place, attackers: Sequence[Unit], defenders: Sequence[Unit], crossed: Mapping[str, str]
) -> Iterator[str]:
    history = case.shared(History)
    board, scene = history.board, history.scenes[-1]
    name = board[place].terrain
    known = all(unit.block for unit in defenders)

    def limit(rate: int) -> str:
        return f"{rate} for each opposing block" + (f", so {rate * len(defenders)} may attack" if known else "")

    if terrain := charts.TERRAIN.get(name or ""):
        yield f"Engagement limit ({terrain.section}): {limit(terrain.engagement)}"
        nation = board.nation(place)
        if name == "fortress":
            natives = [u.block.name for u in defenders if u.fights and u.block and nation and u.block.nation == nation]
            whom = listing(natives) or ("none in sight" if nation else "its nation is not known")
            yield f"Double defence, two hits to a step, for defenders in their home territory (1.31): {whom}"
        elif terrain.double_defence:
            yield f"Double defence ({terrain.section}): the defender loses a step for every two hits"
    weathers = case.shared(Forecast).possible(scene, place)
    for kind, crossing in charts.CROSSINGS.items():
        over = [unit.block.name for unit in attackers if unit.block and crossed[unit.id] == kind]
        if over and kind == "river" and weathers == ("snow",):
            yield "Snow cancels the river (1.23)"
        elif over:
            unless = " unless it snows" if kind == "river" and "snow" in weathers else ""
            repulse = f"{listing(over)} may be repulsed"
            yield f"Across a {kind}{unless} ({crossing.section}): {limit(crossing.engagement)}; {repulse}"
