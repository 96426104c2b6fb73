"""Rolls that were made in the combat phase for nothing, just before an attack. A player may be picking among them."""

from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Rolled, Said
from vassal_umpire.plugins.hexgame.chat.aircraft import Aircraft
from vassal_umpire.plugins.hexgame.combat.judge_attack import JudgedAttack

_SLIPS_ALLOWED = 1  # a click too many is common
_WORDS_IN_A_LABEL = 2  # that says what the next rolls are for


class StrayRolls(NamedTuple):
    before: JudgedAttack
    rolls: Sequence[tuple[int, Rolled]]  # each with its time


def stray_rolls(attacks: Sequence[JudgedAttack], tied: Container[int], aircraft: Aircraft) -> Iterator[StrayRolls]:
    """`tied` are the times of the rolls that some attack accounts for."""
    for judged in attacks:
        declaration = judged.attack.declaration
        if declaration.rolls and not aircraft.take_part(declaration):
            rolls = _just_before(judged, tied, aircraft)
            if len(rolls) > _SLIPS_ALLOWED:
                yield StrayRolls(judged, rolls)


def _just_before(judged: JudgedAttack, tied: Container[int], aircraft: Aircraft) -> list[tuple[int, Rolled]]:
    """Back to the last attack or the last change on the map. A remark before them may say what they are for."""
    attack, phase = judged.attack, judged.attack.phase
    own = attack.declaration.rolls[0]
    changed = (change.time for change in phase.history.changes(phase.start, own.time))
    found: list[tuple[int, Rolled]] = []
    in_one_run = own.time < attack.declaration.time  # with the roll that counts, so that no remark sets them apart
    for time in range(own.time - 1, max(changed, default=phase.start), -1):
        if time in tied:
            break
        for event in phase.step(time).events:
            if isinstance(event, Rolled) and _is_like(event, own.rolled):
                found.insert(0, (time, event))
            elif isinstance(event, Said) and event.speaker is not None:
                if in_one_run and len(found) > _SLIPS_ALLOWED and not phase.is_fitted:
                    return found
                in_one_run = False
                announces_the_phase = time == phase.start + 1 and phase.is_certain
                is_a_label = len(event.text.split()) >= _WORDS_IN_A_LABEL and not announces_the_phase
                if is_a_label or phase.is_fitted or aircraft.are_named(event.text):
                    found = []
    return found


def _is_like(one: Rolled, other: Rolled) -> bool:
    return (one.player, one.sides, one.number) == (other.player, other.sides, other.number)
