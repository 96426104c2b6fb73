"""The dice and firepower of one side in a battle, block by block."""

from collections.abc import Sequence
from typing import NamedTuple

from vassal_umpire.core.words import count
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.units import Unit


class Fire(NamedTuple):
    working: Sequence[str]  # a line for each block, in firing order
    brief: str  # such as '2d A3 + 1d C2'


class _Volley(NamedTuple):
    line: str
    brief: str = ""  # empty if it throws no dice that are known
    hits: float = 0  # expected
    is_known: bool = True


_HIDDEN = _Volley("hidden or unrecognised blocks, which are not counted", "hidden blocks", is_known=False)


def firepower(block: Block, terrain: str | None) -> int | None:
    effects = charts.TERRAIN.get(terrain or "")
    if block.firepower is None or effects is None:
        return block.firepower
    modified = block.firepower + effects.firepower.get(block.type, 0)
    return max(0, min(modified, effects.ceiling.get(block.type, charts.DIE_SIDES)))


def fire(force: Sequence[Unit], terrain: str | None, attacking: bool) -> Fire:
    blocks = sorted((unit.block for unit in force if unit.block), key=_firing_order)
    volleys = [_volley(block, terrain, attacking) for block in blocks]
    if len(blocks) < len(force):
        volleys.append(_HIDDEN)
    lines = [volley.line for volley in volleys]
    hits = sum(volley.hits for volley in volleys)
    expected = f"{hits:.2f} hits expected if all fire at this strength"
    if all(volley.is_known for volley in volleys):
        lines.append(expected)
    elif hits:
        lines.append(f"at least {expected}")
    return Fire(lines, " + ".join(volley.brief for volley in volleys if volley.brief) or "no dice")


def _firing_order(block: Block) -> tuple[bool, str, str]:
    """Quality A first, and unknown quality last."""
    return block.quality is None, block.quality or "", block.name


def _volley(block: Block, terrain: str | None, attacking: bool) -> _Volley:
    if block.is_decoy:
        return _Volley(f"{block.name}: no combat value; eliminated once revealed")
    if block.type == "security" and attacking:
        return _Volley(f"{block.name}: attacks only as a reserve")
    power = firepower(block, terrain)
    if power is None:
        return _Volley(f"{block.name}: combat value not known; give it in the sturm.blocks table", is_known=False)
    dice = "steps not known" if block.steps is None else count(block.steps, "die", "dice")
    line = f"{block.name}: fires at {block.quality}, {dice}, firepower {power}"
    if power != block.firepower:
        line += f" ({block.firepower} printed; {block.type} in {terrain})"
    if block.steps is None:
        return _Volley(line, f"?d {block.quality}{power}", is_known=False)
    if block.type == "shock" and attacking and block.steps:
        line += f"; one artillery strike a season at firepower {block.steps}"
    return _Volley(line, f"{block.steps}d {block.quality}{power}", block.steps * power / charts.DIE_SIDES)
