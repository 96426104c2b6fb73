"""What the umpire made of the map and the blocks: for the coverage, and for the screen."""

from collections.abc import Sequence

from vassal_umpire.api import Case, Description, Place, Position
from vassal_umpire.core.words import count
from vassal_umpire.plugins.sturm.blocks import Block, is_marker
from vassal_umpire.plugins.sturm.history import History


def cover(case: Case) -> None:
    history, coverage = case.shared(History), case.coverage
    board, scenes = history.board, history.scenes
    blocks: list[Block] = []
    astray = 0
    for piece in case.play.end.pieces.values():
        if piece.face and not piece.in_deck and case.roles.of(piece.spot) == "play":
            if block := history.read(piece.face):
                blocks.append(block)
                astray += piece.place is None
            elif not is_marker(piece.face):
                coverage.unrecognised[piece.name] += 1
    # Blocks that fought and were hidden again, or eliminated, were judged too.
    seen = {id: unit for scene in scenes for units in scene.seen.values() for id, unit in units.items() if unit.block}
    coverage.recognised += max(len(seen), len(blocks))
    blocks += [unit.block for unit in seen.values() if unit.block]
    coverage.timeline += [scene.phase.period for scene in scenes if scene.phase.steps]
    occupied = {unit.place for unit in seen.values()} | {p for p, units in scenes[-1].after.items() if units}
    coverage.unknown_terrain += sorted(place.name for place in occupied if board[place].terrain is None)
    hidden = any(p.concealed and not p.in_deck for scene in scenes for p in scene.closing.values())
    if not any(place.kind == "area" for place in board.places):
        coverage.failures.append("The module's map has no zones or regions to serve as Sturm Europa's territories.")
    elif not blocks:
        cure = "Check your own hidden blocks with --as SIDE" if hidden else "List them in a sturm.blocks table"
        coverage.failures.append(f"No Sturm Europa block was recognised, so nothing was checked. {cure}.")
    real = [block for block in blocks if block.type != "decoy"]
    stepless = {block.name for block in real} - {block.name for block in real if block.steps is not None}
    unphased = any(scene.moves and scene.phase.turn.kind is None for scene in scenes)
    gaps = {
        "Hidden blocks, unless they are revealed later in these files. Check your own with --as SIDE.": hidden,
        "Terrain, fortresses, ports and neutrals: there is no sturm.territories table.": not board.described,
        "Rivers and straits that are not in a sturm.borders table ending in a * row.": not board.confirmed,
        f"{count(astray, 'block')} standing outside every territory.": astray,
        f"The steps of {count(len(stepless), 'block')}, which no property or layer gives.": stepless,
        "The enemies of blocks whose side is not known: fill in sturm.nations or sturm.blocks.": any(
            unit.side is None and unit.attacker is None for unit in seen.values()
        ),
        "Rebuilding, where the colour of the cost is not known: fill in rebuild in sturm.blocks.": any(
            block.rebuildable is None for block in real
        ),
        "Single phases, where none is shown: a block was allowed its move and all its exploitation.": unphased,
        "Sturm Europa's rules past section 3.6, among them combat results, retreats, supply and production.": True,
    }
    for gap, applies in gaps.items():
        if applies:
            coverage.could_not_check(gap)


def describe(case: Case, position: Position, places: Sequence[Place]) -> dict[Place, Description]:
    history = case.shared(History)
    board = history.board
    units = history.units(position.pieces, history.scenes[-1].status)
    described = {}
    for place in places:
        territory = board[board.whole(place)]
        terrain = (territory.terrain, *["port"] * bool(territory.port)) if territory.terrain else ()
        shown = [(u.block.name, _brief(u.block), u.side or "") for u in units.get(board.whole(place), ()) if u.block]
        described[place] = Description(terrain, tuple(shown))
    return described


def _brief(block: Block) -> str:
    return f"{block.steps or ''}{block.quality}{block.firepower}" if block.quality else block.type[:3]
