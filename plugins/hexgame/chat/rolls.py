"""Which of a round's rolls is the one on the combat table."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.chat.claims import Plainness
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration, Roll
from vassal_umpire.plugins.hexgame.chat.lines import Line
from vassal_umpire.plugins.hexgame.chat.rounds import Happening, MapChange, OtherDice, Round, Talk

_MOST_ROLLS = 20
_CHANGES_BEFORE_A_ROLL = 4
_STEPS_BEFORE_A_ROLL = 30


class Support(NamedTuple):
    """Air and naval units roll their own dice between a declaration and its roll."""

    takes_part: Callable[[Declaration], bool]
    is_named_in: Callable[[Line], bool]


class _Thrown(NamedTuple):
    roll: Roll
    introduction: Line | None  # the last line since the roll before


def tied(round: Round, loose: Roll | None, support: Support) -> list[Declaration]:
    """The round's declarations with their rolls. `loose` came just before them, and may be the first one's."""
    found = [replace(each, until=round.end) for each in round.declarations]
    if isinstance(round.before, OtherDice):
        found[0] = replace(found[0], other_dice=(round.before.rolled,))
    if loose and found[0].states_its_result:  # a result is known only after its roll
        found[0] = replace(found[0], rolls=(loose,))
        waiting = [index for index, each in enumerate(found) if not each.states_its_result]
    else:
        waiting = [index for index, each in enumerate(found) if not each.states_its_result] or [len(found) - 1]
    if len(waiting) == 1:
        (only,) = waiting
        found[only] = _alone(found[only], round, None if found[0].rolls else loose, support)
    elif waiting:
        _in_a_batch(found, waiting, round)
    else:
        found[-1] = _with_afterthoughts(found[-1], round.after)
    return found


def _alone(declaration: Declaration, round: Round, loose: Roll | None, support: Support) -> Declaration:
    at_once = _before_the_result(round.after, declaration)
    other_dice = (*declaration.other_dice, *(each.rolled for each in at_once if isinstance(each, OtherDice)))
    thrown = _thrown(at_once)
    counting, spare = _counting(thrown, support if support.takes_part(declaration) else None)
    rolls = (*filter(None, [loose]), *(each.roll for each in counting))
    declaration = replace(declaration, rolls=rolls, spare_rolls=tuple(spare), other_dice=other_dice)
    if not rolls and not declaration.states_its_result:
        declaration = replace(declaration, rolls=tuple(round.rolls[:1]), roll_is_sure=not round.rolls)
    if not declaration.rolls:
        return _with_afterthoughts(declaration, round.after)
    last_roll = declaration.rolls[-1]
    if not loose:
        declaration = replace(declaration, claims=())  # what is named before the roll is a wish
    if last_roll not in round.after:
        return _with_afterthoughts(declaration, round.after)
    index = round.after.index(last_roll)
    for each in round.after[:index]:
        if isinstance(each, Talk) and each.line.has_odds:
            declaration = replace(declaration.corrected(each.line), claims=())
    declaration = _with_afterthoughts(declaration, round.after[index + 1 :])
    is_put_off = any(isinstance(each, Talk | MapChange) for each in round.after[:index]) and not loose
    is_borne_out = bool(declaration.announced) or any(isinstance(each, MapChange) for each in round.after[index:])
    return replace(declaration, may_be_talk=is_put_off and not is_borne_out)


def _before_the_result(after: Sequence[Happening], declaration: Declaration) -> Sequence[Happening]:
    """Players finish the last result, or drag up the attackers, between a declaration and its roll."""
    changes, has_rolled = 0, False
    for index, each in enumerate(after):
        if not has_rolled and each.time > after[0].time + _STEPS_BEFORE_A_ROLL:
            return after[:index]
        has_rolled |= isinstance(each, Roll)
        if isinstance(each, MapChange):
            changes += 1
            is_the_defender = each.origin in declaration.target.places and not each.is_move
            if has_rolled or is_the_defender or changes > _CHANGES_BEFORE_A_ROLL:
                return after[:index]
    return after


def _thrown(happenings: Sequence[Happening]) -> list[_Thrown]:
    """Up to the line that announces a result, unless that line also brings on the attack."""
    thrown: list[_Thrown] = []
    introduction = None
    for each in happenings:
        if isinstance(each, Roll):
            thrown.append(_Thrown(each, introduction))
            introduction = None
        elif isinstance(each, Talk):
            introduction = each.line
            announces = any(claim.plainness > Plainness.MENTION for claim in each.line.claims)
            if thrown and announces and not each.line.is_about_a_fight:
                break
    return thrown[:_MOST_ROLLS]


def _counting(thrown: Sequence[_Thrown], support: Support | None) -> tuple[Sequence[_Thrown], list[Roll]]:
    """The rolls that may count, and the spare ones. The first counts, unless it was made for the aircraft."""
    if support and thrown and thrown[0].introduction:
        introduced = [(each, line) for each in thrown if (line := each.introduction)]
        own = [(each, line) for each, line in introduced if not support.is_named_in(line) or line.has_odds]
        for_the_attack = [each for each, line in own if line.is_about_a_fight or line.has_odds]
        counting = for_the_attack[-1:] or [each for each, _ in own or introduced]
        later = thrown[thrown.index(counting[-1]) + 1 :]
        return counting, [each.roll for each in later]
    return thrown[:1], [each.roll for each in thrown[1:]]


def _in_a_batch(found: list[Declaration], waiting: Sequence[int], round: Round) -> None:
    """Attacks that are declared together take their rolls in order, if there is one for each."""
    rolls = round.rolls[:_MOST_ROLLS] if len(round.rolls) != len(waiting) else round.rolls
    for position, index in enumerate(waiting):
        if len(round.rolls) == len(waiting):
            own = rolls[position]
            following = round.after[round.after.index(own) + 1 :]
            spare = tuple(roll for roll in rolls[:_MOST_ROLLS] if roll != own)
            rolled = replace(found[index], rolls=(own,), spare_rolls=spare, claims=())
            found[index] = (
                _with_afterthoughts(rolled, following) if position + 1 < len(waiting) else _last(rolled, round)
            )
        else:
            found[index] = replace(found[index], rolls=tuple(rolls), roll_is_sure=not rolls)


def _last(declaration: Declaration, round: Round) -> Declaration:
    """If the dice were thrown in a row, the results that follow may be any attack's."""
    index = round.after.index(declaration.rolls[0])
    in_a_row = index > 0 and isinstance(round.after[index - 1], Roll)
    return declaration if in_a_row else _with_afterthoughts(declaration, round.after[index + 1 :])


def _with_afterthoughts(declaration: Declaration, following: Sequence[Happening]) -> Declaration:
    """What is said up to the next roll that is made for something else."""
    for each in following:
        if isinstance(each, Talk):
            declaration = declaration.with_afterthought(each.line)
        elif (isinstance(each, Roll) and (declaration.claims or each not in declaration.spare_rolls)) or (
            isinstance(each, Roll) and len(declaration.spare_rolls) > 1
        ):
            break
    return declaration
