"""What the umpire made of the map, the blocks and the phases, and what it could not check."""

from collections.abc import Collection, Iterator, Sequence

from vassal_umpire.api import Case, Period
from vassal_umpire.core.words import count
from vassal_umpire.plugins.sturm.blocks import Block, is_marker
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.units import Unit


def cover(case: Case) -> None:
    campaign, coverage = case.shared(Campaign), case.coverage
    board, phases = campaign.board, campaign.phases
    at_end, astray = _read_last_position(case)
    # Blocks that fought and were hidden again, or eliminated, were judged too.
    seen = _ever_seen(phases)
    blocks = at_end + [unit.block for unit in seen if unit.block]
    any_hidden = _any_hidden(phases)
    coverage.recognised += max(len(seen), len(at_end))
    coverage.timeline += [_period(case, phase) for phase in phases if phase.steps]
    occupied = {unit.place for unit in seen} | phases[-1].after.keys()
    coverage.unknown_terrain += sorted(place.name for place in occupied if board[place].terrain is None)
    coverage.failures += _failures(board, blocks, any_hidden)
    if blocks and not any_hidden:
        coverage.fail_if_few_are_recognised("list them in a sturm.blocks table")
    if any_hidden:
        coverage.could_not_check(
            "Hidden blocks, unless they are revealed later in these files. Check your own with --as SIDE."
        )
    for gap in (*_gaps_in_the_map(board, astray), *_gaps_in_the_blocks(blocks, seen), *_gaps_in_the_play(phases)):
        coverage.could_not_check(gap)


def _read_last_position(case: Case) -> tuple[list[Block], int]:
    """The blocks on the map, and how many stand outside every territory. Other pieces are listed as unrecognised."""
    read = case.shared(Campaign).read
    blocks, astray = [], 0
    for piece in case.play.end.pieces.values():
        if piece.face is None or piece.in_deck or case.roles.of(piece.spot) != "play":
            continue
        if block := read(piece.face):
            blocks.append(block)
            if piece.place is None:
                astray += 1
        elif not is_marker(piece.face):
            case.coverage.unrecognised[piece.name] += 1
    return blocks, astray


def _ever_seen(phases: Sequence[Phase]) -> Collection[Unit]:
    places = (units for phase in phases for units in phase.seen.values())
    return {id: unit for units in places for id, unit in units.items() if unit.block}.values()


def _any_hidden(phases: Sequence[Phase]) -> bool:
    return any(piece.concealed and not piece.in_deck for phase in phases for piece in phase.closing.values())


def _period(case: Case, phase: Phase) -> Period:
    label = ", ".join(filter(None, (str(phase.turn), phase.side, phase.kind or "phase unknown")))
    return phase.span.period(case.play.steps)._replace(label=label)


def _failures(board: Board, blocks: Sequence[Block], any_hidden: bool) -> Iterator[str]:
    if not any(place.kind == "area" for place in board.places):
        yield "The module's map has no zones or regions to serve as Sturm Europa's territories."
    elif not blocks:
        cure = "Check your own hidden blocks with --as SIDE" if any_hidden else "List them in a sturm.blocks table"
        yield f"No Sturm Europa block was recognised, so nothing was checked. {cure}."


def _gaps_in_the_map(board: Board, astray: int) -> Iterator[str]:
    if not board.described:
        yield "Terrain, fortresses, ports and neutrals: there is no sturm.territories table."
    if not board.confirmed:
        yield "Rivers and straits that are not in a sturm.borders table ending in a * row."
    if astray:
        yield f"{count(astray, 'block')} standing outside every territory."


def _gaps_in_the_blocks(blocks: Sequence[Block], seen: Collection[Unit]) -> Iterator[str]:
    real = [block for block in blocks if not block.is_decoy]
    if stepless := {block.name for block in real} - {block.name for block in real if block.steps is not None}:
        yield f"The steps of {count(len(stepless), 'block')}, which no property or layer gives."
    if any(unit.side is None and unit.attacker is None for unit in seen):
        yield "The enemies of blocks whose side is not known: fill in sturm.nations or sturm.blocks."
    if any(block.rebuildable is None for block in real):
        yield "Rebuilding, where the colour of the cost is not known: fill in rebuild in sturm.blocks."


def _gaps_in_the_play(phases: Sequence[Phase]) -> Iterator[str]:
    if any(phase.moves and phase.kind is None for phase in phases):
        yield "Single phases, where none is shown: a block was allowed its move and all its exploitation."
    if any(step.number == 0 and step.changes for phase in phases for step in phase.steps):
        yield "Losses and builds between two files, where no log shows the play."
    if any(phase.moves and phase.side is None for phase in phases):
        yield "Who moved whose blocks, where nothing shows whose turn it is."
    yield (
        "Sturm Europa's rules past section 3.6: the order and number of phases, rounds of combat, who takes a hit, "
        "retreats, blitz, repulse, supply, savings, devastation, influence, cards, air, navies and weather's effects, "
        "and any dice that the chat gives to those."
    )
