"""The rolls of attacks that were declared together."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import pairwise

from vassal_umpire.api import Place
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration, Roll
from vassal_umpire.plugins.hexgame.chat.happenings import Talk
from vassal_umpire.plugins.hexgame.chat.rolls import MOST_ROLLS, with_afterthoughts
from vassal_umpire.plugins.hexgame.chat.rounds import Round
from vassal_umpire.plugins.hexgame.turns.history import UnitHistory


def made(waiting: Sequence[Declaration], round: Round, history: UnitHistory) -> Sequence[Declaration]:
    """Where there are fewer rolls than declarations, those that the map shows were no mere talk."""
    changed = set(round.changed_places)
    signs: tuple[Callable[[Declaration], bool], ...] = (
        lambda each: each is waiting[-1] and _is_said_again(each, round),
        lambda each: each.target.hex is None or bool(history.at(each.target.hex, each.time)),
        lambda each: each.has_odds,
        lambda each: each.target.hex is None or _is_in_contact(each.target.hex, each.time, history),
        lambda each: each.target.hex in changed,
        lambda each: each.target.hex is not None and not changed.isdisjoint(each.target.hex.neighbours),
        lambda each: each.lines[0].is_about_a_fight,
    )
    rolls = len(round.rolls)
    for sign in signs:
        showing = [each for each in waiting if sign(each)]
        if 0 < rolls <= len(showing):
            waiting = showing
    return waiting


def _is_in_contact(place: Place, time: int, history: UnitHistory) -> bool:
    near = (unit for each in place.within(1) for unit in history.at(each, time))
    return len({unit.side for unit in near if unit.profile.kind in ("ground", "concealed")}) > 1


def _is_said_again(declaration: Declaration, round: Round) -> bool:
    """Some list all their attacks, and then name each before its roll."""
    alike = [each for each in round.declarations if each.target.hex is declaration.target.hex]
    naming = [line for each in alike for line in each.lines if line.has_a_subject]
    return declaration.target.hex is not None and len(naming) > 1


def with_their_rolls(waiting: Sequence[Declaration], round: Round, rolls: Sequence[Roll]) -> list[Declaration]:
    """In order, if there is one for each. If not, any roll may be any attack's."""
    if len(rolls) != len(waiting):
        shared = tuple(rolls[:MOST_ROLLS])
        return [replace(each, rolls=shared, roll_is_sure=not rolls, shares_its_rolls=bool(rolls)) for each in waiting]
    found = []
    for declaration, own in zip(waiting, _in_the_order_named(waiting, round, rolls), strict=True):
        spare = tuple(roll for roll in rolls[:MOST_ROLLS] if roll != own)
        found.append(_with_its_result(replace(declaration, rolls=(own,), spare_rolls=spare, claims=()), round))
    return found


def _in_the_order_named(waiting: Sequence[Declaration], round: Round, rolls: Sequence[Roll]) -> list[Roll]:
    """A roll that comes right after the name of one attack's hex is that attack's."""
    named: dict[Declaration, Roll] = {}
    for talk, roll in pairwise(round.after):
        if isinstance(talk, Talk) and isinstance(roll, Roll):
            meant = [each for each in waiting if each.target.hex in talk.mentions]
            if len(meant) == 1:
                named.setdefault(meant[0], roll)
    rest = (roll for roll in rolls if roll not in named.values())
    return [named.get(each) or next(rest) for each in waiting]


def _with_its_result(declaration: Declaration, round: Round) -> Declaration:
    """If the dice were thrown in a row, the results that follow may be any attack's."""
    (own,) = declaration.rolls
    if own not in round.after:
        return declaration
    index = round.after.index(own)
    beside = (*round.after[max(index - 1, 0) : index], *round.after[index + 1 : index + 2])
    if any(isinstance(each, Roll) for each in beside):
        return declaration
    told = with_afterthoughts(replace(declaration, spare_rolls=()), round.after[index + 1 :])
    return replace(told, spare_rolls=declaration.spare_rolls)
