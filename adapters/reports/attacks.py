"""The list of attacks, as cells for a table and as sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from vassal_umpire.core.findings import FoughtAttack
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import count, listing

UNKNOWN = "?"
NONE = "-"


class AttackCells(NamedTuple):
    """All but the losses, which each report lays out in its own way."""

    step: str
    place: str
    side: str
    odds: str
    roll: str
    result: str


HEADINGS = AttackCells("Step", "Hex", "Side", "Odds", "Die", "Result")


def by_file(result: Result) -> dict[str, list[FoughtAttack]]:
    """Each file that has attacks, and its attacks, in order of play."""
    files: dict[str, list[FoughtAttack]] = {record.file: [] for record in result.case.records}
    for attack in sorted(result.coverage.attacks, key=lambda attack: attack.at.number):
        files.setdefault(attack.at.file, []).append(attack)
    return {file: attacks for file, attacks in files.items() if attacks}


def cells(attack: FoughtAttack) -> AttackCells:
    return AttackCells(
        step=str(attack.at.number or NONE),
        place=str(attack.place or UNKNOWN),
        side=attack.side or UNKNOWN,
        odds=_odds(attack),
        roll=NONE if attack.roll is None else str(attack.roll),
        result=attack.result or UNKNOWN,
    )


def key_to_signs(attacks: Sequence[FoughtAttack]) -> str:
    """What a reader of the table cannot guess."""
    sentences = ["Odds and modifiers are as declared."]
    if any(cell.startswith(UNKNOWN) for attack in attacks for cell in cells(attack)):
        sentences.append(f"A {UNKNOWN} is something that the files do not show.")
    if unplaced := sum(attack.place is None for attack in attacks):
        sentences.append(
            f"Listed but not checked: {count(unplaced, 'attack')} with a {UNKNOWN} under {HEADINGS.place}."
        )
    if any(attack.roll is None for attack in attacks):
        sentences.append(f"A {NONE} under {HEADINGS.roll} is an attack settled without one.")
    return " ".join(sentences)


def sentence(attack: FoughtAttack) -> str:
    """'Axis attack on 1512 at 2:1 +1, rolled 6: DR. Defender: II/916 reduced.'"""
    text = f"{attack.side} attack" if attack.side else "Attack"
    text += f" on {attack.place}" if attack.place else " on an unknown hex"
    if attack.odds or attack.modifier:
        text += f" at {_odds(attack)}"
    text += ", with no die" if attack.roll is None else f", rolled {attack.roll}"
    text += f": {attack.result}." if attack.result else "."
    for side, losses in (("Attacker", attack.attacker_losses), ("Defender", attack.defender_losses)):
        if losses:
            text += f" {side}: {listing(losses, None)}."
    return text


def _odds(attack: FoughtAttack) -> str:
    odds = attack.odds or UNKNOWN
    return f"{odds} {attack.modifier:+}" if attack.modifier else odds
